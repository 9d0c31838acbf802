//! Draws the world in one forward pass, in the game and in the editor's viewport.
//!
//! The engine's deferred pipeline is too slow without a GPU even when empty, and its tone mapping
//! shifts a pixel palette. So the engine still loads, animates, culls and skins a scene's models,
//! but this pass shades them, whatever their own shader is.

mod lamps;
mod models;
mod painter;
mod programs;
mod shadows;
mod stage;
mod window;

pub use programs::Shaders;
pub use shadows::LAND_SQUARES;
pub use stage::{PixelView, Stage};
pub use window::{capture, sideline_engine};

use crate::{Rummage, scenery::Sprites};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector4},
        color::Color,
        math::{Matrix4Ext, Rect, aabb::AxisAlignedBoundingBox},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graphics::{error::FrameworkError, framebuffer::GpuFrameBuffer, server::GraphicsServer},
    renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext},
    scene::Scene,
};
use painter::{Canvas, Draw, Painter};
use programs::Program;
use shadows::{ShadowMaps, Sun};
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
}

impl WorldPass {
    pub fn new(server: &dyn GraphicsServer, shaders: &Shaders) -> Drawn<Self> {
        Ok(Self {
            stages: FxHashMap::default(),
            painter: Painter::new(server, shaders)?,
            shadows: ShadowMaps::new(server)?,
            pixels: PixelTarget::default(),
        })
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
        match &stage.pixel_view {
            Some(view) => {
                let target = self.pixels.sized(ctx.server, view.size)?;
                draw_world(
                    &mut ctx,
                    &mut self.painter,
                    &self.shadows,
                    stage,
                    target,
                    Rect::new(0, 0, view.size.x, view.size.y),
                )?;
                window::enlarge(target, &ctx.server.back_buffer(), view);
            }
            None => {
                let (target, viewport) = (ctx.framebuffer, ctx.observer.viewport);
                draw_world(&mut ctx, &mut self.painter, &self.shadows, stage, target, viewport)?;
            }
        }
        Ok(self.painter.finish(&mut ctx))
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Rummage>()
    }
}

fn draw_world(
    ctx: &mut SceneRenderPassContext,
    painter: &mut Painter,
    shadows: &ShadowMaps,
    stage: &Stage,
    target: &GpuFrameBuffer,
    viewport: Rect<i32>,
) -> Drawn {
    let eye = stage.eye(&ctx.observer.position).clone();
    let frustum = stage::frustum(&eye);
    let facing = eye.view_matrix.transpose();
    let canvas = Canvas {
        target,
        viewport,
        view_projection: eye.view_projection_matrix,
        card_axes: [facing.side(), facing.up()],
        pixels: stage.pixel_view.as_ref().map_or(Vector2::zeros(), |view| view.size.cast()),
        peephole: stage.pixel_view.as_ref().map_or(Vector4::zeros(), |view| view.peephole),
        // Wrapped so that it stays exact as a float, however long the game runs.
        wind_step: (stage.seconds * WIND_STEPS_A_SECOND % 1_048_576.0).floor() as f32,
        sun: Sun::at(stage.hour),
        light: stage.scenery.land().content().sky.at(stage.hour),
        shadows: Some(shadows),
    };
    target.clear(viewport, Some(FOG), Some(1.0), None);

    let seen = models::collect(ctx, &eye, stage.mask, false);
    let lamps = lamps::Lamps::from_lights(&seen.light_sources);
    models::draw(ctx, painter, &canvas, &seen, &lamps, stage.highlight)?;

    // Nearest first and the ground last, so that hidden pixels are never shaded.
    let mut chunks: Vec<_> =
        stage.scenery.views().map(|(at, view)| (at.corner_from(stage.origin), view)).collect();
    chunks.sort_by(|(a, _), (b, _)| facing.look().dot(b).total_cmp(&facing.look().dot(a)));
    for is_ground in [false, true] {
        for (corner, view) in &chunks {
            let (program, mesh, texture, local) = match is_ground {
                false => (
                    Program::Scenery,
                    &view.props,
                    &stage.scenery.art().atlas.texture,
                    view.props_bounds,
                ),
                true => (Program::Ground, &view.ground, &view.ground_texture, view.ground_bounds),
            };
            let bounds =
                AxisAlignedBoundingBox::from_min_max(local.min + corner, local.max + corner);
            if frustum.is_intersects_aabb(&bounds) {
                let draw = Draw {
                    lamps: lamps.reaching(&bounds),
                    ..Draw::new(program, mesh, Some(texture), Matrix4::new_translation(corner))
                };
                painter.draw(ctx, &canvas, &draw)?;
            }
        }
    }

    if let Some(Sprites { mesh, texture, bounds }) = &stage.sprites {
        let draw = |program| Draw::new(program, mesh, Some(texture), Matrix4::identity());
        // Ghosts first, so that one sprite does not show through another.
        painter.draw(ctx, &canvas, &draw(Program::Ghost))?;
        painter.draw(
            ctx,
            &canvas,
            &Draw { lamps: lamps.reaching(bounds), ..draw(Program::Scenery) },
        )?;
    }
    Ok(())
}
