//! What the player can touch from where they stand.

use super::Simulation;
use crate::{
    Refusal,
    items::{Heap, ItemKey, Listing, Owner},
    world::{Cabin, crossing, distance_to_box},
};

impl Simulation {
    pub fn check_reach(&self, item: ItemKey) -> Result<(), Refusal> {
        self.items().get(item)?;
        match self.distance_to(item) <= self.content.player.reach && !self.is_walled_off(item) {
            true => Ok(()),
            false => Err(Refusal::OutOfReach),
        }
    }

    /// Those that may stand near the player, measured from the corner of their chunk.
    pub fn cabins(&self) -> Vec<Cabin> {
        let here = self.player().position.chunk;
        self.land.cabins(&self.land.chunk(here).landmark, here)
    }

    fn is_walled_off(&self, item: ItemKey) -> bool {
        let here = self.player().position;
        let (Owner::Ground(there) | Owner::Level(_, there)) =
            self.items()[self.items().outermost(item)].owner
        else {
            return false;
        };
        let (from, way) = (here.offset.xz(), here.to(&there).xz());
        let mut walls = self.cabins().into_iter().flat_map(|it| it.lines(|gap| gap.is_door));
        walls.any(|wall| crossing(from, way, &wall).is_some_and(|share| share < 1.0))
    }

    /// Measured to the nearest edge of a placed container, so that a large one can be reached.
    pub fn distance_to(&self, item: ItemKey) -> f32 {
        let (here, outermost) = (self.player().position, self.items().outermost(item));
        match (self.items()[outermost].owner, self.placed.get(&outermost)) {
            (Owner::Ground(there) | Owner::Level(_, there), _) if there.level != here.level => {
                f32::INFINITY
            }
            (_, Some(placed)) => {
                distance_to_box(placed.position.to(&here), placed.bounds.min, placed.bounds.max)
            }
            (Owner::Ground(there) | Owner::Level(_, there), None) => here.to(&there).norm(),
            (Owner::Player | Owner::Container(..), None) => 0.0,
        }
    }

    /// The things in reach that are inside no other: the bag, then those in the world.
    pub fn in_reach(&self) -> impl Iterator<Item = &Listing> {
        let (items, here, reach) =
            (self.items(), self.player().position, self.content.player.reach);
        let fixed =
            items.fixed.listings().filter(move |fixed| self.distance_to(fixed.key) <= reach);
        let lying = items.ground_around(here, reach).flat_map(Heap::listings);
        let is_near = move |lying: &&Listing| match items[lying.key].owner {
            Owner::Ground(there) => here.to(&there).norm() <= reach,
            _ => false,
        };
        let has_walls = self
            .cabins()
            .iter()
            .flat_map(Cabin::boxes)
            .any(|it| distance_to_box(here.offset, it.min, it.max) <= reach);
        let near = fixed.chain(lying.filter(is_near));
        near.filter(move |thing| !has_walls || !self.is_walled_off(thing.key))
    }
}
