//! What lies at one x and z of a chunk that is being planted: generated ground, or a terrain.

use super::{
    CHUNK_TILES, Chunk, ChunkPos, Corner, Foothold, Footing, Land, MeshGround,
    chunk::{corner_index, corner_places},
    terrain::Point,
};
use crate::content::{Scatter, TileId};
use fyrox_core::algebra::Vector2;

/// A tree or a rock needs this much weight of its tiles, so that none stands on a trail's edge.
const FIRM_SHARE: f32 = 0.9;

pub(super) struct Soil<'a> {
    pub height: f32,
    /// An index into the land's biomes.
    pub biome: Option<usize>,
    tiles: [(&'a TileId, f32); 3],
}

/// The highest ground at `place` in the chunk, which is `point` of the level, if it is a terrain's.
pub(super) fn top<'a>(
    land: &'a Land,
    chunk: &Chunk,
    place: Vector2<f32>,
    point: Point,
) -> Option<Foothold<'a>> {
    let top = land.foothold_below(point.cast().insert_row(1, f32::MAX));
    top.filter(|top| !chunk.has_ground || top.height() > chunk.ground_at(place).0)
}

/// A chunk with no ground of its own, whose corners follow the top of the terrains.
pub(super) fn outline(land: &Land, island: &MeshGround, at: ChunkPos) -> Chunk {
    let points = corner_places().map(|(x, z)| at.point(Vector2::new(x, z).cast()).cast());
    let tops: Vec<_> = points.map(|it| land.foothold_below(it.insert_row(1, f32::MAX))).collect();
    let corner = |top: &Option<Foothold>| Corner {
        height: top.map_or(island.surface.bounds.min.y, |top| top.height()),
        tile: top.as_ref().map_or(&land.content().land.ground, Foothold::tile).clone(),
        tone: 0.0,
        roughness: 0.0,
        biome: None,
    };
    let mut chunk = Chunk::shape(tops.iter().map(corner).collect(), island.cover.water);
    chunk.has_ground = false;
    let is_void = |point: &u32| {
        let (point, row) = (*point as i32, CHUNK_TILES + 1);
        tops[corner_index(point % row, point / row)].is_none()
    };
    for face in chunk.faces.iter_mut().filter(|face| face.corners.iter().any(is_void)) {
        face.footing = Footing::Cliff;
    }
    chunk
}

impl<'a> Soil<'a> {
    pub fn of_chunk(chunk: &'a Chunk, place: Vector2<f32>) -> Option<Self> {
        let corner = chunk.nearest_corner(place);
        let tiles = [1.0, 0.0, 0.0].map(|weight| (&corner.tile, weight));
        chunk.has_ground.then_some(Self { height: corner.height, biome: corner.biome, tiles })
    }

    pub fn of_terrain(land: &Land, top: Foothold<'a>) -> Option<Self> {
        let (cover, weights) = (&top.ground.cover, top.weights());
        (top.is_dry() && top.footing() == Footing::Firm).then(|| Self {
            height: top.height(),
            biome: land.terrain.biomes.iter().position(|(id, _)| *id == cover.biome),
            tiles: [0, 1, 2].map(|layer| (&cover.layers[layer].tile, weights[layer])),
        })
    }

    /// What the chance of `rule` is multiplied by.
    pub fn share(&self, rule: &Scatter, blocks: bool) -> f32 {
        let suited = self.tiles.iter().filter(|(tile, _)| rule.on.contains(tile));
        let share: f32 = suited.map(|(_, weight)| weight).sum();
        if blocks && share < FIRM_SHARE { 0.0 } else { share }
    }
}
