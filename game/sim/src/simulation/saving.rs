//! From a game to the records of a save, and back.

use super::{Simulation, State};
use crate::{
    Event,
    content::Content,
    items::{Items, Pack, Tally},
    save::{Key, Page, Record, Records, Shelf},
    world::{Changes, ChunkPos, Land, LevelData},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

/// All that is on no page.
#[derive(Serialize, Deserialize)]
struct Head<S> {
    state: S,
    tally: Tally,
    cell_chunks: i32,
    /// The pages that matter wherever the player is.
    restless: BTreeSet<Page>,
}

/// What is on one page.
#[derive(Serialize, Deserialize)]
pub(super) struct Leaf {
    pub items: Pack,
    pub changes: Option<Arc<Changes>>,
}

/// A copy of what has changed since the last one, which another thread can turn into records.
pub(crate) struct Snapshot {
    head: Record,
    pages: Vec<(Page, Leaf)>,
    land: Arc<Land>,
}

impl Snapshot {
    /// The records that take the place of those in `saved`. `None` ends one.
    pub fn records(self, saved: &Records) -> Vec<(Key, Option<Record>)> {
        let land = &self.land;
        let of_page = |(page, leaf): (Page, Leaf)| {
            let is_blank = leaf.items.is_empty() && leaf.changes.is_none();
            let mut records = vec![(Key::Page(page), (!is_blank).then(|| Record::of(&leaf)))];
            // The land under a change, and the landmark beside it, are kept as they first were.
            let site = match page {
                Page::Chunk(level, at) => {
                    let key = Key::Land(level, at);
                    if is_blank || !saved.contains_key(&key) {
                        records.push((key, (!is_blank).then(|| land.record(at))));
                    }
                    land.sites_around(at, 0).next()
                }
                Page::Lot(lot) => Some(lot),
                Page::Fixture(_) => None,
            };
            let site = site.filter(|site| !is_blank && !saved.contains_key(&Key::Site(*site)));
            records
                .extend(site.map(|site| (Key::Site(site), Some(Record::of(&land.landmark(site))))));
            records
        };
        let pages = self.pages.into_par_iter().flat_map_iter(of_page);
        pages.chain([(Key::Head, Some(self.head))]).collect()
    }
}

impl Simulation {
    /// Records the land under any changes around a chunk that the player leaves, while it is at
    /// hand. A save would have to generate it again.
    pub(super) fn record_land_around(&self, left: ChunkPos) {
        let is_littered = |at| self.items.ground_revision(self.level.id, at).is_some();
        for at in left.around(1).filter(|at| is_littered(*at) || !self.changed.of(*at).is_empty()) {
            self.land.record(at);
        }
    }

    /// It costs as much as has changed, however large the world is.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let mut unsaved = BTreeSet::new();
        // Something can spill into a page that is asleep, and that page can spill in turn.
        while let pages = self.items.take_unsaved()
            && !pages.is_empty()
        {
            self.wake_each(pages.iter().copied());
            unsaved.extend(pages);
        }
        let leaf = |page| {
            let changes = match page {
                Page::Chunk(_, at) => Some(self.changed.of(at).clone()).filter(|it| !it.is_empty()),
                _ => None,
            };
            (page, Leaf { items: self.items.pack(page), changes })
        };
        let goal = self.player().errand.as_ref().and_then(|errand| self.items.page_of(errand.goal));
        let head = Head {
            state: &self.state,
            tally: self.items.tally.clone(),
            cell_chunks: self.land.cell_chunks,
            restless: self.items.restless_pages().chain(goal).collect(),
        };
        let pages = unsaved.into_iter().map(leaf).collect();
        Snapshot { head: Record::of(&head), pages, land: self.land.clone() }
    }

    /// Goes on with a saved game, in its level and with the content as they are now.
    pub(crate) fn resume(
        content: Arc<Content>,
        level: LevelData,
        shelf: Arc<Shelf>,
    ) -> Option<Self> {
        let Head::<State> { mut state, tally, cell_chunks, restless } = shelf.get(Key::Head)?;
        state.player.job.take_if(|job| !content.recipes.contains_key(&job.recipe));
        let level = LevelData { seed: state.seed, ..level };
        let mut land = Land::new(content.clone(), &level);
        (land.shelf, land.cell_chunks) = (Some(shelf), cell_chunks);
        let mut game = Self::assemble(land, level, Items::new(content, tally), state);

        let feet = game.player().position;
        game.tell(Event::Started);
        game.wake_around(feet.chunk);
        game.wake_each(restless);
        game.items.get(game.player().bag).ok()?;
        game.items.unequip_what_has_left();
        // Whoever started the level has told the designer of its faults.
        game.fit_level();
        game.items.events.retain(|event| !matches!(event, Event::Spawned(_)));
        if !game.state.player.is_well_placed(&mut game.collision, &game.changed) {
            game.state.player.position = game.standing_place(feet).unwrap_or(feet);
        }
        game.look_around();
        Some(game)
    }
}
