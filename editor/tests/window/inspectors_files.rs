//! Renaming, deleting and breaking content, and disks that will not take a change.

use crate::designer::{Designer, play};
use rummage_harness::{Display, Sandbox};

#[test]
fn a_rename_is_followed_everywhere_and_a_delete_lists_the_uses_first() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let shipped = designer.files();
    designer.open("cable");
    designer.click("rename");
    designer.see_label("items/hand_charger.toml: device.needs.1.item");
    designer.see_label("scenes/forest.rgs: Crate");
    designer.enter("dialog.name", "Flex");
    designer.see("selected", "flex");
    designer.see_label("No problems");
    let renamed = designer.files();
    let users = [
        "items/cable",
        "items/flex",
        "items/hand_charger",
        "items/heater",
        "items/radio",
        "items/torch",
        "items/transmitter",
        "items/video_console",
        "loot/flotsam",
        "loot/spares",
        "loot/station",
        "loot/timber",
        "recipes/cable",
        "recipes/wire",
    ];
    let expected = users
        .map(|file| format!("content/{file}.toml"))
        .into_iter()
        .chain(["scenes/cove.rgs".into(), "scenes/forest.rgs".into()]);
    assert_eq!(designer.changed_since(&shipped), Vec::from_iter(expected));
    let forest = shipped.iter().find(|(file, _)| file.ends_with("forest.rgs")).unwrap().1;
    assert!(designer.read("scenes/forest.rgs") == forest.replace("\"cable\"", "\"flex\""));
    assert_eq!(play(&sandbox, "spawn cable as old;census")["items"]["flex"], 3);
    // The open scene has followed too.
    designer.choose("File", "Save Scene");
    assert_eq!(designer.changed_since(&renamed), [""; 0]);
    designer.step("Undo", &shipped);
    designer.choose("File", "Save Scene");
    assert_eq!(designer.changed_since(&shipped), [""; 0]);

    // This one is named by a prefab, and only inherited by the scene.
    designer.open("workbench");
    designer.enter("rename", "table");
    let changed = designer.changed_since(&shipped);
    assert_eq!(
        changed.iter().filter(|file| file.ends_with(".rgs")).collect::<Vec<_>>(),
        ["prefabs/workbench.rgs"]
    );
    designer.see_label("No problems");
    designer.step("Undo", &shipped);

    designer.open("large_chip");
    designer.click("delete");
    designer.see_label("items/video_console.toml: device.needs.0.item");
    designer.click("dialog.cancel");
    assert_eq!(designer.changed_since(&shipped), [""; 0]);
    designer.click("delete");
    designer.click("dialog.accept");
    designer
        .see("problem.items/video_console.toml device.needs.0", "there is no item `large_chip`");
    let deleted = designer.files();
    designer.enter("new", "Large chip");
    let made_again = designer.files();
    assert_eq!(designer.changed_since(&deleted), ["content/items/large_chip.toml"]);
    for (entry, files) in
        [("Undo", &deleted), ("Undo", &shipped), ("Redo", &deleted), ("Redo", &made_again)]
    {
        designer.step(entry, files);
    }
    designer.app.quit();
}

#[test]
fn each_problem_leads_to_its_field_and_can_be_mended_there() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let shipped = designer.files();
    designer.change_outside("content/items/cable.toml", "size = 2", "size = = 2");
    designer.click("problem.items/cable.toml:4");
    designer.see("marked", "size = = 2");
    designer.see("bench.tooltip", "Cable");
    designer.enter("line.4", "size = 2");
    designer.see_label("No problems");

    designer.change_outside("content/items/part.toml", "\"item\"", "\"cable\"");
    designer.see("problem.items/part.toml parent", "the parents form a loop");
    designer.click("problem.items/part.toml parent");
    designer.see("marked", "part > cable > part");
    designer.enter("parent", "item");
    designer.see_label("No problems");

    designer.change_outside("content/items/video_console.toml", "count = 2", "count = 20");
    designer.click("problem.items/video_console.toml storage.room");
    designer.see("marked", "its parts do not fit: they take 46, and its room is 16");
    designer.change_outside("content/items/video_console.toml", "count = 20", "count = 2");
    designer.change_outside("content/items/video_console.toml", "console_on.png", "console_no.png");
    designer.click("problem.items/video_console.toml device.on.icon");
    designer.see("marked", "there is no image");
    designer.enter("device.on.icon", "console_on");

    designer.change_outside("content/items/tin.toml", "room = 8", "room = 4");
    designer.click("problem.scenes/forest.rgs");
    designer.see_label("Left out: `biscuit` does not fit");
    designer.change_outside("content/items/tin.toml", "room = 4", "room = 8");
    designer.see_label("No problems");
    assert_eq!(designer.changed_since(&shipped), [""; 0]);
    designer.app.quit();
}

#[test]
fn an_item_that_cannot_be_written_stays_marked_unsaved() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let shipped = designer.files();
    sandbox.set_read_only("content/items", true);
    designer.enter("new", "Saw");
    designer.enter("size", "9");
    designer.see("items/saw", "(unsaved)");
    designer.see_label("Not saved: items/saw.toml: it or its folder is read-only");
    designer.see("bench.tooltip", "size 9");
    assert_eq!(designer.changed_since(&shipped), [""; 0]);

    designer.app.send(&["key", "alt+F4"]);
    designer.see_label("1 content file could not be written");
    designer.click_label("Cancel");
    sandbox.set_read_only("content/items", false);
    designer.choose("File", "Save Scene");
    assert_eq!(
        designer.read("content/items/saw.toml"),
        "parent = \"item\"\nname = \"Saw\"\nsize = 9\n"
    );
    designer.app.wait("the mark go", |screen| screen["named"]["items/saw"]["text"] == "saw");
    designer.app.quit();
}

#[test]
fn the_panels_reopen_from_the_menu_and_survive_a_saved_or_reset_layout() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let (docked, new) = (designer.at("search"), designer.at("new"));
    // The window's own close button.
    designer.click_at([new[0] + 12, new[1] - 47]);
    designer.app.wait("it close", |screen| screen["named"]["search"].is_null());
    designer.choose("Utils", "Content");
    assert_eq!(designer.at("search"), docked);
    designer.choose("Utils", "Balance");
    designer.at("balance.search");
    designer.choose("View", "Reset Layout");
    assert_eq!(designer.at("search"), docked);
    designer.choose("View", "Save Layout");
    designer.app.quit();

    let mut designer = Designer::start(&display, &sandbox);
    assert_eq!(designer.at("search"), docked);
    designer.see_label("No problems");
    // From the Asset Browser, this time.
    let search = designer
        .app
        .find("the asset search", |screen| crate::designer::label(screen, "Search for an asset"));
    designer.click_at(search);
    designer.app.send(&["type", "biscuit"]);
    designer.click_label("biscuit.t");
    designer.see("bench.tooltip", "Biscuit");
    designer.app.quit();
}
