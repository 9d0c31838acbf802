//! The pointer among the windows.

use crate::player::{Player, count, list, popup_row, window};
use rummage_harness::{Display, Sandbox, pixel, poll};

#[test]
fn a_player_walks_to_the_crate_and_repairs_the_console() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    player.0.wait("the crate out of reach", |screen| screen["placed"][0]["in_reach"] == false);

    let start = player.0.find("the player", |screen| screen["player"][2].as_f64());
    player.0.send(&["keydown", "w"]);
    player
        .0
        .wait("a step up the screen", |screen| screen["player"][2].as_f64() < Some(start - 0.5));
    player.0.send(&["keyup", "w"]);
    player.open_the_crate();

    player.inspect("video_console", "crate");
    player.see_console(["Broken", "Large chip 0 of 1", "Cables 0 of 2", "Battery missing"]);
    player.drag("large_chip", "crate", "video_console", 50);
    player.drag("cable", "crate", "video_console", 105);
    player.see_console(["Broken", "Large chip 1 of 1", "Cables 1 of 2", "Battery missing"]);
    player.drag("cable", "crate", "video_console", 160);
    player.see_console([
        "Working, but has no power",
        "Large chip 1 of 1",
        "Cables 2 of 2",
        "Battery missing",
    ]);

    player.inspect("tin", "crate");
    player.drag("battery", "tin", "bag", 100);
    player.drag("battery", "bag", "video_console", 210);
    player.see_console(["Powered", "Large chip 1 of 1", "Cables 2 of 2", "Battery charge 100"]);
    player.0.wait("the goal met", |screen| screen["goal"].as_str().unwrap().contains("coat"));
    assert!(!player.screen_is_lit());
    player.press_button("video_console", "turn_on");
    poll(|| player.screen_is_lit().then_some(())).expect("the console's icon lights up");

    player.drag("cable", "video_console", "bag", 100);
    player.see_notice("Video console is broken");
    poll(|| (!player.screen_is_lit()).then_some(())).expect("the console's icon goes dark");
    player.0.quit();
}

#[test]
fn a_drag_that_is_refused_or_cut_short_leaves_the_item_where_it_was() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    player.open_the_crate();
    let layout =
        player.0.find("the crate", |screen| Some(window(screen, "crate")?["items"].clone()));

    let tin = player.locate("tin", "crate");
    player.pick_up("video_console", "crate");
    player.0.point_at(tin);
    player.0.wait("the refusal before the drop", |screen| popup_row(screen, "No room").is_some());
    player.0.send(&["mouseup", "1"]);
    player.0.wait("the refusal after it", |screen| {
        screen["notice"].as_str().is_some_and(|notice| notice.starts_with("No room"))
    });

    player.pick_up("rag", "crate");
    player.0.point_at([640, 150]);
    player.see_popup("Onto the ground");
    player.0.point_at([1290, 150]);
    player.0.wait("the pointer outside", |screen| screen["popup"].is_null());
    player.0.send(&["mouseup", "1"]);

    player.pick_up("rag", "crate");
    player.0.point_at([640, 150]);
    player.see_popup("Onto the ground");
    player.0.send(&["getactivewindow", "windowminimize", "--sync"]);
    player.0.wait("the drag end with the focus", |screen| {
        popup_row(screen, "Onto the ground").is_none()
    });
    player.0.send(&["mouseup", "1"]);
    player.0.activate();

    let [bag, _] = player.floor("bag");
    player.pick_up("rag", "crate");
    player.0.point_at([bag[0] + 80, bag[1] + 80]);
    player.0.send(&["key", "Escape", "mouseup", "1"]);

    player.open_menu("rag", "crate");
    player
        .0
        .wait("Inspect locked", |screen| popup_row(screen, "Inspect: It stores nothing").is_some());
    player.0.send(&["key", "Escape"]);

    player.pick_up("rag", "crate");
    player.0.point_at([bag[0] + 80, bag[1] + 80]);
    player.0.send(&["keydown", "s"]);
    player.0.wait("the crate close", |screen| window(screen, "crate").is_none());
    player.0.send(&["keyup", "s", "mouseup", "1", "key", "Tab"]);
    player.0.wait("the bag close", |screen| window(screen, "bag").is_none());

    player.open_the_crate();
    player.0.wait("everything as it was", |screen| {
        window(screen, "crate").is_some_and(|window| window["items"] == layout)
            && count(screen, "bag", "rag") == Some(0)
    });

    let rag = player.locate("rag", "crate");
    player.0.point_at(rag);
    player.0.send(&["click", "1"]);
    player.0.wait("one click move it", |screen| count(screen, "bag", "rag") == Some(1));
    player.0.quit();
}

#[test]
fn windows_close_newest_first_and_keep_their_size_in_a_slightly_smaller_window() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::start(&display, &sandbox);
    player.open_the_crate();
    player.inspect("video_console", "crate");
    player.inspect("tin", "crate");
    player.0.send(&["key", "Escape", "Escape"]);
    player.0.wait("the crate and the bag", |screen| {
        list(&screen["windows"]).iter().map(|window| &window["item"]).eq(["bag", "crate"].iter())
    });

    let [from, to] = player.floor("bag");
    player.0.send(&["getactivewindow", "windowsize", "1240", "690"]);
    player.0.wait("the bag move in", |screen| {
        screen["windows"][0]["floor"][1][1].as_i64() <= Some(690)
    });
    let [moved_from, moved_to] = player.floor("bag");
    assert_eq!(moved_to[0] - moved_from[0], to[0] - from[0]);
    player.0.quit();
}

#[test]
fn tooltips_and_menus_fit_the_item_and_piles_split_merge_and_take_names() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "spawn battery as a in player charge=40 count=5;spawn tin as b in player;act player inspect";
    let mut player = Player::after(&display, &sandbox, script);
    let batteries = player.locate("battery", "bag");
    player.0.point_at(batteries);
    let lines = ["Battery ×5", "An electronic part.", "Charge 40%", "Part, size 10, 450 g"];
    player.0.wait("the tooltip", |screen| {
        list(&screen["popup"]).iter().map(|row| &row["text"]).eq(lines.iter())
    });

    player.choose("battery", "bag", "Split");
    player.see_popup("How many of 5?");
    player.type_line("1");
    player.see_count("battery", "bag", 2);
    let one = player
        .0
        .find("the one", |screen| pixel(&list(&window(screen, "bag")?["items"]).last()?["at"]));
    player.pick_up("battery", "bag");
    player.0.point_at(one);
    player.see_popup("Add to the pile");
    player.0.send(&["mouseup", "1"]);
    player.see_count("battery", "bag", 1);

    // These letters would otherwise walk, turn the camera and open windows.
    let start = player.0.find("the player", |screen| Some(screen["player"].clone()));
    player.choose("tin", "bag", "Rename");
    player.see_popup("Rename Biscuit tin");
    player.type_line("Wise cafe");
    player.inspect("tin", "bag");
    player.0.wait("its name, and nothing else changed", |screen| {
        window(screen, "tin").is_some_and(|tin| tin["title"] == "Wise cafe")
            && screen["player"] == start
            && screen["crafting"].is_null()
    });
    player.0.quit();
}

#[test]
fn a_box_selects_what_is_buried_too_and_the_buttons_take_all_and_tidy() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let script = "spawn backpack as pack;spawn small_chip as chip in pack;spawn coat as coat in pack;act pack inspect";
    let mut player = Player::after(&display, &sandbox, script);
    let chip = player.locate("small_chip", "backpack");
    let [from, to] = player.floor("backpack");
    player.pick_up("small_chip", "backpack");
    let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2);
    player.0.point_at([chip[0] + 20, chip[1]]);
    player.0.point_at(middle);
    player.0.send(&["mouseup", "1"]);
    player
        .0
        .wait("the chip on top", |screen| screen["windows"][1]["items"][1]["item"] == "small_chip");
    player.pick_up("coat", "backpack");
    player.0.point_at([from[0] + 20, from[1] + 20]);
    player.0.point_at(middle);
    player.0.send(&["mouseup", "1"]);
    let chip_shows = |screen: &serde_json::Value| {
        list(&screen["windows"][1]["items"])
            .iter()
            .any(|item| item["item"] == "small_chip" && !item["at"].is_null())
    };
    player.0.wait("the chip buried", |screen| !chip_shows(screen));

    player.0.point_at([from[0] + 4, from[1] + 4]);
    player.0.send(&["mousedown", "1"]);
    player.0.point_at(to);
    player.0.send(&["mouseup", "1"]);
    player.0.wait("both selected", |screen| {
        list(&screen["windows"][1]["items"]).iter().all(|item| item["selected"] == true)
    });
    player.drag("coat", "backpack", "bag", 100);
    player.see_count("small_chip", "bag", 1);

    player.press_button("bag", "tidy");
    let chip = player.locate("small_chip", "bag");
    player.0.click(chip);
    player.see_count("small_chip", "backpack", 1);
    player.press_button("backpack", "take_all");
    player.see_count("small_chip", "bag", 1);
    player.0.quit();
}

#[test]
fn sixteen_nested_windows_open_and_500_things_add_no_draw_call() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    sandbox.write("content/items/doll.toml", "parent = 'tin'\nsize = 1\nstorage.room = 501");
    let nested: String = (1..=16)
        .map(|depth| format!("spawn doll as d{depth} in d{};act d{depth} inspect;", depth - 1))
        .collect();
    let script = nested.replace("in d0", "in player") + &"spawn twine as t in d16;".repeat(500);
    let mut player = Player::after(&display, &sandbox, &script);
    player.0.wait("one draw call for each, and one for each part of the HUD", |screen| {
        list(&screen["windows"][16]["items"]).len() == 500
            && screen["ui_draw_calls"].as_u64().is_some_and(|calls| (17..=24).contains(&calls))
    });
    player.0.quit();
}
