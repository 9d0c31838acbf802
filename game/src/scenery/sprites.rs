//! Small pictures that stand on the ground and face the camera, all in one mesh.

use super::{
    TEXELS_PER_METRE,
    mesh::{MeshBuilder, PLAIN, Vertex},
};
use crate::atlas::Atlas;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::{Rect, aabb::AxisAlignedBoundingBox},
    },
    resource::texture::TextureResource,
    scene::mesh::surface::SurfaceResource,
};
use std::f32::consts::SQRT_2;

/// Each is lifted, and slid down the picture by this many texels to where it was. That brings it
/// nearer the camera, in front of the grass around it.
const LIFT_TEXELS: f32 = 5.0;
const BRIGHT: [u8; 3] = [190; 3];

pub struct Sprite {
    pub foot: Vector3<f32>,
    pub image: Rect<i32>,
    pub is_highlighted: bool,
}

pub struct Sprites {
    pub mesh: SurfaceResource,
    pub texture: TextureResource,
    pub bounds: AxisAlignedBoundingBox,
}

impl Sprites {
    /// Of two in the same place, the earlier hides the later.
    pub fn build(atlas: &Atlas, sprites: impl Iterator<Item = Sprite>) -> Option<Self> {
        let mut mesh = MeshBuilder::new(atlas);
        for Sprite { foot, image, is_highlighted } in sprites {
            let anchor = foot + Vector3::y() * LIFT_TEXELS * SQRT_2 / TEXELS_PER_METRE;
            let tint = if is_highlighted { BRIGHT } else { PLAIN };
            let vertex = Vertex::still(anchor, Vector3::y(), anchor.y, tint, false);
            let pivot = Vector2::new((image.w() / 2) as f32, LIFT_TEXELS + 2.0);
            mesh.face([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
                let (x, y) = (right * image.w(), up * image.h());
                Vertex {
                    uv: atlas.uv((image.position + Vector2::new(x, image.h() - y)).cast()),
                    spread: (Vector2::new(x, y).cast() - pivot).push(0.0),
                    ..vertex
                }
            }));
        }
        let (mesh, bounds) = (mesh.triangle_count() > 0).then(|| mesh.finish())?;
        Some(Self { mesh, texture: atlas.texture.clone(), bounds })
    }
}
