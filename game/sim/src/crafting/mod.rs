//! What can be made from what is in reach.
//!
//! Reach is walked once and sorted by kind. Most clauses are then answered from totals, and one
//! with conditions looks only at the kinds that it names, until it has found enough.

mod share;
mod supplies;

pub use supplies::Supplies;

use crate::{
    Refusal,
    content::{Clause, RecipeDef, RecipeId, Requirement},
    items::ItemKey,
};
use share::Claim;
use supplies::Role;

/// One line of the crafting list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer<'a> {
    pub recipe: &'a RecipeId,
    /// How many of its clauses are not met. With none, it can be made.
    pub missing: usize,
}

type Need<'a> = (&'a Clause, Role);

fn needs(recipe: &RecipeDef) -> impl Iterator<Item = Need<'_>> + Clone {
    let parts = recipe.uses.iter().map(|clause| (clause, Role::Part));
    let tools = recipe.tools.iter().map(|clause| (clause, Role::Tool));
    parts.chain(tools).chain(recipe.station.iter().map(|clause| (clause, Role::Station)))
}

impl<'a> Supplies<'a> {
    /// Every recipe: those that can be made, then those that lack least.
    pub fn offers(&mut self) -> Vec<Offer<'a>> {
        let mut room = Vec::new();
        let offers = self
            .content
            .recipes
            .iter()
            .map(|(recipe, def)| Offer { recipe, missing: self.missing(needs(def), &mut room) });
        let mut offers: Vec<_> = offers.collect();
        offers.sort_by_key(|offer| offer.missing);
        offers
    }

    /// Each clause of `recipe`, in the words that the player reads.
    pub fn explain(&mut self, recipe: &'a RecipeDef) -> Vec<Requirement> {
        self.explain_needs(&needs(recipe).collect::<Vec<_>>())
    }

    /// The things that `recipe` would use up, with how many of each.
    pub fn parts_for(&mut self, recipe: &'a RecipeDef) -> Result<Vec<(ItemKey, u32)>, Refusal> {
        self.set_aside(&needs(recipe).collect::<Vec<_>>())
    }

    pub(crate) fn check_tools(&mut self, tools: &'a [Clause]) -> Result<(), Refusal> {
        self.set_aside(&tools.iter().map(|clause| (clause, Role::Tool)).collect::<Vec<_>>())
            .map(drop)
    }

    fn set_aside(&mut self, needs: &[Need<'a>]) -> Result<Vec<(ItemKey, u32)>, Refusal> {
        self.try_combinations(needs, true, &mut Vec::new()).ok_or_else(|| {
            let unmet = self.explain_needs(needs).into_iter().filter(|need| !need.met);
            Refusal::Lacking(unmet.map(|need| need.text).collect::<Vec<_>>().join("; "))
        })
    }

    /// `chosen` is only room to work in.
    fn missing(
        &mut self,
        needs: impl Iterator<Item = Need<'a>> + Clone,
        chosen: &mut Vec<Need<'a>>,
    ) -> usize {
        chosen.clear();
        let mut unmet = 0;
        for (clause, role) in needs.clone() {
            match clause.options().iter().find(|option| option.holds(self.found(option, role))) {
                Some(option) => chosen.push((option, role)),
                None => unmet += 1,
            }
        }
        if unmet > 0 || self.is_plainly_enough(chosen) {
            return unmet;
        }
        // Each is met alone, but two of them may want the same thing.
        usize::from(self.try_combinations(&Vec::from_iter(needs), false, &mut Vec::new()).is_none())
    }

    /// Whether each of `chosen` is left enough when those with less to choose from go first.
    /// It nearly always settles the matter, and needs only counts.
    fn is_plainly_enough(&mut self, chosen: &mut [Need<'a>]) -> bool {
        chosen.sort_by_key(|(option, role)| self.in_family(option, *role));
        let families = &self.content.families;
        chosen.iter().enumerate().all(|(index, &(option, role))| {
            let rivals = chosen[..index]
                .iter()
                .filter(|(other, _)| families.may_overlap(option.family_index, other.family_index));
            let lost: u32 = rivals.map(|(other, _)| other.takes()).sum();
            let wanted = lost + option.takes();
            lost == 0 || option.takes() == 0 || self.count(option, role, wanted) == wanted
        })
    }

    fn explain_needs(&mut self, needs: &[Need<'a>]) -> Vec<Requirement> {
        let content = self.content;
        let explain = |&(clause, role): &Need<'a>| {
            let mut line = clause.explain(content, |option| match option.takes() {
                0 => self.count(option, role, u32::MAX),
                _ => self.found(option, role),
            });
            line.text += match role {
                Role::Part => "",
                Role::Tool => " (tool)",
                Role::Station => " (nearby)",
            };
            line
        };
        let mut lines: Vec<_> = needs.iter().map(explain).collect();
        if lines.iter().all(|line| line.met)
            && self.missing(needs.iter().copied(), &mut Vec::new()) > 0
        {
            lines.push(Requirement {
                text: "More, since one thing counts only once".into(),
                met: false,
            });
        }
        lines
    }

    /// How many things count for `option`. A surplus is not counted, since it is left alone.
    fn found(&mut self, option: &'a Clause, role: Role) -> u32 {
        let takes = option.takes();
        self.count(option, role, if takes > 0 { takes } else { option.count + 1 })
    }

    /// Picks an option of each of `needs` in every way, until things can be shared out among them.
    /// If `is_choosy`, the most used things go first: the flat battery, the stale food.
    fn try_combinations(
        &mut self,
        needs: &[Need<'a>],
        is_choosy: bool,
        claims: &mut Vec<Claim>,
    ) -> Option<Vec<(ItemKey, u32)>> {
        let Some(&(clause, role)) = needs.get(claims.len()) else {
            return share::share_out(claims);
        };
        // With as many as the whole recipe takes, no other clause can leave this one short.
        let most_of = |(clause, _): &Need| clause.options().iter().map(Clause::takes).max();
        let plenty = needs.iter().filter_map(most_of).sum();
        clause.options().iter().find_map(|option| {
            option.holds(self.found(option, role)).then_some(())?;
            let sought = if is_choosy && role == Role::Part { u32::MAX } else { plenty };
            let mut piles: Vec<_> = self.piles(option, role, sought).collect();
            if is_choosy {
                let use_of =
                    |key: ItemKey| self.items[key].meta.distance(&self.items[key].def.meta);
                piles.sort_by(|a, b| use_of(b.0).total_cmp(&use_of(a.0)).then(a.0.cmp(&b.0)));
                piles.truncate(plenty as usize);
            }
            claims.push(Claim { piles, takes: option.takes(), is_used_up: role == Role::Part });
            let parts = self.try_combinations(needs, is_choosy, claims);
            claims.pop();
            parts
        })
    }
}
