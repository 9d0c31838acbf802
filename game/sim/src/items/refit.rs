//! Carries every item over to changed definitions.

use super::{Item, Items, Owner, Target};
use crate::{
    Event,
    content::{BASE_ITEM, Content, ItemDef},
    world::Position,
};
use std::{mem::discriminant, sync::Arc};

impl Items {
    /// Nothing is lost: metadata is kept, a thing whose kind is gone stays as a placeholder until
    /// the kind is back, and what no longer fits lands where `ground_near` says, which is given
    /// where the thing was, or `None` if it was carried.
    pub(crate) fn refit(
        &mut self,
        content: Arc<Content>,
        mut ground_near: impl FnMut(Option<Position>) -> Position,
    ) {
        // Every container before its contents, and each heap from the bottom.
        let roots = self.iter().filter(|(_, item)| item.container().is_none());
        let mut order: Vec<_> = roots.map(|(key, _)| key).collect();
        order.sort_by_key(|key| self[*key].layer);
        let mut next = 0;
        while let Some(key) = order.get(next) {
            order.extend(self[*key].contents.iter());
            next += 1;
        }
        order.iter().rev().for_each(|key| self.detach(*key));

        self.content = content.clone();
        let mut spilled = 0;
        let mut land = |at| {
            spilled += 1;
            ground_near(at)
        };
        for &key in &order {
            let item = self.item_mut(key);
            item.def = successor(item, &content);
            for (name, default) in item.def.meta.iter() {
                // A value of a type that the key no longer has would mean nothing.
                if item.meta.get(name).map(discriminant) != Some(discriminant(default)) {
                    item.meta.insert(name, default.clone());
                }
            }
            // A kind that has become a container can no longer lie in a pile.
            let extra = if item.def.storage.is_some() { item.count - 1 } else { 0 };
            item.count -= extra;
            let former = item.owner;
            for _ in 0..extra {
                let twin = self[key].alike(1);
                let owner = self.owner_now(&twin, former, &mut land);
                self.insert(twin, owner);
            }
            let owner = self.owner_now(&self[key], former, &mut land);
            self.attach(key, owner);
        }
        // Innermost first, so that a device is not judged on parts that are yet to be.
        order.iter().rev().for_each(|key| self.rejudge(*key));
        self.disturbed.clear();
        self.unequip_what_has_left();
        self.events.push(Event::Reloaded { spilled });
    }

    fn owner_now(
        &self,
        item: &Item,
        former: Owner,
        ground_near: &mut impl FnMut(Option<Position>) -> Position,
    ) -> Owner {
        let Owner::Container(container, spot) = former else { return former };
        let to = Target::Inside(container, Some(spot));
        match self.check_newcomer(item, to) {
            Ok(()) => self.owner_at(to, self.content.size_of(&item.def.icon)),
            Err(_) => Owner::Ground(ground_near(self.position(container))),
        }
    }
}

fn successor(item: &Item, content: &Content) -> Arc<ItemDef> {
    let id = if item.owner == Owner::Player { &content.player.bag } else { &item.def.id };
    // A rename that is undone leaves the thing with an id that the content has never heard of.
    let known = [id].into_iter().chain(&item.def.was).find_map(|id| content.item(id));
    known.cloned().unwrap_or_else(|| {
        Arc::new(ItemDef {
            id: id.clone(),
            index: usize::MAX,
            was: item.def.was.clone(),
            name: format!("Unknown ({id})"),
            size: item.def.size,
            weight: item.def.weight,
            ..ItemDef::clone(&content.items[&BASE_ITEM.into()])
        })
    })
}
