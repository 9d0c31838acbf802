//! Finds out whether the player could walk to a thing, by walking there with the game's own rules.

use super::{Simulation, reach::lie_between};
use crate::world::{Position, distance_to_box, grid};
use fxhash::FxHashSet;
use fyrox_core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use std::{cmp::Reverse, collections::BinaryHeap};

/// In metres.
const STRIDE: f32 = 0.5;
/// A stride that rises or drops by more could not be taken both ways.
const STEEPEST_STRIDE: f32 = 0.62;
/// A search that has found this many places, about 1,000 m² of them, is not shut in.
const MOST_PLACES: usize = 4000;
/// How far around a thing, in strides, a place to stand is looked for.
const WIDEST_THING: i32 = 32;

type Cell = Vector3<i32>;

pub struct Ways<'a> {
    game: &'a mut Simulation,
    /// Places that are known to be joined to the player's.
    joined: FxHashSet<Cell>,
}

enum Search {
    /// By way of these.
    Arrived(Vec<Cell>),
    ShutIn,
    Open,
}

fn cell(place: Position) -> Cell {
    let size = Vector3::new(STRIDE, 3.0 * STRIDE, STRIDE).cast();
    place.coordinates().component_div(&size).map(|it| it.round() as i32)
}

impl Simulation {
    pub fn ways(&mut self) -> Ways<'_> {
        Ways { joined: FxHashSet::from_iter([cell(self.player().position)]), game: self }
    }

    fn search_ways(
        &mut self,
        starts: Vec<Position>,
        towards: Position,
        is_goal: impl Fn(Position) -> bool,
    ) -> Search {
        let rank = |place: Position| Reverse((place.to(&towards).norm() * 10.0) as u32);
        let mut seen = FxHashSet::from_iter(starts.iter().copied().map(cell));
        let mut waiting = BinaryHeap::from_iter(starts.iter().copied().map(rank).zip(0..));
        // Each with the index of the one from which it was reached.
        let mut found: Vec<(Position, Option<usize>)> =
            starts.into_iter().map(|start| (start, None)).collect();
        while let Some((_, index)) = waiting.pop() {
            let (here, _): (Position, _) = found[index];
            if is_goal(here) {
                let way = std::iter::successors(Some(index), |index| found[*index].1);
                return Search::Arrived(way.map(|index| cell(found[index].0)).collect());
            }
            if found.len() > MOST_PLACES {
                return Search::Open;
            }
            for (x, z) in grid(-1, 1).filter(|way| *way != (0, 0)) {
                let by = Vector3::new(x, 0, z).cast::<f32>().normalize() * STRIDE;
                let next = self.collision.walk(&self.changed, here, by, f32::MAX);
                if here.to(&next).y.abs() < STEEPEST_STRIDE && seen.insert(cell(next)) {
                    waiting.push((rank(next), found.len()));
                    found.push((next, Some(index)));
                }
            }
        }
        Search::ShutIn
    }

    /// Those that are within `reach` of a thing at `place`.
    fn places_beside(
        &mut self,
        place: Position,
        bounds: &AxisAlignedBoundingBox,
        reach: f32,
    ) -> Vec<Position> {
        let steps = ((bounds.min.amax().max(bounds.max.amax()) + reach) / STRIDE) as i32;
        let steps = steps.min(WIDEST_THING);
        let beside = grid(-steps, steps).filter_map(|(x, z)| {
            let wanted = place.moved(Vector3::new(x, 0, z).cast() * STRIDE);
            let feet = self.collision.search(&self.changed, wanted, 0)?;
            let is_near = distance_to_box(place.to(&feet), bounds.min, bounds.max) <= reach;
            (is_near && !lie_between(&self.walls_at(feet), feet, place)).then_some(feet)
        });
        beside.collect()
    }
}

impl Ways<'_> {
    /// The places through which the player could come `within` metres of `goal`, the last first.
    pub fn route(&mut self, goal: Position, within: f32) -> Option<Vec<Position>> {
        const SIX_HECTARES: u32 = 240_000;
        self.game.way_round(goal, within, SIX_HECTARES)
    }

    /// To within `reach` of `bounds`, which are in metres from `place`. Two wide lands that are cut
    /// off from each other are taken to be joined.
    pub fn lead_to(
        &mut self,
        place: Position,
        bounds: &AxisAlignedBoundingBox,
        reach: f32,
    ) -> bool {
        let (player, beside) =
            (self.game.player().position, self.game.places_beside(place, bounds, reach));
        let goals = FxHashSet::from_iter(beside.iter().copied().map(cell));
        match self.game.search_ways(beside, player, |here| self.joined.contains(&cell(here))) {
            Search::Arrived(way) => self.joined.extend(way),
            Search::ShutIn => return false,
            Search::Open => {
                let back =
                    self.game.search_ways(vec![player], place, |it| goals.contains(&cell(it)));
                return !matches!(back, Search::ShutIn);
            }
        }
        true
    }
}
