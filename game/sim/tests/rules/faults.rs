//! Ways in which other games have lost or duplicated items.

use crate::{
    CONTENT,
    invariants::assert_sound,
    script::{Game, content_with},
};
use rummage_sim::{Command, Event, items::ItemKey};
use serde_json::json;

#[test]
fn a_bag_goes_into_itself_or_its_contents_by_no_route() {
    let mut game = Game::on(
        content_with(&[("items/doll", "parent = 'tin'\nsize = 1")]),
        "spawn doll as a in player;spawn doll as b in a;spawn doll as c in b;spawn spoon as d in c",
    );
    for line in [
        "move a into a",
        "move a into b",
        "move a into c",
        "throw a at c",
        "swap a with b",
        "swap d with a",
    ] {
        assert_eq!(game.refusal(line), "It cannot go inside itself", "{line}");
    }
    assert_eq!(game.refusal("move player into c"), "It cannot be moved");
    let twice = Command::Drop { items: vec![ItemKey(2), ItemKey(4)], towards: None };
    assert!(game.game.apply(&twice).is_err());
}

#[test]
fn a_throw_that_does_not_fit_leaves_the_thing_exactly_where_it_was() {
    let mut game = Game::after(
        "spawn tin as tin;spawn video_console as tv in player;spawn rag as rag in player",
    );
    assert_eq!(game.refusal("throw tv at tin"), "No room: it takes 24 and 8 is free");
}

#[test]
fn a_swap_that_is_allowed_one_way_only_changes_nothing() {
    let mut game = Game::after(
        "spawn tin as tin;spawn spoon as spoon in tin;spawn coat as coat in player;spawn pouch as pouch;spawn bulb as bulb in pouch;spawn rag as rag in tin",
    );
    for (line, reason) in [
        ("swap spoon with coat", "No room"),
        ("swap coat with spoon", "No room"),
        ("swap bulb with rag", "Only for"),
    ] {
        assert!(game.refusal(line).starts_with(reason), "{line}");
    }
    game.run("spawn stick as full in player count=24;spawn knife as knife;act knife equip;spawn torch as torch");
    assert!(game.refusal("act torch equip").starts_with("No room"));
    game.run("spawn large_chip as chip in tin;spawn battery as cell in player;swap knife with rag");
    assert_eq!([game.see("knife", "parent"), game.see("rag", "parent")], ["tin", "player"]);
}

#[test]
fn tidying_splitting_and_merging_keep_charge_names_and_contents() {
    let mut game = Game::after(
        "spawn battery as full in player;spawn battery as low in player charge=20 count=2;spawn battery as mine in player name=Mine;\
        spawn tin as a in player;spawn tin as b in player;spawn spoon as spoon in a",
    );
    let all = |game: &mut Game| {
        ["full", "low", "mine", "a", "b"]
            .map(|name| ["meta", "count", "contents"].map(|field| game.see(name, field)))
    };
    let before = all(&mut game);
    assert_eq!(game.refusal("merge low into full"), "Only identical things pile");
    assert_eq!(game.refusal("merge mine into full"), "Only identical things pile");
    assert_eq!(game.refusal("merge a into b"), "Containers do not pile");
    assert_eq!(game.refusal("act full merge"), "Nothing identical lies beside it");
    let half = game.run("act player tidy;act low split")["made"][0].take();
    assert_eq!(game.see(half.as_str().unwrap(), "meta/charge"), 20.0);
    game.run("act low merge;act player tidy");
    assert_eq!(all(&mut game), before);
}

#[test]
fn a_thing_dropped_past_a_corner_stays_inside_and_tidying_digs_out_a_buried_one() {
    let mut game = Game::after("spawn small_chip as chip in player;spawn coat as coat in player");
    let bag = game.game.player().bag;
    let rectangle = |game: &mut Game, name: &str, key| {
        let size = CONTENT.size_of(game.game.items().icon(ItemKey(key)));
        let spot = game.see(name, "spot");
        [0, 1].map(|axis| {
            let from = spot[axis].as_i64().unwrap() as i32 - size[axis] / 2;
            from..from + size[axis]
        })
    };
    let floor = game.game.items().storage(bag).unwrap().area;
    for corner in [i32::MAX, i32::MIN] {
        let items = [2, 3].map(|key| (ItemKey(key), Some([corner; 2]))).into();
        game.game.apply(&Command::Move { items, into: bag }).unwrap();
        let coat = rectangle(&mut game, "coat", 3);
        assert!((0..2).all(|axis| coat[axis].start >= 0 && coat[axis].end <= floor[axis]));
    }
    game.run("act player tidy");
    let (chip, coat) = (rectangle(&mut game, "chip", 2), rectangle(&mut game, "coat", 3));
    assert!(
        (0..2).any(|axis| chip[axis].start >= coat[axis].end || coat[axis].start >= chip[axis].end)
    );
}

#[test]
fn a_container_that_shrinks_or_goes_spills_its_contents_with_a_notice() {
    let with_jar = content_with(&[("items/jar", "parent = 'tin'")]);
    let mut game = Game::on(
        with_jar.clone(),
        "spawn tin as tin in player;spawn battery as a in tin charge=5;spawn stick as b in tin;spawn jar as jar in player name=Jam;spawn spoon as c in jar",
    );
    let (census, spot) = (game.census(), game.see("jar", "spot"));
    game.game.reload(content_with(&[("items/tin", "parent = 'container'\nstorage.room = 3")]));
    assert_eq!(game.game.take_events(), [Event::Reloaded { spilled: 2 }]);
    assert_sound(&game.game);
    assert_eq!(
        ["a", "b", "c", "jar"].map(|name| game.see(name, "parent")),
        ["tin", "ground", "ground", "player"]
    );
    assert_eq!((game.census(), game.see("a", "meta/charge")), (census, json!(5.0)));
    assert_eq!(game.see("jar", "tooltip/1"), "Unknown (jar)");

    game.game.reload(with_jar);
    game.run("move c into jar");
    assert_eq!((game.see("jar", "meta/name"), game.see("jar", "spot")), (json!("Jam"), spot));
}
