//! A chunk's ground. Its tiles are blended into one texture once, on a worker thread, so drawing
//! it takes a single lookup however many kinds meet.

use super::TEXELS_PER_METRE;
use fastnoise_lite::FastNoiseLite;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{SurfaceData, SurfaceResource},
        vertex::StaticVertex,
    },
};
use image::{Rgba, RgbaImage};
use rummage_sim::{
    content::TileId,
    world::{CHUNK_METRES, CHUNK_TILES, Chunk, ChunkPos, Prop},
};
use std::collections::BTreeMap;

const SIDE: u32 = (CHUNK_METRES * TEXELS_PER_METRE) as u32;
/// How far, in metres, the edge between two tiles wanders. A chunk knows one tile beyond its own.
const RAGGEDNESS: f32 = 0.55;
/// What the large soft patches multiply the ground by, from the darkest to the lightest.
const TONES: [[f32; 3]; 5] =
    [[0.88, 0.91, 0.94], [0.94, 0.955, 0.97], [1.0; 3], [1.055, 1.04, 1.0], [1.11, 1.08, 1.0]];

pub struct GroundPainter {
    tiles: BTreeMap<TileId, RgbaImage>,
    /// For each texel of a chunk, the place in metres whose tile it shows.
    wander: Vec<Vector2<f32>>,
}

impl GroundPainter {
    pub fn new(tiles: BTreeMap<TileId, RgbaImage>) -> Self {
        let mut noise = FastNoiseLite::new();
        noise.set_frequency(Some(1.0));
        let wander = (0..SIDE * SIDE).map(|index| {
            let place = Vector2::new(index % SIDE, index / SIDE).cast::<f32>().add_scalar(0.5)
                / TEXELS_PER_METRE;
            let ripple = |shift: f32| {
                let at = |waves: f32| noise.get_noise_2d(place.x * waves + shift, place.y * waves);
                at(0.9) * 0.55 + at(3.1) * 0.45
            };
            place + Vector2::new(ripple(0.0), ripple(77.0)) * RAGGEDNESS
        });
        Self { wander: wander.collect(), tiles }
    }

    pub fn paint(&self, chunk: &Chunk, at: ChunkPos) -> RgbaImage {
        let corners: Vec<Vec<_>> = (-1..=CHUNK_TILES + 1)
            .map(|z| {
                (-1..=CHUNK_TILES + 1)
                    .map(|x| chunk.corner(x, z))
                    .map(|corner| (&self.tiles[&corner.tile], corner.tone))
                    .collect()
            })
            .collect();
        RgbaImage::from_fn(SIDE, SIDE, |x, z| {
            let place = self.wander[(z * SIDE + x) as usize].add_scalar(1.0);
            let (column, row) = (place.x as usize, place.y as usize);
            let (u, v) = (place.x - column as f32, place.y - row as f32);
            let around = [
                (corners[row][column], (1.0 - u) * (1.0 - v)),
                (corners[row][column + 1], u * (1.0 - v)),
                (corners[row + 1][column], (1.0 - u) * v),
                (corners[row + 1][column + 1], u * v),
            ];
            // The kind with the most weight wins, which rounds off the corners of the tile grid.
            let weight_of = |kind: &RgbaImage| {
                around
                    .iter()
                    .filter(|((other, _), _)| std::ptr::eq(*other, kind))
                    .map(|(_, weight)| weight)
                    .sum::<f32>()
            };
            let kinds = around.map(|((kind, _), _)| (kind, weight_of(kind)));
            let (texture, _) = kinds
                .into_iter()
                .fold(kinds[0], |best, next| if next.1 > best.1 { next } else { best });
            let tone: f32 = around.iter().map(|((_, tone), weight)| tone * weight).sum();
            let tone = TONES[((tone * 3.2 + 2.5) as usize).min(TONES.len() - 1)];

            let repeat = |chunk: i32, texel: u32, side: u32| {
                (chunk * SIDE as i32 + texel as i32).rem_euclid(side as i32) as u32
            };
            let paint = texture
                .get_pixel(repeat(at.x, x, texture.width()), repeat(at.z, z, texture.height()));
            let [r, g, b] =
                [0, 1, 2].map(|channel| (f32::from(paint[channel]) * tone[channel]) as u8);
            Rgba([r, g, b, 255])
        })
    }
}

pub fn colour_under(painted: &RgbaImage, prop: &Prop) -> [u8; 3] {
    let [x, z] = [prop.offset.x, prop.offset.z]
        .map(|metres| ((metres * TEXELS_PER_METRE) as u32).min(SIDE - 1));
    let Rgba([r, g, b, _]) = *painted.get_pixel(x, z);
    [r, g, b]
}

pub fn mesh(chunk: &Chunk) -> (SurfaceResource, AxisAlignedBoundingBox) {
    let (points, triangles) = chunk.surface();
    let vertices: Vec<_> = points
        .iter()
        .map(|point| {
            let height = |dx, dz| chunk.corner(point.x as i32 + dx, point.z as i32 + dz).height;
            let normal =
                Vector3::new(height(-1, 0) - height(1, 0), 2.0, height(0, -1) - height(0, 1));
            StaticVertex::from_pos_uv_normal(*point, point.xz() / CHUNK_METRES, normal.normalize())
        })
        .collect();
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).expect("the engine's own layout is valid");
    let triangles = TriangleBuffer::new(triangles.into_iter().map(TriangleDefinition).collect());
    (
        SurfaceResource::new_embedded(SurfaceData::new(vertices, triangles)),
        AxisAlignedBoundingBox::from_points(&points),
    )
}
