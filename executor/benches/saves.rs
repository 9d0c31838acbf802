//! What saving and loading cost, in a usual world and in very large ones, first alone and then in
//! the real window.

use rummage_harness::{App, Display, Sandbox, shipped_data};
use rummage_sim::{
    Command, Simulation,
    content::Content,
    save::{Saves, Settings, To, Verify},
    script::Interpreter,
    world::{LevelData, Position},
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// Half are things on the ground and half are built pieces.
const IN_A_CHUNK: usize = 500;
const AUTOSAVES: usize = 21;
const AUTOSAVES_IN_A_WINDOW: usize = 7;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Fills a square of chunks, and stands in the middle of it.
fn built_up(content: &Arc<Content>, objects: usize) -> Simulation {
    let (mut game, _) = Simulation::start(
        content.clone(),
        LevelData { name: "forest".into(), ..Default::default() },
    );
    let (level, side) = (game.level().clone(), (objects / IN_A_CHUNK).isqrt() as i32 + 1);
    let place = |index: i32, [x, z]: [f64; 2]| -> Position {
        let corner = [index % side, index / side].map(|chunk| f64::from(chunk) * 16.0);
        level.place([corner[0] + x, corner[1] + z]).unwrap()
    };
    let (mut kinds, mut made) = (content.items.keys().cycle(), 0);
    for index in 0..4 * side * side {
        game.apply(&Command::Teleport(place(index, [8.0, 8.0]))).unwrap();
        let things = kinds.by_ref().take(IN_A_CHUNK / 2);
        let things =
            things.map(|kind| Command::Spawn { kind: kind.clone(), into: None, meta: Vec::new() });
        let pieces = (0..IN_A_CHUNK / 2).map(|step| step as f64).map(|step| {
            let at = place(index, [step * 0.618 % 15.9, step * 0.0635]);
            Command::Place { kind: "plank_floor".into(), at, yaw: step as f32 }
        });
        made += things.chain(pieces).filter(|command| game.apply(command).is_ok()).count();
        game.take_events();
        if made >= objects {
            break;
        }
    }
    assert!(made >= objects);
    // The last row may be empty, and the autosaves must be of chunks that are as full as any.
    let middle = side * ((side - 1) / 2) + side / 2;
    game.apply(&Command::Teleport(place(middle, [8.0, 8.0]))).unwrap();
    game
}

/// A minute's play: something is made in the bag, and something else is dropped in each of two chunks.
fn play(game: &mut Simulation) {
    let home = game.player().position;
    for at in [home.moved([16.0, 0.0, 0.0].into()), home] {
        game.apply(&Command::Teleport(at)).unwrap();
        for into in [None, Some(game.player().bag)] {
            game.apply(&Command::Spawn { kind: "twine".into(), into, meta: Vec::new() }).unwrap();
        }
    }
    game.tick();
}

/// From pressing Continue until the whole view is drawn, and how long autosaves then hold a frame.
fn in_the_window(sandbox: &Sandbox) -> (Duration, Duration) {
    Settings { autosave_minutes: 0.05, ..Default::default() }.store(&sandbox.saves()).unwrap();
    let display = Display::start();
    let mut game =
        App::start(&display, sandbox.command(env!("CARGO_BIN_EXE_executor")), "^Rummage$");
    let (_, until_playable) = timed(|| {
        game.send(&["key", "Return"]);
        game.wait("the game", |screen| screen["slot"].is_string());
    });
    let mut last = 0.0;
    let autosave = |round: usize| {
        // So that the bag and the chunk underfoot have changed.
        game.send(&["key", "grave"]);
        game.send(&["type", &format!("spawn twine as t{round}\nspawn twine as b in player\n")]);
        game.send(&["key", "grave"]);
        last = game
            .find("an autosave", |screen| screen["autosave_ms"].as_f64().filter(|ms| *ms != last));
        Duration::from_secs_f64(last / 1000.0)
    };
    let held = median((0..AUTOSAVES_IN_A_WINDOW).map(autosave).collect());
    game.quit();
    (until_playable, held)
}

fn main() {
    let content = Arc::new(Content::load(&shipped_data()).unwrap());
    for objects in [5_000, 500_000, 5_000_000] {
        let (sandbox, mut game) = (Sandbox::copy_of_shipped_data(), built_up(&content, objects));
        let (mut saves, names) = (Saves::in_folder(sandbox.saves()), Interpreter::new(&game).names);
        let (_, first) = timed(|| saves.save(&mut game, &names, To::Own).unwrap());
        let (_, backup) = timed(|| saves.rest());
        let slot = saves.home().unwrap().0.clone();
        let megabytes = slot.world().metadata().unwrap().len() as f64 / 1e6;

        let autosave = |_| {
            play(&mut game);
            let (_, held) = timed(|| saves.begin_save(&mut game, &names));
            (held, held + timed(|| saves.rest()).1)
        };
        let (held, whole): (Vec<_>, Vec<_>) = (0..AUTOSAVES).map(autosave).unzip();
        let (held, whole) = (median(held), median(whole));
        saves.leave();
        let (_, load) = timed(|| saves.load(&slot, &game, Verify::WhatIsNear).unwrap());
        drop((saves, game));
        let (until_playable, held_in_window) = in_the_window(&sandbox);
        println!(
            "{objects} objects, {megabytes:.1} MB: first save {first:.2?}, backup {backup:.2?}; \
             autosave {whole:.1?}, of which the main thread {held:.0?}, or {held_in_window:.1?} in a window; \
             load {load:.0?}, Continue {until_playable:.2?}"
        );
    }
}
