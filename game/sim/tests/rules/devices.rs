use crate::script::{Game, content_with};
use rummage_sim::{Command, Event, content::DeviceState, items::ItemKey};
use serde_json::json;

const CONSOLE: &str = "spawn video_console as tv in player;spawn large_chip as chip in tv;spawn cable as a in tv;spawn cable as b in tv";

/// Puts the comma-separated `parts` into a fresh `device`.
fn state_with(game: &mut Game, device: &str, parts: &str) -> String {
    game.run(&format!("spawn {device} as it"));
    for part in parts.split_terminator(',') {
        let (kind, meta) = part.split_once(' ').unwrap_or((part, ""));
        game.run(&format!("spawn {kind} as part in it {meta}"));
    }
    game.see("it", "state").as_str().unwrap().into()
}

#[test]
fn the_console_needs_exactly_one_large_chip_and_two_cables_before_a_battery_helps() {
    let cases = [
        ("", "broken"),
        ("battery", "broken"),
        ("large_chip,cable,battery", "broken"),
        ("small_chip,cable,cable", "broken"),
        ("large_chip,large_chip,cable,cable,cable,battery", "broken"),
        ("large_chip,cable count=2", "working"),
        ("cable,cable,cable,large_chip", "working"),
        ("large_chip,cable,cable,battery charge=0", "working"),
        ("large_chip,cable,cable,battery charge=0,battery charge=0.5", "powered"),
        ("battery,cable,cable,large_chip", "powered"),
    ];
    let mut game = Game::after("");
    for (parts, state) in cases {
        assert_eq!(state_with(&mut game, "video_console", parts), state, "{parts}");
    }
}

#[test]
fn each_comparator_holds_for_its_counts() {
    let cases =
        [("==", "010"), ("!=", "101"), ("<", "100"), ("<=", "110"), (">", "001"), (">=", "011")];
    for (is, expected) in cases {
        let file = format!(
            "parent = 'device'\ndevice.needs = [{{ item = 'part', is = '{is}', count = 2 }}]"
        );
        let mut game = Game::on(content_with(&[("items/box", &file)]), "");
        let works = ["wire", "wire,bulb", "wire count=2,bulb"]
            .map(|parts| u8::from(state_with(&mut game, "box", parts) == "working").to_string());
        assert_eq!(works.concat(), expected, "{is}");
    }
}

#[test]
fn clauses_take_tags_groups_and_metadata() {
    let file = "parent = 'device'\ndevice.needs = [{ any = [{ tag = 'cloth' }, { item = 'twine', count = 2 }] },\n\
        { tag = 'blade', with = [{ meta = 'wear', is = '<', value = 50 }] }]";
    let mut game = Game::on(content_with(&[("items/box", file)]), "");
    assert_eq!(state_with(&mut game, "box", "rag,knife"), "working");
    assert_eq!(state_with(&mut game, "box", "twine,twine,knife wear=49"), "working");
    assert_eq!(state_with(&mut game, "box", "twine,knife wear=50"), "broken");
    assert_eq!(
        [game.see("it", "tooltip/1"), game.see("it", "tooltip/2")],
        ["Cloth 0 of 1, or Twine 1 of 2", "Blade (wear under 50) 0 of 1"]
    );
}

#[test]
fn shifting_a_part_inside_a_device_does_not_break_it_but_taking_it_out_does() {
    let mut game = Game::after(CONSOLE).game;
    let (device, cable) = (ItemKey(2), ItemKey(5));
    game.take_events();
    game.apply(&Command::Move { items: vec![(cable, Some([5, 5]))], into: device }).unwrap();
    game.apply(&Command::act(device, "tidy")).unwrap();
    assert_eq!(game.take_events(), []);
    game.apply(&Command::act(cable, "take")).unwrap();
    assert_eq!(game.take_events(), [Event::DeviceChanged { device, state: DeviceState::Broken }]);
}

#[test]
fn a_state_changes_the_name_icon_model_menu_and_tooltip() {
    let mut game = Game::after(&format!("{CONSOLE};spawn battery as cell in tv;drop b"));
    let look = |game: &mut Game| {
        let (items, key) = (game.game.items(), ItemKey(2));
        let files = [items.icon(key), items[key].model().unwrap()]
            .map(|path| path.as_ref().rsplit(['_', '.']).nth(1).unwrap().to_owned());
        (files, game.see("tv", "tooltip").to_string(), game.menu("tv"))
    };
    let (files, tooltip, menu) = look(&mut game);
    assert_eq!(files, ["broken", "broken"]);
    assert!(
        tooltip.contains("Broken video console")
            && tooltip.contains("Cables 1 of 2")
            && menu.ends_with("!turn_on")
    );
    assert_eq!(game.refusal("act tv turn_on"), "It is broken");

    game.run("move b into tv;act tv turn_on;act tv play");
    let (files, tooltip, menu) = look(&mut game);
    assert_eq!(files, ["on", "on"]);
    assert!(
        tooltip.contains("Rounds played: 1") && menu.ends_with("drop turn_off play unwind"),
        "{menu}"
    );
}

#[test]
fn only_a_device_that_is_on_drains_and_it_goes_off_when_flat() {
    let mut game = Game::after(&format!("{CONSOLE};spawn battery as cell in tv charge=10;wait 60"));
    assert_eq!(game.see("cell", "meta/charge"), 10.0);
    game.run("act tv turn_on;drop tv;teleport 500 500;wait 60");
    assert!((game.see("cell", "meta/charge").as_f64().unwrap() - 6.0).abs() < 1e-6);
    assert_eq!(game.run("wait 90")["notices"], json!(["Video console works, but has no power"]));
    assert_eq!((game.see("cell", "meta/charge"), game.see("tv", "on")), (json!(0.0), json!(false)));
}

#[test]
fn a_pile_of_batteries_drains_one_at_a_time_and_a_swap_keeps_the_device_on() {
    let mut game =
        Game::after(&format!("{CONSOLE};spawn battery as cells in tv count=3;act tv turn_on"));
    assert_eq!(game.run("wait 600")["made"].as_array().unwrap().len(), 1);
    assert_eq!(
        (game.see("cells", "count"), game.see("cells", "meta/charge")),
        (json!(2), json!(100.0))
    );
    game.run("spawn cable as spare;swap spare with a;merge spare into b");
    assert_eq!(game.see("tv", "on"), true);
    game.run("drop chip;move chip into tv");
    assert_eq!((game.see("tv", "on"), game.see("tv", "state")), (json!(false), json!("powered")));
}

#[test]
fn a_device_can_need_another_inside_it_to_be_on() {
    let file = "parent = 'device'\ndevice.needs = [{ item = 'torch', with = [{ state = 'on' }] }]";
    let torch = "spawn beacon as beacon;spawn torch as torch in beacon;spawn bulb as bulb in torch;spawn wire as wire in torch count=2;spawn battery as cell in torch charge=1";
    let mut game = Game::on(content_with(&[("items/beacon", file)]), torch);
    assert_eq!([game.see("torch", "state"), game.see("beacon", "state")], ["powered", "broken"]);
    game.run("act torch turn_on");
    assert_eq!(game.see("beacon", "state"), "working", "the torch's battery is not the beacon's");
    game.run("spawn battery as own in beacon;act beacon turn_on;wait 31");
    assert_eq!(
        (game.see("beacon", "state"), game.see("beacon", "on")),
        (json!("broken"), json!(false))
    );
}

#[test]
fn a_child_device_has_its_own_name_and_can_do_without_power() {
    let file = "parent = 'torch'\nname = 'Wind-up lamp'\nunset = ['device.power']";
    let mut game = Game::on(content_with(&[("items/lamp", file)]), "spawn lamp as lamp");
    assert_eq!(game.see("lamp", "tooltip/0"), "Broken wind-up lamp");
    game.run("spawn bulb as a in lamp;spawn cable as b in lamp;act lamp turn_on;wait 100");
    assert_eq!(
        (game.see("lamp", "state"), game.see("lamp", "on")),
        (json!("working"), json!(true))
    );
}

#[test]
fn a_battery_is_flat_at_the_least_charge_that_it_can_have() {
    let content = content_with(&[("items/cell", "parent = 'battery'\nlimits.charge = [10, 100]")]);
    let mut game = Game::on(
        content,
        &format!("{CONSOLE};spawn cell as cell in tv charge=14;act tv turn_on;wait 60"),
    );
    assert_eq!(
        (game.see("cell", "meta/charge"), game.see("tv", "state")),
        (json!(10.0), json!("working"))
    );
}

#[test]
fn a_state_that_a_device_only_passes_through_counts_for_nothing() {
    let parts = "spawn video_console as tv;spawn large_chip as a in tv;spawn large_chip as b in tv;spawn cable as c in tv count=2;spawn battery as d in tv";
    for action in ["empty", "take_all"] {
        assert_eq!(Game::after(parts).run(&format!("act tv {action}")), json!({ "ok": true }));
    }
    let content = content_with(&[
        (
            "items/rig",
            "parent = 'device'\nstorage.room = 20\ndevice.needs = [{ any = [{ item = 'cable' }, { item = 'torch', with = [{ state = 'working' }] }] }]",
        ),
        (
            "actions/renew",
            "label = 'Renew'\n[effects]\nuses_up = true\ngives = [{ item = 'bulb' }]",
        ),
        ("items/old_bulb", "parent = 'bulb'\nactions = ['renew']"),
    ]);
    let rig = "spawn rig as rig;spawn battery as a in rig;spawn cable as cable in rig;spawn torch as torch in rig;spawn old_bulb as bulb in torch";
    let mut game =
        Game::on(content, &format!("{rig};act rig turn_on;move cable into torch;act bulb renew"));
    assert_eq!(game.see("rig", "on"), true);
}
