//! Places: positions, authored levels, the generated land around them, and what can be walked on.

mod collision;
mod land;
mod level;
mod position;

pub(crate) use collision::Collision;
pub use land::{Chunk, Corner, Land, Prop};
pub use level::{Goal, LevelData, ObjectId, Obstacle, Pad, PlacedContainer};
pub use parry3d::shape::SharedShape;
pub use position::{CHUNK_METRES, CHUNK_TILES, ChunkPos, LevelId, MAX_METRES, Position};

/// The random numbers that belong to `words`, the same on every machine and in every order.
pub fn seeded_rng(words: &[u64]) -> rand_pcg::Pcg64Mcg {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    rand_pcg::Pcg64Mcg::new(xxhash_rust::xxh3::xxh3_128(&bytes))
}
