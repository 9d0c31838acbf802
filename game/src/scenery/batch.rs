//! Many things merged into one mesh. Each keeps its own triangles and bounds, so that one draw
//! call can still leave out those that are not seen.

use fyrox::{
    core::{
        algebra::Vector3,
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    resource::texture::TextureResource,
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer, VertexTrait},
        surface::SurfaceData,
    },
};
use image::RgbaImage;
use std::ops::Range;

/// In metres from its chunk's corner.
pub struct Batch {
    pub mesh: SurfaceData,
    pub paint: Paint,
    pub parts: Vec<Part>,
    /// Which way each triangle faces. Zero for a card, which faces whoever looks.
    normals: Vec<Vector3<f32>>,
    pub bounds: AxisAlignedBoundingBox,
}

pub enum Paint {
    Atlas(TextureResource),
    Own(RgbaImage),
}

pub struct Part {
    pub bounds: AxisAlignedBoundingBox,
    pub triangles: Range<usize>,
    pub casts: bool,
}

impl Batch {
    pub(super) fn new(
        vertices: Vec<impl VertexTrait>,
        triangles: Vec<TriangleDefinition>,
        normals: Vec<Vector3<f32>>,
        parts: Vec<Part>,
        paint: Paint,
    ) -> Self {
        let bounds = union(parts.iter().map(|part| part.bounds))
            .unwrap_or_else(AxisAlignedBoundingBox::collapsed);
        let vertices =
            VertexBuffer::new(vertices.len(), vertices).expect("the layout matches the struct");
        Self {
            mesh: SurfaceData::new(vertices, TriangleBuffer::new(triangles)),
            paint,
            parts,
            normals,
            bounds,
        }
    }

    /// Those of `parts` that do not have their backs to someone who looks along `gaze`.
    pub fn triangles_of(&self, parts: &[&Part], gaze: Vector3<f32>) -> Vec<TriangleDefinition> {
        let all = self.mesh.geometry_buffer.triangles_ref();
        let indices = parts.iter().flat_map(|part| part.triangles.clone());
        indices
            .filter(|index| self.normals[*index].dot(&gaze) <= 0.0)
            .map(|index| all[index])
            .collect()
    }
}

pub fn union(
    boxes: impl IntoIterator<Item = AxisAlignedBoundingBox>,
) -> Option<AxisAlignedBoundingBox> {
    boxes.into_iter().reduce(|all, one| {
        AxisAlignedBoundingBox::from_min_max(all.min.inf(&one.min), all.max.sup(&one.max))
    })
}
