//! Things in the 3D world.

use crate::player::{Player, list, window};
use rummage_harness::{Display, Pixel, Sandbox, pixel, poll};

fn on_ground(player: &mut Player, item: &str) -> Pixel {
    player.0.find(item, |screen| {
        let lying = list(&screen["ground"]).iter().find(|lying| lying["item"] == item)?;
        pixel(&lying["at"]).filter(|_| screen["moving"] == false)
    })
}

#[test]
fn a_thing_is_thrown_into_the_closed_crate_after_a_preview() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "spawn coat as a in player;spawn knife as b in player;act player inspect;spawn stick as c in crate count=37";
    let mut player = Player::after(&display, &sandbox, script);
    let the_crate = player.0.find("the crate, out of reach", |screen| {
        pixel(&screen["placed"][0]["at"]).filter(|_| screen["placed"][0]["in_reach"] == false)
    });
    player.pick_up("coat", "bag");
    player.0.point_at(the_crate);
    player.see_popup("No room: it takes 30");
    player.0.send(&["mouseup", "1"]);
    player.see_notice("No room");

    player.pick_up("knife", "bag");
    player.0.point_at(the_crate);
    player.see_popup("Into Crate, after a walk");
    player.0.send(&["mouseup", "1"]);
    player.see_count("knife", "bag", 0);
    player.0.wait("the crate still closed", |screen| window(screen, "crate").is_none());

    player.open_the_crate();
    player.see_count("knife", "crate", 1);
    player.see_count("coat", "bag", 1);
    player.0.quit();
}

#[test]
fn a_dropped_thing_shows_on_the_ground_and_is_picked_up_again() {
    const LEFT_OF_THE_PLAYER: Pixel = [585, 385];
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "spawn rag as a in player;spawn backpack as b in player;act player inspect";
    let mut player = Player::after(&display, &sandbox, script);
    // Nothing else near the player is as pale as the rag.
    let pale_pixels = |player: &Player| {
        let picture = player.0.picture([555, 345], [610, 400]);
        picture.pixels().filter(|pixel| pixel.0.iter().all(|level| *level > 190)).count()
    };
    player.pick_up("rag", "bag");
    player.0.point_at([300, 200]);
    player.see_popup("Onto the ground");
    assert!(pale_pixels(&player) < 20);
    player.0.point_at(LEFT_OF_THE_PLAYER);
    player.0.send(&["mouseup", "1"]);
    let rag = on_ground(&mut player, "rag");
    player.0.point_at([700, 470]);
    player.0.wait("no label", |screen| screen["popup"].is_null());
    poll(|| (pale_pixels(&player) > 60).then_some(())).expect("the rag is drawn");

    player.choose("backpack", "bag", "Drop");
    player.0.wait("its model", |screen| {
        list(&screen["ground"]).iter().any(|lying| lying["as_model"] == true)
    });
    player.0.click(rag);
    player.see_count("rag", "bag", 1);

    let backpack = on_ground(&mut player, "backpack");
    player.pick_up("rag", "bag");
    player.0.point_at(backpack);
    player.see_popup("Into Backpack");
    player.0.send(&["mouseup", "1", "key", "f"]);
    player.inspect("backpack", "bag");
    player.see_count("rag", "backpack", 1);
    player.0.wait("the ground bare", |screen| list(&screen["ground"]).is_empty());
    player.0.quit();
}
