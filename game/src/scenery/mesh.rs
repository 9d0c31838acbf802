//! The vertex format of scattered props, as `data/shaders/scenery.vert` reads it.

use super::{Batch, Paint, Part, TEXELS_PER_METRE, exposure, union};
use crate::atlas::Atlas;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3, Vector4},
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    scene::mesh::buffer::{
        VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage, VertexTrait,
    },
};

/// The tint that leaves a texture as it is.
pub const PLAIN: [u8; 3] = [128; 3];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub anchor: Vector3<f32>,
    pub uv: Vector2<f32>,
    pub normal: Vector3<f32>,
    /// In texels: this corner's offset from the anchor, and how far the wind moves it.
    pub spread: Vector3<f32>,
    /// The flipbook's frame count, its step in u and its phase; then the normal's sideways bulge.
    pub book: Vector4<f32>,
    /// Where shadows are looked up, and the height above which other scenery shades it.
    pub probe: Vector4<f32>,
    /// Alpha marks what is tall enough to hide the player.
    pub tint: [u8; 4],
}

impl Vertex {
    /// A vertex that neither spreads nor moves, and is shaded by anything above `shaded_above`.
    pub fn still(
        anchor: Vector3<f32>,
        normal: Vector3<f32>,
        shaded_above: f32,
        tint: [u8; 3],
        tall: bool,
    ) -> Self {
        Self {
            anchor,
            uv: Vector2::zeros(),
            normal,
            spread: Vector3::zeros(),
            book: Vector4::x(),
            probe: anchor.push(shaded_above),
            tint: [tint[0], tint[1], tint[2], if tall { 255 } else { 0 }],
        }
    }
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        const fn floats(
            shader_location: u8,
            usage: VertexAttributeUsage,
            size: u8,
        ) -> VertexAttributeDescriptor {
            VertexAttributeDescriptor {
                usage,
                data_type: VertexAttributeDataType::F32,
                size,
                divisor: 0,
                shader_location,
                normalized: false,
            }
        }
        static LAYOUT: [VertexAttributeDescriptor; 7] = [
            floats(0, VertexAttributeUsage::Position, 3),
            floats(1, VertexAttributeUsage::TexCoord0, 2),
            floats(2, VertexAttributeUsage::Normal, 3),
            floats(3, VertexAttributeUsage::Custom0, 3),
            floats(4, VertexAttributeUsage::Custom1, 4),
            floats(5, VertexAttributeUsage::Custom2, 4),
            VertexAttributeDescriptor {
                data_type: VertexAttributeDataType::U8,
                normalized: true,
                ..floats(6, VertexAttributeUsage::Color, 4)
            },
        ];
        &LAYOUT
    }
}

pub struct MeshBuilder<'a> {
    pub atlas: &'a Atlas,
    vertices: Vec<Vertex>,
    triangles: Vec<TriangleDefinition>,
    parts: Vec<Part>,
}

impl<'a> MeshBuilder<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, vertices: Vec::new(), triangles: Vec::new(), parts: Vec::new() }
    }

    /// Adds a convex face whose corners run anticlockwise, seen from its front.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let fan = (first + 2..self.vertices.len() as u32)
            .map(|last| TriangleDefinition([first, last - 1, last]));
        self.triangles.extend(fan);
    }

    /// Makes one part of the faces that `add` adds. Its box holds cards whichever way they face.
    pub fn part(&mut self, casts: bool, add: impl FnOnce(&mut Self)) {
        let (first_vertex, first_triangle) = (self.vertices.len(), self.triangles.len());
        add(self);
        let boxes = self.vertices[first_vertex..].iter().map(|vertex| {
            let reach = (vertex.spread.xy().norm() + vertex.spread.z) / TEXELS_PER_METRE;
            AxisAlignedBoundingBox::from_min_max(
                vertex.anchor.add_scalar(-reach),
                vertex.anchor.add_scalar(reach),
            )
        });
        let triangles = first_triangle..self.triangles.len();
        self.parts.extend(union(boxes).map(|bounds| Part { bounds, triangles, casts }));
    }

    pub fn finish(self) -> Batch {
        let anchors = |triangle: &TriangleDefinition| {
            triangle.0.map(|index| self.vertices[index as usize].anchor)
        };
        let corners: Vec<_> = self.triangles.iter().map(anchors).collect();
        Batch::new(
            self.vertices,
            self.triangles,
            exposure::of(&corners),
            self.parts,
            Paint::Atlas(self.atlas.texture.clone()),
        )
    }
}
