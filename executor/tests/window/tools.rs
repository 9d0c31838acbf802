//! The crafting window, the console and reloading.

use crate::player::{FOG, Player, list, window};
use rummage_harness::{Display, Sandbox, pixel, poll};

#[test]
fn the_console_spawns_a_tool_and_the_crafting_window_follows() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player =
        Player::after(&display, &sandbox, "spawn rag as rag in player;act player inspect");
    let says = |text: &'static str| {
        move |rows: &serde_json::Value| {
            list(rows).iter().any(|row| row.as_str().is_some_and(|row| row.contains(text)))
        }
    };
    player.0.send(&["key", "c"]);
    let twine =
        player.0.find("twine", |screen| {
            pixel(
                &list(&screen["crafting"]["lines"])
                    .iter()
                    .find(|line| line["recipe"] == "twine")?["at"],
            )
        });
    player.0.click(twine);
    player.0.wait("what is missing", |screen| says("Blade 0 of 1")(&screen["crafting"]["detail"]));

    player.0.send(&["key", "grave"]);
    for (line, answer) in [
        ("spwan knife", "did you mean `spawn`?"),
        ("spawn knife as k in player wear=7", "ok"),
        ("move k into rag", "It stores nothing"),
        ("show k", "Wear 7%"),
    ] {
        player.type_line(line);
        player.0.wait(answer, |screen| says(answer)(&screen["console"]));
    }
    player.0.send(&["key", "Escape"]);
    let button = player.0.find("twine first", |screen| {
        pixel(&screen["crafting"]["button"]).filter(|_| {
            screen["console"].is_null() && screen["crafting"]["lines"][0]["can_make"] == true
        })
    });
    player.0.click(button);
    player.see_count("twine", "bag", 1);
    player.see_count("rag", "bag", 0);

    player.0.send(&["key", "grave"]);
    player.type_line("new 5");
    player.0.wait("a fresh game", |screen| {
        list(&screen["windows"]).is_empty() && screen["crafting"].is_null()
    });
    player.0.quit();
}

#[test]
fn a_saved_file_is_reloaded_unless_it_is_broken_and_what_no_longer_fits_spills() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::after(
        &display,
        &sandbox,
        "spawn tin as tin in player;spawn stick as stick in tin;act tin inspect",
    );
    sandbox.edit("content/items/tin.toml", "room = 8", "rom = 2");
    player.see_notice("Not reloaded\ncontent/items/tin.toml");
    player.see_count("stick", "tin", 1);

    // A rule that cannot fit holds the sound change beside it back too.
    sandbox.edit("content/items/torch.toml", "room = 6", "room = 1");
    sandbox.edit("content/items/tin.toml", "rom = 2", "room = 2");
    player.see_notice("Not reloaded\ncontent/items/torch.toml");
    player.see_count("stick", "tin", 1);

    player.pick_up("stick", "tin");
    player.0.send(&["mousemove_relative", "20", "0"]);
    sandbox.edit("content/items/torch.toml", "room = 1", "room = 6");
    // The stick, and three from the tin in the crate.
    player.see_notice("Content reloaded. 4 things no longer fitted");
    player.0.send(&["mouseup", "1"]);
    player.0.wait("the stick on the ground", |screen| {
        screen["ground"][0]["item"] == "stick" && window(screen, "tin").is_some()
    });

    // A new game grows its land from what was reloaded, so it needs that land's images too.
    sandbox.edit("content/props/grass.toml", "textures/plants/grass_0.png", "icons/coat.png");
    player.0.wait("the reload", |screen| screen["notice"] == "Content reloaded");
    player.0.wait("the notice go", |screen| screen["notice"] == "");
    player.0.send(&["key", "F5"]);
    player.see_notice("Content reloaded");
    player.0.send(&["key", "grave"]);
    player.type_line("new 1");
    player.0.wait("a fresh game", |screen| list(&screen["windows"]).is_empty());
    let shows_land =
        || player.0.picture([900, 400], [1000, 500]).pixels().all(|pixel| pixel.0 != FOG);
    poll(|| shows_land().then_some(())).expect("the land is drawn again");
    player.0.quit();
}
