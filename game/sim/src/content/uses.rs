//! What an item is good for, beyond holding things: a fight, or a fire.

use super::{
    ItemDef, ItemId, MetaValue,
    check::{Checker, Known},
};
use serde::Deserialize;

/// The metadata that spoiling lowers, cooking raises and work raises. Each runs from 0 to 100.
pub const FRESHNESS: &str = "freshness";
pub const COOKED: &str = "cooked";
pub const WEAR: &str = "wear";

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as `[weapon]`")]
pub struct Weapon {
    pub damage: f32,
    /// In metres.
    pub reach: f32,
    /// The seconds from the swing to the blow.
    pub wind_up: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as `[cooks]`")]
pub struct Cooking {
    pub into: ItemId,
    pub seconds: f32,
}

impl Weapon {
    pub(super) fn check(&self, check: &mut Checker, key: &str) {
        check.range(&format!("{key}.damage"), self.damage, 0.0..=1000.0);
        check.range(&format!("{key}.reach"), self.reach, 0.5..=5.0);
        check.range(&format!("{key}.wind_up"), self.wind_up, 0.05..=5.0);
    }
}

impl ItemDef {
    pub(super) fn check_uses(&self, check: &mut Checker, known: &Known) {
        check.range("warmth", self.warmth, -50.0..=50.0);
        check.range("spoils", self.spoils, 0.0..=100.0);
        self.nourishes.check(check, "nourishes", -super::Needs::FULL);
        self.weapon.iter().for_each(|weapon| weapon.check(check, "weapon"));
        self.quick.iter().for_each(|id| check.refers("quick", "action", id, known.action_files));
        if let Some(Cooking { into, seconds }) = &self.cooks {
            check.refers("cooks.into", "item", into, known.item_files);
            check.range("cooks.seconds", *seconds, 1.0..=3600.0);
        }
        for (field, is_set, key) in
            [("spoils", self.spoils > 0.0, FRESHNESS), ("cooks", self.cooks.is_some(), COOKED)]
        {
            if is_set && self.meta.get(key).and_then(MetaValue::number).is_none() {
                check.fail(field, format!("`{field}` needs a number `{key}` in `[meta]`"));
            }
        }
    }
}
