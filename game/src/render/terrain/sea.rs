//! The sea beyond a terrain's edge: a deep, flat bed that is drawn along with the terrain.

use crate::stream::Sight;
use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::{Matrix4Ext, TriangleDefinition, aabb::AxisAlignedBoundingBox},
};
use rummage_sim::world::{MeshGround, TerrainVertex, grid};

/// All in metres. No view from the terrain reaches past the margin.
const MARGIN: f32 = 80.0;
const DEPTH: f32 = 4.0;
/// Cloud and mist are worked out for each vertex.
const CELL: f32 = 6.0;
const MOST_CELLS: f32 = 96.0;

#[derive(Default)]
pub(super) struct OpenSea {
    /// They follow the terrain's own, in the same coordinates.
    pub vertices: Vec<TerrainVertex>,
    /// Each with its box in the level.
    cells: Vec<(AxisAlignedBoundingBox, [TriangleDefinition; 2])>,
}

impl OpenSea {
    pub fn around(ground: &MeshGround) -> Self {
        let surface = &ground.surface;
        let Some((water, to_own)) = ground.cover.water.zip(surface.pose.try_inverse()) else {
            return Self::default();
        };
        let corner = surface.bounds.min.xz().add_scalar(-MARGIN);
        let size = (surface.bounds.max.xz() - corner).add_scalar(MARGIN);
        let cells = (size.max() / CELL).min(MOST_CELLS) as i32;
        let place = |(x, z)| corner + size.component_mul(&Vector2::new(x, z).cast()) / cells as f32;
        let up = (surface.pose.basis().transpose() * Vector3::y()).normalize();
        let vertex = |at| TerrainVertex {
            position: to_own.transform_point(&place(at).insert_row(1, water - DEPTH).into()).into(),
            normal: TerrainVertex::pack_normal(up.into()),
            ..TerrainVertex::default()
        };
        // Under dry land it would show through the hole over a cave.
        let is_dry = |at| ground.below(place(at), f32::MAX).next().is_some_and(|it| it.is_dry());
        let dry: Vec<_> = grid(0, cells).map(is_dry).collect();
        let first = surface.mesh.vertices.len() as u32;
        let wet = grid(0, cells - 1).filter_map(|(x, z)| {
            let own = [0, 1, cells + 1, cells + 2].map(|step| (z * (cells + 1) + x + step) as u32);
            let [a, b, c, d] = own.map(|index| first + index);
            let (min, max) = (place((x, z)), place((x + 1, z + 1)));
            let (min, max) = (min.insert_row(1, water - DEPTH), max.insert_row(1, water));
            let triangles = [[a, c, d], [a, d, b]].map(TriangleDefinition);
            let is_hidden = own.iter().all(|index| dry[*index as usize]);
            (!is_hidden).then_some((AxisAlignedBoundingBox { min, max }, triangles))
        });
        Self { cells: wet.collect(), vertices: grid(0, cells).map(vertex).collect() }
    }

    pub fn seen(&self, sight: Sight) -> impl Iterator<Item = TriangleDefinition> {
        self.cells.iter().filter(move |(bounds, _)| sight.sees(bounds)).flat_map(|cell| cell.1)
    }
}
