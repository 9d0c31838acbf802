//! Mesh terrain, from another program's file to the game's picture.

mod baking;
mod clean_up;
mod formats;
mod pictures;
mod site;
mod walking;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
