//! Containers as a designer stocks them, and items that change their ids.

use crate::{
    CONTENT,
    script::{Game, content_with},
    seeded,
};
use fyrox_core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, uuid::Uuid};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::{
    Bench,
    content::Content,
    items::{ItemKey, Stock},
    world::{LevelData, ObjectId, PlacedContainer},
};
use serde_json::json;
use std::fs;

/// Crates at the player's feet, called `box0`, `box1` and so on.
pub fn crates(seed: u64, each: &[(Vec<Stock>, Option<&str>)]) -> LevelData {
    let containers = (0..).zip(each).map(|(index, (contents, loot))| PlacedContainer {
        id: ObjectId(Uuid::from_u128(index)),
        name: format!("box{index}"),
        kind: "crate".into(),
        contents: contents.clone(),
        loot: loot.map(Into::into),
        position: Default::default(),
        bounds: AxisAlignedBoundingBox::from_min_max(-Vector3::repeat(0.5), Vector3::repeat(0.5)),
    });
    LevelData { seed, containers: containers.collect(), ..Default::default() }
}

fn bench(contents: Vec<Stock>) -> Bench {
    Bench::in_level(CONTENT.clone(), crates(1, &[(contents, None)]), 0).unwrap()
}

/// All that can be seen of a thing, and of what it holds.
fn look(bench: &Bench, key: ItemKey) -> String {
    let (items, item) = (bench.game().items(), &bench.game().items()[key]);
    let contents: Vec<_> = item.contents.iter().map(|inner| look(bench, inner)).collect();
    format!("{:?} {:?} {:?} {contents:?}", items.tooltip(key), item.spot(), item.meta)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_a_designer_arranges_starts_the_same_in_the_game(
        steps in prop::collection::vec((0..8_u8, any::<[prop::sample::Index; 3]>(), -20..200, -20..200), 1..30),
    ) {
        let kinds = ["tin", "torch", "battery", "bulb", "cable", "backpack", "berries"];
        let mut made = bench(Vec::new());
        for (verb, [kind, thing, other], x, y) in steps {
            let all = made.game().items().iter().map(|(key, _)| key);
            let all: Vec<_> = all.filter(|key| made.game().items().outermost(*key) == made.root).collect();
            let (thing, other) = (*thing.get(&all), *other.get(&all));
            // Refusals are a part of the play.
            let _ = match verb {
                0..=2 => made.add(&(*kind.get(&kinds)).into(), other, Some([x, y])).map(drop),
                3 => made.shift(thing, other, None),
                _ if thing == made.root => Ok(()),
                4 => made.set(thing, "charge", &(f64::from(x) / 3.0).to_string()),
                5 => made.set(thing, "count", &(y / 20).to_string()),
                6 => made.set(thing, "name", "Née \"1\""),
                _ => made.remove(thing),
            };
        }
        let again = bench(made.contents());
        prop_assert!(again.misfits.is_empty(), "{:?}", again.misfits);
        prop_assert_eq!(look(&again, again.root), look(&made, made.root));
    }
}

#[test]
fn an_entry_that_breaks_a_rule_is_kept_through_other_edits() {
    let tin = Stock { contents: vec![Stock::of("coat".into())], ..Stock::of("tin".into()) };
    let stale = Stock { meta: vec![("volts".into(), "9".into())], ..Stock::of("battery".into()) };
    let mut made = bench(vec![Stock::of("gone".into()), tin, stale]);
    assert_eq!(made.misfits.len(), 3);
    made.add(&"stick".into(), made.root, None).unwrap();
    let contents = made.contents();
    let mut kinds: Vec<_> = Stock::all_in(&contents).map(|entry| entry.item.as_ref()).collect();
    kinds.sort();
    assert_eq!(kinds, ["battery", "coat", "gone", "stick", "tin"]);
    assert!(contents.iter().any(|entry| entry.meta == [("volts".into(), "9".into())]));
}

#[test]
fn the_bench_will_not_use_up_what_is_being_tested() {
    let content = content_with(&[(
        "actions/turn_on",
        "label = 'Light'\neffects = { does = 'turn_on', uses_up = true }",
    )]);
    let mut flare =
        Bench::holding(content, Some(&"device".into()), &[Stock::of("battery".into())]).unwrap();
    assert_eq!(flare.switch(true).unwrap_err().to_string(), "That would use it up");
}

fn with_the_spoon_renamed(more: &str) -> Sandbox {
    let sandbox = Sandbox::copy_of_shipped_data();
    let items = sandbox.data().join("content/items");
    fs::rename(items.join("spoon.toml"), items.join("ladle.toml")).unwrap();
    sandbox.edit("content/items/ladle.toml", "name =", &format!("was = ['Spoon'{more}]\nname ="));
    for user in ["loot/fishing", "recipes/fishing_rod"] {
        sandbox.edit(&format!("content/{user}.toml"), "spoon", "ladle");
    }
    sandbox.write("content/items/big_ladle.toml", "parent = 'ladle'");
    sandbox
}

#[test]
fn things_levels_and_scripts_follow_a_rename_and_its_undoing() {
    let renamed: std::sync::Arc<_> =
        Content::load(&with_the_spoon_renamed("").data()).unwrap().into();
    let mut game = Game::after("spawn spoon as old name=Mine");
    game.game.reload(renamed.clone());
    game.run("spawn spoon as new");
    assert_eq!(
        (game.census(), game.see("old", "meta/name")),
        (json!({ "ladle": 2 }), json!("Mine"))
    );
    game.game.reload(content_with(&[]));
    assert_eq!(game.census(), json!({ "spoon": 2 }));

    let level = crates(1, &[(vec![Stock::of("spoon".into())], None)]);
    assert_eq!(Game::in_level(renamed, level, "").census(), json!({ "crate": 1, "ladle": 1 }));
}

#[test]
fn a_former_id_cannot_mean_two_things() {
    let problems = Content::load(&with_the_spoon_renamed(", 'stick'").data()).unwrap_err().0;
    assert_eq!(problems[0].cause, "it was called `stick`, but an item still has that id");
    let sandbox = with_the_spoon_renamed("");
    sandbox.write("content/items/scoop.toml", "parent = 'item'\nwas = ['spoon']");
    let problems = Content::load(&sandbox.data()).unwrap_err().0;
    assert_eq!(
        (&*problems[0].cause, problems[0].line),
        ("it was called `spoon`, but so was `ladle`", 2)
    );
}
