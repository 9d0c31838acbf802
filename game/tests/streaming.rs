//! The streamer, which needs no window.

use fyrox::core::{
    algebra::{Matrix4, Vector2, Vector3},
    math::frustum::Frustum,
};
use rummage::scenery::{SceneryArt, Streamer, Vision};
use rummage_harness::{poll, shipped_data};
use rummage_sim::{
    content::Content,
    world::{ChunkPos, Land},
};
use std::sync::Arc;

fn streamer() -> Streamer {
    let content = Arc::new(Content::load(&shipped_data()).unwrap());
    let art = SceneryArt::load(&shipped_data(), &content).unwrap();
    Streamer::new(Land::new(content, 1, Vec::new()).into(), art.into())
}

/// Looks straight down on 40 by 40 metres around the corner of `centre`.
fn vision(centre: ChunkPos, reach: i32) -> Vision {
    let view = Matrix4::look_at_rh(&[0.0, 50.0, 0.0].into(), &Default::default(), &Vector3::z());
    let frustum = Frustum::from_view_projection_matrix(
        Matrix4::new_orthographic(-20.0, 20.0, -20.0, 20.0, 0.0, 100.0) * view,
    )
    .unwrap();
    Vision { origin: centre, frustum, centre, reach, shadow: Vector2::zeros() }
}

fn settle(streamer: &mut Streamer, vision: &Vision) -> Vec<ChunkPos> {
    streamer.update(vision);
    poll(|| streamer.is_settled().then_some(())).unwrap();
    streamer.update(vision);
    streamer.views().map(|(at, _)| at).collect()
}

#[test]
fn chunks_follow_the_view_and_far_ones_are_let_go() {
    let mut streamer = streamer();
    let home = settle(&mut streamer, &vision(ChunkPos::default(), 8));
    assert_eq!((home.len(), streamer.missing), (16, 0));

    let away = ChunkPos { x: -500, z: 300 };
    let there = settle(&mut streamer, &vision(away, 8));
    assert_eq!(there, home.iter().map(|at| at.shifted(away.x, away.z)).collect::<Vec<_>>());
    assert_eq!(streamer.pop_outs, 0);
}

#[test]
fn too_short_a_reach_is_counted_as_pop_outs_and_holes() {
    let mut streamer = streamer();
    settle(&mut streamer, &vision(ChunkPos::default(), 8));
    assert_eq!(settle(&mut streamer, &vision(ChunkPos::default(), 1)).len(), 9);
    assert_eq!((streamer.pop_outs, streamer.missing), (7, 7));
}

#[test]
fn replaced_land_stays_in_view_until_its_successor_is_ready() {
    let mut streamer = streamer();
    let vision = vision(ChunkPos::default(), 8);
    let before = settle(&mut streamer, &vision);
    let old = streamer.views().next().unwrap().1.clone();
    streamer.replace_land(Land::new(streamer.land().content().clone(), 2, Vec::new()).into());
    streamer.update(&vision);
    assert_eq!(streamer.views().count(), before.len());
    settle(&mut streamer, &vision);
    assert_eq!(Arc::strong_count(&old), 1);
}
