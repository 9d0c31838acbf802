//! Simplifies with meshopt, which keeps the outline, closed seams and painted edges, and then
//! measures how far the result strays.

use super::{
    Outcome, Progress,
    soup::{Mesh, Triangle, order_by_halves, split},
};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use parry3d::{
    math::Vector,
    query::{PointQuery, PointQueryWithLocation},
    shape::TriMesh,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The most triangles that are simplified together at first. So many stay in a core's cache.
const BLOCK: usize = 16_384;
/// One block in this many is tried alone, to learn what error the budget will need.
const SAMPLED: usize = 12;
/// How much more than the budget the blocks aim at. The rest goes where it is missed least.
const SPARE: f32 = 1.4;
/// Recolouring a triangle counts as moving it by this share of its width.
const PAINT: [f32; 3] = [0.25; 3];
const TRIES: usize = 5;

#[derive(Clone, Copy)]
pub struct Goal {
    pub budget: usize,
    /// It wins over the budget.
    pub error: Option<f32>,
}

/// Returns the triangles that are left, and meshopt's estimate of their error. Their outline stays.
pub fn part(
    triangles: &[Triangle],
    vertex: impl Fn(usize) -> ([f32; 3], [u8; 4]),
    (budget, error): (usize, f32),
    options: SimplifyOptions,
) -> (Vec<Triangle>, f32) {
    // meshopt's time grows with all the vertices that it is given, used or not.
    let (mut numbers, mut used) = (FxHashMap::default(), Vec::new());
    numbers.reserve(triangles.len() * 2 / 3);
    let renumber = |old: &u32| {
        *numbers.entry(*old).or_insert_with(|| {
            used.push(*old);
            used.len() as u32 - 1
        })
    };
    let corners: Vec<u32> = triangles.as_flattened().iter().map(renumber).collect();
    let (points, colours): (Vec<_>, Vec<_>) = used.iter().map(|old| vertex(*old as usize)).unzip();
    let paint: Vec<_> =
        colours.iter().map(|it| [0, 1, 2].map(|c| f32::from(it[c]) / 255.0)).collect();
    let is_plain = colours.iter().all(|colour| *colour == colours[0]);
    let mut estimate = 0.0;
    let left = meshopt::simplify_with_attributes_and_locks(
        &corners,
        &VertexDataAdapter::new(bytemuck::cast_slice(&points), 12, 0).expect("they are all points"),
        paint.as_flattened(),
        if is_plain { &[] } else { &PAINT },
        12,
        &vec![false; used.len()],
        3 * budget.clamp(1, triangles.len()),
        error,
        options | SimplifyOptions::LockBorder | SimplifyOptions::ErrorAbsolute,
        Some(&mut estimate),
    );
    let left = left.as_chunks().0.iter().map(|it: &Triangle| it.map(|new| used[new as usize]));
    match Vec::from_iter(left) {
        // A small closed shape can collapse to nothing.
        none if none.is_empty() => (triangles.to_vec(), 0.0),
        left => (left, estimate),
    }
}

/// `None` if `mesh` has to stay as it is. Its triangles are put in another order.
pub fn to(goal: Goal, mesh: &mut Mesh, progress: &Progress) -> Outcome<Option<Mesh>> {
    if goal.budget >= mesh.triangles.len() {
        return Ok(None);
    }
    order_by_halves(mesh, BLOCK);
    let simplified = |limit| -> Outcome<Mesh> {
        let mut triangles = in_blocks(mesh, goal.budget, limit, progress)?;
        let used = split(&mut triangles, mesh.vertices.len(), |_, _| ());
        Ok(Mesh { vertices: used.iter().map(|it| mesh.vertices[it.0]).collect(), triangles })
    };
    let Some(allowed) = goal.error else { return simplified(None).map(Some) };
    // meshopt's error is a mean over a neighbourhood, so the limit that gives ours is searched for.
    let (mut best, mut limit) = (None, allowed / 3.0);
    for _ in 0..TRIES {
        let simple = simplified(Some(limit))?;
        let error = furthest(mesh, &simple, progress)?;
        let is_done =
            error > allowed / 2.0 || error == 0.0 || simple.triangles.len() <= goal.budget;
        if error <= allowed {
            best = Some(simple);
            if is_done {
                break;
            }
        }
        limit *= (0.75 * allowed / error).min(4.0);
    }
    Ok(best)
}

/// The parts of at most [`BLOCK`] that `order_by_halves` made.
fn blocks(triangles: &[Triangle]) -> Vec<&[Triangle]> {
    let (first, second) = triangles.split_at(triangles.len() / 2);
    if triangles.len() > BLOCK { [blocks(first), blocks(second)].concat() } else { vec![triangles] }
}

/// On all cores, a block at a time, and then as a whole, which also thins the blocks' edges.
fn in_blocks(
    mesh: &Mesh,
    budget: usize,
    limit: Option<f32>,
    progress: &Progress,
) -> Outcome<Vec<Triangle>> {
    let (blocks, share) = (blocks(&mesh.triangles), budget as f32 / mesh.triangles.len() as f32);
    progress.begin("Simplifying", blocks.len() * 5 / 4)?;
    // Paint lies on vertices, so level ground keeps some. That counts as error to meshopt, and
    // under a limit it would keep them all.
    let spread = limit.map_or(SimplifyOptions::RegularizeLight, |_| SimplifyOptions::None);
    let limit = limit.unwrap_or(f32::MAX);
    let vertex = |index: usize| (mesh.vertices[index].position, mesh.vertices[index].colour);
    let thin = |block: &[Triangle], share: f32, error| {
        part(block, vertex, ((block.len() as f32 * share).ceil() as usize, error), spread)
    };
    let samples = blocks.par_iter().step_by(SAMPLED);
    let mut errors: Vec<_> = samples.map(|block| thin(block, share * SPARE, limit).1).collect();
    errors.sort_by(f32::total_cmp);
    let usual = errors[errors.len() / 2];
    let thinned =
        blocks.par_iter().map(|it| progress.advance(1).map(|()| thin(it, share, usual).0));
    let thinned = thinned.collect::<Outcome<Vec<_>>>()?.concat();
    Ok(part(&thinned, vertex, (budget, limit), spread).0)
}

/// The furthest that a vertex of `mesh` lies from `simple`.
pub fn furthest(mesh: &Mesh, simple: &Mesh, progress: &Progress) -> Outcome<f32> {
    const BATCH: usize = 32_768;
    let points = simple.vertices.iter().map(|it| Vector::from_array(it.position)).collect();
    let surface = TriMesh::new(points, simple.triangles.clone()).map_err(|it| it.to_string())?;
    let mut is_used = vec![false; mesh.vertices.len()];
    mesh.triangles.as_flattened().iter().for_each(|corner| is_used[*corner as usize] = true);
    let batches = mesh.vertices.par_chunks(BATCH).zip(is_used.par_chunks(BATCH));
    let worst = batches.map(|(vertices, is_used)| {
        let (mut worst, mut last) = (0.0, surface.triangle(0));
        for (vertex, _) in vertices.iter().zip(is_used).filter(|(_, is_used)| **is_used) {
            let point = Vector::from_array(vertex.position);
            // Most lie near enough to their neighbour's triangle, and then need no search.
            if last.distance_to_local_point(point, true) > worst {
                let (nearest, (index, _)) =
                    surface.project_local_point_and_get_location(point, true);
                (worst, last) = (nearest.point.distance(point).max(worst), surface.triangle(index));
            }
        }
        progress.advance(0).map(|()| worst)
    });
    worst.try_reduce(|| 0.0, |a, b| Ok(a.max(b)))
}
