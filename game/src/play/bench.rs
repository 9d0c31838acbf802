//! Runs the player through the world and measures every frame.

use super::{clutter, pool_stats, route::Route, running::Running, ui_draw_calls};
use crate::render::WorldPass;
use fyrox::{core::algebra::Vector2, plugin::PluginContext};
use rummage_sim::{Command, Gait, Refusal, Simulation, world::Position};
use serde_json::json;
use std::time::Instant;

/// How many frames pass between looks at the memory in use, which is slow to read.
const MEMORY_INTERVAL: usize = 30;
/// The first frame fills the shadow cache, and the engine reports on it during the second.
/// They are the end of loading, so the run starts after them.
const LOADING_FRAMES: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct BenchPlan {
    /// It ends when it has run this long or this far.
    pub seconds: f32,
    pub metres: f32,
    pub gait: Gait,
    /// How many things to spread around the start, to run among.
    pub clutter: Option<u32>,
}

pub struct Bench {
    plan: BenchPlan,
    frames_shown: usize,
    /// The player's place and the time at the last frame, and the time at the first.
    last: Option<(Position, Instant, Instant)>,
    route: Route,
    from: Position,
    metres: f32,
    frame_ms: Vec<f32>,
    stream_ms: Vec<f32>,
    draw_calls: usize,
    ui_draw_calls: usize,
    triangles: usize,
    nodes: u32,
    chunks: usize,
    resident_bytes: usize,
    holes: usize,
}

impl Bench {
    pub fn new(plan: BenchPlan, game: &mut Simulation) -> Result<Self, Refusal> {
        game.check(&Command::Walk { heading: Vector2::x(), gait: plan.gait })?;
        let speed = plan.gait.speed(&game.content().player);
        let route = match plan.clutter {
            Some(count) => clutter::spread(game, count)?,
            None => Route::into_the_woods(game, plan.metres.min(plan.seconds * speed)),
        };
        Ok(Self {
            plan,
            frames_shown: 0,
            last: None,
            route,
            from: game.player().position,
            metres: 0.0,
            frame_ms: Vec::new(),
            stream_ms: Vec::new(),
            draw_calls: 0,
            ui_draw_calls: 0,
            triangles: 0,
            nodes: 0,
            chunks: 0,
            resident_bytes: 0,
            holes: 0,
        })
    }

    /// Records a frame and steers. Once the run is over it prints the figures and returns true.
    pub fn frame(
        &mut self,
        ctx: &mut PluginContext,
        running: &mut Running,
        pass: &WorldPass,
    ) -> bool {
        self.frames_shown += usize::from(running.has_begun);
        if self.frames_shown <= LOADING_FRAMES {
            return false;
        }
        let (here, now) = (running.game.player().position, Instant::now());
        let (before, then, start) = self.last.unwrap_or((here, now, now));
        self.last = Some((here, now, start));
        let seconds = (now - then).as_secs_f32();
        self.metres += before.to(&here).xz().norm();
        // A long run by night must not end at the board that a death opens.
        if running.game.player().death.is_some() {
            running.send(&Command::Rise);
        }
        let heading = self.route.heading(&running.game, self.metres);
        running.send(&Command::Walk { heading, gait: self.plan.gait });

        let stage = &pass.stages[&running.set.scene];
        let streamer = &stage.streamer;
        let drawn = ctx.graphics_context.as_initialized_ref().renderer.get_statistics().geometry;
        if self.frame_ms.len().is_multiple_of(MEMORY_INTERVAL) {
            self.resident_bytes = self
                .resident_bytes
                .max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
        }
        if now > start {
            self.frame_ms.push(seconds * 1000.0);
            self.stream_ms.push(running.stream_time.as_secs_f32() * 1000.0);
        }
        self.draw_calls = self.draw_calls.max(drawn.draw_calls);
        self.ui_draw_calls = self.ui_draw_calls.max(ui_draw_calls(ctx));
        self.triangles = self.triangles.max(drawn.triangles_rendered);
        self.nodes = self.nodes.max(ctx.scenes[running.set.scene].graph.node_count());
        self.chunks = self.chunks.max(streamer.chunks().len());
        self.holes += usize::from(streamer.gaps.holes() > 0 || stage.awaits_models);

        let run_seconds = (now - start).as_secs_f32();
        if self.frame_ms.is_empty()
            || (run_seconds < self.plan.seconds && self.metres < self.plan.metres)
        {
            return false;
        }
        let view = running.camera.view();
        let figures = json!({
            "frame_ms_median": percentile(&mut self.frame_ms, 50),
            "frame_ms_p99": percentile(&mut self.frame_ms, 99),
            "draw_calls_max": self.draw_calls,
            "ui_draw_calls_max": self.ui_draw_calls,
            "triangles_max": self.triangles,
            "stream_ms_p99": percentile(&mut self.stream_ms, 99),
            "monitor_us_mean": rounded(running.diagnostics.spent.as_secs_f32() * 1e6 / self.frames_shown as f32),
            "nodes_peak": self.nodes,
            "chunks_peak": self.chunks,
            "rss_mb_peak": self.resident_bytes / 1_000_000,
            "pop_outs": streamer.pop_outs,
            "holes": self.holes,
            "frames": self.frame_ms.len(),
            "seconds": rounded(run_seconds),
            "metres": rounded(self.metres),
            "metres_from_start": rounded(self.from.to(&here).xz().norm()),
            "pools": pool_stats(stage),
            "window": view.size * view.scale,
            "world": view.size,
        });
        println!("{figures}");
        true
    }
}

fn percentile(samples: &mut [f32], percent: usize) -> f64 {
    rounded(*samples.select_nth_unstable_by(samples.len() * percent / 100, f32::total_cmp).1)
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
