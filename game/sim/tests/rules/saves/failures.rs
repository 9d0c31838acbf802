//! Disks that fail, power that goes, and files that rot.

use super::{BLOCK, Folder, LIVED_IN};
use crate::script::Game;
use rand::RngExt;
use rayon::prelude::*;
use redb::{BackendError, StorageBackend};
use rummage_sim::{
    save::{Backend, Disk, News, SaveError, Saves, Verify},
    world::seeded_rng,
};
use std::{
    fs, io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering::SeqCst},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Failure {
    /// One write, sync or growth fails, and the rest succeed.
    Once,
    /// All fail from one on. A write may be half done.
    FullDisk,
    /// The same, and any sector that had not been synced may be as it was before.
    PowerCut,
}

#[derive(Debug)]
struct Failing {
    file: Backend,
    failure: Failure,
    /// How many more succeed.
    left: Arc<AtomicI64>,
    /// What lay under each write since the last sync.
    unsynced: Mutex<Vec<(u64, Vec<u8>)>>,
}

const SECTOR: u64 = 512;

impl Failing {
    fn step(&self) -> Result<(), BackendError> {
        let left = self.left.fetch_sub(1, SeqCst);
        if left > 0 || (left < 0 && self.failure == Failure::Once) {
            return Ok(());
        }
        let unsynced = std::mem::take(&mut *self.unsynced.lock().unwrap());
        for (offset, former) in unsynced.iter().rev().filter(|_| self.failure == Failure::PowerCut)
        {
            let is_lost = |at: &u64| seeded_rng(&[at / SECTOR, unsynced.len() as u64]).random();
            let mut now = vec![0; former.len()];
            self.file.read(*offset, &mut now)?;
            (*offset..)
                .zip(now.iter_mut().zip(former))
                .filter(|(at, _)| is_lost(at))
                .for_each(|(_, (now, was))| *now = *was);
            self.file.write(*offset, &now)?;
        }
        Err(io::Error::from(io::ErrorKind::StorageFull).into())
    }
}

impl StorageBackend for Failing {
    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        if self.left.load(SeqCst) == 0 {
            let half = ((offset + data.len() as u64 / 2) / SECTOR * SECTOR).saturating_sub(offset);
            self.file.write(offset, &data[..half as usize])?;
        }
        self.step()?;
        let mut former = vec![0; data.len()];
        self.file.read(offset, &mut former)?;
        self.unsynced.lock().unwrap().push((offset, former));
        self.file.write(offset, data)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.step().inspect(|()| self.unsynced.lock().unwrap().clear())
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.step().and_then(|()| self.file.set_len(len))
    }

    fn len(&self) -> Result<u64, BackendError> {
        self.file.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.file.read(offset, out)
    }
}

/// A game on a disk that works until the counter is set.
fn on_a_failing_disk(folder: &Folder, failure: Failure) -> (Game, Arc<AtomicI64>) {
    let (mut game, left) = (folder.play(LIVED_IN), Arc::new(AtomicI64::new(i64::MAX)));
    let shared = left.clone();
    let wrap = move |file| -> Backend {
        Box::new(Failing { file, failure, left: shared.clone(), unsynced: Default::default() })
    };
    game.saves = Saves::through(Disk(Arc::new(wrap)), folder.path());
    (game, left)
}

/// What a copy of the folder, as it is now, loads as.
fn digest_on_disk(folder: &Folder, name: &str, command: &str) -> Option<u128> {
    let (copy, from) = (Folder::new(), folder.world(name));
    let to = copy.world(name);
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    for file in fs::read_dir(from.parent().unwrap()).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.with_file_name(file.file_name())).unwrap();
    }
    let mut game = copy.play("");
    let works = |line: &str| game.answer(&format!("{line} {name}")).unwrap()["ok"] == true;
    command.split(' ').all(works).then(|| game.game.digest())
}

/// Fails each step of `save NAME` in turn, which comes after `before` and some changes.
fn fail_each_step(before: &str, name: &str) {
    [Failure::Once, Failure::FullDisk, Failure::PowerCut].into_par_iter().for_each(|failure| {
        let mut refusals = 0;
        for step in 0.. {
            let folder = Folder::new();
            let (mut game, left) = on_a_failing_disk(&folder, failure);
            game.run(before);
            game.saves.rest();
            let old = (!before.is_empty()).then(|| game.game.digest());
            game.run(
                "drop pack;teleport 300 -200;move sticks into player;teleport 0 0;fell 14 -14",
            );
            let new = Some(game.game.digest());

            left.store(step, SeqCst);
            let reply = game.answer(&format!("save {name}")).unwrap();
            game.saves.rest();
            let (has_failed, context) =
                (left.swap(i64::MAX, SeqCst) < 0, format!("{failure:?} at {step}: {reply}"));
            let loaded = digest_on_disk(&folder, name, "load");
            if reply["ok"] == true {
                assert_eq!(loaded, new, "{context}");
            } else {
                refusals += 1;
                assert!(
                    reply["reason"].as_str().unwrap().contains("world.redb cannot be written"),
                    "{context}"
                );
                assert!(loaded == old || loaded == new, "{context}");
            }
            let backup = digest_on_disk(&folder, name, "restore load");
            assert!(backup == old || backup == new, "{context}");

            // What could not be written is still owed.
            game.run(&format!("save {name}"));
            game.saves.rest();
            assert_eq!(digest_on_disk(&folder, name, "load"), new, "{context}");
            assert!(
                !folder.world(name).with_file_name("world.damaged-1.redb").exists(),
                "{context}"
            );
            if !has_failed {
                break;
            }
        }
        assert!(refusals >= 8, "only {refusals} saves failed");
    });
}

#[test]
fn a_failure_at_each_step_of_a_save_leaves_the_old_or_the_new() {
    fail_each_step("save s", "s");
}

#[test]
fn a_failure_at_each_step_of_a_first_save_leaves_none_or_the_new() {
    fail_each_step("", "s");
}

#[test]
fn a_failure_at_each_step_of_replacing_a_copy_leaves_the_old_or_the_new() {
    fail_each_step("save s;save copy", "copy");
}

#[test]
fn an_autosave_that_fails_is_news_and_is_tried_again_only_after_a_while() {
    let folder = Folder::new();
    let (mut game, left) = on_a_failing_disk(&folder, Failure::FullDisk);
    game.saves.is_automatic = true;
    let autosave = |game: &mut Game| {
        assert!(game.saves.is_due(&game.game, 1.0));
        game.saves.begin_save(&mut game.game, &game.interpreter.names);
        game.saves.rest();
        assert!(!game.saves.is_due(&game.game, 1.0));
        game.saves.take_news()
    };
    left.store(0, SeqCst);
    assert!(matches!(autosave(&mut game)[..], [News::NotSaved(SaveError::Disk { .. })]));
    assert!(game.refusal("new 5").contains("cannot be written"), "it would have been lost");
    assert!(matches!(game.saves.take_news()[..], [News::NotSaved(_)]));
    left.store(i64::MAX, SeqCst);
    game.run("wait 60");
    assert_eq!(autosave(&mut game), [News::Saved]);
    assert_eq!(digest_on_disk(&folder, "Game 1", "load"), Some(game.game.digest()));
}

#[test]
fn a_cut_or_a_flipped_bit_gives_an_error_or_the_right_world_and_the_file_is_kept() {
    let first = Folder::new();
    let digest = first.play(&format!("spawn tin as old;save s;{LIVED_IN};save s")).game.digest();
    let (sound, mut rng) = (first.bytes("s"), seeded_rng(&[7]));
    let flipped = |at: usize, bit: u8| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << bit;
        bytes
    };
    let cuts = [
        0,
        1,
        9,
        320,
        4096,
        BLOCK,
        2 * BLOCK,
        sound.len() / 2,
        sound.len() - BLOCK,
        sound.len() - 1,
    ];
    let mut files: Vec<_> = cuts.map(|length| sound[..length].to_vec()).into();
    // The header, some of every block, and whole sectors gone blank.
    let blocks = first.used_blocks("s").into_iter();
    let places: Vec<_> =
        (0..336).step_by(5).chain(blocks.clone().flat_map(|at| [at + 20, at + 300])).collect();
    files.extend(places.into_iter().map(|at| flipped(at, rng.random_range(0..8))));
    files.extend(blocks.map(|at| [&sound[..at], &[0; 512], &sound[at + 512..]].concat()));
    files.push([&sound[..], b"more"].concat());

    let refusals = files.par_iter().filter(|bytes| {
        let folder = Folder::new();
        fs::create_dir_all(folder.world("s").parent().unwrap()).unwrap();
        fs::write(folder.world("s"), bytes).unwrap();
        let mut game = folder.play("saves");
        let reply = game.answer("load s").unwrap();
        match reply["reason"].as_str() {
            None => assert_eq!(game.game.digest(), digest),
            Some(reason) => {
                assert!(reason.contains("world.redb is damaged"), "{reason}");
                assert!(game.refusal("save s").contains("is damaged"));
            }
        }
        assert!(folder.bytes("s") == **bytes);
        reply["ok"] == false
    });
    assert!((80..files.len()).contains(&refusals.count()));
}

#[test]
fn a_truncated_save_offers_its_backup_and_is_kept_beside_it() {
    let folder = Folder::new();
    drop(folder.play(&format!("{LIVED_IN};save s;drop pack;save s")));
    // Loading is what makes this one the backup.
    let digest = folder.play("load s").game.digest();
    drop(folder.play("load s;drop tin;save s"));
    let cut = folder.bytes("s")[..9000].to_vec();
    fs::write(folder.world("s"), &cut).unwrap();

    let mut game = folder.play("");
    let reason = game.refusal("load s");
    assert!(
        reason.contains("it has been cut short") && reason.contains("its backup, of day 1"),
        "{reason}"
    );
    assert_eq!(game.run("saves")["saves"][0]["name"], "s");
    game.run("restore s;load s");
    assert_eq!(game.game.digest(), digest);
    assert_eq!(fs::read(folder.world("s").with_file_name("world.damaged-1.redb")).unwrap(), cut);
}

#[test]
fn damage_far_from_the_player_is_found_before_anything_is_written() {
    let folder = Folder::new();
    let mut game = folder.play("teleport 900 0");
    // Noise does not compress, so this chunk has blocks of its own.
    let mut rng = seeded_rng(&[1]);
    (0..900)
        .for_each(|_| drop(game.run(&format!("spawn stick as s name=x{}", rng.random::<u128>()))));
    game.run("spawn tin as s name=QJXZWKVYFH;teleport 0 0;save s");
    drop(game);
    let (mut bytes, backup) = (folder.bytes("s"), folder.world("s").with_file_name("backup.redb"));
    let at = bytes.windows(6).position(|text| text == b"QJXZWK").unwrap();
    bytes[at] ^= 1;
    fs::write(folder.world("s"), &bytes).unwrap();
    let sound = fs::read(&backup).unwrap();

    let mut game = folder.play("");
    let slot = game.saves.slot("s").unwrap();
    if let Ok(loaded) = game.saves.load(&slot, &game.game, Verify::WhatIsNear) {
        game.game = loaded.0;
        game.saves.rest();
        assert!(matches!(game.saves.fault(), Err(SaveError::Damaged { .. })));
        assert!(game.refusal("census").contains("is damaged"));
    }
    assert!(game.refusal("save s").contains("is damaged"));
    assert!(folder.bytes("s") == bytes && fs::read(&backup).unwrap() == sound);
    game.run("restore s;load s");
    assert_eq!(game.census()["stick"], 900);
}

#[test]
fn a_save_that_is_harmed_swapped_or_removed_under_a_running_game_is_written_anew() {
    let folder = Folder::new();
    let mut game = folder.play(&format!("{LIVED_IN};save s"));
    let (older, file) = (folder.bytes("s"), folder.world("s"));
    let mut save_after = |harm: &dyn Fn()| {
        game.run("teleport 300 -200;spawn coat as coat;teleport 0 0;save s");
        game.saves.rest();
        harm();
        game.run("spawn tin as tin;save s");
        game.saves.rest();
        assert_eq!(digest_on_disk(&folder, "s", "load"), Some(game.game.digest()));
    };
    for (bytes, number) in [b"ruined".to_vec(), older].iter().zip(1..) {
        save_after(&|| fs::write(&file, bytes).unwrap());
        assert!(file.with_file_name(format!("world.damaged-{number}.redb")).exists());
    }
    assert_eq!(fs::read(file.with_file_name("world.damaged-1.redb")).unwrap(), b"ruined");
    save_after(&|| fs::remove_dir_all(folder.path()).unwrap());
    assert_eq!(folder.play("").refusal("load s"), SaveError::InUse.to_string());
}

#[test]
fn a_file_with_blocks_of_an_earlier_save_gives_an_error_or_one_of_the_two() {
    let first = Folder::new();
    let mut game = first.play(&format!("{LIVED_IN};save s;drop tin;save s"));
    let (old, earlier) = (game.game.digest(), first.bytes("s"));
    game.run("drop pack;teleport 300 -200;move sticks into player;save s");
    let (new, later) = (game.game.digest(), first.bytes("s"));
    let blocks = first.used_blocks("s").into_iter().map(|at| at..at + BLOCK);
    let differing = blocks
        .filter(|block| earlier.get(block.clone()).is_some_and(|it| *it != later[block.clone()]));
    let outcomes = differing.map(|block| {
        let mut mixed = later.clone();
        mixed[block.clone()].copy_from_slice(&earlier[block]);
        fs::write(first.world("s"), mixed).unwrap();
        let loaded = digest_on_disk(&first, "s", "load");
        assert!([None, Some(old), Some(new)].contains(&loaded));
        loaded
    });
    assert!(outcomes.filter(Option::is_none).count() > 0);
}

#[test]
fn each_new_day_renews_the_backup() {
    let folder = Folder::new();
    let short_days = crate::script::content_with(&[(
        "sky",
        "day_minutes = 2\nlight = [{ hour = 0, lit = [1, 1, 1], shade = [1, 1, 1] }]",
    )]);
    let mut game = folder.play_on(short_days, Default::default(), "save s;wait 100;save s");
    game.saves.is_automatic = true;
    let slot = game.saves.slot("s").unwrap();
    assert_eq!(game.saves.backup_of(&slot).unwrap().seconds_played, 0.0);
    game.saves.begin_save(&mut game.game, &game.interpreter.names);
    game.saves.rest();
    assert!(!game.saves.is_due(&game.game, 60.0));
    game.run("wait 21");
    assert!(game.saves.is_due(&game.game, 60.0));
    game.saves.begin_save(&mut game.game, &game.interpreter.names);
    let backup = game.saves.backup_of(&slot).unwrap();
    assert_eq!((backup.day, backup.seconds_played), (2, 121.0));
}
