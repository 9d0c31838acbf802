//! What the player can come to have: all that the levels hold, and all that can be made of that.

use super::Review;
use crate::{
    content::{Clause, ItemId, Product},
    items::Stock,
    world::LevelData,
};

/// A recipe, a harvest, or one item's action.
struct Way<'a> {
    /// The kind that has the action.
    user: Option<usize>,
    needs: Vec<&'a Clause>,
    gives: &'a [Product],
}

struct Gains<'a> {
    review: &'a Review<'a>,
    kinds: Vec<bool>,
    families: Vec<bool>,
}

impl Review<'_> {
    /// For each kind, by its index, whether anything gives it. Counts and conditions are ignored.
    pub(super) fn obtainable<'a>(&self, levels: impl Iterator<Item = &'a LevelData>) -> Vec<bool> {
        let content = self.content;
        let (kinds, families) =
            (vec![false; self.kinds.len()], vec![false; content.families.len()]);
        let mut gains = Gains { review: self, kinds, families };
        gains.add(&content.player.bag);
        let levels = Vec::from_iter(levels);
        levels.iter().flat_map(|level| &level.pick_ups).for_each(|thing| gains.add(&thing.kind));
        for container in levels.iter().flat_map(|level| &level.containers) {
            let loot = container.loot.iter().filter_map(|id| content.loot_table(id));
            loot.flat_map(|table| table.kinds())
                .chain([&container.kind])
                .for_each(|id| gains.add(id));
            Stock::all_in(&container.contents).for_each(|entry| gains.add(&entry.item));
        }

        let drops = content.creatures.values().flat_map(|creature| &creature.drops);
        drops.for_each(|dropped| gains.add(&dropped.item));
        content.survival.iter().for_each(|survival| gains.add(&survival.remains));
        for objective in content.story.iter().flat_map(|story| &story.objectives) {
            let brought = objective.brings.iter().map(|it| &it.item);
            objective.hides.iter().chain(brought).for_each(|id| gains.add(id));
        }
        let mut ways = self.ways();
        loop {
            let before = ways.len();
            ways.retain(|way| {
                let is_open = way.user.is_none_or(|user| gains.kinds[user])
                    && way.needs.iter().all(|clause| gains.meets(clause));
                way.gives.iter().filter(|_| is_open).for_each(|made| gains.add(&made.item));
                !is_open
            });
            let raw = self.kinds.iter().filter(|kind| gains.kinds[kind.index]);
            let cooked = Vec::from_iter(raw.filter_map(|kind| kind.cooks.as_ref()));
            cooked.into_iter().for_each(|cooking| gains.add(&cooking.into));
            if ways.len() == before {
                return gains.kinds;
            }
        }
    }

    fn ways(&self) -> Vec<Way<'_>> {
        let recipes = self.content.recipes.values().map(|recipe| Way {
            user: None,
            needs: recipe.uses.iter().chain(&recipe.tools).chain(&recipe.station).collect(),
            gives: &recipe.makes,
        });
        let actions = self.kinds.iter().flat_map(|kind| {
            let looks = kind.device.iter().flat_map(|device| device.looks());
            let ids = kind.actions.iter().chain(looks.flat_map(|(_, look)| &look.actions));
            let giving = ids.map(|id| &self.content.actions[id]);
            giving.filter(|action| !action.effects.gives.is_empty()).map(|action| Way {
                user: Some(kind.index),
                needs: action.tools.iter().collect(),
                gives: &action.effects.gives,
            })
        });
        let harvests = self.content.props.values().flat_map(|prop| &prop.harvest);
        let harvests = harvests.map(|it| Way {
            user: None,
            needs: it.tool.iter().collect(),
            gives: &it.gives,
        });
        recipes.chain(actions).chain(harvests).collect()
    }
}

impl Gains<'_> {
    fn add(&mut self, id: &ItemId) {
        let content = self.review.content;
        let Some(kind) = content.item(id).filter(|kind| !self.kinds[kind.index]) else { return };
        self.kinds[kind.index] = true;
        let ancestors = kind.lineage.iter().map(|id| content.items[id].index);
        for family in ancestors.chain(kind.tags.iter().map(|tag| content.families.of_tag(tag))) {
            self.families[family] = true;
        }
    }

    fn meets(&self, clause: &Clause) -> bool {
        clause.options().iter().any(|option| option.holds(0) || self.families[option.family_index])
    }
}
