//! Measures the speed that a gait was drawn for, so that no model needs a number typed beside it.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{animation::prelude::*, graph::Graph, node::Node},
};

const SAMPLES: usize = 96;
/// A foot within this many metres of its lowest is on the ground.
const PLANTED: f32 = 0.015;

/// How fast the planted feet move back, in metres a second. Their bones' names begin `foot_`.
pub fn speed(graph: &mut Graph, root: Handle<Node>, clip: &Animation) -> Option<f32> {
    let feet = graph.traverse_iter(root).filter(|(_, node)| node.name().starts_with("foot_"));
    let feet: Vec<_> = feet.map(|(handle, _)| handle).collect();
    let (mut clip, mut paths) = (clip.clone(), vec![Vec::<Vector3<f32>>::new(); feet.len()]);
    let seconds = clip.length() / SAMPLES as f32;
    for _ in 0..=SAMPLES {
        clip.tick(seconds);
        clip.pose().apply(graph);
        graph.update_hierarchical_data_for_descendants(root);
        feet.iter()
            .zip(&mut paths)
            .for_each(|(foot, path)| path.push(graph[*foot].global_position()));
    }
    let ahead = graph[root].look_vector().try_normalize(1e-6)?;
    let moves = paths.iter().flat_map(|path| {
        let ground = path.iter().map(|at| at.y).fold(f32::MAX, f32::min) + PLANTED;
        let planted = path.array_windows().filter(move |[from, to]| from.y.max(to.y) < ground);
        planted.map(|[from, to]| (from - to).dot(&ahead) / seconds)
    });
    let mut speeds: Vec<_> = moves.collect();
    speeds.sort_by(f32::total_cmp);
    speeds.get(speeds.len() / 2).copied().filter(|speed| *speed > 0.1)
}
