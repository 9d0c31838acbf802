//! An entry of the context menu: when it is offered, and what it does.

use super::{
    AssetPath, Clause, Condition, ItemDef, Meta, MetaValue, Needs, Product,
    check::{Checker, Known},
    meta,
    recipe::check_combinations,
    unknown,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumString, VariantNames};

/// One file of `content/actions`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionDef {
    pub label: String,
    /// With one, it is also a button on the window of a container that has it.
    pub button: Option<AssetPath>,
    /// It is left out of the menu unless all of these hold.
    #[serde(default)]
    pub shown: Vec<Condition>,
    /// It is locked unless all of these hold.
    #[serde(default)]
    pub needs: Vec<Condition>,
    /// What must be in reach.
    #[serde(default)]
    pub tools: Vec<Clause>,
    /// Whether fresh water must be in reach.
    #[serde(default)]
    pub by_water: bool,
    /// How long the player must stand still for it.
    #[serde(default)]
    pub seconds: f32,
    pub effects: Effects,
}

/// They happen in this order. All is checked first, so an action is never left half done.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as `[effects]`")]
pub struct Effects {
    pub does: Option<Verb>,
    pub gesture: Option<Gesture>,
    /// Added to the player's needs.
    pub restores: Needs,
    /// Added to the charge of the power source inside. Less than zero is refused if it lacks that.
    pub charges: f64,
    pub set: Meta,
    pub add: BTreeMap<String, f64>,
    /// A notice, in which `{key}` stands for the item's metadata.
    pub says: Option<String>,
    /// Takes one away. What it held is kept.
    pub uses_up: bool,
    pub gives: Vec<Product>,
}

/// What the rules themselves can do to a thing.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Open,
    Take,
    Drop,
    TakeAll,
    Empty,
    Tidy,
    Split,
    Merge,
    Rename,
    Equip,
    Unequip,
    TurnOn,
    TurnOff,
    Consume,
    Sleep,
}

/// What the player is seen to do. Each is a clip of their model, and changes nothing.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, AsRefStr, EnumString, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Gesture {
    Chop,
    Attack,
    Rummage,
    Eat,
    Hurt,
    Sleep,
    Die,
}

impl ActionDef {
    /// Whether `item` has all the metadata that this reads and writes.
    pub(super) fn suits(&self, item: &ItemDef) -> Result<(), String> {
        let Effects { set, add, says, .. } = &self.effects;
        self.shown.iter().chain(&self.needs).try_for_each(|needed| needed.suits(&item.meta))?;
        set.iter().try_for_each(|(key, value)| item.check_value(key, value))?;
        add.iter().try_for_each(|(key, amount)| {
            meta::check_type(&item.meta, key, &MetaValue::Number(*amount))
        })?;
        let said = says.as_ref().map(|line| meta::fill(line, &item.meta)).transpose();
        said.map(drop).map_err(|key| unknown("metadata", key, item.meta.keys()))
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        self.button.iter().for_each(|image| check.image("button", image));
        for (key, conditions) in [("shown", &self.shown), ("needs", &self.needs)] {
            for (index, condition) in conditions.iter().enumerate() {
                condition.check(check, &format!("{key}.{index}"));
            }
        }
        check.range("seconds", self.seconds, 0.0..=3600.0);
        check.range("effects.charges", self.effects.charges, -1e6..=1e6);
        self.effects.restores.check(check, "effects.restores", -Needs::FULL);
        Clause::check_all(&self.tools, check, "tools", known);
        check_combinations(&self.tools, check, "tools");
        Product::check_all(&self.effects.gives, check, "effects.gives", known);
    }
}
