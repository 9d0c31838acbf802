//! The cabin, the player's model and the sounds, as a player meets them.

use crate::player::{Player, list, menu_line, window};
use rummage_harness::{Display, Sandbox, pixel};
use serde_json::Value;

fn has_heard(screen: &Value, sound: &str) -> bool {
    let start = format!("sounds/{sound}_");
    screen["sounds"].as_object().is_some_and(|all| all.keys().any(|file| file.starts_with(&start)))
}

#[test]
fn the_player_walks_into_the_cabin_and_takes_up_the_axe() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    // A sound of ten samples, at which the engine would panic.
    let mut blip = std::fs::read(sandbox.data().join("sounds/switch_0.wav")).unwrap();
    blip.truncate(64);
    (blip[4..8]).copy_from_slice(&56_u32.to_le_bytes());
    (blip[40..44]).copy_from_slice(&20_u32.to_le_bytes());
    sandbox.write("sounds/switch_0.wav", blip);
    let mut player =
        Player::after(&display, &sandbox, "teleport 3 -3.4;spawn biscuit as b in player");
    player.0.wait("a shut cabin", |screen| {
        screen["roof_lifted"] == false && screen["door_open"] == false && screen["clip"] == "idle"
    });
    // The stove stops them.
    player.0.send(&["keydown", "w", "keydown", "d"]);
    player.0.wait("the roof lift", |screen| screen["roof_lifted"] == true);
    player.0.wait("the door and the steps", |screen| {
        ["door", "step_dirt", "step_wood"].iter().all(|sound| has_heard(screen, sound))
    });
    player.0.send(&["keyup", "w", "keyup", "d"]);

    let chest = player.0.find("the chest", |screen| {
        let chest = list(&screen["placed"]).iter().find(|it| it["name"] == "Chest")?;
        pixel(&chest["at"]).filter(|_| screen["clip"] == "idle")
    });
    player.0.click(chest);
    player.0.wait("rummaging", |screen| {
        window(screen, "chest").is_some()
            && screen["clip"] == "rummage"
            && has_heard(screen, "rummage")
    });
    player.choose("axe", "chest", "Equip");
    player.0.wait("the axe", |screen| screen["held"] == "models/held/axe.glb");
    player.choose("biscuit", "bag", "Eat");
    player.0.wait("eating", |screen| has_heard(screen, "eat"));

    player.0.send(&["key", "grave"]);
    for line in [
        "spawn torch as t in player",
        "spawn bulb as l in t",
        "spawn cable as c in t",
        "spawn battery as p in t",
        "gesture sleep",
    ] {
        player.type_line(line);
    }
    player.0.wait("a device wake", |screen| has_heard(screen, "wake") && screen["clip"] == "sleep");
    player.0.send(&["key", "Escape", "key", "Escape", "key", "Escape", "key", "Escape"]);
    player.pick("Settings");
    player.pick("Graphics: standard");
    player.0.wait("the next preset", |screen| {
        screen["graphics"] == "sharp" && menu_line(screen, "Graphics: sharp").is_some()
    });
    player.0.quit_despite(&["switch_0.wav is too short"]);
    let settings = std::fs::read_to_string(sandbox.saves().join("settings.toml")).unwrap();
    assert!(settings.contains("graphics = \"sharp\""), "{settings}");
}
