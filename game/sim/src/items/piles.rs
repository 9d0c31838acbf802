//! Piles. All the things in one are identical, so one that is to differ leaves the pile first.

use super::{ItemKey, Items};
use crate::{Event, Refusal};

pub const MAX_PILE: u32 = 9999;

/// A merge that has passed its check.
#[must_use]
pub(crate) struct Merge {
    item: ItemKey,
    pile: ItemKey,
}

impl Items {
    fn check_alike(&self, item: ItemKey, pile: ItemKey) -> Result<(), Refusal> {
        let (one, other) = (self.get(item)?, self.get(pile)?);
        if item == pile {
            Err(Refusal::Tangled)
        } else if (&one.def.id, &one.meta, &one.name) != (&other.def.id, &other.meta, &other.name)
            || self.equipped().any(|key| key == item || key == pile)
        {
            Err(Refusal::Differs)
        } else if one.def.storage.is_some() {
            Err(Refusal::DoesNotPile)
        } else if one.count + other.count > MAX_PILE {
            Err(Refusal::PileFull)
        } else {
            Ok(())
        }
    }

    /// The things in the same container that could join this one.
    pub(crate) fn twins(&self, key: ItemKey) -> impl Iterator<Item = ItemKey> {
        let beside =
            self[key].container().into_iter().flat_map(|around| self[around].contents.iter());
        beside.filter(move |other| self.check_alike(*other, key).is_ok())
    }

    pub(crate) fn check_merge(&self, item: ItemKey, pile: ItemKey) -> Result<Merge, Refusal> {
        self.check_alike(item, pile)?;
        self.check_moves(vec![(item, self.place_of(pile)?)]).map(|_| Merge { item, pile })
    }

    pub(crate) fn merge(&mut self, Merge { item, pile }: Merge) {
        self.set_count(pile, self[pile].count + self[item].count);
        self.remove(item);
        self.events.push(Event::Merged { item, pile });
    }

    /// Makes `count` of a pile, which must be fewer than all, into an item of their own beside it.
    pub(crate) fn split(&mut self, pile: ItemKey, count: u32) -> ItemKey {
        let (part, rest) = (self[pile].alike(count), self[pile].count - count);
        self.set_count(pile, rest);
        let key = self.insert(part, self.beside(pile));
        self.events.push(Event::Spawned(key));
        key
    }

    /// The item itself, or one thing off it if it is a pile.
    pub(crate) fn single_out(&mut self, key: ItemKey) -> ItemKey {
        if self[key].count > 1 { self.split(key, 1) } else { key }
    }

    /// Ends `count` things of a pile, or a whole item that holds nothing.
    pub(crate) fn use_up(&mut self, key: ItemKey, count: u32) {
        match self[key].count - count {
            0 => self.remove(key),
            rest => self.set_count(key, rest),
        }
    }
}
