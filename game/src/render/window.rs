//! The game's side of the pass: a small target that is enlarged into the window, while the
//! engine's own passes are given nothing to do.

use super::{Drawn, PixelView};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    graphics::{
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer, ReadTarget},
        gpu_texture::PixelKind,
        server::GraphicsServer,
    },
    plugin::PluginContext,
    renderer::ui_renderer::UiRenderInfo,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        collider::BitMask,
        transform::TransformBuilder,
    },
};
use image::{DynamicImage, RgbImage, RgbaImage};
use rummage_sim::save::THUMBNAIL_SIZE;

/// The engine runs a custom pass only after its own, and only for a camera. So the scene gets one
/// camera that sees no mesh and no light, and a target too small to cost anything.
pub fn sideline_engine(scene: &mut Scene) {
    for camera in scene.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Camera>()) {
        camera.set_enabled(false);
    }
    let far_below = TransformBuilder::new().with_local_position(Vector3::new(0.0, -1e5, 0.0));
    let camera = CameraBuilder::new(BaseBuilder::new().with_local_transform(far_below.build()))
        .build(&mut scene.graph);
    scene.graph[camera].render_mask.set_value_and_mark_modified(BitMask::none());
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.render_target = Some(TextureResource::new_render_target(8, 8));
}

#[derive(Default)]
pub(super) struct PixelTarget(Option<(Vector2<i32>, GpuFrameBuffer)>);

impl PixelTarget {
    pub fn sized(
        &mut self,
        server: &dyn GraphicsServer,
        size: Vector2<i32>,
    ) -> Drawn<&GpuFrameBuffer> {
        let buffer = match self.0.take() {
            Some((kept, buffer)) if kept == size => buffer,
            _ => colour_buffer(server, size)?,
        };
        Ok(&self.0.insert((size, buffer)).1)
    }

    /// The middle of the last frame, where the player is, in the shape of a thumbnail.
    pub fn glimpse(&self, server: &dyn GraphicsServer) -> Option<RgbImage> {
        let ((whole, buffer), wanted) =
            (self.0.as_ref()?, Vector2::from(THUMBNAIL_SIZE).cast() * 2);
        let size = whole.inf(&wanted);
        read_back(server, buffer, (whole - size) / 2, size).ok()
    }
}

fn colour_buffer(server: &dyn GraphicsServer, size: Vector2<i32>) -> Drawn<GpuFrameBuffer> {
    let texture =
        |kind| server.create_2d_render_target("World", kind, size.x as usize, size.y as usize);
    server.create_frame_buffer(
        Some(Attachment::depth(texture(PixelKind::D32F)?)),
        vec![Attachment::color(texture(PixelKind::RGBA8)?)],
    )
}

pub(super) fn enlarge(pixels: &GpuFrameBuffer, window: &GpuFrameBuffer, view: &PixelView) {
    let (from, to) = (view.size, view.size * view.scale);
    pixels.blit_to(window, 0, 0, from.x, from.y, 0, 0, to.x, to.y, true, false, false);
}

/// Draws one frame as the player sees it and reads it back. The engine offers no hook between
/// drawing the UI and showing the frame, so this draws both itself.
pub fn capture(ctx: &mut PluginContext, scene: Handle<Scene>) -> Drawn<RgbImage> {
    let renderer = &mut ctx.graphics_context.as_initialized_mut().renderer;
    renderer.render_scene(
        scene,
        &ctx.scenes[scene],
        ctx.elapsed_time,
        0.0,
        ctx.resource_manager,
    )?;
    for ui in ctx.user_interfaces.iter() {
        renderer.render_ui(UiRenderInfo {
            ui,
            render_target: None,
            clear_color: Color::TRANSPARENT,
            resource_manager: ctx.resource_manager,
        })?;
    }
    // The engine cannot read the window itself.
    let (width, height) = renderer.get_frame_size();
    let (server, size) = (&*renderer.server, Vector2::new(width, height).cast());
    read_back(server, &server.back_buffer(), Vector2::zeros(), size)
}

/// A part of `source`, from its lower left `corner`.
fn read_back(
    server: &dyn GraphicsServer,
    source: &GpuFrameBuffer,
    corner: Vector2<i32>,
    size: Vector2<i32>,
) -> Drawn<RgbImage> {
    let (copy, end) = (colour_buffer(server, size)?, corner + size);
    // Clearing also turns off the UI's scissor, which would clip the copy.
    copy.clear(Default::default(), Some(Color::BLACK), None, None);
    source
        .blit_to(&copy, corner.x, corner.y, end.x, end.y, 0, size.y, size.x, 0, true, false, false);
    let image = copy
        .read_pixels(ReadTarget::Color(0))
        .and_then(|bytes| RgbaImage::from_raw(size.x as u32, size.y as u32, bytes));
    let image =
        image.ok_or_else(|| FrameworkError::Custom("the frame cannot be read back".into()))?;
    Ok(DynamicImage::from(image).into_rgb8())
}
