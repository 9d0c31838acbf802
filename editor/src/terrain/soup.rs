//! A file's triangles in one list, in metres with Y up, and the few things that every step does to
//! such a list.

use super::{Outcome, raster};
use bytemuck::{Pod, Zeroable};
use fyrox::core::{
    algebra::{Matrix4, Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use meshopt::VertexDataAdapter;
use rayon::prelude::*;
use rummage_sim::world::MAX_METRES;
use rustc_hash::FxHashSet;

pub const MOST_TRIANGLES: usize = 40_000_000;
const MOST_VERTICES: usize = 3 * MOST_TRIANGLES;
/// Each part of a colour that counts as white is at least this.
const WHITE: f32 = 0.99;

pub type Triangle = [u32; 3];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    /// As in a `TerrainVertex`.
    pub colour: [u8; 4],
    /// The file's second UV, and the number of the piece that has it. With none, both are zero.
    pub lightmap: [f32; 2],
    pub sheet: u32,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
}

/// One mesh as a file stores it.
#[derive(Default)]
pub struct Piece {
    pub positions: Vec<[f32; 3]>,
    /// Both have one for each position, or are empty.
    pub colours: Vec<[f32; 3]>,
    pub lightmap: Vec<[f32; 2]>,
    pub triangles: Vec<Triangle>,
    pub is_srgb: bool,
}

#[derive(Default)]
pub struct Soup {
    pub mesh: Mesh,
    pub bounds: AxisAlignedBoundingBox,
    colour_sum: Vector3<f64>,
    colours: usize,
    sheets: u32,
}

/// Refuses what is too large. Call it before reading any of it.
pub fn admit(triangles: usize, vertices: usize) -> Outcome {
    let counts = [(triangles, MOST_TRIANGLES, "triangles"), (vertices, MOST_VERTICES, "vertices")];
    match counts.into_iter().find(|(count, most, _)| count > most) {
        Some((count, most, things)) => {
            Err(format!("has {count} {things}, and the limit is {most}"))
        }
        None => Ok(()),
    }
}

impl Piece {
    /// A second set may be meant for a detail texture, and then it repeats or overlaps.
    fn has_lightmap(&self) -> bool {
        const SIDE: f32 = 256.0;
        let is_inside = |part: &f32| (-0.01..=1.01).contains(part);
        if self.lightmap.is_empty() || !self.lightmap.as_flattened().iter().all(is_inside) {
            return false;
        }
        let flat = |it: &Triangle| it.map(|at| Vector2::from(self.lightmap[at as usize]) * SIDE);
        let texels = self.triangles.iter().flat_map(|it| raster::texels(flat(it), 0.0));
        let mut covered = FxHashSet::default();
        let again =
            texels.filter(|texel| !covered.insert(texel.at)).take(SIDE.powi(2) as usize).count();
        // A stray triangle or two may be out of place.
        again * 50 < covered.len()
    }

    fn weights(&self, colour: [f32; 3]) -> [u8; 4] {
        let mut weights =
            Vector3::from(colour).map(|part| if part > 0.0 { part.min(1e6) } else { 0.0 });
        if self.is_srgb {
            weights = weights.map(srgb_to_linear);
        }
        (weights / weights.sum().max(1.0)).map(|it| (it * 255.0).round() as u8).push(255).into()
    }
}

fn srgb_to_linear(part: f32) -> f32 {
    if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
}

impl Soup {
    pub fn add(&mut self, piece: &Piece, pose: &Matrix4<f64>) -> Outcome {
        let count = piece.positions.len();
        if piece.triangles.as_flattened().iter().any(|corner| *corner as usize >= count) {
            return Err("has a triangle that names a vertex that is not there".into());
        }
        if [piece.colours.len(), piece.lightmap.len()].iter().any(|it| ![0, count].contains(it)) {
            return Err("has a mesh with more or fewer colours or UVs than vertices".into());
        }
        let is_painted = piece.colours.as_flattened().iter().any(|part| *part < WHITE);
        let has_lightmap = piece.has_lightmap();
        self.sheets += 1;
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.reserve(count);
        for (index, position) in piece.positions.iter().enumerate() {
            let mut vertex = Vertex { position: self.place(*position, pose)?, ..Vertex::default() };
            if is_painted {
                vertex.colour = piece.weights(piece.colours[index]);
            }
            if has_lightmap {
                (vertex.lightmap, vertex.sheet) = (piece.lightmap[index], self.sheets);
            }
            self.mesh.vertices.push(vertex);
        }
        self.colour_sum +=
            piece.colours.iter().map(|it| Vector3::from(*it).cast::<f64>()).sum::<Vector3<_>>();
        self.colours += piece.colours.len();
        let is_mirrored = pose.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
        self.mesh.triangles.extend(piece.triangles.iter().map(|&[a, b, c]| {
            if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| first + corner)
        }));
        Ok(())
    }

    /// Where `pose` puts a stored vertex, which then counts in the bounds.
    pub fn place(&mut self, position: [f32; 3], pose: &Matrix4<f64>) -> Outcome<[f32; 3]> {
        let placed = (pose * Vector3::from(position).cast().push(1.0)).xyz();
        if !placed.iter().all(|metres| metres.abs() <= MAX_METRES) {
            return Err(format!(
                "has a vertex at {:?}, but each must lie within {MAX_METRES} m of the origin",
                placed.as_slice()
            ));
        }
        // Adding zero makes a negative zero positive, so that the two weld.
        let placed = placed.cast::<f32>().add_scalar(0.0);
        self.bounds.add_point(placed);
        Ok(placed.into())
    }

    pub fn colour_mean(&self) -> Option<[f32; 3]> {
        (self.colours > 0).then(|| (self.colour_sum / self.colours as f64).cast().into())
    }
}

impl Mesh {
    pub fn corners(&self, triangle: Triangle) -> [Vector3<f32>; 3] {
        triangle.map(|corner| self.vertices[corner as usize].position.into())
    }

    /// It is twice as long as the triangle's area.
    pub fn normal(&self, triangle: Triangle) -> Vector3<f32> {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(&(c - a))
    }

    pub fn positions(&self) -> VertexDataAdapter<'_> {
        VertexDataAdapter::new(bytemuck::cast_slice(&self.vertices), size_of::<Vertex>(), 0)
            .expect("a vertex begins with its position")
    }

    /// Its triangles as they would be if all the vertices at one place were one.
    pub fn by_place(&self) -> Vec<Triangle> {
        let places = meshopt::generate_position_remap(&self.positions());
        self.triangles.iter().map(|it| it.map(|corner| places[corner as usize])).collect()
    }
}

/// Gives each vertex a copy for each different key that its corners have, and points `triangles` at
/// those. Returns the vertex and the key of each copy, in the order of their first use.
pub fn split<K: PartialEq>(
    triangles: &mut [Triangle],
    vertices: usize,
    mut key_of: impl FnMut(usize, usize) -> K,
) -> Vec<(usize, K)> {
    let (mut copies, mut earlier) = (Vec::<(usize, K)>::new(), Vec::new());
    let mut latest = vec![None::<u32>; vertices];
    for (index, triangle) in triangles.iter_mut().enumerate() {
        for (corner, named) in triangle.iter_mut().enumerate() {
            let (vertex, key) = (*named as usize, key_of(index, corner));
            let mut own = std::iter::successors(latest[vertex], |copy| earlier[*copy as usize]);
            *named = own.find(|copy| copies[*copy as usize].1 == key).unwrap_or_else(|| {
                let copy = copies.len() as u32;
                copies.push((vertex, key));
                earlier.push(latest[vertex].replace(copy));
                copy
            });
        }
    }
    copies
}

/// Orders `triangles` so that each half of the list, each half of those and so on lies together in
/// space, down to parts of `most`.
pub fn order_by_halves(mesh: &mut Mesh, most: usize) {
    fn halve(all: &mut [(Vector3<f32>, Triangle)], most: usize) {
        if all.len() > most {
            let mut bounds = AxisAlignedBoundingBox::default();
            all.iter().step_by(1 + all.len() / 512).for_each(|it| bounds.add_point(it.0));
            let (axis, middle) = (bounds.half_extents().imax(), all.len() / 2);
            all.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            let (first, second) = all.split_at_mut(middle);
            rayon::join(|| halve(first, most), || halve(second, most));
        }
    }
    let placed = mesh.triangles.par_iter().map(|it| (mesh.corners(*it).iter().sum(), *it));
    let mut all: Vec<_> = placed.collect();
    halve(&mut all, most);
    mesh.triangles.iter_mut().zip(all).for_each(|(old, new)| *old = new.1);
}
