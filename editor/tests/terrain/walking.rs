//! The rules on a terrain: where the player can go, and what grows.

use crate::site::{EDITOR, OWN, Site, at, shelf};
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use rummage::level::MeshTerrain;
use rummage_harness::Mesh;
use rummage_sim::{
    Command, Gait, Simulation,
    world::{Around, Blob, Channel, ChunkPos, Stroke},
};

fn feet(game: &Simulation) -> Vector3<f32> {
    game.player().position.coordinates().cast()
}

fn teleport(game: &mut Simulation, place: [f64; 2]) {
    game.apply(&Command::Teleport(game.level().place(place).unwrap())).unwrap();
}

/// Heads for each of `stops` in turn, for up to ten seconds, and returns where that ends.
fn walk(game: &mut Simulation, stops: &[[f32; 2]]) -> Vector3<f32> {
    for stop in stops {
        for _ in 0..600 {
            let Some(heading) = (Vector2::from(*stop) - feet(game).xz()).try_normalize(0.15) else {
                break;
            };
            game.apply(&Command::Walk { heading, gait: Gait::Sprint }).unwrap();
            game.tick();
        }
    }
    feet(game)
}

fn play(site: &Site, terrain: &MeshTerrain) -> Simulation {
    site.save(at([0.0; 3]), terrain, |_| {});
    site.play(OWN)
}

#[test]
fn the_player_walks_under_and_over_the_same_place_and_never_off_an_edge() {
    let site = Site::new();
    let mut game = play(&site, &site.terrain(&shelf()));
    let under = walk(&mut game, &[[10.0, 0.0]]);
    let over = walk(&mut game, &[[-8.0, 0.0], [-8.0, -10.0], [4.0, -10.0], [10.0, 0.0]]);
    assert!((under - Vector3::new(10.0, 0.0, 0.0)).norm() < 0.3, "{under}");
    assert!((over - Vector3::new(10.0, 4.0, 0.0)).norm() < 0.3, "{over}");

    let at = game.player().position.moved(Vector3::x() * 2.0);
    game.apply(&Command::Place { kind: "log_post".into(), at, yaw: 0.0 }).unwrap();
    assert!((game.changes().of(at.chunk).built[0].offset.y - 4.0).abs() < 0.01);
    for beyond in [[10.0, 16.0], [30.0, 5.0]] {
        assert!((walk(&mut game, &[beyond]).y - 4.0).abs() < 0.01);
    }
    assert!(feet(&game).x > 19.0);
}

#[test]
fn cliffs_and_deep_water_stop_the_player_who_slides_along_them() {
    let site = Site::new();
    let coast = Mesh::sheet([40, 40], |x, z| {
        let x = x - 20.0;
        [x, (x / 4.0).min(1.0) + 1.6 * (x - 10.0).max(0.0), z - 20.0]
    });
    let mut game = play(&site, &MeshTerrain { around: Around::Sea.into(), ..site.terrain(&coast) });
    // A straight line would end at z = 5.6, and the one back at z = -1.
    let inland = walk(&mut game, &[[18.0, 10.0]]);
    assert!((9.0..11.0).contains(&inland.x) && inland.z > 7.0, "{inland}");
    let offshore = walk(&mut game, &[[-15.0, -10.0]]);
    assert!((-0.56..-0.4).contains(&offshore.y) && offshore.z < -5.0, "{offshore}");
    teleport(&mut game, [-60.0, 0.0]);
    assert!(feet(&game).y > -0.56);
}

#[test]
fn a_terrain_follows_its_node_and_may_lie_on_the_generated_land() {
    let site = Site::new();
    let terrain = site.terrain(&Mesh::sheet([10, 10], |x, z| [x, x / 4.0, z]));
    let placed = |height| {
        let pose = fyrox::scene::transform::TransformBuilder::new()
            .with_local_position(Vector3::new(0.0, height, 0.0))
            .with_local_rotation(UnitQuaternion::from_euler_angles(0.0, std::f32::consts::PI, 0.0))
            .with_local_scale(Vector3::new(-2.0, 1.0, 1.0));
        at([0.0; 3]).with_local_transform(pose.build())
    };
    site.save(placed(300.0), &terrain, |_| {});
    let mut game = site.play(OWN);
    teleport(&mut game, [16.0, -5.0]);
    assert!((feet(&game) - Vector3::new(16.0, 302.0, -5.0)).norm() < 0.01, "{}", feet(&game));

    let ramp = MeshTerrain { around: Around::Land.into(), ..terrain };
    site.save(placed(-0.2), &ramp, |scene| {
        let clearing = rummage::level::Clearing { radius: 30.0.into(), trodden: 0.0.into() };
        fyrox::scene::pivot::PivotBuilder::new(at([0.0; 3]).with_script(clearing))
            .build(&mut scene.graph);
    });
    let mut game = site.play(OWN);
    assert_eq!(walk(&mut game, &[[-5.0, 0.0], [-5.0, -5.0]]).y, 0.0);
    assert!((walk(&mut game, &[[16.0, -5.0]]).y - 1.8).abs() < 0.05);
}

fn weights(game: &Simulation, [x, z]: [f32; 2]) -> [u8; 3] {
    let foothold = game.land().foothold_below(Vector3::new(x, 99.0, z)).unwrap();
    foothold.weights().map(|share| (share * 100.0).round() as u8).into()
}

#[test]
fn a_files_colours_are_completed_and_strokes_lie_over_them_on_any_mesh() {
    let site = Site::new();
    let colours = [[1.0, 1.0, 0.0], [0.25, 0.0, 0.0], [0.0; 3], [1.0; 3]];
    let strips = Mesh::sheet([40, 20], |x, z| [x, 0.0, z])
        .painted(|[x, ..]| colours[x.min(39.0) as usize / 10]);
    let dabs = Blob(vec![Vector3::new(25.0, 0.0, 10.0)]);
    let stroke = Stroke { channel: Channel::Red, radius: 4.0, strength: 0.8, falloff: 0.5, dabs };
    let script =
        MeshTerrain { base: Channel::Blue.into(), strokes: vec![stroke], ..site.terrain(&strips) };
    let game = play(&site, &script);
    assert_eq!(
        [5.0, 15.0, 25.0, 35.0].map(|x| weights(&game, [x, 2.0])),
        [[50, 50, 0], [25, 0, 75], [0, 0, 100], [33; 3]]
    );
    let across = |game: &Simulation| [10.0, 12.0, 13.0, 14.0].map(|z| weights(game, [25.0, z])[0]);
    assert_eq!(across(&game), [80, 80, 40, 0]);

    let finer = Mesh::sheet([80, 40], |x, z| [x / 2.0, 0.0, z / 2.0]).painted(|_| [0.0; 3]);
    site.terrain(&finer);
    assert_eq!(across(&site.play(OWN)), [80, 80, 40, 0]);
}

#[test]
fn unpainted_or_white_ground_is_painted_by_slope_and_height() {
    let site = Site::new();
    let step = Mesh::sheet([40, 10], |x, z| [x, 2.0 * (x - 15.0).clamp(0.0, 10.0), z]);
    for mesh in [step.clone(), step.painted(|_| [1.0; 3])] {
        let game = play(&site, &site.terrain(&mesh));
        assert_eq!(
            [5.0, 20.0, 35.0].map(|x| weights(&game, [x, 5.0])),
            [[100, 0, 0], [0, 0, 100], [0, 100, 0]]
        );
    }
}

#[test]
fn grass_grows_by_the_weight_of_its_layer_and_stands_on_the_surface() {
    let site = Site::new();
    let slope = Mesh::sheet([32, 32], |x, z| [x, x / 3.0, z]);
    let [none, half, full] = [0.0, 0.5, 1.0].map(|green| {
        let game =
            play(&site, &site.terrain(&slope.clone().painted(|_| [1.0 - green, green, 0.0])));
        let mut count = 0.0;
        for at in ChunkPos::default().around(2) {
            for prop in game.land().chunk(at).props.iter().filter(|it| it.kind.as_ref() == "grass")
            {
                assert!((at.point(prop.offset.xz()).x as f32 / 3.0 - prop.offset.y).abs() < 0.01);
                count += 1.0;
            }
        }
        count
    });
    assert!(
        none == 0.0 && full > 500.0 && (0.43..0.57).contains(&(half / full)),
        "{half} of {full}"
    );
}

#[test]
fn the_coves_arch_cave_and_mast_can_be_walked_to() {
    let mut game = Site::new().play("data/scenes/cove.rgs");
    let beach = [[14.0, -5.5], [10.0, -7.5], [3.0, -4.0], [-1.5, 0.0]];
    let to_cave = [
        [-2.5, 3.0],
        [1.2, 7.0],
        [1.5, 15.5],
        [-0.25, 19.5],
        [-3.5, 20.5],
        [-7.75, 16.25],
        [-15.25, 12.6],
        [-20.5, 13.0],
    ];
    let out: Vec<_> = to_cave.into_iter().rev().chain([[-1.5, 0.0]]).collect();
    let trail = [
        [-4.25, -4.75],
        [-8.0, -5.75],
        [-11.0, -8.25],
        [-14.0, -15.75],
        [-11.5, -19.0],
        [-4.25, -19.5],
        [2.5, -20.25],
    ];
    let legs: [(&[[f32; 2]], bool); 6] = [
        (&[[15.0, -6.0], [24.0, -7.5], [27.5, -3.5]], true),
        (&[[24.0, -7.5], [15.0, -6.0]], false),
        (&beach, false),
        (&to_cave, true),
        (&out, false),
        (&trail, false),
    ];
    for (stops, is_covered) in legs {
        let end = walk(&mut game, stops);
        assert!(
            (end.xz() - Vector2::from(stops[stops.len() - 1])).norm() < 0.5,
            "{end} for {stops:?}"
        );
        let roof = game.land().terrains()[0].surface.cast(end + Vector3::y(), Vector3::y() * 30.0);
        assert_eq!(roof.is_some(), is_covered, "{end}");
    }
    assert!(feet(&game).y > 9.0);
}

#[test]
fn ground_with_a_face_on_both_sides_has_no_holes() {
    let site = Site::new();
    let back = Mesh::sheet([30, 30], |z, x| [x, x / 8.0, z]);
    let mut front = back.clone();
    front.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    let mut game = play(&site, &site.terrain(&back.and(front)));
    assert!(walk(&mut game, &[[28.0, 20.0]]).x > 27.0);
}

#[test]
fn what_stands_on_another_floor_is_neither_in_the_way_nor_in_reach() {
    let site = Site::new();
    let mut game = play(&site, &site.terrain(&shelf()));
    let at = game.level().place([10.0, -10.0]).unwrap();
    game.apply(&Command::Place { kind: "log_wall".into(), at, yaw: 1.57 }).unwrap();
    let over = walk(&mut game, &[[-8.0, 0.0], [-8.0, -10.0], [10.0, -10.0]]);
    assert!((over - Vector3::new(10.0, 4.0, -10.0)).norm() < 0.2, "{over}");
    assert!(game.check(&Command::Fell(game.player().position)).is_err());
    assert!(game.check(&Command::Fell(at)).is_ok());
}

#[test]
fn a_deck_over_generated_lakes_and_cliffs_has_none_of_their_fences() {
    let site = Site::new();
    let deck = Mesh::sheet([1, 1], |x, z| [400.0 * x - 300.0, 30.0, 300.0 * z - 10.0])
        .painted(|_| [1.0, 0.0, 0.0]);
    let mut game = play(&site, &MeshTerrain { around: Around::Land.into(), ..site.terrain(&deck) });
    let land = game.land().clone();
    let mut fenced = 0;
    for at in (ChunkPos { x: -9, z: 9 }).around(4) {
        let chunk = land.chunk(at);
        let barred =
            chunk.faces.iter().filter(|face| face.footing != rummage_sim::world::Footing::Firm);
        if (1..chunk.faces.len()).contains(&barred.count()) {
            fenced += 1;
            let place = game.level().place(at.point(Vector2::zeros()).into()).unwrap();
            game.apply(&Command::Teleport(place.moved(Vector3::y() * 30.0))).unwrap();
            let far = at.point(Vector2::repeat(16.0)).cast::<f32>();
            assert!((walk(&mut game, &[far.into()]) - far.insert_row(1, 30.0)).norm() < 0.3);
        }
    }
    assert!(fenced > 3);
}

#[test]
fn a_game_that_is_saved_in_a_cave_goes_on_there() {
    let site = Site::new();
    let run = |script: &str| {
        std::fs::write(site.0.root().join("script"), script.replace(';', "\n")).unwrap();
        let mut game = site.0.command(std::path::Path::new(EDITOR).with_file_name("executor"));
        let output =
            game.args(["run", "script", "--scene", "data/scenes/cove.rgs"]).output().unwrap();
        let replies = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && !replies.contains(r#""ok":false"#), "{replies}");
        replies.lines().rev().take(2).map(String::from).collect::<Vec<_>>()
    };
    let saved =
        run("teleport -20 13;spawn tin as tin;place log_post -18 13;wait 1;save cave;look;digest");
    assert!(saved[1].contains(r#""biome":"coast","tile":"beach""#), "{saved:?}");
    assert_eq!(run("load cave;look;digest"), saved);
}
