//! What a designer's brushes, things and settings do to the land.

use crate::{
    CONTENT, seeded, start,
    world::{block, pad, place, walk},
};
use fyrox_core::{
    algebra::{Vector2, Vector3},
    visitor::prelude::*,
};
use proptest::prelude::*;
use rummage_sim::{
    Gait,
    world::{Effect::*, *},
};
use std::sync::Arc;

const EFFECTS: [Effect; 11] =
    [Raise, Lower, Flatten, Smooth, Paint, Trail, Water, Restore, Scatter, Erase, KeepClear];

fn land(level: &LevelData) -> Arc<Land> {
    Land::new(CONTENT.clone(), level).into()
}

fn ground(level: &LevelData, [x, z]: [f64; 2]) -> (f32, Footing) {
    land(level).ground_near(place(x, z))
}

fn brush(effect: Effect, radius: f32, strength: f32) -> Brush {
    Brush { effect, radius, strength, tile: "gravel".into(), props: vec!["willow".into()], seed: 1 }
}

fn stroked(level: &LevelData, brush: Brush, [from, to]: [[f64; 2]; 2]) -> LevelData {
    let first = Vector3::new(from[0] as f32, ground(level, from).0, from[1] as f32);
    let mut sweep = Sweep::begin(brush, land(level), first);
    sweep.reach(to.into());
    LevelData { edits: sweep.finish(), ..level.clone() }
}

/// The props within 6 m of the middle of the chunk at 1, 1.
fn props(level: &LevelData) -> Vec<Prop> {
    let mut props = land(level).chunk(ChunkPos { x: 1, z: 1 }).props.clone();
    props.retain(|prop| (prop.offset.xz() - Vector2::repeat(8.0)).norm() < 6.0);
    props
}

fn woods() -> LevelData {
    LevelData { seed: 1, biomes: vec!["pine_forest".into()], ..Default::default() }
}

#[test]
fn level_tools_shape_and_paint_the_ground() {
    let (bare, line, middle) = (woods(), [[16.0, 24.0], [32.0, 24.0]], [24.0, 24.0]);
    let height = |level: &LevelData| ground(level, middle).0;
    let hill = stroked(&bare, brush(Raise, 6.0, 1.0), line);
    assert!(height(&hill) > height(&bare) + 1.0);
    assert!(height(&stroked(&bare, brush(Lower, 6.0, 1.0), line)) < height(&bare) - 1.0);
    assert_eq!(ground(&hill, [24.0, 31.0]), ground(&bare, [24.0, 31.0]));
    let flat = stroked(&hill, brush(Flatten, 5.0, 1.0), line);
    assert!((height(&flat) - ground(&hill, line[0]).0).abs() < 0.01);
    let spike = stroked(&bare, brush(Raise, 1.0, 1.0), [middle; 2]);
    assert!(height(&stroked(&spike, brush(Smooth, 4.0, 1.0), line)) < height(&spike) - 0.3);
    let painted = stroked(&bare, brush(Paint, 2.0, 1.0), line);
    assert_eq!(land(&painted).tile_at(place(24.0, 24.0)).as_ref(), "gravel");

    let river = stroked(&bare, brush(Water, 4.0, 1.0), line);
    assert_eq!(ground(&river, middle).1, Footing::DeepWater);
    let ford = stroked(&river, brush(Trail, 1.1, 1.0), [[24.0, 14.0], [24.0, 34.0]]);
    assert!((14..34).all(|z| ground(&ford, [24.1, z.into()]).1 == Footing::Firm));
    assert_eq!(land(&ford).tile_at(place(24.0, 24.0)).as_ref(), "dirt");
    assert_eq!(stroked(&ford, brush(Restore, 90.0, 1.0), line).edits, LandEdits::default());
}

#[test]
fn level_tools_scatter_by_density_and_seed_and_erase() {
    let (bare, dab) = (woods(), [[24.0; 2]; 2]);
    let willows = |level: &LevelData| {
        Vec::from_iter(props(level).into_iter().filter(|it| it.kind.as_ref() == "willow"))
    };
    let [thin, thick] = [0.3, 1.0].map(|density| stroked(&bare, brush(Scatter, 8.0, density), dab));
    assert!((1..willows(&thick).len()).contains(&willows(&thin).len()));
    assert_eq!(stroked(&thin, brush(Scatter, 8.0, 0.3), dab).edits, thin.edits);
    let reseeded = stroked(&bare, Brush { seed: 2, ..brush(Scatter, 8.0, 0.3) }, dab);
    assert_ne!(willows(&reseeded), willows(&thin));

    let half = props(&stroked(&thick, brush(Erase, 8.0, 0.5), dab)).len();
    assert!((props(&thick).len() / 4..props(&thick).len() * 3 / 4).contains(&half));
    assert_eq!(props(&stroked(&thick, brush(Erase, 8.0, 1.0), dab)), []);
    let clear = stroked(&thick, brush(KeepClear, 8.0, 1.0), dab);
    for seed in 1..6 {
        let left = props(&LevelData { seed, ..clear.clone() });
        assert!(!left.is_empty() && left.iter().all(|it| !CONTENT.props[&it.kind].is_bulky()));
    }
}

#[test]
fn level_tools_leave_each_thing_its_footing_whatever_the_seed_and_the_strokes() {
    let thing = |x: f32, floor| {
        let corner = Vector2::new(x, 24.0);
        Pad {
            min: corner.add_scalar(-0.5),
            max: corner.add_scalar(0.5),
            floor: Some(floor),
            ..pad(1.0)
        }
    };
    let pads = vec![pad(4.0), thing(20.0, 3.0), thing(24.0, 3.6)];
    let level = LevelData { pads, ..woods() };
    let level = stroked(&level, brush(Water, 9.0, 1.0), [[0.0; 2], [24.0; 2]]);
    for seed in 1..6 {
        for (at, floor) in [([3.0, 0.0], 0.0), ([20.0, 24.0], 3.0), ([24.0, 24.0], 3.6)] {
            let (height, _) = ground(&LevelData { seed, ..level.clone() }, at);
            assert!((height - floor).abs() < 0.02, "{height} at {at:?}");
        }
    }
}

#[test]
fn level_tools_things_leave_no_crack_between_chunks_that_see_different_ones() {
    let thing = |x: f32, z: f32, floor| Pad {
        min: Vector2::new(x, z),
        max: Vector2::new(x, z),
        floor: Some(floor),
        ..pad(1.0)
    };
    let pads = vec![thing(12.0, 6.0, 4.0), thing(52.0, 8.0, 1.0), thing(12.0, 10.0, 4.0)];
    let land = land(&LevelData { pads, ..woods() });
    let [west, east] = [0, 1].map(|x| land.chunk(ChunkPos { x, z: 0 }));
    assert_eq!(west.corner(CHUNK_TILES, 8), east.corner(0, 8));
}

#[test]
fn level_tools_dig_a_whole_pond_beside_a_yard_and_a_thing_on_its_bank() {
    let level = LevelData { pads: vec![pad(4.0)], ..woods() };
    let level = stroked(&level, brush(Water, 2.0, 1.0), [[10.0, 0.0]; 2]);
    let (bank, floor) = (Vector2::new(14.0, 0.0), Some(ground(&level, [14.0, 0.0]).0));
    let level = LevelData {
        pads: vec![pad(4.0), Pad { min: bank, max: bank, floor, ..pad(1.0) }],
        ..level
    };
    assert!(ground(&level, [10.0, 0.0]).0 < CONTENT.land.water.unwrap() - 0.4);

    let jetty = Pad {
        min: Vector2::new(9.0, 0.0),
        max: Vector2::new(10.0, 5.0),
        floor: Some(-1.7),
        ..pad(1.0)
    };
    let shore = |level: &LevelData| ground(level, [10.0, 5.0]);
    assert_eq!(
        shore(&LevelData { pads: [&level.pads[..], &[jetty]].concat(), ..level.clone() }),
        shore(&level)
    );
}

#[test]
fn level_tools_furniture_on_a_bank_makes_no_cliff() {
    let cliffs = |level: &LevelData| {
        let chunk = land(level).chunk(ChunkPos { x: 1, z: 1 });
        chunk.faces.iter().filter(|face| face.footing == Footing::Cliff).count()
    };
    let flat = stroked(&woods(), brush(Flatten, 24.0, 1.0), [[24.0; 2], [25.0; 2]]);
    let hill = stroked(&flat, brush(Raise, 24.0, 1.0), [[16.0, 24.0], [32.0, 24.0]]);
    let mut level = stroked(&hill, brush(Water, 2.0, 1.0), [[24.0, 10.0], [24.0, 40.0]]);
    assert_eq!(cliffs(&level), 0);
    for at in [[27.3, 20.0], [29.6, 21.2], [21.0, 26.5], [18.8, 25.0], [28.1, 27.7]] {
        let (middle, floor) = (Vector2::from(at).cast::<f32>(), ground(&level, at).0);
        let table = Pad::under(middle.add_scalar(-0.5), middle.add_scalar(0.5));
        level.pads.push(Pad { floor: Some(floor), ..table });
        assert_eq!(cliffs(&level), 0, "at {at:?}");
        assert!((ground(&level, at).0 - floor).abs() < 0.15, "at {at:?}");
    }
}

#[test]
fn level_tools_a_clearing_gives_way_to_the_bank_before_a_cabin() {
    let at = |x, open, floor, kind| Pad {
        open,
        floor: Some(floor),
        kind,
        ..Pad::under(Vector2::new(x, 24.0), Vector2::new(x, 24.0))
    };
    let pads = vec![at(20.0, 4.0, 1.0, PadKind::Clearing), at(26.0, 1.0, 3.5, PadKind::Cabin)];
    let level = LevelData { pads, ..woods() };
    let way = Vec::from_iter((40..=52).map(|half| ground(&level, [f64::from(half) / 2.0, 24.1])));
    assert!(way.iter().all(|(_, footing)| *footing == Footing::Firm), "{way:?}");
    assert!((way[0].0 - 1.0).abs() < 0.01 && (way[12].0 - 3.5).abs() < 0.01, "{way:?}");
}

#[test]
fn level_tools_a_jetty_leads_over_deep_water_and_not_into_it() {
    let yard = LevelData { pads: vec![pad(1.0)], ..woods() };
    let level = stroked(&yard, brush(Water, 4.0, 1.0), [[11.0, -20.0], [11.0, 20.0]]);
    assert_eq!(ground(&level, [11.0, 0.0]).1, Footing::DeepWater);
    let mut game =
        start(LevelData { obstacles: vec![block([7.0, 0.0, 0.0], [5.0, 0.1, 0.8])], ..level });
    for heading in [[1.0, 0.0], [1.0, 1.0]] {
        let end = walk(&mut game, heading, Gait::Walk, 360);
        assert!((11.5..12.1).contains(&end.x) && (end.y - 0.1).abs() < 0.01, "{end}");
    }
}

#[test]
fn level_tools_settings_choose_the_biomes_and_the_wind() {
    let level =
        LevelData { biomes: vec!["marsh".into(), "meadow".into()], wind: Some(0.0), ..woods() };
    let land = land(&level);
    let biomes = grid(-8, 8).map(|(x, z)| land.biome_at(place((x * 90).into(), (z * 90).into())));
    let biomes = std::collections::BTreeSet::from_iter(biomes.map(|id| id.unwrap().as_ref()));
    assert_eq!(biomes, ["marsh", "meadow"].into());
    assert_eq!(start(level).weather().wind, 0.0);
    assert!(start(woods()).weather().wind > 0.0);
}

fn to_text(edits: &LandEdits) -> String {
    let mut visitor = Visitor::new();
    edits.clone().visit("Edits", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

fn from_text(text: &str) -> LandEdits {
    let mut edits = LandEdits::default();
    edits.visit("Edits", &mut Visitor::load_ascii_from_memory(text.as_bytes()).unwrap()).unwrap();
    edits
}

#[test]
fn level_tools_name_damaged_strokes_and_keep_the_rest() {
    let level = stroked(&woods(), brush(Paint, 2.0, 1.0), [[24.0; 2]; 2]);
    let text = to_text(&level.edits).replacen("AAAAAAAA", "AAAA", 1).replace("gravel", "grovel");
    let edits = from_text(&text);
    assert_eq!(
        edits.faults(&CONTENT),
        [
            "the strokes in chunk 0, 0 are damaged",
            "there is no tile `grovel`; did you mean `gravel`?"
        ]
    );
    assert_eq!(edits.chunk_count(), level.edits.chunk_count() - 1);
    assert_eq!(from_text(&to_text(&edits)), edits);
    start(LevelData { edits, ..level });
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn level_tools_strokes_are_stored_meet_at_seams_and_outlast_the_seed(
        strokes in prop::collection::vec((0..EFFECTS.len(), 1.0..8.0_f32, any::<[[i8; 2]; 2]>()), 1..5),
    ) {
        let mut level = LevelData { seed: 1, ..Default::default() };
        for (effect, radius, ends) in strokes {
            let ends = ends.map(|end| end.map(|along| f64::from(along / 6)));
            let before = land(&level);
            level = stroked(&level, brush(EFFECTS[effect], radius, 1.0), ends);
            let after = land(&level);
            prop_assert!(after.revises(&before));
            for at in ChunkPos::default().around(4).filter(|at| !after.may_differ_at(&before, *at)) {
                prop_assert_eq!(after.chunk(at), before.chunk(at));
            }
            if EFFECTS[effect] != Restore {
                let at_corner = |level: &LevelData| {
                    let place = place(ends[0][0], ends[0][1]);
                    land(level).chunk(place.chunk).nearest_corner(place.offset.xz()).height
                };
                prop_assert!((at_corner(&level) - at_corner(&LevelData { seed: 9, ..level.clone() })).abs() < 1e-4, "it has moved");
            }
        }
        prop_assert_eq!(&from_text(&to_text(&level.edits)), &level.edits);
        let land = land(&level);
        for at in ChunkPos::default().around(2) {
            let [own, east, south] = [at, at.shifted(1, 0), at.shifted(0, 1)].map(|at| land.chunk(at));
            for along in 0..=CHUNK_TILES {
                prop_assert_eq!(own.corner(CHUNK_TILES, along), east.corner(0, along));
                prop_assert_eq!(own.corner(along, CHUNK_TILES), south.corner(along, 0));
            }
        }
    }
}
