//! Which triangles of a chunk are left out.

use crate::rig::Rig;
use fyrox::{
    core::{algebra::Vector3, math::ray::Ray},
    scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait},
};
use rummage::scenery::{TURNS, camera_rotation};
use rummage_sim::world::{ChunkPos, grid};

#[test]
fn a_crowded_chunk_leaves_out_many_triangles_but_none_that_a_ray_meets_first() {
    let mut rig = Rig::new();
    rig.run("teleport -3 -3");
    let kinds = ["log_wall", "log_post", "plank_floor"].into_iter().cycle();
    for ((x, z), kind) in grid(1, 18).zip(kinds) {
        // As close together as those of `bench --clutter 20000`.
        rig.run(&format!("place {kind} {} {} {}", x as f32 * 0.88, z as f32 * 0.88, x * z * 30));
    }
    rig.settle();
    let batch = rig.streamer.chunks()[&ChunkPos::default()].view.clone().unwrap().scenery;
    let anchor = |index: u32| {
        batch
            .mesh
            .vertex_buffer
            .get(index as usize)
            .unwrap()
            .read_3_f32(VertexAttributeUsage::Position)
            .unwrap()
    };
    let triangles = batch.parts.iter().flat_map(|part| batch.triangles_of(part));
    let solids: Vec<_> = triangles
        .map(|(corners, exposure)| (corners.0.map(anchor), exposure))
        .filter(|([a, b, _], _)| a != b)
        .collect();
    for turn in 0..TURNS {
        let facing: Vec<_> = solids.iter().filter(|(_, it)| it.faces >> turn & 1 == 1).collect();
        let hidden = facing.iter().filter(|(_, it)| it.shows >> turn & 1 == 0).count();
        assert!(
            facing.len() < solids.len() * 3 / 4 && hidden > facing.len() / 8,
            "{hidden} of {}",
            facing.len()
        );
        let gaze = camera_rotation(turn.into()) * Vector3::z() * -60.0;
        for (x, z) in grid(0, 30) {
            let ray = Ray::new(Vector3::new(x as f32, 0.0, z as f32) * 0.517 - gaze / 2.0, gaze);
            let fronts =
                solids.iter().filter(|([a, b, c], _)| (b - a).cross(&(c - a)).dot(&gaze) < 0.0);
            let hits = fronts
                .filter_map(|(corners, it)| Some((ray.triangle_intersection(corners)?.0, it)));
            let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
            assert!(
                first.is_none_or(|(_, it)| it.shows >> turn & 1 == 1),
                "turn {turn}, at {x} {z}"
            );
        }
    }
}
