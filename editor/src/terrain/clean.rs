//! Welds the pieces of a file into one surface, and drops triangles that have no area.

use super::{
    Outcome, Progress,
    soup::{Mesh, Vertex},
};
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use rustc_hash::FxHashMap;

/// The widest gap between two pieces that is closed, as a share of the furthest coordinate. It is
/// some tens of a float's steps, which covers the rounding of transforms and of text.
const GAP: f32 = 4e-6;

/// Vertices at one place stay apart only where the paint or the file's lightmap has an edge.
pub fn weld(mut mesh: Mesh, bounds: &AxisAlignedBoundingBox, progress: &Progress) -> Outcome<Mesh> {
    progress.begin("Welding", 3)?;
    merge_equal(&mut mesh);
    progress.advance(1)?;
    // Far from the origin, that share could be wider than a triangle.
    let gap =
        (bounds.min.amax().max(bounds.max.amax()) * GAP).min(bounds.half_extents().max() / 1e4);
    if close_gaps(&mut mesh, gap.max(f32::MIN_POSITIVE)) {
        merge_equal(&mut mesh);
    }
    progress.advance(1)?;
    let mut triangles = std::mem::take(&mut mesh.triangles);
    triangles.retain(|triangle| mesh.normal(*triangle) != Vector3::zeros());
    Ok(Mesh { triangles, ..mesh })
}

fn merge_equal(mesh: &mut Mesh) {
    let (count, remap) = meshopt::generate_vertex_remap(&mesh.vertices, None);
    if count < mesh.vertices.len() {
        mesh.vertices = meshopt::remap_vertex_buffer::<Vertex>(&mesh.vertices, count, &remap);
        mesh.triangles.as_flattened_mut().iter_mut().for_each(|it| *it = remap[*it as usize]);
    }
}

/// Moves each vertex on an open edge onto another that is within `gap`. Returns whether any moved.
fn close_gaps(mesh: &mut Mesh, gap: f32) -> bool {
    // Inside a surface each neighbour is once ahead of a vertex and once behind, so they cancel.
    let mut balance = vec![0u32; mesh.vertices.len()];
    for &[a, b, c] in &mesh.triangles {
        for (own, ahead, behind) in [(a, b, c), (b, c, a), (c, a, b)] {
            balance[own as usize] ^= ahead ^ behind;
        }
    }
    let (mut cells, mut has_moved) = (FxHashMap::<[i64; 3], Vec<Vector3<f32>>>::default(), false);
    for (vertex, _) in mesh.vertices.iter_mut().zip(balance).filter(|(_, balance)| *balance != 0) {
        let point = Vector3::from(vertex.position);
        // Cells are twice the gap wide, so all that is near lies in the eight around one corner.
        let cell =
            |shift: Vector3<f32>| ((point + shift) / (2.0 * gap)).map(|it| it.floor() as i64);
        let corners = (0..8).map(|bits| Vector3::from_fn(|axis, _| [-gap, gap][bits >> axis & 1]));
        let mut near = corners.filter_map(|it| cells.get(cell(it).as_slice())).flatten();
        match near.find(|other| (*other - point).amax() <= gap) {
            Some(other) => {
                has_moved |= *other != point;
                vertex.position = (*other).into();
            }
            None => cells.entry(cell(Vector3::zeros()).into()).or_default().push(point),
        }
    }
    has_moved
}
