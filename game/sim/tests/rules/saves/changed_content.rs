//! Saves that are opened with other definitions, or in a level that has been edited.

use super::Folder;
use crate::{
    CONTENT,
    changes::visit_a_crate,
    invariants::assert_sound,
    land::wilds,
    script::content_with,
    world::{block, field, place},
};
use fyrox_core::uuid::Uuid;
use rummage_harness::shipped_data;
use rummage_sim::{
    content::{Content, LandmarkDef, LandmarkId, PropDef},
    items::Stock,
    world::{LevelData, ObjectId, PlacedContainer},
};
use serde_json::json;
use std::sync::Arc;

const JAR: (&str, &str) = ("items/jar", "parent = 'tin'\nmeta.lid = 'red'");
const CHIP: (&str, &str) = ("items/old_chip", "parent = 'large_chip'");

#[test]
fn a_renamed_kind_is_followed_and_keeps_its_own_metadata() {
    let folder = Folder::new();
    drop(folder.play_on(
        content_with(&[JAR]),
        wilds(1),
        "teleport 400 0;spawn jar as jar;spawn spoon as spoon in jar;teleport 0 0;save s",
    ));
    let renamed = content_with(&[(
        "items/pot",
        "parent = 'tin'\nwas = ['jar']\nmeta = { lid = 'blue', wear = 3 }",
    )]);
    let mut game = folder.play_on(renamed, wilds(1), "load s");
    assert_eq!(game.census(), json!({ "pot": 1, "spoon": 1 }));
    assert_eq!(game.see("jar", "meta"), json!({ "lid": "red", "wear": 3.0 }));
}

#[test]
fn a_kind_that_is_gone_stays_with_all_that_it_holds_and_comes_back() {
    let (folder, full) = (Folder::new(), content_with(&[JAR, CHIP]));
    let mut game = folder.play_on(
        full.clone(),
        field(Vec::new()),
        "spawn jar as jar in player name=Jam lid=green;spawn battery as cell in jar charge=7;\
         spawn video_console as tv;spawn old_chip as chip in tv;spawn cable as cables in tv count=2;save s",
    );
    let names = ["jar", "cell", "tv", "chip"];
    let shown = names.map(|name| game.run(&format!("show {name}")));
    drop(game);

    let mut game = folder.play_on(CONTENT.clone(), field(Vec::new()), "load s");
    assert_sound(&game.game);
    assert_eq!(game.see("jar", "tooltip/1"), "Unknown (jar)");
    assert_eq!(
        (game.see("jar", "meta"), game.see("jar", "contents")),
        (shown[0]["meta"].clone(), json!(["cell"]))
    );
    assert_eq!(
        (game.see("chip", "parent"), game.see("tv", "state")),
        (json!("tv"), json!("broken"))
    );
    // So that they are written again, as placeholders.
    game.game.reload(CONTENT.clone());
    game.run("act jar inspect;save s");
    drop(game);

    let mut game = folder.play_on(full, field(Vec::new()), "load s");
    assert_eq!(names.map(|name| game.run(&format!("show {name}"))), shown);
}

#[test]
fn what_no_longer_fits_lands_on_the_ground_once_with_a_notice() {
    let folder = Folder::new();
    let fill = |tin| {
        format!(
            "spawn tin as {tin};spawn battery as {tin}_a in {tin};spawn stick as {tin}_b in {tin}"
        )
    };
    let census = folder
        .play(&format!("teleport 400 0;{};teleport 0 0;{};save s", fill("far"), fill("near")))
        .census();
    let small = content_with(&[("items/tin", "parent = 'container'\nstorage.room = 3")]);
    let mut game = folder.play_on(small.clone(), wilds(1), "");
    assert_eq!(
        game.run("load s")["notices"],
        json!(["1 thing did not fit, and fell to the ground"])
    );
    game.run("save s");
    assert_eq!(game.run("load s"), json!({ "ok": true }));
    assert_eq!([game.see("near_b", "parent"), game.see("far_b", "parent")], ["ground", "ground"]);
    game.run("save s;load s");
    assert_eq!(game.census(), census);
}

#[test]
fn a_job_whose_recipe_is_gone_is_dropped_and_a_piece_whose_kind_is_gone_waits() {
    let folder = Folder::new();
    let recipe =
        ("recipes/slow", "makes = [{ item = 'tin' }]\nuses = [{ item = 'wire' }]\nseconds = 9");
    let full = content_with(&[recipe, ("props/totem", "blocks = { radius = 1 }")]);
    drop(folder.play_on(
        full.clone(),
        field(Vec::new()),
        "place totem 4 4;spawn wire as wire in player;craft slow;save s",
    ));
    let mut game = folder.play_on(
        CONTENT.clone(),
        field(Vec::new()),
        "load s;wait 10;place log_post 12 12;save s",
    );
    assert_eq!(game.census(), json!({ "wire": 1 }));
    assert_eq!(game.run("teleport 4 4")["at"], json!([4.0, 0.0, 4.0]));
    drop(game);
    assert_eq!(folder.play_on(full, field(Vec::new()), "load s").run("fell 4 4")["prop"], "totem");
}

fn stocked(number: u128, name: &str, x: f64, holding: &str) -> PlacedContainer {
    PlacedContainer {
        id: ObjectId(Uuid::from_u128(number)),
        name: name.into(),
        contents: vec![Stock::of(holding.into())],
        loot: None,
        position: place(x, 0.0),
        ..wilds(1).blueprints.values().next().unwrap().containers[0].clone()
    }
}

#[test]
fn a_levels_new_containers_appear_and_its_old_ones_stay_as_they_were_left() {
    let folder = Folder::new();
    let level = |containers| LevelData { containers, ..field(Vec::new()) };
    let before = level(vec![
        stocked(1, "looted", 1.0, "knife"),
        stocked(2, "gone", -1.0, "coat"),
        stocked(3, "bare", 0.0, "rag"),
    ]);
    drop(folder.play_on(CONTENT.clone(), before, "act looted take_all;act bare take_all;save s"));

    let after =
        || level(vec![stocked(4, "added", 2.0, "spoon"), stocked(1, "looted", 20.0, "knife")]);
    let census = json!({ "coat": 1, "crate": 3, "knife": 1, "rag": 1, "spoon": 1 });
    for _ in 0..2 {
        let mut game = folder.play_on(CONTENT.clone(), after(), "load s;save s");
        assert_eq!(game.census(), census);
        assert_eq!(game.see("looted", "contents"), json!([]));
        assert_eq!(game.refusal("act looted inspect"), "Out of reach");
        game.run("act added take_all;act gone empty;teleport 20 0;act looted inspect");
    }
    let undone = level(vec![stocked(3, "back", 0.0, "rag")]);
    assert_eq!(
        folder.play_on(CONTENT.clone(), undone, "load s").see("back", "contents"),
        json!([])
    );
}

#[test]
fn a_container_is_added_however_many_things_the_game_has_made() {
    let folder = Folder::new();
    let mut game =
        folder.play_on(CONTENT.clone(), field(Vec::new()), "spawn twine as pile in player count=2");
    (0..100_001).for_each(|_| drop(game.run("act pile split;act pile merge")));
    game.run("save s");
    assert!(folder.used_blocks("s").len() < 64, "merges have grown the save");
    drop(game);
    let level =
        LevelData { containers: vec![stocked(1, "added", 1.0, "spoon")], ..field(Vec::new()) };
    assert_eq!(folder.play_on(CONTENT.clone(), level, "load s").census()["spoon"], 1);
}

#[test]
fn renamed_landmarks_and_pieces_are_followed() {
    let folder = Folder::new();
    let mut game = folder.play("place log_wall 4 4");
    let (the_crate, _) = visit_a_crate(&mut game);
    let kind =
        game.run(&format!("act {the_crate} empty;save s;look"))["landmarks"][0]["landmark"].take();
    drop(game);

    let (mut content, mut level) = (Content::load(&shipped_data()).unwrap(), wilds(1));
    let kind = LandmarkId::from(kind.as_str().unwrap());
    let (def, blueprints) =
        (content.landmarks.remove(&kind).unwrap(), Arc::make_mut(&mut level.blueprints));
    blueprints.insert("ruin".into(), blueprints[&kind].clone());
    content.landmarks.insert("ruin".into(), LandmarkDef { was: vec![kind], ..def });
    let wall = content.props.remove(&"log_wall".into()).unwrap();
    content.props.insert("palisade".into(), PropDef { was: vec!["log_wall".into()], ..wall });
    let mut game = folder.play_on(content.into(), level, "load s");
    assert_eq!(game.run("look")["landmarks"][0]["landmark"], "ruin");
    assert_eq!(game.refusal(&format!("act {the_crate} empty")), "It is empty");
    assert_eq!(game.run("fell 4 4")["prop"], "palisade");
}

#[test]
fn a_landmarks_containers_follow_its_prefab_and_outlive_it() {
    let folder = Folder::new();
    let mut game = folder.play("");
    let (the_crate, _) = visit_a_crate(&mut game);
    game.run(&format!("act {the_crate} empty;spawn knife as knife in {the_crate};save s"));
    let mut census = game.census();
    drop(game);

    let mut richer = wilds(1);
    Arc::make_mut(&mut richer.blueprints)
        .values_mut()
        .for_each(|it| it.containers.insert(0, stocked(9, "Shelf", -3.0, "coat")));
    let mut game = folder.play_on(CONTENT.clone(), richer, "load s;save s;load s");
    (census["crate"], census["coat"]) = (2.into(), 1.into());
    assert_eq!(
        (game.census(), game.see(&the_crate, "contents")),
        (census.clone(), json!(["knife"]))
    );
    drop(game);

    let mut game = folder.play_on(
        CONTENT.clone(),
        LevelData { blueprints: Default::default(), ..wilds(1) },
        "load s",
    );
    game.run(&format!("save s;load s;act {the_crate} take_all"));
    assert_eq!(game.census(), census);
}

#[test]
fn a_player_is_not_left_inside_a_new_building() {
    let folder = Folder::new();
    drop(folder.play_on(CONTENT.clone(), field(Vec::new()), "teleport 5 5;wait 1;save s"));
    let built = field(vec![block([5.0, 20.0, 5.0], [3.0, 40.0, 3.0])]);
    let at = folder.play_on(CONTENT.clone(), built, "load s").game.player().position.coordinates();
    assert!((3.0..6.0).contains(&(at.xz().add_scalar(-5.0)).amax()) && at.y.abs() < 0.01, "{at}");
}
