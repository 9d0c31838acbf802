//! Levels that are made with the Level panel alone, and then played.

use crate::designer::{Designer, executor, label, replies};
use fyrox::core::algebra::{Matrix4, Vector3};
use rummage_harness::{App, Display, Pixel, Sandbox, poll};
use serde_json::Value;
use std::fs;

/// The x and z of a place in the level.
type Place = [f32; 2];

fn point(value: &Value) -> Option<Vector3<f32>> {
    serde_json::from_value(value.clone()).ok()
}

#[track_caller]
fn assert_at(found: &Value, place: Place) {
    assert!(
        (point(found).unwrap().xz() - Vector3::new(place[0], place[1], 0.0).xy()).norm() < 0.4,
        "{found}"
    );
}

impl Designer<'_> {
    fn new_level(&mut self, template: &str, name: &str) {
        self.choose("File", "New Level");
        self.click(template);
        self.enter("dialog.name", name);
        let is_new = |screen: &Value| screen["scene"] != "data/scenes/forest.rgs";
        self.app.wait("the new level", |screen| is_new(screen) && screen["land_ready"] == true);
    }

    /// Clicks each of these in the Level panel.
    fn take(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.click(&format!("level.{name}")));
    }

    /// The pixel at which a point of the level shows.
    fn pixel_of(&mut self, point: Vector3<f32>) -> Pixel {
        let [from, to] = self.viewport();
        let camera: Matrix4<f32> = self
            .app
            .find("the camera", |screen| serde_json::from_value(screen["camera"].clone()).ok());
        let seen = camera.transform_point(&point.into());
        let shares = [(1.0 + seen.x) / 2.0, (1.0 - seen.y) / 2.0];
        [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) as f32 * shares[axis]) as i64)
    }

    /// Points at the ground there, starting from a guess at its `height`, and returns that.
    fn aim(&mut self, [x, z]: Place, height: &mut f32) -> Pixel {
        let found = poll(|| {
            let pixel = self.pixel_of(Vector3::new(x, *height, z));
            self.hover(pixel);
            let ground = self.app.find("the ground", |screen| point(&screen["ground"]));
            let miss = ground.y - std::mem::replace(height, ground.y);
            (miss.abs() < 0.15).then_some(pixel)
        });
        found.expect("the place is in view")
    }

    /// A click or a drag, at `height` or on the ground near that.
    fn stroke(&mut self, path: &[Place], height: &mut f32) {
        let pixels = Vec::from_iter(path.iter().rev().map(|place| self.aim(*place, height)));
        self.app.send(&["mousedown", "1"]);
        pixels.into_iter().rev().for_each(|pixel| self.app.point_at(pixel));
        self.app.send(&["mouseup", "1"]);
        self.settle();
    }

    /// Does each of these with the left button at its pixel, with no wait between them.
    fn hurry(&mut self, acts: &[(Pixel, &str)]) {
        for (pixel, act) in acts {
            self.app.point_at(*pixel);
            self.app.send(&[act, "1"]);
        }
        self.settle();
    }

    /// With Ctrl held throughout, since a slow editor reads it late.
    fn shortcuts(&mut self, keys: &str) {
        self.app.send(&["keydown", "ctrl"]);
        for run in keys.split(' ') {
            self.settle();
            self.app.send(&["type", "--delay", "1", run]);
        }
        self.settle();
        self.app.send(&["keyup", "ctrl"]);
        self.settle();
    }
}

#[test]
fn level_tools_build_a_level_that_is_undone_redone_saved_and_played() {
    const FILE: &str = "scenes/fox_hollow.rgs";
    const STEPS: usize = 15;
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let play = |script: &str| replies(&sandbox, &["--scene", &format!("data/{FILE}")], script);
    let mut designer = Designer::start(&display, &sandbox);
    designer.new_level("level.tile world", "Fox Hollow");
    let blank = designer.read(FILE);
    assert_ne!(play("fell 9 5")[0]["prop"], "snag");

    let height = &mut 0.0;
    designer.take(&["ground", "raise"]);
    designer.enter("level.radius", "12");
    let [west, east] =
        [[-2.0, -12.0], [8.0, -12.0]].map(|[x, z]| designer.pixel_of(Vector3::new(x, 0.0, z)));
    designer.app.point_at(west);
    designer.app.send(&["mousedown", "1"]);
    [east, west].repeat(5).into_iter().for_each(|pixel| designer.app.point_at(pixel));
    designer.app.send(&["mouseup", "1"]);
    designer.hover(west);
    designer.take(&["tile.gravel"]);
    designer.stroke(&[[-7.0, -1.0]], height);
    designer.take(&["water"]);
    designer.stroke(&[[-5.0, 9.0]], height);
    designer.take(&["plants", "erase"]);
    designer.stroke(&[[9.0, 5.0]], height);
    designer.take(&["prop.pine", "prop.snag"]);
    designer.stroke(&[[9.0, 5.0]], height);

    designer.take(&["cabin", "room"]);
    designer.stroke(&[[-1.0, -10.0], [7.0, -6.0]], height);
    designer.stroke(&[[4.0, -6.0], [7.0, -2.0]], height);
    designer.take(&["door"]);
    designer.stroke(&[[1.0, -6.3]], height);
    designer.take(&["things", "place.crate"]);
    designer.stroke(&[[5.5, -3.2]], height);
    designer.see("problem.scenes/fox_hollow.rgs", "\"Crate\" cannot be reached");
    designer.take(&["cabin", "door"]);
    designer.stroke(&[[5.5, -6.3]], height);
    designer.take(&["things", "place.barrel"]);
    designer.stroke(&[[3.0, 4.0]], height);
    designer.take(&["move"]);
    designer.stroke(&[[3.0, 4.0], [1.0, 6.0]], height);
    designer.take(&["pick-ups", "search"]);
    designer.app.send(&["type", "axe"]);
    // Its cards are laid out a frame later.
    designer.settle();
    designer.take(&["lay.axe"]);
    designer.see("level.notice", "a floor or a table");
    designer.stroke(&[[-1.0, -1.5]], height);
    designer.take(&["start and exits", "place.exit"]);
    designer.stroke(&[[5.0, 9.0]], height);
    designer.see("problem.scenes/fox_hollow.rgs", "an exit leads nowhere");
    designer.click_label("Inspector");
    designer.enter("script.leads_to", "cove");
    designer.see_label("No problems");

    designer.aim([1.0, -4.0], height);
    designer.shortcuts("s");
    let whole = designer.read(FILE);
    designer.shortcuts(&format!("{} s", "z".repeat(STEPS - 1)));
    assert!(![&blank, &whole].contains(&&designer.read(FILE)));
    designer.app.send(&["key", "Up", "Down", "Down"]);
    designer.shortcuts("z s");
    designer.app.send(&["key", "Up"]);
    assert!(designer.read(FILE) == blank, "each stroke or drag is one step, and the view is none");
    designer.shortcuts(&"y".repeat(STEPS));

    // Play saves it too.
    designer.app.send(&["key", "F6"]);
    let window = poll(|| display.window("^Rummage$")).expect("the game's window opens");
    assert!(designer.read(FILE) == whole);
    let process = display.xdotool(&["getwindowpid", &window]).unwrap();
    let options = fs::read_to_string(format!("/proc/{}/cmdline", process.trim())).unwrap();
    designer.app.activate();
    designer.stop_game();
    designer.app.quit();

    let found = play(
        "show crate;show barrel;teleport -7 -1;look;teleport -5 9;look;fell 9 5;teleport 3 -15;teleport 3 1",
    );
    assert_at(&found[0]["at"], [5.5, -3.2]);
    assert_at(&found[1]["at"], [1.0, 6.0]);
    assert_eq!([&found[3]["tile"], &found[6]["prop"]], ["gravel", "snag"]);
    assert!(point(&found[5]["at"]).unwrap().y < -1.0, "{}", found[5]);
    let [above, floor, below] = [7, 0, 8].map(|index| point(&found[index]["at"]).unwrap().y);
    assert!(
        above > floor + 1.0 && floor > below + 0.5,
        "{above}, {floor} and {below} are no slope"
    );

    let mut command = sandbox.command(executor());
    command.args(options.split_terminator('\0').skip(1));
    let mut game = App::start(&display, command, "^Rummage$");
    let screen =
        game.find("the level", |screen| screen["player"].is_array().then(|| screen.clone()));
    assert_at(&screen["player"], [1.0, -4.0]);
    assert_eq!(screen["roof_lifted"], false);
    game.wait("the axe", |screen| screen["ground"][0]["item"] == "axe");
    game.send(&["keydown", "w", "keydown", "d"]);
    game.wait("the player inside, on the floor", |screen| {
        let is_inside =
            |at: Vector3<f32>| at.z < -9.0 && at.z > -10.0 && (at.y - floor).abs() < 0.05;
        point(&screen["player"]).is_some_and(is_inside) && screen["roof_lifted"] == true
    });
    game.send(&["keyup", "w", "keyup", "d"]);
    game.quit();
}

#[test]
fn level_tools_plant_a_mesh_terrain_make_a_landmark_and_save_an_independent_copy() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let play = |scene: &str, script: &str| {
        replies(&sandbox, &["--scene", &format!("data/scenes/{scene}.rgs")], script)
    };
    let mut designer = Designer::start(&display, &sandbox);
    designer.new_level("level.mesh terrain", "islet");
    let height = &mut 0.0;
    designer.take(&["plants", "prop.pine", "prop.snag"]);
    designer.stroke(&[[3.0, -3.0]], height);
    designer.take(&["things", "place.crate"]);
    designer.stroke(&[[2.0, 6.0]], height);
    designer.enter("level.loot", "spares");
    designer.take(&["save as landmark"]);
    // From the upper left to the lower right, which is a sliver of the level's own grid.
    designer.stroke(&[[0.0, 6.0], [4.0, 6.0]], height);
    designer.enter("dialog.name", "Cache");
    designer.see("level.notice", "Saved");

    let blank = designer.read("scenes/islet.rgs");
    sandbox.set_read_only("scenes/islet.rgs", true);
    designer.choose("File", "Save Scene");
    designer.see_label("The scene was not saved");
    designer.app.wait("work still to save", |screen| screen["unsaved"] == true);
    assert!(designer.read("scenes/islet.rgs") == blank);
    designer.click("dialog.cancel");
    sandbox.set_read_only("scenes/islet.rgs", false);
    designer.choose("File", "Save Scene");
    let first = designer.read("scenes/islet.rgs");

    designer.choose("File", "Save Scene As");
    let name = designer.app.find("the name", |screen| label(screen, "File Name"));
    designer.click_at([name[0] + 150, name[1]]);
    designer.app.send(&["key", "--delay", "1", "End"]);
    designer.app.send(&["key", "--delay", "1", "--repeat", "12", "BackSpace"]);
    designer.app.send(&["type", "--delay", "1", "twin\r"]);
    designer.settle();
    designer.click_label_exactly("Save");
    designer.app.wait("the copy", |screen| screen["scene"] == "data/scenes/twin.rgs");
    let copy = designer.read("scenes/twin.rgs");
    designer.choose("File", "Save Scene");
    assert!(designer.read("scenes/twin.rgs") == copy && designer.read("scenes/islet.rgs") == first);
    designer.app.quit();

    let found = play("islet", "show crate;fell 3 -3");
    assert_at(&found[0]["at"], [2.0, 6.0]);
    assert_eq!(found[1]["prop"], "snag");
    for gone in ["scenes/islet.rgs", "terrain/islet.terrain", "terrain/isle.terrain"] {
        fs::remove_file(sandbox.data().join(gone)).unwrap();
    }
    assert_eq!(play("twin", "show crate;fell 3 -3"), found);

    sandbox.edit("content/landmarks/cache.toml", "\n", "\nweight = 1000000\n");
    let landmarks = &play("forest", "look")[0]["landmarks"];
    assert_eq!(landmarks[0]["landmark"], "cache");
    let [x, _, z] = point(&landmarks[0]["at"]).unwrap().into();
    let opened =
        play("forest", &format!("teleport {x} {z};look;act cache.crate inspect;show cache.crate"));
    assert_ne!(opened[3]["contents"], Value::Array(Vec::new()), "its loot came along");
}

#[test]
fn level_tools_keep_up_with_a_quick_hand_and_float_a_crate() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let look = || {
        let script = "teleport -6 -2;look;teleport 6 4;look;teleport 0 -6;look";
        replies(&sandbox, &["--scene", "data/scenes/haste.rgs"], script)
    };
    let mut designer = Designer::start(&display, &sandbox);
    designer.new_level("level.tile world", "haste");
    let before = look();
    designer.take(&["ground", "tile.gravel"]);
    let [first, second, third] =
        [[-6.0, -2.0], [6.0, 4.0], [0.0, -6.0]].map(|place| designer.aim(place, &mut 0.0));
    let (raise, outside) = (designer.at("level.raise"), designer.at("level.notice"));
    // A drag that ends over the panel paints nothing on the way back.
    designer.hurry(&[(first, "mousedown"), (outside, "mouseup")]);
    designer.hover(third);
    // Nor does the next tool get the click before it.
    designer.hurry(&[(second, "click"), (raise, "click")]);
    designer.see("level.notice", "raise the ground");

    designer.take(&["water"]);
    designer.stroke(&[[-5.0, 9.0]], &mut 0.0);
    designer.take(&["things", "place.crate"]);
    designer.stroke(&[[-5.0, 9.0]], &mut 0.0);
    designer.take(&["settings"]);
    designer.enter("script.weather", "rain");
    designer.choose("File", "Save Scene");
    assert!(designer.read("scenes/haste.rgs").contains("Weather[Value<str:\"rain\">"));
    designer.app.quit();
    let afloat = replies(&sandbox, &["--scene", "data/scenes/haste.rgs"], "show crate");
    assert!((-1.5..-1.2).contains(&point(&afloat[0]["at"]).unwrap().y), "{}", afloat[0]);
    let after = look();
    assert_eq!([1, 3].map(|index| &after[index]["tile"]), ["gravel"; 2]);
    assert_eq!((&after[3]["at"], &after[5]["tile"]), (&before[3]["at"], &before[5]["tile"]));
}
