//! `executor run`, and the command line's refusals. None of it has a display.

use rummage_harness::Sandbox;
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Output, Stdio},
};

fn executor(sandbox: &Sandbox, args: &[&str]) -> (Output, String) {
    let output = sandbox.command(env!("CARGO_BIN_EXE_executor")).args(args).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, log)
}

fn replies(output: &Output) -> Vec<Value> {
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

#[test]
fn a_script_repairs_the_console_in_the_forests_crate() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let script = "\u{feff}# Saved on Windows\r\nnew 7\r\n\r\nshow crate\r\nspawn video_console as tv in player\r\n\
        spawn large_chip as chip in tv\r\nspawn cable as a in tv\r\nSPAWN Cable AS b\r\nthrow b at tv # the last part\r\nshow tv\r\n\
        spawn battery as cell in tv charge=40\r\nshow tv\r\nmove tv into tv";
    fs::write(sandbox.root().join("my script.txt"), script).unwrap();
    fs::rename(sandbox.data(), sandbox.root().join("other stuff")).unwrap();
    let (output, log) =
        executor(&sandbox, &["run", "my script.txt", "--data", "other stuff", "--saves", "saves"]);
    assert!(output.status.success() && log.is_empty(), "{log}");

    let replies = replies(&output);
    assert_eq!(replies.len(), 11);
    assert_eq!(replies[1]["contents"].as_array().unwrap().len(), 11);
    assert_eq!(
        (&replies[7]["state"], &replies[7]["parent"]),
        (&json!("working"), &json!("player"))
    );
    assert_eq!(
        (&replies[9]["state"], &replies[9]["contents"]),
        (&json!("powered"), &json!(["chip", "a", "b", "cell"]))
    );
    assert_eq!(replies[10], json!({ "ok": false, "reason": "It cannot go inside itself" }));
}

#[test]
fn each_reply_comes_before_the_next_line_is_read_and_nonsense_ends_the_run() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_executor"));
    let mut run = command
        .args(["run", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = run.stdin.take().unwrap();
    writeln!(input, "new 1").unwrap();
    let mut reply = String::new();
    BufReader::new(run.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
    assert_eq!(reply, "{\"ok\":true}\n");

    writeln!(input, "\ncenzus\ncensus").unwrap();
    let output = run.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "standard input:3: there is no command `cenzus`; did you mean `census`?\n"
    );
}

#[test]
fn with_no_display_the_game_says_so_in_one_line() {
    let sandbox = Sandbox::copy_of_shipped_data();
    for args in [&[][..], &["bench"], &["screenshot", "--out", "a.png"]] {
        let (output, log) = executor(&sandbox, args);
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(log, "Rummage needs a display to open its window, and found none.\n");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.write("empty.txt", "");
    let forest = fs::read(sandbox.data().join("scenes/forest.rgs")).unwrap();
    fs::write(sandbox.root().join("half.rgs"), &forest[..forest.len() / 2]).unwrap();
    fs::write(sandbox.root().join("empty.rgs"), "").unwrap();
    let cases = [
        (&["run", "gone.txt"][..], "gone.txt:1: cannot be read"),
        (&["run", "data/empty.txt", "--scene", "gone.rgs"], "gone.rgs:1: cannot be read"),
        (&["run", "data/empty.txt", "--scene", "half.rgs"], "half.rgs:1: is not a scene"),
        (&["run", "data/empty.txt", "--scene", "empty.rgs"], "empty.rgs:1: is not a scene"),
        (&["run", "data/empty.txt", "--data", "gone"], "gone:1: cannot be opened"),
        (&["run", "data/empty.txt", "--data", "data/icons"], "data/icons:1: is not a data folder"),
    ];
    for (args, expected) in cases {
        let (output, log) = executor(&sandbox, args);
        assert!(output.status.code() == Some(1) && log.contains(expected), "{args:?}: {log}");
    }
}
