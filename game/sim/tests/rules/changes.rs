//! What the player does to the land, and how little is kept of what they do not.

use crate::{
    CONTENT,
    land::wilds,
    script::{Game, content_with},
    seeded,
    world::{field, place, walk},
};
use proptest::prelude::*;
use rummage_sim::{Gait, world::*};
use serde_json::{Value, json};

const FAR_AWAY: &str = "teleport -100000 100000";

fn in_the_wilds(script: &str) -> Game {
    Game::in_level(CONTENT.clone(), wilds(1), script)
}

fn teleport(at: &Value) -> String {
    format!("teleport {} {}", at[0], at[2])
}

/// Walks up to the nearest landmark's crate, and returns its name and the way back to it.
pub fn visit_a_crate(game: &mut Game) -> (String, String) {
    let landmark = game.run("look")["landmarks"][0].take();
    let found =
        game.run(&format!("{};look", teleport(&landmark["at"])))["landmarks"][0]["containers"][0]
            .take();
    game.run(&teleport(&found["at"]));
    (found["name"].as_str().unwrap().into(), teleport(&found["at"]))
}

pub fn standing_at(game: &Game, at: &Value) -> Vec<String> {
    let at = place(at[0].as_f64().unwrap(), at[2].as_f64().unwrap());
    let chunk = game.game.land().chunk(at.chunk);
    let props = game.game.changes().of(at.chunk).props(&chunk, &CONTENT);
    props
        .filter(|prop| (prop.offset - at.offset).xz().norm() < 0.001)
        .map(|prop| prop.kind.to_string())
        .collect()
}

#[test]
fn felled_trees_and_looted_crates_stay_so_after_leaving_and_coming_back() {
    let mut game = in_the_wilds("");
    let (the_crate, way_back) = visit_a_crate(&mut game);
    game.run(&format!("act {the_crate} inspect;act {the_crate} empty;spawn knife as knife"));
    let tree = game.run("fell -12 12");
    game.run("place log_wall -3 -3 90");
    let (census, digest) = (game.census(), game.run(&format!("{way_back};digest")));
    assert!(census["tin"] == 1 && census["crate"] == 1, "{census}");

    // Further than any cache remembers.
    (0..40).for_each(|step| drop(game.run(&format!("teleport {} 0", 5000 + 200 * step))));
    assert_eq!(game.census(), census);
    assert_eq!(game.run(&format!("{way_back};digest")), digest);
    assert_eq!(game.see(&the_crate, "contents"), json!([]));
    assert_eq!(game.see("knife", "parent"), "ground");
    let left = CONTENT.props[&tree["prop"].as_str().unwrap().into()].fells_to.clone().unwrap();
    assert_eq!(standing_at(&game, &tree["at"]), [left.to_string()]);
    assert_eq!(standing_at(&game, &json!([-3, 0, -3])), ["log_wall"]);
    assert_ne!(game.run("fell -12 12")["at"], tree["at"], "no tree is felled twice");
}

#[test]
fn a_chunk_is_kept_only_while_it_differs() {
    let mut game = in_the_wilds("teleport 1 1");
    let mut changed_after =
        |script: &str| game.run(&format!("{script};look"))["changed_chunks"].take();
    assert_eq!(changed_after("place plank_floor -2 -2"), 1);
    assert_eq!(changed_after("teleport 4 4;spawn stick as stick"), 2);
    assert_eq!(changed_after("fell -2 -2"), 1);
    assert_eq!(changed_after("move stick into player"), 0);
    let (the_crate, _) = visit_a_crate(&mut game);
    assert_eq!(game.run("look")["changed_chunks"], 0);
    assert_eq!(game.run(&format!("act {the_crate} inspect;{FAR_AWAY};look"))["changed_chunks"], 1);
}

#[test]
fn a_thing_thrown_into_an_unopened_landmark_is_kept_through_travel_and_a_reload() {
    let mut game = in_the_wilds("spawn knife as knife in player");
    let (the_crate, way_back) = visit_a_crate(&mut game);
    game.game.reload(content_with(&[]));
    assert_eq!(game.census(), json!({ "knife": 1 }), "a reload is no touch");
    game.run(&format!("throw knife at {the_crate};{FAR_AWAY}"));
    game.game.reload(content_with(&[]));
    game.run(&format!("{way_back};move knife into player"));
    assert_eq!(game.census(), json!({ "knife": 1, "crate": 1, "tin": 1, "cable": 1 }));
}

#[test]
fn each_landmark_has_loot_of_its_own_whatever_was_opened_before() {
    let finds = |order: [i32; 4]| {
        let mut game = in_the_wilds("");
        let mut finds = order.map(|x| {
            game.run(&format!("teleport {x} 0"));
            let (the_crate, _) = visit_a_crate(&mut game);
            let contents =
                game.run(&format!("act {the_crate} inspect;show {the_crate}"))["contents"].take();
            let kinds = contents
                .as_array()
                .unwrap()
                .iter()
                .map(|name| game.see(name.as_str().unwrap(), "item"));
            (x, Value::from_iter(kinds).to_string())
        });
        finds.sort();
        finds.map(|(_, kinds)| kinds)
    };
    let found = finds([128, 256, 384, 512]);
    assert_eq!(found, finds([512, 128, 384, 256]));
    assert!(found.iter().any(|other| *other != found[0]), "{found:?}");
}

#[test]
fn a_wall_blocks_the_way_from_when_it_is_placed_until_it_is_taken_down() {
    let mut game =
        Game::in_level(CONTENT.clone(), field(Vec::new()), "wait 1;place log_wall 3 0 90");
    assert!((walk(&mut game.game, [1.0, 0.0], Gait::Sprint, 60).x - 2.4).abs() < 0.1);
    assert_eq!(game.run("fell")["prop"], "log_wall");
    assert!(walk(&mut game.game, [1.0, 0.0], Gait::Sprint, 60).x > 7.0);
}

#[test]
fn what_cannot_be_felled_or_placed_is_refused_with_the_reason() {
    let mut game = Game::in_level(CONTENT.clone(), field(Vec::new()), "");
    assert_eq!(game.refusal("fell"), "Nothing within 8 m can be felled");
    assert_eq!(game.refusal("place log_wall 0.9 0"), "You are standing there");
    assert_eq!(
        game.refusal("place log_wal 5 5"),
        "there is no prop `log_wal`; did you mean `log_wall`?"
    );
    assert_eq!(game.refusal("place log_wall 2e6 0"), "The world ends 1000 km from its centre");
    (0..MAX_PIECES).for_each(|_| drop(game.run("place plank_floor 5 5")));
    assert_eq!(game.refusal("place plank_floor 6 6"), "A chunk holds at most 4096 pieces");

    let is_deep = |at: &ChunkPos| {
        game.game.land().chunk(*at).faces.iter().all(|face| face.footing == Footing::DeepWater)
    };
    let lake = ChunkPos::default().around(30).find(is_deep).unwrap().point([8.0; 2].into());
    assert!(game.refusal(&format!("place log_post {} {}", lake.x, lake.y)).contains("deep water"));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn travel_alone_leaves_no_trace(seed: u64, stops in prop::collection::vec([-600..600, -600..600], 1..8)) {
        let mut game = Game::in_level(CONTENT.clone(), wilds(seed), "teleport 0 0");
        let (digest, items) = (game.run("digest"), game.game.items().iter().count());
        for [x, z] in stops {
            prop_assert_eq!(&game.run(&format!("teleport {x} {z};look"))["changed_chunks"], 0);
            prop_assert_eq!(game.census(), json!({}));
        }
        prop_assert_eq!(game.run("teleport 0 0;digest"), digest);
        prop_assert_eq!(game.game.items().iter().count(), items);
    }
}
