//! The vertex format of scattered props, as `data/shaders/scenery.vert` reads it.

use super::{Batch, Paint, Part, TEXELS_PER_METRE, exposure, union};
use crate::atlas::Atlas;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3, Vector4},
        math::{Rect, TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    scene::mesh::buffer::{
        VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage, VertexTrait,
    },
};
use std::ops::Range;

/// How many times its `sway` the strongest gust moves a card, as in `weather.glsl`.
const MOST_SWAY: f32 = 4.6;
/// The tint that leaves a texture as it is.
pub const PLAIN: [u8; 3] = [128; 3];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub anchor: Vector3<f32>,
    pub uv: Vector2<f32>,
    pub normal: Vector3<f32>,
    /// In texels: this corner's offset from the anchor, and how far the wind moves it. Then, for a
    /// tuft, the snow cover that buries it.
    pub spread: Vector4<f32>,
    /// The flipbook's frame count, its step in u and its phase; then the normal's sideways bulge.
    pub book: Vector4<f32>,
    /// Where shadows are looked up, and the height above which other scenery shades it.
    pub probe: Vector4<f32>,
    /// Alpha marks what is tall enough to hide the player.
    pub tint: [u8; 4],
}

impl Vertex {
    pub const NEVER_BURIED: f32 = 2.0;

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
            spread: Vector4::zeros(),
            book: Vector4::x(),
            probe: anchor.push(shaded_above),
            tint: [tint[0], tint[1], tint[2], if tall { 255 } else { 0 }],
        }
    }
}

pub const fn floats(
    shader_location: u8,
    usage: VertexAttributeUsage,
    size: u8,
) -> VertexAttributeDescriptor {
    let data_type = VertexAttributeDataType::F32;
    VertexAttributeDescriptor {
        usage,
        data_type,
        size,
        divisor: 0,
        shader_location,
        normalized: false,
    }
}

/// The triangles of a convex face with these vertices.
pub fn fan(vertices: Range<u32>) -> impl Iterator<Item = TriangleDefinition> {
    (vertices.start + 2..vertices.end)
        .map(move |last| TriangleDefinition([vertices.start, last - 1, last]))
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        static LAYOUT: [VertexAttributeDescriptor; 7] = [
            floats(0, VertexAttributeUsage::Position, 3),
            floats(1, VertexAttributeUsage::TexCoord0, 2),
            floats(2, VertexAttributeUsage::Normal, 3),
            floats(3, VertexAttributeUsage::Custom0, 4),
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
        self.triangles.extend(fan(first..self.vertices.len() as u32));
    }

    /// Adds a card that shows `image`, with the texel `pivot` from its bottom left at the anchor.
    pub fn picture(&mut self, vertex: Vertex, image: Rect<i32>, pivot: Vector2<f32>) {
        let atlas = self.atlas;
        self.face([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
            let (x, y) = (right * image.w(), up * image.h());
            Vertex {
                uv: atlas.uv((image.position + Vector2::new(x, image.h() - y)).cast()),
                spread: (Vector2::new(x, y).cast() - pivot).push(0.0).push(vertex.spread.w),
                ..vertex
            }
        }));
    }

    /// Makes one part of the faces that `add` adds. Its box holds cards whichever way they face.
    pub fn part(&mut self, casts: bool, add: impl FnOnce(&mut Self)) {
        add(self);
        self.end_part(casts);
    }

    /// The same for all the faces that are in no part yet.
    pub fn end_part(&mut self, casts: bool) {
        let first_triangle = self.parts.last().map_or(0, |part| part.triangles.end);
        let Some(first_vertex) = self.triangles.get(first_triangle).map(|it| it.0[0] as usize)
        else {
            return;
        };
        let boxes = self.vertices[first_vertex..].iter().map(|vertex| {
            let reach =
                (vertex.spread.xy().norm() + vertex.spread.z * MOST_SWAY) / TEXELS_PER_METRE;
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
