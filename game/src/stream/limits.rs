//! The numbers of `streaming.toml`, each of which can be tried at another value before it is saved.

use super::Kind;
use rummage_sim::content::Streaming;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Limit {
    Margin,
    Ahead,
    FillsAFrame,
    MostModels,
    Cap(Kind),
}

impl Limit {
    pub const ALL_BUT_CAPS: [Self; 4] =
        [Self::Margin, Self::Ahead, Self::FillsAFrame, Self::MostModels];

    /// The way to it in the file, from the outside in.
    pub fn key(&self) -> Vec<&str> {
        match self {
            Self::Margin => vec!["margin"],
            Self::Ahead => vec!["ahead"],
            Self::FillsAFrame => vec!["fills_a_frame"],
            Self::MostModels => vec!["most_models"],
            Self::Cap(Kind::Ground) => vec!["caps", "ground"],
            Self::Cap(Kind::Scenery) => vec!["caps", "scenery"],
            Self::Cap(Kind::Litter) => vec!["caps", "litter"],
            Self::Cap(Kind::Model(path)) => vec!["caps", "models", path.as_ref()],
            Self::Cap(Kind::Landmark(id)) => vec!["caps", "landmarks", id.as_ref()],
        }
    }

    pub fn of(&self, rules: &Streaming) -> f64 {
        match self {
            // By way of text, so that 0.1 does not become 0.10000000149.
            Self::Margin => rules.margin.to_string().parse().unwrap_or_default(),
            Self::Ahead => rules.ahead.to_string().parse().unwrap_or_default(),
            Self::FillsAFrame => rules.fills_a_frame as f64,
            Self::MostModels => rules.most_models as f64,
            Self::Cap(kind) => kind.cap(&rules.caps) as f64,
        }
    }

    /// Refuses what the file would refuse.
    pub fn check(&self, value: f64) -> Result<f64, String> {
        let (most, is_count) = match self {
            Self::Margin => (Streaming::WIDEST_MARGIN.into(), false),
            Self::Ahead => (Streaming::FURTHEST_AHEAD.into(), false),
            _ => (Streaming::HIGHEST_CAP as f64, true),
        };
        let is_sound = (0.0..=most).contains(&value) && (!is_count || value.fract() == 0.0);
        let noun = if is_count { "whole number" } else { "number" };
        is_sound.then_some(value).ok_or_else(|| format!("{self} must be a {noun} from 0 to {most}"))
    }

    fn set(&self, rules: &mut Streaming, value: f64) {
        let (caps, count) = (&mut rules.caps, value as usize);
        match self {
            Self::Margin => rules.margin = value as f32,
            Self::Ahead => rules.ahead = value as f32,
            Self::FillsAFrame => rules.fills_a_frame = count,
            Self::MostModels => rules.most_models = count,
            Self::Cap(Kind::Ground) => caps.ground = count,
            Self::Cap(Kind::Scenery) => caps.scenery = count,
            Self::Cap(Kind::Litter) => caps.litter = count,
            Self::Cap(Kind::Model(path)) => _ = caps.models.insert(path.clone(), count),
            Self::Cap(Kind::Landmark(id)) => _ = caps.landmarks.insert(id.clone(), count),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.key().join("."))
    }
}

/// A trial lasts until the file gives its limit a new value. So saving one ends it without a moment
/// at the old value, and undoing that save is not hidden by it.
#[derive(Default)]
pub struct Limits {
    pub(super) in_force: Streaming,
    written: Option<Streaming>,
    trials: BTreeMap<Limit, f64>,
}

impl Limits {
    pub fn get(&self, limit: &Limit) -> f64 {
        limit.of(&self.in_force)
    }

    pub fn trials(&self) -> &BTreeMap<Limit, f64> {
        &self.trials
    }

    /// From the next update on.
    pub fn try_out(&mut self, limit: Limit, value: f64) -> Result<(), String> {
        limit.check(value).map(|value| _ = self.trials.insert(limit, value))
    }

    pub fn end_trials(&mut self) {
        self.trials.clear();
    }

    /// No pool of chunk meshes gets a cap below `least_cap`, unless that is a trial.
    pub(super) fn follow(&mut self, written: &Streaming, least_cap: usize) {
        if self.written.as_ref() != Some(written)
            && let Some(before) = self.written.replace(written.clone())
        {
            self.trials.retain(|limit, _| limit.of(&before) == limit.of(written));
        }
        self.in_force = written.clone();
        let caps = &mut self.in_force.caps;
        for cap in [&mut caps.ground, &mut caps.scenery, &mut caps.litter] {
            *cap = least_cap.max(*cap);
        }
        self.trials.retain(|limit, value| limit.of(&self.in_force) != *value);
        self.trials.iter().for_each(|(limit, value)| limit.set(&mut self.in_force, *value));
    }
}
