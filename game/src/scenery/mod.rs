//! A chunk as meshes: one for its ground, one for all that stands still on it, and one for all that
//! lies there.
//!
//! They are not scene nodes. The world pass draws them directly, so they cost the engine nothing
//! and can never be saved into a level.

mod batch;
mod cabin;
mod exposure;
mod foliage;
mod ground;
mod litter;
mod mesh;
mod particles;
mod snow;
mod solids;
mod tiles;
mod turf;

pub use batch::{Batch, Paint, Part, around, union};
pub use cabin::{CabinMesh, Doorway, Group};
pub use exposure::{Exposure, PITCH, TURNS, camera_rotation};
pub use litter::{Litter, Lying};
pub use particles::Particles;

use crate::atlas::{Atlas, pixel_texture, read_images};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::aabb::AxisAlignedBoundingBox,
    },
    resource::texture::TextureResource,
};
use mesh::MeshBuilder;
use rummage_sim::{
    content::{Content, FoliageShape, Problems, PropDef, TileId},
    world::{CHUNK_METRES, Changes, Chunk, ChunkPos, Land, Landmark, Prop, seeded_rng},
};
use std::{path::Path, sync::Arc};
use strum::IntoEnumIterator;
use tiles::GroundPainter;

/// The one texel density of all the world's art. At the default zoom a texel is a pixel.
pub const TEXELS_PER_METRE: f32 = 20.0;
/// How far a thing that lies at a chunk's edge can show beyond it, in metres.
const LITTER_REACH: f32 = 2.0;
/// A plant whose root is this near a terrain, in metres, grows on it.
const ROOT_SLACK: f32 = 0.01;
const GRASS: [u8; 4] = [0x68, 0x89, 0x6e, 0xff];
const RIPPLES: &str = "textures/effects/ripples.png";

/// Every image that the land is drawn with.
pub struct SceneryArt {
    atlas: Atlas,
    ground: GroundPainter,
    pub ripples: TextureResource,
}

impl SceneryArt {
    pub fn load(data: &Path, content: &Content) -> Result<Self, Problems> {
        let sprites = content.props.values().flat_map(|prop| prop.images()).map(|(_, path)| path);
        let sprites = sprites.chain(&content.land.cliff).map(AsRef::as_ref);
        let textures = content.tiles.values().map(|tile| &tile.texture).chain(&content.land.cliff);
        let textures = read_images(data, textures.map(AsRef::as_ref).chain([RIPPLES]))?;
        let own = cabin::Finish::iter()
            .map(<&str>::from)
            .chain(particles::Effect::iter().map(<&str>::from));
        let mut sprites = read_images(data, sprites.chain(own.map(|path| path as &str)))?;
        sprites.values_mut().for_each(snow::rank);
        let cliff = content.land.cliff.as_ref().map(|path| textures[path.as_ref()].clone());
        let tiles = content
            .tiles
            .iter()
            .map(|(id, tile)| (id.clone(), textures[tile.texture.as_ref()].clone()));
        Ok(Self {
            atlas: Atlas::of(data, sprites)?,
            ground: GroundPainter::new(tiles.collect(), cliff),
            ripples: pixel_texture(textures[RIPPLES].clone()),
        })
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// One alone at the origin, on grass.
    pub fn specimen(&self, def: &PropDef) -> Batch {
        let prop = Prop {
            id: 1,
            kind: Default::default(),
            offset: Vector3::zeros(),
            yaw: 0.0,
            scale: 1.0,
        };
        let mut mesh = MeshBuilder::new(&self.atlas);
        add_prop(&mut mesh, &prop, def, |_| Some(GRASS));
        mesh.finish()
    }

    pub fn tile(&self, id: &TileId) -> Option<&image::RgbaImage> {
        self.ground.tiles.get(id)
    }
}

/// One chunk, ready to draw.
#[derive(Clone)]
pub struct ChunkView {
    pub ground: Arc<Batch>,
    pub scenery: Arc<Batch>,
    /// The one that reaches into it, with its bounds from the corner of its own chunk.
    pub landmark: Option<(Landmark, AxisAlignedBoundingBox)>,
    /// The middle lines of the props that stop light.
    pub walls: Vec<[Vector2<f32>; 2]>,
    /// Around all of that, and whatever may come to lie there.
    pub bounds: AxisAlignedBoundingBox,
    /// The height of what shows at each of [`Self::CORNERS`].
    pub corner_heights: [f32; 4],
}

impl ChunkView {
    /// In turn around a chunk, as x and z from its corner.
    pub const CORNERS: [[f32; 2]; 4] =
        [[0.0, 0.0], [CHUNK_METRES, 0.0], [CHUNK_METRES; 2], [0.0, CHUNK_METRES]];

    /// Keeps `ground`, if there is one.
    pub fn build(
        land: &Land,
        art: &SceneryArt,
        at: ChunkPos,
        chunk: &Chunk,
        changes: &Changes,
        ground: Option<Arc<Batch>>,
    ) -> Self {
        let content = land.content();
        let ground = ground.unwrap_or_else(|| match chunk.has_ground {
            true => ground::mesh(chunk, art.ground.paint(chunk, at)).into(),
            false => ground::bounds_only(chunk).into(),
        });
        let colour_under = |prop: &Prop| {
            let root = prop.offset + at.corner_from(ChunkPos::default());
            let terrain = land.foothold_below(root + Vector3::y() * ROOT_SLACK);
            match terrain.filter(|it| it.height() > root.y - ROOT_SLACK) {
                Some(terrain) => Some(turf::colour(art, &terrain)),
                None => tiles::colour_under(&ground, prop),
            }
        };
        let mut mesh = MeshBuilder::new(&art.atlas);
        if let Some(texture) = content.land.cliff.as_ref().filter(|_| chunk.has_ground) {
            ground::add_cliffs(&mut mesh, chunk, texture);
        }
        let mut walls = Vec::new();
        for prop in changes.props(chunk, content) {
            let def = &content.props[&prop.kind];
            add_prop(&mut mesh, &prop, def, colour_under);
            walls.extend(def.blocks.filter(|blocks| blocks.light).map(|blocks| {
                let half = prop.axis() * (blocks.length / 2.0 + blocks.radius) * prop.scale;
                [(prop.offset - half).xz(), (prop.offset + half).xz()]
            }));
        }
        let scenery = Arc::new(mesh.finish());

        let mut bounds = ground.bounds;
        bounds.inflate([2.0 * LITTER_REACH; 3].into());
        if !scenery.parts.is_empty() {
            bounds.add_box(scenery.bounds);
        }
        let landmark = chunk.landmark.clone().map(|landmark| {
            let mut own = landmark.turn_box(&land.blueprints()[&landmark.kind].bounds);
            own.offset(landmark.position.offset);
            let mut from_here = own;
            from_here.offset(landmark.position.chunk.corner_from(at));
            bounds.add_box(from_here);
            (landmark, own)
        });
        let corner_heights = Self::CORNERS.map(|corner| chunk.surface_at(corner.into()));
        Self { ground, scenery, landmark, walls, bounds, corner_heights }
    }
}

fn add_prop(
    mesh: &mut MeshBuilder,
    prop: &Prop,
    def: &PropDef,
    colour_under: impl Fn(&Prop) -> Option<[u8; 4]>,
) {
    let mut rng = seeded_rng(&[prop.id]);
    mesh.part(true, |mesh| {
        solids::add(mesh, prop, &def.solids, &mut rng);
        for part in &def.foliage {
            match part.shape {
                FoliageShape::Stack => foliage::add_stack(mesh, prop, part, &mut rng),
                FoliageShape::Ball => foliage::add_ball(mesh, prop, part, &mut rng),
                FoliageShape::Tuft | FoliageShape::Grass => {}
            }
        }
    });
    mesh.part(false, |mesh| {
        for part in &def.foliage {
            let colour = match part.shape {
                FoliageShape::Stack | FoliageShape::Ball => continue,
                FoliageShape::Tuft => None,
                FoliageShape::Grass => colour_under(prop),
            };
            foliage::add_tuft(mesh, prop, part, colour, &mut rng);
        }
    });
}
