//! What saving and loading cost, in a usual world and in very large ones.

use rummage_harness::shipped_data;
use rummage_sim::{
    Command, Simulation,
    content::Content,
    save::{Saves, Verify},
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
    let (mut game, _) = Simulation::start(content.clone(), LevelData::default());
    let (level, side) = (game.level().clone(), (objects / IN_A_CHUNK).isqrt() as i32 + 1);
    let place = |index: i32, [x, z]: [f64; 2]| -> Position {
        let corner = [index % side, index / side].map(|chunk| f64::from(chunk) * 16.0);
        level.place([corner[0] + x, corner[1] + z]).unwrap()
    };
    let (mut kinds, mut made) = (content.items.keys().cycle(), 0);
    for index in 0..4 * side * side {
        game.apply(&Command::Teleport(place(index, [8.0, 8.0]))).unwrap();
        for step in (0..IN_A_CHUNK / 2).map(|step| step as f64) {
            let at = place(index, [step * 0.618 % 15.9, step * 0.0635]);
            let spawn = Command::Spawn {
                kind: kinds.next().unwrap().clone(),
                into: None,
                meta: Vec::new(),
            };
            let piece = Command::Place { kind: "plank_floor".into(), at, yaw: step as f32 };
            made += [spawn, piece].iter().filter(|command| game.apply(command).is_ok()).count();
        }
        game.take_events();
        if made >= objects {
            break;
        }
    }
    assert!(made >= objects);
    game.apply(&Command::Teleport(place(side * (side / 2) + side / 2, [8.0, 8.0]))).unwrap();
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

fn main() {
    let content = Arc::new(Content::load(&shipped_data()).unwrap());
    println!(
        "| Objects | First save | Its backup | File | Autosave, main thread | Its worst | Autosave, all | Load | Its backup |"
    );
    for objects in [5_000, 500_000, 5_000_000] {
        let (folder, mut game) = (tempfile::tempdir().unwrap(), built_up(&content, objects));
        let (mut saves, names) =
            (Saves::in_folder(folder.path().into()), Interpreter::new(&game).names);
        let (_, first) = timed(|| saves.save(&mut game, &names, None).unwrap());
        let (_, backup) = timed(|| saves.rest());
        let slot = saves.home().unwrap().0.clone();
        let megabytes = slot.world().metadata().unwrap().len() as f64 / 1e6;

        let autosave = |_| {
            play(&mut game);
            let (_, held) = timed(|| saves.begin_save(&mut game, &names));
            (held, held + timed(|| saves.rest()).1)
        };
        let (held, whole): (Vec<_>, Vec<_>) = (0..AUTOSAVES).map(autosave).unzip();
        let (worst, held, whole) = (*held.iter().max().unwrap(), median(held), median(whole));
        saves.leave();
        let (_loaded, load) = timed(|| saves.load(&slot, &game, Verify::WhatIsNear).unwrap());
        let (_, verified) = timed(|| saves.rest());
        println!(
            "| {objects} | {first:.0?} | {backup:.0?} | {megabytes:.1} MB | {held:.0?} | {worst:.0?} | {whole:.1?} | {load:.0?} | {verified:.0?} |"
        );
    }
}
