use crate::script::{Game, content_with};
use serde_json::json;

#[test]
fn actions_gather_down_the_parents_and_fit_the_item() {
    let mut game = Game::after(
        "spawn battery as cell in player;spawn torch as torch;spawn biscuit as food count=2",
    );
    assert_eq!(game.menu("cell"), "!inspect !take rename drop");
    assert_eq!(game.see("cell", "menu/0/reason"), "It stores nothing");
    assert_eq!(game.menu("torch"), "inspect take !take_all !empty !tidy rename !turn_on equip");
    assert_eq!(game.menu("food"), "!inspect take split rename eat");
}

#[test]
fn a_tooltip_has_every_ancestors_lines_unless_they_are_overridden() {
    let mut game = Game::after("spawn battery as cell charge=12.5;spawn workbench as bench");
    assert_eq!(
        game.see("cell", "tooltip"),
        json!(["Battery", "An electronic part.", "Charge 12.5%", "Part, size 2, 90 g"])
    );
    assert_eq!(game.see("bench", "tooltip/1"), "Scarred, but its vice still grips.");
}

#[test]
fn a_given_name_is_only_text() {
    let mut game = Game::after("spawn battery as cell;act cell rename '{charge} Née ../x'");
    assert_eq!(
        [game.see("cell", "tooltip/0"), game.see("cell", "tooltip/1")],
        ["{charge} Née ../x", "Battery"]
    );
    assert_eq!(
        game.refusal(&format!("act cell rename {}", "x".repeat(41))),
        "A name is one line of at most 40 characters"
    );
    game.run("act cell rename");
    assert_eq!(game.see("cell", "meta"), json!({ "charge": 100.0 }));
}

#[test]
fn eating_takes_one_of_a_pile_and_a_can_needs_a_blade() {
    let mut game = Game::after(
        "spawn biscuit as good in player count=2;spawn biscuit as bad freshness=0;spawn bean_can as can in player",
    );
    assert_eq!(game.run("act good eat")["notices"], json!(["Dry, and very good."]));
    assert_eq!(game.refusal("act bad eat"), "It has gone bad");
    assert_eq!(game.refusal("act can open_can"), "Needs Blade 0 of 1 (tool)");
    let beans = game.run("spawn knife as knife;act can open_can")["made"][0].take();
    game.run(&format!("act {} eat_from_can", beans.as_str().unwrap()));
    assert_eq!(game.census(), json!({ "biscuit": 2, "empty_can": 1, "knife": 1 }));
}

#[test]
fn a_slot_holds_one_carried_thing() {
    let mut game = Game::after(
        "spawn knife as knife;spawn torch as torch;spawn wool_hat as hat;act knife equip;act hat equip;act torch equip",
    );
    assert_eq!(
        ["knife", "torch", "hat"].map(|name| game.see(name, "equipped")),
        [false, true, true]
    );
    assert_eq!(game.see("knife", "parent"), "player");
    game.run("spawn backpack as pack in player;move torch into pack;act hat unequip");
    assert_eq!(["torch", "hat"].map(|name| game.see(name, "equipped")), [false, false]);
}

#[test]
fn a_designers_action_changes_one_of_a_pile_within_its_limits() {
    let content = content_with(&[
        (
            "actions/rub",
            "label = 'Rub'\nneeds = [{ meta = 'charge', is = '<', value = 100 }]\n[effects]\nadd = { charge = 30 }\nset = { warm = true }\nsays = 'Now {charge}'",
        ),
        (
            "actions/smash",
            "label = 'Smash'\n[effects]\nuses_up = true\ngives = [{ item = 'wire', count = 2 }]",
        ),
        ("items/cell", "parent = 'battery'\nactions = ['rub']\nmeta.warm = false"),
        ("items/jar", "parent = 'tin'\nactions = ['smash']"),
    ]);
    let mut game = Game::on(
        content,
        "spawn jar as jar in player;spawn cell as cells in jar count=3 charge=90",
    );
    let reply = game.run("act cells rub");
    let one = reply["made"][0].as_str().unwrap();
    assert_eq!(reply["notices"], json!(["Now 100"]));
    assert_eq!(game.see(one, "meta"), json!({ "charge": 100.0, "warm": true }));
    assert_eq!(
        (game.see("cells", "count"), game.see("cells", "meta/charge")),
        (json!(2), json!(90.0))
    );
    assert_eq!(game.refusal(&format!("act {one} rub")), "It needs charge under 100");
    game.run("act jar smash");
    assert_eq!(
        (game.census(), game.see("cells", "parent")),
        (json!({ "cell": 3, "wire": 2 }), json!("player"))
    );
}

#[test]
fn one_of_a_pile_is_equipped_and_only_that_one_wears() {
    let content = content_with(&[
        ("actions/cut", "label = 'Cut'\nneeds = [{ state = 'equipped' }]\neffects.add.wear = 0.1"),
        ("items/saw", "parent = 'knife'\nactions = ['cut']"),
    ]);
    let mut game = Game::on(content, "spawn saw as saw count=3");
    let rest = game.run("act saw equip")["made"][0].as_str().unwrap().to_owned();
    assert_eq!(game.refusal(&format!("merge saw into {rest}")), "Only identical things pile");
    game.run("act saw cut;act saw cut;act saw cut");
    assert_eq!([game.see("saw", "meta/wear"), game.see(&rest, "meta/wear")], [0.3, 0.0]);
}

#[test]
fn a_thing_that_is_used_up_is_not_its_own_tool_and_leaves_its_room_to_its_contents() {
    let content = content_with(&[
        ("actions/cut_up", "label = 'Cut up'\ntools = [{ tag = 'blade' }]\neffects.uses_up = true"),
        ("items/parcel", "parent = 'container'\nsize = 6\ntags = ['blade']\nactions = ['cut_up']"),
    ]);
    let mut game = Game::on(
        content,
        "spawn tin as tin;spawn parcel as parcel in tin;spawn stick as stick in parcel",
    );
    assert_eq!(game.refusal("act parcel cut_up"), "Needs Blade 0 of 1 (tool)");
    game.run("spawn knife as knife;act parcel cut_up");
    assert_eq!(game.see("tin", "contents"), json!(["stick"]));
}
