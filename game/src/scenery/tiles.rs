//! Blends a chunk's tiles into one texture, once, so that drawing the ground takes a single lookup
//! however many kinds meet.

use super::{Batch, Paint, TEXELS_PER_METRE};
use fastnoise_lite::FastNoiseLite;
use fyrox::core::algebra::{Vector2, Vector4};
use image::{Rgba, RgbaImage};
use rummage_sim::{
    content::TileId,
    world::{CHUNK_METRES, CHUNK_TILES, Chunk, ChunkPos, Prop, STEEPEST, grid},
};
use std::collections::BTreeMap;

const SIDE: u32 = (CHUNK_METRES * TEXELS_PER_METRE) as u32;
/// How far, in metres, the edge between two tiles wanders. A chunk knows one tile beyond its own.
const RAGGEDNESS: f32 = 0.55;
/// The water's edge wanders by this share of that.
const SHORE_RAGGEDNESS: f32 = 0.25;
/// In metres: the pale line where water meets land, and the dark band above it.
const FOAM: f32 = 0.09;
const DAMP: f32 = 0.22;
/// A texel's alpha is below this in water, where it is the distance from the shore up to
/// [`OFFSHORE`] metres. From here up it is the order in which snow settles.
pub const LAND: u8 = 128;
const OFFSHORE: f32 = 1.5;
/// Lower than any ground.
const NO_WATER: f32 = -100.0;
/// What the large soft patches multiply the ground by, from the darkest to the lightest.
const TONES: [[f32; 3]; 5] =
    [[0.88, 0.91, 0.94], [0.94, 0.955, 0.97], [1.0; 3], [1.055, 1.04, 1.0], [1.11, 1.08, 1.0]];
const FOAM_TONE: [f32; 3] = [1.6, 1.4, 1.34];
const CLIFF_TONE: [f32; 3] = [0.9, 0.92, 0.95];
const DAMP_TONE: [f32; 3] = [0.78, 0.81, 0.85];

pub struct GroundPainter {
    pub tiles: BTreeMap<TileId, RgbaImage>,
    /// It spills over a cliff's top and foot.
    cliff: Option<RgbaImage>,
    /// For each texel of a chunk, how far away in metres the place lies whose tile it shows.
    wander: Vec<Vector2<f32>>,
}

/// The four corners of one tile.
struct Square<'a> {
    kinds: [&'a RgbaImage; 4],
    is_cliff: bool,
    tones: Vector4<f32>,
    /// How far each lies above the water.
    heights: Vector4<f32>,
}

impl<'a> Square<'a> {
    /// The kind with the most weight wins, which rounds off the corners of the tile grid.
    fn kind(&self, weights: Vector4<f32>, is_wet: bool) -> &'a RgbaImage {
        let is = |corner: usize, other: usize| std::ptr::eq(self.kinds[corner], self.kinds[other]);
        if (1..4).all(|corner| is(corner, 0)) {
            return self.kinds[0];
        }
        let weight = |corner: &usize| {
            let own: f32 =
                (0..4).filter(|other| is(*corner, *other)).map(|other| weights[other]).sum();
            own + f32::from((self.heights[*corner] < 0.0) == is_wet)
        };
        self.kinds[(0..4).max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or(0)]
    }

    /// How many metres inland a place is, which is below zero in the water.
    fn inland(&self, weights: Vector4<f32>) -> f32 {
        let [a, b, c, d] = self.heights.into();
        let slope = Vector2::new(b - a + d - c, c - a + d - b).norm() / 2.0;
        self.heights.dot(&weights) / slope.max(0.02)
    }
}

impl GroundPainter {
    pub fn new(tiles: BTreeMap<TileId, RgbaImage>, cliff: Option<RgbaImage>) -> Self {
        let mut noise = FastNoiseLite::new();
        noise.set_frequency(Some(1.0));
        let ripple = |place: Vector2<f64>| {
            Vector2::new(0.0, 77.0).map(|shift: f64| {
                let at = |waves: f64| noise.get_noise_2d(place.x * waves + shift, place.y * waves);
                at(0.9) * 0.55 + at(3.1) * 0.45
            })
        };
        let wander = (0..SIDE * SIDE).map(|index| {
            let place = place_of(index % SIDE, index / SIDE).cast::<f64>();
            // Every chunk shares the table, so its last metre fades into what lies before its first.
            let fade = place.map(|metres| (metres + 1.0 - f64::from(CHUNK_METRES)).max(0.0) as f32);
            let copies = grid(0, 1).map(|(x, z)| {
                let back = Vector2::new(x, z).cast::<f32>();
                (
                    (back + fade).add_scalar(-1.0).product().abs(),
                    (back * CHUNK_METRES).cast::<f64>(),
                )
            });
            let copies = copies.filter(|(share, _)| *share > 0.0);
            copies.map(|(share, back)| ripple(place - back) * share * RAGGEDNESS).sum()
        });
        Self { wander: wander.collect(), tiles, cliff }
    }

    pub fn paint(&self, chunk: &Chunk, at: ChunkPos) -> RgbaImage {
        let water = chunk.water;
        let squares = grid(-1, CHUNK_TILES).map(|(x, z)| {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| chunk.corner(x + east, z + south));
            let heights =
                Vector4::from(corners.map(|corner| corner.height - water.unwrap_or(NO_WATER)));
            let cliff = self
                .cliff
                .as_ref()
                .filter(|_| heights.max() - heights.min().max(0.0) > 1.25 * STEEPEST);
            Square {
                kinds: corners.map(|corner| cliff.unwrap_or(&self.tiles[&corner.tile])),
                is_cliff: cliff.is_some(),
                tones: corners.map(|corner| corner.tone).into(),
                heights,
            }
        });
        let squares: Vec<_> = squares.collect();
        let square_at = |place: Vector2<f32>| {
            let place = place.add_scalar(1.0);
            let (column, row) = (place.x as usize, place.y as usize);
            let (u, v) = (place.x - column as f32, place.y - row as f32);
            let weights = Vector4::new((1.0 - u) * (1.0 - v), u * (1.0 - v), (1.0 - u) * v, u * v);
            (&squares[row * (CHUNK_TILES as usize + 2) + column], weights)
        };
        let has_water = squares.iter().any(|square| square.heights.min() < 0.0);

        RgbaImage::from_fn(SIDE, SIDE, |x, z| {
            let (place, wander) = (place_of(x, z), self.wander[(z * SIDE + x) as usize]);
            let (mut square, mut weights) = square_at(place + wander);
            let patch = square.tones.dot(&weights);
            let mut tone = TONES[((patch * 3.2 + 2.5) as usize).min(TONES.len() - 1)];
            if square.is_cliff {
                tone = CLIFF_TONE;
            }
            let (mut is_wet, mut inland) = (false, 0.0);
            if has_water {
                let shore = square_at(place + wander * SHORE_RAGGEDNESS);
                inland = shore.0.inland(shore.1);
                is_wet = inland < 0.0;
                if square.heights.iter().all(|height| (*height < 0.0) != is_wet) {
                    (square, weights) = shore;
                }
                tone = match inland {
                    DAMP.. => tone,
                    0.0.. => DAMP_TONE,
                    _ if inland > -FOAM => FOAM_TONE,
                    _ => [1.0; 3],
                };
            }
            let texture = square.kind(weights, is_wet);
            let repeat = |chunk: i32, texel: u32, side: u32| {
                (chunk * SIDE as i32 + texel as i32).rem_euclid(side as i32) as u32
            };
            let paint = texture
                .get_pixel(repeat(at.x, x, texture.width()), repeat(at.z, z, texture.height()));
            let [r, g, b] =
                [0, 1, 2].map(|channel| (f32::from(paint[channel]) * tone[channel]) as u8);
            // Snow is slow to settle on brown earth, so trails still show in it.
            let late = 0.36 + patch * 0.2 + wander.x * 0.55 + 0.42 * f32::from(r > g);
            let alpha = match is_wet {
                true => (-inland / OFFSHORE).min(1.0) * f32::from(LAND - 2),
                false => f32::from(LAND + 1) + late.max(0.0) * f32::from(LAND - 2),
            };
            Rgba([r, g, b, alpha as u8])
        })
    }
}

/// A texel's middle, in metres from the chunk's corner.
fn place_of(x: u32, z: u32) -> Vector2<f32> {
    Vector2::new(x as f32 + 0.5, z as f32 + 0.5) / TEXELS_PER_METRE
}

pub fn colour_under(ground: &Batch, prop: &Prop) -> Option<[u8; 4]> {
    let Paint::Own(painted) = &ground.paint else { return None };
    let [x, z] = [prop.offset.x, prop.offset.z]
        .map(|metres| ((metres * TEXELS_PER_METRE) as u32).min(SIDE - 1));
    painted.get_pixel_checked(x, z).map(|texel| texel.0)
}
