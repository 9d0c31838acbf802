//! Draws the world in one forward pass, in the game and in the editor's viewport.
//!
//! The engine's deferred pipeline is too slow without a GPU even when empty, and its tone mapping
//! shifts a pixel palette. So the engine still loads, animates, culls and skins a scene's models,
//! but this pass shades them, whatever their own shader is.

mod backdrop;
mod batches;
mod cabins;
mod effects;
mod fire;
mod kept;
mod lamp_shadows;
mod lamps;
mod models;
mod normals;
mod painter;
mod programs;
mod shadows;
mod sky;
mod stage;
mod terrain;
mod window;

pub use kept::Workshop;
pub use lamps::Lamp;
pub use models::Figure;
pub use programs::Shaders;
pub use shadows::LAND_SQUARES;
pub use sky::Sun;
pub use stage::{PixelView, Stage};
pub use window::{capture, sideline_engine};

use crate::{Rummage, stream::Kind};
use backdrop::Backdrop;
use batches::{Choice, Style};
use effects::Effects;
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
use lamps::TORCHLIGHT;
use painter::{Canvas, Painter};
use programs::Program;
use rummage_sim::save::Graphics;
use shadows::ShadowMaps;
use std::any::TypeId;
use window::PixelTarget;

/// What shows where there is no ground.
const FOG: Color = Color::opaque(0x55, 0x63, 0x77);

/// The same around a terrain that stands alone, and inside its rock.
const VOID: Color = Color::opaque(0x11, 0x15, 0x1f);

type Drawn<T = ()> = Result<T, FrameworkError>;

/// Draws each scene that has a [`Stage`], and leaves others, such as thumbnails, to the engine.
pub struct WorldPass {
    pub stages: FxHashMap<Handle<Scene>, Stage>,
    painter: Painter,
    shadows: ShadowMaps,
    pixels: PixelTarget,
    backdrop: Backdrop,
    effects: Effects,
}

impl WorldPass {
    pub fn new(server: &dyn GraphicsServer, shaders: &Shaders) -> Drawn<Self> {
        Ok(Self {
            stages: FxHashMap::default(),
            painter: Painter::new(server, shaders)?,
            shadows: ShadowMaps::new(server)?,
            pixels: PixelTarget::default(),
            backdrop: Backdrop::default(),
            effects: Effects::default(),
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
        if stage.graphics != Graphics::Fast {
            self.shadows.update(&mut ctx, &mut self.painter, stage)?;
        }
        let (target, viewport) = match &stage.pixel_view {
            Some(view) => (
                self.pixels.sized(ctx.server, view.size)?,
                Rect::new(0, 0, view.size.x, view.size.y),
            ),
            None => (ctx.framebuffer, ctx.observer.viewport),
        };
        let Self { painter, shadows, backdrop, effects, .. } = self;
        draw_world(&mut ctx, painter, shadows, (backdrop, effects), stage, target, viewport)?;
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
    (backdrop, effects): (&mut Backdrop, &mut Effects),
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
        wind_step: stage.wind_step() as f32,
        sky: stage.sky,
        focus: stage.vision().focus,
        walkers: std::array::from_fn(|index| {
            stage.walkers.get(index).map_or(Default::default(), |feet| feet.push(1.0))
        }),
        shadows: Some(shadows),
        is_shadowed: stage.graphics != Graphics::Fast,
        has_model_shadows: true,
    };
    let backing = if stage.terrains.stand_alone() { VOID } else { FOG };
    target.clear(viewport, Some(backing), Some(1.0), None);

    let mut models = Figure::seen(ctx, &eye, stage);
    let torches = stage.streamer.lights.iter();
    models.lamps.0.extend(torches.map(|(at, radius)| Lamp::all_round(*at, *radius, TORCHLIGHT)));
    if !models.lamps.0.is_empty() {
        // If there are too many, the furthest go out.
        models.lamps.0.sort_by_key(|lamp| (lamp.place.xyz() - canvas.focus).norm() as u32);
        painter.lamp_shadows.update(&mut models.lamps, &stage.walls())?;
    }
    let player = models.take_player();
    let style = |program| Style::new(program, &models.lamps, stage.vision().origin);
    let mut scenery = style(Program::Scenery);
    if backdrop.lay(ctx, painter, &mut canvas, stage, &models.lamps)? {
        scenery.choice = Choice::OverBackdrop(&shadows.under_models);
    }
    models.draw(ctx, painter, &canvas, stage)?;
    stage.cabins.draw(ctx, painter, &canvas, stage, &models.lamps)?;
    batches::draw_still(ctx, painter, &canvas, stage, Kind::Scenery, scenery)?;
    batches::draw_litter(ctx, painter, &canvas, stage, &models.lamps)?;
    // Late, since all the rest hides it.
    stage.terrains.draw(ctx, painter, (&canvas, stage.vision().origin), stage, &models.lamps)?;
    let ripples = stage.art.as_ref().map(|art| &art.ripples);
    let ground = Style { ripples, ..style(Program::Ground) };
    batches::draw_still(ctx, painter, &canvas, stage, Kind::Ground, ground)?;
    // Before the player's own axe and the rain, which do not count as hiding them.
    player.draw_silhouette(ctx, painter, &canvas)?;
    player.draw(ctx, painter, &canvas, stage)?;
    effects.draw(ctx, painter, &canvas, stage, &models)
}
