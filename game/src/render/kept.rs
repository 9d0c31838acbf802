//! What the renderer makes for a pool entry, and keeps when the entry changes hands.

use super::{Drawn, models::Figure};
use crate::{
    Project,
    scenery::{Batch, Paint},
    stream::{Entry, Keep, Shows},
};
use fyrox::{
    asset::manager::ResourceManager,
    graphics::{
        buffer::BufferUsage,
        geometry_buffer::GpuGeometryBuffer,
        gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
    renderer::framework::GeometryBufferExt,
    resource::model::{Model, ModelResource},
    scene::mesh::surface::SurfaceData,
};
use rummage_sim::content::AssetPath;
use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

#[derive(Default)]
pub struct Kept {
    pub(super) buffers: Option<Buffers>,
    pub(super) figure: Option<Figure>,
    /// The edition of the models that it was made from.
    edition: u32,
}

impl Keep for Kept {
    fn bytes(&self) -> usize {
        self.buffers.as_ref().map_or(0, |buffers| buffers.bytes)
            + self.figure.as_ref().map_or(0, |figure| figure.measure(mesh_bytes))
    }

    fn model_triangles(&self) -> usize {
        self.figure.as_ref().map_or(0, |figure| figure.measure(|mesh| mesh.geometry_buffer.len()))
    }
}

fn mesh_bytes(mesh: &SurfaceData) -> usize {
    mesh.vertex_buffer.raw_data().len() + size_of_val(mesh.geometry_buffer.triangles_ref())
}

/// The engine's caches would make new ones for each chunk, and keep the old for a minute.
pub(super) struct Buffers {
    pub geometry: GpuGeometryBuffer,
    pub texture: Option<GpuTexture>,
    filled_from: Weak<Batch>,
    /// Of the vertices, triangles and texels that they were last filled with.
    bytes: usize,
}

/// What it takes to make them.
pub struct Workshop<'a> {
    pub server: &'a dyn GraphicsServer,
    pub resources: &'a ResourceManager,
    pub project: &'a Project,
}

/// The models that have been asked for, which stay loaded.
#[derive(Default)]
pub(super) struct Models {
    loaded: BTreeMap<AssetPath, ModelResource>,
    pub edition: u32,
}

impl Models {
    pub fn get(&mut self, path: &AssetPath, workshop: &Workshop) -> &ModelResource {
        let request =
            || workshop.resources.request::<Model>(workshop.project.resource(path.as_ref()));
        self.loaded.entry(path.clone()).or_insert_with(request)
    }
}

/// Readies `entry` to be drawn. Returns false while its model is still loading.
pub(super) fn fill(
    entry: &mut Entry<Kept>,
    models: &mut Models,
    workshop: &Workshop,
) -> Drawn<bool> {
    let Kept { buffers, figure, edition } = &mut entry.kept;
    figure.take_if(|_| *edition != models.edition);
    *edition = models.edition;
    match &entry.shows {
        Some(Shows::Mesh(_, batch)) => drop(Buffers::fill(buffers, batch, workshop.server)?),
        Some(Shows::Model(path, _)) if figure.is_none() => {
            let model = models.get(path, workshop);
            let is_loading = model.is_loading();
            *figure = model.state().data_ref().map(Figure::of);
            return Ok(!is_loading);
        }
        _ => {}
    }
    Ok(true)
}

impl Buffers {
    /// Makes `buffers` hold `batch`, keeping what they have on the GPU.
    pub fn fill<'a>(
        buffers: &'a mut Option<Self>,
        batch: &Arc<Batch>,
        server: &dyn GraphicsServer,
    ) -> Drawn<&'a Self> {
        let buffers = match buffers {
            Some(buffers) => {
                if buffers.filled_from.as_ptr() == Arc::as_ptr(batch) {
                    return Ok(buffers);
                }
                buffers.geometry.set_buffer_data(0, batch.mesh.vertex_buffer.raw_data());
                buffers
            }
            None => {
                let usage = BufferUsage::DynamicDraw;
                let geometry =
                    GpuGeometryBuffer::from_surface_data("Chunk", &batch.mesh, usage, server)?;
                buffers.insert(Self { geometry, texture: None, filled_from: Weak::new(), bytes: 0 })
            }
        };
        buffers.paint(batch, server)?;
        Ok(buffers)
    }

    fn paint(&mut self, batch: &Arc<Batch>, server: &dyn GraphicsServer) -> Drawn {
        (self.filled_from, self.bytes) = (Arc::downgrade(batch), mesh_bytes(&batch.mesh));
        let Paint::Own(image) = &batch.paint else { return Ok(()) };
        self.bytes += image.len();
        let texture = match &self.texture {
            Some(texture) => texture,
            None => self.texture.insert(server.create_texture(GpuTextureDescriptor::default())?),
        };
        let kind = GpuTextureKind::Rectangle {
            width: image.width() as usize,
            height: image.height() as usize,
        };
        texture.set_data(kind, PixelKind::RGBA8, 1, Some(image.as_raw())).map(drop)
    }
}
