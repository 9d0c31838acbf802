//! Shares things out among clauses that may want the same ones, as "2 fuel" and "1 stick" do.
//! It is a bipartite matching, so it finds a way whenever there is one.

use crate::items::ItemKey;
use std::collections::BTreeMap;

pub(super) struct Claim {
    /// Those that it can take from, each with its count.
    pub piles: Vec<(ItemKey, u32)>,
    pub takes: u32,
    pub is_used_up: bool,
}

/// How many of each pile are used up, if every claim can have its own things.
pub(super) fn share_out(claims: &[Claim]) -> Option<Vec<(ItemKey, u32)>> {
    let mut used = BTreeMap::new();
    for (key, _) in Shares::of(claims)?.given.into_iter().filter(|(_, to)| claims[*to].is_used_up) {
        *used.entry(key).or_default() += 1;
    }
    Some(used.into_iter().collect())
}

struct Shares<'a> {
    claims: &'a [Claim],
    /// One entry for each thing given: its pile, and the claim that has it.
    given: Vec<(ItemKey, usize)>,
    /// How many of each pile those are.
    taken: BTreeMap<ItemKey, u32>,
}

impl<'a> Shares<'a> {
    fn of(claims: &'a [Claim]) -> Option<Self> {
        let mut shares = Self { claims, given: Vec::new(), taken: BTreeMap::new() };
        let mut units =
            claims.iter().enumerate().flat_map(|(to, claim)| (0..claim.takes).map(move |_| to));
        units.all(|to| shares.give_one(to, &mut 0)).then_some(shares)
    }

    /// Finds one more thing for the claim `to`, if need be from a claim that can make do with
    /// another. `asked` has a bit for each claim that this search has already tried.
    fn give_one(&mut self, to: usize, asked: &mut u64) -> bool {
        *asked |= 1 << to;
        let piles = &self.claims[to].piles;
        let is_spare = |(key, count): &&(ItemKey, u32)| self.taken.get(key).unwrap_or(&0) < count;
        // From the last that this claim took, since those before it are spent.
        let last = self.given.iter().rfind(|(_, claim)| *claim == to);
        let start = last.and_then(|(key, _)| piles.iter().position(|(other, _)| other == key));
        let (before, after) = piles.split_at(start.unwrap_or(0));
        if let Some((key, _)) = after.iter().chain(before).find(is_spare) {
            self.given.push((*key, to));
            *self.taken.entry(*key).or_default() += 1;
            return true;
        }
        (0..self.given.len()).any(|index| {
            let (key, holder) = self.given[index];
            let yields = *asked & 1 << holder == 0
                && piles.iter().any(|(other, _)| *other == key)
                && self.give_one(holder, asked);
            if yields {
                self.given[index].1 = to;
            }
            yields
        })
    }
}
