//! The Normal Thief: gives a mesh of leaf cards the normals of a smooth shape.

use crate::level::{NormalShape, NormalThief, Triangles};
use fyrox::{
    core::{
        algebra::Vector3,
        math::{Matrix4Ext, aabb::AxisAlignedBoundingBox},
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait, VertexWriteTrait},
            surface::{SurfaceResource, SurfaceResourceExtension},
        },
        node::Node,
    },
};
use parry3d::{query::PointQueryWithLocation, shape::TriMesh};
use rummage_sim::world::to_parry;

/// A copy of `surface`, which belongs to `node`, with the normals that `thief` asks for.
pub fn steal(
    graph: &Graph,
    node: &Node,
    surface: &SurfaceResource,
    thief: &NormalThief,
) -> SurfaceResource {
    let world = node.global_transform();
    let bounds = node.local_bounding_box().transform(&world);
    let donor = graph.try_get_node(*thief.donor).ok().and_then(|node| Donor::of(node.cast()?));
    let copy = surface.deep_clone();
    for mut vertex in copy.data_ref().vertex_buffer.modify().iter_mut() {
        let Ok(own) = vertex.read_3_f32(VertexAttributeUsage::Position) else { break };
        let point = world.transform_point(&own.into()).coords;
        let normal = match &donor {
            Some(donor) => donor.normal_near(point),
            None => shape_normal(*thief.shape, &bounds, point),
        };
        let own = (world.basis().transpose() * normal).try_normalize(1e-9);
        // A mesh with no normals has none to replace.
        let _ = vertex.write_3_f32(VertexAttributeUsage::Normal, own.unwrap_or_else(Vector3::y));
    }
    copy
}

fn shape_normal(
    shape: NormalShape,
    bounds: &AxisAlignedBoundingBox,
    point: Vector3<f32>,
) -> Vector3<f32> {
    let half = bounds.half_extents().add_scalar(1e-4);
    let in_ball = (point - bounds.center()).component_div(&half);
    let level = in_ball.xz().try_normalize(1e-6).unwrap_or_default();
    let normal = match shape {
        NormalShape::Sphere => in_ball,
        NormalShape::Dome => in_ball.xz().insert_row(1, (in_ball.y + 1.0) / 4.0),
        NormalShape::Cone => level.insert_row(1, 0.5),
    };
    normal.component_div(&half)
}

/// In the scene's coordinates.
struct Donor {
    shape: TriMesh,
    normals: Vec<Vector3<f32>>,
}

impl Donor {
    fn of(mesh: &Mesh) -> Option<Self> {
        let Triangles { points, normals, corners } = Triangles::of(mesh);
        Some(Self { shape: TriMesh::new(points, corners).ok()?, normals })
    }

    fn normal_near(&self, point: Vector3<f32>) -> Vector3<f32> {
        let (_, (triangle, place)) =
            self.shape.project_local_point_and_get_location(to_parry(point), false);
        let weights = place.barycentric_coordinates().unwrap_or([1.0; 3]);
        let corners = self.shape.indices()[triangle as usize].into_iter().zip(weights);
        corners.map(|(index, weight)| self.normals[index as usize] * weight).sum()
    }
}
