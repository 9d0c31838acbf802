//! The hotbar. Each of its slots names a kind, so it stays put as things are eaten and found.

use super::Simulation;
use crate::{
    Command,
    content::{FRESHNESS, ItemId},
    items::ItemKey,
};

pub const HOTBAR_SLOTS: usize = 6;

pub(super) type Hotbar = [Option<ItemId>; HOTBAR_SLOTS];

impl Simulation {
    pub fn hotbar(&self) -> &Hotbar {
        &self.state.hotbar
    }

    /// The carried things of the kind in `slot`, with the one to use first.
    pub fn in_slot(&self, slot: usize) -> Vec<ItemKey> {
        let (items, Some(Some(kind))) = (self.items(), self.state.hotbar.get(slot)) else {
            return Vec::new();
        };
        let mut keys = items.inside(self.player().bag);
        keys.retain(|key| items[*key].def.id == *kind);
        keys.sort_by_key(|key| {
            let freshness = items[*key].number(FRESHNESS).unwrap_or(1.0).ceil() as u32;
            (items.equipped().all(|held| held != *key), freshness == 0, freshness)
        });
        keys
    }

    /// The first of a thing's `quick` actions that is allowed, or else the first that is shown.
    pub fn quick(&self, key: ItemKey) -> Option<Command> {
        let menu = self.menu(key);
        let entries =
            || self.items[key].def.quick.iter().filter_map(|id| menu.iter().find(|it| it.id == id));
        let entry = entries().find(|it| it.allowed.is_ok()).or_else(|| entries().next())?;
        Some(Command::act(key, entry.id.clone()))
    }

    /// Whether it is a part of the level, or too large for any bag.
    pub fn is_immovable(&self, key: ItemKey) -> bool {
        let room = self.items.storage(self.player().bag).map_or(0, |storage| storage.room);
        self.items[key].is_fixed() || self.items[key].def.size > room
    }

    pub(super) fn assign(&mut self, slot: usize, kind: Option<ItemId>) {
        self.state
            .hotbar
            .iter_mut()
            .for_each(|other| drop(other.take_if(|it| Some(&*it) == kind.as_ref())));
        self.state.hotbar[slot] = kind;
    }

    /// Gives each newly carried thing that has a quick use a slot that is free, or else one whose
    /// kind is all gone.
    pub(super) fn fill_hotbar(&mut self) {
        let (items, hotbar) = (&self.items, &mut self.state.hotbar);
        let bag = self.state.player.bag;
        for def in items[bag].contents.iter().map(|key| &items[key].def) {
            if def.quick.is_empty() || hotbar.iter().flatten().any(|kind| *kind == def.id) {
                continue;
            }
            let carried = items.inside(bag);
            let is_gone = |kind: &ItemId| carried.iter().all(|key| items[*key].def.id != *kind);
            let free = hotbar.iter().position(Option::is_none);
            let Some(slot) = free.or_else(|| hotbar.iter().flatten().position(is_gone)) else {
                return;
            };
            hotbar[slot] = Some(def.id.clone());
        }
    }
}
