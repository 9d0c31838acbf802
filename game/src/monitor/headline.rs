//! The few numbers that sum up a moment, in the same words in the game and in the editor.

use super::{Frame, Moment, PoolRow};
use crate::stream::ChunkState;

pub fn milliseconds(time: f32) -> String {
    let digits = match time {
        ..1.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{time:.digits$} ms")
}

pub fn megabytes(bytes: usize) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}

impl Moment {
    pub fn headline(&self) -> [String; 3] {
        let mean = |time: fn(&Frame) -> f32| {
            milliseconds(self.frames.iter().map(time).sum::<f32>() / self.frames.len() as f32)
        };
        let total = |count: fn(&PoolRow) -> usize| {
            self.pools.iter().map(count).fold(0, usize::saturating_add)
        };
        let in_vision = self.chunks.iter().filter(|chunk| chunk.state == ChunkState::InVision);
        let Frame { draw_calls, queue, .. } = self.last_frame();
        [
            format!(
                "Mean frame {}, streaming {}, {draw_calls} draw calls",
                mean(|frame| frame.frame_ms),
                mean(|frame| frame.stream_ms)
            ),
            format!(
                "Chunks {}, in vision {}, in the queue {queue}",
                self.chunks.len(),
                in_vision.count()
            ),
            format!(
                "Entries active {}, idle {}, ever starved {}, {}",
                total(|pool| pool.stats.active),
                total(|pool| pool.stats.idle),
                total(|pool| pool.stats.starved),
                megabytes(total(|pool| pool.bytes))
            ),
        ]
    }
}
