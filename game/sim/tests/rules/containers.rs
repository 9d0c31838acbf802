use crate::script::{Game, content_with};
use rummage_sim::{
    Command, Refusal,
    items::{ItemKey, MAX_NESTING},
};
use serde_json::json;

#[test]
fn the_shipped_containers_hold_what_they_should() {
    let mut game = Game::after(
        "spawn crate as c;spawn backpack as b in c;spawn video_console as v in b;spawn large_chip as l in b;spawn battery as y in b;\
        spawn tin as t in b;move l into t;move t into player",
    );
    assert_eq!((game.see("l", "parent"), game.see("t", "parent")), (json!("t"), json!("player")));
}

#[test]
fn a_thrown_thing_lands_in_the_container_itself() {
    let mut game = Game::after(
        "spawn backpack as pack;spawn tin as tin in pack;spawn coat as coat in pack;spawn stick as s in pack count=3;spawn cable as a in pack;spawn spoon as spoon",
    );
    assert_eq!(game.refusal("throw spoon at pack"), "No room: it takes 1 and 0 is free");
    game.run("drop a;throw spoon at pack");
    assert_eq!(
        (game.see("spoon", "parent"), game.see("tin", "contents")),
        (json!("pack"), json!([]))
    );
}

#[test]
fn a_weight_limit_counts_all_depths_and_a_pouch_takes_only_small_things() {
    let content = content_with(&[("items/lead", "parent = 'spoon'\nweight = 5")]);
    let mut game = Game::on(
        content,
        "spawn backpack as pack;spawn tin as tin in pack;spawn lead as a in tin count=2;spawn lead as b;spawn pouch as pouch;spawn stick as stick",
    );
    assert_eq!(game.refusal("move b into tin"), "Too heavy: Backpack can take 4.9 kg more");
    assert_eq!(game.see("pack", "weight"), 11.05);
    game.run("move a into pack;move a into tin");
    assert_eq!(game.refusal("move stick into pouch"), "Only for: Small things");
}

#[test]
fn nesting_stops_at_its_limit_from_either_end() {
    let mut game =
        Game::on(content_with(&[("items/doll", "parent = 'tin'\nsize = 1")]), "spawn doll as d0");
    for depth in 1..=MAX_NESTING {
        game.run(&format!("spawn doll as d{depth} in d{}", depth - 1));
    }
    assert_eq!(game.refusal("spawn cable as c in d32"), "Containers nest at most 32 deep");
    assert_eq!(game.refusal("act d0 take"), "Containers nest at most 32 deep");
    game.run("drop d32;act d0 take");
}

#[test]
fn things_keep_their_places_and_the_last_moved_lies_on_top() {
    let mut game = Game::after(
        "spawn cable as a in player;spawn rag as b in player;spawn spoon as c in player",
    );
    let (bag, before) = (game.game.player().bag, game.see("b", "spot"));
    game.game
        .apply(&Command::Move { items: vec![(ItemKey(2), Some([40, 50]))], into: bag })
        .unwrap();
    assert_eq!((game.see("a", "spot"), game.see("b", "spot")), (json!([40, 50]), before));
    assert_eq!(game.see("player", "contents"), json!(["b", "c", "a"]));
}

#[test]
fn a_handful_moves_whole_or_not_at_all() {
    let mut game = Game::after("spawn tin as tin;spawn stick as a;spawn stick as b").game;
    let both =
        Command::Move { items: vec![(ItemKey(3), None), (ItemKey(4), None)], into: ItemKey(2) };
    assert_eq!(game.apply(&both), Err(Refusal::NoRoom { size: 12, free: 8 }));
    assert!(game.items()[ItemKey(2)].contents.is_empty());
}

#[test]
fn empty_tips_into_the_container_around_and_then_onto_the_ground() {
    let mut game = Game::after(
        "spawn backpack as pack;spawn stick as s in pack count=8;spawn tin as tin in pack;spawn cable as a in tin;spawn cable as b in tin",
    );
    assert_eq!(
        game.run("act tin empty")["notices"],
        json!(["1 thing did not fit, and fell to the ground"])
    );
    assert_eq!([game.see("a", "parent"), game.see("b", "parent")], ["pack", "ground"]);
    game.run("move b into tin;act pack empty");
    assert_eq!([game.see("tin", "parent"), game.see("b", "parent")], ["ground", "tin"]);
}

#[test]
fn take_all_takes_what_fits_and_says_what_it_left() {
    let mut game = Game::after(
        "spawn crate as box;spawn backpack as a in box;spawn backpack as b in box;spawn spoon as c in box;\
         spawn stick as load in player count=10",
    );
    assert_eq!(
        game.run("act box take_all")["notices"],
        json!(["1 thing left behind. No room: it takes 64 and 56 is free"])
    );
    assert_eq!(game.see("player", "contents"), json!(["load", "a", "c"]));
    assert_eq!(game.refusal("act box take_all"), "No room: it takes 64 and 55 is free");
}

#[test]
fn identical_things_pile_and_split_and_their_names_follow() {
    let mut game = Game::after(
        "spawn cable as a in player;spawn cable as b in player count=2;spawn cable as c;move c into player",
    );
    assert_eq!(game.see("player", "contents"), json!(["a", "b", "c"]), "a move never merges");
    game.run("act a merge");
    assert_eq!((game.see("player", "contents"), game.see("c", "count")), (json!(["a"]), json!(4)));
    let made = game.run("act a split 3")["made"][0].take();
    assert_eq!([game.see("a", "count"), game.see(made.as_str().unwrap(), "count")], [1, 3]);
    assert_eq!(game.refusal("act a split"), "It is not a pile");
    assert_eq!(
        game.refusal(&format!("act {} split 3", made.as_str().unwrap())),
        "Give a whole number from 1 to 2"
    );
    assert_eq!(game.census(), json!({ "cable": 4 }));
}

#[test]
fn dropped_things_lie_apart_and_in_reach() {
    let game = Game::after(&"spawn spoon as s;".repeat(12)).game;
    let places: Vec<_> =
        game.items().iter().filter_map(|(key, _)| game.items().position(key)).collect();
    assert_eq!((places.len(), game.in_reach().count()), (12, 13));
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.to(place).norm() > 0.1));
    }
}
