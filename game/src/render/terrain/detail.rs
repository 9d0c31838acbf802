//! Chooses the patches of a terrain to draw.

use crate::stream::Sight;
use fyrox::core::algebra::{Matrix4, Vector3};
use rummage_sim::world::{Patch, TerrainMesh, Weights};

/// How many pixels a patch may lie from the finest triangles.
const TOLERANCE: f32 = 1.0;
/// A patch's own error knows only the file's colours. Where other paint changes, its triangles may
/// be this many pixels wide.
const WIDEST_PAINTED: f32 = 10.0;
/// And so many elsewhere, since cloud and mist are worked out for each vertex.
const WIDEST: f32 = 120.0;

/// The error of each patch, with its paint as it now is.
#[derive(Default)]
pub struct Detail(Vec<f32>);

impl Detail {
    pub fn of(mesh: &TerrainMesh, weights: &[Weights]) -> Self {
        let added = |vertex: usize| {
            let own = Vector3::from_fn(|at, _| f32::from(mesh.vertices[vertex].colour[at]) / 255.0);
            [weights[vertex].shares() - own; 2]
        };
        // The least and the most that has been added under each. Children come after parents.
        let none = [Vector3::repeat(f32::MAX), Vector3::repeat(f32::MIN)];
        let mut ranges = vec![none; mesh.patches.len()];
        for (index, patch) in mesh.patches.iter().enumerate().rev() {
            let children = patch.children.iter().filter(|_| !patch.is_leaf());
            let all =
                children.map(|child| ranges[*child as usize]).chain(patch.vertices().map(added));
            ranges[index] = all.fold(none, |all, one| [all[0].inf(&one[0]), all[1].sup(&one[1])]);
        }
        let error = |(patch, [least, most]): (&Patch, [Vector3<f32>; 2])| {
            let width = 2.0 * patch.bounds().half_extents().norm()
                / (patch.triangles().len() as f32).sqrt();
            let blur = ((most - least).max() / WIDEST_PAINTED).max(1.0 / WIDEST);
            patch.error.max(width * blur * TOLERANCE)
        };
        Self(mesh.patches.iter().zip(ranges).map(error).collect())
    }

    /// For a view that is `lines` high. The nearest come first, so hidden pixels are never shaded.
    pub fn choose<'a>(
        &self,
        mesh: &'a TerrainMesh,
        to_clip: Matrix4<f32>,
        lines: i32,
    ) -> Vec<&'a Patch> {
        let (sight, depth) = (Sight::new(to_clip), to_clip.row(3).transpose());
        let pixels = to_clip.fixed_view::<1, 3>(1, 0).norm() * lines as f32 / 2.0;
        let is_fine_enough = |patch: &Patch| {
            let [min, max] =
                [patch.min, patch.max].map(|it| depth.xyz().component_mul(&Vector3::from(it)));
            let error =
                mesh.patches.element_offset(patch).map_or(patch.error, |index| self.0[index]);
            error * pixels <= TOLERANCE * (min.inf(&max).sum() + depth.w)
        };
        let mut patches = mesh.choose(|patch| sight.sees(&patch.bounds()), is_fine_enough);
        let far = |patch: &Patch| (to_clip * patch.bounds().center().push(1.0)).z;
        patches.sort_by(|a, b| far(a).total_cmp(&far(b)));
        patches
    }
}
