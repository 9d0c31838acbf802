//! The whole game state, and the only two ways that play changes it: a command and a tick.

mod actions;
mod bench;
mod building;
mod errand;
mod job;
mod landing;
mod landmarks;
mod notice;
mod plan;
mod reach;

pub use actions::MenuEntry;
pub use bench::Bench;
pub(crate) use building::FELLING_RANGE;

use crate::{
    Event, Player,
    content::{Content, DeviceState, unknown},
    items::{ItemKey, Items, Misfit, Stock, Target},
    world::{
        ChangedChunks, ChunkPos, Collision, Land, LevelData, LevelFault, PlacedContainer,
        seeded_rng,
    },
};
use landing::Landings;
use serde::Serialize;
use std::{collections::BTreeMap, sync::Arc};

pub(crate) const TICKS_A_SECOND: u64 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_A_SECOND as f32;

pub struct Simulation {
    content: Arc<Content>,
    level: LevelData,
    land: Arc<Land>,
    collision: Collision,
    landings: Landings,
    /// The containers of the level and of its landmarks, by the item that each became.
    placed: BTreeMap<ItemKey, PlacedContainer>,
    /// The chunk around which landmarks were last looked for.
    visited: Option<ChunkPos>,
    state: State,
}

/// All that play changes. The digest covers whatever is added here.
#[derive(Serialize)]
struct State {
    seed: u64,
    ticks: u64,
    player: Player,
    items: Items,
    /// How many things have been dropped, which chooses where the next one lands.
    drops: usize,
    changed: ChangedChunks,
    /// How many pieces have been placed, which gives the next its id.
    pieces: u64,
    goal_met: bool,
}

impl Simulation {
    /// Starts `level`. Whatever in it breaks a rule is left out, and the list says why.
    pub fn start(content: Arc<Content>, level: LevelData) -> (Self, Vec<LevelFault>) {
        let land = Arc::new(Land::new(content.clone(), &level));
        let mut collision = Collision::new(land.clone(), &level.obstacles);
        let mut items = Items::new(content.clone());
        let mut faults = Vec::new();

        let bag = items
            .stock(&Stock::of(content.player.bag.clone()), Target::Player, &mut Vec::new())
            .expect("loading checked that the bag exists");
        let mut placed = BTreeMap::new();
        for container in &level.containers {
            let mut misfits = Vec::new();
            match place(&mut items, &content, container, &mut misfits) {
                Ok(key) => drop(placed.insert(key, container.clone())),
                Err(cause) => misfits = vec![Misfit::of(cause)],
            }
            let container = Some(container.id);
            faults.extend(misfits.into_iter().map(|misfit| LevelFault { container, misfit }));
        }
        items.settle();
        items.events = vec![Event::Started];
        let changed = ChangedChunks::default();
        let start = collision.standing_place(&changed, level.start).unwrap_or_else(|| {
            let misfit = Misfit::of("there is nowhere to stand near the player's start".into());
            faults.push(LevelFault { container: None, misfit });
            level.start
        });

        let player = Player::new(start, bag);
        let state = State {
            seed: level.seed,
            ticks: 0,
            player,
            items,
            drops: 0,
            changed,
            pieces: 0,
            goal_met: false,
        };
        let landings = Landings::default();
        let mut game =
            Self { content, level, land, collision, landings, placed, visited: None, state };
        game.visit_landmarks();
        (game, faults)
    }

    /// Goes on with changed items, actions and recipes. The land stays as it was.
    pub fn reload(&mut self, content: Arc<Content>) {
        (self.content, self.landings) = (content.clone(), Landings::default());
        // Refitting touches every item, which would keep these for ever.
        self.forget_landmarks_but(&[]);
        self.visited = None;
        let State { items, player, changed, .. } = &mut self.state;
        (player.job, player.errand) = (None, None);
        // A search is slow, and a container spills all its contents in a row.
        let mut last = None;
        items.refit(content, |was| {
            let was = was.unwrap_or(player.position);
            last.take_if(|(from, _)| *from != was);
            last.get_or_insert_with(|| {
                (was, self.collision.standing_place(changed, was).unwrap_or(was))
            })
            .1
        });
        self.visit_landmarks();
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
        &self.state.changed
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn items(&self) -> &Items {
        &self.state.items
    }

    /// The containers that are built into the level, and then those of landmarks.
    pub fn placed(&self) -> impl Iterator<Item = (ItemKey, &PlacedContainer)> {
        self.placed.iter().map(|(key, container)| (*key, container))
    }

    pub fn seconds(&self) -> f64 {
        self.state.ticks as f64 / TICKS_A_SECOND as f64
    }

    /// The line that tells the player what to do, or that they have done it.
    pub fn goal(&self) -> &str {
        if self.state.goal_met { &self.level.goal.done_text } else { &self.level.goal.text }
    }

    /// A hash of all that play has changed.
    pub fn digest(&self) -> u128 {
        let bytes = serde_json::to_vec(&self.state).expect("the state's maps have plain keys");
        xxhash_rust::xxh3::xxh3_128(&bytes)
    }

    /// What has happened since the events were last taken.
    pub fn events(&self) -> &[Event] {
        &self.items().events
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.state.items.events)
    }

    /// Passes [`TICK_SECONDS`] of time.
    pub fn tick(&mut self) {
        self.state.ticks += 1;
        let first_event = self.events().len();
        let heading = self.run_errand().unwrap_or(self.player().heading);
        let State { player, changed, .. } = &mut self.state;
        player.step(heading, &self.content.player, &mut self.collision, changed);
        self.work();
        self.state.items.drain(self.state.ticks);
        self.conclude(first_event);
    }

    /// Rolls a container's loot, if it still has any. The level's seed and the container's id decide
    /// what is found, so the order in which things are opened does not.
    fn search(&mut self, container: ItemKey) {
        let items = &mut self.state.items;
        let table = items[container].loot.as_ref().and_then(|id| self.content.loot_table(id));
        items.touch(container);
        if let Some((table, placed)) = table.zip(self.placed.get(&container)) {
            let (high, low) = placed.id.0.as_u64_pair();
            items.set_loot(container, None);
            items.roll(container, table, &mut seeded_rng(&[self.state.seed, high, low]));
        }
    }

    fn tell(&mut self, event: Event) {
        self.state.items.events.push(event);
    }

    /// Ends a command or a tick.
    fn conclude(&mut self, first_event: usize) {
        self.state.items.settle();
        self.visit_landmarks();
        let is_goal = |device| {
            let goal = self.content.item(&self.level.goal.device);
            self.items()
                .get(device)
                .is_ok_and(|item| goal.is_some_and(|goal| item.def.is_a(&goal.id)))
        };
        let meets_goal = |event: &Event| match *event {
            Event::DeviceChanged { device, state: DeviceState::Powered } => is_goal(device),
            _ => false,
        };
        self.state.goal_met |= self.events()[first_event..].iter().any(meets_goal);
    }
}

/// Makes and stocks one of a level's containers.
fn place(
    items: &mut Items,
    content: &Content,
    container: &PlacedContainer,
    misfits: &mut Vec<Misfit>,
) -> Result<ItemKey, String> {
    let PlacedContainer { id, kind, contents, loot, position, .. } = container;
    if content.item(kind).is_some_and(|def| def.storage.is_none()) {
        return Err(format!("`{kind}` has no `[storage]`"));
    }
    let key = items.stock(&Stock::of(kind.clone()), Target::Level(*id, *position), misfits)?;
    items.fill(key, contents, misfits);
    if let Some(loot) = loot.as_ref().filter(|loot| content.loot_table(loot).is_none()) {
        misfits.push(Misfit::of(unknown("loot table", loot.as_ref(), content.loot.keys())));
    }
    items.set_loot(key, loot.clone());
    Ok(key)
}
