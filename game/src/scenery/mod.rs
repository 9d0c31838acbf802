//! The generated land as meshes: two for each chunk, built on worker threads.
//!
//! They are not scene nodes. The world pass draws them directly, so they cost the engine nothing
//! and can never be saved into a level.

mod foliage;
mod ground;
mod mesh;
mod solids;
mod sprites;
mod streamer;

pub use sprites::{Sprite, Sprites};
pub use streamer::{Streamer, Vision};

use crate::atlas::{Atlas, pixel_texture, read_images};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox, resource::texture::TextureResource,
    scene::mesh::surface::SurfaceResource,
};
use ground::GroundPainter;
use mesh::MeshBuilder;
use rummage_sim::{
    content::{Content, FoliageShape, Problems},
    world::{ChunkPos, Land, seeded_rng},
};
use std::path::Path;

/// The one texel density of all the world's art. At the default zoom a texel is a pixel.
pub const TEXELS_PER_METRE: f32 = 20.0;

/// Every image that the land is drawn with.
pub struct SceneryArt {
    pub atlas: Atlas,
    ground: GroundPainter,
}

impl SceneryArt {
    pub fn load(data: &Path, content: &Content) -> Result<Self, Problems> {
        let sprites =
            content.props.values().flat_map(|prop| prop.images()).map(|(_, path)| path.as_ref());
        let textures = read_images(data, content.tiles.values().map(|tile| tile.texture.as_ref()))?;
        let tiles = content
            .tiles
            .iter()
            .map(|(id, tile)| (id.clone(), textures[tile.texture.as_ref()].clone()));
        Ok(Self { atlas: Atlas::pack(data, sprites)?, ground: GroundPainter::new(tiles.collect()) })
    }
}

/// One chunk, ready to draw. Everything is in metres from its corner.
pub struct ChunkView {
    pub ground: SurfaceResource,
    pub ground_texture: TextureResource,
    pub ground_bounds: AxisAlignedBoundingBox,
    pub props: SurfaceResource,
    pub props_bounds: AxisAlignedBoundingBox,
    /// How many triangles at the start of `props` cast a shadow.
    pub casting_triangles: usize,
}

impl ChunkView {
    fn build(land: &Land, art: &SceneryArt, at: ChunkPos) -> Self {
        let chunk = land.chunk(at);
        let painted = art.ground.paint(&chunk, at);
        let (mut casters, mut low) = (MeshBuilder::new(&art.atlas), MeshBuilder::new(&art.atlas));
        for prop in &chunk.props {
            let def = &land.content().props[&prop.kind];
            let mut rng = seeded_rng(&[prop.id]);
            for solid in &def.solids {
                solids::add(&mut casters, prop, solid, &mut rng);
            }
            for part in &def.foliage {
                match part.shape {
                    FoliageShape::Stack => foliage::add_stack(&mut casters, prop, part, &mut rng),
                    FoliageShape::Ball => foliage::add_ball(&mut casters, prop, part, &mut rng),
                    FoliageShape::Tuft => foliage::add_tuft(&mut low, prop, part, None, &mut rng),
                    FoliageShape::Grass => foliage::add_tuft(
                        &mut low,
                        prop,
                        part,
                        Some(ground::colour_under(&painted, prop)),
                        &mut rng,
                    ),
                }
            }
        }
        let casting_triangles = casters.triangle_count();
        casters.append(low);
        let (props, props_bounds) = casters.finish();
        let (ground, ground_bounds) = ground::mesh(&chunk);
        Self {
            ground,
            ground_texture: pixel_texture(painted),
            ground_bounds,
            props,
            props_bounds,
            casting_triangles,
        }
    }
}
