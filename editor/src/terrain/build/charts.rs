//! Cuts a mesh into charts that each lie flat in the lightmap.
//!
//! A piece with a second UV set is one chart. The others are seen along an axis, and grow as long
//! as they face it and do not pass over themselves. Their UVs are linear in position, so they hold
//! for every level of detail.

use super::fans::Fans;
use crate::terrain::{
    Outcome, Progress, raster,
    soup::{Mesh, Vertex},
};
use fyrox::core::algebra::{Vector2, Vector3};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};

/// A texel's side in metres, unless the terrain would then have too few or too many.
const TEXEL: f32 = 0.25;
const TEXELS: [f32; 2] = [1e3, 1e6];
/// The cosine of the widest angle between a face and its chart's axis.
const FACING: f32 = 0.35;
/// Overlaps are looked for in cells of this many texels, and this many cells around a triangle.
const CELL: f32 = 2.0;
const MARGIN: f32 = 1.1;

/// Each has its texels to a unit.
pub enum Chart {
    Along { axis: usize, scale: f32 },
    FromFile { scale: f32 },
}

impl Chart {
    /// In texels.
    pub fn flatten(&self, vertex: &Vertex) -> Vector2<f32> {
        match *self {
            Self::Along { axis, scale } => across(vertex.position.into(), axis) * scale,
            Self::FromFile { scale } => Vector2::from(vertex.lightmap) * scale,
        }
    }
}

fn across(point: Vector3<f32>, axis: usize) -> Vector2<f32> {
    let [right, up] = [[2, 1], [0, 2], [0, 1]][axis];
    Vector2::new(point[right], point[up])
}

/// Returns the number of each triangle's chart, and the charts.
pub fn grow(mesh: &Mesh, fans: &Fans, progress: &Progress) -> Outcome<(Vec<u32>, Vec<Chart>)> {
    let area = fans.faces.iter().map(|face| f64::from(face.1)).sum::<f64>() as f32;
    let scale = ((area / TEXEL.powi(2)).clamp(TEXELS[0], TEXELS[1]) / area.max(1e-20)).sqrt();
    let mut chart_of = vec![None; mesh.triangles.len()];
    let mut charts = from_file(mesh, fans, scale, &mut chart_of);
    // The chart that last spread from each place.
    let mut visits = vec![None; mesh.vertices.len()];
    // Level ground first, so that its chart takes all that it can.
    let level = (0..chart_of.len()).filter(|triangle| fans.faces[*triangle].0.y > 0.8);
    for seed in level.chain(0..mesh.triangles.len()) {
        if chart_of[seed].is_some() {
            continue;
        }
        let (chart, axis) = (Some(charts.len() as u32), fans.faces[seed].0.iamax());
        let side = fans.faces[seed].0[axis].signum();
        let mut sheet = Sheet { axis, scale: scale / CELL, ..Sheet::default() };
        let mut waiting = VecDeque::from([seed]);
        while let Some(triangle) = waiting.pop_front() {
            if chart_of[triangle].is_some()
                || fans.faces[triangle].0[axis] * side < FACING
                || !sheet.claim(mesh.corners(mesh.triangles[triangle]))
            {
                continue;
            }
            chart_of[triangle] = chart;
            progress.advance(1)?;
            for place in fans.places[triangle] {
                if std::mem::replace(&mut visits[place as usize], chart) != chart {
                    waiting.extend(fans.around(place).iter().map(|it| *it as usize));
                }
            }
        }
        charts.push(Chart::Along { axis, scale });
    }
    Ok((chart_of.into_iter().flatten().collect(), charts))
}

fn from_file(mesh: &Mesh, fans: &Fans, scale: f32, chart_of: &mut [Option<u32>]) -> Vec<Chart> {
    // For each piece: its chart, and its area in the world and in its UVs.
    let (mut numbers, mut areas) = (BTreeMap::new(), Vec::<[f32; 2]>::new());
    for ((triangle, face), chart) in mesh.triangles.iter().zip(&fans.faces).zip(chart_of) {
        let corners = triangle.map(|corner| &mesh.vertices[corner as usize]);
        if corners[0].sheet != 0 {
            let number = *numbers.entry(corners[0].sheet).or_insert(areas.len());
            areas.resize(numbers.len(), [0.0; 2]);
            let [a, b, c] = corners.map(|corner| Vector2::from(corner.lightmap));
            areas[number][0] += face.1;
            areas[number][1] += (b - a).perp(&(c - a)).abs() / 2.0;
            *chart = Some(number as u32);
        }
    }
    let chart = |[world, own]: [f32; 2]| scale * (world / own.max(1e-4)).sqrt();
    areas.into_iter().map(|areas| Chart::FromFile { scale: chart(areas) }).collect()
}

/// The cells that a growing chart has taken.
#[derive(Default)]
struct Sheet {
    axis: usize,
    /// Cells to a metre.
    scale: f32,
    /// How far along the axis its nearest point lies, and how far that is from the cell's middle.
    taken: FxHashMap<[i32; 2], (f32, f32)>,
    wanted: Vec<([i32; 2], (f32, f32))>,
}

impl Sheet {
    /// Takes a triangle's cells, unless another layer of the surface has one of them.
    fn claim(&mut self, corners: [Vector3<f32>; 3]) -> bool {
        let corners = corners.map(|corner| corner * self.scale);
        let depths = Vector3::from(corners.map(|corner| corner[self.axis]));
        let cells = raster::texels(corners.map(|corner| across(corner, self.axis)), MARGIN);
        self.wanted.clear();
        self.wanted.extend(cells.map(|cell| (cell.at, (depths.dot(&cell.shares), cell.gap))));
        // One surface can rise only so steeply between two points.
        let is_free = self.wanted.iter().all(|(cell, (depth, gap))| {
            let other = self.taken.get(cell);
            other.is_none_or(|other| (depth - other.0).abs() < 0.1 + (gap + other.1) / FACING)
        });
        for (cell, claim) in self.wanted.iter().filter(|_| is_free) {
            let old = self.taken.entry(*cell).or_insert(*claim);
            *old = if claim.1 < old.1 { *claim } else { *old };
        }
        is_free
    }
}
