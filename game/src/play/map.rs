//! The map of what the player has seen. It is turned as the camera is, so up on it is up the screen.

use super::{FollowCamera, running::Running};
use crate::{
    atlas::pixel_texture,
    scenery::SceneryArt,
    ui::{Area, Ink, Picture, Point, Skin, middle},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
    },
    fxhash::FxHashMap,
    resource::texture::TextureResource,
};
use image::{Rgba, RgbaImage};
use rummage_sim::{
    Simulation,
    content::TileId,
    world::{CHUNK_TILES, ChunkPos, Footing, Position, grid},
};

/// Metres to a pixel.
const ZOOMS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];
/// So that opening a large map makes no hitch.
const SKETCHES_A_FRAME: usize = 8;
/// The map is drawn again when the player is this many of its pixels from its middle.
const DRIFT: f32 = 6.0;
/// The width that is left free on the right, since time runs while the map is open.
const GAUGES: i32 = 180;
const LARGEST: Point = Point::new(420, 260);
const UNSEEN: [u8; 3] = [0x1b, 0x22, 0x33];
const SEA: [u8; 3] = [0x3b, 0x6a, 0x7d];
const TREE: [u8; 3] = [0x1f, 0x3a, 0x38];
const ROOF: [u8; 3] = [0x7a, 0x2f, 0x35];
const HIGH_ABOVE: f32 = 200.0;

/// One chunk, at a pixel to the metre.
struct Sketch {
    pixels: Vec<[u8; 3]>,
    landmark: Option<(Position, String)>,
}

#[derive(Default)]
pub struct Map {
    pub is_open: bool,
    zoom: usize,
    sketches: FxHashMap<ChunkPos, Sketch>,
    colours: FxHashMap<TileId, [u8; 3]>,
    /// With its middle, and the way that is right on it at the length of a pixel.
    drawn: Option<(TextureResource, Position, Vector2<f32>, Point)>,
}

impl Map {
    pub fn zoom(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(-steps).min(ZOOMS.len() - 1);
    }

    fn sketch(&mut self, game: &Simulation, art: &SceneryArt, at: ChunkPos) -> Sketch {
        let (land, level) = (game.land(), game.level().id);
        let (chunk, water) = (land.chunk(at), land.water_at(at));
        let mut cabins = land.cabins(&chunk.landmark, at);
        cabins.extend(game.huts(at));
        let pixels = grid(0, CHUNK_TILES - 1).map(|(x, z)| {
            let place = Position::in_chunk(
                level,
                at,
                Vector3::new(x as f32 + 0.5, HIGH_ABOVE, z as f32 + 0.5),
            );
            let ((height, footing), tile) = (land.ground_near(place), land.tile_at(place));
            let colour = *self.colours.entry(tile.clone()).or_insert_with(|| mean(art.tile(&tile)));
            match footing {
                _ if cabins
                    .iter()
                    .any(|it| it.shelters(place.offset.xz().insert_row(1, height + 1.0))) =>
                {
                    ROOF
                }
                _ if !chunk.has_ground
                    && (height == HIGH_ABOVE || water.is_some_and(|it| height < it)) =>
                {
                    SEA
                }
                Footing::Cliff => colour.map(|level| level / 2),
                _ => colour,
            }
        });
        let mut pixels = Vec::from_iter(pixels);
        for tree in game
            .changes()
            .of(at)
            .grown(&chunk)
            .filter(|it| land.content().props[&it.kind].fells_to.is_some())
        {
            let [x, z] = [tree.offset.x, tree.offset.z]
                .map(|metres| (metres as i32).clamp(0, CHUNK_TILES - 1));
            pixels[(z * CHUNK_TILES + x) as usize] = TREE;
        }
        let landmark = chunk.landmark.as_ref().filter(|it| it.position.chunk == at);
        Sketch {
            pixels,
            landmark: landmark.map(|it| (it.position, it.kind.as_ref().replace('_', " "))),
        }
    }

    fn update(&mut self, game: &Simulation, art: &SceneryArt, camera: &FollowCamera, size: Point) {
        let (here, right) = (game.player().position, camera.heading(1.0, 0.0) * ZOOMS[self.zoom]);
        let steps = (size.cast::<f32>().norm() / 2.0 * right.norm()) as i32 / CHUNK_TILES + 1;
        let mut wanted = Vec::from_iter(
            here.chunk
                .around(steps)
                .filter(|at| game.has_seen(*at) && !self.sketches.contains_key(at)),
        );
        wanted.sort_by_key(|at| at.steps_to(here.chunk));
        for at in wanted.into_iter().take(SKETCHES_A_FRAME) {
            let sketch = self.sketch(game, art, at);
            self.sketches.insert(at, sketch);
            self.drawn = None;
        }
        self.drawn.take_if(|(_, centre, own, drawn)| {
            (*own, *drawn) != (right, size) || centre.to(&here).norm() > DRIFT * right.norm()
        });
        if self.drawn.is_none() {
            let image = RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
                let from_middle = (Point::new(x as i32, y as i32) - size / 2).cast::<f32>();
                let way = right * from_middle.x + Vector2::new(-right.y, right.x) * from_middle.y;
                let Position { chunk, offset, .. } = here.moved(way.insert_row(1, 0.0));
                let [x, z] =
                    [offset.x, offset.z].map(|metres| (metres as i32).min(CHUNK_TILES - 1));
                let [r, g, b] = self
                    .sketches
                    .get(&chunk)
                    .map_or(UNSEEN, |it| it.pixels[(z * CHUNK_TILES + x) as usize]);
                Rgba([r, g, b, 255])
            });
            self.drawn = Some((pixel_texture(image), here, right, size));
        }
    }

    /// What has been felled or built since it was last open shows when it is sketched again.
    pub fn toggle(&mut self) {
        *self = Self { is_open: !self.is_open, zoom: self.zoom, ..Self::default() };
    }
}

fn mean(texture: Option<&RgbaImage>) -> [u8; 3] {
    texture.map_or(UNSEEN, |texture| {
        let [r, g, b, _] = image::imageops::thumbnail(texture, 1, 1)[(0, 0)].0;
        [r, g, b]
    })
}

impl Running {
    /// The map, and then the marks over it.
    pub(super) fn paint_map(&mut self, screen: Point) -> Vec<(Point, Picture)> {
        let (game, skin): (_, &Skin) = (&self.game, &self.skin);
        let size = (screen - Point::new(40, 60))
            .inf(&LARGEST.sup(&(screen * 2 / 3)))
            .sup(&Point::repeat(1));
        self.map.update(game, &self.assets.scenery, &self.camera, size);
        let Some((texture, centre, right, _)) = self.map.drawn.clone() else { return Vec::new() };
        let title = self
            .keeping
            .settings
            .keys
            .fill(&format!("Map: {}. The wheel zooms, and {{map}} closes it", game.level().name));
        let (sheet, area) = Picture::of_photo(skin, &title, texture, size);
        let mut marks = Picture::new(sheet.size);
        let landmarks = self
            .map
            .sketches
            .values()
            .filter_map(|it| it.landmark.clone())
            .map(|(at, name)| (at, "place", name));
        let exits = game
            .level()
            .exits
            .iter()
            .filter(|it| game.has_seen(it.position.chunk))
            .map(|it| (it.position, "exit", format!("to the {}", it.to)));
        let goal =
            game.goal_place().filter(|_| game.has_bearings()).map(|at| (at, "goal", String::new()));
        let own = [(game.home(), "home"), (game.player().position, "you")]
            .map(|(at, mark)| (at, mark, String::new()));
        let graves = game.graves().map(|at| (at, "grave", "your belongings".into()));
        for (at, mark, name) in landmarks
            .chain(exits)
            .chain(graves)
            .chain(goal)
            .chain(own)
            .filter(|it| it.0.level == centre.level)
        {
            let way = centre.to(&at).xz() / right.norm_squared();
            let offset = Vector2::new(way.dot(&right), right.perp(&way));
            // What matters stays on the edge when it is beyond it.
            let beyond = offset
                .abs()
                .component_div(&(size / 2).add_scalar(-7).sup(&Point::repeat(1)).cast())
                .max();
            if beyond > 1.0 && matches!(mark, "place" | "exit") {
                continue;
            }
            let at = middle(area) + (offset / beyond.max(1.0)).map(|it| it.round() as i32);
            marks.mark(skin, mark, at, Color::WHITE);
            let left = (at.x - skin.width_of(&name) / 2)
                .min(area.x() + area.w() - skin.width_of(&name))
                .max(area.x());
            marks.badge(
                skin,
                &name,
                Point::new(left, (at.y + 6).min(area.y() + area.h() - skin.line_height)),
            );
        }
        let scale = Area::new(area.x() + 6, area.y() + area.h() - 6, 50, 1);
        marks.fill(skin, scale, skin.colour(Ink::Plain));
        marks.badge(
            skin,
            &format!("{:.0} m", 50.0 * right.norm()),
            scale.position - Point::y() * skin.line_height,
        );
        let corner = (screen - sheet.size) / 2;
        let corner = Point::new(corner.x.min(screen.x - GAUGES - sheet.size.x).max(0), corner.y);
        vec![(corner, sheet), (corner, marks)]
    }
}
