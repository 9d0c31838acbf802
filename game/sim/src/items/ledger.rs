//! The only code that links an item to its owner, and so the only code that keeps the listings and
//! running totals of the containers around it, and marks them to be judged. It checks nothing.

use super::{Item, ItemKey, Items, Listing, Owner};
use crate::content::MetaValue;

impl Items {
    /// Lays a new item on top of what `owner` has.
    pub(super) fn insert(&mut self, item: Item, owner: Owner) -> ItemKey {
        self.tally.made += 1;
        let key = ItemKey(self.tally.made);
        self.all.insert(key, Box::new(item));
        self.item_mut(key).state = self.judge(key);
        self.attach(key, owner);
        key
    }

    /// Ends an item that holds nothing.
    pub(super) fn remove(&mut self, key: ItemKey) {
        assert!(self[key].contents.is_empty(), "its contents would be lost");
        self.set_equipped(key, false);
        self.set_on(key, false);
        self.detach(key);
        self.all.remove(&key);
        self.perishing.remove(&key);
        self.unsaved.items.remove(&key);
    }

    pub(super) fn attach(&mut self, key: ItemKey, owner: Owner) {
        self.tally.layers += 1;
        self.attach_at(key, owner, self.tally.layers);
    }

    pub(super) fn attach_at(&mut self, key: ItemKey, owner: Owner, layer: u64) {
        let item = self.item_mut(key);
        (item.owner, item.layer) = (owner, layer);
        self.list(key);
        self.account(key, 1);
    }

    pub fn listing(&self, key: ItemKey) -> Listing {
        let Item { def, count, meta, name, .. } = &self[key];
        let (is_named, is_container) = (name.is_some(), def.storage.is_some());
        Listing {
            key,
            kind: def.index as u32,
            count: *count,
            meta: meta.clone(),
            is_named,
            is_container,
        }
    }

    /// Writes the item's listing in its owner's heap, over any that it had there.
    fn list(&mut self, key: ItemKey) {
        match self[key].can_spoil() {
            true => self.perishing.insert(key),
            false => self.perishing.remove(&key),
        };
        let (Item { owner, layer, .. }, listing) = (&self[key], self.listing(key));
        match (*owner, *layer) {
            (Owner::Container(container, _), layer) => {
                self.item_mut(container).contents.insert(layer, listing)
            }
            (Owner::Ground(position), layer) => self.ground.insert(position, layer, listing),
            (Owner::Player | Owner::Level(..), layer) => self.fixed.insert(layer, listing),
        }
    }

    /// The item must be attached again or removed before anything else looks at it.
    pub(super) fn detach(&mut self, key: ItemKey) {
        self.account(key, -1);
        let Item { owner, layer, .. } = self[key];
        self.unsaved.pages.extend(self.page_at(key, owner));
        match owner {
            Owner::Container(container, _) => self.item_mut(container).contents.remove(layer),
            Owner::Ground(position) => self.ground.remove(position, layer),
            Owner::Player | Owner::Level(..) => self.fixed.remove(layer),
        }
    }

    pub(super) fn set_count(&mut self, key: ItemKey, count: u32) {
        self.account(key, -1);
        self.item_mut(key).count = count;
        self.list(key);
        self.account(key, 1);
    }

    /// For a pile, of all that is in it.
    pub(crate) fn set_meta(&mut self, key: ItemKey, name: &str, value: MetaValue) {
        self.item_mut(key).meta.insert(name, value);
        self.list(key);
        self.disturbed.insert(key);
    }

    /// Adds to one of its numbers, within that number's limits.
    pub(crate) fn add_to(&mut self, key: ItemKey, name: &str, amount: f64) {
        let sum = self[key].def.limited(name, self[key].number(name).unwrap_or(0.0) + amount);
        self.set_meta(key, name, MetaValue::Number(sum));
    }

    pub(crate) fn rename(&mut self, key: ItemKey, name: Option<String>) {
        self.item_mut(key).name = name;
        self.list(key);
    }

    pub(crate) fn unequip_what_has_left(&mut self) {
        let mut equipped = std::mem::take(&mut self.tally.equipped);
        equipped.retain(|slot, key| {
            let is_in_bag =
                self[*key].container().is_some_and(|around| self[around].owner == Owner::Player);
            is_in_bag && self[*key].def.slot.as_ref() == Some(slot)
        });
        self.tally.equipped = equipped;
    }

    /// Adds the item to the totals of each container around it, or with a `sign` of -1 takes it off.
    fn account(&mut self, key: ItemKey, sign: i64) {
        let item = &self[key];
        let (size, weight, inside) = (item.size(), item.weight(), item.inside.clone());
        let (mut next, mut depth) = (item.container(), 0);
        self.disturbed.extend(next);
        while let Some(key) = next {
            let container = self.item_mut(key);
            container.filled += if depth == 0 { sign * size } else { 0 };
            container.load.0 += sign * weight.0;
            let totals = &mut container.inside;
            totals.resize(totals.len().max(depth + 1 + inside.len()), 0);
            for (total, count) in totals[depth..].iter_mut().zip([1].iter().chain(&inside)) {
                *total += sign * count;
            }
            while totals.pop_if(|total| *total == 0).is_some() {}
            (next, depth) = (container.container(), depth + 1);
        }
    }
}
