//! Finds what a player would have noticed: something missing from the view, or a long frame.

use super::Eye;
use crate::panels::counted;
use rummage::{
    monitor::{Frame, Moment, milliseconds},
    stream::Cause,
};
use rummage_sim::world::ChunkPos;
use std::{collections::VecDeque, ops::Range};

/// A hitch is a frame this many times as long as the usual one, and long enough to be felt.
const HITCH_TIMES: f32 = 2.5;
const HITCH_MS: f32 = 33.0;
/// The usual frame is the median of the last few.
const FRAMES_COMPARED: Range<usize> = 10..31;
/// Incidents with one cause and less than this between them are one.
const APART_SECONDS: f64 = 0.5;
const MOST_INCIDENTS: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    /// A hitch has none.
    pub cause: Option<Cause>,
    pub span: Range<f64>,
    /// The time at which it is best seen, and a chunk that it spoiled then.
    pub seen_at: f64,
    pub chunk: Option<ChunkPos>,
    pub sentence: String,
    /// The milliseconds or the chunks that the sentence is about, which are the most that it reached.
    size: f32,
}

#[derive(Default)]
pub(super) struct Incidents {
    pub found: VecDeque<Incident>,
    recent: VecDeque<Frame>,
    /// Those of the moment before.
    causes: Vec<Cause>,
}

impl Incidents {
    pub fn look_at(&mut self, moment: &Moment, eye: Eye) {
        // The editor's own frames say nothing of the game's.
        if eye == Eye::Game {
            moment.frames.iter().for_each(|frame| self.look_at_frame(frame));
        }
        let last = moment.last_frame();
        for (cause, chunks) in moment.gaps.0.iter().filter(|(cause, _)| !cause.is_intended()) {
            let incident = Incident {
                cause: Some(cause.clone()),
                span: last.start()..last.seconds,
                seen_at: last.seconds,
                chunk: chunks.first().copied(),
                sentence: cause.explain(chunks),
                size: chunks.len() as f32,
            };
            self.note(incident, self.causes.contains(cause));
        }
        self.causes = moment.gaps.0.keys().cloned().collect();
    }

    pub fn forget_before(&mut self, seconds: f64) {
        while self.found.len() > MOST_INCIDENTS
            || self.found.front().is_some_and(|oldest| oldest.span.end < seconds)
        {
            self.found.pop_front();
        }
    }

    fn look_at_frame(&mut self, frame: &Frame) {
        // A dark window draws nothing, so its frames are no measure of those that follow.
        if frame.is_arriving {
            return self.recent.clear();
        }
        if frame.frame_ms > HITCH_MS && self.recent.len() >= FRAMES_COMPARED.start {
            let mut recent = Vec::from_iter(&self.recent);
            recent.sort_by(|a, b| a.frame_ms.total_cmp(&b.frame_ms));
            let usual = *recent[recent.len() / 2];
            if frame.frame_ms > HITCH_TIMES * usual.frame_ms {
                let hitch = Incident {
                    cause: None,
                    span: frame.start()..frame.seconds,
                    seen_at: frame.seconds,
                    chunk: None,
                    sentence: explain_hitch(frame, &self.recent[self.recent.len() - 1], &usual),
                    size: frame.frame_ms,
                };
                self.note(hitch, false);
            }
        }
        if self.recent.len() == FRAMES_COMPARED.end {
            self.recent.pop_front();
        }
        self.recent.push_back(*frame);
    }

    fn note(&mut self, new: Incident, goes_on: bool) {
        let last = self.found.iter_mut().rfind(|old| old.cause == new.cause);
        match last.filter(|old| goes_on || new.span.start - old.span.end < APART_SECONDS) {
            Some(old) if new.size > old.size => {
                *old = Incident { span: old.span.start..new.span.end, ..new }
            }
            Some(old) => old.span.end = new.span.end,
            None => self.found.push_back(new),
        }
    }
}

/// A frame is timed from the end of one streaming to the end of the next, so the workers spent it
/// on the queue that the one `before` left.
fn explain_hitch(frame: &Frame, before: &Frame, usual: &Frame) -> String {
    let extra = frame.frame_ms - usual.frame_ms;
    let streaming = milliseconds(frame.stream_ms);
    let cause = if frame.stream_ms > extra / 2.0 {
        format!("streaming took {streaming} of it, and made {}", counted(frame.filled, "fill"))
    } else if frame.draw_calls > usual.draw_calls.saturating_mul(2) {
        format!("it made {} draw calls, where {} is usual", frame.draw_calls, usual.draw_calls)
    } else if before.queue > 0 {
        let chunks = counted(before.queue, "chunk");
        format!(
            "streaming took {streaming} of it, while other threads worked on a queue of {chunks}"
        )
    } else {
        format!("streaming took only {streaming} of it, so the cause lies elsewhere")
    };
    let [took, usual] = [frame, usual].map(|frame| milliseconds(frame.frame_ms));
    format!("a frame took {took}, where {usual} is usual; {cause}")
}
