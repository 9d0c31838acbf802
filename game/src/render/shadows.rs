//! The sun's shadows, in two maps.
//!
//! Both project along the sun onto the plane y = 0 and store the caster's height. Their texels
//! therefore stand still on the ground as the camera moves, and one square of a map can be redrawn
//! without the others. The *land* map caches the scenery's shadows in chunk-sized squares and wraps
//! around, so a frame redraws only those that come into view. The *model* map is redrawn each frame.

use super::{
    Drawn, Stage,
    lamps::Lamps,
    models,
    painter::{Canvas, Draw, Painter},
    programs::Program,
};
use crate::scenery::ChunkView;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::{Rect, aabb::AxisAlignedBoundingBox},
        pool::Handle,
    },
    graphics::{
        ElementRange,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTexture, PixelKind},
        server::GraphicsServer,
    },
    renderer::{SceneRenderPassContext, observer::ObserverPosition},
};
use rummage_sim::world::{CHUNK_METRES, ChunkPos};
use std::sync::{Arc, Weak};

const SQUARE_TEXELS: i32 = 256;
/// The squares along a side of the land map. The scene's origin must be a multiple of this.
pub const LAND_SQUARES: i32 = 8;
const MODEL_TEXELS: i32 = 1024;
const METRES_A_TEXEL: f32 = CHUNK_METRES / SQUARE_TEXELS as f32;
/// The maps hold heights within this many metres of zero.
const HEIGHT_RANGE: f32 = 64.0;

/// The sun by day and the moon by night.
#[derive(Clone, Copy, PartialEq)]
pub struct Sun {
    pub towards: Vector3<f32>,
}

impl Sun {
    pub fn at(hour: f32) -> Self {
        const RISE: f32 = 5.0;
        const DAY: f32 = 15.0;
        let since_rise = (hour - RISE).rem_euclid(24.0);
        let across =
            if since_rise < DAY { since_rise / DAY } else { (since_rise - DAY) / (24.0 - DAY) };
        let (x, z) = ((across - 0.5) * 200_f32.to_radians()).sin_cos();
        // Never very low: longer shadows would need far more chunks to cast them.
        let (y, level) = (36.0 + 18.0 * z).to_radians().sin_cos();
        Self { towards: Vector3::new(x * level, y, z * level) }
    }

    /// Where the shadow of a point one metre up falls.
    pub fn shadow(&self) -> Vector2<f32> {
        -self.towards.xz() / self.towards.y
    }

    /// To the clip space of a map that covers `metres` a side from the corner `from`.
    #[rustfmt::skip]
    fn projection(&self, from: Vector2<f32>, metres: f32) -> Matrix4<f32> {
        let (shadow, scale) = (self.shadow(), 2.0 / metres);
        Matrix4::new(
            scale, shadow.x * scale,    0.0,   -from.x * scale - 1.0,
            0.0,   shadow.y * scale,    scale, -from.y * scale - 1.0,
            0.0,   -1.0 / HEIGHT_RANGE, 0.0,   0.0,
            0.0,   0.0,                 0.0,   1.0,
        )
    }
}

/// What a square of the land map was drawn from. It is stale once any of this differs.
struct Square {
    at: ChunkPos,
    sun: Sun,
    casters: Vec<Weak<ChunkView>>,
}

impl PartialEq for Square {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.sun) == (other.at, other.sun)
            && self.casters.iter().map(Weak::as_ptr).eq(other.casters.iter().map(Weak::as_ptr))
    }
}

pub struct ShadowMaps {
    land: GpuFrameBuffer,
    /// A square is drawn here and then copied, since the engine can only clear a whole buffer.
    scratch: GpuFrameBuffer,
    squares: Vec<Option<Square>>,
    models: GpuFrameBuffer,
    pub land_matrix: Matrix4<f32>,
    pub model_matrix: Matrix4<f32>,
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
            scratch: map(SQUARE_TEXELS)?,
            squares: (0..LAND_SQUARES * LAND_SQUARES).map(|_| None).collect(),
            models: map(MODEL_TEXELS)?,
            land_matrix: Matrix4::identity(),
            model_matrix: Matrix4::identity(),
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
        let sun = Sun::at(stage.hour);
        self.land_matrix = sun.projection(Vector2::zeros(), LAND_SQUARES as f32 * CHUNK_METRES);
        for at in stage.centre().around(LAND_SQUARES / 2 - 1).filter(|at| is_seen(*at, stage, sun))
        {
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
        let projection = sun.projection(Vector2::zeros(), CHUNK_METRES);
        let reaches = |(from, view): &(ChunkPos, &Arc<ChunkView>)| {
            let cast = view
                .props_bounds
                .transform(&(projection * Matrix4::new_translation(&from.corner_from(at))));
            cast.min.xy().max() < 1.0 && cast.max.xy().min() > -1.0
        };
        let casters: Vec<_> = stage.scenery.views().filter(reaches).collect();
        let square = Some(Square {
            at,
            sun,
            casters: casters.iter().map(|(_, view)| Arc::downgrade(view)).collect(),
        });
        let [column, row] = [at.x, at.z].map(|chunk| chunk.rem_euclid(LAND_SQUARES));
        let cached = &mut self.squares[(row * LAND_SQUARES + column) as usize];
        if *cached == square {
            return Ok(());
        }
        *cached = square;

        clear(&self.scratch, SQUARE_TEXELS);
        let canvas = Canvas::for_casters(
            &self.scratch,
            Rect::new(0, 0, SQUARE_TEXELS, SQUARE_TEXELS),
            projection,
            sun,
        );
        for (from, view) in casters {
            let world = Matrix4::new_translation(&from.corner_from(at));
            let all = Draw::new(
                Program::Scenery,
                &view.props,
                Some(&stage.scenery.art().atlas.texture),
                world,
            );
            painter.draw(
                ctx,
                &canvas,
                &Draw {
                    range: ElementRange::Specific { offset: 0, count: view.casting_triangles },
                    ..all
                },
            )?;
        }
        let (x, y, side) = (column * SQUARE_TEXELS, row * SQUARE_TEXELS, SQUARE_TEXELS);
        self.scratch.blit_to(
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
        let from = stage.focus.xz().map(|metres| {
            ((metres / METRES_A_TEXEL).round() - inner as f32 / 2.0) * METRES_A_TEXEL
        });
        let projection = sun.projection(from, inner as f32 * METRES_A_TEXEL);
        self.model_matrix =
            sun.projection(from.add_scalar(-METRES_A_TEXEL), MODEL_TEXELS as f32 * METRES_A_TEXEL);

        // From the viewer's position, so that a model casts with the level of detail that is seen.
        let viewer = stage.eye(&ctx.observer.position);
        let observer = ObserverPosition {
            view_matrix: Matrix4::identity(),
            projection_matrix: projection,
            view_projection_matrix: projection,
            ..viewer.clone()
        };
        let casters = models::collect(ctx, &observer, stage.mask, true);
        clear(&self.models, MODEL_TEXELS);
        let canvas =
            Canvas::for_casters(&self.models, Rect::new(1, 1, inner, inner), projection, sun);
        models::draw(ctx, painter, &canvas, &casters, &Lamps::default(), Handle::NONE)
    }
}

fn clear(map: &GpuFrameBuffer, side: i32) {
    map.clear(Rect::new(0, 0, side, side), None, Some(1.0), None);
}

/// Whether anything in view, from the hollows to the tree tops, can look up the square at `at`.
fn is_seen(at: ChunkPos, stage: &Stage, sun: Sun) -> bool {
    const TREE_TOPS: f32 = 8.0;
    let relief = stage.scenery.land().content().land.relief;
    let mut bounds = AxisAlignedBoundingBox::default();
    for height in [-relief, relief + TREE_TOPS] {
        let corner = at.corner_from(stage.origin) + sun.towards * (height / sun.towards.y);
        bounds.add_point(corner);
        bounds.add_point(corner + Vector3::new(CHUNK_METRES, 0.0, CHUNK_METRES));
    }
    stage.frustum.is_intersects_aabb(&bounds)
}
