//! Watches a streamer and sums up what it does, for F3 in the game and the editor's chunk panels.
//!
//! Every frame is measured. The chunks and the pools are described ten times a second, and also in
//! any frame in which a gap opens or closes, so that none is too short to be explained.

mod headline;
mod link;
mod moment;
mod wire;

pub use headline::{megabytes, milliseconds};
pub use link::{Control, Doorway, EditorLink, GameLink, Invitation};
pub use moment::{ChunkRow, EntryRow, Frame, Moment, PoolRow};
pub use wire::{Wire, read_line, write_line};

use crate::stream::{Cause, Keep, Streamer};
use rummage_sim::Simulation;
use std::time::Duration;

const SECONDS_BETWEEN_MOMENTS: f64 = 0.1;

/// What only the owner of the window can measure.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub frame: Duration,
    pub streaming: Duration,
    pub draw_calls: usize,
    /// Whether the camera has just been put somewhere new, and its first view is not yet whole.
    pub is_arriving: bool,
}

#[derive(Default)]
pub struct Monitor {
    /// Makes the next frame end a moment.
    pub is_due: bool,
    /// The length of all the frames that it has seen.
    seconds: f64,
    frames: Vec<Frame>,
    /// The streamer's frame at the last moment, and the causes of gaps then.
    described: u64,
    causes: Vec<Cause>,
}

impl Monitor {
    /// Call it after each update of `streamer`.
    pub fn observe<Kept: Keep>(
        &mut self,
        streamer: &Streamer<Kept>,
        game: &Simulation,
        timing: Timing,
    ) -> Option<Moment> {
        self.seconds += timing.frame.as_secs_f64();
        self.frames.push(Frame::of(streamer, timing, self.seconds));
        let mut gaps = streamer.gaps.clone();
        if timing.is_arriving
            && let Some(chunks) = gaps.0.remove(&Cause::Unbuilt)
        {
            gaps.0.insert(Cause::Arriving, chunks);
        }
        let is_due = std::mem::take(&mut self.is_due)
            || self.seconds - self.frames[0].start() >= SECONDS_BETWEEN_MOMENTS
            || !gaps.0.keys().eq(&self.causes);
        is_due.then(|| {
            self.causes = gaps.0.keys().cloned().collect();
            let since = std::mem::replace(&mut self.described, streamer.journal.frame);
            Moment::of(streamer, game, std::mem::take(&mut self.frames), gaps, since)
        })
    }
}
