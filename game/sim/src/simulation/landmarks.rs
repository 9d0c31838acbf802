//! Keeps the containers of the landmarks around the player, and of those that they have used.

use super::{Simulation, place};
use crate::{
    items::ItemKey,
    world::{Landmark, ObjectId, PlacedContainer, seeded_rng},
};
use fyrox_core::uuid::Uuid;
use rand::Rng;

/// More chunks than the widest view and the widest landmark reach together.
const NEAR_CHUNKS: i32 = 5;

impl Simulation {
    /// What exists afterwards depends on the player's chunk, and not on how they came there.
    pub(super) fn visit_landmarks(&mut self) {
        let here = self.player().position.chunk;
        if self.visited.replace(here) == Some(here) {
            return;
        }
        let near = self.land.landmarks_around(here, NEAR_CHUNKS);
        let near: Vec<_> =
            near.filter(|landmark| landmark.position.chunk.steps_to(here) <= NEAR_CHUNKS).collect();
        self.forget_landmarks_but(&near);
        for landmark in near {
            if self.placed.range(ItemKey::all_of_lot(landmark.number)).next().is_none() {
                self.furnish(&landmark);
            }
        }
    }

    pub(super) fn forget_landmarks_but(&mut self, near: &[Landmark]) {
        let is_far = |lot: &u32| near.iter().all(|landmark| landmark.number != *lot);
        for lot in self.items().untouched_lots().filter(is_far).collect::<Vec<_>>() {
            self.state.items.forget_lot(lot);
            self.placed.retain(|key, _| key.lot() != Some(lot));
        }
    }

    /// What is wrong with a prefab is reported when it is loaded, and is left out here.
    fn furnish(&mut self, landmark: &Landmark) {
        self.state.items.make_lot(landmark.number, |items| {
            for drawn in &self.land.blueprints()[&landmark.kind].containers {
                let (high, low) = drawn.id.0.as_u64_pair();
                let container = PlacedContainer {
                    id: ObjectId(Uuid::from_u128(
                        seeded_rng(&[high, low, landmark.number.into()]).r#gen(),
                    )),
                    position: landmark
                        .position
                        .moved(landmark.turn(drawn.position.coordinates().cast())),
                    bounds: landmark.turn_box(&drawn.bounds),
                    ..drawn.clone()
                };
                if let Ok(key) = place(items, &self.content, &container, &mut Vec::new()) {
                    self.placed.insert(key, container);
                }
            }
        });
    }
}
