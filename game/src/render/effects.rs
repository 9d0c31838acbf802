//! Draws the fires, smoke, rain and snow of one frame: a draw for what is lit, and one for what glows.

use super::{
    Drawn, Stage,
    batches::{Lent, Style},
    kept::Buffers,
    models::Figure,
    painter::{Canvas, Painter},
    programs::Program,
};
use crate::{
    scenery::{Particles, around},
    stream::Sight,
};
use fyrox::{core::algebra::Vector3, renderer::SceneRenderPassContext};
use rummage_sim::{content::Weather, save::Graphics, world::Cabin};
use std::sync::Arc;

/// How far over its fire smoke first shows, in metres.
const SMOKE_FROM: f32 = 1.1;

#[derive(Default)]
pub struct Effects([Option<Buffers>; 2]);

impl Effects {
    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        painter: &mut Painter,
        canvas: &Canvas,
        stage: &Stage,
        seen: &Figure,
    ) -> Drawn {
        let Some(art) = &stage.art else { return Ok(()) };
        let (step, sight) = (stage.wind_step(), Sight::new(canvas.view_projection));
        let share = if stage.graphics == Graphics::Fast { 0.4 } else { 1.0 };
        let Weather { rain, snow, wind, .. } = stage.sky.weather;
        let weather = Weather { rain: rain * share, snow: snow * share, ..stage.sky.weather };
        let open =
            seen.fires.iter().filter(|fire| fire.is_open && sight.sees(&around(fire.at, 5.0)));
        let ahead = canvas.card_axes[1].cross(&canvas.card_axes[0]);

        let lit = Particles::batch(art.atlas(), |particles| {
            for fire in open.clone().filter(|fire| stage.cabins.over(fire.at).is_none()) {
                particles.smoke(fire.at + Vector3::y() * SMOKE_FROM, step, wind);
            }
            let is_heated = |cabin: &&Cabin| seen.fires.iter().any(|fire| cabin.shelters(fire.at));
            for cabin in stage.cabins.covered().filter(is_heated) {
                let tops = cabin.plan.chimneys.iter().map(|&(place, top)| cabin.place(place, top));
                tops.for_each(|top| particles.smoke(top, step, wind));
            }
            stage.wading.inspect(|at| particles.wake(*at, canvas.card_axes[0], step));
            let focus = stage.vision().focus;
            let lifted: Vec<_> = stage.cabins.views.iter().filter(|it| it.is_lifted()).collect();
            let is_indoors = |point| lifted.iter().any(|it| it.cabin.shelters(point));
            let is_in_a_cave = stage.is_in_a_cave(focus);
            particles.fall(&weather, focus, stage.seconds, |at, landing| {
                // Nor in front of a room that is open to view.
                let behind = at + ahead * ((focus.y + 0.5 - at.y) / ahead.y.min(-0.1));
                sight.sees(&around(at, 0.5))
                    && !is_indoors(landing)
                    && !is_indoors(behind)
                    && !(is_in_a_cave && stage.terrains.cutaway.removes(at))
            });
        });
        let glowing = Particles::batch(art.atlas(), |particles| {
            // A little nearer, along the line of sight, so that the fire's own logs do not hide it.
            open.for_each(|fire| particles.flames(fire.at - ahead * 0.4, step));
        });

        let origin = stage.vision().origin;
        let both = [(lit, Program::Scenery), (glowing, Program::Flame)].into_iter();
        for ((batch, program), buffers) in
            both.zip(&mut self.0).filter(|it| !it.0.0.parts.is_empty())
        {
            let batch = &Arc::new(batch);
            let lent =
                Lent { at: origin, batch, buffers: Buffers::fill(buffers, batch, ctx.server)? };
            let style = Style::new(program, &seen.lamps, origin);
            lent.draw(ctx, painter, canvas, style, &[&batch.parts[0]])?;
        }
        Ok(())
    }
}
