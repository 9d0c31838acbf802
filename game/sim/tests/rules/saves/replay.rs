//! Saving and loading change nothing that can be observed.

use super::{BLOCK, Folder, LIVED_IN};
use crate::{
    invariants::{CONTENTS, Step, any_step},
    land::wilds,
    script::Game,
    seeded,
    world::place,
};
use fyrox_core::algebra::Vector2;
use proptest::{prelude::*, sample::select};
use redb::{BackendError, StorageBackend};
use rummage_sim::{
    Command, Gait,
    items::ItemKey,
    save::{Backend, Disk, Saves, Verify},
    world::{LevelData, PlacedContainer},
};
use std::{
    cell::RefCell,
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

#[derive(Clone, Debug)]
enum Move {
    /// One of those that the other rules are tried with.
    Any(Step),
    Line(String),
    /// Goes to the nearest landmark's crate, and does this to it.
    Rummage(&'static str),
    Save(&'static str),
    /// Saves, ends the program, and goes on from that save.
    Restart(&'static str),
}

fn any_move() -> impl Strategy<Value = Move> {
    // Further apart than a game keeps awake.
    let spot = || {
        (select(&[(0, 0), (0, 0), (260, 20), (-40, -300)][..]), -9..9, -9..9)
            .prop_map(|((x, z), east, south)| (x + east, z + south))
    };
    let line =
        |verb: &'static str| spot().prop_map(move |(x, z)| Move::Line(format!("{verb} {x} {z}")));
    let send = |command| Move::Any(Step::Send(command));
    let walk = (-1.0..1.0_f32, -1.0..1.0_f32, select(&[0.0, 0.0, 4.0, 90.0][..])).prop_map(
        move |(x, z, speed)| {
            let heading = Vector2::new(x, z) * f32::from(speed > 0.0);
            send(Command::Walk { heading, gait: Gait::Exactly(speed) })
        },
    );
    let fetch = (0..20_u64)
        .prop_map(move |key| send(Command::Approach(Command::act(ItemKey(key), "take").into())));
    let slot = || select(&["one", "one", "two"][..]);
    prop_oneof![
        70 => any_step().prop_map(Move::Any),
        5 => Just(Move::Any(Step::Wait)),
        5 => line("teleport"),
        3 => line("fell"),
        3 => line("place log_wall"),
        2 => Just(Move::Line("spawn stick as stick;spawn stick as other;craft twine".into())),
        2 => select(&["drop t", "act t turn_on", "act t turn_off", "act t take", "act t equip"][..]).prop_map(|line| Move::Line(line.into())),
        1 => Just(Move::Line("spawn twine as one;spawn twine as two;merge one into two".into())),
        1 => select(&["attack", "gather", "die"][..]).prop_map(|line| Move::Line(line.into())),
        2 => walk,
        2 => fetch,
        3 => select(&["inspect", "empty", "take_all"][..]).prop_map(Move::Rummage),
        2 => slot().prop_map(Move::Save),
        4 => slot().prop_map(Move::Restart),
    ]
}

fn level() -> LevelData {
    // At nightfall, so that needs and creatures are saved too.
    let mut level = LevelData { difficulty: Some("harsh".into()), hour: 20.3, ..wilds(1) };
    let drawn = level.blueprints.values().next().unwrap().containers[0].clone();
    level.containers.push(PlacedContainer { position: place(1.0, 0.0), ..drawn });
    level
}

/// Returns the digest, and all that was answered on the way.
fn play(moves: &[Move], folder: Option<&Folder>) -> (u128, Vec<String>) {
    let script = "spawn torch as t in player;spawn bulb as b in t;spawn cable as c in t;\
        spawn battery as y in t;act t turn_on;spawn rag as rag in player count=9;spawn knife as k in player";
    let mut game = match folder {
        Some(folder) => folder.play_on(CONTENTS[0].clone(), level(), script),
        None => Game::in_level(CONTENTS[0].clone(), level(), script),
    };
    let mut answers = Vec::new();
    for step in moves {
        game.game.take_events();
        match (step, folder) {
            (Move::Any(Step::Send(command)), _) => {
                answers.push(format!("{:?}", game.game.apply(command)))
            }
            (Move::Any(Step::Wait), _) => (0..70).for_each(|_| game.game.tick()),
            (Move::Any(Step::Reload(which)), _) => game.game.reload(CONTENTS[*which].clone()),
            (Move::Line(lines), _) => {
                answers.extend(lines.split(';').map(|line| game.answer(line).unwrap().to_string()))
            }
            (Move::Rummage(action), _) => {
                let (here, game) = (game.game.player().position, &mut game.game);
                let landmark = game.land().landmarks_around(here.chunk, 8).next().unwrap();
                game.apply(&Command::Teleport(landmark.position)).unwrap();
                let own = game.placed().find(|(key, _)| key.lot() == Some(landmark.number));
                let (key, at) = own.map(|(key, it)| (key, it.position)).unwrap();
                game.apply(&Command::Teleport(at)).unwrap();
                answers.push(format!("{action} {:?}", game.apply(&Command::act(key, *action))));
            }
            (Move::Save(name), Some(_)) => drop(game.run(&format!("save {name}"))),
            (Move::Restart(name), Some(folder)) => {
                game.run(&format!("save {name}"));
                let content = game.game.content().clone();
                drop(game);
                game = folder.play_on(content, LevelData { seed: 2, ..level() }, "");
                let slot = game.saves.slot(name).unwrap();
                (game.game, game.interpreter.names) =
                    game.saves.load(&slot, &game.game, Verify::WhatIsNear).unwrap();
                game.game.take_events();
            }
            (Move::Save(_) | Move::Restart(_), None) => {}
        }
        answers.extend(game.game.events().iter().map(|event| format!("{event:?}")));
    }
    (game.game.digest(), answers)
}

#[test]
fn random_play_with_saves_and_loads_ends_as_it_does_without_them() {
    let seen = RefCell::new(BTreeSet::new());
    proptest!(seeded(48), |(moves in prop::collection::vec(any_move(), 20..160))| {
        let (plain, saved) = (play(&moves, None), play(&moves, Some(&Folder::new())));
        prop_assert_eq!(&plain.1, &saved.1);
        prop_assert_eq!(plain.0, saved.0);
        seen.borrow_mut().extend(plain.1.iter().map(|it| it.split(['(', '{']).next().unwrap().trim().to_owned()));
    });
    // Or it would pass by doing nothing.
    for wanted in
        ["Felled", "Placed", "Crafted", "Merged", "PickedUp", "Switched", "Reloaded", "empty Ok"]
    {
        assert!(seen.borrow().contains(wanted), "no {wanted} among {:?}", seen.borrow());
    }
}

#[test]
fn a_layout_and_its_names_come_back_as_they_were() {
    let folder = Folder::new();
    let mut game = folder.play(&format!(
        "{LIVED_IN};spawn torch as torch in player;spawn bulb as bulb in torch;spawn cable as cable in torch;\
         move cell into torch;act torch equip;act torch turn_on;spawn coat as coat in pack;\
         spawn twine as a in pack;spawn twine as b in pack;merge a into b;move tin into pack;wait 3;save s"
    ));
    let names =
        ["player", "pack", "tin", "torch", "cell", "coat", "a", "b", "cache", "sticks", "knife"];
    let show = |game: &mut Game| names.map(|name| game.run(&format!("show {name}")));
    let shown = show(&mut game);
    assert_eq!((&shown[3]["on"], &shown[1]["contents"][2]), (&true.into(), &"tin".into()));
    drop(game);
    assert_eq!(show(&mut folder.play("load s")), shown);
}

#[test]
fn a_negative_zero_is_digested_as_it_is_saved() {
    let folder = Folder::new();
    let digest = folder.play("spawn knife as knife wear=-0;save s").game.digest();
    assert_eq!(folder.play("load s").game.digest(), digest);
}

#[test]
fn a_device_that_was_left_on_far_away_runs_down_all_the_same() {
    let folder = Folder::new();
    let mut game = folder.play(
        "teleport 900 0;spawn torch as torch;spawn bulb as b in torch;spawn cable as c in torch;\
         spawn battery as cell in torch;act torch turn_on;teleport 0 0;save s;wait 90",
    );
    let left = game.see("cell", "meta/charge");
    drop(game);
    assert!(left.as_f64().unwrap() < 100.0);
    assert_eq!(folder.play("load s;wait 90").see("cell", "meta/charge"), left);
}

#[test]
fn felled_trees_and_looted_crates_stay_so_after_a_restart() {
    let folder = Folder::new();
    let mut game = folder.play("");
    let (the_crate, way_back) = crate::changes::visit_a_crate(&mut game);
    let tree = game.run(&format!("act {the_crate} empty;fell -12 12"));
    let census = game.census();
    game.run("teleport 5000 5000;save s");
    drop(game);

    let mut game = folder.play(&format!("load s;{way_back}"));
    assert_eq!(game.see(&the_crate, "contents"), serde_json::json!([]));
    assert_eq!(game.refusal(&format!("act {the_crate} empty")), "It is empty");
    game.run("teleport 0 0");
    assert_eq!(crate::changes::standing_at(&game, &tree["at"]), ["stump"]);
    assert_eq!(game.census(), census);
}

#[test]
fn moving_an_item_to_and_fro_does_not_grow_the_save() {
    let folder = Folder::new();
    let mut game = folder.play("spawn crate as box;spawn tin as tin in box;save s");
    let mut size_after = |saves: usize| {
        for _ in 0..saves {
            (0..500).for_each(|_| drop(game.run("move tin into player;move tin into box")));
            game.run("save s");
        }
        (folder.bytes("s").len(), folder.used_blocks("s").len())
    };
    // The first changes give the database the spare pages that it then takes turns with.
    let (before, after) = (size_after(10), size_after(100));
    assert!(after.0 <= before.0 && after.1 <= before.1, "from {before:?} to {after:?}");
}

/// Counts the bytes that are read on the thread that made it, and all that are written.
#[derive(Debug)]
struct Counted(Backend, std::thread::ThreadId, Arc<[AtomicUsize; 2]>);

impl StorageBackend for Counted {
    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.2[0].fetch_add(out.len() * usize::from(std::thread::current().id() == self.1), SeqCst);
        self.0.read(offset, out)
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        assert_ne!(std::thread::current().id(), self.1, "the main thread wrote");
        self.2[1].fetch_add(data.len(), SeqCst);
        self.0.write(offset, data)
    }

    fn len(&self) -> Result<u64, BackendError> {
        self.0.len()
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.0.set_len(len)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.0.sync_data()
    }
}

#[test]
fn loading_reads_only_what_is_near_and_saving_writes_only_what_changed() {
    let folder = Folder::new();
    let mut game = folder.play("");
    for step in 1..=1500 {
        game.run(&format!("teleport {} 500;spawn stick as stick", step * 20));
    }
    game.run("teleport 0 0;spawn tin as tin;save s");
    drop(game);
    let whole = folder.used_blocks("s").len() * BLOCK;

    let (bytes, main) = (Arc::<[AtomicUsize; 2]>::default(), std::thread::current().id());
    let counts = bytes.clone();
    let disk = Disk(Arc::new(move |file| Box::new(Counted(file, main, counts.clone()))));
    let mut game = folder.play("");
    game.saves = Saves::through(disk, folder.path());
    let slot = game.saves.slot("s").unwrap();
    (game.game, game.interpreter.names) =
        game.saves.load(&slot, &game.game, Verify::WhatIsNear).unwrap();
    game.saves.rest();
    let kinds: BTreeSet<_> =
        game.game.items().iter().map(|(_, item)| item.def.id.to_string()).collect();
    assert!(kinds.contains("tin") && !kinds.contains("stick"));
    let [read, _] = [0, 1].map(|index| bytes[index].swap(0, SeqCst));
    game.run("move tin into player;save s");
    let written = bytes[1].load(SeqCst);
    assert!(read < whole / 10 && written < whole / 10, "{read} and {written} of {whole}");
    assert_eq!(game.census()["stick"], 1500);
}
