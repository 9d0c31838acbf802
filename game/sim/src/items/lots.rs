//! The items of a landmark, which are made when the player comes near and forgotten when they
//! leave, unless they have touched one.
//!
//! A lot's keys and layers come from its number, so making and forgetting it leaves no trace, and it
//! is the same in whatever order the world is visited.

use super::{ItemKey, Items};
use crate::save::Page;
use std::ops::Range;

/// A lot's key is this flag, its number, and then this many bits that count its items.
const FLAG: u64 = 1 << 62;
const COUNT_BITS: u32 = 20;
/// Whatever the player lays down lies over all that a lot began with.
pub(super) const FIRST_LAYER: u64 = FLAG << 1;

impl ItemKey {
    /// The number of the landmark that it came from.
    pub fn lot(self) -> Option<u32> {
        (self.0 >= FLAG).then_some((self.0 >> COUNT_BITS) as u32)
    }

    pub(crate) fn all_of_lot(lot: u32) -> Range<Self> {
        let first = FLAG | u64::from(lot) << COUNT_BITS;
        Self(first)..Self(first + (1 << COUNT_BITS))
    }
}

impl Items {
    /// Whether it is only there because the player is near.
    pub fn is_untouched(&self, key: ItemKey) -> bool {
        key.lot().is_some_and(|lot| self.untouched.contains_key(&lot))
    }

    /// Keeps the item's lot for good.
    pub(crate) fn touch(&mut self, key: ItemKey) {
        if let Some((lot, count)) = key.lot().and_then(|lot| self.untouched.remove_entry(&lot)) {
            self.touched.insert(lot, count);
            self.mark_unsaved(Page::Lot(lot));
        }
    }

    pub(crate) fn has_lot(&self, lot: u32) -> bool {
        self.untouched.contains_key(&lot) || self.touched.contains_key(&lot)
    }

    pub(crate) fn untouched_lots(&self) -> impl Iterator<Item = u32> {
        self.untouched.keys().copied()
    }

    /// All that `make` makes is of this lot, and nothing is told of it.
    pub(crate) fn add_to_lot(&mut self, lot: u32, make: impl FnOnce(&mut Self)) {
        let (former, events) = ((self.tally.made, self.tally.layers), self.events.len());
        let first = ItemKey::all_of_lot(lot).start.0;
        let last = first + self.touched.get(&lot).unwrap_or(&0);
        (self.tally.made, self.tally.layers) = (last, last);
        self.stocked = 0;
        make(self);
        self.settle();
        let is_touched = self.touched.contains_key(&lot);
        let lots = if is_touched { &mut self.touched } else { &mut self.untouched };
        lots.insert(lot, self.tally.made - first);
        (self.tally.made, self.tally.layers) = former;
        self.events.truncate(events);
    }

    pub(crate) fn forget_lot(&mut self, lot: u32) {
        let (first, count) = (ItemKey::all_of_lot(lot).start.0, self.untouched.remove(&lot));
        // Contents were made after their containers.
        (1..=count.unwrap_or(0)).rev().for_each(|index| self.remove(ItemKey(first + index)));
        self.settle();
    }
}
