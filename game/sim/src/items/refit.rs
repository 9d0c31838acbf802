//! Carries items over to changed definitions, in a running game and from a save alike.
//!
//! Nothing is lost: metadata is kept, a thing whose kind is gone stays as a placeholder until the
//! kind is back, and what no longer fits lands on the ground.

use super::{Item, ItemKey, Items, Owner, Target};
use crate::{
    Event,
    content::{BASE_ITEM, Content, Grams, ItemDef, ItemId, Meta, Storage},
    world::Position,
};
use serde::{Deserialize, Serialize};
use std::{mem::discriminant, sync::Arc};

/// Enough of a kind to find it again, or else to stand in for it.
#[derive(Serialize, Deserialize)]
pub(super) struct Likeness {
    id: ItemId,
    was: Vec<ItemId>,
    size: u32,
    weight: Grams,
    /// Its room and its floor.
    storage: Option<(u32, [i32; 2])>,
    pub meta: Meta,
}

impl Likeness {
    pub fn of(def: &ItemDef) -> Self {
        Self {
            id: def.id.clone(),
            was: def.was.clone(),
            size: def.size,
            weight: def.weight,
            storage: def.storage.as_ref().map(|storage| (storage.room, storage.area)),
            meta: def.meta.clone(),
        }
    }

    pub fn find_in(&self, content: &Content) -> Arc<ItemDef> {
        // A rename that is undone leaves the thing with an id that the content has never heard of.
        let known = [&self.id].into_iter().chain(&self.was).find_map(|id| content.item(id));
        known.cloned().unwrap_or_else(|| {
            let bags = self.storage.zip(content.items[&content.player.bag].storage.clone());
            Arc::new(ItemDef {
                id: self.id.clone(),
                index: ItemDef::UNLISTED,
                was: self.was.clone(),
                name: format!("Unknown ({})", self.id),
                size: self.size,
                weight: self.weight,
                storage: bags.map(|((room, area), Storage { skin, .. })| Storage {
                    room,
                    area,
                    skin,
                    weight_limit: None,
                    accepts: Vec::new(),
                }),
                ..ItemDef::clone(&content.items[&BASE_ITEM.into()])
            })
        })
    }
}

impl Items {
    pub(crate) fn refit(
        &mut self,
        content: Arc<Content>,
        spillway: impl FnMut(Option<Position>) -> Position,
    ) {
        let roots = self.iter().filter(|(_, item)| item.container().is_none());
        let mut roots: Vec<_> = roots.map(|(key, _)| key).collect();
        roots.sort_by_key(|key| self[*key].layer);
        let order = self.with_contents(roots);
        order.iter().rev().for_each(|key| self.detach(*key));

        self.content = content.clone();
        for &key in &order {
            let def = &mut self.item_mut(key).def;
            let mut likeness = Likeness::of(def);
            // A designer who deletes a container while playing sees it give up its contents.
            likeness.storage.take_if(|_| !def.is_placeholder());
            *def = likeness.find_in(&content);
        }
        let spilled = self.readmit(&order, spillway);
        self.unequip_what_has_left();
        self.events.push(Event::Reloaded { spilled });
    }

    /// `roots` and all that they hold: every container before its contents, and each heap from the
    /// bottom.
    pub(super) fn with_contents(&self, mut roots: Vec<ItemKey>) -> Vec<ItemKey> {
        let mut next = 0;
        while let Some(key) = roots.get(next) {
            roots.extend(self[*key].contents.iter());
            next += 1;
        }
        roots
    }

    /// Attaches loose items, in that order, exactly where they were if their kinds still allow it.
    /// Returns how many went where `spillway` says instead.
    pub(super) fn readmit(
        &mut self,
        order: &[ItemKey],
        mut spillway: impl FnMut(Option<Position>) -> Position,
    ) -> usize {
        let bag = self.content.items[&self.content.player.bag].clone();
        let mut spilled = 0;
        let mut land = |at| {
            spilled += 1;
            spillway(at)
        };
        for &key in order {
            let item = self.item_mut(key);
            if item.owner == Owner::Player {
                item.def = bag.clone();
            }
            for (name, default) in item.def.meta.iter() {
                // A value of a type that the key no longer has would mean nothing.
                if item.meta.get(name).map(discriminant) != Some(discriminant(default)) {
                    item.meta.insert(name, default.clone());
                }
            }
            // A kind that has become a container can no longer lie in a pile.
            let extra = if item.def.storage.is_some() { item.count - 1 } else { 0 };
            item.count -= extra;
            let (former, layer) = (item.owner, item.layer);
            for _ in 0..extra {
                let twin = self[key].alike(1);
                let owner = self.owner_now(&twin, former, &mut land);
                self.insert(twin, owner);
            }
            match (former, self.owner_now(&self[key], former, &mut land)) {
                (Owner::Container(..), ground @ Owner::Ground(_)) => self.attach(key, ground),
                (_, owner) => self.attach_at(key, owner, layer),
            }
        }
        // Innermost first, so that a device is not judged on parts that are yet to be.
        order.iter().rev().for_each(|key| self.rejudge(*key));
        self.disturbed.clear();
        spilled
    }

    fn owner_now(
        &self,
        item: &Item,
        former: Owner,
        spillway: &mut impl FnMut(Option<Position>) -> Position,
    ) -> Owner {
        let Owner::Container(container, spot) = former else { return former };
        let to = Target::Inside(container, Some(spot));
        if self.check_newcomer(item, to).is_err() {
            return Owner::Ground(spillway(self.position(container)));
        }
        // It was laid down with any one of its icons, and must not be nudged for another.
        let sizes = item.def.icons().map(|(_, icon)| self.content.size_of(icon));
        let smallest = sizes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        self.owner_at(to, smallest.unwrap_or_default())
    }

    /// Gives a thing that is inside no other a new place, unless it is there already.
    pub(crate) fn relocate(&mut self, key: ItemKey, owner: Owner) {
        if self[key].owner != owner {
            self.detach(key);
            self.attach(key, owner);
        }
    }
}
