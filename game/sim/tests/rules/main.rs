//! The rules, through the commands and scripts that the game itself uses.

mod actions;
mod brushes;
mod cabins;
mod changes;
mod containers;
mod content;
mod crafting;
mod devices;
mod faults;
mod invariants;
mod land;
mod loot;
mod review;
mod saves;
mod script;
mod sky;
mod stocking;
mod survival;
mod ways;
mod world;

use proptest::test_runner::{Config, RngSeed};
use rummage_sim::{Simulation, content::Content, world::LevelData};
use std::sync::{Arc, LazyLock};

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Content::load(&rummage_harness::shipped_data()).unwrap().into());

fn start(level: LevelData) -> Simulation {
    let (game, faults) = Simulation::start(CONTENT.clone(), level);
    assert!(faults.is_empty(), "{faults:?}");
    game
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
