//! Names, lists, locks and settings.

use super::{Folder, LIVED_IN};
use crate::{CONTENT, land::wilds, seeded};
use proptest::prelude::*;
use rummage_sim::{
    save::{Control, Graphics, Keys, SaveError, Settings, To, Verify},
    world::LevelData,
};
use serde_json::json;
use std::fs;
use walkdir::WalkDir;

#[test]
fn any_text_is_a_name_of_its_own_and_never_a_path() {
    let folder = Folder::new();
    let long = "ñ".repeat(1000);
    let names = [
        "../../up",
        "/etc/passwd",
        "C:\\x",
        ".",
        "..",
        "CON",
        "a/b",
        "Case",
        "case",
        "雪 ❄",
        "a\nb\0",
        "settings.toml",
        &long,
    ];
    let mut game = folder.play("");
    for (name, count) in names.iter().zip(1..) {
        game.run(&format!("new 1;spawn stick as s count={count}"));
        game.saves.save(&mut game.game, &game.interpreter.names, To::Name(name)).unwrap();
    }
    let listed = game.saves.list().into_iter().rev().map(|entry| entry.about.unwrap().name);
    assert_eq!(listed.collect::<Vec<_>>(), names);
    for (name, count) in names.iter().zip(1..) {
        let slot = game.saves.find(name).unwrap();
        game.game = game.saves.load(&slot, &game.game, Verify::All).unwrap().0;
        assert_eq!(game.census(), json!({ "stick": count }));
    }
    for name in ["", " ", &format!("{long}n")] {
        assert_eq!(game.saves.slot(name), Err(SaveError::BadName));
    }
    game.saves.rest();
    for file in WalkDir::new(folder.0.path()).min_depth(2).into_iter().map(Result::unwrap) {
        let name = file.file_name().to_str().unwrap();
        let is_hash = name.len() == 32 && name.bytes().all(|digit| digit.is_ascii_hexdigit());
        assert!(is_hash || ["lock", "world.redb", "backup.redb"].contains(&name), "{name}");
    }
}

#[test]
fn a_copy_is_whole_and_leaves_the_games_own_slot_as_it_was() {
    let folder = Folder::new();
    let own = folder.play(&format!("{LIVED_IN};save My Game")).game.digest();
    // Much of this one is still asleep when it is copied.
    let mut game = folder.play("load My Game;drop pack;save \"copy #1\"");
    let copy = game.game.digest();
    assert_eq!(game.saves.home().unwrap().1, "My Game");
    game.run("load My Game");
    assert_eq!(game.game.digest(), own);
    game.run("load 'copy #1';delete My Game");
    assert_eq!(game.game.digest(), copy);
    assert_eq!(game.refusal("load Copy 1"), "there is no save `Copy 1`; did you mean `copy #1`?");
    assert_eq!(game.run("saves")["saves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_game_that_saves_itself_never_does_so_over_a_named_copy_or_another_game() {
    let folder = Folder::new();
    let mut game = folder.play("");
    game.saves.is_automatic = true;
    game.saves.save(&mut game.game, &game.interpreter.names, To::Own).unwrap();
    game.run("save first");
    game.saves.rest();
    assert!(game.saves.is_due(&game.game, 60.0), "Continue would go on in the copy");
    game.run("spawn tin as tin;save mark;spawn knife as knife;wait 1;new 2;spawn coat as coat;wait 1;load mark");
    assert_eq!(game.census(), json!({ "tin": 1 }));
    game.run("load Game 1");
    assert_eq!(game.census(), json!({ "knife": 1, "tin": 1 }));
    game.run("load Game 2");
    assert_eq!(game.census(), json!({ "coat": 1 }));
}

#[test]
fn a_slot_that_one_game_has_is_closed_to_another() {
    let folder = Folder::new();
    let mut first = folder.play("spawn tin as tin;save s");
    first.saves.rest();
    let mut second = folder.play("");
    for line in ["load s", "save s", "restore s", "delete s"] {
        assert_eq!(second.refusal(line), SaveError::InUse.to_string());
    }
    assert_eq!(second.run("saves")["saves"][0]["name"], "s");
    first.run("new 2");
    second.run("load s");
}

#[test]
fn a_save_opens_only_in_its_own_level_and_in_a_folder_of_any_name() {
    let folder = Folder::new();
    let cove = || LevelData { name: "cove".into(), ..wilds(1) };
    drop(folder.play_on(CONTENT.clone(), cove(), "spawn tin as tin;save s"));
    fs::rename(folder.world("s").parent().unwrap(), folder.path().join("from a friend")).unwrap();
    assert!(folder.play("").refusal("load s").contains("the scene `cove`"));
    assert_eq!(
        folder.play_on(CONTENT.clone(), cove(), "load s;save s").census(),
        json!({ "tin": 1 })
    );
    drop(folder.play_on(CONTENT.clone(), cove(), "save s"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    fs::write(folder.path(), "a file").unwrap();
    let reason = folder.play("").refusal("save s");
    assert!(reason.contains("mis partidas") && reason.contains("cannot be written"), "{reason}");
}

#[test]
fn settings_come_back_and_damaged_ones_are_named_and_kept() {
    let folder = Folder::new();
    let (path, own) = (
        folder.path(),
        Settings {
            autosave_minutes: 5.0,
            fullscreen: true,
            graphics: Graphics::Fast,
            volume: 20,
            ui_scale: 3,
            keys: Keys([(Control::Slot1, "Z".into())].into()),
        },
    );
    assert_eq!(Settings::load(&path), Ok(Settings::default()));
    own.store(&path).unwrap();
    assert_eq!(Settings::load(&path).as_ref(), Ok(&own));
    fs::write(
        path.join("settings.toml"),
        "\u{feff}\r\nfullscreen = true\r\nautosave_minutes = 5\r\n",
    )
    .unwrap();
    let older = Settings { autosave_minutes: 5.0, fullscreen: true, ..Settings::default() };
    assert_eq!(Settings::load(&path), Ok(older));

    let damaged = [
        (&b"fullscreen = tr"[..], "toml:1"),
        (b"[keys]\nmap = 'w'", "`map` and `up` have the same key"),
        (b"\nautosave_minutes = nan", "toml:2"),
        (b"\xff\0", "UTF-8"),
        (b"volume = 101", "from 0 to 100"),
        (b"graphics = \"best\"", "`sharp`"),
        (b"fulscreen = true", "`fullscreen`"),
    ];
    for ((bytes, cause), number) in damaged.into_iter().zip(1..) {
        fs::write(path.join("settings.toml"), bytes).unwrap();
        let (message, kept) =
            (Settings::load(&path).unwrap_err(), format!("settings.damaged-{number}.toml"));
        assert!(message.contains(cause) && message.contains(&kept), "{message}");
        assert_eq!(fs::read(path.join(kept)).unwrap(), bytes);
        assert_eq!(Settings::load(&path), Ok(Settings::default()));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_settings_file_gives_usable_settings_or_is_kept(text in "((autosave_minutes|fullscreen|x) ?= ?(true|-?[0-9.]{1,4}|inf|\"|\\[)\n){0,3}") {
        let folder = Folder::new();
        fs::write(folder.0.path().join("settings.toml"), &text).unwrap();
        match Settings::load(folder.0.path()) {
            Ok(settings) => prop_assert!(settings.autosave_minutes > 0.0 && settings.autosave_minutes <= 60.0),
            Err(_) => prop_assert_eq!(fs::read_to_string(folder.0.path().join("settings.damaged-1.toml")).unwrap(), text),
        }
    }
}
