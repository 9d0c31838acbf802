//! The endless land, as it is streamed into the real window.

use crate::player::{FOG, Player, list, window};
use image::{RgbImage, RgbaImage};
use rummage_harness::{Display, Sandbox, pixel, poll};
use rummage_sim::world::grid;
use serde_json::Value;
use std::{
    fs,
    ops::{RangeBounds, RangeTo},
};

/// Clear of the console and the HUD.
const BELOW_THE_PLAYER: [[i64; 2]; 2] = [[0, 420], [1280, 700]];

impl Player<'_> {
    fn command(&mut self, line: &str) {
        self.0.send(&["key", "grave"]);
        self.type_line(line);
        self.0.send(&["key", "grave"]);
    }

    fn teleport(&mut self, x: f64, z: f64) {
        self.command(&format!("teleport {x} {z}"));
        self.0.wait("the jump", |screen| {
            screen["player"][0].as_f64().is_some_and(|at| (at - x).abs() < 40.0)
                && screen["console"].is_null()
        });
    }

    fn ground(&self) -> RgbImage {
        self.0.picture(BELOW_THE_PLAYER[0], BELOW_THE_PLAYER[1])
    }

    fn comes_to_differ(&self, from: &RgbImage, by_pixels: impl RangeBounds<usize>) -> bool {
        let is_right =
            |now: &RgbImage| is_drawn(now) && by_pixels.contains(&differences(now, from));
        poll(|| Some(self.ground()).filter(is_right)).is_some()
    }
}

fn gaps(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == FOG).count()
}

fn differences(one: &RgbImage, other: &RgbImage) -> usize {
    one.pixels().zip(other.pixels()).filter(|(one, other)| one != other).count()
}

/// With no wind, no flames, no creatures and a still sky, the same land gives the same picture.
fn windless() -> Sandbox {
    let sandbox = Sandbox::copy_of_shipped_data();
    let sky =
        "day_minutes = 1440\nlight = [{ hour = 0, lit = [1, 1, 1], shade = [0.6, 0.7, 0.8] }]";
    sandbox.write("content/sky.toml", sky);
    fs::remove_file(sandbox.data().join("content/survival.toml")).unwrap();
    sandbox.edit(
        "shaders/weather.glsl",
        "const float WAVE",
        "#define windStep mist\nconst float WAVE",
    );
    for effect in ["flame", "spark", "smoke"] {
        let file = sandbox.data().join(format!("textures/effects/{effect}.png"));
        RgbaImage::new(6, 1).save(file).unwrap();
    }
    sandbox
}

fn is_drawn(picture: &RgbImage) -> bool {
    picture.pixels().any(|pixel| pixel[1] > 90)
}

fn ground_after(display: &Display, sandbox: &Sandbox, script: &str) -> RgbImage {
    let player = Player::after(display, sandbox, script);
    // The first may be caught half shown.
    let is_whole = |picture: &RgbImage| is_drawn(picture) && *picture == player.ground();
    let picture = poll(|| Some(player.ground()).filter(is_whole)).unwrap();
    player.0.quit();
    picture
}

#[test]
fn a_felled_tree_and_its_shadow_stay_gone_and_reused_entries_show_nothing_of_their_last_use() {
    let (display, sandbox) = (Display::start(), windless());
    let expected = ground_after(&display, &sandbox, "fell 8 14;teleport 3 3");

    let mut player = Player::after(&display, &sandbox, "teleport 3 3");
    assert!(player.comes_to_differ(&expected, 3001..), "the tree stands");
    player.command("fell 8 14");
    assert!(player.comes_to_differ(&expected, ..1), "the tree and its shadow are gone");
    player.teleport(-100_000.0, -100_000.0);
    player.command("spawn coat as coat");
    player.teleport(3.0, 3.0);
    assert!(player.comes_to_differ(&expected, ..1), "all is as it was left");
    player.0.quit();
}

#[test]
fn the_kept_picture_of_a_crowded_base_follows_the_camera_and_loses_what_is_taken_down() {
    // Edges that were drawn from two places round differently.
    const ALIKE: RangeTo<usize> = ..1000;
    let (display, sandbox) = (Display::start(), windless());
    let kinds = ["log_wall", "log_post", "plank_floor"].into_iter().cycle();
    let place = |((x, z), kind)| format!("place {kind} {x}.5 {z}.5 {};", x * z * 30);
    let base: String = grid(0, 15).zip(kinds).map(place).collect();
    let fellings = ["fell 4.5 4.5"; 6];
    let felled = format!("{base}{};", fellings.join(";"));
    let [here, there] = ["teleport -2 -1", "teleport -1 -2"];
    let [expected_here, expected_there] =
        [here, there].map(|step| ground_after(&display, &sandbox, &(felled.clone() + step)));

    let mut player = Player::after(&display, &sandbox, &(base + there));
    assert!(player.comes_to_differ(&expected_there, 3000..), "the pieces stand");
    fellings.iter().for_each(|line| player.command(line));
    assert!(player.comes_to_differ(&expected_there, ALIKE), "they are gone");
    // By the second lap nothing new comes into view, so the picture only slides.
    for (step, expected) in [(here, &expected_here), (there, &expected_there)].repeat(2) {
        player.command(step);
        assert!(player.comes_to_differ(expected, ALIKE), "after {step}");
    }
    player.0.quit();
}

#[test]
fn no_picture_has_a_gap_just_after_a_teleport_or_a_zoom() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let mut player = Player::after(&display, &sandbox, "teleport -16 -16");
    player.0.point_at([640, 500]);
    player.0.send(&["key", "grave"]);
    for x in [-4000, -4048, 100_000] {
        player.type_line(&format!("teleport {x} {x}"));
        (0..8).for_each(|_| assert_eq!(gaps(&player.ground()), 0, "at {x}"));
    }
    player.0.send(&["key", "grave"]);
    for wheel in ["4", "5", "4", "5"] {
        player.0.send(&["click", "--repeat", "3", "--delay", "1", wheel, "key", "e"]);
        (0..4).for_each(|_| assert_eq!(gaps(&player.ground()), 0));
    }
    player.0.quit();
}

#[test]
fn a_landmark_far_out_has_a_crate_that_a_click_opens() {
    let (display, sandbox) = (Display::start(), Sandbox::copy_of_shipped_data());
    let in_the_open = "prefab = 'prefabs/landmarks/campsite.rgs'\nweight = 1000000";
    sandbox.write("content/landmarks/campsite.toml", in_the_open);
    fs::write(sandbox.root().join("look"), "teleport 100000 -100000\nlook").unwrap();
    let output =
        sandbox.command(env!("CARGO_BIN_EXE_executor")).args(["run", "look"]).output().unwrap();
    let look: Value =
        serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap())
            .unwrap();
    let at = &look["landmarks"][0]["at"];

    let mut player = Player::after(&display, &sandbox, &format!("teleport {} {}", at[0], at[2]));
    let the_crate = player.0.find("its crate", |screen| {
        let crates = list(&screen["placed"]).iter().filter(|placed| placed["name"] == "Crate");
        crates
            .filter_map(|placed| pixel(&placed["at"]))
            .find(|[x, y]| (0..1280).contains(x) && (0..720).contains(y))
    });
    let brightness = |player: &Player| {
        let picture = player.0.picture(the_crate.map(|at| at - 8), the_crate.map(|at| at + 8));
        picture.pixels().map(|pixel| u32::from(pixel[0])).sum::<u32>() / 256
    };
    let plain = poll(|| Some(brightness(&player)).filter(|red| *red > 40)).expect("it is drawn");
    player.0.point_at(the_crate);
    poll(|| (brightness(&player) > plain + 20).then_some(())).expect("it brightens");
    player.0.click(the_crate);
    player.0.wait("its loot", |screen| {
        window(screen, "crate").is_some_and(|it| !list(&it["items"]).is_empty())
    });
    player.0.quit();
}
