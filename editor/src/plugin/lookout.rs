//! Aims the viewport's streamer, at its camera or at the probe, and records it for the chunk panels.

use crate::{
    chunks::{Eye, Recording},
    panels::chunks::{Chunks, Source},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        log::Log,
        pool::Handle,
    },
    renderer::observer::ObserverPosition,
    scene::{Scene, camera::Camera},
};
use rummage::{
    monitor::{Monitor, Timing},
    play::FollowCamera,
    render::{LAND_SQUARES, Stage},
    stream::{Sight, Vision},
};
use rummage_sim::{
    Simulation,
    world::{CHUNK_METRES, ChunkPos, Land},
};
use std::time::{Duration, Instant};

/// The land is shown as far as its shadows are kept.
const REACH: i32 = LAND_SQUARES / 2 - 1;
/// How far ahead of the camera, in metres, the middle of the land can be.
const FURTHEST_FOCUS: f32 = 40.0;
/// The same for one that looks down by at least this sine.
const FURTHEST_SIGHT: f32 = 160.0;
const LEAST_DIP: f32 = 0.5;
/// The probe sees what the game does in a window of this size.
const PROBE_WINDOW: Vector2<i32> = Vector2::new(1280, 720);

#[derive(Default)]
pub struct Lookout {
    /// Whether the land or the view is new, and not yet whole.
    pub is_arriving: bool,
    pub monitor: Monitor,
    /// The end of the last frame, unless the editor has slept since.
    pub last_frame: Option<Instant>,
    watching: Option<(Handle<Scene>, Eye)>,
    focus: Vector3<f32>,
    footprint: Vec<Vector2<f32>>,
    was_lively: bool,
    /// While the panels show something else, the probe's streamer waits here with its peaks, and
    /// another serves the camera.
    siding: Stage,
    is_parked: bool,
}

pub fn vision_of(camera: &Camera, land: &Land) -> Vision {
    let (from, ahead) = (camera.global_position(), camera.look_vector());
    let to_ground = if ahead.y < 0.0 { from.y.max(0.0) / -ahead.y } else { f32::MAX };
    let focus =
        from.xz() + ahead.xz() * to_ground.min(FURTHEST_FOCUS / ahead.xz().norm().max(0.01));
    // Under a camera that looks level, the near land matters more than the hill on the horizon.
    let looks_far = ahead.y < -LEAST_DIP || !land.terrains().is_empty();
    let sighted = land.cast(from, ahead * if looks_far { FURTHEST_SIGHT } else { FURTHEST_FOCUS });
    Vision {
        sight: Sight::new(ObserverPosition::from_camera(camera).view_projection_matrix),
        focus: sighted.unwrap_or(focus.insert_row(1, 0.0)),
        reach: REACH,
        least_cap: (2 * REACH + 1).pow(2) as usize,
        ..Vision::default()
    }
}

/// What the game's camera would see there, zoomed out.
fn vision_at(probe: Vector2<f64>, game: &Simulation) -> Option<Vision> {
    let (place, land) = (game.level().place(probe.into()).ok()?, game.land());
    let height = land.chunk(place.chunk).surface_at(place.offset.xz());
    let mut camera = FollowCamera::default();
    camera.zoom(isize::MIN);
    camera.follow(ChunkPos::default(), probe.cast().insert_row(1, height), PROBE_WINDOW, 0.0);
    Some(camera.vision())
}

impl Lookout {
    /// For when the current tab is no level.
    pub fn look_away(&mut self, chunks: &mut Chunks) {
        if self.watching.take().is_some() {
            chunks.replace(Source::Editor, Recording::default());
        }
    }

    /// Has the streamer obey the panels, and returns the vision that it is to serve.
    pub fn aim(
        &mut self,
        (scene, stage): (Handle<Scene>, &mut Stage),
        camera: &Camera,
        game: &Simulation,
        chunks: &mut Chunks,
    ) -> Vision {
        let is_shown = chunks.shows(Source::Editor);
        let eye = if chunks.probe.is_some() { Eye::Probe } else { Eye::Camera };
        // The peaks of one eye would mislead about another's.
        if self.watching != Some((scene, eye)) {
            *self = Self { watching: Some((scene, eye)), is_arriving: true, ..Self::default() };
            stage.streamer = Default::default();
            chunks.replace(Source::Editor, Recording::of(eye));
        }
        let must_park = eye == Eye::Probe && !is_shown;
        if std::mem::replace(&mut self.is_parked, must_park) != must_park {
            std::mem::swap(&mut stage.streamer, &mut self.siding.streamer);
            self.is_arriving = true;
        }
        let streamer = &mut stage.streamer;
        for control in chunks.take_controls(Source::Editor) {
            Log::verify(control.apply(streamer));
            self.monitor.is_due = true;
        }
        if !is_shown {
            // Nothing in view would say why the land is missing.
            streamer.limits.end_trials();
            (streamer.is_frozen, self.monitor.is_due) = (false, true);
        }
        let held = chunks.frozen_game().map(|moment| moment.entries());
        streamer.only = held.map(|all| all.map(|(kind, it)| (kind.clone(), it.holder)).collect());
        let probe = chunks.probe.filter(|_| is_shown).and_then(|probe| vision_at(probe, game));
        probe.unwrap_or_else(|| vision_of(camera, game.land()))
    }

    /// Call it after streaming. An idle editor draws no frames, so only those in which something
    /// happens are recorded. Returns whether it needs another frame.
    pub fn record(
        &mut self,
        stage: &Stage,
        game: &Simulation,
        (streaming, draw_calls): (Duration, usize),
        chunks: &mut Chunks,
    ) -> bool {
        let (streamer, now) = (&stage.streamer, Instant::now());
        let (focus, footprint) = (streamer.camera_focus(), streamer.vision().footprint());
        self.is_arriving |= (focus - self.focus).norm() > 2.0 * CHUNK_METRES;
        self.is_arriving &= !stage.is_settled();
        let is_lively = (focus, &footprint) != (self.focus, &self.footprint)
            || !stage.is_settled()
            || streamer.journal.since(streamer.journal.frame - 1).next().is_some();
        let last_frame = self.last_frame.replace(now);
        (self.focus, self.footprint) = (focus, footprint);
        if !chunks.shows(Source::Editor) {
            return false;
        }
        self.monitor.is_due |= std::mem::replace(&mut self.was_lively, is_lively) && !is_lively;
        if let Some(last) = last_frame.filter(|_| is_lively || self.monitor.is_due) {
            let timing =
                Timing { frame: now - last, streaming, draw_calls, is_arriving: self.is_arriving };
            if let Some(moment) = self.monitor.observe(streamer, game, timing) {
                // Only a camera that has flown out of the world makes one that is refused.
                let _ = chunks.record(Source::Editor, moment);
            }
        }
        is_lively || self.monitor.is_due
    }
}
