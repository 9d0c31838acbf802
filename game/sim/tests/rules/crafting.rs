use crate::{
    script::{Game, content_with},
    seeded,
};
use fyrox_core::algebra::Vector2;
use proptest::prelude::*;
use rummage_sim::{Command, Gait};
use serde_json::{Value, json};

fn offer(game: &mut Game, recipe: &str) -> Value {
    let list = game.run("recipes");
    list["recipes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|offer| offer["recipe"] == recipe)
        .unwrap()
        .clone()
}

#[test]
fn crafting_takes_its_time_uses_the_parts_and_keeps_the_tools() {
    let mut game = Game::after("spawn tin as tin;spawn rag as rags in tin count=2");
    assert_eq!(offer(&mut game, "twine")["missing"], json!(["Blade 0 of 1 (tool)"]));
    assert_eq!(game.refusal("craft twine"), "Needs Blade 0 of 1 (tool)");
    game.run("spawn knife as knife in player");
    assert_eq!(
        game.run("recipes")["recipes"][0],
        json!({ "recipe": "twine", "can_make": true, "missing": [] })
    );
    game.run("craft twine;wait 2.9");
    assert_eq!(game.census(), json!({ "knife": 1, "rag": 2, "tin": 1 }));
    let made = game.run("wait 0.1")["made"][0].take();
    assert_eq!(game.see(made.as_str().unwrap(), "parent"), "player");
    assert_eq!(game.census(), json!({ "knife": 1, "rag": 1, "tin": 1, "twine": 2 }));
}

#[test]
fn crafting_that_is_cut_short_uses_nothing() {
    let mut game =
        Game::after("spawn rag as rag in player;spawn knife as knife;craft twine;wait 1");
    let walk = |x| Command::Walk { heading: Vector2::new(x, 0.0), gait: Gait::Walk };
    game.game.apply(&walk(1.0)).unwrap();
    assert_eq!(game.run("wait 0.05")["notices"], json!(["Stand still for that"]));
    game.game.apply(&walk(0.0)).unwrap();
    assert_eq!(
        game.run("wait 5;craft twine;act rag rename Mine;wait 5")["notices"],
        json!(["Needs Cloth 0 of 1"])
    );
    assert_eq!(game.census(), json!({ "knife": 1, "rag": 1 }));
}

#[test]
fn a_station_must_stand_in_reach() {
    let mut game =
        Game::after("spawn wire as wire in player count=2;spawn twine as twine in player");
    assert_eq!(game.refusal("craft cable"), "Needs Workbench 0 of 1 (nearby)");
    game.run("spawn workbench as bench;craft cable;wait 6");
    assert_eq!(game.census(), json!({ "cable": 1, "workbench": 1 }));
}

#[test]
fn crafting_leaves_alone_what_is_in_a_device_named_equipped_or_filled() {
    let recipe = "makes = [{ item = 'wire' }]\nuses = [{ any = [{ item = 'cable' }, { item = 'gear' }, { item = 'tin' }] }]\nseconds = 0";
    let kept = "spawn torch as torch;spawn cable as a in torch;spawn cable as b name=Mine;spawn coat as coat;act coat equip;spawn tin as tin;spawn spoon as spoon in tin";
    let mut game = Game::on(content_with(&[("recipes/scrap", recipe)]), kept);
    assert_eq!(offer(&mut game, "scrap")["can_make"], false);
    game.run("drop spoon;craft scrap");
    assert_eq!(game.refusal("show tin"), "`tin` has been used up");
}

#[test]
fn the_most_used_thing_of_a_kind_goes_first() {
    let recipe = "makes = [{ item = 'wire' }]\nuses = [{ item = 'battery' }]\nseconds = 0";
    let script = "spawn battery as full in player;spawn battery as low charge=5;spawn battery as half charge=50;craft scrap";
    let mut game = Game::on(content_with(&[("recipes/scrap", recipe)]), script);
    assert_eq!(game.refusal("show low"), "`low` has been used up");
}

#[test]
fn a_ceiling_takes_nothing_and_tells_the_whole_count() {
    let recipe = "makes = [{ item = 'wire' }]\nuses = [{ item = 'stick', is = '<=', count = 1 }]\nseconds = 0";
    let mut game = Game::on(
        content_with(&[("recipes/it", recipe)]),
        "spawn stick as one;craft it;spawn stick as more count=6",
    );
    assert_eq!(game.refusal("craft it"), "Needs Stick 7, at most 1");
}

#[test]
fn what_does_not_fit_in_the_bag_lands_on_the_ground() {
    let mut game = Game::after(
        "spawn stick as sticks in player count=30;spawn rag as rag;spawn knife as knife;craft twine",
    );
    let made = game.run("wait 3")["made"][0].take();
    assert_eq!(game.see(made.as_str().unwrap(), "parent"), "ground");
}

/// Clauses that overlap in every way, each with the kinds that it counts.
const KINDS: [&str; 4] = ["wire", "bulb", "spoon", "rag"];
const CLAUSES: [(&str, [bool; 4]); 5] = [
    ("item = 'wire'", [true, false, false, false]),
    ("item = 'part'", [true, true, false, false]),
    ("tag = 'small'", [true, true, true, false]),
    ("item = 'spoon'", [false, false, true, false]),
    ("item = 'item'", [true; 4]),
];

proptest! {
    #![proptest_config(seeded(12))]

    /// By Hall's theorem, it can if every set of clauses together has enough.
    #[test]
    fn a_recipe_can_be_made_exactly_when_the_things_can_be_shared_out(
        clauses in prop::collection::vec((0..CLAUSES.len(), 1..4_u64), 1..5),
        stocks in prop::collection::vec([0..4_u64, 0..4_u64, 0..4_u64, 0..4_u64], 60),
    ) {
        let uses: String = clauses.iter().map(|(clause, count)| format!("{{ {}, count = {count} }},", CLAUSES[*clause].0)).collect();
        let content = content_with(&[("recipes/it", &format!("makes = [{{ item = 'coat' }}]\nseconds = 0\nuses = [{uses}]"))]);
        for stock in stocks {
            let spawns = KINDS.iter().zip(stock).filter(|(_, count)| *count > 0);
            let script: String = spawns.map(|(kind, count)| match count % 2 {
                0 => format!("spawn {kind} as it in player count={count};"),
                _ => format!("spawn {kind} as it in player;").repeat(count as usize),
            }).collect();
            let mut game = Game::on(content.clone(), &script);
            let is_possible = (1..1 << clauses.len()).all(|set: u32| {
                let chosen = || clauses.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, clause)| clause);
                let usable = (0..4).filter(|kind| chosen().any(|(clause, _)| CLAUSES[*clause].1[*kind]));
                usable.map(|kind| stock[kind]).sum::<u64>() >= chosen().map(|(_, count)| count).sum()
            });
            let offer = offer(&mut game, "it");
            prop_assert_eq!((&offer["can_make"], offer["missing"] == json!([])), (&json!(is_possible), is_possible));
            if is_possible {
                game.run("craft it");
                let left: u64 = KINDS.iter().filter_map(|kind| game.census()[kind].as_u64()).sum();
                prop_assert_eq!(left + clauses.iter().map(|(_, count)| count).sum::<u64>(), stock.iter().sum::<u64>());
            } else {
                prop_assert!(game.refusal("craft it").starts_with("Needs "));
            }
        }
    }
}
