//! The streamer under the game's own camera. It needs no window.

mod exposure;
mod monitor;
mod rig;

use fyrox::core::algebra::Vector2;
use rig::Rig;
use rummage::stream::*;
use rummage_sim::{Simulation, world::*};
use std::{collections::BTreeSet, sync::Arc};

/// Among the cliffs of the rocky hills, on the land of seed 1.
const HILLS: &str = "teleport 405 -80";

/// Nothing that `queue` orders is started until it returns, and then one thread does it all.
fn with_one_worker(queue: impl FnOnce() + Send) -> rayon::ThreadPool {
    let worker = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    worker.install(queue);
    worker
}

#[test]
fn no_frame_has_a_gap_while_sprinting_zooming_and_turning_over_seams() {
    for start in ["teleport 20 20", "teleport -100000 -100000", HILLS] {
        let mut rig = Rig::new();
        rig.run(start);
        rig.camera.zoom(9);
        for step in 0..24 {
            rig.settle();
            // All at once and with no warning, and further than a sprint goes in any frame.
            rig.fly(-2.0, -1.5);
            rig.camera.zoom(if step % 2 == 0 { -9 } else { 9 });
            rig.camera.turn(3);
            rig.frame();
            rig.assert_whole();
        }
    }
}

#[test]
fn loading_draws_nothing_and_a_far_chunk_returns_all_that_it_holds() {
    let mut rig = Rig::new();
    rig.run("teleport 8 8;spawn stick as stick");
    rig.frame();
    assert!(rig.streamer.pools().is_empty() && rig.streamer.gaps.holes() > 0);
    rig.settle();
    assert!(rig.streamer.pools().keys().eq(&[Kind::Ground, Kind::Scenery, Kind::Litter]));
    let chunks = rig.streamer.chunks();
    let unmarked: Vec<_> =
        chunks.keys().filter(|at| chunks[at].state() == ChunkState::Loaded).collect();
    assert!(unmarked.len() > 10 && rig.stats(&Kind::Ground).made < chunks.len() / 3);
    assert!(
        unmarked.iter().all(|at| rig.streamer.pools().keys().all(|kind| !rig.holds(kind, **at)))
    );

    rig.fly(-50_000.0, 0.0);
    rig.frame();
    assert!(rig.streamer.pools().values().all(|pool| pool.stats().active == 0));
    assert!(
        rig.sentences()
            .contains(&"litter pool took back the entry of chunk 0,0, which is far".into())
    );
    rig.settle();
    rig.assert_whole();
    let ground = rig.stats(&Kind::Ground);
    assert!(ground.reused > 0 && ground.made == ground.peak, "{ground:?}");
}

#[test]
fn chunks_are_built_nearest_first_and_never_once_they_are_not_wanted() {
    let mut rig = Rig::new();
    let _worker = with_one_worker(|| {
        rig.frame();
        rig.fly(1000.0, 0.0);
        rig.frame();
    });
    let waiting = Vec::from_iter(rig.streamer.chunks().keys().copied());
    rig.settle();
    let built = rig.streamer.journal.records().filter_map(|record| match record.happening {
        Happening::Chunk(at, ChunkStep::Built(BuildTimes { waited, .. }))
            if waiting.contains(&at) =>
        {
            Some((waited, at))
        }
        _ => None,
    });
    let mut built: Vec<_> = built.collect();
    built.sort();
    let distances =
        built.iter().map(|(_, at)| at.distance_to(rig.feet.chunk, rig.feet.offset) as u32);
    assert!(built.len() > 20 && distances.is_sorted(), "{built:?}");
    let cancelled = rig.chunks_that_were(|step| step == ChunkStep::Cancelled);
    assert!(cancelled.contains(&ChunkPos::default()) && cancelled.len() > 20);
    assert!(
        rig.chunks_that_were(|step| matches!(step, ChunkStep::Built(_))).iter().all(|at| at.x > 50)
    );
}

#[test]
fn at_a_sprint_entries_are_lent_ahead_of_need_within_the_budget_and_never_flicker() {
    let mut rig = Rig::new();
    rig.settle();
    let lent_since = |rig: &Rig, frame: u64| {
        let lent = rig.streamer.journal.records().filter_map(|record| match record.happening {
            Happening::Entry(_, _, EntryStep::Made(need) | EntryStep::Reused(need)) => {
                Some((record.frame, need))
            }
            _ => None,
        });
        lent.filter(|(at, _)| *at > frame).collect::<Vec<_>>()
    };
    let mut run = |steps: &mut dyn Iterator<Item = f32>| {
        (0..20).for_each(|_| rig.frame());
        let before = rig.streamer.journal.frame;
        for metres in steps {
            rig.fly(metres, 0.0);
            rig.settle();
        }
        lent_since(&rig, before)
    };
    let lent = run(&mut std::iter::repeat_n(-0.1, 400));
    assert!(lent.len() > 10 && lent.iter().all(|(_, need)| *need == Need::InMargin), "{lent:?}");
    assert!(
        lent.array_windows().all(|[before, after]| before.0 < after.0),
        "one a frame: {lent:?}"
    );
    assert_eq!(run(&mut [1.0, -1.0].into_iter().cycle().take(40)), []);
}

#[test]
fn a_tight_cap_takes_over_what_is_off_screen_and_a_low_one_starves_and_says_why() {
    let mut rig = Rig::new();
    rig.set("ground", 12);
    rig.run("teleport 60 -200");
    for _ in 0..40 {
        rig.fly(1.0, 0.3);
        rig.settle();
        rig.assert_whole();
    }
    let ground = rig.stats(&Kind::Ground);
    assert!(ground.taken_over > 0 && ground.starved == 0 && ground.made == 12, "{ground:?}");

    rig.set("ground", 3);
    rig.frame();
    assert!(rig.stats(&Kind::Ground).active > 3, "what is on screen stays");
    for _ in 0..50 {
        rig.fly(1.0, 0.0);
        rig.settle();
    }
    assert_eq!(rig.stats(&Kind::Ground).active, 3);
    let starving = rig.streamer.pools()[&Kind::Ground].starving().count();
    assert!(starving > 2 && rig.streamer.gaps.holes() == starving && rig.streamer.pop_outs == 0);
    let why = "ground pool is at its cap of 3 and all are on screen, so chunk ";
    assert!(rig.sentences().iter().any(|sentence| sentence.starts_with(why)));

    rig.set("ground", 40);
    rig.frame();
    rig.assert_whole();
}

#[test]
fn too_short_a_reach_is_counted_as_pop_outs_and_holes() {
    let mut rig = Rig::new();
    rig.settle();
    rig.reach = Some(0);
    rig.frame();
    assert!(rig.streamer.pop_outs > 5 && rig.streamer.gaps.holes() > 5);
}

#[test]
fn the_shipped_caps_never_starve_and_are_at_most_twice_the_worst_peak() {
    let mut rig = Rig::new();
    for (x, z) in grid(-20, 20) {
        rig.run(&format!("teleport {} {};spawn stick as s", 405 + 3 * x, 3 * z - 80));
    }
    rig.run(HILLS);
    (0..12).for_each(|_| rig.run("spawn backpack as b"));
    rig.camera.zoom(-9);
    // The third has the most lines that are drawn at the usual scale, and is as wide as any view.
    for [width, height] in
        [[1280, 720], [640, 360], [960, 539], [3840, 1078], [7680, 720], [640, 2160], [3840, 2160]]
    {
        rig.window = Vector2::new(width, height);
        for step in 0..32 {
            let (z, x) = (step as f32 * GOLDEN_ANGLE).sin_cos();
            rig.fly(x * 7.0, z * 7.0);
            rig.camera.turn(1);
            rig.settle();
            rig.assert_whole();
        }
    }
    // Between landmarks, where the most of them show at once.
    rig.window = Vector2::new(960, 539);
    for (x, z) in grid(-2, 2) {
        rig.run(&format!("teleport {} {}", 64 + 128 * x, 64 + 128 * z));
        rig.settle();
    }
    assert!(
        rig.streamer.pools().keys().filter(|kind| matches!(kind, Kind::Landmark(_))).count() > 2
    );
    for (kind, pool) in rig.streamer.pools() {
        let stats = pool.stats();
        assert!(stats.starved == 0 && stats.cap <= 2 * stats.peak, "{kind}: {stats:?}");
    }
}

#[test]
fn no_light_or_model_in_view_is_taken_away_as_the_player_walks_past() {
    let mut rig = Rig::new();
    let torch = "spawn torch as t;spawn bulb as b in t;spawn cable as c in t;spawn battery as b in t;act t turn_on";
    (0..12).for_each(|x| rig.run(&format!("teleport {} 0;{torch};spawn backpack as b", x - 6)));
    let mut modelled = BTreeSet::new();
    for _ in 0..10 {
        rig.settle();
        assert_eq!(rig.streamer.lights.len(), 12);
        modelled.extend(rig.streamer.pools().values().flat_map(Pool::held).filter_map(
            |(holder, _)| match holder {
                Holder::Item(key) => Some(key),
                Holder::Chunk(_) => None,
            },
        ));
        rig.fly(-1.0, 0.0);
    }
    assert_eq!(modelled.len(), rig.assets.content.streaming.most_models);
}

#[test]
fn a_thing_in_the_shallows_lies_on_the_water() {
    let mut rig = Rig::new();
    rig.run("teleport -180 100;spawn stick as stick");
    rig.settle();
    let water = rig.assets.content.land.water.unwrap();
    let litter = rig.streamer.chunks().values().find_map(|chunk| chunk.litter.as_ref()).unwrap();
    assert!(rig.feet.offset.y < water && litter.things[0].foot.y >= water);
}

#[test]
fn a_changed_chunk_shows_as_it_was_until_it_is_rebuilt_and_then_never_again() {
    let mut rig = Rig::new();
    rig.run("teleport -8 8");
    let at = rig.feet.chunk;
    let shown = |rig: &Rig| match &rig.streamer.pools()[&Kind::Scenery]
        .get(Holder::Chunk(at))
        .unwrap()
        .shows
    {
        Some(Shows::Mesh(_, batch)) => batch.clone(),
        _ => panic!("it shows no mesh"),
    };
    rig.settle();
    let standing = shown(&rig);
    rig.run("fell");
    rig.frame();
    assert!(Arc::ptr_eq(&shown(&rig), &standing) && rig.streamer.gaps.holes() == 0);
    rig.settle();
    let felled = shown(&rig).mesh.vertex_buffer.raw_data().to_vec();
    assert!(felled.len() < standing.mesh.vertex_buffer.raw_data().len());
    assert_eq!(Arc::strong_count(&standing), 1);

    for metres in [3000.0, -3000.0] {
        rig.fly(metres, 0.0);
        rig.settle();
    }
    assert!(shown(&rig).mesh.vertex_buffer.raw_data() == felled);
}

#[test]
fn replaced_land_stays_in_view_until_its_successor_is_ready() {
    let mut rig = Rig::new();
    rig.settle();
    let old = rig.streamer.chunks()[&ChunkPos::default()].view.clone().unwrap().ground;
    let active = rig.stats(&Kind::Ground).active;
    rig.game = Simulation::start(rig.assets.content.clone(), LevelData::default()).0;
    rig.frame();
    assert!(rig.stats(&Kind::Ground).active >= active && rig.streamer.gaps.holes() > 0);
    rig.settle();
    assert_eq!(Arc::strong_count(&old), 1);
}

#[test]
fn level_tools_stroke_shows_in_the_next_frame_and_builds_only_the_chunk_under_it() {
    let mut rig = Rig::new();
    rig.settle();
    let at = ChunkPos::default();
    let views = |rig: &Rig| {
        let all = rig.streamer.chunks().values().map(|chunk| chunk.view.clone().unwrap());
        Vec::from_iter(all.map(|view| (view.ground, view.scenery)))
    };
    for (effect, grounds) in [(Effect::Raise, 1), (Effect::Erase, 0)] {
        let (before, brush) =
            (views(&rig), Brush { effect, radius: 3.0, strength: 1.0, ..Brush::default() });
        let edits = Sweep::begin(brush, rig.game.land().clone(), [8.0, 0.0, 8.0].into()).finish();
        let level = LevelData { edits, ..rig.game.level().clone() };
        rig.game = Simulation::start(rig.assets.content.clone(), level).0;
        rig.frame();
        let after = views(&rig);
        let pairs = || before.iter().zip(&after);
        assert_eq!(pairs().filter(|(old, new)| !Arc::ptr_eq(&old.0, &new.0)).count(), grounds);
        assert_eq!(pairs().filter(|(old, new)| !Arc::ptr_eq(&old.1, &new.1)).count(), 1);
        let shown = rig.streamer.pools()[&Kind::Scenery].get(Holder::Chunk(at)).unwrap();
        let built = &rig.streamer.chunks()[&at].view.as_ref().unwrap().scenery;
        assert!(matches!(&shown.shows, Some(Shows::Mesh(_, batch)) if Arc::ptr_eq(batch, built)));
        assert!(rig.streamer.is_settled(), "nothing else is built again");
    }
}
