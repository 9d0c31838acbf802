//! All that is in reach, sorted by kind.
//!
//! With tens of thousands of things the time goes on waiting for memory, so they are read from
//! their heaps' listings, and only containers are fetched.

use crate::{
    Simulation,
    content::{Clause, Condition, Content},
    items::{Heap, ItemKey, Items, Listing},
};
use fxhash::FxHashMap;
use std::{iter::successors, mem::replace};

/// A search through fewer things than this is quicker to repeat than to remember.
const LONG_SEARCH: u32 = 64;
/// Ends a list that is linked by index.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Part,
    Tool,
    Station,
}

/// A count for each [`Role`].
type ByRole = [u32; 3];

/// One item or pile.
struct Lot<'a> {
    listing: &'a Listing,
    serves: ByRole,
    /// The next lot of the same kind.
    next: u32,
}

#[derive(Clone, Copy)]
struct Kind {
    first_lot: u32,
    totals: ByRole,
}

/// It has what the player carries and what stands or lies in reach, with all that is inside.
/// The parts in a device are left out, so that crafting never breaks one.
pub struct Supplies<'a> {
    pub(super) content: &'a Content,
    pub(super) items: &'a Items,
    kinds: Vec<Kind>,
    lots: Vec<Lot<'a>>,
    /// Each family's totals, once they have been asked for.
    families: Vec<Option<ByRole>>,
    /// What each long search found, and how many it was looking for.
    searches: FxHashMap<(usize, &'a [Condition], Role), (u32, u32)>,
}

impl<'a> Supplies<'a> {
    pub fn in_reach(game: &'a Simulation) -> Self {
        Self::without_one(game, None)
    }

    /// Only what `tray` holds, as if it all stood in reach.
    pub fn on(game: &'a Simulation, tray: ItemKey) -> Self {
        Self::among(game, game.items()[tray].contents.listings(), None)
    }

    /// Leaves out one thing of `spent`, which is about to be used up and so cannot be a tool.
    pub(crate) fn without_one(game: &'a Simulation, spent: Option<ItemKey>) -> Self {
        Self::among(game, game.in_reach(), spent)
    }

    fn among(
        game: &'a Simulation,
        outermost: impl Iterator<Item = &'a Listing>,
        spent: Option<ItemKey>,
    ) -> Self {
        let (content, items) = (&**game.content(), game.items());
        let mut kinds = vec![Kind { first_lot: END, totals: [0; 3] }; content.items.len()];
        let mut lots = Vec::new();
        let mut add = |listing: &'a Listing, is_spare: bool, stands: bool| {
            // A placeholder is of no kind.
            let Some(kind) = kinds.get_mut(listing.kind as usize) else { return };
            let count = listing.count - u32::from(Some(listing.key) == spent);
            let serves = [is_spare, true, stands].map(|does| count * u32::from(does));
            kind.totals = sum(kind.totals, serves);
            lots.push(Lot {
                listing,
                serves,
                next: replace(&mut kind.first_lot, lots.len() as u32),
            });
        };
        let equipped: Vec<_> = items.equipped().collect();
        let mut waiting = Vec::new();
        let mut visit = |listing: &'a Listing, stands: bool, waiting: &mut Vec<&'a Heap>| {
            // Whatever the player has filled, named or put on is theirs to keep.
            let mut is_spare = !listing.is_named && !equipped.contains(&listing.key);
            if listing.is_container {
                let item = &items[listing.key];
                is_spare &= item.contents.is_empty() && !item.is_fixed();
                waiting.extend(item.state.is_none().then_some(&item.contents));
            }
            add(listing, is_spare, stands);
        };
        for listing in outermost {
            visit(listing, listing.key != game.player().bag, &mut waiting);
        }
        while let Some(heap) = waiting.pop() {
            heap.listings().for_each(|listing| visit(listing, false, &mut waiting));
        }
        let families = vec![None; content.families.len()];
        Self { content, items, kinds, lots, families, searches: FxHashMap::default() }
    }

    /// How many things are of the family that `option` names, whatever its conditions.
    pub(super) fn in_family(&mut self, option: &Clause, role: Role) -> u32 {
        let kinds = self.content.families.kinds(option.family_index);
        let add_up =
            || kinds.iter().map(|kind| self.kinds[*kind as usize].totals).fold([0; 3], sum);
        self.families[option.family_index].get_or_insert_with(add_up)[role as usize]
    }

    /// How many things count for `option`, or `most` if that is fewer.
    pub(super) fn count(&mut self, option: &'a Clause, role: Role, most: u32) -> u32 {
        let in_family = self.in_family(option, role);
        if option.with.is_empty() || in_family == 0 {
            return in_family.min(most);
        }
        let search =
            (in_family > LONG_SEARCH).then_some((option.family_index, &option.with[..], role));
        match search.and_then(|search| self.searches.get(&search)) {
            Some(&(found, sought)) if found < sought || most <= sought => found.min(most),
            _ => {
                let found =
                    self.piles(option, role, most).map(|(_, count)| count).sum::<u32>().min(most);
                self.searches.extend(search.map(|search| (search, (found, most))));
                found
            }
        }
    }

    /// The items that count for `option`, each with its count, until there are `enough` things.
    pub(super) fn piles(
        &self,
        option: &Clause,
        role: Role,
        enough: u32,
    ) -> impl Iterator<Item = (ItemKey, u32)> {
        let lot = |index: u32| self.lots.get(index as usize);
        let of_kind = move |kind: &u32| {
            successors(lot(self.kinds[*kind as usize].first_lot), move |last| lot(last.next))
        };
        let counts = move |Lot { listing, serves, .. }: &&Lot| {
            let meets = |with: &Condition| {
                with.holds(&listing.meta, |state| self.items.is_in(listing.key, state))
            };
            serves[role as usize] > 0 && option.with.iter().all(meets)
        };
        let mut lots = self
            .content
            .families
            .kinds(option.family_index)
            .iter()
            .flat_map(of_kind)
            .filter(counts);
        let mut found = 0_u32;
        std::iter::from_fn(move || {
            let Lot { listing, serves, .. } = (found < enough).then(|| lots.next())??;
            found = found.saturating_add(serves[role as usize]);
            Some((listing.key, serves[role as usize]))
        })
    }
}

fn sum(one: ByRole, other: ByRole) -> ByRole {
    [0, 1, 2].map(|role| one[role].saturating_add(other[role]))
}
