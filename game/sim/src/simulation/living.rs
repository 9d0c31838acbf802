//! The player's needs: how fast each is changing and why, and what the hours do to them.

use super::{Simulation, TICK_SECONDS};
use crate::{
    Event, Gait,
    content::{Difficulty, Feat, Need, Needs, Survival},
};
use serde::{Deserialize, Serialize};

/// The needs change this often, by as much as every tick between would have.
pub(super) const BEAT_TICKS: u64 = 30;
/// No load slows the player to less of their speed than this.
const SLOWEST: f32 = 0.3;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Life {
    /// The name of a difficulty. With none, nothing lives or spoils.
    pub difficulty: Option<String>,
    pub needs: Needs,
    /// How many hours' worth of spoiling there has been.
    pub staleness: f64,
}

/// One need, as the player reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub need: Need,
    pub value: f32,
    /// What an hour of the world's would add, as things are.
    pub trend: f32,
    pub cause: String,
    pub is_low: bool,
}

/// What an empty need does to the player's health, and what they then die of.
fn plight(need: Need) -> [&'static str; 2] {
    match need {
        Need::Food => ["Starving", "You starved"],
        Need::Water => ["Parched", "You died of thirst"],
        Need::Warmth => ["Freezing", "You froze to death"],
        Need::Rest | Need::Health => ["Exhausted", "You died of exhaustion"],
    }
}

impl Simulation {
    /// A difficulty that is gone has become the usual one.
    pub(super) fn rules(&self) -> Option<(&Survival, &Difficulty)> {
        let (rules, name) =
            self.content.survival.as_ref().zip(self.state.life.difficulty.as_ref())?;
        Some((
            rules,
            rules.find_difficulty(name).or(rules.find_difficulty(&rules.difficulty)).ok()?,
        ))
    }

    pub fn difficulty(&self) -> Option<&Difficulty> {
        self.rules().map(|(_, difficulty)| difficulty)
    }

    pub fn needs(&self) -> Needs {
        self.state.life.needs
    }

    pub fn is_night(&self) -> bool {
        let rules = self.content.survival.as_ref();
        rules.is_some_and(|rules| !(rules.dawn..rules.bedtime).contains(&self.hour()))
    }

    /// The temperature that the player feels, in degrees.
    pub fn felt(&self) -> Option<f32> {
        Some(self.feel(self.rules()?.0).degrees)
    }

    /// Empty in a game that has no needs.
    pub fn readings(&self) -> Vec<Reading> {
        let Some((rules, difficulty)) = self.rules() else { return Vec::new() };
        let (player, needs, feel) = (self.player(), self.needs(), self.feel(rules));
        let (mut trends, doing) = match player.is_asleep {
            true => (rules.asleep, "Asleep"),
            false if self.is_running() => (rules.running, "Running"),
            false => (rules.awake, "Awake"),
        };
        trends.warmth = (feel.degrees - rules.climate.comfort) * rules.climate.rate;
        let lowest = needs
            .iter()
            .skip(1)
            .filter(|(_, value)| *value < rules.low)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let harm =
            needs.iter().filter(|(_, value)| *value <= 0.0).map(|(need, _)| rules.harm[need]);
        let is_hunted = self.is_hunted();
        if lowest.is_some() || is_hunted {
            trends.health = -harm.sum::<f32>();
        }
        let read = |(need, value): (Need, f32)| {
            let (trend, is_falling) = (trends[need], trends[need] < 0.0);
            let (factor, cause) = match (need, lowest, self.worst_need(rules)) {
                (Need::Health, _, Some(worst)) => (1.0, plight(worst)[0].into()),
                (Need::Health, ..) if is_hunted => (1.0, "Hunted".into()),
                (Need::Health, Some((low, _)), _) => (1.0, format!("{low} is too low to heal")),
                (Need::Health, ..) => (1.0, "Healing".into()),
                (Need::Warmth, ..) if is_falling => (difficulty.cold, feel.colder.into()),
                (Need::Warmth, ..) => (1.0, feel.warmer.clone()),
                _ => (if is_falling { difficulty.needs } else { 1.0 }, doing.into()),
            };
            let trend = if value >= Needs::FULL { trend.min(0.0) } else { trend } * factor;
            Reading { need, value, trend, cause, is_low: value < rules.low }
        };
        needs.iter().map(read).collect()
    }

    /// The empty one that does most harm.
    fn worst_need(&self, rules: &Survival) -> Option<Need> {
        let empty =
            self.needs().iter().filter(|(need, value)| *value <= 0.0 && rules.harm[*need] > 0.0);
        empty.map(|(need, _)| need).max_by(|a, b| rules.harm[*a].total_cmp(&rules.harm[*b]))
    }

    pub(super) fn is_running(&self) -> bool {
        self.player().gait == Gait::Sprint
            && self.player().speed > self.content.player.walk_speed * self.pace()
            && self.needs().rest > 0.0
    }

    /// The share of their speed that the player's load leaves them.
    pub fn pace(&self) -> f32 {
        let Some((Survival { load, .. }, _)) = self.rules() else { return 1.0 };
        let over = (self.items[self.player().bag].load.0 - load.easy.0).max(0) as f32 / 1000.0;
        (1.0 - over * load.slowing).max(SLOWEST)
    }

    /// In metres a second. Someone with no rest left cannot run.
    pub(super) fn top_speed(&self) -> f32 {
        let rules = &self.content.player;
        match self.player().gait {
            Gait::Exactly(speed) => speed,
            _ if self.rules().is_some() && self.needs().rest <= 0.0 => {
                rules.walk_speed * self.pace()
            }
            gait => gait.speed(rules) * self.pace(),
        }
    }

    pub(super) fn restore(&mut self, amounts: Needs) {
        if amounts == Needs::default() || self.rules().is_none() {
            return;
        }
        for (need, amount) in amounts.iter() {
            let value = &mut self.state.life.needs[need];
            // Nothing that the player chooses to do kills them on the spot.
            *value = (*value + amount).clamp(value.min(1.0), Needs::FULL);
            self.state.progress.feats.extend((amount > 0.0).then_some(Feat::Restored(need)));
        }
        self.tell(Event::Restored(amounts));
    }

    /// Passes [`BEAT_TICKS`] for the player's body, and for all food.
    pub(super) fn live(&mut self) {
        let Some((rules, difficulty)) = self.rules() else { return };
        let (now, spoiling, low) = (self.hours(), difficulty.spoiling, rules.low);
        let before = self.hours_at(self.state.ticks - BEAT_TICKS);
        let day_of = |hours: f64, hour: f32| {
            ((f64::from(self.first_level().hour - hour) + hours) / 24.0).floor()
        };
        let strikes = |hour: f32| day_of(before, hour) != day_of(now, hour);
        let is_dawn = strikes(rules.dawn);
        let warnings = rules.warnings.iter().filter(|warning| strikes(warning.hour));
        let mut news = Vec::from_iter(warnings.map(|warning| Event::Warned(warning.says.clone())));
        let worst = self.worst_need(rules);
        if now.floor() != before.floor() {
            self.state.life.staleness += f64::from(spoiling);
            self.items.spoil_all(spoiling.into());
        }
        if self.player().death.is_some() {
            return;
        }
        self.state.statistics.nights += u32::from(is_dawn);
        let mut alarm = None;
        for Reading { need, value, trend, cause, .. } in self.readings() {
            let after = (value + trend * (now - before) as f32).clamp(0.0, Needs::FULL);
            self.state.life.needs[need] = after;
            if value > 0.0 && after <= 0.0 && need != Need::Health {
                alarm = Some(format!("{}. You are losing health", plight(need)[0]));
            } else if value >= low && after < low {
                let cause = if matches!(need, Need::Warmth | Need::Health) {
                    format!(": {}", cause.to_lowercase())
                } else {
                    String::new()
                };
                alarm = Some(format!("{need} is low{cause}"));
            }
        }
        let is_rested = self.needs().rest >= Needs::FULL && !self.is_night();
        if is_dawn || is_rested || alarm.is_some() {
            self.wake_up();
        }
        news.extend(alarm.map(Event::Warned));
        self.items.events.append(&mut news);
        if self.needs().health <= 0.0 {
            self.die(plight(worst.unwrap_or(Need::Health))[1].into());
        }
    }

    pub(super) fn count_steps(&mut self) {
        if self.rules().is_some() {
            self.state.statistics.metres += f64::from(self.player().speed * TICK_SECONDS);
        }
    }
}
