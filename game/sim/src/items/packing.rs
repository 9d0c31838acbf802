//! Copies the items of one page for a save, puts them back, and knows which pages have changed.

use super::{Heap, Item, ItemKey, Items, Owner, refit::Likeness};
use crate::{
    content::{DeviceState, LootId, Meta},
    save::Page,
    world::{LevelId, Position},
};
use fxhash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::mem;

/// Finding an item's page takes a walk up its containers, so that waits until a save asks.
#[derive(Debug, Default)]
pub(super) struct Unsaved {
    pub items: FxHashSet<ItemKey>,
    /// Those that something has left.
    pub pages: FxHashSet<Page>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Pack {
    kinds: Vec<Likeness>,
    /// Every container before its contents.
    items: Vec<Packed>,
    /// For a lot, how many items it has had.
    made: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    key: ItemKey,
    /// An index into [`Pack::kinds`].
    kind: usize,
    count: u32,
    owner: Owner,
    layer: u64,
    /// Only if it differs from what its kind began with when it was saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    meta: Option<Meta>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    state: Option<DeviceState>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_on: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    loot: Option<LootId>,
}

impl Pack {
    /// The level that its things are in. The bag is in none.
    pub fn level(&self) -> Option<LevelId> {
        match self.items.first()?.owner {
            Owner::Ground(at) | Owner::Level(_, at) => Some(at.level),
            Owner::Player | Owner::Container(..) => None,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = ItemKey> {
        self.items.iter().map(|packed| packed.key)
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.made.is_none()
    }
}

impl Items {
    pub(crate) fn mark_unsaved(&mut self, page: Page) {
        self.unsaved.pages.insert(page);
    }

    /// The pages that have changed since this was last asked.
    pub(crate) fn take_unsaved(&mut self) -> Vec<Page> {
        let Unsaved { items, mut pages } = mem::take(&mut self.unsaved);
        pages.extend(items.into_iter().filter_map(|key| self.page_of(key)));
        let mut pages = Vec::from_iter(pages);
        pages.sort_unstable();
        pages
    }

    /// Those of the bag, of the level's own containers, and of each device that is on.
    pub(crate) fn restless_pages(&self) -> impl Iterator<Item = Page> {
        let fixed = self.fixed.iter().filter(|key| key.lot().is_none());
        fixed.chain(self.running()).filter_map(|key| self.page_of(key))
    }

    /// An untouched lot has none, since it can be made again.
    pub(crate) fn page_of(&self, key: ItemKey) -> Option<Page> {
        self.get(key).ok()?;
        let root = self.outermost(key);
        self.page_at(root, self[root].owner)
    }

    pub(super) fn page_at(&self, key: ItemKey, owner: Owner) -> Option<Page> {
        match (owner, key.lot()) {
            (Owner::Container(..), _) => None,
            (Owner::Ground(at), _) => Some(Page::Chunk(at.level, at.chunk)),
            (_, Some(lot)) => self.touched.contains_key(&lot).then_some(Page::Lot(lot)),
            (_, None) => Some(Page::Fixture(key)),
        }
    }

    pub(crate) fn pack(&self, page: Page) -> Pack {
        let is_here = |key: &ItemKey| self.page_at(*key, self[*key].owner) == Some(page);
        let (roots, made) = match page {
            Page::Chunk(level, at) => {
                (self.ground_in(level, at).flat_map(Heap::iter).collect(), None)
            }
            Page::Fixture(key) => {
                (self.get(key).map(|_| key).into_iter().filter(is_here).collect(), None)
            }
            Page::Lot(lot) => {
                let own = self.fixed.iter().filter(|key| key.lot() == Some(lot));
                (own.collect(), self.touched.get(&lot).copied())
            }
        };
        let (mut kinds, mut known) = (Vec::new(), FxHashMap::default());
        let mut pack = |key| {
            // Naming every field makes a new one an error here. The ledger works the last four out.
            let Item {
                def,
                count,
                meta,
                name,
                owner,
                state,
                is_on,
                loot,
                layer,
                contents: _,
                filled: _,
                load: _,
                inside: _,
            } = &self[key];
            let kind = *known.entry(std::sync::Arc::as_ptr(def)).or_insert_with(|| {
                kinds.push(Likeness::of(def));
                kinds.len() - 1
            });
            Packed {
                key,
                kind,
                count: *count,
                owner: *owner,
                layer: *layer,
                meta: (*meta != def.meta).then(|| meta.clone()),
                name: name.clone(),
                state: *state,
                is_on: *is_on,
                loot: loot.clone(),
            }
        };
        let items = self.with_contents(roots).into_iter().map(&mut pack).collect();
        Pack { kinds, items, made }
    }

    /// Returns how many things no longer fitted, and went where `spillway` says.
    pub(crate) fn unpack(
        &mut self,
        page: Page,
        Pack { kinds, items, made }: Pack,
        spillway: impl FnMut(Option<Position>) -> Position,
    ) -> usize {
        if let (Page::Lot(lot), Some(made)) = (page, made) {
            self.touched.insert(lot, made);
        }
        let (unsaved, layers) = (mem::take(&mut self.unsaved), self.tally.layers);
        let defs: Vec<_> = kinds.iter().map(|kind| kind.find_in(&self.content)).collect();
        let order: Vec<_> = items.iter().map(|packed| packed.key).collect();
        for Packed { key, kind, count, owner, layer, meta, name, state, is_on, loot } in items {
            let meta = meta.unwrap_or_else(|| kinds[kind].meta.clone());
            let item = Item::new(defs[kind].clone(), count, meta);
            self.all.insert(key, Box::new(Item { owner, layer, name, state, loot, ..item }));
            if is_on {
                self.set_on(key, true);
            }
        }
        let spilled = self.readmit(&order, spillway);
        // Unless a thing was made or moved, the page as it is saved would wake the same again.
        let own = mem::replace(&mut self.unsaved, unsaved);
        if self.tally.layers != layers {
            self.unsaved.items.extend(own.items);
        }
        spilled
    }
}
