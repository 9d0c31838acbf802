//! The whole game state, and the only two ways that play changes it: a command and a tick.

mod actions;
mod bearings;
mod bench;
mod building;
mod climate;
mod dying;
mod errand;
mod fixtures;
mod gathering;
mod hotbar;
mod job;
mod landing;
mod landmarks;
mod living;
mod melee;
mod notice;
mod plan;
mod reach;
mod saving;
mod siting;
mod story;
mod travel;
mod waking;
mod ways;
mod wildlife;

pub use actions::MenuEntry;
pub use bench::Bench;
pub use gathering::Placed;
pub use hotbar::HOTBAR_SLOTS;
pub use living::Reading;
pub use siting::Site;
pub use story::Statistics;
pub use ways::Ways;
pub(crate) use {building::FELLING_RANGE, saving::Snapshot};

use crate::{
    Event, Player,
    content::{Content, Weather},
    creatures::Herd,
    items::{ItemKey, Items, Misfit, Stock, Target},
    save::Page,
    world::{
        ChangedChunks, ChunkPos, Collision, Hut, Land, Landmark, LevelData, LevelFault, LevelId,
        ObjectId, PlacedContainer, Position, seeded_rng,
    },
};
use landing::{Landings, spillway};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use waking::Sleeping;
use {
    bearings::Seen,
    hotbar::Hotbar,
    living::{BEAT_TICKS, Life},
    story::Progress,
    travel::Aside,
};

pub(crate) const TICKS_A_SECOND: u64 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_A_SECOND as f32;

pub struct Simulation {
    content: Arc<Content>,
    level: LevelData,
    land: Arc<Land>,
    collision: Collision,
    /// The other levels that the player has been to.
    aside: BTreeMap<LevelId, Aside>,
    landings: Landings,
    /// Those around the player.
    huts: Vec<Hut>,
    landmarks: Vec<Landmark>,
    /// The containers of every level and landmark, by the item that each became.
    placed: BTreeMap<ItemKey, PlacedContainer>,
    /// The chunk around which landmarks were last looked for.
    visited: Option<ChunkPos>,
    /// What a loaded game has not yet needed of its save.
    sleeping: Option<Sleeping>,
    /// Pages that must be woken first of all, if their level is ever back.
    stranded: BTreeSet<Page>,
    // These three are all that play changes. The first two are saved a page at a time.
    items: Items,
    changed: ChangedChunks,
    state: State,
}

/// The digest and a save both cover whatever is added here.
#[derive(Serialize, Deserialize)]
struct State {
    seed: u64,
    ticks: u64,
    player: Player,
    /// How many things have been dropped, which chooses where the next one lands.
    drops: usize,
    /// How many pieces have been placed, which gives the next its id.
    pieces: u64,
    goal_met: bool,
    /// Built-in containers that an edit took away. One that is brought back is not stocked again.
    removed: BTreeSet<ObjectId>,
    /// The name of each level that the player has travelled to.
    visited: BTreeMap<LevelId, String>,
    life: Life,
    herd: Herd,
    progress: Progress,
    statistics: Statistics,
    hotbar: Hotbar,
    seen: Seen,
    /// What each death has left, until that has been emptied.
    graves: Vec<(ItemKey, Position)>,
}

impl Simulation {
    /// Starts `level`. Whatever in it breaks a rule is left out, and the list says why.
    pub fn start(content: Arc<Content>, level: LevelData) -> (Self, Vec<LevelFault>) {
        let mut items = Items::new(content.clone(), Default::default());
        let bag = items
            .stock(&Stock::of(content.player.bag.clone()), Target::Player, &mut Vec::new())
            .expect("loading checked that the bag exists");
        let player = Player::new(level.start, bag);
        let state = State {
            seed: level.seed,
            ticks: 0,
            player,
            drops: 0,
            pieces: 0,
            goal_met: false,
            removed: BTreeSet::new(),
            visited: BTreeMap::new(),
            life: Life {
                difficulty: level.difficulty.clone(),
                needs: content.survival.as_ref().map(|rules| rules.start).unwrap_or_default(),
                staleness: 0.0,
            },
            herd: Herd::default(),
            progress: Progress::default(),
            statistics: Statistics::default(),
            hotbar: Hotbar::default(),
            seen: Seen::default(),
            graves: Vec::new(),
        };
        let mut game = Self::assemble(Land::new(content, &level), level, items, state);

        let mut faults = game.fit_level();
        game.lay_pick_ups();
        game.items.events = vec![Event::Started];
        match game.standing_place(game.level.start) {
            Some(start) => game.state.player.position = start,
            None => {
                let misfit = Misfit::of("there is nowhere to stand near the player's start".into());
                faults.push(LevelFault { container: None, misfit });
            }
        }
        game.look_around();
        (game, faults)
    }

    fn assemble(land: Land, level: LevelData, items: Items, state: State) -> Self {
        let land = Arc::new(land);
        Self {
            content: land.content().clone(),
            collision: Collision::new(land.clone(), &level.obstacles),
            aside: BTreeMap::new(),
            landings: Landings::default(),
            huts: Vec::new(),
            landmarks: Vec::new(),
            placed: BTreeMap::new(),
            visited: None,
            sleeping: land.shelf.clone().map(Sleeping::on),
            stranded: BTreeSet::new(),
            changed: ChangedChunks::default(),
            land,
            level,
            items,
            state,
        }
    }

    /// Goes on with changed items, actions and recipes. The land stays as it was.
    pub fn reload(&mut self, content: Arc<Content>) {
        self.wake_all();
        (self.content, self.landings) = (content.clone(), Landings::default());
        // Refitting touches every item, which would keep these for ever.
        self.forget_landmarks_but(&[]);
        self.visited = None;
        let player = &mut self.state.player;
        (player.job, player.errand) = (None, None);
        self.items.refit(content, spillway(&mut self.collision, &self.changed, player.position));
        self.look_around();
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn level(&self) -> &LevelData {
        &self.level
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.land
    }

    pub fn changes(&self) -> &ChangedChunks {
        &self.changed
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn items(&self) -> &Items {
        &self.items
    }

    /// The containers that are built into the level, and then those of landmarks.
    pub fn placed(&self) -> impl Iterator<Item = (ItemKey, &PlacedContainer)> {
        let here = self.placed.iter().filter(|(_, it)| it.position.level == self.level.id);
        here.map(|(key, container)| (*key, container))
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    pub fn seconds(&self) -> f64 {
        self.state.ticks as f64 / TICKS_A_SECOND as f64
    }

    /// How many of the world's hours have passed.
    fn hours(&self) -> f64 {
        self.hours_at(self.state.ticks)
    }

    fn hours_at(&self, tick: u64) -> f64 {
        tick as f64 / TICKS_A_SECOND as f64 / 60.0 / f64::from(self.content.sky.day_minutes) * 24.0
    }

    /// The time of day, from 0 to 24.
    pub fn hour(&self) -> f32 {
        ((f64::from(self.level.hour) + self.hours()) % 24.0) as f32
    }

    pub fn day(&self) -> u32 {
        self.level.day_after(self.hours())
    }

    pub fn weather(&self) -> Weather {
        self.content.sky.forecast(&self.level, self.state.seed, self.hours())
    }

    /// A hash of all that play has changed.
    pub fn digest(&mut self) -> u128 {
        self.wake_all();
        let aside = self.aside.iter().map(|(id, it)| (id, &it.changed));
        let changed = BTreeMap::from_iter(aside.chain([(&self.level.id, &self.changed)]));
        let all = (&self.state, &self.items, changed);
        let bytes = serde_json::to_vec(&all).expect("the state's maps have plain keys");
        xxhash_rust::xxh3::xxh3_128(&bytes)
    }

    /// What has happened since the events were last taken.
    pub fn events(&self) -> &[Event] {
        &self.items().events
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.items.events)
    }

    /// Passes [`TICK_SECONDS`] of time.
    pub fn tick(&mut self) {
        self.state.ticks += 1;
        let first_event = self.events().len();
        let heading = self.run_errand().unwrap_or(self.player().heading);
        let (before, speed) = (self.player().position, self.top_speed());
        // A swing slows the player, so that nobody strikes on the run.
        let speed = if self.player().is_swinging() { speed.min(1.0) } else { speed };
        self.state.player.step(heading, speed, &mut self.collision, &self.changed);
        self.count_steps();
        self.pass_exits(before);
        self.work();
        self.follow_through();
        self.stir_creatures();
        for device in self.items.drain(self.state.ticks) {
            self.cook_in(device);
        }
        if self.state.ticks.is_multiple_of(BEAT_TICKS) && self.rules().is_some() {
            self.live();
            self.explore();
            self.fill_hotbar();
            self.clear_graves();
        }
        self.conclude(first_event);
        if self.state.ticks.is_multiple_of(BEAT_TICKS) {
            self.follow_story();
        }
        self.wake_ahead();
    }

    /// Rolls a container's loot, if it still has any. The level's seed and the container's id decide
    /// what is found, so the order in which things are opened does not.
    fn search(&mut self, container: ItemKey) {
        let items = &mut self.items;
        let table = items[container].loot.as_ref().and_then(|id| self.content.loot_table(id));
        items.touch(container);
        if let Some((table, placed)) = table.zip(self.placed.get(&container)) {
            let (high, low) = placed.id.0.as_u64_pair();
            self.state.statistics.searched += 1;
            items.set_loot(container, None);
            items.roll(container, table, &mut seeded_rng(&[self.state.seed, high, low]));
        }
    }

    fn tell(&mut self, event: Event) {
        self.items.events.push(event);
    }

    /// What exists afterwards depends on the player's chunk, and not on how they came there.
    fn look_around(&mut self) {
        let here = self.player().position.chunk;
        if self.visited != Some(here) {
            self.visited.replace(here).inspect(|left| self.record_land_around(*left));
            self.wake_around(here);
            self.visit_landmarks(here);
            self.survey_huts();
        }
    }

    /// Ends a command or a tick.
    fn conclude(&mut self, first_event: usize) {
        self.items.settle();
        self.look_around();
        self.note_events(first_event);
    }
}
