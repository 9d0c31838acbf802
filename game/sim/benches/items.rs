//! The item rules at sizes far past the shipped game's.

use criterion::{Criterion, criterion_group, criterion_main};
use rand::RngExt;
use rummage_harness::Sandbox;
use rummage_sim::{
    Command, Event, Simulation, content::Content, crafting::Supplies, items::ItemKey,
    world::seeded_rng,
};
use std::{hint::black_box, sync::Arc, time::Duration};

const KINDS: usize = 5000;
const RECIPES: usize = 3300;

fn spawn(game: &mut Simulation, kind: &str, into: Option<ItemKey>, wear: Option<usize>) -> ItemKey {
    let meta = wear.iter().map(|wear| ("wear".into(), wear.to_string())).collect();
    game.apply(&Command::Spawn { kind: kind.into(), into, meta }).unwrap();
    match game.take_events().pop() {
        Some(Event::Spawned(key)) => key,
        other => panic!("{other:?}"),
    }
}

/// A game with `count` items in reach: a tenth on the ground, and the rest in `vaults` containers.
/// A third have metadata of their own.
fn hoard(content: &Arc<Content>, count: usize, vaults: usize) -> (Simulation, Vec<ItemKey>) {
    let (mut game, _) = Simulation::start(content.clone(), Default::default());
    let vaults: Vec<_> = (0..vaults).map(|_| spawn(&mut game, "vault", None, None)).collect();
    let mut rng = seeded_rng(&[2]);
    for index in 0..count {
        let into = (index % 10 != 0).then(|| vaults[rng.random_range(0..vaults.len())]);
        let wear = (index % 3 == 0).then(|| rng.random_range(0..100));
        spawn(&mut game, &format!("k{}", rng.random_range(0..KINDS)), into, wear);
    }
    (game, vaults)
}

fn items(criterion: &mut Criterion) {
    let sandbox = Sandbox::with_generated_content(KINDS, RECIPES);
    let load = || Content::load(&sandbox.data()).unwrap();
    criterion.bench_function("load 5,000 items and 3,300 recipes", |timer| {
        timer.iter_with_large_drop(load)
    });

    let content = Arc::new(load());
    for count in [20_000, 200_000] {
        let (game, _) = hoard(&content, count, 40);
        let offers = Supplies::in_reach(&game).offers();
        assert!(offers[0].missing == 0 && offers[offers.len() - 1].missing > 0);
        criterion.bench_function(&format!("crafting list, {count} in reach"), |timer| {
            timer.iter(|| Supplies::in_reach(black_box(&game)).offers())
        });
    }

    for count in [1000, 500_000] {
        // Two vaults, so that the containers grow with the world too.
        let (mut game, vaults) = hoard(&content, count, 2);
        let tin = spawn(&mut game, "tin", None, None);
        spawn(&mut game, "battery", Some(tin), None);
        let drop = Command::Drop { items: vec![tin], towards: None };
        let moves = [
            Command::put(tin, vaults[0]),
            Command::put(tin, vaults[1]),
            drop,
            Command::put(tin, game.player().bag),
        ];
        let mut moves = moves.iter().cycle();
        criterion.bench_function(&format!("a move, {count} in the world"), |timer| {
            timer.iter(|| game.apply(moves.next().unwrap()).unwrap())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1));
    targets = items
}
criterion_main!(benches);
