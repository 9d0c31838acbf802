//! Changes caps and distances: first as a trial in the running streamer, then in `streaming.toml`.

use super::Chunks;
use crate::{
    chunks::Eye,
    content::Key,
    panels::{Studio, View, counted},
    view::{Tone, button, field, row, text},
};
use rummage::{
    monitor::{Control, Moment, PoolRow},
    stream::{Kind, Limit},
};
use rummage_sim::content::Streaming;
use std::collections::BTreeMap;

impl Chunks {
    fn trials(&mut self) -> &mut BTreeMap<Limit, f64> {
        &mut self.trials[self.source as usize]
    }

    /// The viewport's camera sees far more than the game's, so what it needs is no guide.
    pub(super) fn suggestion(&self, pool: &PoolRow) -> Option<usize> {
        (self.recording().eye != Eye::Camera).then(|| pool.suggested_cap())
    }

    fn say(&mut self, words: impl ToString, tone: Tone) {
        self.notice = Some((words.to_string(), tone));
    }
}

impl Studio {
    /// With no streamer to try them in, they go straight to the file.
    pub(super) fn tune(&mut self, values: Vec<(Limit, f64)>) {
        if !self.chunks.is_live() {
            return self.save_limits(values);
        }
        self.chunks.notice = None;
        // Apply may be pressed before the streamer has answered.
        self.chunks.trials().extend(values.clone());
        self.chunks.send(Control::Try(values));
    }

    /// A cap that is never reached costs nothing, and a short run may have missed the busiest
    /// place. So this only raises them, and never to less than the file has.
    pub(super) fn raise_caps(&mut self, is_wanted: impl Fn(&Kind) -> bool) {
        let Some(rules) = self.content().map(|content| &content.streaming) else { return };
        let pools = self.chunks.recording().latest().into_iter().flat_map(|moment| &moment.pools);
        let raised = pools.filter(|pool| is_wanted(&pool.kind)).filter_map(|pool| {
            let limit = Limit::Cap(pool.kind.clone());
            let written = limit.of(rules);
            let in_force = if self.chunks.is_live() { pool.stats.cap as f64 } else { written };
            let needed = pool.suggested_cap() as f64;
            (needed > in_force).then(|| (limit, needed.max(written)))
        });
        match Vec::from_iter(raised) {
            none if none.is_empty() => {
                let whose = if self.chunks.is_live() { "The" } else { "Today's saved" };
                self.chunks
                    .say(format!("{whose} caps have a quarter to spare already."), Tone::Good)
            }
            raised => self.tune(raised),
        }
    }

    fn suggest_caps(&mut self) {
        let hint = "The viewport sees more than the game. Tick Probe, or press Play.";
        match self.chunks.recording().eye {
            Eye::Camera => self.chunks.say(hint, Tone::Note),
            _ => self.raise_caps(|_| true),
        }
    }

    fn save_limits(&mut self, mut values: Vec<(Limit, f64)>) {
        // A recording may name what has since been deleted, which the file must not.
        values.retain(|(limit, _)| match limit {
            Limit::Cap(Kind::Landmark(id)) => self.report.blueprints.contains_key(id),
            Limit::Cap(Kind::Model(path)) => self.project.data().join(path.as_ref()).is_file(),
            _ => true,
        });
        let name = match &values[..] {
            [] => return self.chunks.say("There is nothing to apply.", Tone::Faint),
            [(limit, value)] => format!("Set {limit} to {value}"),
            many => format!("Set {}", counted(many.len(), "streaming limit")),
        };
        let file = self.store.library.folder().join(Streaming::FILE);
        self.edit(&file, name.clone(), |document| {
            for &(ref limit, value) in &values {
                let key = Key(limit.key().into_iter().map(Into::into).collect());
                let is_whole = value.fract() == 0.0;
                document.set(&key, &if is_whole { (value as i64).into() } else { value.into() });
            }
        });
        // A failure has a dialog, or a line in the Problems panel.
        if self.dialog.is_none() && !self.store.unsaved.contains_key(&file) {
            values.iter().for_each(|(limit, _)| _ = self.chunks.trials().remove(limit));
            self.chunks.say(format!("{name} in {}.", Streaming::FILE), Tone::Good);
        }
    }
}

/// A value that is on trial shows in another colour. With no streamer it is only a record.
pub fn limit_field(chunks: &Chunks, moment: &Moment, limit: Limit, value: f64) -> View {
    let is_on_trial = moment.trials.iter().any(|(tried, _)| *tried == limit);
    let tone = if is_on_trial { Tone::Note } else { Tone::Plain };
    if chunks.is_live() { field(value, "", tone) } else { text(value, tone) }
        .named(format!("limit.{limit}"))
        .on_text(move |studio: &mut Studio, typed| {
            match limit.check(typed.trim().parse().unwrap_or(f64::NAN)) {
                Ok(value) => studio.tune(vec![(limit.clone(), value)]),
                Err(cause) => studio.chunks.say(cause, Tone::Bad),
            }
        })
}

pub fn limits(chunks: &Chunks, moment: &Moment) -> View {
    row(moment.limits.iter().take(Limit::ALL_BUT_CAPS.len()).flat_map(|(limit, value)| {
        let tip = match limit {
            Limit::Margin => "A thing takes a pool entry this many metres outside the view.",
            Limit::Ahead => {
                "A chunk is built this many metres before a turn or zoom could show it."
            }
            Limit::FillsAFrame => "How many pool entries a frame may fill ahead of need.",
            _ => "How many things on the ground show as models at once.",
        };
        [
            text(limit, Tone::Plain).tip(tip),
            limit_field(chunks, moment, limit.clone(), *value).sized(44.0),
        ]
    }))
}

pub fn buttons(chunks: &Chunks) -> View {
    let suggest = button("Suggest caps")
        .tip("Raises each cap that lacks a quarter to spare over the most that was asked of it.")
        .named("pools.suggest")
        .on_click(Studio::suggest_caps);
    let apply = button("Apply")
        .tip("Saves the values on trial in streaming.toml, as one step of undo.")
        .named("pools.apply")
        .on_click(|studio: &mut Studio| {
            let trials = studio.chunks.trials().clone();
            studio.save_limits(trials.into_iter().collect())
        });
    let revert = button("Revert")
        .tip("Goes back to the values in streaming.toml.")
        .named("pools.revert")
        .on_click(|studio: &mut Studio| {
            studio.chunks.notice = None;
            studio.chunks.trials().clear();
            studio.chunks.send(Control::EndTrials)
        });
    let notice = match (&chunks.notice, chunks.trials[chunks.source as usize].len()) {
        (Some((words, tone)), _) => text(words, *tone),
        (None, 0) => text("", Tone::Faint),
        (None, count) => {
            text(format!("{} on trial, not saved.", counted(count, "value")), Tone::Note)
        }
    };
    let notice = notice.named("pools.notice").stretched();
    row([suggest.sized(100.0), apply.sized(56.0), revert.sized(56.0), notice])
}
