//! What can be made from what is in reach.
//!
//! Reach is walked once and sorted by kind. A clause then looks only at the kinds that it names,
//! and stops as soon as it has found all that its recipe could need.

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

fn needs(recipe: &RecipeDef) -> impl Iterator<Item = Need<'_>> {
    let parts = recipe.uses.iter().map(|clause| (clause, Role::Part));
    let tools = recipe.tools.iter().map(|clause| (clause, Role::Tool));
    parts.chain(tools).chain(recipe.station.iter().map(|clause| (clause, Role::Station)))
}

impl<'a> Supplies<'a> {
    /// Every recipe: those that can be made, then those that lack least.
    pub fn offers(&mut self) -> Vec<Offer<'a>> {
        let mut listed = Vec::new();
        let offers = self.content.recipes.iter().map(|(recipe, def)| {
            listed.clear();
            listed.extend(needs(def));
            Offer { recipe, missing: self.missing(&listed) }
        });
        let mut offers: Vec<_> = offers.collect();
        offers.sort_by_key(|offer| offer.missing);
        offers
    }

    /// Each clause of `recipe`, in the words that the player reads.
    pub fn explain(&mut self, recipe: &'a RecipeDef) -> Vec<Requirement> {
        self.explain_needs(&needs(recipe).collect::<Vec<_>>())
    }

    /// The things that `recipe` would use up, with how many of each.
    pub(crate) fn parts_for(
        &mut self,
        recipe: &'a RecipeDef,
    ) -> Result<Vec<(ItemKey, u32)>, Refusal> {
        self.set_aside(&needs(recipe).collect::<Vec<_>>())
    }

    pub(crate) fn check_tools(&mut self, tools: &'a [Clause]) -> Result<(), Refusal> {
        self.set_aside(&tools.iter().map(|clause| (clause, Role::Tool)).collect::<Vec<_>>())
            .map(drop)
    }

    fn set_aside(&mut self, needs: &[Need<'a>]) -> Result<Vec<(ItemKey, u32)>, Refusal> {
        let mut parts = None;
        self.try_combinations(needs, &mut Vec::new(), &mut |claims| {
            parts = share::share_out(claims);
            parts.is_some()
        });
        parts.ok_or_else(|| {
            let unmet = self.explain_needs(needs).into_iter().filter(|need| !need.met);
            Refusal::Lacking(unmet.map(|need| need.text).collect::<Vec<_>>().join("; "))
        })
    }

    fn missing(&mut self, needs: &[Need<'a>]) -> usize {
        if self.try_combinations(needs, &mut Vec::new(), &mut share::is_enough) {
            return 0;
        }
        let is_unmet = |(clause, role): &&Need<'a>| {
            !clause.options().iter().any(|option| option.holds(self.count(option, *role)))
        };
        // Each may be met alone while two of them want the same thing.
        needs.iter().filter(is_unmet).count().max(1)
    }

    fn explain_needs(&mut self, needs: &[Need<'a>]) -> Vec<Requirement> {
        let content = self.content;
        let explain = |&(clause, role): &Need<'a>| {
            let mut line = clause.explain(content, |option| self.count(option, role));
            line.text += match role {
                Role::Part => "",
                Role::Tool => " (tool)",
                Role::Station => " (nearby)",
            };
            line
        };
        let mut lines: Vec<_> = needs.iter().map(explain).collect();
        if lines.iter().all(|line| line.met) && self.missing(needs) > 0 {
            lines.push(Requirement {
                text: "More, since one thing counts only once".into(),
                met: false,
            });
        }
        lines
    }

    /// How many things count for `option`. A surplus is not counted, since it is left alone.
    fn count(&mut self, option: &'a Clause, role: Role) -> u32 {
        let most = match option.takes() {
            0 => option.count + 1,
            takes => takes,
        };
        self.find(option, role, most).total.min(most)
    }

    /// Picks an option of each of `needs` in every way, until `works` accepts the claims.
    fn try_combinations(
        &mut self,
        needs: &[Need<'a>],
        claims: &mut Vec<Claim>,
        works: &mut impl FnMut(&[Claim]) -> bool,
    ) -> bool {
        let Some(&(clause, role)) = needs.get(claims.len()) else { return works(claims) };
        // With as many as the whole recipe takes, no other clause can leave this one short.
        let most_of = |(clause, _): &Need| clause.options().iter().map(Clause::takes).max();
        let plenty: u32 = needs.iter().filter_map(most_of).sum();
        clause.options().iter().any(|option| {
            let (found, takes) =
                (self.find(option, role, plenty.max(option.count + 1)), option.takes());
            if !option.holds(if takes > 0 { found.total.min(takes) } else { found.total }) {
                return false;
            }
            claims.push(Claim { found, takes, is_used_up: role == Role::Part });
            let works = self.try_combinations(needs, claims, works);
            claims.pop();
            works
        })
    }
}
