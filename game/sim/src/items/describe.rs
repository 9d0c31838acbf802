//! How an item looks and what the player reads of it, in the state that it is in.

use super::{Item, ItemKey, Items};
use crate::content::{
    ActionId, AssetPath, COOKED, Content, DeviceState, ItemDef, Look, Requirement, State, fill,
};

#[derive(Debug, PartialEq)]
pub struct Tooltip {
    pub title: String,
    /// The lines of every ancestor in order, and of its state, with its metadata filled in.
    pub lines: Vec<String>,
    /// What a device needs.
    pub needs: Vec<Requirement>,
    /// Its category, size and weight, and what it takes.
    pub facts: Vec<String>,
}

impl Item {
    fn looks(&self) -> impl Iterator<Item = &Look> {
        let device = self.def.device.as_ref().zip(self.state);
        device.into_iter().flat_map(|(device, state)| device.looks_in(state, self.is_on))
    }

    /// What its kind is called in this state.
    pub fn kind_name(&self) -> &str {
        self.looks().filter_map(|look| look.name.as_ref()).last().unwrap_or(&self.def.name)
    }

    pub fn model(&self) -> Option<&AssetPath> {
        self.looks().filter_map(|look| look.model.as_ref()).last().or(self.def.model.as_ref())
    }

    /// How many metres it lights.
    pub fn light(&self) -> Option<f32> {
        self.looks().filter_map(|look| look.light).last()
    }

    /// The degrees that it gives off.
    pub fn heat(&self) -> Option<f32> {
        self.looks().filter_map(|look| look.heat).last()
    }

    /// How many metres hunters keep from it.
    pub fn scares(&self) -> Option<f32> {
        self.looks().filter_map(|look| look.scares).last()
    }

    pub fn gives_bearings(&self) -> bool {
        self.looks().any(|look| look.bearings)
    }

    /// What it is good for, a line each.
    fn uses(&self, content: &Content) -> impl Iterator<Item = String> {
        let ItemDef { warmth, nourishes, cooks, weapon, .. } = &*self.def;
        let cooking = cooks.as_ref().and_then(|it| content.items.get(&it.into));
        let progress = self.number(COOKED).filter(|it| *it > 0.0).map(|it| format!(" ({it:.0}%)"));
        [
            Some(nourishes.wording()),
            (*warmth != 0.0).then(|| format!("Worn: {warmth:+}°")),
            weapon.map(|it| format!("Damage {}, reach {} m", it.damage, it.reach)),
            cooking.map(|it| format!("In a fire: {}{}", it.name, progress.unwrap_or_default())),
        ]
        .into_iter()
        .flatten()
    }

    /// Its menu, in order. An action that it got twice is listed twice.
    pub fn actions(&self) -> impl Iterator<Item = &ActionId> {
        self.def.actions.iter().chain(self.looks().flat_map(|look| &look.actions))
    }

    /// A device's state in a few words.
    pub fn status(&self) -> Option<&'static str> {
        Some(match (self.state?, self.def.device.as_ref()?.ready_state()) {
            _ if self.is_on && self.burns() => "Burning",
            _ if self.is_on => "On",
            (DeviceState::Working, _) if self.burns() => "Cold",
            (DeviceState::Powered, _) if self.burns() => "Ready to light",
            (DeviceState::Broken, _) => "Broken",
            (DeviceState::Working, DeviceState::Powered) => "Working, but has no power",
            (DeviceState::Working, _) => "Working",
            (DeviceState::Powered, _) => "Powered",
        })
    }
}

impl Items {
    pub fn name(&self, key: ItemKey) -> &str {
        self[key].name.as_deref().unwrap_or(self[key].kind_name())
    }

    /// Its name, and for a pile its count.
    pub fn title(&self, key: ItemKey) -> String {
        match self[key].count {
            1 => self.name(key).into(),
            count => format!("{} ×{count}", self.name(key)),
        }
    }

    pub fn icon(&self, key: ItemKey) -> &AssetPath {
        let item = &self[key];
        item.looks().filter_map(|look| look.icon.as_ref()).last().unwrap_or(&item.def.icon)
    }

    pub fn tooltip(&self, key: ItemKey) -> Tooltip {
        let (item, labels) = (&self[key], &self.content.labels);
        let lines = item.def.tooltip.iter().chain(item.looks().flat_map(|look| &look.tooltip));
        let kind = item.name.as_ref().map(|_| item.kind_name().to_owned());

        let category = item.def.category.as_ref().map(|id| labels.categories[id].clone());
        let bulk = (!item.is_fixed()).then(|| format!("size {}, {}", item.size(), item.weight()));
        let slot = item.def.slot.as_ref().filter(|_| self.is_in(key, State::Equipped));
        let facts = [
            category.into_iter().chain(bulk).collect::<Vec<_>>().join(", "),
            self.storage(key).map_or(String::new(), |storage| {
                if item.loot.is_some() {
                    return "Not searched yet".into();
                }
                let limit = storage.weight_limit.map(|most| format!(", {} of {most}", item.load));
                format!("Holds {} of {}{}", item.filled, storage.room, limit.unwrap_or_default())
            }),
            match self.accepted_by(key) {
                families if families.is_empty() => families,
                families => format!("Only for: {families}"),
            },
            slot.map(|slot| format!("Equipped: {}", labels.slots[slot])).unwrap_or_default(),
        ];
        Tooltip {
            title: self.title(key),
            lines: kind
                .into_iter()
                .chain(lines.filter_map(|line| fill(line, &item.meta).ok()))
                .collect(),
            needs: self.requirements(key),
            facts: item.uses(&self.content).chain(facts).filter(|fact| !fact.is_empty()).collect(),
        }
    }

    /// The names of what a container takes, or nothing if it takes anything.
    pub(super) fn accepted_by(&self, container: ItemKey) -> String {
        let families = self.storage(container).into_iter().flat_map(|storage| &storage.accepts);
        families.map(|family| self.content.name_of(family)).collect::<Vec<_>>().join(", ")
    }
}
