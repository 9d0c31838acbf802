//! What a cabin does to light, and to the view of the player.

use crate::studio::{OWN, Studio, add_box, add_floor, at, brightened, changed, middle};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::{Scene, pivot::PivotBuilder},
};
use image::{RgbImage, imageops};
use rummage::level::{Fire, LogCabin};

/// Of 6 by 4 metres, around `x` and `z`.
fn add_cabin(scene: &mut Scene, [x, z]: [f32; 2], windows: Vec<Vector2<f32>>) {
    add_floor(scene);
    let cabin = LogCabin { windows: windows.into(), ..LogCabin::default() };
    PivotBuilder::new(at(x, 0.1, z).with_script(cabin)).build(&mut scene.graph);
}

fn at_night(studio: &Studio, script: &str) -> RgbImage {
    studio.world(script, &[&OWN[..], &["--time", "23:00"]].concat())
}

#[test]
fn firelight_leaves_a_cabin_only_by_a_window() {
    let studio = Studio::new();
    let shoot = |radius: f32, windows| {
        studio.save(|scene| {
            add_cabin(scene, [2.0, -6.0], windows);
            let fire = Fire { radius: radius.into(), is_open: false.into() };
            PivotBuilder::new(at(2.0, 1.0, -6.0).with_script(fire)).build(&mut scene.graph);
        });
        at_night(&studio, "")
    };
    let dark = shoot(0.0, Vec::new());
    assert_eq!(brightened(&dark, &shoot(12.0, Vec::new()), 0), 0);
    assert!(brightened(&dark, &shoot(12.0, vec![Vector2::new(1.5, 2.0)]), 0) > 1500);
}

#[test]
fn a_torch_does_not_shine_through_a_built_wall() {
    const TORCH: &str = "spawn torch as t in player;spawn bulb as b in t;spawn cable as c in t;\
        spawn battery as p in t;act t equip;act t turn_on";
    let studio = Studio::new();
    studio.save(add_floor);
    let wall = [-4, -2, 0, 2, 4].map(|x| format!("place log_wall {x} 2;")).concat();
    let beyond =
        |script: &str| imageops::crop_imm(&at_night(&studio, script), 240, 225, 50, 30).to_image();
    let dark = beyond(&wall);
    assert!(brightened(&dark, &beyond(TORCH), 0) > 1000);
    assert_eq!(changed(&dark, &beyond(&(wall + TORCH))), 0);
}

#[test]
fn a_cabin_never_hides_the_player_and_its_lifted_roof_still_casts_a_shadow() {
    let studio = Studio::new();
    let shoot = |place| {
        studio.save(|scene| add_cabin(scene, place, Vec::new()));
        studio.world("", &OWN)
    };
    let parka = |world: &RgbImage| {
        let is_red =
            |it: &&image::Rgb<u8>| it[0] > 60 && it[0] / 2 > it[1] && it[1].abs_diff(it[2]) < 20;
        middle(world, 30).pixels().filter(is_red).count()
    };
    let [free, behind, inside] = [[-12.0, -12.0], [2.0, 2.7], [-2.2, -1.2]].map(shoot);
    assert!(parka(&free) > 50, "{}", parka(&free));
    assert!(
        parka(&behind).min(parka(&inside)) * 10 > parka(&free) * 8,
        "{} {} {}",
        parka(&free),
        parka(&behind),
        parka(&inside)
    );

    let inside = shoot([0.0; 2]);
    studio.remove_shadows();
    let sunlit = brightened(&middle(&inside, 44), &middle(&shoot([0.0; 2]), 44), 0);
    assert!(sunlit > 1400, "the roof shades only {sunlit} pixels of the floor's middle");
}

#[test]
fn a_yard_that_is_centred_in_a_shut_cabin_is_still_drawn() {
    let studio = Studio::new();
    studio.save(|scene| {
        add_cabin(scene, [2.0, -6.0], Vec::new());
        add_box(scene, at(2.0, 0.1, -6.0), [12.0, 0.04, 8.0], Color::opaque(255, 0, 255));
    });
    let world = studio.world("", &OWN);
    assert!(world.pixels().filter(|it| it[0] > 140 && it[1] == 0).count() > 10_000);
}

#[test]
fn a_cabin_that_is_stretched_and_a_clip_that_is_mistyped_are_reported() {
    let studio = Studio::new();
    studio.save(|scene| {
        let cabin = PivotBuilder::new(at(9.0, 0.0, 0.0).with_script(LogCabin::default()));
        let cabin = cabin.build(&mut scene.graph);
        scene.graph[cabin].local_transform_mut().set_scale([2.0, 1.0, 1.0].into());
    });
    studio.sandbox.edit("prefabs/wolf.rgs", "walk howl", "walk hwol");
    for (scene, cause) in
        [("own.rgs", "not tilted or scaled"), ("data/scenes/menagerie.rgs", "no clip `hwol`")]
    {
        let (_, log) = studio.run(&["run", "-", "--scene", scene]);
        assert!(log.contains(cause), "{log}");
    }
}

#[test]
fn a_cabin_can_be_a_landmark() {
    let studio = Studio::new();
    studio.sandbox.edit("content/landmarks/campsite.toml", "landmarks/campsite.rgs", "cabin.rgs");
    studio.sandbox.edit("content/landmarks/campsite.toml", "weight = 2", "weight = 1000000");
    // The first seed has a landmark here.
    let script = "teleport 111 -23;look;spawn log as log in campsite.stove;spawn matches as m in player;\
                  act campsite.stove light";
    let inside = middle(&studio.world(script, &["--time", "23:00"]), 100);
    let warm = inside.pixels().filter(|it| it[0] > 80 && it[0] / 2 > it[2]).count();
    assert!(warm > 4000, "{warm} pixels of a lamplit room");
}
