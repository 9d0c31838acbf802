//! Gathering, and building with what is gathered.

use super::{at, hut};
use crate::{script::Game, seeded};
use proptest::prelude::*;
use serde_json::json;

#[test]
fn a_tree_needs_an_axe_and_takes_time_and_gives_its_logs_once() {
    let mut game = Game::after("");
    let tree = game
        .game
        .nearest_prop(game.game.player().position, |def| {
            def.fells_to.is_some()
                && def.harvest.as_ref().is_some_and(|it| it.gives[0].item.as_ref() == "log")
        })
        .unwrap();
    let point = tree.chunk.point(game.game.prop(tree).unwrap().offset.xz());
    let gather = format!("gather {} {}", point.x, point.y);
    game.run(&format!("teleport {} {}", point.x, point.y));
    assert!(game.refusal(&gather).contains("Axe"));
    game.run(&format!("spawn axe as axe in player;{gather};wait 1"));
    assert!(game.census()["log"].is_null());
    game.run("wait 4");
    assert!(game.census()["log"].as_u64() >= Some(2) && game.game.prop(tree).is_none());
    assert_eq!(game.see("axe", "meta/wear"), 2.0);
}

#[test]
fn a_refused_piece_says_why() {
    let mut game = at(12.0, "teleport 1 1");
    assert_eq!(game.refusal("build wall 1 0"), "Needs Log 0 of 1");
    game.run("spawn log as logs in player count=3;spawn stick as sticks in player count=2;spawn stone as stones in player count=6");
    assert_eq!(game.refusal("build roof 1 1"), "A roof needs a wall or another roof beside it");
    assert_eq!(game.refusal("build wall 21 0"), "Out of reach");
    assert_eq!(game.refusal("craft wall"), "It is built, so it needs a place");
    assert_eq!(game.refusal("build twine 1 0"), "It is crafted, and not built");
    game.run("build wall 1.3 0.2;wait 2;build campfire 3 3;wait 3");
    assert_eq!(game.refusal("build wall 0.8 -0.3"), "Something is built there already");
    assert_eq!(game.refusal("build campfire 1 0.5"), "Something is in the way");
    assert_eq!(game.refusal("build campfire 3 3"), "Something is in the way");
    game.run("teleport 1 2");
    assert_eq!(game.refusal("build wall 1 2"), "You are standing there");
}

#[test]
fn only_a_closed_room_with_a_roof_is_shelter_and_taking_down_gives_all_back() {
    assert_eq!(at(12.0, &hut(["wall", "wall", "wall", ""])).status("sheltered"), false);
    let mut game = at(12.0, &hut(["wall", "wall", "window", "door"]));
    assert_eq!(game.status("sheltered"), true);
    game.run("dismantle 1 1;wait 2");
    assert_eq!(game.status("sheltered"), false);
    game.run("dismantle 1 0;wait 2;dismantle 2 1;wait 2;dismantle 1 2;wait 2;dismantle 0 1;wait 2");
    assert_eq!(game.census(), json!({ "log": 4, "plank": 2, "stick": 3 }));
    assert!(game.game.huts(Default::default()).next().is_none());
}

#[test]
fn a_room_of_any_size_anywhere_is_shelter_until_any_one_piece_is_gone() {
    proptest!(seeded(24), |(corner in [-10..8_i32, -10..8], size in [1..4_i32, 1..4], gone in any::<prop::sample::Index>())| {
        let ([west, north], [east, south]) = (corner.map(|it| it * 2), [0, 1].map(|axis| (corner[axis] + size[axis]) * 2));
        let (xs, zs) = (|| (west + 1..east).step_by(2), || (north + 1..south).step_by(2));
        let mut pieces = Vec::from_iter(xs().flat_map(|x| [north, south].map(|z| ("wall", x, z, 0))));
        pieces.extend(zs().flat_map(|z| [west, east].map(|x| ("wall", x, z, 90))));
        pieces.extend(xs().flat_map(|x| zs().map(move |z| ("roof", x, z, 0))));
        let mut game = at(12.0, &format!("teleport {} {}", west + 1, north + 1));
        pieces.iter().for_each(|(kind, x, z, turn)| drop(game.run(&format!("place {kind} {x} {z} {turn}"))));
        prop_assert_eq!(game.status("sheltered"), true);
        let (_, x, z, _) = gone.get(&pieces);
        game.run(&format!("fell {x} {z}"));
        prop_assert_eq!(game.status("sheltered"), false);
    });
}
