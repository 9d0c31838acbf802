//! The land as nature made it: its noise fields, biomes and heights, at any point.

use crate::content::{BiomeDef, BiomeId, Content, HEIGHT, Region};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use fyrox_core::algebra::Vector2;
use std::{collections::BTreeMap, sync::Arc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// An x and a z of the level. Doubles are as exact at the world's edge as floats at its origin.
pub type Point = Vector2<f64>;

/// How far, in metres, the line between two biomes' plants strays from that between their heights.
const FRINGE: f32 = 4.0;
/// How much of a hill's slope is left on the terraces between its cliffs.
const TERRACE_SLOPE: f32 = 0.2;

pub(super) struct Terrain {
    content: Arc<Content>,
    /// From the lowest layer to the highest.
    pub biomes: Vec<(BiomeId, BiomeDef)>,
    fields: BTreeMap<String, FastNoiseLite>,
    hills: FastNoiseLite,
    /// Hummocks, and the wandering of every edge.
    detail: FastNoiseLite,
    /// Where cliffs give way to slopes.
    passes: FastNoiseLite,
    tone: FastNoiseLite,
}

/// The land at one point.
pub(super) struct Natural {
    /// The height without cliffs, and what those add to it.
    pub smooth: f32,
    pub step: f32,
    /// An index into [`Terrain::biomes`].
    pub biome: Option<usize>,
}

/// Eases from 0 to 1 as `along` does.
pub(super) fn ease(along: f32) -> f32 {
    let along = along.clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn sample(noise: &FastNoiseLite, point: Point) -> f32 {
    noise.get_noise_2d(point.x, point.y)
}

impl Terrain {
    /// If any biomes are `chosen`, the lowest of them lies wherever the others do not.
    pub fn new(content: Arc<Content>, seed: u64, chosen: &[BiomeId]) -> Self {
        let noise = |name: &str, size: f32| {
            let mut noise =
                FastNoiseLite::with_seed(xxh3_64_with_seed(name.as_bytes(), seed) as i32);
            noise.set_noise_type(Some(NoiseType::OpenSimplex2));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(2));
            noise.set_frequency(Some(1.0 / size));
            noise
        };
        let fields =
            content.land.fields.iter().map(|(name, size)| (name.clone(), noise(name, *size)));
        let mut biomes = Vec::from_iter(content.biomes.clone());
        biomes.sort_by_key(|(_, biome)| biome.layer);
        if let Some(lowest) = biomes.iter().position(|(id, _)| chosen.contains(id)) {
            biomes.iter_mut().for_each(|(id, biome)| biome.terrain_only = !chosen.contains(id));
            (biomes[lowest].1.within, biomes[lowest].1.beyond) = Default::default();
        }
        Self {
            biomes,
            fields: fields.collect(),
            hills: noise("#hills", content.land.hill_size),
            detail: noise("#detail", 15.0),
            passes: noise("#passes", 38.0),
            tone: noise("#tone", 17.0),
            content,
        }
    }

    pub fn at(&self, point: Point) -> Natural {
        let (hills, detail) = (sample(&self.hills, point), sample(&self.detail, point));
        let mut land = Natural { smooth: hills * self.content.land.relief, step: 0.0, biome: None };
        let (mut cliffs, mut sheerness) = (0.0, 0.0);
        for (index, (_, biome)) in self.biomes.iter().enumerate().filter(|it| !it.1.1.terrain_only)
        {
            let depth = self.depth_in(biome, point);
            let weight = ease(depth / biome.blend + 0.5);
            let own = biome.height + hills * biome.relief + detail * biome.hummocks;
            land.smooth += (own - land.smooth) * weight;
            // Cliffs begin low on the way up, and end soon on the way into a biome without them.
            let sheer = ease(weight * 3.0);
            if biome.cliffs > 0.0 && sheer > 0.0 {
                (cliffs, sheerness) = (biome.cliffs, sheer);
            } else {
                sheerness *= 1.0 - sheer;
            }
            if depth + detail * FRINGE > 0.0 {
                land.biome = Some(index);
            }
        }
        if sheerness > 0.0 {
            let terrace = (land.smooth / cliffs).round() * cliffs;
            let unbroken = ease((0.42 - sample(&self.passes, point)) * 6.0);
            land.step = (terrace - land.smooth) * (1.0 - TERRACE_SLOPE) * sheerness * unbroken;
        }
        land
    }

    /// Large soft patches, from -1 for the darkest to 1 for the lightest.
    pub fn tone(&self, point: Point) -> f32 {
        sample(&self.tone, point)
    }

    pub fn is_within(&self, region: &Region, point: Point, height: f32) -> bool {
        region.iter().all(|(name, &[from, to])| {
            (from..=to).contains(&if name == HEIGHT { height } else { self.field(name, point) })
        })
    }

    fn field(&self, name: &str, point: Point) -> f32 {
        sample(&self.fields[name], point) * 0.5 + 0.5
    }

    /// Roughly how many metres inside the biome `point` is. A field changes by about one over its size.
    fn depth_in(&self, biome: &BiomeDef, point: Point) -> f32 {
        let depths = biome.within.iter().map(|(name, &[from, to])| {
            let value = self.field(name, point);
            // An end of the field's own range is no edge.
            let above = if from > 0.0 { value - from } else { f32::INFINITY };
            let below = if to < 1.0 { to - value } else { f32::INFINITY };
            above.min(below) * self.content.land.fields[name]
        });
        let remote = (biome.beyond > 0.0).then(|| point.norm() as f32 - biome.beyond);
        depths.chain(remote).fold(f32::INFINITY, f32::min)
    }
}
