//! All that is in reach, sorted by kind.

use crate::{
    Simulation,
    content::{Clause, Condition, Content, State},
    items::{Item, ItemKey, Items},
};
use fxhash::FxHashMap;

/// A search through fewer things than this is quicker to repeat than to remember.
const LONG_SEARCH: u32 = 64;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Part,
    Tool,
    Station,
}

/// Something for each [`Role`].
type ByRole<T> = [T; 3];

struct Entry<'a> {
    key: ItemKey,
    item: &'a Item,
    kind: usize,
    /// How many things it has to offer.
    serves: ByRole<u32>,
    /// The index of the next entry of the same kind.
    next: u32,
}

#[derive(Clone, Copy)]
struct Kind {
    first_entry: u32,
    totals: ByRole<u32>,
}

/// It has what the player carries and what stands or lies in reach, with all that is inside.
/// The parts in a device are left out, so that crafting never breaks one.
pub struct Supplies<'a> {
    pub(super) content: &'a Content,
    pub(super) items: &'a Items,
    entries: Vec<Entry<'a>>,
    kinds: Vec<Kind>,
    /// Each family's totals, once they have been asked for.
    families: Vec<Option<ByRole<u32>>>,
    /// What each long search found, and how many it was looking for.
    searches: FxHashMap<(usize, &'a [Condition], Role), (u32, u32)>,
}

impl<'a> Supplies<'a> {
    pub fn in_reach(game: &'a Simulation) -> Self {
        let (content, items) = (&**game.content(), game.items());
        let equipped: Vec<_> = items.equipped().collect();
        let entry = |key| {
            let item = &items[key];
            // Whatever the player has filled, named or put on is theirs to keep.
            let is_spare = item.contents.is_empty()
                && !item.is_fixed()
                && item.name.is_none()
                && !equipped.contains(&key);
            let stands = item.container().is_none() && !items.is_in(key, State::Carried);
            let serves = [is_spare, true, stands].map(|does| item.count * u32::from(does));
            Entry { key, item, kind: item.kind, serves, next: END }
        };
        let mut entries: Vec<_> = game.in_reach().map(entry).collect();
        let mut next = 0;
        while let Some(&Entry { item, serves, .. }) = entries.get(next) {
            // A spare thing is empty, and need not be fetched again to see that.
            if serves[Role::Part as usize] == 0 && item.state.is_none() {
                entries.extend(item.contents.iter().map(entry));
            }
            next += 1;
        }

        let mut kinds = vec![Kind { first_entry: END, totals: [0; 3] }; content.items.len()];
        for (index, entry) in entries.iter_mut().enumerate().rev() {
            // A placeholder is of no kind.
            if let Some(kind) = kinds.get_mut(entry.kind) {
                entry.next = std::mem::replace(&mut kind.first_entry, index as u32);
                kind.totals = sum(kind.totals, entry.serves);
            }
        }
        let families = vec![None; content.families.len()];
        Self { content, items, entries, kinds, families, searches: FxHashMap::default() }
    }

    /// How many things are of the family that `option` names, whatever its conditions.
    pub(super) fn in_family(&mut self, option: &Clause, role: Role) -> u32 {
        let kinds = self.content.families.kinds(option.family_index);
        let add_up = || kinds.iter().map(|kind| self.kinds[*kind].totals).fold([0; 3], sum);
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

    /// The piles that count for `option`, each with its count, until there are `enough` things.
    pub(super) fn piles(
        &self,
        option: &Clause,
        role: Role,
        enough: u32,
    ) -> impl Iterator<Item = (ItemKey, u32)> {
        let entry = |index: u32| self.entries.get(index as usize);
        let of_kind = move |kind: &usize| {
            std::iter::successors(entry(self.kinds[*kind].first_entry), move |last| {
                entry(last.next)
            })
        };
        let counts = move |entry: &&Entry| {
            let meets = |with: &Condition| {
                with.holds(&entry.item.meta, |state| self.items.is_in(entry.key, state))
            };
            entry.serves[role as usize] > 0 && option.with.iter().all(meets)
        };
        let mut piles = self
            .content
            .families
            .kinds(option.family_index)
            .iter()
            .flat_map(of_kind)
            .filter(counts);
        let mut found = 0;
        std::iter::from_fn(move || {
            let entry = (found < enough).then(|| piles.next())??;
            found = entry.serves[role as usize].saturating_add(found);
            Some((entry.key, entry.serves[role as usize]))
        })
    }
}

fn sum(one: ByRole<u32>, other: ByRole<u32>) -> ByRole<u32> {
    [0, 1, 2].map(|role| one[role].saturating_add(other[role]))
}
