//! The sun's shadows, in two maps.
//!
//! Both project along the sun onto a level plane and store the caster's height. Their texels
//! therefore stand still on the ground as the camera moves, and one square of a map can be redrawn
//! without the others. The *land* map caches the scenery's shadows in chunk-sized squares and wraps
//! around, so a frame draws only what has come into view. The *model* map is redrawn each frame.

use super::{
    Drawn, Stage,
    batches::{self, Style},
    lamps::Lamps,
    models::Figure,
    painter::{Canvas, Painter},
    programs::Program,
    sky::Sun,
};
use crate::{
    scenery::Batch,
    stream::{Kind, Sight},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::{Rect, aabb::AxisAlignedBoundingBox},
    },
    graphics::{
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTexture, PixelKind},
        server::GraphicsServer,
    },
    renderer::{SceneRenderPassContext, observer::ObserverPosition},
};
use rummage_sim::world::{CHUNK_METRES, ChunkPos};
use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

const SQUARE_TEXELS: i32 = 256;
/// The squares along a side of the land map. The scene's origin must be a multiple of this.
pub const LAND_SQUARES: i32 = 8;
const MODEL_TEXELS: i32 = 1024;
const METRES_A_TEXEL: f32 = CHUNK_METRES / SQUARE_TEXELS as f32;
/// The most that the sun's shadow of a point one metre up may have moved, in metres, while a square
/// waits for its turn to be drawn again.
const SUN_SLACK: f32 = 0.25;
/// How far above the ground anything looks up a shadow, as a rule.
const TREE_TOPS: f32 = 8.0;

/// What has been drawn into a square of the land map.
struct Square {
    at: ChunkPos,
    sun: Sun,
    /// The edition of the terrains.
    terrains: u64,
    casters: BTreeMap<ChunkPos, Weak<Batch>>,
}

pub struct ShadowMaps {
    land: GpuFrameBuffer,
    /// Copied over a square to clear it, since the engine can only clear a whole buffer.
    blank: GpuFrameBuffer,
    squares: Vec<Option<Square>>,
    models: GpuFrameBuffer,
    pub land_matrix: Matrix4<f32>,
    pub model_matrix: Matrix4<f32>,
    /// Rises whenever the land map changes.
    pub land_edition: u64,
    /// Boxes that hold all that a model shades.
    pub under_models: Vec<AxisAlignedBoundingBox>,
}

impl ShadowMaps {
    pub fn new(server: &dyn GraphicsServer) -> Drawn<Self> {
        let map = |side: i32| -> Drawn<GpuFrameBuffer> {
            let depth = server.create_2d_render_target(
                "SunShadow",
                PixelKind::D16,
                side as usize,
                side as usize,
            )?;
            let buffer = server.create_frame_buffer(Some(Attachment::depth(depth)), Vec::new())?;
            clear(&buffer, side);
            Ok(buffer)
        };
        Ok(Self {
            land: map(SQUARE_TEXELS * LAND_SQUARES)?,
            blank: map(SQUARE_TEXELS)?,
            squares: (0..LAND_SQUARES * LAND_SQUARES).map(|_| None).collect(),
            models: map(MODEL_TEXELS)?,
            land_matrix: Matrix4::identity(),
            model_matrix: Matrix4::identity(),
            land_edition: 0,
            under_models: Vec::new(),
        })
    }

    /// The land map and the model map.
    pub fn textures(&self) -> [&GpuTexture; 2] {
        [&self.land, &self.models]
            .map(|map| &map.depth_attachment().expect("each map was made with one").texture)
    }

    pub fn update(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        stage: &Stage,
    ) -> Drawn {
        let sun = stage.sky.sun;
        self.land_matrix = sun.projection(Vector2::zeros(), LAND_SQUARES as f32 * CHUNK_METRES);
        let middle = stage.vision().origin.holding(middle(stage, sun).insert_row(1, 0.0));
        let mut may_follow_sun = true;
        for at in middle.around(LAND_SQUARES / 2 - 1).filter(|at| is_seen(*at, stage, sun)) {
            let cached = &mut self.squares[slot(at).1];
            let lag = cached.as_ref().map_or(0.0, |it| (it.sun.shadow() - sun.shadow()).norm());
            // One a frame, since all at once would be a hitch at each step of the sun.
            let follows = lag > SUN_SLACK || lag > 0.0 && std::mem::take(&mut may_follow_sun);
            cached.take_if(|_| follows);
            self.update_square(ctx, painter, stage, at, sun)?;
        }
        self.draw_models(ctx, painter, stage, sun)
    }

    fn update_square(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        stage: &Stage,
        at: ChunkPos,
        sun: Sun,
    ) -> Drawn {
        let (([x, y], index), side) = (slot(at), SQUARE_TEXELS);
        let cached = &mut self.squares[index];
        // A new caster is only added. A changed one must be rubbed out first, and the rest with it.
        cached.take_if(|square| {
            let has_changed = |(from, drawn): (&ChunkPos, &Weak<Batch>)| {
                let view = stage.streamer.chunks().get(from).and_then(|chunk| chunk.view.as_ref());
                view.is_some_and(|view| Arc::as_ptr(&view.scenery) != drawn.as_ptr())
            };
            (square.at, square.sun.floor, square.terrains)
                != (at, sun.floor, stage.terrains.edition)
                || square.casters.iter().any(has_changed)
        });
        let is_blank = cached.is_none();
        let square = cached.get_or_insert_with(|| {
            self.land_edition += 1;
            self.blank.blit_to(
                &self.land,
                0,
                0,
                side,
                side,
                x,
                y,
                x + side,
                y + side,
                false,
                true,
                false,
            );
            Square { at, sun, terrains: stage.terrains.edition, casters: BTreeMap::new() }
        });

        let sun = square.sun;
        let projection = sun.projection(Vector2::zeros(), CHUNK_METRES);
        let canvas = Canvas::for_casters(&self.land, Rect::new(x, y, side, side), projection, sun);
        let unlit = Lamps::default();
        if is_blank {
            stage.terrains.draw(ctx, painter, (&canvas, at), stage, &unlit)?;
        }
        let style = Style::new(Program::Scenery, &unlit, at);
        let sight = Sight::new(projection);
        for chunk in batches::lent(stage, &Kind::Scenery) {
            if !square.casters.contains_key(&chunk.at)
                && sight.from(chunk.at.corner_from(at)).sees(&chunk.batch.bounds)
            {
                square.casters.insert(chunk.at, Arc::downgrade(chunk.batch));
                self.land_edition += 1;
                let parts = chunk.seen(&canvas, at).map(|(_, part)| part).filter(|part| part.casts);
                chunk.draw(ctx, painter, &canvas, style, &parts.collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }

    fn draw_models(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        stage: &Stage,
        sun: Sun,
    ) -> Drawn {
        // The outermost texels stay clear, so whatever lies beyond the map is lit.
        let inner = MODEL_TEXELS - 2;
        // In a very wide window they grow, so that the map still covers the view.
        let widest = 2.0 * (stage.vision().widest.norm() + TREE_TOPS / 2.0);
        let texel = METRES_A_TEXEL.max(widest / MODEL_TEXELS as f32);
        let from = middle(stage, sun)
            .map(|metres| ((metres / texel).round() - inner as f32 / 2.0) * texel);
        let projection = sun.projection(from, inner as f32 * texel);
        self.model_matrix = sun.projection(from.add_scalar(-texel), MODEL_TEXELS as f32 * texel);

        // From the viewer's position, so that a model casts with the level of detail that is seen.
        let viewer = stage.eye(&ctx.observer.position);
        let observer = ObserverPosition {
            view_matrix: Matrix4::identity(),
            projection_matrix: projection,
            view_projection_matrix: projection,
            ..viewer.clone()
        };
        let casters = Figure::seen(ctx, &observer, stage);
        let with_shadow = |mut bounds| {
            let shadow = stage.vision().shadow_of(&bounds, stage.streamer.heights()[0]);
            bounds.add_box(shadow);
            bounds.inflate([2.0 * texel; 3].into());
            bounds
        };
        let cabins = stage.cabins.views.iter().map(|view| view.bounds());
        self.under_models = casters.casters().chain(cabins).map(with_shadow).collect();
        clear(&self.models, MODEL_TEXELS);
        let canvas =
            Canvas::for_casters(&self.models, Rect::new(1, 1, inner, inner), projection, sun);
        stage.cabins.draw(ctx, painter, &canvas, stage, &Lamps::default())?;
        casters.draw(ctx, painter, &canvas, stage)
    }
}

/// The corner in the land map, and the index, of the square that a chunk uses.
fn slot(at: ChunkPos) -> ([i32; 2], usize) {
    let [column, row] = [at.x, at.z].map(|chunk| chunk.rem_euclid(LAND_SQUARES));
    ([column, row].map(|square| square * SQUARE_TEXELS), (row * LAND_SQUARES + column) as usize)
}

/// Where on the maps the ground that the camera looks at lies.
fn middle(stage: &Stage, sun: Sun) -> Vector2<f32> {
    stage.vision().focus.xz() + sun.shadow() * (stage.vision().focus.y - sun.floor)
}

fn clear(map: &GpuFrameBuffer, side: i32) {
    map.clear(Rect::new(0, 0, side, side), None, Some(1.0), None);
}

/// Whether anything in view, from the hollows to the tree tops, can look up the square at `at`.
fn is_seen(at: ChunkPos, stage: &Stage, sun: Sun) -> bool {
    let [low, high] = stage.streamer.heights();
    let mut bounds = AxisAlignedBoundingBox::default();
    for height in [low, high + TREE_TOPS] {
        let on_floor = at.corner_from(stage.vision().origin) + Vector3::y() * sun.floor;
        let corner = on_floor + sun.towards * ((height - sun.floor) / sun.towards.y);
        bounds.add_point(corner);
        bounds.add_point(corner + Vector3::new(CHUNK_METRES, 0.0, CHUNK_METRES));
    }
    stage.vision().sight.sees(&bounds)
}
