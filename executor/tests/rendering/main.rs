//! Looks at what `executor screenshot` and `executor bench` draw.

mod cabins;
mod plants;
mod references;
mod studio;

use fyrox::{
    core::{algebra::UnitQuaternion, color::Color},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        light::{
            BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder,
            spot::SpotLightBuilder,
        },
        sprite::SpriteBuilder,
        transform::TransformBuilder,
    },
};
use rummage_harness::faults_in;
use std::{collections::BTreeSet, fs};
use studio::{Studio, add_box, add_floor, at, brightened};

#[test]
fn a_stock_mesh_shows_in_its_colour_and_casts_a_shadow() {
    let studio = Studio::new();
    let shoot = |casts| {
        studio.shoot_scene("10:00", |scene| {
            add_floor(scene);
            add_box(
                scene,
                at(3.0, 1.0, -3.0).with_cast_shadows(casts),
                [2.0; 3],
                Color::opaque(255, 0, 255),
            );
        })
    };
    let (casting, not_casting) = (shoot(true), shoot(false));
    // A 2 m cube covers about 110 by 110 window pixels.
    let magenta =
        casting.pixels().filter(|pixel| pixel[0] > 140 && pixel[1] == 0 && pixel[2] > 140).count();
    assert!((7_000..14_000).contains(&magenta), "{magenta} pixels of the cube");
    assert!(brightened(&casting, &not_casting, 0) > 2_000, "its shadow darkens the floor");
    assert_eq!(brightened(&not_casting, &casting, 0), 0);
}

#[test]
fn each_kind_of_stock_light_shows_in_its_colour() {
    let studio = Studio::new();
    let dark = studio.shoot_scene("23:00", add_floor);
    let red = |base: BaseBuilder| BaseLightBuilder::new(base).with_color(Color::opaque(255, 0, 0));
    let tilted = TransformBuilder::new()
        .with_local_rotation(UnitQuaternion::from_euler_angles(0.5, 0.0, 0.0));
    let lights = [
        (
            PointLightBuilder::new(red(at(3.0, 1.5, 0.0))).with_radius(5.0).build_node(),
            20_000..100_000,
        ),
        (
            SpotLightBuilder::new(red(at(3.0, 2.0, 0.0))).with_distance(8.0).build_node(),
            5_000..30_000,
        ),
        (
            DirectionalLightBuilder::new(red(
                BaseBuilder::new().with_local_transform(tilted.build())
            ))
            .build_node(),
            800_000..1_000_000,
        ),
    ];
    for (light, expected) in lights {
        let lit = studio.shoot_scene("23:00", |scene| {
            add_floor(scene);
            scene.graph.add_node(light);
        });
        assert!(
            expected.contains(&brightened(&dark, &lit, 0)),
            "{} pixels, not {expected:?}",
            brightened(&dark, &lit, 0)
        );
        assert_eq!(brightened(&dark, &lit, 1), 0);
    }
}

#[test]
fn several_lights_add_up() {
    let studio = Studio::new();
    let dark = studio.shoot_scene("23:00", add_floor);
    let lit = studio.shoot_scene("23:00", |scene| {
        add_floor(scene);
        for (x, colour) in [(-3.0, Color::RED), (0.0, Color::GREEN), (3.0, Color::BLUE)] {
            let light = BaseLightBuilder::new(at(x, 1.5, 0.0)).with_color(colour);
            PointLightBuilder::new(light).with_radius(5.0).build(&mut scene.graph);
        }
    });
    for channel in 0..3 {
        assert!(brightened(&dark, &lit, channel) > 20_000, "channel {channel}");
        assert_eq!(brightened(&lit, &dark, channel), 0);
    }
}

#[test]
fn a_node_that_cannot_be_drawn_is_reported() {
    let studio = Studio::new();
    studio.save(|scene| {
        SpriteBuilder::new(BaseBuilder::new().with_name("Spark")).build(&mut scene.graph);
    });
    let (output, log) = studio.run(&["screenshot", "--out", "shot.png", "--scene", "own.rgs"]);
    assert!(output.status.success());
    assert!(
        matches!(faults_in(&log)[..], [fault] if fault.ends_with("own.rgs:1: node \"Spark\": the game does not draw sprites")),
        "{log}"
    );
}

#[test]
fn the_forest_is_the_same_each_time_and_whole_far_from_the_origin() {
    const FOG: [u8; 3] = [0x55, 0x63, 0x77];
    let studio = Studio::new();
    let before = studio.sandbox.files();
    let start = studio.shoot(&[]);
    assert_eq!(start.dimensions(), (1280, 720));
    assert!(start == studio.shoot(&[]), "two shots of the start differ");
    assert!(
        brightened(&start, &studio.shoot(&["--seed", "2"]), 1) > 50_000,
        "another seed gives other land"
    );

    let far = studio.shoot(&["--at", "-100000,99999"]);
    assert!(
        far.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 200,
        "it shows a forest"
    );
    assert_eq!(
        far.pixels().filter(|pixel| pixel.0 == FOG).count(),
        0,
        "there are gaps in the ground"
    );

    let mut made = studio.sandbox.files();
    made.retain(|file| !before.contains(file) && !file.ends_with("resources.registry"));
    assert!(made.is_empty(), "playing wrote {made:?}, so those belong in the repository");
}

#[test]
fn a_broken_shader_or_a_missing_model_is_never_silent() {
    let studio = Studio::new();
    fs::remove_file(studio.sandbox.data().join("models/tent.glb")).unwrap();
    let (_, log) = studio.run(&["screenshot", "--out", "shot.png"]);
    assert!(
        faults_in(&log)
            .iter()
            .any(|fault| fault.contains("\"Tent\"") || fault.contains("tent.glb")),
        "{log}"
    );

    studio.sandbox.edit("shaders/scenery.frag", "discard;", "discard");
    let (output, log) = studio.run(&["screenshot", "--out", "shot.png"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(log.contains("shader SCENERY") && !log.contains("panicked"), "{log}");
}

#[test]
fn memory_and_nodes_do_not_grow_with_the_distance_run() {
    let studio = Studio::new();
    // Creatures have nodes too, by how many have been in view at once.
    std::fs::remove_file(studio.sandbox.data().join("content/survival.toml")).unwrap();
    let run = |metres| studio.succeed(&["bench", "--speed", "60", "--metres", metres]);
    // The first run fills the driver's shader cache, which takes memory of its own.
    let [_, short, long] = ["20", "500", "1500"].map(run);
    assert!(long["metres_from_start"].as_f64() > Some(800.0), "it got stuck: {long}");
    assert_eq!(long["nodes_peak"], short["nodes_peak"]);
    let [short, long] = [short, long].map(|figures| figures["rss_mb_peak"].as_f64().unwrap());
    assert!(long < short * 1.2, "{short} MB, then {long} MB");
}

#[test]
fn caps_that_are_too_low_show_as_holes_and_starved_requests() {
    let studio = Studio::new();
    let bench = || studio.succeed(&["bench", "--metres", "8"]);
    let shipped = bench();
    assert!(shipped["holes"] == 0 && shipped["pools"]["scenery"]["starved"] == 0, "{shipped}");
    studio.sandbox.edit("content/streaming.toml", "\nscenery = ", "\nscenery = 2 # ");
    let low = bench();
    assert!(low["holes"].as_u64() >= low["frames"].as_u64() && low["pop_outs"] == 0, "{low}");
    assert!(low["pools"]["scenery"]["starved"].as_u64() > Some(4), "{low}");
}

#[test]
fn bench_runs_among_clutter_and_draws_it() {
    let studio = Studio::new();
    let [bare, cluttered] =
        ["0", "4000"].map(|count| studio.succeed(&["bench", "--metres", "3", "--clutter", count]));
    assert!(
        cluttered["triangles_max"].as_u64()
            > bare["triangles_max"].as_u64().map(|bare| bare + 3000)
    );
    assert!(
        cluttered["holes"] == 0 && cluttered["pools"]["litter"]["peak"].as_u64() > Some(6),
        "{cluttered}"
    );
}

#[test]
fn bench_runs_the_distance_and_prints_its_figures() {
    let figures =
        Studio::new().succeed(&["bench", "--metres", "20", "--speed", "10", "--saves", "saves"]);
    for name in [
        "frame_ms_median",
        "frame_ms_p99",
        "draw_calls_max",
        "triangles_max",
        "nodes_peak",
        "rss_mb_peak",
    ] {
        assert!(figures[name].as_f64().unwrap() > 0.0, "{name} in {figures}");
    }
    assert!(figures["stream_ms_p99"].is_number() && figures["holes"].is_u64(), "{figures}");
    assert_eq!(figures["pop_outs"], 0);
    assert!((20.0..24.0).contains(&figures["metres"].as_f64().unwrap()), "{figures}");
}
