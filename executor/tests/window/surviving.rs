//! Staying alive in the real window: gathering, building, the night, travel and the keys.

use crate::player::{Player, list, menu_line, popup_row, window};
use rummage_harness::{Display, Pixel, Sandbox, pixel};
use serde_json::Value;
use std::fs;

/// The middle of the window, where the player's chest is.
const PLAYER: Pixel = [640, 360];

fn placed(player: &mut Player, name: &str) -> Pixel {
    player.0.find(name, |screen| {
        let found = list(&screen["placed"]).iter().find(|it| it["name"] == name)?;
        pixel(&found["at"]).filter(|_| screen["moving"] == false)
    })
}

#[test]
fn a_player_chops_a_tree_builds_with_it_takes_that_down_and_eats_from_the_hotbar() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "teleport 12 12.5;spawn berries as b in player;spawn axe as axe in player;wait 1";
    let mut player = Player::after(&display, &sandbox, script);
    player.0.point_at([PLAYER[0], PLAYER[1] + 20]);
    player.see_popup("Chop the pine");
    player.0.send(&["click", "1"]);
    player
        .0
        .wait("the axe at work", |screen| screen["clip"] == "chop" && screen["held"].is_string());
    player.see_notice("Got: Log ×3");

    player.0.send(&["key", "b"]);
    let button = player.0.find("a wall, first", |screen| {
        pixel(&screen["crafting"]["button"])
            .filter(|_| screen["crafting"]["lines"][0]["recipe"] == "wall")
    });
    player.0.click(button);
    player.0.point_at([PLAYER[0] + 60, PLAYER[1] - 20]);
    player.see_popup("Click to build");
    player.0.send(&["click", "1"]);
    player.see_notice("Built: Log wall");
    player.0.point_at([PLAYER[0] + 400, PLAYER[1] - 20]);
    player.0.wait("another place", |screen| popup_row(screen, "Something is built").is_none());
    player.0.point_at([PLAYER[0] + 60, PLAYER[1] - 20]);
    player.see_popup("Something is built there already");
    player.0.send(&["click", "3"]);
    player.see_notice("Got: Log ×1");

    player.0.send(&["key", "Escape", "key", "1"]);
    player.0.wait("the berries eaten", |screen| {
        screen["placing"].is_null()
            && screen["notice"].as_str().is_some_and(|it| it.starts_with("Food +5"))
    });
    player.0.quit();
}

#[test]
fn a_click_on_a_roof_walks_in_by_the_door() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::after(&display, &sandbox, "wait 1");
    let bed = placed(&mut player, "Bed");
    player.0.point_at(bed);
    player.see_popup("Go inside");
    player.0.send(&["click", "1"]);
    player.0.wait("the room", |screen| {
        let is_in = screen["player"][2].as_f64().unwrap() < -7.0;
        is_in && screen["roof_lifted"] == true && screen["moving"] == false
    });
    player.0.quit();
}

#[test]
fn a_night_in_bed_passes_quickly_and_is_saved() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "teleport 3 -9;wait 440;spawn matches as m in player;spawn log as l in stove count=2;\
                  spawn water_bottle as w in player;act w drain;wait 20";
    let mut player = Player::after(&display, &sandbox, script);
    let stove = placed(&mut player, "Stove");
    player.0.click(stove);
    player.press_button("stove", "light");
    player.0.wait("a fire", |screen| {
        window(screen, "stove").is_some_and(|it| it["needs"][0] == "Burning")
    });
    let bed = placed(&mut player, "Bed");
    player.0.click(bed);
    player.0.wait("sleep", |screen| screen["asleep"] == true);
    player.0.wait("the morning", |screen| screen["asleep"] == false && screen["day"] == 2);
    player.0.send(&["key", "Escape"]);
    player.pick("Load");
    let saved = player.see_menu("Load")["lines"][0]["details"][0].take();
    assert_eq!(saved, "Day 2, 16 min played");
    player.0.quit();
}

#[test]
fn a_wolf_is_seen_and_struck_and_a_death_is_told_and_mapped() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    sandbox.edit("content/creatures.toml", "[20.25, 5.25]", "[0, 24]");
    sandbox.edit("content/creatures.toml", "returns_in = 30", "returns_in = 0");
    sandbox.edit(
        "content/creatures.toml",
        "damage = 18, leap = 2.1, warning = 1.0",
        "damage = 100, leap = 1.5, warning = 3",
    );
    let mut player =
        Player::after(&display, &sandbox, "teleport 14 4;spawn tin as tin in player;wait 4");
    let is = |mood: &'static str| {
        move |screen: &Value| list(&screen["creatures"]).iter().any(|it| it["mood"] == mood)
    };
    player.0.wait("its warning", is("growling"));
    player.0.send(&["key", "space"]);
    player.0.wait("the blow", |screen| {
        screen["sounds"].as_object().unwrap().keys().any(|it| it.starts_with("sounds/hit"))
    });
    assert!(
        player.see_menu("You died")["text"]
            .as_str()
            .unwrap()
            .starts_with("You were killed by a wolf.")
    );
    player.begin("Wake at home");
    player.0.wait("the way back", |screen| screen["bearings"]["Your belongings"].is_array());
    player.0.send(&["key", "m"]);
    player.0.wait("the map", |screen| screen["map"] == true);
    player.0.quit();
}

#[test]
fn the_gate_leads_to_the_cove_and_the_boat_to_the_ending() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let story = fs::read_to_string(sandbox.data().join("content/story.toml")).unwrap();
    let [first, last] =
        [story.find("[[objectives]]"), story.rfind("[[objectives]]")].map(Option::unwrap);
    sandbox.write("content/story.toml", [&story[..first], &story[last..]].concat());
    let mut player = Player::after(&display, &sandbox, "teleport 20.5 3.2");
    player.0.send(&["keydown", "s", "keydown", "d"]);
    player.0.wait("the cove", |screen| screen["level"] == "cove");
    player.0.send(&["keyup", "s", "keyup", "d"]);
    let boat = player.0.find("the boat", |screen| {
        pixel(&screen["ground"][0]["at"]).filter(|_| screen["moving"] == false)
    });
    player.0.click(boat);
    assert!(player.see_menu("Rescued")["text"].as_str().unwrap().contains("Deaths: 0"));
    player.begin("Play on");
    player.0.quit();

    let mut player = Player::at_the_title(&display, &sandbox);
    player.begin("Continue");
    player.0.wait("the cove again", |screen| {
        screen["level"] == "cove" && screen["placed"][0]["name"] == "Washed-up crate"
    });
    player.0.quit();
}

#[test]
fn a_designers_menu_a_new_key_and_a_smaller_ui_all_take_effect() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    sandbox.edit("ui/title.ui", "\"Settings\"", "\"Options\"");
    let mut player = Player::at_the_title(&display, &sandbox);
    player.pick("Options");
    player.pick("Keys");
    player.pick("Bag: Tab");
    player.see_menu("Press a key");
    player.0.send(&["key", "m"]);
    player.0.wait("the two swapped", |screen| {
        ["Bag: M", "Map: Tab"].iter().all(|it| menu_line(screen, it).is_some())
    });
    player.0.send(&["key", "Escape"]);
    player.pick("UI scale: as large");
    player.0.wait("the next scale", |screen| menu_line(screen, "UI scale: ×1").is_some());
    player.0.send(&["key", "Escape"]);
    player.pick("New game");
    player.pick("Difficulty: Normal");
    player.0.wait("the next", |screen| menu_line(screen, "Difficulty: Harsh").is_some());
    player.begin("Start");
    player.0.send(&["key", "m"]);
    let [from, to] = player.floor("bag");
    assert!(to[0] - from[0] < 200, "at twice the size it is over 300 pixels wide");
    player.0.quit();
}
