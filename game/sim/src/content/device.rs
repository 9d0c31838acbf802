//! The recipe that makes a container a device: what must be inside for it to work and have power.

use super::{
    ImagePath, ItemDef, ItemId, MetaValue,
    source::{Checker, Source},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::IntoEnumIterator;
use strum_macros::{AsRefStr, EnumIter};

/// The metadata that a power source must have above zero.
pub const CHARGE: &str = "charge";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Device {
    /// It works while all of these hold.
    pub needs: Vec<Clause>,
    /// It has power while it works and holds one of these with some charge.
    pub power: ItemId,
    #[serde(default)]
    broken: Look,
    #[serde(default)]
    working: Look,
    #[serde(default)]
    powered: Look,
}

/// What one state shows in place of the item's own name and icon.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub name: Option<String>,
    pub icon: Option<ImagePath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, AsRefStr, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DeviceState {
    Broken,
    Working,
    Powered,
}

/// A condition on how many of `item`, or of its descendants, lie directly inside.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub item: ItemId,
    pub is: Comparator,
    pub count: u32,
    /// What the player reads in place of the item's name, such as its plural.
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Comparator {
    #[serde(rename = "==")]
    Exactly,
    #[serde(rename = "!=")]
    Not,
    #[serde(rename = "<")]
    Under,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Over,
    #[serde(rename = ">=")]
    AtLeast,
}

impl Clause {
    pub fn holds(&self, found: u32) -> bool {
        match self.is {
            Comparator::Exactly => found == self.count,
            Comparator::Not => found != self.count,
            Comparator::Under => found < self.count,
            Comparator::AtMost => found <= self.count,
            Comparator::Over => found > self.count,
            Comparator::AtLeast => found >= self.count,
        }
    }

    /// How `found` parts measure up, such as "1 of 2".
    pub fn progress(&self, found: u32) -> String {
        let count = self.count;
        match self.is {
            Comparator::Exactly if found > count => format!("{found}, needs exactly {count}"),
            Comparator::Exactly | Comparator::AtLeast => format!("{found} of {count}"),
            Comparator::Over => format!("{found} of {}", u64::from(count) + 1),
            Comparator::Not => format!("{found}, anything but {count}"),
            Comparator::Under => format!("{found}, fewer than {count}"),
            Comparator::AtMost => format!("{found}, at most {count}"),
        }
    }
}

impl Device {
    pub(super) fn look(&self, state: DeviceState) -> &Look {
        match state {
            DeviceState::Broken => &self.broken,
            DeviceState::Working => &self.working,
            DeviceState::Powered => &self.powered,
        }
    }

    pub(super) fn icons(&self) -> impl Iterator<Item = (String, &ImagePath)> {
        DeviceState::iter().filter_map(|state| {
            Some((format!("device.{}.icon", state.as_ref()), self.look(state).icon.as_ref()?))
        })
    }

    pub(super) fn check(
        &self,
        check: &mut Checker,
        sources: &BTreeMap<ItemId, Source>,
        items: &BTreeMap<ItemId, ItemDef>,
    ) {
        for (index, clause) in self.needs.iter().enumerate() {
            check.refers(&format!("device.needs.{index}.item"), "item", &clause.item, sources);
        }
        check.refers("device.power", "item", &self.power, sources);
        let holds_no_charge =
            |item: &ItemDef| !matches!(item.meta.get(CHARGE), Some(MetaValue::Number(_)));
        if items.get(&self.power).is_some_and(holds_no_charge) {
            check.fail(
                "device.power",
                format!("`{}` has no number `{CHARGE}` in its `[meta]`", self.power),
            );
        }
    }
}
