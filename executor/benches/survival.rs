//! The bot on a hundred seeds, a tick with 200 creatures, and memory over hours of random input.

#[path = "../tests/survival/bot/mod.rs"]
mod bot;
#[path = "../tests/survival/monkey.rs"]
mod monkey;
#[path = "../tests/survival/world.rs"]
mod world;

use bot::Bot;
use rayon::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::{Command, Gait, Simulation, content::Content, world::LevelData};
use serde_json::json;
use std::time::Instant;
use world::{WORLD, new_game};

const SEEDS: u64 = 100;

fn main() {
    // Run as a test, a benchmark only has to start.
    if std::env::args().any(|arg| arg == "--bench") {
        memory();
        creatures();
        seeds();
    }
}

fn seeds() {
    let play = |seed| {
        let mut bot = Bot::new(new_game(seed));
        let outcome =
            bot.win().map_err(|cause| format!("seed {seed}, day {}: {cause}", bot.game.day()));
        outcome.map(|()| bot.game.statistics().clone())
    };
    let (start, games) =
        (Instant::now(), (1..=SEEDS).into_par_iter().map(play).collect::<Vec<_>>());
    let wins = || games.iter().flatten();
    let figures = json!({
        "seeds": SEEDS,
        "won": wins().count(),
        "lost": Vec::from_iter(games.iter().filter_map(|it| it.as_ref().err())),
        "fewest_nights": wins().map(|it| it.nights).min(),
        "fewest_repairs": wins().map(|it| it.repaired.len()).min(),
        "seconds": start.elapsed().as_secs(),
    });
    println!("{figures}");
}

/// At night, so that the wolves hunt, with the player running among them.
fn creatures() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let file = "content/creatures.toml";
    sandbox.edit(
        file,
        "count = 3\nmost = 3\nreturns_in = 6",
        "count = 80\nmost = 80\nreturns_in = 0",
    );
    sandbox.edit(
        file,
        "[5, 20]\ncount = 2\nmost = 2\nreturns_in = 15",
        "[0, 24]\ncount = 60\nmost = 60\nreturns_in = 0",
    );
    sandbox.edit(file, "count = 1\n", "count = 70\n");
    sandbox.edit(file, "most = 4\nreturns_in = 30", "most = 70\nreturns_in = 0");
    sandbox.edit(file, "damage = 18", "damage = 0");
    let content = Content::load(&sandbox.data()).unwrap().into();
    let (mut game, _) = Simulation::start(content, LevelData { hour: 21.0, ..WORLD.1.clone() });
    let (mut times, mut fewest) = (Vec::new(), usize::MAX);
    for tick in 0..3900 {
        let (z, x) = (tick as f32 / 400.0).sin_cos();
        game.apply(&Command::Walk { heading: [-x, z].into(), gait: Gait::Sprint }).unwrap();
        let start = Instant::now();
        game.tick();
        if tick >= 300 {
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            fewest = fewest.min(game.creatures().len());
        }
        game.take_events();
    }
    times.sort_by(f64::total_cmp);
    let ms = |time: f64| (time * 1000.0).round() / 1000.0;
    let figures = json!({
        "creatures_fewest": fewest,
        "tick_ms_mean": ms(times.iter().sum::<f64>() / times.len() as f64),
        "tick_ms_median": ms(times[times.len() / 2]),
        "tick_ms_p99": ms(times[times.len() * 99 / 100]),
        "tick_ms_max": ms(times[times.len() - 1]),
    });
    println!("{figures}");
}

fn memory() {
    let (mut game, mut tally) = (new_game(5), monkey::Tally::default());
    let hours = (0..4).map(|_| {
        monkey::play(&mut game, 2, 60, &mut tally);
        memory_stats::memory_stats().map(|it| (it.physical_mem as f64 / 1e5).round() / 10.0)
    });
    let hours = Vec::from_iter(hours);
    println!(
        "{}",
        json!({ "rss_mb_after_each_hour": hours, "allowed": tally.allowed, "most_creatures": tally.most_creatures })
    );
}
