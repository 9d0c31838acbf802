//! Builds the tree of patches. Each level has about half the triangles of the one below.

use crate::terrain::{Outcome, Progress, simplify, soup::Triangle};
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use meshopt::SimplifyOptions;
use rummage_sim::world::{Patch, TerrainMesh};
use std::ops::Range;

/// The most triangles in a patch without children. A view leaves out whole patches.
pub const LEAF: usize = 256;
/// A copy that keeps more than this share of its children's triangles is not worth storing.
const WORTHWHILE: f32 = 0.85;

struct Branch {
    bounds: AxisAlignedBoundingBox,
    error: f32,
    /// Of the finest triangles.
    covers: Range<usize>,
    /// The fewest that stand for it, and whether those are a new copy.
    triangles: Vec<Triangle>,
    is_copy: bool,
    children: Option<Box<[Branch; 2]>>,
}

/// The triangles must be ordered by halves, and the vertices by their first use.
pub fn add(mesh: &mut TerrainMesh, progress: &Progress) -> Outcome {
    progress.begin("Making levels of detail", mesh.finest)?;
    let root = branch(mesh, 0..mesh.finest, progress)?;
    store(root, mesh, &mut 0);
    Ok(())
}

fn branch(mesh: &TerrainMesh, covers: Range<usize>, progress: &Progress) -> Outcome<Branch> {
    let vertex = |index: usize| (mesh.vertices[index].position, mesh.vertices[index].colour);
    if covers.len() <= LEAF {
        progress.advance(covers.len())?;
        let (triangles, mut bounds) = (mesh.triangles[covers.clone()].to_vec(), Default::default());
        for corner in triangles.as_flattened() {
            AxisAlignedBoundingBox::add_point(
                &mut bounds,
                Vector3::from(vertex(*corner as usize).0),
            );
        }
        return Ok(Branch {
            bounds,
            error: 0.0,
            covers,
            triangles,
            is_copy: false,
            children: None,
        });
    }
    let middle = covers.start + covers.len() / 2;
    let (first, second) = rayon::join(
        || branch(mesh, covers.start..middle, progress),
        || branch(mesh, middle..covers.end, progress),
    );
    let mut children = [first?, second?];
    let both = [&children[0].triangles[..], &children[1].triangles].concat();
    children.iter_mut().filter(|it| !it.is_copy).for_each(|child| child.triangles = Vec::new());
    let (fewer, error) =
        simplify::part(&both, vertex, (both.len() / 2, f32::MAX), SimplifyOptions::None);
    let is_copy = (fewer.len() as f32) < both.len() as f32 * WORTHWHILE;
    let mut bounds = children[0].bounds;
    bounds.add_box(children[1].bounds);
    Ok(Branch {
        bounds,
        error: children[0].error.max(children[1].error) + if is_copy { error } else { 0.0 },
        covers,
        triangles: if is_copy { fewer } else { both },
        is_copy,
        children: Some(children.into()),
    })
}

/// Returns the number of its patch. `owned` counts the vertices that earlier patches have.
fn store(branch: Branch, mesh: &mut TerrainMesh, owned: &mut u32) -> u32 {
    let (number, first) = (mesh.patches.len(), mesh.triangles.len() as u32);
    let (min, max) = (branch.bounds.min.into(), branch.bounds.max.into());
    let mut patch = Patch { min, max, error: branch.error, ..Patch::default() };
    mesh.patches.push(patch);
    if let Some(children) = branch.children {
        match branch.is_copy {
            true => mesh.triangles.extend(branch.triangles),
            false => patch.error = f32::INFINITY,
        }
        patch.triangles = [first, mesh.triangles.len() as u32];
        patch.children = children.map(|child| store(child, mesh, owned));
    } else {
        patch.triangles = [branch.covers.start, branch.covers.end].map(|index| index as u32);
        let corners = mesh.triangles[branch.covers].as_flattened();
        patch.vertices = [*owned, corners.iter().fold(*owned, |end, corner| end.max(corner + 1))];
        *owned = patch.vertices[1];
    }
    mesh.patches[number] = patch;
    number as u32
}
