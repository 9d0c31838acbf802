//! The latest moments of one streamer, in order.

use super::incidents::{Incident, Incidents};
use rummage::{
    monitor::{Frame, Moment},
    stream::{Happening, Holder},
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, ops::Range};

/// The oldest moments go once it holds so many frames, chunks, entries and records. That is about
/// ten minutes of play.
pub(super) const MOST_ROWS: usize = 600_000;
/// Several times what one moment has with every limit at its highest.
const MOST_ROWS_AT_ONCE: usize = 50_000;
const MOST_CAUSES_AT_ONCE: usize = 1000;

/// What the streamer served.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Eye {
    #[default]
    Camera,
    Probe,
    Game,
}

#[derive(Default)]
pub struct Recording {
    pub eye: Eye,
    pub(super) moments: VecDeque<Moment>,
    incidents: Incidents,
    rows: usize,
}

pub(super) fn rows_in(moment: &Moment) -> usize {
    let Moment { frames, records, footprint, chunks, changed, pools, gaps, limits, trials, .. } =
        moment;
    let lists = [frames.len(), records.len(), footprint.len(), chunks.len(), changed.len()];
    let spoiled: usize = gaps.0.values().map(|chunks| 1 + chunks.len()).sum();
    let pooled = pools.len() + moment.entries().count();
    lists.iter().sum::<usize>() + spoiled + pooled + limits.len() + trials.len()
}

impl Recording {
    pub fn of(eye: Eye) -> Self {
        Self { eye, ..Self::default() }
    }

    /// Refuses a moment that no streamer could have made next.
    pub fn push(&mut self, moment: Moment) -> Result<(), String> {
        moment.check()?;
        let ends = moment.frames.iter().map(|frame| frame.seconds);
        if ![self.span().end].into_iter().chain(ends).is_sorted() {
            return Err("its frames go back in time".into());
        }
        if rows_in(&moment) > MOST_ROWS_AT_ONCE || moment.gaps.0.len() > MOST_CAUSES_AT_ONCE {
            return Err("it describes more than a streamer can hold".into());
        }
        self.incidents.look_at(&moment, self.eye);
        self.rows += rows_in(&moment);
        self.moments.push_back(moment);
        while self.rows > MOST_ROWS && self.moments.len() > 1 {
            self.rows -= self.moments.pop_front().as_ref().map_or(0, rows_in);
        }
        self.incidents.forget_before(self.span().start);
        Ok(())
    }

    pub fn latest(&self) -> Option<&Moment> {
        self.moments.back()
    }

    /// In seconds.
    pub fn span(&self) -> Range<f64> {
        let start = self.moments.front().map_or(0.0, |first| first.frames[0].start().max(0.0));
        start..self.latest().map_or(0.0, |last| last.last_frame().seconds)
    }

    fn index_at(&self, seconds: f64) -> usize {
        let before = self.moments.partition_point(|moment| moment.last_frame().seconds < seconds);
        before.min(self.moments.len().saturating_sub(1))
    }

    /// The one that includes this time, or the nearest.
    pub fn at(&self, seconds: f64) -> Option<&Moment> {
        self.moments.get(self.index_at(seconds))
    }

    /// From the one that includes this time, on.
    pub fn frames_from(&self, seconds: f64) -> impl Iterator<Item = &Frame> {
        let frames = self.moments.range(self.index_at(seconds)..).flat_map(|moment| &moment.frames);
        frames.skip_while(move |frame| frame.seconds < seconds)
    }

    /// From the oldest.
    pub fn incidents(&self) -> &VecDeque<Incident> {
        &self.incidents.found
    }

    /// What had happened to any of `holders` by this time, from the latest, and when.
    pub fn history(
        &self,
        holders: &[Holder],
        seconds: f64,
    ) -> impl Iterator<Item = (f64, &Happening)> {
        let past = self.moments.iter().take(self.index_at(seconds) + 1).rev();
        past.flat_map(move |moment| {
            let records = moment.records.iter().rev();
            let own = records.filter(|it| holders.iter().any(|own| it.happening.is_about(*own)));
            own.map(|record| {
                let frame = moment.frames.iter().find(|frame| frame.number >= record.frame);
                (frame.unwrap_or(&moment.frames[0]).seconds, &record.happening)
            })
        })
    }
}
