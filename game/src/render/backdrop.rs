//! Keeps a picture of a crowded view's solids, with their depths, and slides it under the camera.
//!
//! The camera is orthographic and moves in whole pixels, so the copy is what drawing them again
//! would give. Only those at the peephole or in a model's shadow are drawn each frame.

use super::{
    Drawn, PixelView, Stage,
    batches::{self, Choice, Style},
    lamps::Lamps,
    painter::{Canvas, Painter},
    programs::Program,
    sky::Sky,
    window::PixelTarget,
};
use crate::{scenery::Batch, stream::Kind};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::Rect,
    },
    renderer::SceneRenderPassContext,
};
use rummage_sim::world::ChunkPos;
use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

/// How many pixels the camera can move before the picture is drawn again.
const MARGIN: i32 = 64;
/// About a centimetre of clip space. The copy lies so far back, so that a solid drawn again wins.
const SET_BACK: f32 = 2e-4;

#[derive(Default)]
pub struct Backdrop {
    picture: PixelTarget,
    /// Those of the last frame.
    look: Option<Look>,
    batches: BTreeMap<ChunkPos, Weak<Batch>>,
    /// The view for which the picture was drawn, if it has been since those changed.
    drawn_for: Option<Matrix4<f32>>,
}

/// All else that decides how a solid shows, apart from where the camera stands. The mist around
/// the player trails them by a margin at most.
#[derive(PartialEq)]
struct Look {
    camera: (ChunkPos, u8, f32, Vector2<i32>),
    sky: Sky,
    lamps: Lamps,
    land_shadows: Option<u64>,
}

impl Backdrop {
    /// Copies the solids onto `canvas`, which then measures depth as the picture does. Returns false
    /// if there are few, or if their look has just changed: a carried torch changes it every frame.
    pub fn lay(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &mut Canvas,
        stage: &Stage,
        lamps: &Lamps,
    ) -> Drawn<bool> {
        let Some(view) = canvas.view else { return Ok(false) };
        if !self.is_unchanged(canvas, stage, lamps) {
            self.drawn_for = None;
            return Ok(false);
        }
        let now = canvas.view_projection;
        let slide = |then: &Matrix4<f32>| {
            let in_clip_space = (then - now).column(3).xy();
            in_clip_space.zip_map(&view.size, |way, side| (way * side as f32 / 2.0).round() as i32)
        };
        let size = view.size.add_scalar(2 * MARGIN);
        let picture = self.picture.sized(ctx.server, size)?;
        let then = match self.drawn_for.filter(|then| slide(then).amax() <= MARGIN) {
            Some(then) => then,
            None => {
                let shrink = view.size.cast().component_div(&size.cast()).push(1.0);
                let wider = Canvas {
                    target: picture,
                    viewport: Rect::new(0, 0, size.x, size.y),
                    view_projection: now
                        .append_nonuniform_scaling(&shrink)
                        .append_translation(&(Vector3::z() * SET_BACK)),
                    has_model_shadows: false,
                    ..*canvas
                };
                picture.clear(wider.viewport, Some(super::FOG), Some(1.0), None);
                let style = Style::new(Program::Solid, lamps, stage.vision().origin);
                let style = Style { choice: Choice::Solids, ..style };
                batches::draw_still(ctx, painter, &wider, stage, Kind::Scenery, style)?;
                *self.drawn_for.insert(now)
            }
        };
        let shift = slide(&then).add_scalar(MARGIN);
        for [from, to] in around_peephole(view) {
            let (a, b) = (from + shift, to + shift);
            picture.blit_to(
                canvas.target,
                a.x,
                a.y,
                b.x,
                b.y,
                from.x,
                from.y,
                to.x,
                to.y,
                true,
                true,
                false,
            );
        }
        canvas.view_projection[(2, 3)] = then[(2, 3)];
        Ok(true)
    }

    fn is_unchanged(&mut self, canvas: &Canvas, stage: &Stage, lamps: &Lamps) -> bool {
        let lent = || batches::lent(stage, &Kind::Scenery);
        let look = canvas.view.filter(|_| stage.is_crowded()).and_then(|view| {
            Some(Look {
                camera: (stage.vision().origin, view.turn?, view.pixels_a_metre, view.size),
                sky: canvas.sky,
                lamps: lamps.times(canvas.sky.lamp_gain(0.0)),
                land_shadows: canvas.is_shadowed.then_some(canvas.shadows?.land_edition),
            })
        });
        let batches: BTreeMap<_, _> =
            lent().map(|chunk| (chunk.at, Arc::downgrade(chunk.batch))).collect();
        let is_same =
            batches.values().map(Weak::as_ptr).eq(self.batches.values().map(Weak::as_ptr));
        let is_unchanged = is_same && look.is_some() && look == self.look;
        (self.look, self.batches) = (look, batches);
        is_unchanged
    }
}

/// The corners of four rectangles that cover all the view but the square that holds the peephole.
fn around_peephole(view: &PixelView) -> [[Vector2<i32>; 2]; 4] {
    let [low, high] = [-1, 1].map(|way| (view.size / 2).add_scalar(way * view.peephole_square()));
    let (point, size) = (Vector2::new, view.size);
    [
        [point(0, 0), point(size.x, low.y)],
        [point(0, high.y), size],
        [point(0, low.y), point(low.x, high.y)],
        [point(high.x, low.y), point(size.x, high.y)],
    ]
}
