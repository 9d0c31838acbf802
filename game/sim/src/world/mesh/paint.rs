//! The weights of a terrain's three layers: those of its file, with a designer's strokes over them.
//!
//! A stroke is kept as the brush's path and not as its result, so it lies on a new mesh as it did
//! on the old.

use super::{Patch, Surface, TerrainMesh, TerrainVertex};
use crate::world::{Blob, distance_to_box, terrain::ease};
use bytemuck::{Pod, Zeroable};
use fyrox_core::{
    algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use strum::VariantArray;

/// The upward part of a normal at which unpainted ground begins to be rock, and at which it all is.
const ROCKY: [f32; 2] = [0.8, 0.66];
/// How far over the sea unpainted ground is shore, in metres.
const SHORE: f32 = 1.5;
/// With no sea, this share of its height is.
const LOWLAND: f32 = 0.08;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, VariantArray,
)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4142")]
pub enum Channel {
    #[default]
    Red,
    Green,
    Blue,
}

/// Red, green and blue, and a byte that is unused.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Weights([u8; 4]);

/// What completes the colours of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Primer {
    pub base: Channel,
    pub water: Option<f32>,
}

/// In the coordinates of the mesh.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
pub struct Stroke {
    pub channel: Channel,
    pub radius: f32,
    /// How much of the way to the pure layer each dab goes, from 0 to 1.
    pub strength: f32,
    /// The share of the radius over which a dab fades out.
    pub falloff: f32,
    pub dabs: Blob<Vector3<f32>>,
}

impl Channel {
    fn pure(self) -> Vector3<f32> {
        Vector3::ith(self as usize, 1.0)
    }
}

impl Weights {
    fn of(shares: Vector3<f32>) -> Self {
        Self(shares.map(|share| (share * 255.0).round() as u8).push(0).into())
    }

    pub fn shares(self) -> Vector3<f32> {
        let weights = Vector3::from_fn(|channel, _| f32::from(self.0[channel]));
        weights / weights.sum().max(1.0)
    }
}

impl Primer {
    /// What a colour lacks goes to the base. With no colour, low ground is red, steep ground blue
    /// and the rest green.
    pub fn weights(self, surface: &Surface) -> Vec<Weights> {
        let (low, high) = (surface.bounds.min.y, surface.bounds.max.y);
        let (floor, rise) = self.water.map_or((low, (high - low) * LOWLAND), |sea| (sea, SHORE));
        let weigh = |(index, vertex): (usize, &TerrainVertex)| {
            let [red, green, blue, is_painted] = vertex.colour.map(|it| f32::from(it) / 255.0);
            if is_painted > 0.0 {
                let own = Vector3::new(red, green, blue);
                return Weights::of(own + self.base.pure() * (1.0 - own.sum()).max(0.0));
            }
            let rock = ease((ROCKY[0] - surface.normal(index).y) / (ROCKY[0] - ROCKY[1]));
            let above = (surface.point(index).y - floor) / rise;
            let green = if rise > 0.0 { ease(2.0 * above - 1.5) } else { 1.0 };
            Weights::of(Vector3::new(1.0 - green, green, 0.0).lerp(&Vector3::z(), rock))
        };
        surface.mesh.vertices.iter().enumerate().map(weigh).collect()
    }
}

impl Stroke {
    /// Lays `dabs` of this stroke, and returns whether any reached a vertex.
    pub fn lay(&self, dabs: &[Vector3<f32>], mesh: &TerrainMesh, weights: &mut [Weights]) -> bool {
        let mut has_reached = false;
        for (vertex, gap) in dabs.iter().flat_map(|dab| self.reach(*dab, mesh)) {
            let share = ease((1.0 - gap / self.radius) / self.falloff.max(1e-6));
            let old = weights[vertex].shares();
            weights[vertex] = Weights::of(old.lerp(&self.channel.pure(), share * self.strength));
            has_reached = true;
        }
        has_reached
    }

    /// How many of its dabs reach a vertex of `mesh`.
    pub fn dabs_on(&self, mesh: &TerrainMesh) -> usize {
        self.dabs.0.iter().filter(|dab| self.reach(**dab, mesh).next().is_some()).count()
    }

    /// Each vertex under a dab, and how far it is from the middle.
    fn reach(&self, dab: Vector3<f32>, mesh: &TerrainMesh) -> impl Iterator<Item = (usize, f32)> {
        let is_near =
            |patch: &Patch| distance_to_box(dab, patch.min.into(), patch.max.into()) < self.radius;
        let vertices = mesh.choose(is_near, |_| false).into_iter().flat_map(Patch::vertices);
        let gap = move |vertex: usize| (dab - Vector3::from(mesh.vertices[vertex].position)).norm();
        vertices.map(move |vertex| (vertex, gap(vertex))).filter(|(_, gap)| *gap < self.radius)
    }
}
