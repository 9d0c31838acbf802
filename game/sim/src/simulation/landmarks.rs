//! Keeps the containers of the landmarks around the player, and of those that they have used.

use super::Simulation;
use crate::world::{ChunkPos, Landmark, ObjectId, PlacedContainer, seeded_rng};
use fyrox_core::uuid::Uuid;
use rand::RngExt;

/// More chunks than the widest view and the widest landmark reach together.
const NEAR_CHUNKS: i32 = 5;

impl Simulation {
    pub(super) fn visit_landmarks(&mut self, here: ChunkPos) {
        let near = self.land.landmarks_around(here, NEAR_CHUNKS);
        let near: Vec<_> =
            near.filter(|landmark| landmark.position.chunk.steps_to(here) <= NEAR_CHUNKS).collect();
        self.forget_landmarks_but(&near);
        for landmark in &near {
            if !self.items.has_lot(landmark.number) {
                self.fit_lot(landmark.number, self.containers_of(landmark));
            }
        }
        self.landmarks = near;
    }

    pub(super) fn forget_landmarks_but(&mut self, near: &[Landmark]) {
        let is_far = |lot: &u32| near.iter().all(|landmark| landmark.number != *lot);
        for lot in self.items().untouched_lots().filter(is_far).collect::<Vec<_>>() {
            self.items.forget_lot(lot);
            self.placed.retain(|key, _| key.lot() != Some(lot));
        }
    }

    /// Those of its prefab, each where it stands and with an id of its own.
    pub(super) fn containers_of(&self, landmark: &Landmark) -> Vec<PlacedContainer> {
        let place = |drawn: &PlacedContainer| {
            let (high, low) = drawn.id.0.as_u64_pair();
            let id = seeded_rng(&[high, low, landmark.number.into()]).random();
            let from_origin = landmark.turn(drawn.position.coordinates().cast());
            PlacedContainer {
                id: ObjectId(Uuid::from_u128(id)),
                position: landmark.position.moved(from_origin),
                bounds: landmark.turn_box(&drawn.bounds),
                ..drawn.clone()
            }
        };
        self.land.blueprints()[&landmark.kind].containers.iter().map(place).collect()
    }
}
