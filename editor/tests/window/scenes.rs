//! The viewport, Play, and the stock editor's own tools on our scripts.

use crate::designer::{Designer, label, play};
use rummage_harness::{Display, Sandbox, poll};
use std::{collections::BTreeSet, fs};

#[test]
fn a_designer_restocks_the_crate_presses_play_and_goes_on_editing() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    designer.see_label("No problems");
    let [from, to] = designer.viewport();
    let shows_forest = || {
        let picture = designer.app.picture(from, to);
        let green: Vec<_> = picture
            .pixels()
            .filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2])
            .map(|pixel| pixel.0)
            .collect();
        green.len() > picture.pixels().len() / 2
            && green.iter().collect::<BTreeSet<_>>().len() > 200
    };
    poll(|| shows_forest().then_some(())).expect("the viewport shows the generated forest");

    assert_eq!(play(&sandbox, "census")["items"]["battery"], 1);
    designer.click_label("Crate (");
    designer.enter("inventory.add", "battery");
    let start = designer.app.find("the toolbar", |screen| label(screen, "Play"));
    designer.app.click(start);
    designer.app.wait("Play", |screen| screen["playing"] == true);
    poll(|| display.window("^Rummage$")).expect("the game's window opens");
    assert_eq!(play(&sandbox, "census")["items"]["battery"], 2);

    designer.app.activate();
    designer.click("items/bean_can");
    let files = designer.files();
    designer.enter("size", "5");
    assert_eq!(designer.changed_since(&files), ["content/items/bean_can.toml"]);
    designer.step("Undo", &files);
    designer.click_label("Scene");
    designer.stop_game();
    poll(|| display.window("^Rummage$").is_none().then_some(())).expect("Stop closes the game");
    designer.app.quit();
}

#[test]
fn a_copied_crate_gets_its_own_id_and_opening_the_editor_changes_no_data() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let (files, forest) = (sandbox.files(), sandbox.data().join("scenes/forest.rgs"));
    let shipped = fs::read(&forest).unwrap();
    let mut designer = Designer::start(&display, &sandbox);
    assert!(
        sandbox
            .files()
            .iter()
            .all(|file| files.contains(file) || file.ends_with("resources.registry"))
    );
    designer.app.wait("nothing to save", |screen| screen["unsaved"] == false);
    // Play saves too, so a save with no edit must leave the file as it was, even from behind a tab.
    designer.click_label("Balance");
    fs::write(&forest, "").unwrap();
    designer.choose("File", "Save Scene");
    assert!(fs::read(&forest).unwrap() == shipped);

    let crates = play(&sandbox, "census")["items"]["crate"].as_u64().unwrap();
    designer.click_label("Crate (");
    designer.choose("Edit", "Copy");
    designer.choose("Edit", "Paste");
    designer.app.wait("the copy", |screen| screen["unsaved"] == true);
    designer.choose("File", "Save Scene");
    assert_eq!(play(&sandbox, "census")["items"]["crate"], crates + 1);

    designer.click_label("Level (");
    designer.scroll_inspector_to("script.goal_device");
    designer.click("script.goal_device");
    designer.app.send(&["type", "torch\r"]);
    designer.app.wait("the new goal", |screen| screen["unsaved"] == true);
    designer.choose("File", "Save Scene");
    assert!(designer.read("scenes/forest.rgs").contains("Value[0<str:\"torch\">]"));
    designer.app.quit();
}
