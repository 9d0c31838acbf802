//! The triangles that meet at each place of a mesh, and the normals that follow from them.
//!
//! A file's own normals are not read. They would not fit the simplified mesh, and a flat-shaded
//! file's would make every edge a seam that cannot be simplified.

use crate::terrain::soup::{Mesh, Triangle};
use fyrox::core::algebra::Vector3;
use rayon::prelude::*;
use rummage_sim::world::TerrainVertex;

/// The cosine of the angle between two faces from which their edge is sharp.
const CREASE: f32 = 0.55;
/// A normal is made of at most this many faces, however many meet at its vertex.
const MOST_BLENDED: usize = 64;

pub struct Fans {
    /// Each triangle, with one number for all the vertices at one place.
    pub places: Vec<Triangle>,
    /// Each triangle's normal and area.
    pub faces: Vec<(Vector3<f32>, f32)>,
    /// Where each place's triangles begin in `members`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Fans {
    pub fn of(mesh: &Mesh) -> Self {
        let places = mesh.by_place();
        let mut starts = vec![0; mesh.vertices.len() + 1];
        places.as_flattened().iter().for_each(|place| starts[*place as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut members = vec![0; total as usize];
        for (corner, place) in places.as_flattened().iter().enumerate() {
            starts[*place as usize] -= 1;
            members[starts[*place as usize] as usize] = (corner / 3) as u32;
        }
        let face = |triangle: &Triangle| {
            let normal = mesh.normal(*triangle);
            (normal.try_normalize(0.0).unwrap_or_else(Vector3::y), normal.norm() / 2.0)
        };
        Self { places, faces: mesh.triangles.par_iter().map(face).collect(), starts, members }
    }

    pub fn around(&self, place: u32) -> &[u32] {
        let [start, end] = [place, place + 1].map(|it| self.starts[it as usize] as usize);
        &self.members[start..end]
    }

    pub fn corner_normals(&self) -> Vec<[[u8; 4]; 3]> {
        let normal = |own: Vector3<f32>, place| {
            let faces = self.around(place).iter().take(MOST_BLENDED);
            let faces = faces.map(|triangle| self.faces[*triangle as usize]);
            let smooth = faces.filter(|(normal, _)| normal.dot(&own) > CREASE);
            let sum: Vector3<f32> = smooth.map(|(normal, area)| normal * area).sum();
            TerrainVertex::pack_normal(sum.try_normalize(0.0).unwrap_or(own).into())
        };
        let triangles = self.places.par_iter().zip(&self.faces);
        triangles.map(|(places, face)| places.map(|place| normal(face.0, place))).collect()
    }
}
