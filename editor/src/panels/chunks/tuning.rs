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

impl Chunks {
    /// The values that the streamer is trying in place of the file's.
    fn trials(&self) -> &[(Limit, f64)] {
        self.recording().latest().map_or(&[], |moment| &moment.trials)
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
        self.chunks.notice = None;
        match self.chunks.is_live() {
            true => self.chunks.send(Control::Try(values)),
            false => self.save_limits(values),
        }
    }

    /// A cap that is never reached costs nothing, and a short run may have missed the busiest
    /// place. So this only raises them.
    fn suggest_caps(&mut self) {
        let chunks = &mut self.chunks;
        let pools = chunks.recording().latest().into_iter().flat_map(|moment| &moment.pools);
        let raised = pools.filter_map(|pool| {
            let cap = chunks.suggestion(pool).filter(|cap| *cap > pool.stats.cap)?;
            Some((Limit::Cap(pool.kind.clone()), cap as f64))
        });
        match Vec::from_iter(raised) {
            _ if chunks.recording().eye == Eye::Camera => chunks.say(
                "The viewport sees more than the game does. Tick Probe, or press Play.",
                Tone::Note,
            ),
            raised if raised.is_empty() => {
                chunks.say("Every cap has a quarter to spare over its peak.", Tone::Good)
            }
            raised => self.tune(raised),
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
        self.chunks.say(format!("{name} in {}.", Streaming::FILE), Tone::Good);
        let file = self.store.library.folder().join(Streaming::FILE);
        self.edit(&file, name, |document| {
            for (limit, value) in values {
                let key = Key(limit.key().into_iter().map(Into::into).collect());
                let is_whole = value.fract() == 0.0;
                document.set(&key, &if is_whole { (value as i64).into() } else { value.into() });
            }
        });
    }
}

/// A value that is on trial shows in another colour.
pub fn limit_field(moment: &Moment, limit: Limit, value: f64) -> View {
    let is_on_trial = moment.trials.iter().any(|(tried, _)| *tried == limit);
    field(value, "", if is_on_trial { Tone::Note } else { Tone::Plain })
        .named(format!("limit.{limit}"))
        .on_text(move |studio: &mut Studio, typed| {
            match limit.check(typed.trim().parse().unwrap_or(f64::NAN)) {
                Ok(value) => studio.tune(vec![(limit.clone(), value)]),
                Err(cause) => studio.chunks.say(cause, Tone::Bad),
            }
        })
}

pub fn limits(moment: &Moment) -> View {
    row(moment.limits.iter().take(Limit::ALL_BUT_CAPS.len()).flat_map(|(limit, value)| {
        let tip = match limit {
            Limit::Margin => "A thing takes a pool entry this many metres outside the view.",
            Limit::Ahead => {
                "A chunk is built this many metres before a turn or zoom could show it."
            }
            Limit::FillsAFrame => "How many pool entries a frame may fill ahead of need.",
            _ => "How many things on the ground show as models at once.",
        };
        [text(limit, Tone::Plain).tip(tip), limit_field(moment, limit.clone(), *value).sized(44.0)]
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
        .on_click(|studio: &mut Studio| studio.save_limits(studio.chunks.trials().to_vec()));
    let revert = button("Revert")
        .tip("Goes back to the values in streaming.toml.")
        .named("pools.revert")
        .on_click(|studio: &mut Studio| {
            studio.chunks.notice = None;
            studio.chunks.send(Control::EndTrials)
        });
    let notice = match (&chunks.notice, chunks.trials().len()) {
        (Some((words, tone)), _) => text(words, *tone),
        (None, 0) => text("", Tone::Faint),
        (None, count) => {
            text(format!("{} on trial, not saved.", counted(count, "value")), Tone::Note)
        }
    };
    let notice = notice.named("pools.notice").stretched();
    row([suggest.sized(100.0), apply.sized(56.0), revert.sized(56.0), notice])
}
