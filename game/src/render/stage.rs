//! What the game or the editor tells the world pass about one scene.

use super::{
    Drawn, batches,
    cabins::{Cabins, Visitor},
    fire::Burning,
    kept::{self, Kept, Models, Workshop},
    lamp_shadows::Line,
    models::{Figure, Stolen},
    sky::Sky,
    terrain::Terrains,
};
use crate::{
    scenery::SceneryArt,
    stream::{Holder, Kind, Shows, Streamer, Subject, Vision},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Vector2, Vector3, Vector4},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    renderer::observer::ObserverPosition,
    scene::{collider::BitMask, graph::Graph, node::Node},
};
use rummage_sim::{
    Simulation,
    content::{State, Weather},
    items::ItemKey,
    save::Graphics,
    world::{CHUNK_METRES, ChunkPos},
};
use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

/// Plants move this many times a second, like frame-by-frame animation.
const WIND_STEPS_A_SECOND: f64 = 6.0;
/// How far the sky may fall behind the hour in a crowded view.
const CROWDED_HOURS: f32 = 0.3;
const PEEPHOLE_METRES: f32 = 1.05;
/// How many times wider the hole is with the rim that `scenery.frag` gives it.
const PEEPHOLE_RIM: f32 = 1.35;

#[derive(Default)]
pub struct Stage {
    pub streamer: Streamer<Kept>,
    pub hour: f32,
    /// The clock that moves the plants.
    pub seconds: f64,
    pub weather: Weather,
    pub graphics: Graphics,
    /// The feet of those who bend the grass. Only the first few count.
    pub walkers: Vec<Vector3<f32>>,
    /// Where the player meets the water, if they stand in it.
    pub wading: Option<Vector3<f32>>,
    pub cabins: Cabins,
    pub terrains: Terrains,
    /// Which of the scene's nodes are no part of the world.
    pub hidden: u32,
    /// The root of the player's model.
    pub player: Handle<Node>,
    /// The thing on the ground that is brightened, and the place of the container that is.
    pub pointed: Option<ItemKey>,
    pub container: Option<Vector3<f32>>,
    /// The game's view. Without one, the scene's own camera draws into the scene's own target.
    pub pixel_view: Option<PixelView>,
    /// Whether an entry cannot be drawn until its model has loaded.
    pub awaits_models: bool,
    pub(super) sky: Sky,
    pub(super) art: Option<Arc<SceneryArt>>,
    own_fires: Vec<Burning>,
    /// The places of the containers in which no fire is lit.
    cold: Vec<Vector3<f32>>,
    pub(super) stolen: RefCell<Stolen>,
    /// The clock and the wind's step at the last look.
    looked_at: (f64, u32),
    models: Models,
}

/// A view drawn at a whole fraction of the window and then enlarged.
#[derive(Clone)]
pub struct PixelView {
    pub eye: ObserverPosition,
    pub size: Vector2<i32>,
    /// How many window pixels wide each of its own is.
    pub scale: i32,
    pub pixels_a_metre: f32,
    /// The turn at which the camera rests, unless it is between two.
    pub turn: Option<u8>,
}

impl PixelView {
    /// The middle, depth and radius of the hole in the scenery through which the player shows.
    pub(super) fn peephole(&self, view_projection: &Matrix4<f32>) -> Vector4<f32> {
        let depth = view_projection[(2, 3)] - self.eye.view_projection_matrix[(2, 3)];
        (self.size.cast() / 2.0).push(depth).push(PEEPHOLE_METRES * self.pixels_a_metre)
    }

    /// Half the side of a square that holds that hole, in pixels.
    pub(super) fn peephole_square(&self) -> i32 {
        (PEEPHOLE_RIM * PEEPHOLE_METRES * self.pixels_a_metre) as i32 + 2
    }

    /// Whether a box that is measured from `corner` may show in that square.
    pub(super) fn is_near_peephole(
        &self,
        bounds: &AxisAlignedBoundingBox,
        corner: Vector3<f32>,
    ) -> bool {
        let from_middle = self.eye.view_matrix.transform_point(&(bounds.center() + corner).into());
        let square = (self.peephole_square() + 1) as f32 / self.pixels_a_metre;
        from_middle.xy().coords.amax() < square + bounds.half_extents().norm()
    }
}

impl Stage {
    /// Streams in what `vision` sees, with the shadows of the stage's hour, and readies it to be drawn.
    pub fn look(&mut self, vision: Vision, subject: &Subject, workshop: &Workshop) -> Drawn {
        let now = (self.seconds, self.wind_step());
        let (then, step_then) = std::mem::replace(&mut self.looked_at, now);
        // Any change of light costs a crowded view its backdrop. So there the clouds stand still,
        // and the sun and the light catch up only now and then.
        let steps = if self.is_crowded() { 0 } else { now.1.wrapping_sub(step_then) };
        if !self.is_crowded() || (self.hour - self.sky.hour).abs() > CROWDED_HOURS {
            let light = subject.assets.content.sky.at(self.hour);
            self.sky = Sky::new(light, self.weather, self.sky.step.wrapping_add(steps));
        }
        self.sky.sun = self.sky.sun.over(vision.focus.y);
        self.art = Some(subject.assets.scenery.clone());
        let (land, seconds) = (subject.game.land(), (now.0 - then).abs() as f32);
        self.terrains.update(land, &subject.assets.scenery, &vision, workshop.server)?;
        if self.pixel_view.is_some() {
            self.terrains.follow_player(&vision, seconds);
        }
        self.streamer.update(&Vision { shadow: self.sky.sun.shadow(), ..vision }, subject);
        self.visit_cabins(subject, seconds);
        // Loading one takes longer than crossing the view's margin.
        let prefabs = subject.game.land().blueprints().values().map(|blueprint| &blueprint.prefab);
        self.awaits_models =
            prefabs.filter(|path| self.models.get(path, workshop).is_loading()).count() > 0;
        self.streamer.fill_entries(|entry| {
            kept::fill(entry, &mut self.models, workshop)
                .inspect(|is_ready| self.awaits_models |= !is_ready)
        })
    }

    /// With no player, the roof lifts off the cabin that the camera looks at.
    fn visit_cabins(&mut self, subject: &Subject, seconds: f32) {
        let views = self.streamer.chunks().values().filter_map(|chunk| chunk.view.as_ref());
        let landmarks: BTreeMap<_, _> =
            views.flat_map(|view| &view.landmark).map(|(it, _)| (it.number, it)).collect();
        let Vision { origin, sight, focus, reach, .. } = self.streamer.vision();
        let visitor = Visitor {
            feet: self.cabins.pointer.unwrap_or(self.streamer.camera_focus()),
            to_camera: -sight.ahead(),
            seconds: if self.pixel_view.is_some() { seconds } else { f32::INFINITY },
        };
        let mut cabins = subject.game.land().cabins(landmarks.into_values(), *origin);
        cabins.extend(subject.game.huts(*origin));
        cabins.retain(|cabin| cabin.is_within(*reach as f32 * CHUNK_METRES, *focus));
        self.cabins.update(cabins, *origin, &subject.assets.scenery, &visitor);
    }

    /// Whether a terrain keeps most of the sky from someone who stands at `feet`.
    pub fn is_in_a_cave(&self, feet: Vector3<f32>) -> bool {
        Sky::shelter(self.terrains.sky_at(feet + Vector3::y())) > 0.5
    }

    /// Wrapped so that it stays exact as a float, however long the game runs.
    pub(super) fn wind_step(&self) -> u32 {
        (self.seconds * WIND_STEPS_A_SECOND % 1_048_576.0) as u32
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.pixel_view.is_some()
            && batches::lent(self, &Kind::Scenery).any(|chunk| chunk.batch.is_crowded)
    }

    /// All that stops lamplight in the chunks in vision.
    pub(super) fn walls(&self) -> Vec<Line> {
        let chunks = self.streamer.chunks().iter().filter(|(_, chunk)| chunk.is_in_vision);
        let pieces = chunks.flat_map(|(at, chunk)| {
            let corner = at.corner_from(self.vision().origin).xz();
            let walls = chunk.view.iter().flat_map(|view| &view.walls);
            walls.map(move |ends| ends.map(|end| end + corner))
        });
        pieces.chain(self.cabins.walls()).collect()
    }

    /// Finds the fires in `graph`, which is its scene's. Call it before each frame.
    pub fn find_fires(&mut self, graph: &Graph) {
        self.own_fires = Burning::in_graph(graph).collect();
    }

    /// Puts out those that are not lit in `game`, and adds those that lie on its ground.
    pub fn tend_fires(&mut self, game: &Simulation, origin: ChunkPos) {
        let items = game.items();
        let cold = game.placed().filter(|(key, _)| items[*key].burns() && !items[*key].is_on);
        self.cold = cold.map(|(_, container)| container.position.relative_to(origin)).collect();
        let lying =
            game.at_work().filter(|(key, it, _)| it.burns() && items.is_in(*key, State::OnGround));
        self.own_fires.extend(lying.filter_map(|(_, fire, at)| {
            Some(Burning {
                at: at.relative_to(origin),
                is_open: true,
                radius: fire.light()?,
                hearth: None,
            })
        }));
    }

    /// All that burn, in its landmarks too.
    pub fn fires(&self) -> Vec<Burning> {
        let built = self
            .figures()
            .flat_map(|(_, figure, pose)| figure.fires.iter().map(move |fire| fire.placed(pose)));
        let is_cold = |hearth: Vector3<f32>| self.cold.iter().any(|at| (at - hearth).norm() < 0.02);
        built
            .chain(self.own_fires.iter().copied())
            .filter(|fire| !fire.hearth.is_some_and(is_cold))
            .collect()
    }

    /// Its origin is the scene's.
    pub(super) fn vision(&self) -> &Vision {
        self.streamer.vision()
    }

    /// Makes each figure again, since a designer may have changed its prefab.
    pub fn renew_figures(&mut self) {
        self.models.edition += 1;
        self.stolen.get_mut().clear();
    }

    pub fn is_settled(&self) -> bool {
        self.streamer.is_settled() && !self.awaits_models
    }

    /// The landmarks and items that show as models.
    pub fn figures(&self) -> impl Iterator<Item = (Holder, &Figure, &Isometry3<f32>)> {
        let entries = self.streamer.pools().values().flat_map(|pool| pool.held());
        entries.filter_map(|(holder, entry)| match &entry.shows {
            Some(Shows::Model(_, pose)) => Some((holder, entry.kept.figure.as_ref()?, pose)),
            _ => None,
        })
    }

    pub(super) fn mask(&self) -> BitMask {
        BitMask(!self.hidden)
    }

    /// The game's eye if it has one, or else the scene's own `camera`.
    pub(super) fn eye<'a>(&'a self, camera: &'a ObserverPosition) -> &'a ObserverPosition {
        self.pixel_view.as_ref().map_or(camera, |view| &view.eye)
    }
}
