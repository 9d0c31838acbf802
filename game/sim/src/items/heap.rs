//! Things that lie on each other, in a container or on a patch of ground.

use super::ItemKey;
use crate::{
    content::Meta,
    world::{LevelId, Position},
};
use fxhash::FxHashMap;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

const PATCH_METRES: f64 = 2.0;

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

type Patch = (LevelId, i32, i32);

/// It keeps no empty heap.
#[derive(Debug, Default)]
pub(super) struct Ground(FxHashMap<Patch, Heap>);

impl Ground {
    pub fn insert(&mut self, at: Position, layer: u64, listing: Listing) {
        self.0.entry(patch(at, 0.0)).or_default().insert(layer, listing);
    }

    pub fn remove(&mut self, at: Position, layer: u64) {
        let patch = patch(at, 0.0);
        if let Some(heap) = self.0.get_mut(&patch) {
            heap.remove(layer);
            if heap.is_empty() {
                self.0.remove(&patch);
            }
        }
    }

    pub fn around(&self, centre: Position, metres: f32) -> impl Iterator<Item = &Heap> {
        let ((level, west, north), (_, east, south)) =
            (patch(centre, -metres), patch(centre, metres));
        let patches = (north..=south).flat_map(move |z| (west..=east).map(move |x| (level, x, z)));
        patches.filter_map(|patch| self.0.get(&patch))
    }
}

/// The patch that lies `shift` metres from `at` along both axes.
fn patch(at: Position, shift: f32) -> Patch {
    let point = at.coordinates().add_scalar(shift.into()) / PATCH_METRES;
    (at.level, point.x.floor() as i32, point.z.floor() as i32)
}
