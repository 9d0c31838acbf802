//! The recipe that makes a container a device: what must be inside for it to work and have power.

use super::{
    ActionId, AssetPath, Clause, ItemId, MetaValue,
    check::{Checker, Known},
};
use serde::{Deserialize, Serialize};

/// The metadata that a power source must have above zero.
pub const CHARGE: &str = "charge";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as `[device]`")]
pub struct Device {
    /// It works while all of these hold.
    pub needs: Vec<Clause>,
    /// It has power while it works and holds one of these with some charge. A device with none
    /// can be turned on as soon as it works.
    pub power: Option<ItemId>,
    /// The charge that it uses in a minute while it is on.
    #[serde(default = "usual_drain")]
    pub drain: f64,
    /// Whether it is a fire, which uses its power sources up and cooks what it holds.
    #[serde(default)]
    pub burns: bool,
    #[serde(default)]
    broken: Look,
    #[serde(default)]
    working: Look,
    #[serde(default)]
    powered: Look,
    #[serde(default)]
    on: Look,
}

fn usual_drain() -> f64 {
    1.0
}

/// What one state changes. Its lists are added to the item's own, and the rest replaces that.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "a table, such as `[device.broken]`")]
pub struct Look {
    pub name: Option<String>,
    pub icon: Option<AssetPath>,
    pub model: Option<AssetPath>,
    pub actions: Vec<ActionId>,
    pub tooltip: Vec<String>,
    /// How many metres it lights, from the ground or while it is equipped.
    pub light: Option<f32>,
    /// The degrees that it adds beside it, and all over a room.
    pub heat: Option<f32>,
    /// How many metres hunters keep from it.
    pub scares: Option<f32>,
    /// Whether it points the way while it is carried.
    pub bearings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceState {
    Broken,
    Working,
    Powered,
}

impl Device {
    /// The looks in force, each over the one before.
    pub fn looks_in(&self, state: DeviceState, is_on: bool) -> impl Iterator<Item = &Look> {
        let own = match state {
            DeviceState::Broken => &self.broken,
            DeviceState::Working => &self.working,
            DeviceState::Powered => &self.powered,
        };
        [own].into_iter().chain(is_on.then_some(&self.on))
    }

    /// The state in which it can be on.
    pub fn ready_state(&self) -> DeviceState {
        if self.power.is_some() { DeviceState::Powered } else { DeviceState::Working }
    }

    /// Fills in `{name}` in the name of each state, so that a child's own name shows in them.
    pub(super) fn name_after(&mut self, name: &str) {
        let mut letters = name.chars();
        let is_initials = name.chars().nth(1).is_some_and(char::is_uppercase);
        let first = letters.next().into_iter().flat_map(char::to_lowercase);
        let inside_a_phrase =
            if is_initials { name.into() } else { String::from_iter(first.chain(letters)) };
        let looks = [&mut self.broken, &mut self.working, &mut self.powered, &mut self.on];
        for own in looks.into_iter().filter_map(|look| look.name.as_mut()) {
            *own = own
                .replace("{name}", if own.starts_with("{name}") { name } else { &inside_a_phrase });
        }
    }

    /// Every look, by the key that names it.
    pub(super) fn looks(&self) -> [(&'static str, &Look); 4] {
        [
            ("device.broken", &self.broken),
            ("device.working", &self.working),
            ("device.powered", &self.powered),
            ("device.on", &self.on),
        ]
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        Clause::check_all(&self.needs, check, "device.needs", known);
        check.range("device.drain", self.drain, 0.0..=1_000_000.0);
        for (key, look) in self.looks() {
            for (field, value, most) in [
                ("light", look.light, 30.0),
                ("heat", look.heat, 100.0),
                ("scares", look.scares, 30.0),
            ] {
                value.inspect(|value| check.range(&format!("{key}.{field}"), *value, 1.0..=most));
            }
        }
        let Some(power) = &self.power else { return };
        check.refers("device.power", "item", power, known.item_files);
        let charge = known.items.get(power).map(|item| item.meta.get(CHARGE));
        if charge.is_some_and(|charge| charge.and_then(MetaValue::number).is_none()) {
            check.fail(
                "device.power",
                format!("`{power}` has no number `{CHARGE}` in its `[meta]`"),
            );
        }
    }
}
