//! The crate row of a designer's day.

use crate::designer::{Designer, play};
use rummage_harness::{Display, Sandbox};
use serde_json::{Value, json};

/// What the game has on top in the crate, `depth` containers in.
fn topmost(sandbox: &Sandbox, depth: usize) -> Value {
    (0..depth).fold(play(sandbox, "show Crate"), |around, _| {
        play(sandbox, &format!("show {}", around["contents"].as_array().unwrap().last().unwrap()))
    })
}

#[test]
fn a_crate_is_stocked_by_hand_and_by_loot_table() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let (shipped, before) = (designer.files(), play(&sandbox, "show Crate"));
    designer.click_label("Crate (");
    // Both are bare floor.
    let [first, second] = [[78, 22], [102, 92]].map(|spot| designer.floor("inventory.Crate", spot));
    designer.bring("pouch", first);
    designer.drag(first, second);
    designer.bring("battery", second);
    designer.enter("inventory.charge", "35");
    designer.enter("inventory.loot", "spares");
    designer.see_label("26.7%");
    designer.choose("File", "Save Scene");
    let stocked = designer.files();

    let (pouch, battery) = (topmost(&sandbox, 1), topmost(&sandbox, 2));
    assert_eq!((&pouch["item"], &pouch["spot"]), (&json!("pouch"), &json!([102, 92])));
    assert_eq!((&battery["item"], &battery["meta"]["charge"]), (&json!("battery"), &json!(35.0)));
    let count = |script| play(&sandbox, script)["contents"].as_array().unwrap().len();
    assert_eq!(count("show Crate"), before["contents"].as_array().unwrap().len() + 1);
    assert!(count("teleport 2 0;act Crate inspect;show Crate") > count("show Crate"));

    // The key takes the thing away, and not the crate's node.
    designer.click_at(second);
    designer.app.send(&["key", "Delete"]);
    designer.choose("File", "Save Scene");
    assert_eq!(play(&sandbox, "show Crate")["contents"], before["contents"]);
    designer.choose("Edit", "Undo");

    for (entry, files) in [("Undo", &shipped), ("Redo", &stocked)] {
        (0..5).for_each(|_| designer.choose("Edit", entry));
        designer.choose("File", "Save Scene");
        assert_eq!(designer.changed_since(files), [""; 0], "after {entry}");
    }

    designer.click("tab.loot");
    designer.click("loot/spares");
    designer.enter("entries.0.weight", "11");
    designer.see_label("50.0%");
    designer.click("bench.roll");
    designer.see("bench.sample.5", "Sample 5");
    designer.step("Undo", &stocked);
    designer.enter("entries.1.count.0", "5");
    assert!(designer.read("content/loot/spares.toml").contains("weight = 3, count = [5, 5] }"));
    designer.app.quit();
}

#[test]
fn an_instance_follows_its_prefab_until_it_is_overridden() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    designer.click_label("Crate (");
    designer.click("inventory.reset");
    designer.see_label("from crate.rgs");
    designer.choose("File", "Save Scene");
    assert_eq!(play(&sandbox, "show Crate")["contents"], json!([]));

    designer.open("crate");
    designer.scroll_inspector_to("weapon");
    designer.app.send(&["click", "--repeat", "8", "5"]);
    designer.settle();
    designer.click_label("Crate (crate.rgs)");
    designer.app.wait("the prefab", |screen| screen["scene"] == "data/prefabs/crate.rgs");
    designer.enter("inventory.add", "coat");
    designer.choose("File", "Save Scene");
    assert_eq!(topmost(&sandbox, 1)["item"], "coat");

    designer.click_label("data/scenes/forest.rgs");
    designer.click_label("Crate (");
    designer.see_label("from crate.rgs");
    designer.enter("inventory.add", "spoon");
    designer.see_label("overrides crate.rgs");
    designer.choose("File", "Save Scene");
    assert_eq!(play(&sandbox, "show Crate")["contents"].as_array().unwrap().len(), 2);
    designer.app.quit();
}
