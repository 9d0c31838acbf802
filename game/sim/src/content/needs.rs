//! What keeps the player alive, and amounts of each.

use super::check::Checker;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use strum::{AsRefStr, Display, EnumIter, IntoEnumIterator};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    AsRefStr,
    Display,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Health,
    Food,
    Water,
    Warmth,
    Rest,
}

/// A number for each need. A need itself runs from 0 to [`Needs::FULL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as `{ food = 10 }`")]
pub struct Needs {
    pub health: f32,
    pub food: f32,
    pub water: f32,
    pub warmth: f32,
    pub rest: f32,
}

impl Need {
    /// As files and scripts spell it.
    pub fn key(self) -> String {
        self.as_ref().to_lowercase()
    }
}

impl Needs {
    pub const FULL: f32 = 100.0;

    pub fn iter(self) -> impl Iterator<Item = (Need, f32)> {
        Need::iter().map(move |need| (need, self[need]))
    }

    /// Such as "Food +20, Water +5".
    pub fn wording(self) -> String {
        let changes = self.iter().filter(|(_, amount)| *amount != 0.0);
        Vec::from_iter(changes.map(|(need, amount)| format!("{need} {amount:+}"))).join(", ")
    }

    pub(super) fn check(self, check: &mut Checker, key: &str, least: f32) {
        for (need, amount) in self.iter() {
            check.range(&format!("{key}.{}", need.key()), amount, least..=Self::FULL);
        }
    }
}

impl Index<Need> for Needs {
    type Output = f32;

    fn index(&self, need: Need) -> &f32 {
        [&self.health, &self.food, &self.water, &self.warmth, &self.rest][need as usize]
    }
}

impl IndexMut<Need> for Needs {
    fn index_mut(&mut self, need: Need) -> &mut f32 {
        let Self { health, food, water, warmth, rest } = self;
        [health, food, water, warmth, rest].into_iter().nth(need as usize).expect("each is listed")
    }
}
