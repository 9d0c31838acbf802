//! One terrain's buffers and textures.

use super::{super::Drawn, detail::Detail, sea::OpenSea};
use crate::{atlas::pixel_texture, scenery::SceneryArt};
use bytemuck::cast_slice;
use fyrox::{
    core::algebra::Vector2,
    graphics::{
        buffer::BufferUsage,
        geometry_buffer::{
            AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer,
            GpuGeometryBufferDescriptor, VertexBufferData, VertexBufferDescriptor,
        },
        server::GraphicsServer,
    },
    resource::texture::TextureResource,
};
use rummage_sim::world::{MeshGround, Weights};
use std::sync::Arc;

pub(super) struct View {
    pub ground: MeshGround,
    /// The weights have a buffer of their own, so that a brush sends nothing else.
    pub geometry: GpuGeometryBuffer,
    pub sea: OpenSea,
    pub detail: Detail,
    /// A tile that does not exist has none.
    pub layers: [Option<TextureResource>; 3],
    /// In texels.
    pub sizes: [Vector2<f32>; 3],
    pub lightmap: Option<TextureResource>,
}

fn attribute(location: u32, kind: AttributeKind, component_count: usize) -> AttributeDefinition {
    let normalized = matches!(kind, AttributeKind::UnsignedByte);
    AttributeDefinition { location, kind, component_count, normalized, divisor: 0 }
}

impl View {
    pub fn new(ground: &MeshGround, server: &dyn GraphicsServer) -> Drawn<Self> {
        use AttributeKind::{Float, UnsignedByte};
        let sea = OpenSea::around(ground);
        let vertices = [&ground.surface.mesh.vertices[..], &sea.vertices].concat();
        let layout = [(0, Float, 3), (1, Float, 2), (2, UnsignedByte, 4), (3, UnsignedByte, 4)];
        let shape = VertexBufferDescriptor {
            usage: BufferUsage::StaticDraw,
            attributes: &layout.map(|(location, kind, count)| attribute(location, kind, count)),
            data: VertexBufferData::new(Some(&vertices)),
        };
        let weights = VertexBufferDescriptor {
            usage: BufferUsage::DynamicDraw,
            attributes: &[attribute(4, UnsignedByte, 4)],
            data: VertexBufferData::new::<Weights>(None),
        };
        let geometry = server.create_geometry_buffer(GpuGeometryBufferDescriptor {
            name: "Terrain",
            buffers: &[shape, weights],
            usage: BufferUsage::DynamicDraw,
            elements: ElementsDescriptor::Triangles(&[]),
        })?;
        let (detail, layers, sizes) = Default::default();
        Ok(Self { ground: ground.clone(), geometry, sea, detail, layers, sizes, lightmap: None })
    }

    /// Whether it has the vertices that `ground` needs.
    pub fn fits(&self, ground: &MeshGround) -> bool {
        Arc::ptr_eq(&self.ground.surface, &ground.surface)
            && self.ground.cover.water == ground.cover.water
    }

    pub fn dress(&mut self, ground: &MeshGround, art: &SceneryArt) {
        let old = std::mem::replace(&mut self.ground, ground.clone());
        self.lightmap.take_if(|_| old.lightmap != ground.lightmap);
        let upload = || ground.lightmap.as_deref().cloned().map(pixel_texture);
        self.lightmap = self.lightmap.take().or_else(upload);
        let images = ground.cover.layers.each_ref().map(|layer| art.tile(&layer.tile));
        self.layers = images.map(|image| image.cloned().map(pixel_texture));
        self.sizes = images.map(|image| {
            let (width, height) = image.map_or((1, 1), |image| image.dimensions());
            Vector2::new(width, height).cast()
        });
        self.weigh(&ground.weights);
    }

    pub fn weigh(&mut self, weights: &[Weights]) {
        self.detail = Detail::of(&self.ground.surface.mesh, weights);
        // `terrain.vert` knows the open sea by its fourth byte.
        let sea = [255, 0, 0, 255].repeat(self.sea.vertices.len());
        self.geometry.set_buffer_data(1, &[cast_slice(weights), &sea].concat());
    }
}
