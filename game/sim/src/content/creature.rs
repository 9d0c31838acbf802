//! `content/creatures.toml`: a table for each kind of animal.

use super::{
    AssetPath, CreatureId, Product,
    check::{Checker, Known},
};
use serde::Deserialize;

/// Speeds are in metres a second, and lengths in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureDef {
    pub name: String,
    pub model: AssetPath,
    pub health: f32,
    pub walk: f32,
    pub run: f32,
    /// How near it lets the player come. It hears one who runs from twice as far.
    pub notices: f32,
    /// It is about from the first hour to the second, past midnight if need be.
    pub hours: [f32; 2],
    /// How many there are around the player on the first day, how many more each day, and at most.
    pub count: f32,
    #[serde(default)]
    pub more_each_day: f32,
    pub most: u32,
    /// The mean seconds until one that is missing turns up.
    pub returns_in: f32,
    #[serde(default)]
    pub drops: Vec<Product>,
    /// Without this, it flees.
    pub hunts: Option<Hunting>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunting {
    pub damage: f32,
    /// It leaps from this far.
    pub leap: f32,
    /// The seconds that it growls first, and how many times longer if the player carries a light.
    pub warning: f32,
    pub dazzle: f32,
    /// The seconds that it keeps off after a leap.
    pub pause: f32,
}

impl CreatureDef {
    pub fn is_about_at(&self, hour: f32) -> bool {
        let [from, to] = self.hours;
        if from <= to { (from..=to).contains(&hour) } else { hour >= from || hour <= to }
    }

    pub(super) fn check(&self, check: &mut Checker, id: &CreatureId, known: &Known) {
        let key = |field: &str| format!("{id}.{field}");
        check.model(&key("model"), &self.model);
        check.range(&key("most"), self.most, 0..=1000);
        Product::check_all(&self.drops, check, &key("drops"), known);
        let own = [
            ("health", self.health, 1.0..=10_000.0),
            ("walk", self.walk, 0.1..=20.0),
            ("run", self.run, 0.1..=20.0),
            ("notices", self.notices, 0.0..=100.0),
            ("hours.0", self.hours[0], 0.0..=24.0),
            ("hours.1", self.hours[1], 0.0..=24.0),
            ("count", self.count, 0.0..=1000.0),
            ("more_each_day", self.more_each_day, -1000.0..=1000.0),
            ("returns_in", self.returns_in, 0.0..=100_000.0),
        ];
        let hunting = self.hunts.into_iter().flat_map(|it| {
            [
                ("hunts.damage", it.damage, 0.0..=100.0),
                ("hunts.leap", it.leap, 1.0..=8.0),
                ("hunts.warning", it.warning, 0.1..=10.0),
                ("hunts.dazzle", it.dazzle, 1.0..=10.0),
                ("hunts.pause", it.pause, 0.0..=60.0),
            ]
        });
        for (field, value, range) in own.into_iter().chain(hunting) {
            check.range(&key(field), value, range);
        }
    }
}
