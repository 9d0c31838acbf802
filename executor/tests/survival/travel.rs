//! Going between the forest and the cove, and what a save keeps of both.

use crate::world::new_game;
use rummage_harness::Sandbox;
use rummage_sim::{Command, Gait, Simulation, save::Saves, script::Interpreter};
use serde_json::{Value, json};

struct Script(
    Simulation,
    Interpreter,
    Saves,
    #[expect(dead_code, reason = "it holds the saves")] Sandbox,
);

impl Script {
    fn new() -> Self {
        let (game, sandbox) = (new_game(3), Sandbox::copy_of_shipped_data());
        let interpreter = Interpreter::new(&game);
        Self(game, interpreter, Saves::in_folder(sandbox.saves()), sandbox)
    }

    #[track_caller]
    fn run(&mut self, script: &str) -> Value {
        let Self(game, interpreter, saves, _) = self;
        script.split(';').fold(Value::Null, |_, line| {
            game.take_events();
            let reply = interpreter.run(game, saves, line).unwrap().unwrap();
            assert_eq!(reply["ok"], true, "{line}: {reply}");
            reply
        })
    }
}

#[test]
fn the_gate_stays_shut_until_the_story_opens_it() {
    let mut script = Script::new();
    script.run("teleport 20.5 3.2");
    script.0.apply(&Command::Walk { heading: [1.0, 0.0].into(), gait: Gait::Walk }).unwrap();
    let said = script.run("wait 1.5")["notices"].take();
    assert_eq!(said, json!([script.0.content().story.as_ref().unwrap().closed]));
    assert_eq!(script.0.level().name, "forest");
}

#[test]
fn each_level_stays_as_it_was_left_and_a_save_in_either_changes_nothing() {
    let mut script = Script::new();
    script.run(
        "spawn spoon as spoon;spawn berries as berries;place log_wall 8 8;fell -20 14;travel cove",
    );
    script.run("spawn tin as tin;place log_post 12 -7;spawn cable as cable in transmitter;wait 3");
    let (here, digest) = (script.run("status")["at"].take(), script.run("digest;save away;digest"));
    assert_eq!(script.run("load away;digest"), digest);
    assert_eq!(script.run("status")["at"], here);

    // The forest's pages sleep through this in the loaded game, and not in the first.
    const LATER: &str = "wait 160;travel forest;wait 1;digest";
    let awake = script.run(LATER);
    assert_eq!(script.run(&format!("load away;{LATER}")), awake);
    assert_eq!(script.run("show berries")["meta"]["freshness"], 94.0);
    assert_eq!(script.run("fell 8 8")["prop"], "log_wall");

    script.run("save away;load away;travel cove");
    assert_eq!(script.run("show cable")["parent"], "transmitter");
    assert_eq!(script.run("fell 12 -7")["prop"], "log_post");
    assert_eq!(script.run("census")["items"]["transmitter"], 1);
}

#[test]
fn a_death_in_the_cove_wakes_the_player_at_home_and_leaves_their_things_there() {
    let mut script = Script::new();
    script.run(
        "spawn tin as tin in player;spawn valve as valve in tin;travel cove;die;save s;load s",
    );
    assert_eq!(script.run("status")["level"], "forest");
    assert_eq!(script.0.graves().filter_map(|at| script.0.way_to(at)).count(), 1);
    script.run("travel cove;move tin into player;wait 1");
    assert_eq!(script.run("show valve")["parent"], "tin");
    assert_eq!(script.0.graves().count(), 0);
}
