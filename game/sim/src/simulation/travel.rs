//! A world of several levels. The simulation works on the one that the player is in, and keeps the
//! others aside. Their items stay among the rest, so a fire in the forest burns on.

use super::{Simulation, landing::Landings};
use crate::{
    Event, Refusal,
    world::{ChangedChunks, Collision, Exit, Hut, Land, LevelData, LevelId, Position},
};
use std::{mem::replace, sync::Arc};

/// As many chunks as a view shows roofs in.
const HUT_CHUNKS: i32 = 4;
/// How far inside its exit a traveller arrives, in metres.
const THRESHOLD: f32 = 1.5;

/// A level that the player is not in.
pub(super) struct Aside {
    pub level: LevelData,
    pub land: Arc<Land>,
    collision: Collision,
    pub changed: ChangedChunks,
}

impl Simulation {
    /// The one in which the game began. It sets the clock.
    pub fn first_level(&self) -> &LevelData {
        self.aside.get(&LevelId::default()).map_or(&self.level, |aside| &aside.level)
    }

    pub(super) fn level_id(&self, name: &str) -> LevelId {
        match name.eq_ignore_ascii_case(&self.first_level().name) {
            true => LevelId::default(),
            false => {
                LevelId(xxhash_rust::xxh3::xxh3_64(name.to_lowercase().as_bytes()) as u32 | 1 << 31)
            }
        }
    }

    pub(super) fn knows(&self, id: LevelId) -> bool {
        id == self.level.id || self.aside.contains_key(&id)
    }

    /// Loads a level, unless it is known already.
    pub(super) fn find_level(&mut self, name: &str) -> Result<LevelId, String> {
        let (id, first) = (self.level_id(name), self.first_level());
        if !self.knows(id) {
            let level = (first.gazetteer.0)(name)?.numbered(id);
            let level = LevelData { hour: first.hour, ..level };
            let mut land = Land::new(self.land.content().clone(), &level);
            (land.shelf, land.cell_chunks) = (self.land.shelf.clone(), self.land.cell_chunks);
            let land = Arc::new(land);
            let collision = Collision::new(land.clone(), &level.obstacles);
            self.aside.insert(id, Aside { level, land, collision, changed: Default::default() });
        }
        Ok(id)
    }

    /// Makes a known level the one that is worked on, wherever the player is.
    pub(super) fn turn_to(&mut self, id: LevelId) {
        if let Some(Aside { level, land, collision, changed }) = self.aside.remove(&id) {
            let left = Aside {
                level: replace(&mut self.level, level),
                land: replace(&mut self.land, land),
                collision: replace(&mut self.collision, collision),
                changed: replace(&mut self.changed, changed),
            };
            self.aside.insert(left.level.id, left);
        }
    }

    pub(super) fn within<T>(&mut self, id: LevelId, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.level.id;
        self.turn_to(id);
        let outcome = work(self);
        self.turn_to(own);
        outcome
    }

    /// Takes the player through an exit that they have stepped into since they were at `before`.
    pub(super) fn pass_exits(&mut self, before: Position) {
        let is_entered = |exit: &&Exit| exit.holds(self.player().position) && !exit.holds(before);
        let Some(to) = self.level.exits.iter().find(is_entered).map(|it| it.to.clone()) else {
            return;
        };
        if let Err(refusal) = self.check_open(&to).and_then(|()| self.travel(&to)) {
            self.tell(Event::GaveUp(refusal));
        }
    }

    /// Arrives by the exit that leads back, or else at the level's start.
    pub(super) fn travel(&mut self, name: &str) -> Result<(), Refusal> {
        let (id, from) = (self.find_level(name).map_err(Refusal::Said)?, self.level.name.clone());
        let place = self.within(id, |game| {
            let start = game.level.start;
            if game.state.visited.insert(id, name.to_lowercase()).is_none()
                && id != LevelId::default()
            {
                game.fit_level();
                game.lay_pick_ups();
            }
            let back = game.level.exits.iter().find(|exit| exit.to.eq_ignore_ascii_case(&from));
            back.map_or(start, |exit| {
                exit.position.moved(exit.position.to(&start).cap_magnitude(exit.radius + THRESHOLD))
            })
        });
        self.arrive(place);
        Ok(())
    }

    /// Puts the player at `place`, in whatever level that is. No creature follows.
    pub(super) fn arrive(&mut self, place: Position) {
        let place = if self.knows(place.level) { place } else { self.first_level().start };
        if place.level != self.level.id {
            self.visited.take().inspect(|left| self.record_land_around(*left));
            self.turn_to(place.level);
            self.landings = Landings::default();
            self.tell(Event::Travelled);
        }
        self.state.herd.scatter();
        self.state.player.stop();
        self.state.player.position = self.standing_place(place).unwrap_or(place);
    }

    /// Works out again what the pieces around the player add up to.
    pub(super) fn survey_huts(&mut self) {
        let (here, content) = (self.player().position, self.land.content());
        let pieces = here.chunk.around(HUT_CHUNKS).flat_map(|at| {
            self.changed.of(at).built.iter().filter_map(move |piece| {
                let part = content.props.get(&piece.kind)?.part?;
                Some((Position::in_chunk(here.level, at, piece.offset), part))
            })
        });
        self.huts = Hut::all_of(pieces);
    }
}
