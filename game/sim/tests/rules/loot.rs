//! Loot tables.

use crate::{
    CONTENT,
    script::{Game, content_with},
    stocking::crates,
};
use rummage_harness::Sandbox;
use rummage_sim::{Bench, content::Content, world::seeded_rng};
use serde_json::json;

const ONE_OF_EACH: &str = "rolls = [3, 3]\nentries = [{ item = 'stick', count = [2, 2] }]";

#[test]
fn loot_is_rolled_once_by_whatever_first_looks_inside() {
    let content = content_with(&[("loot/sticks", ONE_OF_EACH)]);
    for action in ["inspect", "take_all", "empty", "tidy"] {
        let level = crates(1, &[(Vec::new(), Some("sticks"))]);
        let mut game = Game::in_level(content.clone(), level, "wait 5");
        assert_eq!(game.census(), json!({ "crate": 1 }));
        game.run(&format!("act box0 {action};act box0 inspect"));
        assert_eq!(game.census(), json!({ "crate": 1, "stick": 6 }), "{action}");
    }
}

#[test]
fn a_container_that_is_not_yet_searched_follows_a_renamed_table() {
    let level = crates(1, &[(Vec::new(), Some("sticks"))]);
    let mut game = Game::in_level(content_with(&[("loot/sticks", ONE_OF_EACH)]), level, "");
    game.game.reload(content_with(&[("loot/twigs", &format!("was = ['sticks']\n{ONE_OF_EACH}"))]));
    game.run("act box0 inspect");
    assert_eq!(game.census()["stick"], 6);
}

#[test]
fn the_seed_and_the_container_decide_what_is_found_and_the_editor_shows_the_same() {
    let level = |seed| crates(seed, &[(Vec::new(), Some("spares")), (Vec::new(), Some("spares"))]);
    let found = |seed, script| {
        let game = Game::in_level(CONTENT.clone(), level(seed), script).game;
        let (key, _) = game.placed().next().unwrap();
        Vec::from_iter(
            game.items()[key].contents.iter().map(|key| game.items()[key].def.id.clone()),
        )
    };
    let finds: Vec<_> = (0..8).map(|seed| found(seed, "act box0 inspect")).collect();
    assert!(finds.iter().any(|other| *other != finds[0]));
    for (seed, finds) in (0..).zip(finds) {
        assert_eq!(found(seed, "act box1 inspect;wait 1;act box0 inspect"), finds);
        let mut preview = Bench::in_level(CONTENT.clone(), level(seed), 0).unwrap();
        preview.search();
        assert_eq!(Vec::from_iter(preview.contents().into_iter().map(|entry| entry.item)), finds);
    }
}

#[test]
fn the_odds_that_are_shown_are_those_that_are_rolled() {
    const TIMES: u32 = 20_000;
    let (table, mut rng) = (&CONTENT.loot[&"spares".into()], seeded_rng(&[1]));
    let rolls: Vec<_> = (0..TIMES).map(|_| table.roll(&mut rng)).collect();
    for (entry, odds) in
        table.entries.iter().zip(table.odds()).filter(|(entry, _)| entry.item.is_some())
    {
        let counts = rolls.iter().map(|finds| {
            finds
                .iter()
                .filter(|(kind, _)| Some(*kind) == entry.item.as_ref())
                .map(|(_, count)| count)
                .sum::<u32>()
        });
        let share = |total: u32| f64::from(total) / f64::from(TIMES);
        assert!(
            (share(counts.clone().map(|count| count.min(1)).sum()) - odds.each_container).abs()
                < 0.015,
            "{entry:?}"
        );
        assert!((share(counts.sum()) - odds.mean_count).abs() < 0.04, "{entry:?}");
    }
}

#[test]
fn a_table_that_is_empty_or_too_generous_does_no_harm() {
    let tables = [
        ("rolls = [1, 9]\nentries = []", json!({ "crate": 1 })),
        ("rolls = [1, 9]\nentries = [{ item = 'stick', weight = 0 }]", json!({ "crate": 1 })),
        (
            "rolls = [100, 100]\nentries = [{ item = 'coat', count = [100, 100] }]",
            json!({ "crate": 1, "coat": 10 }),
        ),
    ];
    for (table, census) in tables {
        let level = crates(1, &[(Vec::new(), Some("odd"))]);
        assert_eq!(
            Game::in_level(content_with(&[("loot/odd", table)]), level, "act box0 inspect")
                .census(),
            census
        );
    }
}

#[test]
fn each_mistake_in_a_table_names_its_field() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let table =
        "rolls = [3, 2]\nentries = [\n{ item = 'stik' },\n{ count = [0, 1] },\n{ wieght = 2 },\n]";
    sandbox.write("content/loot/odd.toml", table);
    let problems = Content::load(&sandbox.data()).unwrap_err().0;
    let places: Vec<_> =
        problems.iter().map(|problem| (problem.line, problem.key.as_str())).collect();
    assert_eq!(
        places,
        [(1, "rolls.1"), (3, "entries.0"), (4, "entries.1.count.0"), (5, "entries.2.wieght")]
    );
}
