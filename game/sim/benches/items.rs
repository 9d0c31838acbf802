//! The item rules at sizes far past the shipped game's.

use criterion::{Criterion, criterion_group, criterion_main};
use rand::Rng;
use rummage_harness::Sandbox;
use rummage_sim::{
    Command, Event, Simulation, content::Content, crafting::Supplies, items::ItemKey,
    world::seeded_rng,
};
use std::{hint::black_box, sync::Arc, time::Duration};

const KINDS: usize = 5000;
const DEPTH: usize = 7;
const RECIPES: usize = 3300;
const TAGS: usize = 40;

/// Kinds in chains [`DEPTH`] long, a tenth of them devices, and recipes whose clauses name kinds,
/// ancestors, tags, groups and metadata.
fn large_data() -> Sandbox {
    let sandbox = Sandbox::copy_of_shipped_data();
    let tags: String = (0..TAGS).map(|tag| format!("t{tag} = 'Tag {tag}'\n")).collect();
    sandbox.edit("content/labels.toml", "[tags]\n", &format!("[tags]\n{tags}"));
    sandbox.write("content/items/vault.toml", "parent = 'crate'\nstorage.room = 1000000");
    let mut rng = seeded_rng(&[1]);
    let mut kind = move || rng.gen_range(0..KINDS);
    for index in 0..KINDS {
        let family = match (index % DEPTH, index / DEPTH % 10) {
            (0, 0) => {
                format!("parent = 'torch'\ndevice.needs = [{{ item = 'k{}', count = 2 }}]", kind())
            }
            (0, _) => "parent = 'item'".into(),
            _ => format!("parent = 'k{}'", index - 1),
        };
        let (tag, wear) = (kind() % TAGS, index % 100);
        let fields = format!(
            "name = 'Kind {index}'\nweight = 0.1\ntags = ['t{tag}']\ntooltip = ['Line {index}: {{wear}}']\nmeta.wear = {wear}"
        );
        sandbox.write(&format!("content/items/k{index}.toml"), format!("{family}\n{fields}\n"));
    }
    for index in 0..RECIPES {
        let [made, a, b, c, tag, tool, wear] = [(); 7].map(|()| kind());
        let text = format!(
            "makes = [{{ item = 'k{made}' }}]\nseconds = 2\nuses = [\n{{ item = 'k{a}', count = {} }},\n\
            {{ any = [{{ item = 'k{b}', count = 6 }}, {{ tag = 't{}', count = 2 }}] }},\n\
            {{ item = 'k{c}', with = [{{ meta = 'wear', is = '<', value = {} }}] }},\n]\ntools = [{{ tag = 't{}' }}]\n",
            1 + index % 5,
            tag % TAGS,
            wear % 100,
            tool % TAGS,
        );
        sandbox.write(&format!("content/recipes/r{index}.toml"), text);
    }
    sandbox
}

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
        let into = (index % 10 != 0).then(|| vaults[rng.gen_range(0..vaults.len())]);
        let wear = (index % 3 == 0).then(|| rng.gen_range(0..100));
        spawn(&mut game, &format!("k{}", rng.gen_range(0..KINDS)), into, wear);
    }
    (game, vaults)
}

fn items(criterion: &mut Criterion) {
    let sandbox = large_data();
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
