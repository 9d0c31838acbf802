//! The whole game state, and the only two ways that play changes it: a command and a tick.

mod actions;
mod errand;
mod job;
mod landing;
mod notice;
mod plan;
mod reach;

pub use actions::MenuEntry;

use crate::{
    Event, Player,
    content::{Content, DeviceState},
    items::{ItemKey, Items, Target},
    world::{Collision, Land, LevelData, PlacedContainer},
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
    /// The item that each of the level's containers became, and its index in the level.
    placed: BTreeMap<ItemKey, usize>,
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
    goal_met: bool,
}

impl Simulation {
    /// Starts `level`. Whatever in it breaks a rule is left out, and the list says why.
    pub fn start(content: Arc<Content>, level: LevelData) -> (Self, Vec<String>) {
        let land = Arc::new(Land::new(content.clone(), level.seed, level.pads.clone()));
        let mut collision = Collision::new(land.clone(), &level.obstacles);
        let mut items = Items::new(content.clone());
        let mut faults = Vec::new();

        let bag = items
            .stock(&content.player.bag, &[], Target::Player, &mut faults)
            .expect("loading checked that the bag exists");
        let mut placed = BTreeMap::new();
        for (index, container) in level.containers.iter().enumerate() {
            let mut own = Vec::new();
            let key = items.stock(
                &container.kind,
                &container.contents,
                Target::Level(container.id, container.position),
                &mut own,
            );
            match key {
                Some(key) if items.storage(key).is_ok() => drop(placed.insert(key, index)),
                Some(_) => own = vec![format!("`{}` has no `[storage]`", container.kind)],
                None => {}
            }
            own.dedup();
            faults.extend(
                own.iter().map(|fault| format!("container \"{}\": {fault}", container.name)),
            );
        }
        items.settle();
        items.events = vec![Event::Started];
        let start = collision.standing_place(level.start).unwrap_or_else(|| {
            faults.push("there is nowhere to stand near the player's start".into());
            level.start
        });

        let player = Player::new(start, bag);
        let state = State { seed: level.seed, ticks: 0, player, items, drops: 0, goal_met: false };
        let landings = Landings::default();
        (Self { content, level, land, collision, landings, placed, state }, faults)
    }

    /// Goes on with changed items, actions and recipes. The land stays as it was.
    pub fn reload(&mut self, content: Arc<Content>) {
        (self.content, self.landings) = (content.clone(), Landings::default());
        let State { items, player, .. } = &mut self.state;
        (player.job, player.errand) = (None, None);
        // A search is slow, and a container spills all its contents in a row.
        let mut last = None;
        items.refit(content, |was| {
            let was = was.unwrap_or(player.position);
            last.take_if(|(from, _)| *from != was);
            last.get_or_insert_with(|| (was, self.collision.standing_place(was).unwrap_or(was))).1
        });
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

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn items(&self) -> &Items {
        &self.state.items
    }

    /// The containers that are built into the level.
    pub fn placed(&self) -> impl Iterator<Item = (ItemKey, &PlacedContainer)> {
        self.placed.iter().map(|(key, index)| (*key, &self.level.containers[*index]))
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
        self.state.player.step(heading, &self.content.player, &mut self.collision);
        self.work();
        self.state.items.drain(self.state.ticks);
        self.conclude(first_event);
    }

    fn tell(&mut self, event: Event) {
        self.state.items.events.push(event);
    }

    /// Ends a command or a tick.
    fn conclude(&mut self, first_event: usize) {
        self.state.items.settle();
        let is_goal = |device| {
            self.items().get(device).is_ok_and(|item| item.def.is_a(&self.level.goal.device))
        };
        let meets_goal = |event: &Event| match *event {
            Event::DeviceChanged { device, state: DeviceState::Powered } => is_goal(device),
            _ => false,
        };
        self.state.goal_met |= self.events()[first_event..].iter().any(meets_goal);
    }
}
