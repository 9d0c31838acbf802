//! Draws the world in one forward pass, in the game and in the editor's viewport.
//!
//! The engine's deferred pipeline is too slow without a GPU even when empty, and its tone mapping
//! shifts a pixel palette. So the engine still loads, animates, culls and skins a scene's models,
//! but this pass shades them, whatever their own shader is.

mod backdrop;
mod batches;
mod kept;
mod lamps;
mod models;
mod painter;
mod programs;
mod shadows;
mod stage;
mod window;

pub use kept::Workshop;
pub use programs::Shaders;
pub use shadows::{LAND_SQUARES, Sun};
pub use stage::{PixelView, Stage};
pub use window::{capture, sideline_engine};

use crate::{Rummage, stream::Kind};
use backdrop::Backdrop;
use batches::{Choice, Style};
use fyrox::{
    core::{
        color::Color,
        math::{Matrix4Ext, Rect},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graphics::{error::FrameworkError, framebuffer::GpuFrameBuffer, server::GraphicsServer},
    renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext},
    scene::Scene,
};
use models::Figure;
use painter::{Canvas, Painter};
use programs::Program;
use shadows::ShadowMaps;
use std::any::TypeId;
use window::PixelTarget;

/// Plants move this many times a second, like frame-by-frame animation.
const WIND_STEPS_A_SECOND: f64 = 6.0;
/// What shows where there is no ground.
const FOG: Color = Color::opaque(0x55, 0x63, 0x77);

type Drawn<T = ()> = Result<T, FrameworkError>;

/// Draws each scene that has a [`Stage`], and leaves others, such as thumbnails, to the engine.
pub struct WorldPass {
    pub stages: FxHashMap<Handle<Scene>, Stage>,
    painter: Painter,
    shadows: ShadowMaps,
    pixels: PixelTarget,
    backdrop: Backdrop,
}

impl WorldPass {
    pub fn new(server: &dyn GraphicsServer, shaders: &Shaders) -> Drawn<Self> {
        Ok(Self {
            stages: FxHashMap::default(),
            painter: Painter::new(server, shaders)?,
            shadows: ShadowMaps::new(server)?,
            pixels: PixelTarget::default(),
            backdrop: Backdrop::default(),
        })
    }

    /// A picture of the world as the game last drew it, for a save.
    pub fn glimpse(&self, server: &dyn GraphicsServer) -> Option<image::RgbImage> {
        self.pixels.glimpse(server)
    }
}

impl SceneRenderPass for WorldPass {
    fn on_ldr_render(&mut self, mut ctx: SceneRenderPassContext) -> Drawn<RenderPassStatistics> {
        let Some(stage) = self.stages.get(&ctx.scene_handle) else { return Ok(Default::default()) };
        // A reflection probe or a camera with its own target is not the view of the level.
        if ctx.observer.render_target.is_some() {
            return Ok(Default::default());
        }
        self.shadows.update(&mut ctx, &mut self.painter, stage)?;
        let (target, viewport) = match &stage.pixel_view {
            Some(view) => (
                self.pixels.sized(ctx.server, view.size)?,
                Rect::new(0, 0, view.size.x, view.size.y),
            ),
            None => (ctx.framebuffer, ctx.observer.viewport),
        };
        let Self { painter, shadows, backdrop, .. } = self;
        draw_world(&mut ctx, painter, shadows, backdrop, stage, target, viewport)?;
        if let Some(view) = &stage.pixel_view {
            window::enlarge(target, &ctx.server.back_buffer(), view);
        }
        Ok(self.painter.finish())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Rummage>()
    }
}

fn draw_world(
    ctx: &mut SceneRenderPassContext,
    painter: &mut Painter,
    shadows: &ShadowMaps,
    backdrop: &mut Backdrop,
    stage: &Stage,
    target: &GpuFrameBuffer,
    viewport: Rect<i32>,
) -> Drawn {
    let eye = stage.eye(&ctx.observer.position).clone();
    let facing = eye.view_matrix.transpose();
    let mut canvas = Canvas {
        target,
        viewport,
        view_projection: eye.view_projection_matrix,
        card_axes: [facing.side(), facing.up()],
        view: stage.pixel_view.as_ref(),
        // Wrapped so that it stays exact as a float, however long the game runs.
        wind_step: (stage.seconds * WIND_STEPS_A_SECOND % 1_048_576.0).floor() as f32,
        sun: Sun::at(stage.hour),
        light: stage.light,
        shadows: Some(shadows),
        has_model_shadows: true,
    };
    target.clear(viewport, Some(FOG), Some(1.0), None);

    let mut models = Figure::seen(ctx, &eye, stage);
    stage.streamer.lights.iter().for_each(|(at, radius)| models.lamps.add_warm(*at, *radius));
    let style = |program| Style::new(program, &models.lamps, stage.vision().origin);
    let mut scenery = style(Program::Scenery);
    if backdrop.lay(ctx, painter, &mut canvas, stage, &models.lamps)? {
        scenery.choice = Choice::OverBackdrop(&shadows.under_models);
    }
    models.draw(ctx, painter, &canvas, stage)?;
    batches::draw_still(ctx, painter, &canvas, stage, Kind::Scenery, scenery)?;
    batches::draw_litter(ctx, painter, &canvas, stage, &models.lamps)?;
    // Last, since all the rest hides it.
    batches::draw_still(ctx, painter, &canvas, stage, Kind::Ground, style(Program::Ground))?;
    models.draw_silhouette(ctx, painter, &canvas)
}
