//! `content/survival.toml`: how fast the player tires and freezes, and each difficulty.
//!
//! Its hours are the world's, of which a day has 24.

use super::{
    Grams, ItemId, Needs, Weapon,
    check::{Checker, Known},
    unknown,
};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survival {
    /// The name of the one that a new game has unless another is chosen.
    pub difficulty: String,
    /// The container in which a death leaves all that was carried.
    pub remains: ItemId,
    /// Standing by one of these is as good as standing by a lake.
    pub spring: ItemId,
    /// A night has been survived at this hour, and sleepers wake.
    pub dawn: f32,
    /// From this hour the player can sleep, however rested they are.
    pub bedtime: f32,
    /// Under this a need is warned of, and health does not come back.
    pub low: f32,
    /// What a game begins with, and a life after a death.
    pub start: Needs,
    /// What an hour of each changes. Warmth comes from the climate instead.
    pub awake: Needs,
    pub running: Needs,
    pub asleep: Needs,
    /// The health that an hour costs with each need empty.
    pub harm: Needs,
    /// What a drink from a lake gives.
    pub drink: Needs,
    pub fists: Weapon,
    pub climate: Climate,
    pub load: Load,
    #[serde(default)]
    pub warnings: Vec<Warning>,
    pub difficulties: Vec<Difficulty>,
}

/// In degrees.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    /// On the first day, at two in the afternoon and two in the morning.
    pub warmest: f32,
    pub coldest: f32,
    pub colder_each_day: f32,
    /// The most that the days take off in all.
    pub winter: f32,
    /// What the heaviest of each takes off, out of doors.
    pub rain: f32,
    pub snow: f32,
    pub wind: f32,
    pub wading: f32,
    /// What a closed room adds.
    pub shelter: f32,
    /// At this felt temperature, warmth holds steady.
    pub comfort: f32,
    /// The warmth that each degree from there gives or takes in an hour.
    pub rate: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Load {
    /// Up to this weight, nothing slows the player.
    pub easy: Grams,
    /// The share of their speed that each further kilogram takes.
    pub slowing: f32,
}

/// Something that the player is told at the same hour each day.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warning {
    pub hour: f32,
    pub says: String,
}

/// Each number multiplies what it names.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    pub name: String,
    pub about: String,
    /// How fast food, water and rest run out.
    pub needs: f32,
    /// How fast warmth does.
    pub cold: f32,
    /// How many creatures hunt the player, and how hard they bite.
    pub hunters: f32,
    pub spoiling: f32,
}

impl Survival {
    pub fn find_difficulty(&self, name: &str) -> Result<&Difficulty, String> {
        let all = || self.difficulties.iter();
        let found = all().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| unknown("difficulty", name, all().map(|it| it.name.to_lowercase())))
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        if let Err(cause) = self.find_difficulty(&self.difficulty) {
            check.fail("difficulty", cause);
        }
        check.refers("spring", "item", &self.spring, known.item_files);
        check.refers("remains", "item", &self.remains, known.item_files);
        if known.items.get(&self.remains).is_some_and(|it| it.storage.is_none()) {
            check.fail("remains", format!("`{}` has no `[storage]`", self.remains));
        }
        check.range("dawn", self.dawn, 0.0..=11.0);
        check.range("bedtime", self.bedtime, 12.0..=24.0);
        check.range("low", self.low, 0.0..=50.0);
        self.start.check(check, "start", 1.0);
        self.harm.check(check, "harm", 0.0);
        let Self { awake, running, asleep, drink, .. } = *self;
        for (key, needs) in
            [("awake", awake), ("running", running), ("asleep", asleep), ("drink", drink)]
        {
            needs.check(check, key, -Needs::FULL);
        }
        self.fists.check(check, "fists");
        self.climate.check(check);
        check.range("load.slowing", self.load.slowing, 0.0..=1.0);
        for (index, warning) in self.warnings.iter().enumerate() {
            check.range(&format!("warnings.{index}.hour"), warning.hour, 0.0..=24.0);
        }
        for (index, it) in self.difficulties.iter().enumerate() {
            let Difficulty { needs, cold, hunters, spoiling, .. } = *it;
            for (key, factor) in
                [("needs", needs), ("cold", cold), ("hunters", hunters), ("spoiling", spoiling)]
            {
                check.range(&format!("difficulties.{index}.{key}"), factor, 0.0..=10.0);
            }
        }
    }
}

impl Climate {
    /// Out of the wind, at `hour`, after `days` of play.
    pub fn air(&self, hour: f32, days: f32) -> f32 {
        let swing = ((hour - 14.0) / 24.0 * std::f32::consts::TAU).cos() / 2.0 + 0.5;
        let season = (days * self.colder_each_day).min(self.winter);
        self.coldest + (self.warmest - self.coldest) * swing - season
    }

    fn check(&self, check: &mut Checker) {
        let Self { warmest, coldest, comfort, colder_each_day, winter, rate, .. } = *self;
        let Self { rain, snow, wind, wading, shelter, .. } = *self;
        for (key, degrees) in [("warmest", warmest), ("coldest", coldest), ("comfort", comfort)] {
            check.range(&format!("climate.{key}"), degrees, -100.0..=100.0);
        }
        for (key, amount) in [
            ("colder_each_day", colder_each_day),
            ("winter", winter),
            ("rain", rain),
            ("snow", snow),
            ("wind", wind),
            ("wading", wading),
            ("shelter", shelter),
            ("rate", rate),
        ] {
            check.range(&format!("climate.{key}"), amount, 0.0..=100.0);
        }
    }
}
