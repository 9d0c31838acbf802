//! The Timeline panel: a graph of each frame's numbers, to pause and to scrub.

use super::{Chunks, chart, map::GROUND};
use crate::{
    chunks::Incident,
    panels::{Request, Studio, View},
    view::{LINE, Pointer, Sketch, Tone, button, nothing, pane, row, sketch, text},
};
use fyrox::core::color::Color;
use rummage::{
    monitor::{Frame, milliseconds},
    stream::Cause,
};
use rummage_sim::world::ChunkPos;
use std::ops::Range;

const LABEL_WIDTH: f32 = 132.0;
const SCALE_WIDTH: f32 = 60.0;
/// The strip above the graphs that holds the marks.
const MARKS_HEIGHT: f32 = 8.0;
const INK: Color = Color::opaque(104, 146, 205);

struct Lane {
    name: &'static str,
    value: fn(&Frame) -> f32,
    words: fn(f32) -> String,
}

const COUNT: fn(f32) -> String = |count| count.to_string();
const LANES: [Lane; 5] = [
    Lane { name: "frame", value: |frame| frame.frame_ms, words: milliseconds },
    Lane { name: "streaming", value: |frame| frame.stream_ms, words: milliseconds },
    Lane { name: "queue", value: |frame| frame.queue as f32, words: COUNT },
    Lane { name: "draw calls", value: |frame| frame.draw_calls as f32, words: COUNT },
    Lane { name: "active", value: |frame| frame.active as f32, words: COUNT },
];

pub struct Timeline {
    /// The time at the right edge, unless that is the latest.
    pub(super) end: Option<f64>,
    seconds_shown: f64,
    is_scrubbing: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { end: None, seconds_shown: 30.0, is_scrubbing: false }
    }
}

impl Chunks {
    /// The times that the graphs cover. A short recording is stretched to fill them.
    fn window(&self) -> Range<f64> {
        let span = self.recording().span();
        let end = self.timeline.end.unwrap_or(span.end).max(span.start + 0.1);
        (end - self.timeline.seconds_shown).max(span.start)..end
    }

    /// Pauses at a time, and moves the graphs only as far as is needed to show it.
    fn scrub_to(&mut self, seconds: f64) {
        let (span, shown) = (self.recording().span(), self.timeline.seconds_shown);
        let seconds = seconds.min(span.end).max(span.start);
        let end = self.window().end.clamp(seconds, seconds + shown);
        (self.paused_at, self.timeline.end) = (Some(seconds), Some(end));
    }

    pub(super) fn go_to(&mut self, seconds: f64, chunk: Option<ChunkPos>) {
        self.scrub_to(seconds);
        self.chunk = chunk;
        self.map.follow_player();
    }

    fn step_to_incident(&mut self, is_forwards: bool) {
        let (now, incidents) = (self.seconds(), self.recording().incidents().iter());
        let ahead = |it: &Incident| (it.seen_at - now) * if is_forwards { 1.0 } else { -1.0 };
        let next =
            incidents.filter(|it| ahead(it) > 0.0).min_by(|a, b| ahead(a).total_cmp(&ahead(b)));
        if let Some(&Incident { seen_at, chunk, .. }) = next {
            self.go_to(seen_at, chunk);
        }
    }

    fn point_at_graphs(&mut self, what: Pointer, share: f64) {
        match what {
            Pointer::Down => self.timeline.is_scrubbing = true,
            Pointer::Up => self.timeline.is_scrubbing = false,
            _ => {}
        }
        if self.timeline.is_scrubbing && matches!(what, Pointer::Down | Pointer::Moved) {
            let Range { start, end } = self.window();
            self.scrub_to(start + (end - start) * share);
        }
    }

    /// About the time at which it is paused.
    fn zoom_graphs(&mut self, notches: f32) {
        let before = self.timeline.seconds_shown;
        let shown = (before / 1.5_f64.powf(notches.into())).clamp(1.0, 1200.0);
        self.timeline.seconds_shown = shown;
        if let (Some(at), Some(end)) = (self.paused_at, self.timeline.end) {
            let latest = self.recording().span().end;
            self.timeline.end = Some((at + (end - at) * shown / before).min(latest));
        }
    }
}

pub fn view(chunks: &Chunks, [width, height]: [f32; 2]) -> View {
    let size = [width - LABEL_WIDTH - SCALE_WIDTH, height - LINE];
    let (graphs, tops) = draw(chunks, size);
    let frame = chunks.recording().frames_from(chunks.seconds()).next();
    let labels = LANES.iter().map(|lane| {
        let value = frame.map(|frame| (lane.words)((lane.value)(frame))).unwrap_or_default();
        row([text(lane.name, Tone::Faint), text(value, Tone::Plain).stretched()])
            .named(format!("timeline.{}", lane.name))
    });
    let scales = LANES.iter().zip(tops).map(|(lane, top)| text((lane.words)(top), Tone::Faint));
    let beside = |views: Vec<View>| {
        let lanes = views.into_iter().map(View::stretched);
        pane([nothing().sized(MARKS_HEIGHT)].into_iter().chain(lanes))
    };
    let across = f64::from(graphs.size.x);
    let graphs = sketch(graphs)
        .named("timeline.graphs")
        .on_pointer(move |studio: &mut Studio, what, at| {
            studio.chunks.point_at_graphs(what, f64::from(at.x) / across)
        })
        .on_wheel(|studio: &mut Studio, notches| studio.chunks.zoom_graphs(notches));
    let body = row([
        beside(labels.collect()).sized(LABEL_WIDTH),
        graphs.stretched(),
        beside(scales.collect()).sized(SCALE_WIDTH),
    ]);
    pane([toolbar(chunks).sized(LINE), body.tall().stretched()])
}

fn toolbar(chunks: &Chunks) -> View {
    let pause = button(if chunks.paused_at.is_some() { "Resume" } else { "Pause" });
    let pause = pause.named("timeline.pause").on_click(|studio: &mut Studio| {
        let chunks = &mut studio.chunks;
        if chunks.paused_at.is_some() { chunks.resume() } else { chunks.scrub_to(chunks.seconds()) }
    });
    let step = |words, name, is_forwards| {
        button(words)
            .tip(format!("The {name} gap or hitch."))
            .named(format!("timeline.{name}"))
            .on_click(move |studio: &mut Studio| studio.chunks.step_to_incident(is_forwards))
            .sized(28.0)
    };
    let file = |words, is_to_save| {
        button(words).named(format!("timeline.{words}")).on_click(move |studio: &mut Studio| {
            studio.requests.push(Request::ChooseRecording { is_to_save })
        })
    };
    let Range { start, end } = chunks.window();
    let time = format!("At {:.1} s; {:.1} s in view", chunks.seconds(), end - start);
    row([
        pause.sized(64.0),
        step("<", "previous", false),
        step(">", "next", true),
        text(time, Tone::Plain).named("timeline.time").stretched(),
        if chunks.moment().is_some() { file("Save", true) } else { nothing() }.sized(52.0),
        file("Open", false).sized(52.0),
    ])
}

/// The graphs, and the value at the top of each.
fn draw(chunks: &Chunks, size: [f32; 2]) -> (Sketch, [f32; LANES.len()]) {
    let mut sketch = Sketch::on(GROUND, size);
    let ([width, height], window) = (sketch.size.into(), chunks.window());
    let place =
        |seconds: f64| ((seconds - window.start) / (window.end - window.start)) as f32 * width;
    for incident in chunks.recording().incidents() {
        let (left, right) = (place(incident.span.start), place(incident.span.end));
        let colour = match incident.cause {
            Some(Cause::Starved { .. }) => chart::SPOILED,
            Some(_) => chart::CHANGED,
            None => Color::opaque(245, 205, 70),
        };
        if right >= 0.0 && left <= width {
            sketch.rectangle([left - 1.0, 0.0], [right + 1.0, height], colour.with_new_alpha(50));
            sketch.rectangle([left - 1.0, 0.0], [right + 1.0, MARKS_HEIGHT - 2.0], colour);
        }
    }

    // Each column of pixels shows the greatest of its frames, so that no spike is lost.
    let mut columns = vec![[0.0_f32; LANES.len()]; width as usize];
    let frames = chunks.recording().frames_from(window.start);
    for frame in frames.take_while(|frame| frame.start() < window.end) {
        let (first, last) = (place(frame.start()) as usize, place(frame.seconds) as usize);
        for column in columns.iter_mut().take(last.saturating_add(1)).skip(first) {
            *column = std::array::from_fn(|lane| column[lane].max((LANES[lane].value)(frame)));
        }
    }
    let lane_height = (height - MARKS_HEIGHT) / LANES.len() as f32;
    let tops = std::array::from_fn(|lane| {
        let values = Vec::from_iter(columns.iter().map(|column| column[lane]));
        let (top, floor) = (top_of(&values), MARKS_HEIGHT + (lane + 1) as f32 * lane_height);
        let mut left = 0.0;
        for run in values.chunk_by(|a, b| a == b) {
            let rise = (run[0] / top).min(1.0) * (lane_height - 4.0);
            let right = left + run.len() as f32;
            sketch.rectangle([left, floor - 1.0 - rise], [right, floor], INK);
            left = right;
        }
        top
    });
    if let Some(at) = chunks.paused_at.map(place) {
        sketch.rectangle([at - 1.0, 0.0], [at + 1.0, height], Color::WHITE);
    }
    (sketch, tops)
}

/// The greatest value, unless a few spikes would flatten all the rest.
fn top_of(values: &[f32]) -> f32 {
    let mut sorted = Vec::from_iter(values.iter().copied().filter(|value| *value > 0.0));
    sorted.sort_by(f32::total_cmp);
    sorted.last().map_or(1.0, |most| most.min(2.0 * sorted[sorted.len() * 9 / 10]))
}
