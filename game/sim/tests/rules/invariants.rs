//! What must hold after any commands at all.

use crate::{script::content_with, seeded};
use fyrox_core::algebra::Vector3;
use proptest::prelude::*;
use rummage_sim::{
    Command, Event, Simulation,
    content::{Content, ItemId, State},
    items::{ItemKey, MAX_NESTING, Owner},
    world::Position,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

/// The second has other sizes, lacks a kind, and has made a container of a thing that piles.
pub static CONTENTS: LazyLock<[Arc<Content>; 2]> = LazyLock::new(|| {
    let quick = (
        "recipes/quick",
        "makes = [{ item = 'tin', count = 2 }]\nuses = [{ item = 'wire' }]\nseconds = 0",
    );
    let smash = (
        "actions/smash",
        "label = 'Smash'\n[effects]\ndoes = 'take'\nuses_up = true\ngives = [{ item = 'wire', count = 2 }]",
    );
    let doll = (
        "items/doll",
        "parent = 'tin'\nsize = 2\nweight = 1\nactions = ['smash']\nstorage.weight_limit = 3",
    );
    let changed = [
        ("items/tin", "parent = 'container'\nstorage.room = 3"),
        ("items/wire", "parent = 'container'"),
    ];
    [content_with(&[quick, smash, doll]), content_with(&[quick, smash, changed[0], changed[1]])]
});
const KINDS: [&str; 12] = [
    "doll", "doll", "doll", "tin", "pouch", "backpack", "torch", "bulb", "wire", "battery",
    "knife", "biscuit",
];

/// Works out again, the slow way, all that the rules keep as running totals.
pub fn assert_sound(game: &Simulation) {
    let items = game.items();
    let mut heaped = Vec::new();
    for (key, item) in items.iter() {
        assert!(items.outwards(key).nth(MAX_NESTING + 1).is_none(), "a cycle");
        assert!(item.count > 0 && (item.count == 1 || item.def.storage.is_none()));
        heaped.extend(item.contents.iter());
        assert!(item.contents.listings().all(|listing| *listing == items.listing(listing.key)));
        let contents = || item.contents.iter().map(|inner| &items[inner]);
        assert!(contents().all(|inner| inner.container() == Some(key)));
        assert_eq!(item.filled, contents().map(|inner| inner.size()).sum::<i64>());
        assert_eq!(item.load.0, contents().map(|inner| inner.weight().0).sum::<i64>());
        let Ok(storage) = items.storage(key) else {
            assert!(item.contents.is_empty());
            continue;
        };
        assert!(
            item.filled <= storage.room.into()
                && storage.weight_limit.is_none_or(|most| item.load <= most)
        );
        assert!(
            storage.accepts.is_empty()
                || contents()
                    .filter(|inner| !inner.def.is_placeholder())
                    .all(|inner| storage.accepts.iter().any(|family| inner.def.belongs_to(family)))
        );
        let is_powered =
            item.state.is_some() && items.requirements(key).iter().all(|need| need.met);
        assert_eq!(items.is_in(key, State::Powered), is_powered);
        assert!(is_powered || !item.is_on);
    }
    heaped.extend(items.ground_around(game.player().position, 30.0).flat_map(|heap| heap.iter()));
    heaped.sort();
    let loose = items.iter().filter(|(_, item)| item.owner != Owner::Player).map(|(key, _)| key);
    assert_eq!(heaped, loose.collect::<Vec<_>>(), "each is in exactly one heap");
    assert!(items.equipped().all(|key| items.is_in(key, State::Carried)));
}

/// How many things there are of each kind, with each metadata.
fn census(game: &Simulation, with_meta: bool) -> BTreeMap<(ItemId, String), i64> {
    let mut counts = BTreeMap::new();
    for (_, item) in game.items().iter() {
        let meta = if with_meta { format!("{:?}", item.meta) } else { String::new() };
        *counts.entry((item.def.id.clone(), meta)).or_default() += i64::from(item.count);
    }
    counts
}

/// The things that `command` is meant to make and to end.
fn intended(game: &Simulation, command: &Command) -> Vec<(ItemId, i64)> {
    match command {
        Command::Spawn { kind, meta, .. } => vec![(kind.clone(), meta[0].1.parse().unwrap())],
        Command::Craft(_) => vec![("wire".into(), -1), ("tin".into(), 2)],
        Command::Act { item, action, .. } => {
            let effects = &game.content().actions[action].effects;
            let used = game
                .items()
                .get(*item)
                .ok()
                .filter(|_| effects.uses_up)
                .map(|item| (item.def.id.clone(), -1));
            effects
                .gives
                .iter()
                .map(|given| (given.item.clone(), given.count.into()))
                .chain(used)
                .collect()
        }
        _ => Vec::new(),
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    Send(Command),
    Wait,
    Reload(usize),
}

pub fn any_step() -> impl Strategy<Value = Step> {
    use prop::{collection::vec, option, sample::select};
    let key = || (0..20_u64).prop_map(ItemKey);
    let place = || {
        (-3.0..3.0, -3.0..3.0)
            .prop_map(|(x, z)| Position::at(Default::default(), Vector3::new(x, 0.0, z)).unwrap())
    };
    let kinds = KINDS.iter().map(|kind| &CONTENTS[0].items[&(*kind).into()]);
    let actions = BTreeSet::from_iter(kinds.flat_map(|kind| kind.actions.clone()));
    let actions = select(Vec::from_iter(actions));
    let command = prop_oneof![
        20 => (select(&KINDS[..]), option::of(key()), select(&["1", "1", "3"][..])).prop_map(|(kind, into, count)| {
            Command::Spawn { kind: kind.into(), into, meta: vec![("count".into(), count.into())] }
        }),
        30 => (vec((key(), any::<Option<[i32; 2]>>()), 1..3), key()).prop_map(|(items, into)| Command::Move { items, into }),
        4 => (vec(key(), 0..3), option::of(place())).prop_map(|(items, towards)| Command::Drop { items, towards }),
        10 => (key(), key()).prop_map(|(one, other)| Command::Swap(one, other)),
        20 => (key(), key()).prop_map(|(item, pile)| Command::Merge { item, pile }),
        60 => (key(), actions, option::weighted(0.2, "[12x]")).prop_map(|(item, action, text)| Command::Act { item, action, text }),
        2 => select(&["turn_on", "turn_off"][..]).prop_map(|action| Command::act(ItemKey(2), action)),
        2 => Just(Command::Craft(Some("quick".into()))),
        1 => place().prop_map(Command::Teleport),
    ];
    prop_oneof![150 => command.prop_map(Step::Send), 2 => Just(Step::Wait), 1 => (0..2_usize).prop_map(Step::Reload)]
}

/// Plays `steps` from a torch that is on, and returns the digest and the commands that passed.
fn play(steps: &[Step]) -> (u128, Vec<&Command>) {
    let script = "spawn torch as t in player;spawn bulb as b in t;spawn cable as c in t;spawn battery as y in t;act t turn_on";
    let mut game = crate::script::Game::on(CONTENTS[0].clone(), script).game;
    let mut passed = Vec::new();
    for step in steps {
        let (mut expected, with_meta) = (census(&game, false), census(&game, true));
        match step {
            Step::Wait => (0..70).for_each(|_| game.tick()),
            Step::Reload(which) => game.reload(CONTENTS[*which].clone()),
            Step::Send(command) => {
                let (before, checked, intended) =
                    (game.digest(), game.check(command), intended(&game, command));
                game.take_events();
                assert_eq!(game.apply(command), checked, "{command:?}");
                if checked.is_err() {
                    assert!(
                        game.digest() == before && game.events().is_empty(),
                        "a refused {command:?} changed something"
                    );
                    continue;
                }
                assert!(!game.events().iter().any(|event| matches!(event, Event::GaveUp(_))));
                let renames =
                    matches!(command, Command::Act { action, .. } if action.as_ref() == "rename");
                assert!(
                    renames || !intended.is_empty() || census(&game, true) == with_meta,
                    "{command:?} changed metadata"
                );
                intended.into_iter().for_each(|(kind, more)| {
                    *expected.entry((kind, String::new())).or_default() += more
                });
                expected.retain(|_, count| *count != 0);
                passed.push(command);
            }
        }
        assert_eq!(census(&game, false), expected, "{step:?}");
        assert_sound(&game);
    }
    (game.digest(), passed)
}

#[test]
fn no_commands_lose_duplicate_or_overfill_and_a_check_always_agrees_with_its_command() {
    let seen = std::cell::RefCell::new(BTreeSet::new());
    proptest!(seeded(300), |(steps in prop::collection::vec(any_step(), 0..250))| {
        let (digest, passed) = play(&steps);
        prop_assert_eq!(digest, play(&steps).0, "a replay differs");
        seen.borrow_mut().extend(passed.into_iter().map(|command| match command {
            Command::Act { action, .. } => action.to_string(),
            other => format!("{other:?}").split([' ', '(']).next().unwrap().into(),
        }));
    });
    // Or it would pass by being refused everything.
    for wanted in "Spawn Move Drop Swap Merge Craft take take_all empty tidy split merge rename equip turn_on eat smash".split(' ') {
        assert!(seen.borrow().contains(wanted), "no {wanted} ever passed");
    }
}
