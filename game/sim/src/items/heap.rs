//! Things that lie on each other, in a container or on a patch of ground.

use super::ItemKey;
use crate::world::{LevelId, Position};
use fxhash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;

const PATCH_METRES: f64 = 2.0;

/// Keyed by layer, so that taking one thing out does not shift all the others.
#[derive(Debug, Default, Serialize)]
pub struct Heap(BTreeMap<u64, ItemKey>);

impl Heap {
    /// From the bottom to the top.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = ItemKey> {
        self.0.values().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn insert(&mut self, layer: u64, key: ItemKey) {
        self.0.insert(layer, key);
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
    pub fn insert(&mut self, at: Position, layer: u64, key: ItemKey) {
        self.0.entry(patch(at, 0.0)).or_default().insert(layer, key);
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
