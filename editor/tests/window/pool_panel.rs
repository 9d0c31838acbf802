//! The Chunks, Pools and Timeline panels, on the viewport's streamer and on the running game's.

use crate::designer::{Designer, EDITOR, executor, label};
use rummage_harness::{Display, Pixel, Sandbox, poll};
use serde_json::Value;
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{self, Command},
};

const COUNTERS: [&str; 8] =
    ["active", "idle", "cap", "peak", "made", "reused", "taken_over", "starved"];

/// The editor beside an `executor` that is the real one with `--probe`, so that the game which
/// Play starts tells the test its own numbers.
struct Workbench(PathBuf);

impl Workbench {
    fn new(name: &str) -> Self {
        let name = format!("{name}-{}", process::id());
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::hard_link(EDITOR, folder.join("editor")).unwrap();
        // The editor would spin on a closed pipe, so the game keeps it as descriptor 3.
        let script = format!(
            "#!/bin/sh\necho $$ >\"$0.id\"\nexec '{}' \"$@\" --probe 3>&1 >\"$0.screens\"\n",
            executor().display()
        );
        fs::write(folder.join("executor"), script).unwrap();
        fs::set_permissions(folder.join("executor"), fs::Permissions::from_mode(0o755)).unwrap();
        Self(folder)
    }

    /// With the chunk panels in view, and connected to the game.
    fn play<'a>(&self, display: &'a Display, sandbox: &'a Sandbox) -> Designer<'a> {
        let mut designer = Designer::start_program(&self.0.join("editor"), display, sandbox);
        designer.click_label("Chunks");
        let play = designer.app.find("Play", |screen| label(screen, "Play"));
        designer.app.click(play);
        designer.see("chunks.status", "Connected to the game");
        poll(|| self.game()["pools"].is_object().then_some(())).expect("the game begins");
        designer
    }

    /// The latest whole line of the game's probe.
    fn game(&self) -> Value {
        let screens = fs::read_to_string(self.0.join("executor.screens")).unwrap_or_default();
        screens.lines().rev().find_map(|line| serde_json::from_str(line).ok()).unwrap_or_default()
    }

    #[track_caller]
    fn see_in_game(&self, what: &str, holds: impl Fn(&Value) -> bool) {
        poll(|| holds(&self.game()).then_some(()))
            .unwrap_or_else(|| panic!("the game never had {what}: {}", self.game()));
    }

    fn signal_game(&self, signal: &str) -> bool {
        let id = fs::read_to_string(self.0.join("executor.id")).unwrap_or_default();
        let kill = Command::new("sh").args(["-c", "kill -s $0 $1", signal, id.trim()]).output();
        kill.unwrap().status.success()
    }

    /// Waits until every counter of every pool, and the number of chunks, is the game's own.
    #[track_caller]
    fn see_agreement(&self, designer: &mut Designer) {
        designer.app.wait("the game's own numbers", |screen| {
            let game = self.game();
            let pools = game["pools"].as_object().unwrap();
            let agrees = |(kind, stats): (&String, &Value)| {
                COUNTERS.iter().all(|counter| {
                    let name = match *counter {
                        "cap" => format!("limit.caps.{kind}"),
                        _ => format!("pool.{kind}.{}", counter.replace('_', " ")),
                    };
                    text(screen, &name).parse::<u64>().ok() == stats[counter].as_u64()
                })
            };
            pools.len() >= 2
                && pools.iter().all(agrees)
                && text(screen, "chunks.headline").contains(&format!("Chunks {},", game["chunks"]))
        });
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn text<'a>(screen: &'a Value, name: &str) -> &'a str {
    screen["named"][name]["text"].as_str().unwrap_or_default()
}

impl Designer<'_> {
    #[track_caller]
    fn number(&mut self, name: &str) -> u64 {
        self.app.find(name, |screen| text(screen, name).parse().ok())
    }

    /// So many pixels from the middle of a named view.
    #[track_caller]
    fn beside(&mut self, name: &str, by: Pixel) -> Pixel {
        let middle = self.at(name);
        [middle[0] + by[0], middle[1] + by[1]]
    }

    /// Selects a chunk 80 m east of the player, and sends the player or the probe there.
    #[track_caller]
    fn go_east(&mut self) {
        let east = self.beside("chunks.map", [160, 10]);
        self.click_at(east);
        self.see("chunk.title", "not loaded");
        self.click("chunk.go");
        self.see("chunk.title", "in vision");
    }
}

#[test]
fn pool_panel_explains_a_starved_pool_in_the_game_and_its_suggested_cap_ends_that() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let bench = Workbench::new("starved");
    let mut designer = bench.play(&display, &sandbox);
    bench.see_agreement(&mut designer);

    // The editor has no focus and no input here.
    let game = poll(|| display.window("^Rummage$")).unwrap();
    let before = bench.game()["pools"].clone();
    designer.app.send(&["windowactivate", "--sync", &game, "keydown", "s"]);
    bench.see_in_game("other numbers", |screen| screen["pools"] != before);
    designer.app.send(&["keyup", "s"]);
    bench.see_agreement(&mut designer);

    designer.app.activate();
    let files = designer.files();
    designer.enter("limit.caps.scenery", "2");
    bench.see_in_game("the lower cap", |screen| screen["pools"]["scenery"]["cap"] == 2);
    designer.go_east();
    bench.see_in_game("a teleport", |screen| screen["player"][0].as_f64() > Some(40.0));
    designer.see("chunks.why", "scenery pool is at its cap of 2 and all are on screen");
    bench.see_agreement(&mut designer);
    assert!(designer.number("pool.scenery.starved") > 0);
    assert_eq!(designer.changed_since(&files), [""; 0]);

    designer.click("pools.apply");
    designer.see("pools.notice", "Set caps.scenery to 2");
    let starved = designer.files();
    let suggested = designer.number("pool.scenery.suggested");
    designer.click("pools.suggest");
    designer.see("chunks.why", "Nothing in view is missing");
    bench.see_in_game("its trees back", |screen| {
        let scenery = &screen["pools"]["scenery"];
        scenery["cap"] == suggested && scenery["active"].as_u64() > Some(2)
    });
    designer.see("pools.notice", "1 value on trial");
    designer.click("pools.apply");
    let saved = files[&PathBuf::from("content/streaming.toml")]
        .replace("scenery = 56", &format!("scenery = {suggested}"));
    assert_eq!(designer.read("content/streaming.toml"), saved);
    designer.click("pools.revert");
    designer.app.wait("no trial", |screen| text(screen, "pools.notice").is_empty());
    bench.see_in_game("the saved cap", |screen| screen["pools"]["scenery"]["cap"] == suggested);
    designer.step("Undo", &starved);
    bench.see_in_game("the low cap", |screen| screen["pools"]["scenery"]["cap"] == 2);
    designer.step("Undo", &files);
    bench.see_in_game("its first cap", |screen| screen["pools"]["scenery"]["cap"] == 56);
    bench.see_agreement(&mut designer);
    designer.app.quit();
}

#[test]
fn pool_panel_outlives_a_game_that_hangs_and_is_killed_and_keeps_its_last_data() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let bench = Workbench::new("killed");
    let mut designer = bench.play(&display, &sandbox);
    designer.app.activate();
    let [from, to] = designer.viewport();
    let plants = |designer: &Designer| {
        let picture = designer.app.picture(from, to);
        picture.pixels().filter(|pixel| pixel[1] > pixel[2].saturating_add(20)).count()
    };
    designer.click("chunks.Overlay");
    designer.click("chunks.Freeze vision");
    let all = plants(&designer);
    let culled = designer.beside("chunks.map", [-190, 0]);
    designer.click_at(culled);
    designer.click("chunk.look");
    poll(|| (plants(&designer) < all / 8).then_some(()))
        .expect("it shows only what the game holds");
    designer.click("chunks.Freeze vision");
    poll(|| (plants(&designer) > all / 4).then_some(())).expect("it shows all the land again");
    designer.app.point_at([from[0] + 200, to[1] - 20]);
    designer.app.send(&["mousedown", "3"]);
    poll(|| {
        designer.app.send(&["mousemove_relative", "--", "0", "-4"]);
        (plants(&designer) < all / 8).then_some(())
    })
    .expect("the camera can be turned to the sky during Play");
    designer.app.send(&["mouseup", "3"]);
    bench.see_agreement(&mut designer);

    assert!(bench.signal_game("STOP"));
    designer.see("chunks.status", "The game has sent nothing for");
    designer.enter("limit.caps.ground", "33");
    assert!(bench.signal_game("KILL"));
    designer.see("chunks.status", "Disconnected");
    designer.app.wait("editing again", |screen| screen["playing"] == false);
    bench.see_agreement(&mut designer);
    designer.see("pools.notice", "1 value on trial");

    designer.click("chunks.source.Editor");
    designer.see("chunks.status", "Live");
    designer.open("bean_can");
    designer.enter("size", "5");
    assert!(designer.read("content/items/bean_can.toml").contains("size = 5"));
    let settings = fs::read_to_string(sandbox.root().join("settings.ron")).unwrap();
    assert!(!settings.contains("RUMMAGE_LINK") && settings.contains("keep_editor_active: false"));

    // With no chunk panel in view, the editor sleeps until this game has gone.
    for tab in ["Scene", "Asset Browser", "Problems"] {
        designer.click_label(tab);
    }
    fs::remove_file(bench.0.join("executor.screens")).unwrap();
    let play = designer.app.find("Play", |screen| label(screen, "Play"));
    designer.app.click(play);
    bench.see_in_game("the last one's trial", |screen| screen["pools"]["ground"]["cap"] == 33);
    let game = poll(|| display.window("^Rummage$")).unwrap();
    designer.app.send(&["windowactivate", "--sync", &game, "key", "F3"]);
    bench.see_in_game("described itself", |screen| screen["diagnostics"].is_array());
    assert!(bench.signal_game("KILL"));
    poll(|| display.window("^Rummage$").is_none().then_some(())).expect("its window goes");
    designer.app.activate();
    designer.click_label("Chunks");
    designer.see("chunks.status", "This is the last data");
    designer.click("pools.apply");
    assert!(designer.read("content/streaming.toml").contains("ground = 33\n"));
    designer.app.quit_despite(&["Game was closed"]);
}

#[test]
fn pool_panel_shows_the_land_built_again_after_a_rule_or_the_seed_has_changed() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    designer.click_label("Chunks");
    let far = designer.beside("chunks.map", [-45, -15]);
    designer.click_at(far);
    let trees =
        |screen: &Value| Some(text(screen, "chunk.holdings").split_once("scenery")?.1.to_owned());
    let first = designer.app.find("its trees", trees);

    designer.click_label("Level (");
    designer.scroll_inspector_to("script.goal_device");
    let [_, y] = designer.app.find("the seed", |screen| label(screen, "Seed"));
    let [x, _] = designer.at("script.goal_device");
    designer.click_at([x, y]);
    designer.app.send(&["type", "7\r"]);
    designer.click_label("Chunks");
    let second =
        designer.app.find("other trees", |screen| trees(screen).filter(|now| *now != first));

    designer.change_outside("content/props/pine.toml", "clearance = 1.5", "clearance = 8");
    designer.app.wait("fewer trees", |screen| trees(screen).is_some_and(|now| now != second));
    designer.see("chunk.history", "was queued again");

    designer.choose("File", "New UI Scene");
    designer.see("chunks.status", "Open a level");
}

#[test]
fn pool_panel_follows_a_dragged_probe_and_a_saved_recording_can_be_scrubbed() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut designer = Designer::start(&display, &sandbox);
    let files = designer.files();
    designer.click_label("Chunks");
    designer.see("chunks.status", "around the viewport's camera");
    designer.click("chunks.Probe");
    designer.see("chunks.status", "around the probe");
    designer.see("chunks.why", "Nothing in view is missing");
    let near = designer.beside("chunks.map", [15, 15]);
    designer.click_at(near);
    designer.see("chunk.facts", "was built in");
    designer.see("chunk.holdings", "ground pool");
    designer.see("chunk.history", "made an entry");

    designer.enter("limit.caps.ground", "a great many");
    designer.see("pools.notice", "caps.ground must be a whole number from 0 to 4096");
    let [from, to] = [[-18, -8], [18, 8]].map(|by| designer.beside("limit.caps.ground", by));
    poll(|| designer.app.picture(from, to).pixels().any(|pixel| pixel[0] > 120).then_some(()))
        .expect("the old number shows again");
    designer.enter("limit.caps.ground", "3");
    let (probe, east) = (designer.at("chunks.map"), designer.beside("chunks.map", [190, 0]));
    designer.drag(probe, east);
    designer.see("chunks.why", "ground pool is at its cap of 3");
    designer.click("chunks.source.Game");
    designer.see("chunks.status", "Not connected");
    designer.click("chunks.source.Editor");
    designer.click("chunks.remedy.ground");
    designer.see("chunks.why", "Nothing in view is missing");

    assert_eq!(designer.number("limit.caps.ground"), 49, "no less than the file has");

    designer.click_at(near);
    let title = |screen: &Value| Some(text(screen, "chunk.title").to_owned());
    assert!(designer.app.find("a chunk", title).ends_with("in vision"));
    let [from, to] = designer.viewport();
    designer.drag([from[0] + 300, from[1] + 300], [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    designer.see("chunk.title", "not loaded");

    designer.click("timeline.Save");
    let [x, y] = designer.app.find("the name", |screen| label(screen, "File Name"));
    designer.click_at([x + 200, y]);
    designer.app.send(&["key", "--repeat", "20", "BackSpace", "type", "first run"]);
    designer.settle();
    designer.click_label("Save");
    poll(|| sandbox.root().join("first run.chunks").exists().then_some(())).expect("it is saved");
    designer.click("chunks.Probe");
    designer.click("timeline.Open");
    designer.click_label("/first run.chunks");
    designer.click_label("Open");
    designer.see("chunks.status", "Recorded in first run.chunks");
    designer.see("chunks.incidents", "ground pool is at its cap of 3");
    poll(|| {
        designer.click("timeline.previous");
        designer
            .app
            .find("why", |screen| Some(text(screen, "chunks.why").contains("cap of 3")))
            .then_some(())
    })
    .expect("a step back finds the starvation");
    assert_eq!(designer.number("limit.caps.ground"), 3);
    let (middle, start) =
        (designer.at("timeline.graphs"), designer.beside("timeline.graphs", [-200, 0]));
    designer.drag(middle, start);
    designer.see("chunks.status", "Paused at 0.0 s");
    assert_eq!(designer.number("limit.caps.ground"), 49);

    designer.app.wait("nothing to save", |screen| screen["unsaved"] == false);
    assert_eq!(designer.changed_since(&files), [""; 0]);
    designer.app.quit();
}
