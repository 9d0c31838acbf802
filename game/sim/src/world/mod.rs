//! Places: positions, authored levels, the generated land around them, and what can be walked on.

mod blob;
mod cabin;
mod changes;
mod chunk;
mod collision;
mod edits;
mod hut;
mod kept;
mod land;
mod level;
mod levelling;
mod mesh;
mod plot;
mod position;
mod roaming;
mod sites;
mod soil;
mod solids;
mod terrain;

pub use blob::Blob;
pub use cabin::{Cabin, CabinPlan, Opening, ROOM_SIDES, Room, Span, Wall, crossing};
pub use changes::{ChangedChunks, Changes, MAX_PIECES, PropKey};
pub use chunk::{Chunk, Corner, Face, Footing, Prop, STEEPEST, afloat, grid};
pub(crate) use collision::{BODY_RADIUS, Collision};
pub use edits::{Brush, Effect, LandEdits, Sweep};
pub use hut::Hut;
pub use land::Land;
pub use level::{
    Blueprint, Blueprints, Den, Exit, Gazetteer, Goal, LevelData, LevelFault, MAX_LANDMARK_REACH,
    ObjectId, Obstacle, Pad, PadKind, PlacedContainer, PlacedItem,
};
pub use mesh::{
    Around, Channel, Cover, Foothold, Layer, MeshGround, Patch, Primer, Spot, Stroke, Surface,
    TERRAIN_EXTENSION, TerrainMesh, TerrainVertex, Weights,
};
pub use parry3d::shape::SharedShape;
pub use position::{CHUNK_METRES, CHUNK_TILES, ChunkPos, LevelId, MAX_METRES, Position};
pub use sites::Landmark;
pub(crate) use solids::STOREY;
pub use solids::to_parry;
pub(crate) use {
    hut::Slot,
    roaming::{Ground, Roamer},
};

use fyrox_core::algebra::SVector;

/// In radians. Points that are each turned this far from the last spread evenly.
pub const GOLDEN_ANGLE: f32 = 2.399_963;

/// The random numbers that belong to `words`, the same on every machine and in every order.
pub fn seeded_rng(words: &[u64]) -> rand_pcg::Pcg64Mcg {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    rand_pcg::Pcg64Mcg::new(xxhash_rust::xxh3::xxh3_128(&bytes))
}

/// How far `point` lies outside the box from `min` to `max`, in two dimensions or three.
pub fn distance_to_box<const D: usize>(
    point: SVector<f32, D>,
    min: SVector<f32, D>,
    max: SVector<f32, D>,
) -> f32 {
    (point - point.sup(&min).inf(&max)).norm()
}
