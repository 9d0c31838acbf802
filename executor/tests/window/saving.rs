//! The title screen, the pause menu, and the saves that the game makes by itself.

use crate::player::{Player, list, menu_line, window};
use rummage_harness::{Display, Sandbox, pixel, poll};
use rummage_sim::save::Saves;
use serde_json::{Value, json};
use std::fs;

fn labels(menu: &Value) -> Vec<&str> {
    list(&menu["lines"]).iter().filter_map(|line| line["text"].as_str()).collect()
}

fn world(sandbox: &Sandbox, name: &str) -> std::path::PathBuf {
    Saves::in_folder(sandbox.saves()).slot(name).unwrap().world()
}

#[test]
fn closing_the_window_in_mid_drag_and_mid_stride_saves_and_continue_goes_on_from_there() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::at_the_title(&display, &sandbox);
    assert_eq!(labels(&player.see_menu("Rummage")), ["New game", "Load", "Settings", "Quit"]);
    assert!(!sandbox.saves().exists(), "nothing is saved before a game begins");
    player.begin_a_game();
    player.open_the_crate();
    player.drag("rag", "crate", "bag", 70);
    player.drag("tin", "crate", "bag", 150);
    let layout = |screen: &Value| {
        let items = |name| Some(window(screen, name)?["items"].clone());
        Some((screen["player"].clone(), items("bag")?, items("crate")?))
    };
    let before = player.0.find("the layout", layout);
    let [from, _] = player.floor("crate");
    player.pick_up("tin", "bag");
    player.0.point_at([from[0] + 30, from[1] - 90]);
    player.0.wait("the drag", |screen| screen["popup"].is_array());
    player.0.quit();
    display.xdotool(&["mouseup", "1"]).unwrap();

    let mut player = Player::at_the_title(&display, &sandbox);
    assert_eq!(player.see_menu("Rummage")["lines"][0]["details"][0], "Game 1");
    player.begin("Continue");
    player.open_the_crate();
    assert_eq!(player.0.find("the layout", layout), before);
    player.0.send(&["keydown", "s"]);
    player.0.wait("a walk", |screen| screen["moving"] == true && screen["player"] != before.0);
    player.0.quit();
    display.xdotool(&["keyup", "s"]).unwrap();

    let mut player = Player::at_the_title(&display, &sandbox);
    player.begin("Continue");
    player.0.wait("a halt", |screen| screen["moving"] == false && screen["player"] != before.0);
    player.0.quit();
}

#[test]
fn the_pause_menu_saves_a_copy_loads_it_and_deletes_another() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::after(&display, &sandbox, "wait 125;spawn knife as knife");
    player.0.send(&["key", "Escape"]);
    player.pick("Save a copy");
    player.see_menu("Save a copy");
    player.type_line("../Ana's camp");
    assert_eq!(player.see_menu("Paused")["text"], "Saved as ../Ana's camp");
    player.begin("Resume");
    player.0.send(&["key", "f"]);
    player.0.wait("the knife picked up", |screen| screen["ground"] == json!([]));

    player.0.send(&["key", "Escape"]);
    player.pick("Save");
    player.0.wait("the save", |screen| screen["menu"]["text"] == "Saved as Game 1");
    // The second click lands on a save, and must not load it.
    let load = pixel(&player.see_menu("Paused")["lines"][3]["at"]).unwrap();
    player.0.point_at(load);
    player.0.send(&["click", "--repeat", "2", "--delay", "1", "1"]);
    let menu = player.see_menu("Load");
    assert_eq!(labels(&menu), ["Game 1", "../Ana's camp"]);
    assert_eq!(menu["lines"][1]["details"][0], "Day 1, 2 min played");
    let [x, y] = pixel(&menu["lines"][1]["at"]).unwrap();
    let is_green = |pixel: &&image::Rgb<u8>| pixel[1] > pixel[2] + 10 && pixel[1] > 90;
    let shows_grass = || {
        player.0.picture([x - 340, y - 50], [x - 160, y + 50]).pixels().filter(is_green).count()
            > 3000
    };
    poll(|| shows_grass().then_some(())).expect("the thumbnail shows");
    player.begin("../Ana");
    player.0.wait("the knife back", |screen| {
        screen["ground"][0]["item"] == "knife" && screen["slot"] == "../Ana's camp"
    });

    player.0.send(&["key", "Escape"]);
    player.pick("Save and quit to the title");
    player.see_menu("Rummage");
    player.pick("Load");
    let button =
        player.0.find("its button", |screen| pixel(&menu_line(screen, "Game 1")?["delete"]));
    player.0.click(button);
    player.pick("Delete it");
    assert_eq!(labels(&player.see_menu("Load")), ["../Ana's camp"]);
    player.0.quit();
    assert!(!world(&sandbox, "Game 1").exists());
}

#[test]
fn the_timer_saves_a_damaged_save_offers_its_backup_and_damaged_settings_are_told_of() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let settings = sandbox.saves().join("settings.toml");
    fs::create_dir_all(sandbox.saves()).unwrap();
    fs::write(&settings, "autosave_minutes = 0.05").unwrap();
    let mut player = Player::after(&display, &sandbox, "spawn knife as knife");
    player.0.wait("the first save", |screen| screen["slot"] == "Game 1");
    let written = || fs::read(world(&sandbox, "Game 1")).unwrap();
    let first = written();
    poll(|| (written() != first).then_some(())).expect("it saves again");
    drop(player);

    let cut = written()[..5000].to_vec();
    fs::write(world(&sandbox, "Game 1"), &cut).unwrap();
    fs::write(&settings, "autosave_minutes = ").unwrap();
    let mut player = Player::at_the_title(&display, &sandbox);
    assert!(
        player.see_menu("Settings")["text"].as_str().unwrap().contains("settings.damaged-1.toml")
    );
    player.pick("OK");
    player.pick("Continue");
    assert!(
        player.see_menu("This save is damaged")["text"].as_str().unwrap().contains("cut short")
    );
    assert!(written() == cut);
    player.begin("Load the backup");
    player.0.wait("the knife", |screen| screen["ground"][0]["item"] == "knife");

    player.0.send(&["key", "Escape"]);
    player.pick("Settings");
    player.pick("Autosave: every 1 min");
    player.0.wait("the next choice", |screen| menu_line(screen, "Autosave: every 2 min").is_some());
    assert!(fs::read_to_string(&settings).unwrap().contains("autosave_minutes = 2"));
    player.0.quit();
}

#[test]
fn a_save_that_fails_is_shown_and_quitting_asks_first() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    fs::create_dir_all(sandbox.saves().parent().unwrap()).unwrap();
    fs::write(sandbox.saves(), "in the way").unwrap();
    let mut player = Player::after(&display, &sandbox, "wait 1");
    player.see_notice("Not saved");
    player.0.send(&["key", "Escape"]);
    player.pick("Save and quit the game");
    assert_eq!(labels(&player.see_menu("Not saved")), ["Cancel", "Leave without saving"]);
    player.pick("Cancel");
    fs::remove_file(sandbox.saves()).unwrap();
    player.see_menu("Paused");
    player.pick("Save");
    player.0.wait("the save", |screen| screen["menu"]["text"] == "Saved as Game 1");
    player.begin("Resume");
    player.0.wait("the notice gone", |screen| screen["notice"] == "");
    player.0.quit();
}

#[test]
fn a_game_with_the_longest_name_has_a_menu_that_fits_and_ends_when_it_is_deleted() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let name = "W".repeat(1000);
    let mut player = Player::after(&display, &sandbox, &format!("save {name};load {name}"));
    player.0.send(&["key", "Escape"]);
    assert!(pixel(&player.see_menu("Paused")["lines"][6]["at"]).unwrap()[1] < 600);
    player.pick("Load");
    player.see_menu("Load");
    player.0.send(&["key", "Delete"]);
    assert!(player.see_menu("Delete it?")["text"].as_str().unwrap().ends_with("you are playing."));
    player.pick("Delete it");
    player.0.wait("no saves", |screen| screen["menu"]["text"] == "There are no saves yet.");
    player.0.send(&["key", "Escape"]);
    player.see_menu("Rummage");
    player.0.quit();
    assert_eq!(fs::read_dir(sandbox.saves()).unwrap().count(), 0);
}
