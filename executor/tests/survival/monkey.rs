//! Sends any command that a player could, at random, and accounts for every thing that goes.

use fyrox::core::algebra::{Vector2, Vector3};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};
use rummage_sim::{
    Command, Event, Gait, Simulation,
    content::{Clause, ItemId},
    items::{Heap, ItemKey, Items},
    world::seeded_rng,
};
use std::collections::{BTreeMap, BTreeSet};

const TICKS_A_COMMAND: u64 = 12;

#[derive(Default)]
pub struct Tally {
    /// How often each sort of command was allowed.
    pub allowed: BTreeMap<String, u32>,
    pub most_creatures: usize,
}

fn census(items: &Items) -> BTreeMap<ItemId, u32> {
    let mut counts = BTreeMap::new();
    for (_, item) in items.iter().filter(|(key, _)| !items.is_untouched(*key)) {
        *counts.entry(item.def.id.clone()).or_default() += item.count;
    }
    counts
}

/// One that is allowed, if any is.
fn likely(mut commands: Vec<Command>, game: &Simulation, rng: &mut impl RngExt) -> Option<Command> {
    commands.shuffle(rng);
    commands.iter().find(|it| game.check(it).is_ok()).or(commands.first()).cloned()
}

fn any_command(game: &Simulation, rng: &mut impl RngExt) -> Option<Command> {
    let (items, player, content) = (game.items(), game.player(), game.content());
    let near = game.placed().map(|(key, _)| key).filter(|key| game.distance_to(*key) < 15.0);
    let roots = Vec::from_iter(game.in_reach().map(|it| it.key));
    let handy: Vec<ItemKey> =
        roots.iter().flat_map(|root| items.inside(*root)).chain(roots.clone()).collect();
    let [one, other] = [(); 2].map(|()| handy.choose(rng).copied().unwrap_or(player.bag));
    let way = Vector2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
    let place = player.position.moved(Vector3::new(way.x, 0.0, way.y) * 4.0);
    let props = game.props_around(player.position, 5.0);
    let recipes = |built: bool| {
        content.recipes.iter().filter(move |it| it.1.built == built).map(|it| it.0.clone())
    };
    let after_a_walk = |command: Command| Command::Approach(command.into());
    Some(match rng.random_range(0..40) {
        _ if player.death.is_some() => Command::Rise,
        // Or nothing that takes time would ever be finished.
        _ if (player.job.is_some() || player.is_approaching()) && rng.random_bool(0.97) => {
            return None;
        }
        0 | 1 => {
            Command::Walk { heading: way * 9.0, gait: *[Gait::Walk, Gait::Sprint].choose(rng)? }
        }
        2..8 => Command::Walk { heading: Vector2::zeros(), gait: Gait::Walk },
        8 => after_a_walk(Command::act(near.choose(rng)?, "take_all")),
        9..13 => Command::put(one, other),
        13 => Command::Drop { items: vec![one], towards: Some(place) },
        14 => Command::Swap(one, other),
        15 => Command::Merge { item: one, pile: other },
        16..26 => Command::act(one, game.menu(one).choose(rng)?.id.clone()),
        26..29 => likely(recipes(false).map(|it| Command::Craft(Some(it))).collect(), game, rng)?,
        29..32 => likely(
            recipes(true).map(|recipe| Command::Build { recipe, at: place }).collect(),
            game,
            rng,
        )?,
        32..35 => likely(
            props.iter().map(|it| after_a_walk(Command::Gather(it.key))).collect(),
            game,
            rng,
        )?,
        35 => Command::TakeDown(props.iter().filter(|it| it.def.part.is_some()).choose(rng)?.key),
        36 if rng.random() => Command::Approach(Command::Come(place).into()),
        36 => Command::Drink(place),
        37 => Command::Attack(Some(way)),
        38 => {
            Command::Assign { slot: rng.random_range(0..8), kind: Some(items[one].def.id.clone()) }
        }
        _ => after_a_walk(Command::act(
            items.ground_around(player.position, 20.0).flat_map(Heap::iter).choose(rng)?,
            "take_all",
        )),
    })
}

/// The kinds of which `command` may use some up.
fn spends(game: &Simulation, command: &Command) -> Vec<ItemId> {
    let content = game.content();
    match command {
        Command::Approach(then) => spends(game, then),
        Command::Act { item, action, .. } if content.actions[action].effects.uses_up => {
            Vec::from_iter(game.items().get(*item).map(|it| it.def.id.clone()))
        }
        Command::Craft(Some(recipe)) | Command::Build { recipe, .. } => {
            let parts =
                Vec::from_iter(content.recipes[recipe].uses.iter().flat_map(Clause::options));
            let kinds =
                content.items.values().filter(|kind| parts.iter().any(|part| part.covers(kind)));
            kinds.map(|kind| kind.id.clone()).collect()
        }
        _ => Vec::new(),
    }
}

/// Panics if there is ever less of a kind, and nothing that was done explains it.
pub fn play(game: &mut Simulation, seed: u64, minutes: u64, tally: &mut Tally) {
    let mut rng = seeded_rng(&[seed, game.seconds() as u64]);
    let mut before = census(game.items());
    for _ in 0..minutes * 3600 / TICKS_A_COMMAND {
        let mut spent = BTreeSet::new();
        spent.extend(game.player().job.iter().flat_map(|job| spends(game, &job.command)));
        spent.extend(game.content().survival.iter().map(|rules| rules.remains.clone()));
        if let Some(command) = any_command(game, &mut rng) {
            let (checked, kinds) = (game.check(&command), spends(game, &command));
            assert_eq!(game.apply(&command), checked, "{command:?}");
            if checked.is_ok() {
                spent.extend(kinds);
                let sort = format!("{command:?}").split([' ', '(']).next().unwrap().to_owned();
                *tally.allowed.entry(sort).or_default() += 1;
            }
        }
        let items = game.items();
        let in_fires = items
            .running()
            .filter(|key| items[*key].burns())
            .flat_map(|key| items[key].contents.iter());
        spent.extend(in_fires.map(|key| items[key].def.id.clone()));
        (0..TICKS_A_COMMAND).for_each(|_| game.tick());
        let deaths = game.take_events().iter().filter(|it| matches!(it, Event::Died(_))).count();
        *tally.allowed.entry("Died".into()).or_default() += deaths as u32;
        tally.most_creatures = tally.most_creatures.max(game.creatures().len());
        let after = census(game.items());
        for (kind, count) in &before {
            assert!(
                after.get(kind) >= Some(count) || spent.contains(kind),
                "a {kind} was lost at {} s",
                game.seconds()
            );
        }
        before = after;
    }
}
