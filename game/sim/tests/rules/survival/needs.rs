//! The needs, food and fire, sleep and death.

use super::{FIRE, at, hut, lawn, with_no_creatures};
use crate::{CONTENT, script::Game};
use rummage_sim::{Command, Gait, world::LevelData};
use serde_json::json;

#[test]
fn each_need_moves_as_its_trend_says() {
    let mut game = at(12.0, "");
    let before = game.status("needs");
    game.run("wait 50");
    for need in ["food", "water", "rest"] {
        let [value, trend] = ["value", "trend"].map(|field| before[need][field].as_f64().unwrap());
        assert!(
            trend < 0.0
                && (game.figure(&format!("needs/{need}/value")) - value - trend).abs() < 0.11,
            "{need}"
        );
    }
}

#[test]
fn warmth_follows_the_hour_the_weather_clothes_shelter_and_fire_and_says_which() {
    let night = |script: &str| at(2.0, script).figure("degrees");
    assert!(at(14.0, "").figure("degrees") > night("") + 10.0);
    assert_eq!(at(2.0, "").status("needs/warmth/cause"), "Cold night");
    let mut wet = Game::in_level(
        CONTENT.clone(),
        LevelData { weather: Some("rain".into()), ..lawn(14.0) },
        "",
    );
    assert!(wet.figure("degrees") < at(14.0, "").figure("degrees") - 3.0);
    assert_eq!(wet.status("needs/warmth/cause"), "Rain");

    assert_eq!(night("spawn coat as coat in player"), night(""), "a coat in the bag does nothing");
    assert!((night("spawn coat as coat in player;act coat equip") - night("") - 6.0).abs() < 0.11);
    assert!(night(&hut(["wall", "wall", "window", "door"])) > night("") + 6.0);
    assert_eq!(at(2.0, FIRE).status("needs/warmth/cause"), "Campfire");
    assert_eq!(night(&format!("{FIRE};teleport 9 0")), night(""));
}

#[test]
fn each_day_is_colder_than_the_last() {
    let mut game = Game::in_level(
        with_no_creatures(),
        LevelData { difficulty: Some("peaceful".into()), ..lawn(14.0) },
        "",
    );
    let noons = [(); 4].map(|()| (game.figure("degrees"), game.run("wait 1200")).0);
    assert!(noons.is_sorted_by(|a, b| a - b > 2.0), "{noons:?}");
    assert_eq!(game.status("statistics/deaths"), 0, "nothing kills on peaceful");
}

#[test]
fn a_heavy_bag_slows_the_player() {
    let metres = |script| {
        let mut game = at(12.0, script);
        game.game.apply(&Command::Walk { heading: [1.0, 0.0].into(), gait: Gait::Walk }).unwrap();
        game.run("wait 4");
        game.figure("at/0")
    };
    assert_eq!(metres("spawn log as logs in player count=4"), metres(""));
    assert!(metres("spawn log as logs in player count=7") < 0.9 * metres(""));
}

#[test]
fn food_feeds_spoils_and_then_cannot_be_eaten_or_cooked() {
    let mut game = Game::in_level(
        with_no_creatures(),
        lawn(8.0),
        "spawn raw_fish as old count=2;spawn biscuit as biscuit",
    );
    let hungry = game.figure("needs/food/value");
    game.run("act biscuit eat");
    assert_eq!(game.figure("needs/food/value"), hungry + 10.0);
    game.run("wait 101");
    assert_eq!(game.see("old", "meta/freshness"), 92.0);
    game.run(&format!(
        "spawn raw_fish as bad freshness=0;{FIRE};move bad into fire;move old into fire;wait 13"
    ));
    assert_eq!(game.refusal("act bad eat"), "It has gone bad");
    let census = game.census();
    assert_eq!((&census["raw_fish"], &census["cooked_fish"]), (&json!(1), &json!(2)));
}

#[test]
fn a_fire_needs_fuel_and_a_light_and_burns_its_fuel_away() {
    let mut game = at(12.0, "spawn campfire as fire;spawn matches as matches");
    assert_eq!(game.refusal("act fire light"), "It has nothing to burn");
    game.run("spawn stick as sticks in fire count=2;spawn spoon as spoon in fire;act fire light;wait 119");
    assert_eq!(game.see("fire", "on"), true);
    assert_eq!(game.run("wait 2")["notices"], json!(["Campfire has nothing left to burn"]));
    assert_eq!(
        (game.see("fire", "on"), game.see("fire", "contents")),
        (json!(false), json!(["spoon"]))
    );
    let mut game = at(12.0, "spawn campfire as fire;spawn log as log in fire");
    assert!(game.refusal("act fire light").contains("Matches"));
}

#[test]
fn a_charger_trades_rest_for_charge_and_a_console_trades_it_back() {
    let mut game = at(
        12.0,
        "spawn hand_charger as charger in player;spawn battery as cell in charger charge=0",
    );
    assert_eq!(game.refusal("act charger crank"), "It is broken");
    game.run("spawn dynamo as d in charger;spawn cable as c in charger;act charger crank;wait 6;act charger crank;wait 6");
    assert_eq!(game.see("cell", "meta/charge"), 30.0);
    let tired = game.figure("needs/rest/value");
    game.run("spawn video_console as console in player;spawn large_chip as chip in console;spawn cable as cables in console count=2");
    game.run("move cell into console;act console turn_on;act console unwind;wait 20");
    assert!(tired < 78.0 && game.figure("needs/rest/value") > tired + 20.0);
    assert_eq!(game.refusal("act console unwind"), "Its battery would not last");
}

#[test]
fn a_bottle_is_filled_only_by_water() {
    let mut game = at(12.0, "spawn bottle as bottle in player");
    assert_eq!(game.refusal("act bottle fill"), "There is no fresh water here");
    assert_eq!(game.refusal("drink"), "There is no fresh water here");
    game.run("spawn well as well;act bottle fill");
    assert_eq!(game.census(), json!({ "water_bottle": 1, "well": 1 }));
}

#[test]
fn a_sleeper_wakes_at_dawn_or_when_they_get_too_cold() {
    assert!(at(12.0, "spawn bed as bed").refusal("act bed sleep").starts_with("You are not tired"));
    let night = |script: &str| {
        let mut game = Game::in_level(
            with_no_creatures(),
            lawn(1.0),
            &format!("{script};spawn bed as bed;act bed sleep"),
        );
        while game.status("asleep") == true {
            game.run("wait 1");
        }
        (game.figure("hour"), game.figure("statistics/nights"))
    };
    assert_eq!(night(FIRE), (6.0, 1.0));
    assert!(night("").0 < 4.0);
}

#[test]
fn a_death_names_its_cause_and_leaves_everything_where_it_can_be_fetched() {
    let packed = "spawn backpack as pack in player;spawn tin as tin in pack;spawn battery as cell in tin charge=7;\
                  spawn axe as axe in player;act axe equip;teleport 20 0";
    let mut game = Game::in_level(with_no_creatures(), lawn(22.0), packed);
    let mut before = game.census();
    assert!(
        game.run("wait 380")["notices"].as_array().unwrap().contains(&json!("You froze to death"))
    );
    before["belongings"] = json!(1);
    assert_eq!(
        (game.census(), game.figure("at/0"), game.see("player", "contents")),
        (before, 0.0, json!([]))
    );
    assert_eq!(game.refusal("move pack into player"), "Out of reach");

    game.run("teleport 20 0;move pack into player;move axe into player;wait 1");
    assert_eq!(
        (game.see("cell", "parent"), game.see("cell", "meta/charge")),
        (json!("tin"), json!(7.0))
    );
    assert!(game.census()["belongings"].is_null());
}

#[test]
fn the_hotbar_takes_up_what_is_useful_and_uses_the_stalest_first() {
    let mut game = at(
        12.0,
        "spawn rag as rag in player;spawn berries as new in player;spawn berries as old in player freshness=20;wait 1",
    );
    assert_eq!(game.game.hotbar()[..2], [Some("berries".into()), None]);
    let eat = game.game.quick(game.game.in_slot(0)[0]).unwrap();
    game.game.apply(&eat).unwrap();
    assert_eq!(game.see("player", "contents"), json!(["rag", "new"]));
}
