//! Many things merged into one mesh. Each keeps its own triangles and bounds, so that one draw
//! call can still leave out those that are not seen.

use super::{
    exposure::{CROWDED, Exposure},
    tiles::LAND,
};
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
    /// One for each triangle.
    exposures: Vec<Exposure>,
    pub bounds: AxisAlignedBoundingBox,
    /// It has as many solids as only building gives.
    pub is_crowded: bool,
    pub has_water: bool,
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

impl Part {
    /// Measured from a place from which its chunk's corner lies at `corner`.
    pub fn bounds_from(&self, corner: Vector3<f32>) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox { min: self.bounds.min + corner, max: self.bounds.max + corner }
    }
}

impl Batch {
    pub(super) fn new(
        vertices: Vec<impl VertexTrait>,
        triangles: Vec<TriangleDefinition>,
        exposures: Vec<Exposure>,
        parts: Vec<Part>,
        paint: Paint,
    ) -> Self {
        let bounds = union(parts.iter().map(|part| part.bounds))
            .unwrap_or_else(AxisAlignedBoundingBox::collapsed);
        let vertices =
            VertexBuffer::new(vertices.len(), vertices).expect("the layout matches the struct");
        Self {
            mesh: SurfaceData::new(vertices, TriangleBuffer::new(triangles)),
            has_water: matches!(&paint, Paint::Own(own) if own.pixels().any(|it| it[3] < LAND)),
            paint,
            parts,
            is_crowded: exposures.iter().filter(|it| it.is_solid).count() >= CROWDED,
            exposures,
            bounds,
        }
    }

    pub fn triangle_count(&self) -> usize {
        self.exposures.len()
    }

    pub fn triangles_of(
        &self,
        part: &Part,
    ) -> impl Iterator<Item = (&TriangleDefinition, &Exposure)> {
        let range = || part.triangles.clone();
        self.mesh.geometry_buffer.triangles_ref()[range()].iter().zip(&self.exposures[range()])
    }
}

pub fn union(
    boxes: impl IntoIterator<Item = AxisAlignedBoundingBox>,
) -> Option<AxisAlignedBoundingBox> {
    boxes.into_iter().reduce(|all, one| {
        AxisAlignedBoundingBox::from_min_max(all.min.inf(&one.min), all.max.sup(&one.max))
    })
}

pub fn around(centre: Vector3<f32>, radius: f32) -> AxisAlignedBoundingBox {
    AxisAlignedBoundingBox::from_min_max(centre.add_scalar(-radius), centre.add_scalar(radius))
}
