//! What the player can touch from where they stand.

use super::Simulation;
use crate::{
    Command, Refusal,
    items::{Heap, ItemKey, Listing, Owner},
    world::{Position, crossing, distance_to_box},
};
use fyrox_core::algebra::Vector2;

/// In metres. The player builds from further off than they reach, so as not to be in the way.
const SITE_RADIUS: f32 = 1.5;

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

    /// Where the thing is that `command` works on, and how far the player is from its edge. `None`
    /// if it is carried, or is gone.
    pub(super) fn whereabouts(&self, command: &Command) -> Option<(Position, f32)> {
        let (place, radius) = match command {
            Command::Gather(key) | Command::TakeDown(key) => {
                let prop = self.prop(*key)?;
                let def = &self.land.content().props[&prop.kind];
                let radius = if def.part.is_some() {
                    SITE_RADIUS
                } else {
                    def.blocked_radius() * prop.scale
                };
                (Position::in_chunk(self.level.id, key.chunk, prop.offset), radius)
            }
            Command::Drink(at) | Command::Come(at) => (*at, 0.0),
            Command::Build { recipe, at } => {
                (self.site(self.content.recipes.get(recipe)?, *at).at, SITE_RADIUS)
            }
            _ => {
                let mut live =
                    command.touches().into_iter().filter(|key| self.items.get(*key).is_ok());
                return live
                    .find_map(|key| Some((self.items.position(key)?, self.distance_to(key))));
            }
        };
        let way = self.player().position.to(&place);
        // A bank may be above its water, and a slope above its tree, but a cave is another floor.
        let is_here = place.level == self.level.id;
        let rise = (way.y.abs() - 1.5).max(0.0);
        Some((place, if is_here { way.xz().norm() + rise - radius } else { f32::INFINITY }))
    }

    pub(super) fn check_all_in_reach(&self, command: &Command) -> Result<(), Refusal> {
        let (touched, here) = (command.touches(), self.player().position);
        let is_walled_off =
            matches!(command, Command::Come(at) if lie_between(&self.walls_at(here), here, *at));
        match touched.is_empty().then(|| self.whereabouts(command)).flatten() {
            Some((_, distance)) if distance > self.content.player.reach || is_walled_off => {
                Err(Refusal::OutOfReach)
            }
            _ => touched.into_iter().try_for_each(|item| self.check_reach(item)),
        }
    }

    /// Those of the cabins in reach of `here`, measured from the corner of its chunk.
    pub(super) fn walls_at(&self, here: Position) -> Vec<[Vector2<f32>; 2]> {
        let mut cabins = self.cabins_at(here.chunk);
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
