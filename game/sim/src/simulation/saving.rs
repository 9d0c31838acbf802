//! From a game to the records of a save, and back.

use super::{Simulation, State};
use crate::{
    Event,
    content::Content,
    items::{Items, Pack, Tally},
    save::{Key, Page, Record, Records, Shelf},
    world::{Changes, ChunkPos, Land, LevelData, LevelId},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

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
    /// How much spoiling its things have had.
    pub staleness: f64,
}

impl Leaf {
    /// The bag counts as in the first.
    pub fn level(&self, page: Page) -> LevelId {
        match page {
            Page::Chunk(level, _) => level,
            _ => self.items.level().unwrap_or_default(),
        }
    }
}

/// A copy of what has changed since the last one, which another thread can turn into records.
pub(crate) struct Snapshot {
    head: Record,
    pages: Vec<(Page, Leaf)>,
    lands: BTreeMap<LevelId, Arc<Land>>,
}

impl Snapshot {
    /// The records that take the place of those in `saved`. `None` ends one.
    pub fn records(self, saved: &Records) -> Vec<(Key, Option<Record>)> {
        let of_page = |(page, leaf): (Page, Leaf)| {
            let land = &self.lands[&leaf.level(page)];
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
                Page::Chunk(level, at) => {
                    let changed = self.aside.get(&level).map_or(&self.changed, |it| &it.changed);
                    Some(changed.of(at).clone()).filter(|it| !it.is_empty())
                }
                _ => None,
            };
            (
                page,
                Leaf {
                    items: self.items.pack(page),
                    changes,
                    staleness: self.state.life.staleness,
                },
            )
        };
        let sought = self.player().errand.iter().flat_map(|errand| errand.then.touches());
        let goal = sought.filter_map(|key| self.items.page_of(key));
        let head = Head {
            state: &self.state,
            tally: self.items.tally.clone(),
            cell_chunks: self.land.cell_chunks,
            restless: self
                .items
                .restless_pages()
                .chain(goal)
                .chain(self.stranded.iter().copied())
                .collect(),
        };
        let pages = unsaved.into_iter().map(leaf).collect();
        let lands = self.aside.iter().map(|(id, it)| (*id, it.land.clone()));
        let lands = lands.chain([(self.level.id, self.land.clone())]).collect();
        Snapshot { head: Record::of(&head), pages, lands }
    }

    /// Goes on with a saved game, in its level and with the content as they are now.
    pub(crate) fn resume(
        content: Arc<Content>,
        level: LevelData,
        shelf: Arc<Shelf>,
    ) -> Option<Self> {
        let Head::<State> { state, tally, cell_chunks, restless } = shelf.get(Key::Head)?;
        let level = LevelData { seed: state.seed, ..level };
        let mut land = Land::new(content.clone(), &level);
        (land.shelf, land.cell_chunks) = (Some(shelf), cell_chunks);
        let mut game = Self::assemble(land, level, Items::new(content, tally), state);

        // A level that is gone keeps its pages, and has them again when it is back.
        let visited = game.state.visited.clone().into_values();
        let mut levels =
            BTreeSet::from_iter(visited.filter_map(|name| game.find_level(&name).ok()));
        levels.insert(LevelId::default());
        if !game.knows(game.player().position.level) {
            game.arrive(game.level.start);
        }
        let feet = game.player().position;
        game.turn_to(feet.level);
        game.tell(Event::Started);
        game.wake_around(feet.chunk);
        game.wake_each(restless.iter().copied());
        game.stranded.retain(|page| restless.contains(page));
        game.items.get(game.player().bag).ok()?;
        game.items.unequip_what_has_left();
        // Whoever started the level has told the designer of its faults.
        levels.into_iter().for_each(|id| drop(game.within(id, Self::fit_level)));
        game.items.events.retain(|event| !matches!(event, Event::Spawned(_)));
        if !game.state.player.is_well_placed(&mut game.collision, &game.changed) {
            game.state.player.position = game.standing_place(feet).unwrap_or(feet);
        }
        game.look_around();
        Some(game)
    }
}
