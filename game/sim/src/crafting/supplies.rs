//! All that is in reach, sorted by kind.

use crate::{
    Simulation,
    content::{Clause, Condition, Content, ItemId, LabelId, State},
    items::{Item, ItemKey, Items},
};
use fxhash::FxHashMap;
use std::rc::Rc;

/// A search goes on to find this many, so that most recipes can share its result.
const FEWEST_SOUGHT: u32 = 32;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Part,
    Tool,
    Station,
}

/// Some of the things that count for a clause.
pub(super) struct Found {
    /// Each with its count.
    pub piles: Vec<(ItemKey, u32)>,
    pub total: u32,
    /// Whether there are no more.
    is_all: bool,
}

struct Entry<'a> {
    key: ItemKey,
    item: &'a Item,
    is_carried: bool,
    /// The index of the next entry of the same kind.
    next: u32,
}

type Search<'a> = (Option<&'a ItemId>, Option<&'a LabelId>, &'a [Condition], Role);

/// It has what the player carries and what stands or lies in reach, with all that is inside.
/// The parts in a device are left out, so that crafting never breaks one.
pub struct Supplies<'a> {
    pub(super) content: &'a Content,
    items: &'a Items,
    entries: Vec<Entry<'a>>,
    /// The index of each kind's first entry.
    first: Vec<u32>,
    searches: FxHashMap<Search<'a>, Rc<Found>>,
}

impl<'a> Supplies<'a> {
    pub fn in_reach(game: &'a Simulation) -> Self {
        let (content, items) = (&**game.content(), game.items());
        let entry = |key, is_carried| Entry { key, item: &items[key], is_carried, next: END };
        let mut entries: Vec<_> =
            game.in_reach().map(|key| entry(key, key == game.player().bag)).collect();
        let mut next = 0;
        while let Some(&Entry { item, is_carried, .. }) = entries.get(next) {
            if item.state.is_none() {
                entries.extend(item.contents.iter().map(|key| entry(key, is_carried)));
            }
            next += 1;
        }
        let mut first = vec![END; content.items.len()];
        for (index, entry) in entries.iter_mut().enumerate().rev() {
            // A placeholder is of no kind.
            if let Some(first) = first.get_mut(entry.item.def.index) {
                entry.next = std::mem::replace(first, index as u32);
            }
        }
        Self { content, items, entries, first, searches: FxHashMap::default() }
    }

    /// At least `wanted` things that count for `clause`, or else all that there are.
    pub(super) fn find(&mut self, clause: &'a Clause, role: Role, wanted: u32) -> Rc<Found> {
        let search = (clause.item.as_ref(), clause.tag.as_ref(), &clause.with[..], role);
        let known =
            self.searches.get(&search).filter(|found| found.is_all || found.total >= wanted);
        if let Some(found) = known {
            return found.clone();
        }
        let of_kind = |kind: &usize| {
            let entry = |index: u32| self.entries.get(index as usize);
            std::iter::successors(entry(self.first[*kind]), move |last| entry(last.next))
        };
        let mut found = Found { piles: Vec::new(), total: 0, is_all: true };
        for entry in self.content.kinds_in(clause).iter().flat_map(of_kind) {
            let meets = |with: &Condition| {
                with.holds(&entry.item.meta, |state| self.items.is_in(entry.key, state))
            };
            if found.total >= wanted.max(FEWEST_SOUGHT) {
                found.is_all = false;
                break;
            } else if clause.with.iter().all(meets) && self.can_serve(entry, role) {
                found.piles.push((entry.key, entry.item.count));
                found.total += entry.item.count;
            }
        }
        self.searches.entry(search).insert_entry(found.into()).get().clone()
    }

    fn can_serve(&self, Entry { key, item, is_carried, .. }: &Entry, role: Role) -> bool {
        match role {
            // Whatever the player has filled, named or put on is theirs to keep.
            Role::Part => {
                item.contents.is_empty()
                    && !item.is_fixed()
                    && item.given_name().is_none()
                    && !(*is_carried && self.items.is_in(*key, State::Equipped))
            }
            Role::Tool => true,
            Role::Station => !is_carried && item.container().is_none(),
        }
    }
}
