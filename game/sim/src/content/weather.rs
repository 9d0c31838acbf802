//! The kinds of weather, and which of them the sky has when. It depends only on the seed and the
//! clock, so nothing of it is saved.

use super::{Sky, WeatherId, check::Checker, unknown};
use crate::world::{LevelData, seeded_rng};
use rand::seq::IndexedRandom;
use serde::Deserialize;

/// The weather can change this often, and takes this long to, in hours.
const SPELL: f64 = 4.0;
const CHANGE: f64 = 0.5;
/// How many hours the heaviest snow takes to cover the ground, and how many it takes to melt.
const SETTLING: f32 = 2.0;
const THAW: f32 = 16.0;

/// One `[weather.NAME]` of `content/sky.toml`. Its amounts are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Weather {
    /// How often it comes, beside the others.
    pub weight: u32,
    /// The first day on which it can come.
    pub from_day: u32,
    pub wind: f32,
    /// The share of the land that lies in cloud shade.
    pub cloud: f32,
    pub mist: f32,
    pub rain: f32,
    pub snow: f32,
    /// How much snow lies on the ground.
    #[serde(skip)]
    pub cover: f32,
}

impl Default for Weather {
    fn default() -> Self {
        let [cloud, mist, rain, snow, cover] = [0.0; 5];
        Self { weight: 1, from_day: 1, wind: 0.4, cloud, mist, rain, snow, cover }
    }
}

impl Weather {
    fn amounts(&mut self) -> [(&'static str, &mut f32); 5] {
        let Self { wind, cloud, mist, rain, snow, .. } = self;
        [("wind", wind), ("cloud", cloud), ("mist", mist), ("rain", rain), ("snow", snow)]
    }

    pub(super) fn check(mut self, check: &mut Checker, id: &WeatherId) {
        check.range(&format!("weather.{id}.weight"), self.weight, 0..=1000);
        for (name, amount) in self.amounts() {
            check.range(&format!("weather.{id}.{name}"), *amount, 0.0..=1.0);
        }
    }
}

impl Sky {
    pub fn check_weather(&self, id: &WeatherId) -> Result<(), String> {
        let missing = || unknown("weather", id.as_ref(), self.weather.keys());
        self.weather.get(id).map(drop).ok_or_else(missing)
    }

    /// The weather `hours` into a game of `level`.
    pub fn forecast(&self, level: &LevelData, seed: u64, hours: f64) -> Weather {
        let weather = self.weather_of(level, seed, hours);
        Weather { wind: (weather.wind * level.wind.unwrap_or(1.0)).min(1.0), ..weather }
    }

    fn weather_of(&self, level: &LevelData, seed: u64, hours: f64) -> Weather {
        if let Some(lasting) = level.weather.as_ref().and_then(|id| self.weather.get(id)) {
            return Weather { cover: f32::from(lasting.snow > 0.0), ..*lasting };
        }
        let kinds: Vec<_> = self.weather.values().collect();
        let kind = |spell: u64| {
            let day = level.day_after(spell as f64 * SPELL);
            let weight = |kind: &&Weather| if kind.from_day <= day { kind.weight } else { 0 };
            // A game begins in the most usual weather.
            let chosen = match spell {
                0 => kinds.iter().filter(|kind| weight(kind) > 0).max_by_key(|kind| weight(kind)),
                _ => kinds.choose_weighted(&mut seeded_rng(&[seed, spell]), weight).ok(),
            };
            chosen.map_or_else(Weather::default, |kind| **kind)
        };
        let (spell, into) = ((hours / SPELL) as u64, hours % SPELL);
        let (mut before, mut now) = (kind(spell.saturating_sub(1)), kind(spell));
        let left = (1.0 - into / CHANGE).max(0.0) as f32;
        for ((_, amount), (_, earlier)) in now.amounts().into_iter().zip(before.amounts()) {
            *amount += (*earlier - *amount) * left;
        }
        // Far enough back that older snow is all but certain to have gone, or been added to.
        let spells = spell.saturating_sub((3.0 * f64::from(THAW) / SPELL) as u64)..=spell;
        now.cover = spells.fold(0.0, |cover: f32, past| {
            let (snow, hours) = (kind(past).snow, if past == spell { into } else { SPELL });
            let rate = if snow > 0.0 { snow / SETTLING } else { -1.0 / THAW };
            (cover + rate * hours as f32).clamp(0.0, 1.0)
        });
        now
    }
}
