//! Mesh terrain: ground of any shape, imported from a file, with three tiles blended over it.

mod file;
mod paint;
mod shape;
mod surface;

pub use file::TERRAIN_EXTENSION;
pub use paint::{Channel, Primer, Stroke, Weights};
pub use shape::{Patch, TerrainMesh, TerrainVertex};
pub use surface::{Spot, Surface};

use super::Footing;
use crate::content::{BiomeId, Content, TileId, unknown};
use fyrox_core::{
    algebra::{Vector2, Vector3},
    reflect::prelude::*,
    type_traits::prelude::*,
    visitor::prelude::*,
};
use image::{RgbaImage, imageops::sample_bilinear};
use std::sync::Arc;
use strum::VariantArray;

/// One of a terrain's three textures.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4140")]
pub struct Layer {
    /// It gives the texture, the sound of a step, and what grows.
    pub tile: TileId,
    /// How many times as often the texture repeats as on the rest of the land.
    #[reflect(step = 0.25)]
    pub tiling: Vector2<f32>,
    /// How far it is slid, as a share of its size.
    #[reflect(step = 0.05)]
    pub offset: Vector2<f32>,
}

impl Layer {
    pub fn of(tile: &str) -> Self {
        Self { tile: tile.into(), tiling: Vector2::repeat(1.0), offset: Vector2::zeros() }
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::of("grass")
    }
}

/// What lies under and beyond a terrain.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, VariantArray,
)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4141")]
pub enum Around {
    #[default]
    Nothing,
    Sea,
    Land,
}

/// A terrain as it lies in a level.
#[derive(Clone, Debug)]
pub struct MeshGround {
    pub surface: Arc<Surface>,
    /// One for each vertex.
    pub weights: Arc<Vec<Weights>>,
    /// Its alpha is the share of the sky's light, and its colour half the light of still lamps.
    pub lightmap: Option<Arc<RgbaImage>>,
    /// Whether the lightmap holds the level's lamps as they now stand.
    pub is_bake_fresh: bool,
    pub cover: Cover,
}

/// All that a designer chooses about a terrain's look and what grows on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cover {
    pub layers: [Layer; 3],
    pub sharpness: f32,
    pub is_lit: bool,
    pub biome: BiomeId,
    pub around: Around,
    /// The height of the sea.
    pub water: Option<f32>,
}

/// A place on a terrain that faces up.
#[derive(Clone, Copy)]
pub struct Foothold<'a> {
    pub ground: &'a MeshGround,
    pub spot: Spot,
}

impl Cover {
    /// What it names that `content` lacks.
    pub fn faults(&self, content: &Content) -> impl Iterator<Item = String> {
        let tiles = self.layers.iter().filter(|layer| !content.tiles.contains_key(&layer.tile));
        let is_known = self.biome.as_ref().is_empty() || content.biomes.contains_key(&self.biome);
        let biome = || unknown("biome", self.biome.as_ref(), content.biomes.keys());
        let tiles = tiles.map(|layer| unknown("tile", layer.tile.as_ref(), content.tiles.keys()));
        tiles.chain((!is_known).then(biome))
    }
}

impl MeshGround {
    /// Whether the two have the same shape, and grow the same plants of the same colours.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.surface, &other.surface)
            && Arc::ptr_eq(&self.weights, &other.weights)
            && self.lightmap.as_ref().map(Arc::as_ptr) == other.lightmap.as_ref().map(Arc::as_ptr)
            && self.is_bake_fresh == other.is_bake_fresh
            && self.cover == other.cover
    }

    /// All that could be stood on at this x and z, from `height` down.
    pub fn below(&self, place: Vector2<f32>, height: f32) -> impl Iterator<Item = Foothold<'_>> {
        self.surface.column(place, height).map(|spot| Foothold { ground: self, spot })
    }
}

impl Foothold<'_> {
    pub fn height(&self) -> f32 {
        self.spot.point.y
    }

    pub fn footing(&self) -> Footing {
        Footing::of(self.height(), self.spot.normal, self.ground.cover.water)
    }

    pub fn is_dry(&self) -> bool {
        self.ground.cover.water.is_none_or(|water| self.height() > water)
    }

    /// They add up to 1.
    pub fn weights(&self) -> Vector3<f32> {
        self.spot.blend(|vertex| self.ground.weights[vertex].shares())
    }

    /// That of the layer with the most weight.
    pub fn tile(&self) -> &TileId {
        &self.ground.cover.layers[self.weights().imax()].tile
    }

    /// The lightmap here. With none, that is all of the sky and no lamp.
    pub fn baked(&self) -> [u8; 4] {
        let vertices = &self.ground.surface.mesh.vertices;
        let uv = self.spot.blend(|vertex| Vector2::from(vertices[vertex].lightmap).push(0.0));
        let texel = |map| sample_bilinear(map, uv.x.clamp(0.0, 1.0), uv.y.clamp(0.0, 1.0));
        self.ground.lightmap.as_deref().and_then(texel).map_or([0, 0, 0, 255], |texel| texel.0)
    }

    /// The share of the sky's light that reaches it.
    pub fn sky(&self) -> f32 {
        f32::from(self.baked()[3]) / 255.0
    }
}
