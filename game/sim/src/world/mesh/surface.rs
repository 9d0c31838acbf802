//! A terrain's finest triangles where they lie in a level, and what a ray meets on them.

use super::TerrainMesh;
use crate::world::to_parry;
use fyrox_core::{
    algebra::{Matrix3, Matrix4, Vector2, Vector3},
    math::{Matrix4Ext, aabb::AxisAlignedBoundingBox, get_barycentric_coords},
};
use parry3d::{
    query::{Ray, RayCullingMode, RayIntersection},
    shape::SharedShape,
};
use std::{fmt, sync::Arc};

/// Two layers of ground that are closer than this, in metres, count as one.
const THINNEST: f32 = 0.02;

pub struct Surface {
    pub mesh: Arc<TerrainMesh>,
    /// From the mesh's coordinates to the level's.
    pub pose: Matrix4<f32>,
    pub bounds: AxisAlignedBoundingBox,
    pub shape: SharedShape,
    for_normals: Matrix3<f32>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub point: Vector3<f32>,
    /// The smooth one, so that a small facet is not a cliff.
    pub normal: Vector3<f32>,
    /// Each corner of its triangle, and that one's share.
    corners: [(u32, f32); 3],
}

impl Spot {
    pub(super) fn blend(&self, at_vertex: impl Fn(usize) -> Vector3<f32>) -> Vector3<f32> {
        self.corners.iter().map(|(vertex, share)| at_vertex(*vertex as usize) * *share).sum()
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.mesh.fmt(f)
    }
}

impl Surface {
    /// `None` if `pose` flattens it.
    pub fn new(mesh: Arc<TerrainMesh>, pose: Matrix4<f32>) -> Option<Self> {
        let for_normals = pose.basis().try_inverse()?.transpose();
        let placed =
            mesh.vertices.iter().map(|it| pose.transform_point(&it.position.into()).coords);
        let points: Vec<_> = placed.collect();
        let bounds = AxisAlignedBoundingBox::from_points(&points);
        let points = points.into_iter().map(to_parry).collect();
        let shape = SharedShape::trimesh(points, mesh.triangles[..mesh.finest].to_vec()).ok()?;
        Some(Self { mesh, pose, bounds, shape, for_normals })
    }

    pub fn point(&self, vertex: usize) -> Vector3<f32> {
        self.pose.transform_point(&self.mesh.vertices[vertex].position.into()).coords
    }

    pub fn normal(&self, vertex: usize) -> Vector3<f32> {
        (self.for_normals * Vector3::from(self.mesh.vertices[vertex].unpack_normal())).normalize()
    }

    /// The first place, facing either way, on the line from `from` to `from + way`.
    pub fn cast(&self, from: Vector3<f32>, way: Vector3<f32>) -> Option<Spot> {
        let ray = Ray::new(to_parry(from), to_parry(way));
        Some(self.spot(from, way, self.shape.cast_local_ray_and_get_normal(&ray, 1.0, false)?))
    }

    /// The same among faces that are turned towards `from`, so that a face with another on its
    /// back is never missed.
    fn cast_on_fronts(&self, from: Vector3<f32>, way: Vector3<f32>) -> Option<Spot> {
        let ray = Ray::new(to_parry(from), to_parry(way));
        let backs = match self.for_normals.determinant() > 0.0 {
            true => RayCullingMode::IgnoreBackfaces,
            false => RayCullingMode::IgnoreFrontfaces,
        };
        Some(self.spot(
            from,
            way,
            self.shape.as_trimesh()?.cast_local_ray_with_culling(&ray, 1.0, backs)?,
        ))
    }

    fn spot(&self, from: Vector3<f32>, way: Vector3<f32>, hit: RayIntersection) -> Spot {
        let triangle = self.mesh.triangles[hit.subshape as usize];
        let point = from + way * hit.time_of_impact;
        let [a, b, c] = triangle.map(|vertex| self.point(vertex as usize));
        let shares: [f32; 3] = get_barycentric_coords(&point, &a, &b, &c).into();
        // A sliver has no exact ones.
        let shares =
            Vector3::from(shares).map(|share| if share > 0.0 { share.min(1.0) } else { 1e-6 });
        let corners = [0, 1, 2].map(|corner| (triangle[corner], shares[corner] / shares.sum()));
        let spot = Spot { point, normal: Vector3::y(), corners };
        Spot { normal: spot.blend(|vertex| self.normal(vertex)).normalize(), ..spot }
    }

    /// Each place at this x and z that faces up, from `height` down.
    pub fn column(&self, place: Vector2<f32>, height: f32) -> impl Iterator<Item = Spot> {
        let mut from = height.min(self.bounds.max.y + 1.0);
        std::iter::from_fn(move || {
            let way = Vector3::y() * (self.bounds.min.y - 1.0 - from).min(0.0);
            // A ray exactly along an edge can slip between two triangles.
            let spot = [place, place + Vector2::new(1e-3, 2e-3)]
                .into_iter()
                .find_map(|place| self.cast_on_fronts(place.insert_row(1, from), way))?;
            from = (spot.point.y.min(from) - THINNEST).next_down();
            Some(spot)
        })
    }
}
