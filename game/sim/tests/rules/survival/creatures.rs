//! Prey, wolves and fights. Each creature comes from a den, so that it begins in a known place.

use super::{FIRE, hut, lawn};
use crate::{
    CONTENT,
    script::{Game, content_with},
};
use rummage_sim::{
    Command, Event, Gait,
    content::Content,
    creatures::Mood,
    world::{Den, LevelData},
};
use serde_json::json;
use std::sync::{Arc, LazyLock};

/// No creature turns up by itself.
static DENS_ONLY: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let shipped =
        std::fs::read_to_string(rummage_harness::shipped_data().join("content/creatures.toml"));
    content_with(&[("creatures", &shipped.unwrap().replace("\nmost = ", "\nmost = 0 # "))])
});

fn meet(creature: &str, place: [f64; 2], hour: f32, script: &str) -> Game {
    let position = lawn(hour).place(place).unwrap();
    let level = LevelData { dens: vec![Den { creature: creature.into(), position }], ..lawn(hour) };
    Game::in_level(DENS_ONLY.clone(), level, script)
}

impl Game {
    /// Each event, with the seconds until it, and the nearest that the creature came.
    fn watch(&mut self, seconds: u32) -> (Vec<(f32, Event)>, f32) {
        let (mut events, mut nearest) = (Vec::new(), f32::MAX);
        for tick in 0..seconds * 60 {
            self.game.tick();
            events.extend(self.game.take_events().into_iter().map(|it| (tick as f32 / 60.0, it)));
            nearest = nearest.min(self.gap());
        }
        (events, nearest)
    }

    fn gap(&self) -> f32 {
        let player = self.game.player().position;
        self.game.creatures().first().map_or(f32::MAX, |it| player.to(&it.position).norm())
    }
}

fn first(events: &[(f32, Event)], is_it: fn(&Event) -> bool) -> Option<f32> {
    events.iter().find(|(_, event)| is_it(event)).map(|(when, _)| *when)
}

fn is_bite(event: &Event) -> bool {
    matches!(event, Event::Wounded(_))
}

#[test]
fn hares_and_deer_flee_and_so_does_a_wolf_by_day() {
    for creature in ["hare", "deer", "wolf"] {
        let game = meet(creature, [2.0, 0.0], 12.0, "wait 2");
        assert!(game.gap() > 8.0 && game.game.creatures()[0].mood == Mood::Fleeing, "{creature}");
    }
}

#[test]
fn a_wolf_warns_before_it_strikes_and_for_longer_in_torchlight() {
    let warning = |script| {
        let (events, _) = meet("wolf", [12.0, 0.0], 22.0, script).watch(8);
        first(&events, is_bite).unwrap()
            - first(&events, |it| matches!(it, Event::Growled(_))).unwrap()
    };
    assert!((1.0..1.4).contains(&warning("")));
    let torch = "spawn torch as t in player;spawn bulb as b in t;spawn cable as c in t;spawn battery as y in t;act t equip;act t turn_on";
    assert!((2.0..2.4).contains(&warning(torch)));
}

#[test]
fn a_wolf_keeps_from_a_fire_until_that_is_out() {
    let mut game = meet("wolf", [12.0, 0.0], 22.0, FIRE);
    let (events, nearest) = game.watch(60);
    assert!(first(&events, is_bite).is_none() && (4.0..10.0).contains(&nearest), "{nearest}");
    game.run("act fire put_out");
    assert!(first(&game.watch(8).0, is_bite).is_some());
}

#[test]
fn a_wolf_finds_its_way_round_walls_but_opens_no_door() {
    let across = (-5..=5).step_by(2).map(|z| format!("place wall 4 {z} 90;"));
    let back = [5, 7, 9].into_iter().flat_map(|x| [-6, 6].map(|z| format!("place wall {x} {z};")));
    // It begins in a pocket that opens away from the player.
    let mut game = meet("wolf", [6.0, 0.0], 22.0, &String::from_iter(across.chain(back)));
    assert!(first(&game.watch(12).0, is_bite).is_some_and(|when| when > 4.0));

    let mut game = meet("wolf", [-30.0, 0.0], 20.0, &hut(["wall", "wall", "window", "door"]));
    // With no roof it is no shelter, so only the door keeps the wolf out.
    game.run("dismantle 1 1;wait 2");
    let (events, nearest) = game.watch(40);
    assert!(first(&events, is_bite).is_none() && nearest < 3.0, "{nearest}");
    game.run("dismantle 0 1;wait 2");
    assert!(first(&game.watch(10).0, is_bite).is_some());
}

#[test]
fn a_blow_lands_after_its_wind_up_and_only_within_its_reach() {
    let blow = |weapon: &str| {
        let mut game = meet(
            "wolf",
            [12.0, 0.0],
            22.0,
            &format!("spawn {weapon} as w in player;act w equip;wait 0.1"),
        );
        while game.game.creatures()[0].mood != Mood::Growling {
            game.game.tick();
        }
        game.run("attack");
        assert_eq!(game.refusal("attack"), "You are still swinging");
        let (events, _) = game.watch(1);
        let hit = first(&events, |it| matches!(it, Event::Struck { .. }));
        assert_ne!(hit.is_some(), first(&events, |it| *it == Event::Missed).is_some());
        assert_eq!(game.game.readings()[0].cause, "Hunted");
        (hit, game.game.creatures()[0].health)
    };
    assert_eq!(blow("knife"), (None, 60.0));
    assert!(matches!(blow("axe"), (Some(0.35..0.45), 36.0)));
}

#[test]
fn a_hare_can_be_run_down_and_leaves_its_meat() {
    let mut game =
        meet("hare", [9.0, 0.0], 12.0, "spawn spear as spear in player;act spear equip;wait 0.1");
    for _ in 0..60 * 30 {
        let Some(hare) = game.game.creatures().first() else { break };
        let (way, is_still) =
            (game.game.player().position.to(&hare.position).xz(), hare.speed < 2.0);
        game.game.apply(&Command::Walk { heading: way, gait: Gait::Sprint }).unwrap();
        if is_still && way.norm() < 2.5 {
            _ = game.game.apply(&Command::Attack(None));
        }
        game.game.tick();
    }
    assert_eq!(game.census(), json!({ "bone": 1, "raw_meat": 1, "spear": 1 }));
}

#[test]
fn wolves_come_only_at_night_and_never_on_peaceful() {
    let wolves = |hour, difficulty: &str| {
        let level = LevelData { difficulty: Some(difficulty.into()), ..lawn(hour) };
        let mut game = Game::in_level(CONTENT.clone(), level, &format!("{FIRE};wait 200"));
        game.status("creatures")
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["creature"] == "wolf")
            .count()
    };
    assert_eq!(
        [
            wolves(10.0, "normal"),
            wolves(21.0, "normal"),
            wolves(21.0, "harsh"),
            wolves(21.0, "peaceful")
        ],
        [0, 1, 2, 0]
    );
}
