//! The item and recipe rows of a designer's day.

use crate::designer::{Designer, executor, play};
use rummage_harness::{App, Display, Sandbox};
use serde_json::Value;
use std::fs;

const RADIO: &str = "content/items/field_radio.toml";

#[test]
fn a_field_radio_is_made_tested_and_undone_step_by_step() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    designer.open("device");
    let mut history = vec![designer.files()];
    let edits = [
        ("new child", "Field radio"),
        ("icon", "console_working"),
        ("size", "14"),
        ("add.tooltip", "It hisses."),
        ("add.device.needs", "small_chip"),
        ("add.device.needs", "cable"),
        ("device.needs.1.count", "2"),
    ];
    for (name, text) in edits {
        designer.enter(name, text);
        history.push(designer.files());
    }
    designer.click("device.needs.0.is");
    designer.click_label("exactly");
    let expected = "parent = \"device\"\nname = \"Field radio\"\nicon = \"icons/video_console_working.png\"\nsize = 14\n\
        tooltip = [\"It hisses.\"]\ndevice.needs = [\n    { item = \"small_chip\", is = \"==\" },\n    { item = \"cable\", count = 2 },\n]\n";
    assert_eq!(designer.read(RADIO), expected);
    history.push(designer.files());
    designer.see("origin.weight", "item");
    designer.see("origin.storage.room", "device");
    designer.see("bench.tooltip", "Broken field radio\nIt hisses.");
    designer.see("bench.menu", "Turn on: It is broken");

    let floor = designer.floor("bench.Broken field radio", [20, 30]);
    for (step, part) in (0..).zip(["small_chip", "cable", "cable"]) {
        designer.see(
            "bench.Broken field radio",
            &format!("Small chip {} of 1\nCable {} of 2", step.min(1), (step - 1).max(0)),
        );
        designer.bring(part, [floor[0] + 60 * step, floor[1]]);
    }
    designer.see("bench.Field radio", "Working, but has no power");
    designer.enter("bench.add", "battery");
    designer.click("bench.switch");
    designer.see("bench.menu", "Turn off");
    designer.enter("bench.charge", "0");
    designer.see("bench.Field radio", "Battery flat");
    let script = "spawn field_radio as radio;spawn small_chip as a in radio;spawn cable as b in radio count=2;show radio";
    assert_eq!(play(&sandbox, script)["state"], "working");

    history.iter().rev().skip(1).for_each(|files| designer.step("Undo", files));
    designer.see("selected", "device");
    history.iter().skip(1).for_each(|files| designer.step("Redo", files));
    designer.click("reset.size");
    designer.see("origin.size", "item");
    assert_eq!(designer.read(RADIO), expected.replace("size = 14\n", ""));
    designer.app.quit();
}

#[test]
fn a_recipe_is_written_tested_and_linked_both_ways() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    designer.open("bulb");
    designer.enter("new recipe", "Spare bulb");
    for (name, text) in [
        ("add.uses", "battery"),
        ("add.uses.0.with", "charge"),
        ("uses.0.with.0.value", "50"),
        ("add.uses.0.any", "#cloth"),
        ("add.station", "workbench"),
    ] {
        designer.enter(name, text);
    }
    let options = "{ item = \"battery\", with = [{ meta = \"charge\", is = \">\", value = 50 }] }, { tag = \"cloth\" }";
    let expected = format!(
        "makes = [{{ item = \"bulb\" }}]\nuses = [\n    {{ any = [{options}] }},\n]\nseconds = 3\nstation = {{ item = \"workbench\" }}\n"
    );
    assert_eq!(designer.read("content/recipes/spare_bulb.toml"), expected);

    let tray = designer.floor("bench.Tray", [20, 20]);
    designer.bring("workbench", [tray[0] + 200, tray[1] + 40]);
    designer.bring("battery", tray);
    designer.see("bench.recipe", "Uses up: Battery");
    designer.enter("bench.charge", "50");
    designer.see("bench.recipe", "Battery (charge over 50) 0 of 1");

    let files = designer.files();
    designer.click("remove.uses.0.any.0");
    assert!(
        designer.read("content/recipes/spare_bulb.toml").contains("    { tag = \"cloth\" },\n")
    );
    designer.step("Undo", &files);
    designer.click("link.bulb");
    designer.click("link.spare_bulb (recipe)");
    designer.see("marked", "bulb");
    designer.open("rag");
    designer.click("link.spare_bulb (recipe)");
    designer.see("marked", "#cloth");
    designer.app.quit();
}

#[test]
fn an_edit_reaches_the_running_game_and_its_things_keep_their_metadata() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    fs::write(sandbox.root().join("script"), "spawn torch as torch in player\nspawn battery as cell in torch charge=35\nact torch inspect").unwrap();
    let mut command = sandbox.command(executor());
    command.args(["--script", "script"]);
    // On a display of its own, so that it covers nothing.
    let other_display = Display::start();
    let mut game = App::start(&other_display, command, "^Rummage$");
    let needs =
        |words: &'static str| move |screen: &Value| screen["windows"].to_string().contains(words);
    game.wait("the battery", needs("Battery charge 35"));

    let mut designer = Designer::start(&display, &sandbox);
    designer.open("battery");
    designer.enter("name", "Cell");
    game.wait("its new name", needs("Cell charge 35"));
    designer.enter("rename", "cell");
    game.wait("its new id", needs("\"item\":\"cell\""));
    designer.choose("Edit", "Undo");
    designer.choose("Edit", "Undo");
    game.wait("its old name", needs("Battery charge 35"));
    game.quit();
    designer.app.quit();
}

#[test]
fn a_parent_is_changed_in_a_table_of_200_and_one_undo_takes_it_back() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    sandbox.write("content/items/nut.toml", "parent = 'item'\nname = 'Nut'\nsize = 700 # huge\n");
    for index in 0..200 {
        let size = if index % 2 == 1 { format!("size = {}", 600 + index) } else { String::new() };
        sandbox
            .write(&format!("content/items/nut{index:03}.toml"), format!("parent = 'nut'\n{size}"));
    }
    let mut designer = Designer::start(&display, &sandbox);
    let before = designer.files();
    designer.click_label("Balance");
    designer.enter("balance.family", "nut");
    designer.see_label("201 items");
    designer.enter("cell.nut.size", "5");
    designer.see("cell.nut000.size", "5");
    designer.see("cell.nut001.size", "601");
    assert_eq!(designer.changed_since(&before), ["content/items/nut.toml"]);
    assert_eq!(
        designer.read("content/items/nut.toml"),
        "parent = 'item'\nname = 'Nut'\nsize = 5 # huge\n"
    );

    designer.step("Undo", &before);
    designer.see("cell.nut000.size", "700");
    designer.click("sort.size");
    designer.click("sort.size");
    assert!(designer.at("row.nut199")[1] < designer.at("row.nut197")[1]);

    designer.open("nut000");
    designer.enter("parent", "part");
    assert_eq!(designer.read("content/items/nut000.toml"), "parent = \"part\"\n");
    designer.see("origin.category", "part");
    for (name, text) in
        [("add.meta", "Thread size"), ("meta.thread_size", "2.5"), ("add.tags", "Made of steel")]
    {
        designer.enter(name, text);
    }
    let expected = "parent = \"part\"\nmeta.thread_size = 2.5\ntags = [\"made_of_steel\"]\n";
    assert_eq!(designer.read("content/items/nut000.toml"), expected);
    assert!(
        designer
            .read("content/labels.toml")
            .contains("made_of_steel = \"Made of steel\"\n\n[slots]")
    );
    designer.see_label("No problems");
    designer.app.quit();
}
