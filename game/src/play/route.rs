//! Where the benchmark runs, and how it gets round what is in the way.

use fyrox::core::algebra::{Rotation2, Vector2};
use pathfinding::prelude::astar;
use rummage_sim::{
    Simulation,
    world::{CHUNK_METRES, ChunkPos, Footing},
};
use std::collections::VecDeque;

/// A chunk with this many trees and rocks is dense forest.
const DENSE: usize = 16;
/// In metres.
const LONGEST_PLANNED: f32 = 20_000.0;
const NEAR_ENOUGH: f64 = 6.0;
const DETOUR_STEP: f32 = 1.5;

pub struct Route {
    /// Each goes to the back once it is reached.
    stops: VecDeque<Vector2<f64>>,
    heading: Vector2<f32>,
    top_speed: f32,
    /// The simulation time of the last turn aside, and the metres run at which that detour ends.
    turned: (f64, f32),
    /// Grows with each turn aside until the next stop, so that no nook holds the runner for ever.
    detour: f32,
}

impl Route {
    pub fn through(stops: impl IntoIterator<Item = Vector2<f64>>) -> Self {
        Self {
            stops: stops.into_iter().collect(),
            heading: -Vector2::x(),
            top_speed: 0.0,
            turned: (0.0, 0.0),
            detour: 0.0,
        }
    }

    /// At least `metres` westwards, through the thickest woods and round lakes and cliffs.
    pub fn into_the_woods(game: &Simulation, metres: f32) -> Self {
        let (start, land) = (game.player().position.chunk, game.land());
        let west = start.x - (metres.min(LONGEST_PLANNED) / CHUNK_METRES) as i32 - 2;
        let cost = |at: ChunkPos| {
            let chunk = land.chunk(at);
            let trees =
                chunk.props.iter().filter(|prop| land.content().props[&prop.kind].blocks.is_some());
            let is_barred = chunk.faces.iter().any(|face| face.footing != Footing::Firm);
            DENSE + 2 * DENSE.saturating_sub(trees.count()) + usize::from(is_barred) * 100 * DENSE
        };
        let next = |at: &ChunkPos| {
            [(-1, 0), (0, -1), (0, 1), (1, 0)]
                .map(|(x, z)| at.shifted(x, z))
                .map(|at| (at, cost(at)))
        };
        // Far above the true cost, so that the search stays narrow.
        let left = |at: &ChunkPos| (at.x - west) as usize * 4 * DENSE;
        let (chunks, _) =
            astar(&start, next, left, |at| at.x == west).expect("every step is allowed");
        Self::through(
            chunks.into_iter().skip(1).map(|at| at.point(Vector2::repeat(CHUNK_METRES / 2.0))),
        )
    }

    /// The way to go after running `metres`.
    pub fn heading(&mut self, game: &Simulation, metres: f32) -> Vector2<f32> {
        let (here, speed) = (game.player().position.point(), game.player().speed);
        if (self.stops[0] - here).norm() < NEAR_ENOUGH {
            self.stops.rotate_left(1);
            self.detour = 0.0;
        }
        self.top_speed = self.top_speed.max(speed);
        // A turn shows in the speed only after a tick, and a fast display has frames with none.
        if speed <= self.top_speed / 2.0 && game.seconds() > self.turned.0 {
            self.heading = Rotation2::new(1.0) * self.heading;
            self.detour += DETOUR_STEP;
            self.turned = (game.seconds(), metres + self.detour);
        } else if metres >= self.turned.1 {
            self.heading =
                (self.stops[0] - here).cast().try_normalize(1e-3).unwrap_or(self.heading);
        }
        self.heading
    }
}
