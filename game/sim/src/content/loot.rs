//! What a container turns out to hold when it is first opened.

use super::{
    ItemId, LootId,
    check::{Checker, Known},
    clause::one,
};
use rand::{RngExt, seq::IndexedRandom};
use serde::Deserialize;

const MOST_ENTRIES: usize = 256;
const MOST_ROLLS: u32 = 100;
const MOST_IN_A_FIND: u32 = 100;

/// One file of `content/loot`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootTable {
    /// The ids that it had before, by which containers that are not yet searched still find it.
    #[serde(default)]
    pub was: Vec<LootId>,
    /// The least and the most times that an entry is drawn.
    pub rolls: [u32; 2],
    pub entries: Vec<LootEntry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry, such as `{ item = \"cable\", weight = 2 }`")]
pub struct LootEntry {
    /// Without one, the roll finds nothing.
    pub item: Option<ItemId>,
    /// Its share of the rolls, against the other entries' weights.
    #[serde(default = "one")]
    pub weight: u32,
    #[serde(default = "just_one")]
    pub count: [u32; 2],
}

fn just_one() -> [u32; 2] {
    [1, 1]
}

/// What one entry comes to.
#[derive(Debug, PartialEq)]
pub struct Odds {
    /// The chance that one roll draws it.
    pub each_roll: f64,
    /// The chance that a container gets it at least once.
    pub each_container: f64,
    /// How many things it gives a container on average, if all of them fit.
    pub mean_count: f64,
}

impl LootTable {
    /// Each find, with how many of it there are.
    pub fn roll(&self, rng: &mut impl RngExt) -> Vec<(&ItemId, u32)> {
        let rolls = rng.random_range(self.rolls[0]..=self.rolls[1]);
        let draw = |_| {
            let entry = self.entries.choose_weighted(rng, |entry| entry.weight).ok()?;
            Some((entry.item.as_ref()?, rng.random_range(entry.count[0]..=entry.count[1])))
        };
        (0..rolls).filter_map(draw).collect()
    }

    /// The odds of each entry, in order.
    pub fn odds(&self) -> impl Iterator<Item = Odds> {
        let total = self.entries.iter().map(|entry| entry.weight).sum::<u32>().max(1);
        let mean = |[least, most]: [u32; 2]| f64::from(least + most) / 2.0;
        let [least, most] = self.rolls;
        self.entries.iter().map(move |entry| {
            let each_roll = f64::from(entry.weight) / f64::from(total);
            let misses = (least..=most).map(|rolls| (1.0 - each_roll).powi(rolls as i32));
            Odds {
                each_roll,
                each_container: 1.0 - misses.sum::<f64>() / f64::from(most - least + 1),
                mean_count: each_roll * mean(self.rolls) * mean(entry.count),
            }
        })
    }

    /// The kinds that it can give.
    pub fn kinds(&self) -> impl Iterator<Item = &ItemId> {
        let drawn = self.entries.iter().filter(|entry| entry.weight > 0 && self.rolls[1] > 0);
        drawn.filter_map(|entry| entry.item.as_ref())
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        check.range("rolls.0", self.rolls[0], 0..=MOST_ROLLS);
        check.range("rolls.1", self.rolls[1], self.rolls[0].min(MOST_ROLLS)..=MOST_ROLLS);
        check.at_most("entries", self.entries.len(), MOST_ENTRIES);
        for (index, entry) in self.entries.iter().enumerate().take(MOST_ENTRIES) {
            let (key, [least, most]) = (format!("entries.{index}"), entry.count);
            entry.item.iter().for_each(|item| check.refers(&key, "item", item, known.item_files));
            check.range(&format!("{key}.weight"), entry.weight, 0..=1_000_000);
            check.range(&format!("{key}.count.0"), least, 1..=MOST_IN_A_FIND);
            check.range(
                &format!("{key}.count.1"),
                most,
                least.min(MOST_IN_A_FIND)..=MOST_IN_A_FIND,
            );
        }
    }
}
