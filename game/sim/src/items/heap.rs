//! Things that lie on each other, in a container or on a patch of ground.

use super::ItemKey;
use crate::{
    content::Meta,
    world::{CHUNK_METRES, ChunkPos, LevelId, Position},
};
use fxhash::FxHashMap;
use fyrox_core::algebra::Vector3;
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, btree_map::Entry};

const PATCH_METRES: f32 = 2.0;

/// Keyed by layer, so that taking one thing out does not shift all the others.
#[derive(Debug, Default, Serialize)]
pub struct Heap(BTreeMap<u64, Listing>);

/// A copy of what crafting asks of an item, so that a heap can be read without fetching each one.
#[derive(Debug, PartialEq)]
pub struct Listing {
    pub key: ItemKey,
    /// Its definition's index.
    pub kind: u32,
    pub count: u32,
    pub meta: Meta,
    pub is_named: bool,
    pub is_container: bool,
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}

impl Heap {
    /// From the bottom to the top.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = ItemKey> {
        self.listings().map(|listing| listing.key)
    }

    pub fn listings(&self) -> impl DoubleEndedIterator<Item = &Listing> {
        self.0.values()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn insert(&mut self, layer: u64, listing: Listing) {
        self.0.insert(layer, listing);
    }

    pub(super) fn remove(&mut self, layer: u64) {
        self.0.remove(&layer);
    }
}

/// The heaps of one chunk, by their row and column in it.
#[derive(Debug, Default)]
struct Littered {
    heaps: BTreeMap<[u8; 2], Heap>,
    revision: u64,
}

/// It keeps no empty heap, and no chunk without a heap.
#[derive(Debug, Default)]
pub(super) struct Ground {
    chunks: FxHashMap<(LevelId, ChunkPos), Littered>,
    revisions: u64,
}

impl Ground {
    pub fn insert(&mut self, at: Position, layer: u64, listing: Listing) {
        let heaps = &mut self.chunks.entry((at.level, at.chunk)).or_default().heaps;
        heaps.entry(patch(at.offset)).or_default().insert(layer, listing);
        self.mark(at);
    }

    pub fn remove(&mut self, at: Position, layer: u64) {
        self.mark(at);
        let Some(Littered { heaps, .. }) = self.chunks.get_mut(&(at.level, at.chunk)) else {
            return;
        };
        if let Entry::Occupied(mut heap) = heaps.entry(patch(at.offset)) {
            heap.get_mut().remove(layer);
            if heap.get().is_empty() {
                heap.remove();
            }
        }
        if heaps.is_empty() {
            self.chunks.remove(&(at.level, at.chunk));
        }
    }

    /// Notes that something at `at` has changed.
    pub fn mark(&mut self, at: Position) {
        if let Some(chunk) = self.chunks.get_mut(&(at.level, at.chunk)) {
            self.revisions += 1;
            chunk.revision = self.revisions;
        }
    }

    pub fn revision(&self, level: LevelId, chunk: ChunkPos) -> Option<u64> {
        self.chunks.get(&(level, chunk)).map(|chunk| chunk.revision)
    }

    /// In no order.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.keys().map(|(_, chunk)| *chunk)
    }

    pub fn in_chunk(&self, level: LevelId, chunk: ChunkPos) -> impl Iterator<Item = &Heap> {
        self.chunks.get(&(level, chunk)).into_iter().flat_map(|chunk| chunk.heaps.values())
    }

    pub fn around(&self, centre: Position, metres: f32) -> impl Iterator<Item = &Heap> {
        centre.chunk.around((metres / CHUNK_METRES) as i32 + 1).flat_map(move |at| {
            let [first, last] =
                [-metres, metres].map(|shift| patch(centre.relative_to(at).add_scalar(shift)));
            let is_near = at.distance_to(centre.chunk, centre.offset) <= metres;
            let chunk = self.chunks.get(&(centre.level, at)).filter(|_| is_near);
            let rows = chunk.into_iter().flat_map(move |chunk| chunk.heaps.range(first..=last));
            rows.filter(move |([_, column], _)| (first[1]..=last[1]).contains(column))
                .map(|(_, heap)| heap)
        })
    }
}

/// The row and column of the patch at `offset`, or of the nearest in the chunk.
fn patch(offset: Vector3<f32>) -> [u8; 2] {
    [offset.z, offset.x].map(|metres| (metres.min(CHUNK_METRES - 1.0) / PATCH_METRES) as u8)
}
