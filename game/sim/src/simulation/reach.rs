//! What the player can touch from where they stand.

use super::Simulation;
use crate::{
    Refusal,
    items::{Heap, ItemKey, Listing, Owner},
    world::{Position, crossing, distance_to_box},
};
use fyrox_core::algebra::Vector2;

/// `walls` are measured from the corner of the chunk of `here`.
pub(super) fn lie_between(walls: &[[Vector2<f32>; 2]], here: Position, there: Position) -> bool {
    let way = here.to(&there).xz();
    walls.iter().any(|wall| crossing(here.offset.xz(), way, wall).is_some_and(|it| it < 1.0))
}

impl Simulation {
    pub fn check_reach(&self, item: ItemKey) -> Result<(), Refusal> {
        self.items().get(item)?;
        match self.distance_to(item) <= self.content.player.reach
            && !self.is_behind(&self.walls_at(self.player().position), item)
        {
            true => Ok(()),
            false => Err(Refusal::OutOfReach),
        }
    }

    /// Those of the cabins in reach of `here`, measured from the corner of its chunk.
    pub(super) fn walls_at(&self, here: Position) -> Vec<[Vector2<f32>; 2]> {
        let mut cabins = self.land.cabins(&self.land.chunk(here.chunk).landmark, here.chunk);
        cabins.retain(|cabin| cabin.is_within(self.content.player.reach, here.offset));
        cabins.iter().flat_map(|cabin| cabin.lines(|opening| opening.is_door)).collect()
    }

    fn is_behind(&self, walls: &[[Vector2<f32>; 2]], item: ItemKey) -> bool {
        let (here, items) = (self.player().position, self.items());
        match items[items.outermost(item)].owner {
            Owner::Ground(there) | Owner::Level(_, there) => lie_between(walls, here, there),
            Owner::Player | Owner::Container(..) => false,
        }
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
        let walls = self.walls_at(here);
        fixed.chain(lying.filter(is_near)).filter(move |thing| !self.is_behind(&walls, thing.key))
    }
}
