//! What the shipped content promises of itself.

use crate::CONTENT;
use rummage_sim::content::{Clause, Feat, ItemDef, ItemId, Needs, Verb};
use std::collections::BTreeSet;

fn leaves() -> impl Iterator<Item = &'static ItemDef> {
    let is_a_parent = |id: &ItemId| CONTENT.items.values().any(|it| it.parent.as_ref() == Some(id));
    CONTENT.items.values().map(|it| &**it).filter(move |it| !is_a_parent(&it.id))
}

#[test]
fn there_are_sixty_items_and_twenty_five_recipes_and_each_item_has_a_use() {
    assert!(
        leaves().count() >= 60 && CONTENT.recipes.values().filter(|it| !it.built).count() >= 25
    );
    let recipes = CONTENT.recipes.values().flat_map(|it| it.uses.iter().chain(&it.tools));
    let actions = CONTENT.actions.values().flat_map(|it| &it.tools);
    let devices = CONTENT.items.values().flat_map(|it| &it.device).flat_map(|it| &it.needs);
    let asked_for = Vec::from_iter(recipes.chain(actions).chain(devices).flat_map(Clause::options));
    let is_used = |kind: &ItemDef| {
        let effects = || kind.actions.iter().map(|id| &CONTENT.actions[id].effects);
        asked_for.iter().any(|clause| clause.covers(kind))
            || CONTENT
                .items
                .values()
                .flat_map(|it| &it.device)
                .flat_map(|it| &it.power)
                .any(|it| kind.is_a(it))
            || CONTENT.recipes.values().any(|it| it.prop.is_some() && it.makes[0].item == kind.id)
            || effects().any(|it| !it.gives.is_empty() && it.does != Some(Verb::Consume))
            || effects().any(|it| it.does == Some(Verb::Consume))
                && kind.nourishes != Needs::default()
            || kind.storage.is_some()
            || kind.cooks.is_some()
            || kind.weapon.is_some()
            || kind.warmth > 0.0
    };
    let idle = Vec::from_iter(leaves().filter(|kind| !is_used(kind)).map(|kind| kind.id.as_ref()));
    assert_eq!(idle, ["boat"], "it is for the story alone");
}

/// The land has no end, so nothing that it gives can run out.
#[test]
fn all_that_the_story_asks_for_can_be_made_again_with_bare_hands() {
    let mut have = BTreeSet::<&ItemId>::new();
    loop {
        let meets = |clause: &Clause| {
            clause
                .options()
                .iter()
                .any(|option| have.iter().any(|kind| option.covers(&CONTENT.items[*kind])))
        };
        let harvests = CONTENT
            .props
            .values()
            .flat_map(|it| &it.harvest)
            .filter(|it| it.tool.iter().all(meets));
        let recipes = CONTENT
            .recipes
            .values()
            .filter(|it| it.uses.iter().chain(&it.tools).chain(&it.station).all(meets));
        let products = (harvests.flat_map(|it| &it.gives))
            .chain(recipes.flat_map(|it| &it.makes))
            .chain(CONTENT.creatures.values().flat_map(|it| &it.drops));
        let cooked = have.iter().flat_map(|kind| &CONTENT.items[*kind].cooks).map(|it| &it.into);
        let next = BTreeSet::from_iter(products.map(|it| &it.item).chain(cooked));
        if std::mem::replace(&mut have, next) == have {
            break;
        }
    }
    let has = |kind: &ItemId| have.iter().any(|own| CONTENT.items[*own].is_a(kind));
    let feats = CONTENT.story.iter().flat_map(|story| &story.objectives).flat_map(|it| &it.needs);
    for feat in feats {
        let (Feat::Powered(kind) | Feat::TurnedOn(kind) | Feat::Carries(kind) | Feat::Wears(kind)) =
            feat
        else {
            continue;
        };
        let def = &CONTENT.items[kind];
        // The transmitter is a part of its level, so it cannot be lost.
        assert!(has(kind) || kind.as_ref() == "transmitter", "{kind}");
        let parts = def
            .device
            .iter()
            .flat_map(|it| it.needs.iter().flat_map(|it| &it.item).chain(&it.power));
        parts.for_each(|part| assert!(has(part), "{part}, for {kind}"));
    }
}
