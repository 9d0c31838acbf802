//! The generated land: its biomes, trails and landmarks.

use crate::{
    CONTENT,
    script::Game,
    seeded, start,
    world::{block, pad, place, walk},
};
use fyrox_core::{
    algebra::{Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use proptest::prelude::*;
use rayon::prelude::*;
use rummage_sim::{Command, Gait, Simulation, items::Stock, world::*};
use std::collections::BTreeSet;

/// A level in which every landmark is a solid crate, with a tin in it, 3 m from its middle.
pub fn wilds(seed: u64) -> LevelData {
    let the_crate = PlacedContainer {
        id: ObjectId(Default::default()),
        name: "Crate".into(),
        kind: "crate".into(),
        contents: vec![Stock {
            contents: vec![Stock::of("cable".into())],
            ..Stock::of("tin".into())
        }],
        loot: Some("spares".into()),
        position: place(3.0, 0.0),
        bounds: AxisAlignedBoundingBox::unit(),
    };
    let blueprint = Blueprint {
        dens: Vec::new(),
        cabins: Vec::new(),
        prefab: CONTENT.landmarks.values().next().unwrap().prefab.clone(),
        containers: vec![the_crate],
        obstacles: vec![block([3.0, 0.5, 0.0], [0.5; 3])],
        pads: vec![pad(6.0)],
        bounds: AxisAlignedBoundingBox::from_radius(6.0),
    };
    let blueprints: Blueprints =
        CONTENT.landmarks.keys().map(|id| (id.clone(), blueprint.clone())).collect();
    LevelData { seed, pads: vec![pad(8.0)], blueprints: blueprints.into(), ..Default::default() }
}

fn land(seed: u64) -> Land {
    Land::new(CONTENT.clone(), &wilds(seed))
}

/// The middle of a face of this kind, in a chunk that has at least `share` of them.
fn find(land: &Land, footing: Footing, share: f32) -> Position {
    let found = ChunkPos::default().around(20).find_map(|at| {
        let chunk = land.chunk(at);
        let faces: Vec<_> = chunk.faces.iter().filter(|face| face.footing == footing).collect();
        let middle = chunk.triangle(faces.get(faces.len() / 2)?).iter().sum::<Vector3<f32>>() / 3.0;
        (faces.len() as f32 >= share * chunk.faces.len() as f32)
            .then(|| Position::in_chunk(LevelId::default(), at, middle))
    });
    found.expect("the land has some")
}

fn footing(game: &Simulation) -> Footing {
    let here = game.player().position;
    game.land().chunk(here.chunk).ground_at(here.offset.xz()).1
}

#[test]
fn every_biome_tile_prop_and_landmark_is_found_near_the_start() {
    let land = land(1);
    let (mut biomes, mut tiles, mut props) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for at in ChunkPos::default().around(24).step_by(3) {
        let chunk = land.chunk(at);
        biomes.extend(
            land.biome_at(Position::in_chunk(LevelId::default(), at, Vector3::zeros())).cloned(),
        );
        tiles.extend(grid(0, CHUNK_TILES).map(|(x, z)| chunk.corner(x, z).tile.clone()));
        props.extend(chunk.props.iter().map(|prop| prop.kind.clone()));
    }
    let landmarks: BTreeSet<_> =
        land.landmarks_around(ChunkPos::default(), 40).map(|it| it.kind).collect();
    // These are the cove's, and must not turn up in the generated land.
    assert!(biomes.insert("coast".into()));
    assert!(tiles.insert("beach".into()) && tiles.insert("sea_cliff".into()));
    assert!(biomes.len() >= 7 && biomes.iter().eq(CONTENT.biomes.keys()), "{biomes:?}");
    assert!(tiles.iter().eq(CONTENT.tiles.keys()), "{tiles:?}");
    assert!(landmarks.iter().eq(CONTENT.landmarks.keys()), "{landmarks:?}");
    let pieces = CONTENT.props.keys().filter(|kind| !props.contains(kind));
    assert_eq!(
        Vec::from_iter(pieces.map(AsRef::as_ref)),
        ["door", "floor", "log_post", "log_wall", "plank_floor", "roof", "wall", "window"]
    );
}

#[test]
fn no_speed_or_heading_gets_onto_a_cliff_or_into_deep_water() {
    let mut game = start(wilds(1));
    for barred in [Footing::Cliff, Footing::DeepWater] {
        let edge = find(game.land(), barred, 0.05);
        for (turn, gait) in (0..24).zip([Gait::Sprint, Gait::Exactly(60.0)].into_iter().cycle()) {
            game.apply(&Command::Teleport(edge)).unwrap();
            let (z, x) = (turn as f32 * GOLDEN_ANGLE).sin_cos();
            for _ in 0..40 {
                walk(&mut game, [x, z], gait, 1);
                assert_eq!(footing(&game), Footing::Firm, "{:?}", game.player().position);
            }
        }
    }
}

#[test]
fn a_teleport_into_a_lake_ends_on_its_shore() {
    let mut game = start(wilds(1));
    let open_water = ChunkPos::default().around(30).find(|at| {
        at.around(1).all(|at| {
            game.land().chunk(at).faces.iter().all(|face| face.footing == Footing::DeepWater)
        })
    });
    let middle = Position::in_chunk(LevelId::default(), open_water.unwrap(), Vector3::repeat(8.0));
    game.apply(&Command::Teleport(middle)).unwrap();
    assert_eq!(footing(&game), Footing::Firm);
    assert!(
        game.player().position.offset.y < CONTENT.land.water.unwrap(),
        "it is the nearest place"
    );
}

#[test]
fn a_teleport_along_the_edges_of_chunks_always_ends_on_firm_ground() {
    let mut game = start(LevelData { seed: 1, ..Default::default() });
    for (x, z) in
        grid(-3, 3).map(|(x, z)| (100 + 7 * x, 320 + 16 * z)).chain([(-608, 128), (391, -448)])
    {
        game.apply(&Command::Teleport(place(x.into(), z.into()))).unwrap();
        let here = game.player().position;
        let (height, footing) = game.land().chunk(here.chunk).ground_at(here.offset.xz());
        assert!(
            footing == Footing::Firm && (here.offset.y - height).abs() < 0.01,
            "{x} {z}: {here:?}"
        );
    }
}

#[test]
fn a_teleport_onto_a_crate_on_a_hill_ends_beside_it() {
    let mut game = start(wilds(1));
    let mut landmarks = game.land().landmarks_around(ChunkPos::default(), 20);
    let landmark = landmarks.find(|landmark| landmark.position.offset.y > 4.0).unwrap();
    drop(landmarks);
    let at = landmark.position.moved(landmark.turn(Vector3::x() * 3.0)).point();
    game.apply(&Command::Teleport(place(at.x, at.y))).unwrap();
    assert!((game.player().position.offset.y - landmark.position.offset.y).abs() < 0.01);
}

#[test]
fn a_landmark_is_as_solid_and_as_near_at_the_edge_of_the_world_as_at_its_middle() {
    let gaps = [200, 100_000, -999_000].map(|x| {
        let mut game = Game::in_level(CONTENT.clone(), wilds(3), &format!("teleport {x} {x}")).game;
        let landmark =
            game.land().landmarks_around(game.player().position.chunk, 0).next().unwrap();
        game.apply(&Command::Teleport(landmark.position)).unwrap();
        walk(&mut game, landmark.turn(Vector3::x()).xz().into(), Gait::Walk, 90);
        let (key, _) = game.placed().find(|(key, _)| key.lot() == Some(landmark.number)).unwrap();
        game.distance_to(key)
    });
    assert!(gaps.iter().all(|gap| (gap - 0.3).abs() < 0.011), "{gaps:?}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn chunks_are_the_same_in_any_order_on_any_thread_and_meet_at_their_seams(
        seed: u64,
        // Around a corner where four landmarks' cells meet, near the start and 100 km out.
        [x, z] in [prop::sample::select(vec![-6252, -4, 4, 6252]), prop::sample::select(vec![-4, 12])],
        order in Just(Vec::from_iter(grid(-3, 2))).prop_shuffle(),
    ) {
        let (first, second, middle) = (land(seed), land(seed), ChunkPos { x, z });
        let shuffled: Vec<_> = order.par_iter().map(|(x, z)| second.chunk(middle.shifted(*x, *z))).collect();
        for (x, z) in grid(-3, 2) {
            let index = order.iter().position(|place| *place == (x, z)).unwrap();
            let [here, east, south] = [(0, 0), (1, 0), (0, 1)].map(|(east, south)| first.chunk(middle.shifted(x + east, z + south)));
            prop_assert!(here == shuffled[index]);
            let point = |chunk: &Chunk, x: i32, z: i32| chunk.points[(z * (CHUNK_TILES + 1) + x) as usize];
            for along in 0..=CHUNK_TILES {
                prop_assert_eq!(point(&here, CHUNK_TILES, along), point(&east, 0, along) + Vector3::x() * CHUNK_METRES);
                prop_assert_eq!(point(&here, along, CHUNK_TILES), point(&south, along, 0) + Vector3::z() * CHUNK_METRES);
                for beyond in -1..=1 {
                    prop_assert_eq!(here.corner(CHUNK_TILES + beyond, along), east.corner(beyond, along));
                    prop_assert_eq!(here.corner(along, CHUNK_TILES + beyond), south.corner(along, beyond));
                }
            }
        }
    }

    #[test]
    fn authored_ground_and_landmarks_are_level_dry_and_open_whatever_the_seed(seed: u64) {
        // Far enough out for any biome.
        let cabin = Pad { min: Vector2::repeat(400.0), max: Vector2::repeat(400.0), ..pad(6.0) };
        let land = Land::new(CONTENT.clone(), &LevelData { pads: vec![cabin], ..wilds(seed) });
        let landmarks = land.landmarks_around(place(400.0, 400.0).chunk, 8).map(|landmark| landmark.position);
        for middle in landmarks.chain([place(400.0, 400.0)]) {
            prop_assert!(middle.offset.y > CONTENT.land.water.unwrap());
            for at in middle.chunk.around(1).filter(|at| at.distance_to(middle.chunk, middle.offset) < 6.0) {
                let chunk = land.chunk(at);
                let is_beyond = |point: Vector3<f32>| (point - middle.relative_to(at)).xz().norm() > 6.0;
                prop_assert!(chunk.points.iter().all(|point| point.y == middle.offset.y || is_beyond(*point)));
                prop_assert!(chunk.props.iter().all(|prop| CONTENT.props[&prop.kind].blocks.is_none() || is_beyond(prop.offset)));
            }
        }
    }

    #[test]
    fn trails_can_be_walked_from_the_start_to_every_landmark(seed: u64) {
        let mut level = wilds(seed);
        let open = level.blueprints.iter().map(|(id, it)| (id.clone(), Blueprint { obstacles: Vec::new(), ..it.clone() }));
        level.blueprints = Blueprints::from_iter(open).into();
        let mut game = start(level);
        let landmarks = game.land().landmarks_around(ChunkPos::default(), 8);
        let mut unvisited: Vec<_> = landmarks.map(|landmark| landmark.position.point()).collect();
        prop_assert_eq!(unvisited.len(), 8);

        let mut reached = vec![game.player().position];
        while let Some(from) = reached.pop() {
            for mut course in game.land().trails_at(from.chunk) {
                if (course[0] - from.point()).norm() > 1.0 {
                    course.reverse();
                }
                let end = *course.last().unwrap();
                if unvisited.extract_if(.., |site| (*site - end).norm() < 0.01).count() == 0 {
                    continue;
                }
                game.apply(&Command::Teleport(from)).unwrap();
                for stop in course {
                    let arrives = (0..60).any(|_| {
                        let way = (stop - game.player().position.point()).cast::<f32>();
                        walk(&mut game, way.into(), Gait::Exactly(30.0), 1);
                        way.norm() < 0.3
                    });
                    prop_assert!(arrives, "stuck at {}", game.player().position.coordinates());
                }
                reached.push(game.player().position);
            }
        }
        prop_assert!(unvisited.is_empty(), "no trail leads to {unvisited:?}");
    }
}
