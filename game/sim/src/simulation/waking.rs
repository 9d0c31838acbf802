//! A loaded game leaves the pages of its save asleep until something could notice them.
//!
//! Waking a page changes nothing that the rules can see, so it does not matter when it happens.

use super::{Simulation, landing::spillway, saving::Leaf};
use crate::{
    Command,
    items::ItemKey,
    save::{Key, Page, Shelf},
    world::{ChunkPos, Position},
};
use std::{collections::BTreeSet, sync::Arc};

/// As many chunks as any view builds on each side of the player.
const AWAKE: i32 = 6;
/// Those out to here are woken one a tick, so that a walk into a crowded place makes no hitch.
const AHEAD: i32 = 7;
/// As many as a search for a place to stand looks at.
const UNDERFOOT: i32 = 2;

pub(super) struct Sleeping {
    shelf: Arc<Shelf>,
    /// Only those that the save had, so that travel alone takes no memory.
    woken: BTreeSet<Page>,
    ahead: Vec<Page>,
}

impl Sleeping {
    pub fn on(shelf: Arc<Shelf>) -> Self {
        Self { shelf, woken: BTreeSet::new(), ahead: Vec::new() }
    }
}

impl Simulation {
    /// For whatever looks at the whole world.
    pub fn wake_all(&mut self) {
        let Some(sleeping) = &self.sleeping else { return };
        self.wake_each(sleeping.shelf.pages());
        self.sleeping = None;
    }

    /// Only a script names a thing that is far away, and nothing says which page has it.
    pub(crate) fn wake_item(&mut self, key: ItemKey) {
        if self.items.get(key).is_err() {
            self.wake_all();
        }
    }

    pub(super) fn wake_for(&mut self, command: &Command) {
        match command {
            _ if self.sleeping.is_none() => {}
            Command::Approach(then) => self.wake_for(then),
            Command::Fell(at) | Command::Place { at, .. } | Command::Build { at, .. } => {
                _ = self.wake_chunks(at.chunk, 1)
            }
            Command::Spawn { into: Some(key), .. } => self.wake_item(*key),
            _ => command.touches().into_iter().for_each(|key| self.wake_item(key)),
        }
    }

    pub(super) fn wake_around(&mut self, here: ChunkPos) {
        let Some(sleeping) = &mut self.sleeping else { return };
        let ring = here.around(AHEAD).filter(|at| at.steps_to(here) > AWAKE);
        sleeping.ahead = ring.map(|at| Page::Chunk(self.level.id, at)).collect();
        self.wake_chunks(here, AWAKE);
        self.wake_each(self.land.sites_around(here, AWAKE).map(Page::Lot));
    }

    pub(super) fn wake_ahead(&mut self) {
        while let Some(page) = self.sleeping.as_mut().and_then(|sleeping| sleeping.ahead.pop()) {
            if self.wake(page) {
                break;
            }
        }
    }

    /// The nearest place to `wanted` with room to stand, clear of pieces that were asleep too.
    pub(super) fn standing_place(&mut self, wanted: Position) -> Option<Position> {
        loop {
            let place = self.collision.standing_place(&self.changed, wanted)?;
            if !self.wake_chunks(place.chunk, UNDERFOOT) {
                return Some(place);
            }
        }
    }

    fn wake_chunks(&mut self, centre: ChunkPos, steps: i32) -> bool {
        let level = self.level.id;
        self.wake_each(centre.around(steps).map(|at| Page::Chunk(level, at)))
    }

    /// Returns whether any was asleep.
    pub(super) fn wake_each(&mut self, pages: impl IntoIterator<Item = Page>) -> bool {
        pages.into_iter().filter(|page| self.wake(*page)).count() > 0
    }

    fn wake(&mut self, page: Page) -> bool {
        let sleeping = self.sleeping.as_mut().filter(|sleeping| !sleeping.woken.contains(&page));
        let Some(Sleeping { shelf, woken, .. }) = sleeping else { return false };
        let Some(leaf) = shelf.get::<Leaf>(Key::Page(page)) else { return false };
        woken.insert(page);
        let level = leaf.level(page);
        match self.knows(level) {
            true => self.within(level, |game| game.unfold(page, leaf)),
            false => drop(self.stranded.insert(page)),
        }
        true
    }

    fn unfold(&mut self, page: Page, Leaf { items, changes, staleness }: Leaf) {
        if let (Page::Chunk(_, at), Some(changes)) = (page, changes) {
            let mut changes = Arc::unwrap_or_clone(changes);
            changes.follow_renames(self.land.content());
            self.changed.change(at, |own| *own = changes);
            self.collision.forget(at);
        }
        let spillway = spillway(&mut self.collision, &self.changed, self.state.player.position);
        let keys = items.keys().collect();
        let spilled = self.items.unpack(page, items, spillway);
        self.items.spoil(keys, self.state.life.staleness - staleness);
        self.report_spill(spilled);
        if let Page::Lot(lot) = page {
            let wanted = self.land.landmark(lot).map(|landmark| self.containers_of(&landmark));
            self.fit_lot(lot, wanted.unwrap_or_default());
        }
    }
}
