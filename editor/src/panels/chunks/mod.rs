//! The Chunks, Pools and Timeline panels. All three show one moment of one [`Recording`], whether
//! that comes from the viewport, from the game or from a file.

mod chart;
mod detail;
mod map;
pub mod overview;
pub mod pools;
pub mod timeline;
mod tuning;
mod why;

use super::{Request, Studio};
use crate::{
    chunks::{Eye, Recording},
    view::{Sketch, Tone},
};
use fyrox::core::algebra::Vector2;
use rummage::{
    monitor::{Control, Moment},
    stream::{Kind, Limit},
};
use rummage_sim::world::ChunkPos;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Source {
    #[default]
    Editor,
    Game,
    File,
}

/// How things stand with the game.
#[derive(Clone, Default, PartialEq)]
pub enum Link {
    #[default]
    NotPlayed,
    Awaited,
    Live,
    /// For so many seconds.
    Silent(u64),
    Ended(String),
}

#[derive(Default)]
pub struct Chunks {
    pub link: Link,
    /// Whether any of the three panels is in view.
    pub is_watched: bool,
    /// Whether there is a new moment to show.
    pub has_news: bool,
    /// The x and z at which the viewport streams as the game's camera would, in place of its own.
    pub probe: Option<Vector2<f64>>,
    /// Each for the streamer of its source.
    controls: Vec<(Source, Control)>,
    source: Source,
    recordings: [Recording; 3],
    /// What each source is trying in place of the file's values. They outlast the game, so that
    /// they can still be applied.
    trials: [BTreeMap<Limit, f64>; 3],
    opened: PathBuf,
    /// The time that is shown, unless that is the latest.
    paused_at: Option<f64>,
    hides_overlay: bool,
    pub chunk: Option<ChunkPos>,
    kind: Option<Kind>,
    /// What came of the last thing that was asked of the Pools panel.
    pub(super) notice: Option<(String, Tone)>,
    map: map::Map,
    table: pools::Table,
    timeline: timeline::Timeline,
}

impl Chunks {
    /// Whether a panel in view shows `source`.
    pub fn shows(&self, source: Source) -> bool {
        self.is_watched && self.source == source
    }

    pub fn switch_to(&mut self, source: Source) {
        if std::mem::replace(&mut self.source, source) != source {
            (self.chunk, self.notice) = (None, None);
            self.map.follow_player();
        }
        self.has_news = true;
        self.resume();
    }

    /// Starts again on what `source` records.
    pub fn replace(&mut self, source: Source, recording: Recording) {
        self.recordings[source as usize] = recording;
        self.trials[source as usize].clear();
        if source == self.source {
            (self.has_news, self.timeline) = (true, Default::default());
            self.resume();
        }
    }

    /// Shows a game that has just called, and has it try what the last one was trying.
    pub fn greet_game(&mut self) {
        let trials = std::mem::take(&mut self.trials[Source::Game as usize]);
        self.controls.push((Source::Game, Control::Try(trials.into_iter().collect())));
        self.switch_to(Source::Game);
        self.replace(Source::Game, Recording::of(Eye::Game));
    }

    pub fn record(&mut self, source: Source, moment: Moment) -> Result<(), String> {
        self.has_news |= source == self.source;
        let trials = moment.trials.iter().cloned().collect();
        self.recordings[source as usize].push(moment)?;
        self.trials[source as usize] = trials;
        Ok(())
    }

    pub fn take_controls(&mut self, source: Source) -> impl Iterator<Item = Control> {
        self.controls.extract_if(.., move |(own, _)| *own == source).map(|(_, control)| control)
    }

    fn recording(&self) -> &Recording {
        &self.recordings[self.source as usize]
    }

    /// The time that the panels show.
    fn seconds(&self) -> f64 {
        self.paused_at.unwrap_or(self.recording().span().end)
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.recording().at(self.seconds())
    }

    /// The moment shown, if it is of a running game whose vision is frozen. The viewport then draws
    /// only what that holds.
    pub fn frozen_game(&self) -> Option<&Moment> {
        self.moment()
            .filter(|moment| self.shows(Source::Game) && self.is_live() && moment.is_frozen)
    }

    fn resume(&mut self) {
        (self.paused_at, self.timeline.end) = (None, None);
    }

    fn is_live(&self) -> bool {
        match self.source {
            Source::Editor => true,
            Source::Game => matches!(self.link, Link::Live | Link::Silent(_)),
            Source::File => false,
        }
    }

    /// Its effect would not show while paused.
    fn send(&mut self, control: Control) {
        if self.is_live() {
            self.controls.push((self.source, control));
            self.resume();
        }
    }

    /// What the viewport draws over the land, in the level's metres, given how many of them one of
    /// its pixels covers.
    pub fn overlay(&self, pixel: f32) -> Sketch {
        let Some(moment) = self.moment().filter(|_| self.is_watched && !self.hides_overlay) else {
            return Sketch::default();
        };
        // Lines on the ground are seen aslant, and so thinner.
        let pen = chart::Pen { origin: Vector2::zeros(), pixel: 1.6 * pixel, opacity: 0.16 };
        let mut sketch = chart::draw(self, moment, &pen);
        // The viewport's own footprint would only frame it.
        if self.recording().eye != Eye::Camera || moment.is_frozen {
            chart::add_eye(&mut sketch, moment, &pen);
        }
        sketch
    }
}

impl Studio {
    pub fn save_recording(&mut self, file: &Path) {
        if let Err(problem) = self.chunks.recording().save(file) {
            self.complain("The recording was not saved", &[problem]);
        }
    }

    pub fn open_recording(&mut self, file: &Path) {
        match Recording::open(file) {
            Ok(recording) => {
                self.chunks.opened = file.into();
                self.chunks.switch_to(Source::File);
                self.chunks.replace(Source::File, recording);
            }
            Err(problem) => self.complain("The recording was not opened", &[problem]),
        }
    }

    fn put_probe(&mut self, place: Option<Vector2<f64>>) {
        self.chunks.probe = place;
        self.chunks.resume();
        self.requests.push(Request::UseProbeTool(place.is_some()));
    }
}
