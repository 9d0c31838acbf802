//! Gathers the engine's meshes into one list of triangles.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        math::Matrix4Ext,
    },
    scene::mesh::{
        Mesh,
        buffer::{VertexAttributeUsage, VertexReadTrait},
        surface::SurfaceResource,
    },
};
use parry3d::math::Vector;
use rummage_sim::world::to_parry;

/// In the scene's coordinates.
#[derive(Default)]
pub struct Triangles {
    pub points: Vec<Vector>,
    pub normals: Vec<Vector3<f32>>,
    pub corners: Vec<[u32; 3]>,
}

impl Triangles {
    pub fn of(mesh: &Mesh) -> Self {
        let mut all = Self::default();
        mesh.surfaces().iter().for_each(|it| all.add(it.data_ref(), &mesh.global_transform()));
        all
    }

    pub fn add(&mut self, surface: &SurfaceResource, world: &Matrix4<f32>) {
        let state = surface.state();
        let Some(data) = state.data_ref() else { return };
        let for_normals = world.basis().try_inverse().unwrap_or_default().transpose();
        let first = self.points.len() as u32;
        for vertex in data.vertex_buffer.iter() {
            let [point, normal] = [VertexAttributeUsage::Position, VertexAttributeUsage::Normal]
                .map(|usage| vertex.read_3_f32(usage).unwrap_or_default());
            self.points.push(to_parry(world.transform_point(&point.into()).coords));
            self.normals.push(for_normals * normal);
        }
        self.corners.extend(data.geometry_buffer.iter().map(|it| it.0.map(|index| first + index)));
    }
}
