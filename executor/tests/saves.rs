//! Saves as whole runs of the program make them, with no display.

use rand::RngExt;
use rummage_harness::Sandbox;
use rummage_sim::{
    save::{FORMAT, Saves},
    world::seeded_rng,
};
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

/// Its standard input stays open until the child is waited for.
fn start(sandbox: &Sandbox, script: &str) -> (Child, impl Iterator<Item = Value> + use<>) {
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
    let mut child =
        command.args(["run", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{}", script.replace(';', "\n")).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines.map_while(|line| serde_json::from_str(&line.ok()?).ok()))
}

fn run(sandbox: &Sandbox, script: &str) -> Vec<Value> {
    let (mut child, replies) = start(sandbox, script);
    drop(child.stdin.take());
    let replies = replies.collect();
    assert!(child.wait().unwrap().success());
    replies
}

#[test]
fn a_game_that_is_killed_at_any_moment_leaves_the_old_or_the_new_save_whole() {
    // Each round changes the bag, the player, and two chunks that are far apart.
    const ROUND: &str = "spawn twine as a in player;teleport 40 0;spawn stick as b;teleport 0 0;spawn spoon as c;save s;";
    let (sandbox, mut rng) = (Sandbox::copy_of_shipped_data(), seeded_rng(&[3]));
    let counts = |census: &Value| {
        ["twine", "stick", "spoon"].map(|kind| census["items"][kind].as_u64().unwrap_or(0))
    };
    let first = counts(&run(&sandbox, "census;save s")[0]);
    let mut rounds = 0;
    for _ in 0..20 {
        let (mut child, mut replies) = start(&sandbox, &format!("load s;{}", ROUND.repeat(4)));
        // From the backup that loading makes, to the third save.
        let mut answered = replies.by_ref().take(1 + 5 * rng.random_range(0..3)).count();
        thread::sleep(Duration::from_micros(rng.random_range(0..9000)));
        child.kill().unwrap();
        child.wait().unwrap();
        answered += replies.count();

        let loaded = run(&sandbox, "load s;census");
        assert_eq!(loaded[0], json!({ "ok": true }));
        let (now, promised) = (counts(&loaded[1]), rounds + (answered as u64 - 1) / 6);
        rounds = now[0] - first[0];
        assert_eq!(now, first.map(|count| count + rounds), "a part of a save is missing");
        assert!((promised..=promised + 1).contains(&rounds), "{rounds} rounds, of {promised}");
    }
}

#[test]
fn a_script_saves_only_when_it_says_so() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let script = "save s;load s;digest;spawn tin as tin;wait 1;new 1;wait 1;load s;digest;saves";
    let replies = run(&sandbox, script);
    assert_eq!(replies[2], replies[8]);
    assert_eq!(replies[9]["saves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_second_copy_of_the_game_cannot_open_a_slot_until_the_first_has_gone() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let (mut first, mut replies) = start(&sandbox, "save s");
    assert_eq!(replies.next().unwrap()["ok"], true);
    let refusal = json!({ "ok": false, "reason": "Another copy of Rummage has that save open" });
    assert_eq!(run(&sandbox, "load s;save s"), [refusal.clone(), refusal]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(run(&sandbox, "load s")[0]["ok"], true);
}

#[test]
fn the_sample_of_every_format_opens_whole() {
    let samples = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("tests/samples");
    for format in 1..=FORMAT {
        let sandbox = Sandbox::copy_of_shipped_data();
        let world = Saves::in_folder(sandbox.saves()).slot("sample").unwrap().world();
        fs::create_dir_all(world.parent().unwrap()).unwrap();
        fs::copy(samples.join(format!("format-{format}/world.redb")), world).unwrap();
        // Each is as it was made, and still so once this release has saved it.
        let expected = fs::read_to_string(samples.join(format!("format-{format}/expected.json")));
        let expected: Vec<(String, Value)> = serde_json::from_str(&expected.unwrap()).unwrap();
        let lines: Vec<_> = expected.iter().map(|(line, _)| line.as_str()).collect();
        for opening in ["load sample;save sample", "load sample;look"] {
            let replies = run(&sandbox, &format!("{opening};{}", lines.join(";")));
            for ((line, fields), reply) in expected.iter().zip(&replies[2..]) {
                assert_eq!(reply["ok"], true, "{line}: {reply}");
                for (path, value) in fields.as_object().unwrap() {
                    assert_eq!(reply.pointer(path), Some(value), "{line}, {path}");
                }
            }
            assert_eq!(replies.len(), 2 + expected.len());
        }
    }
}
