//! What an item is called, and what a device makes of its contents.
//!
//! A device's state and the lines that explain it come from the same list, so they cannot disagree.

use super::{ItemKey, Items};
use crate::content::{CHARGE, DeviceState, ImagePath, ItemDef, ItemId, MetaValue};

/// One thing that a device needs, in the words that the player reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub text: String,
    pub met: bool,
}

impl Items {
    pub fn name(&self, key: ItemKey) -> &str {
        self.def(key).look(self[key].state).0
    }

    pub fn icon(&self, key: ItemKey) -> &ImagePath {
        self.def(key).look(self[key].state).1
    }

    /// The lines of every ancestor in order, with this item's metadata filled in.
    pub fn tooltip(&self, key: ItemKey) -> Vec<String> {
        let lines = self.def(key).tooltip.iter();
        lines.filter_map(|line| ItemDef::fill(line, &self[key].meta).ok()).collect()
    }

    /// A device's clauses, then its power. Anything else has none.
    pub fn requirements(&self, key: ItemKey) -> Vec<Requirement> {
        let Some(device) = &self.def(key).device else { return Vec::new() };
        let name = |kind: &ItemId| &self.content.items[kind].name;
        let mut requirements = Vec::new();
        for clause in &device.needs {
            let found = self.parts(key, &clause.item).count() as u32;
            let label = clause.label.as_ref().unwrap_or(name(&clause.item));
            requirements.push(Requirement {
                text: format!("{label} {}", clause.progress(found)),
                met: clause.holds(found),
            });
        }
        let is_charged = |part| matches!(self[part].meta.get(CHARGE), Some(MetaValue::Number(charge)) if *charge > 0.0);
        let charged = self.parts(key, &device.power).map(is_charged).max();
        let word = match charged {
            None => "missing",
            Some(false) => "flat",
            Some(true) => "charged",
        };
        requirements.push(Requirement {
            text: format!("{} {word}", name(&device.power)),
            met: charged == Some(true),
        });
        requirements
    }

    pub(super) fn judge(&self, key: ItemKey) -> Option<DeviceState> {
        let requirements = self.requirements(key);
        let (power, clauses) = requirements.split_last()?;
        Some(match (clauses.iter().all(|clause| clause.met), power.met) {
            (false, _) => DeviceState::Broken,
            (true, false) => DeviceState::Working,
            (true, true) => DeviceState::Powered,
        })
    }

    fn parts(&self, device: ItemKey, kind: &ItemId) -> impl Iterator<Item = ItemKey> {
        self[device].contents.iter().copied().filter(move |part| self.def(*part).is_a(kind))
    }
}
