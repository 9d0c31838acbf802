//! What the player has seen of the land, and what a radio points to.

use super::Simulation;
use crate::world::{ChunkPos, LevelId, Position};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In metres from the player.
const SIGHT: f32 = 18.0;
const LISTENING_CHUNKS: i32 = 12;

/// A bit for each chunk, in squares of eight by eight.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seen(BTreeMap<u64, u64>);

impl Seen {
    fn place(level: LevelId, ChunkPos { x, z }: ChunkPos) -> (u64, u64) {
        let square = u64::from((x >> 3) as u16) << 16 | u64::from((z >> 3) as u16);
        (u64::from(level.0) << 32 | square, 1 << ((x & 7) * 8 + (z & 7)))
    }
}

impl Simulation {
    pub fn has_seen(&self, chunk: ChunkPos) -> bool {
        let (square, bit) = Seen::place(self.level.id, chunk);
        self.state.seen.0.get(&square).is_some_and(|bits| bits & bit != 0)
    }

    pub(super) fn explore(&mut self) {
        let here = self.player().position;
        for at in here.chunk.around(2).filter(|at| at.distance_to(here.chunk, here.offset) < SIGHT)
        {
            let (square, bit) = Seen::place(here.level, at);
            *self.state.seen.0.entry(square).or_default() |= bit;
        }
    }

    /// Whether the player carries something that gives bearings, and has it on.
    pub fn has_bearings(&self) -> bool {
        self.items
            .running()
            .any(|key| self.items[key].gives_bearings() && self.items.position(key).is_none())
    }

    /// Where the objective is, or the exit that leads towards it.
    pub fn goal_place(&self) -> Option<Position> {
        let objective = self.objective()?;
        if let Some(level) =
            objective.level.as_ref().filter(|it| !it.eq_ignore_ascii_case(&self.level.name))
        {
            return self.exit_to(self.level_id(level));
        }
        let container = objective.at.as_ref().and_then(|kind| {
            self.placed().find(|(key, _)| key.lot().is_none() && self.items[*key].def.is_a(kind))
        });
        self.way_to(
            container.map(|(_, it)| it.position).or(self.state.progress.cache.map(|(_, at)| at))?,
        )
    }

    /// The place itself if it is in this level, or else an exit towards it.
    pub fn way_to(&self, place: Position) -> Option<Position> {
        if place.level == self.level.id { Some(place) } else { self.exit_to(place.level) }
    }

    fn exit_to(&self, level: LevelId) -> Option<Position> {
        let exits = &self.level.exits;
        Some(exits.iter().find(|it| self.level_id(&it.to) == level).or(exits.first())?.position)
    }

    /// The nearest landmark that the player has not seen. It is slow to find.
    pub fn next_landmark(&self) -> Option<Position> {
        let here = self.player().position;
        let places = self.land.landmarks_around(here.chunk, LISTENING_CHUNKS).map(|it| it.position);
        places.filter(|at| !self.has_seen(at.chunk)).min_by_key(|at| here.to(at).norm() as u32)
    }
}
