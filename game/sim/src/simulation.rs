//! The whole game state, and the only two ways to change it: a command and a tick.

use crate::{
    Command, Event, Gait, Player, Refusal,
    command::TOP_SPEED,
    content::{Action, Content, DeviceState},
    items::{ItemKey, Items, Move, Spawn, Target},
    player::Errand,
    world::{Collision, Land, LevelData, PlacedContainer, Position, distance_to_box},
};
use fyrox_core::algebra::Vector2;
use serde::Serialize;
use std::sync::Arc;

pub const TICK_SECONDS: f32 = 1.0 / 60.0;

pub struct Simulation {
    content: Arc<Content>,
    level: LevelData,
    land: Arc<Land>,
    collision: Collision,
    /// The item that each of the level's containers became, by its index in the level.
    placed: Vec<(ItemKey, usize)>,
    state: State,
    events: Vec<Event>,
}

/// All that play changes. The digest covers whatever is added here.
#[derive(Serialize)]
struct State {
    seed: u64,
    ticks: u64,
    player: Player,
    items: Items,
    goal_met: bool,
}

/// What a command that passed its check will do. Only a teleport can still fail.
enum Plan {
    Walk(Vector2<f32>, Gait),
    Approach(ItemKey),
    Teleport(Position),
    Spawn(Spawn),
    Move(Move),
    Open(ItemKey),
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
        let mut placed = Vec::new();
        for (index, container) in level.containers.iter().enumerate() {
            let mut own = Vec::new();
            let key = items.stock(
                &container.kind,
                &container.contents,
                Target::Level(container.id, container.position),
                &mut own,
            );
            match key {
                Some(key) if items.storage(key).is_ok() => placed.push((key, index)),
                Some(_) => own = vec![format!("`{}` has no `[storage]`", container.kind)],
                None => {}
            }
            own.dedup();
            faults.extend(
                own.iter().map(|fault| format!("container \"{}\": {fault}", container.name)),
            );
        }
        let start = collision.standing_place(level.start).unwrap_or_else(|| {
            faults.push("there is nowhere to stand near the player's start".into());
            level.start
        });

        let state = State {
            seed: level.seed,
            ticks: 0,
            player: Player::new(start, bag),
            items,
            goal_met: false,
        };
        (Self { content, level, land, collision, placed, state, events: Vec::new() }, faults)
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
        self.state.ticks as f64 * f64::from(TICK_SECONDS)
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

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn check_reach(&self, item: ItemKey) -> Result<(), Refusal> {
        self.items().get(item)?;
        if self.distance_to(item) <= self.content.player.reach {
            Ok(())
        } else {
            Err(Refusal::OutOfReach)
        }
    }

    /// Measured to the nearest edge of a placed container, so that a large one can be reached.
    fn distance_to(&self, item: ItemKey) -> f32 {
        let here = self.player().position;
        let Some(there) = self.items().position(item) else { return 0.0 };
        if there.level != here.level {
            return f32::INFINITY;
        }
        let outermost = self.items().outwards(item).last();
        match self.placed().find(|(key, _)| Some(*key) == outermost) {
            Some((_, container)) => {
                let feet = here.coordinates().cast::<f32>();
                distance_to_box(feet, container.bounds.min, container.bounds.max)
            }
            None => here.to(&there).norm(),
        }
    }

    /// An item's context menu, with the reason why each locked entry is locked.
    pub fn menu(&self, item: ItemKey) -> Vec<(Action, Result<(), Refusal>)> {
        let mut menu = Vec::new();
        for action in &self.items().def(item).actions {
            if menu.iter().all(|(listed, _)| listed != action) {
                menu.push((*action, self.check(&Command::Act(item, *action))));
            }
        }
        menu
    }

    /// Whether [`Self::apply`] would allow `command`. Only a teleport can still fail after this.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.plan(command).map(drop)
    }

    /// Carries out `command`, or changes nothing and says why not.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        let plan = self.plan(command)?;
        let State { player, items, goal_met, .. } = &mut self.state;
        let first_event = self.events.len();
        match plan {
            Plan::Walk(heading, gait) => {
                (player.heading, player.gait) = (heading, gait);
                player.errand = player.errand.filter(|_| heading == Vector2::zeros());
            }
            Plan::Approach(container) => {
                player.errand = Some(Errand { container, closest: f32::MAX, stalled_ticks: 0 })
            }
            Plan::Teleport(wanted) => {
                player.position =
                    self.collision.standing_place(wanted).ok_or(Refusal::NowhereToStand)?;
                player.errand = None;
            }
            Plan::Spawn(spawn) => {
                let key = items.spawn(spawn, &mut self.events);
                self.events.push(Event::Spawned(key));
            }
            Plan::Move(checked) => items.commit(checked, &mut self.events),
            Plan::Open(container) => self.events.push(Event::Opened(container)),
        }
        *goal_met |= self.events[first_event..].iter().any(|event| {
            matches!(event, Event::DeviceChanged { device, state: DeviceState::Powered } if items.def(*device).is_a(&self.level.goal.device))
        });
        Ok(())
    }

    fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        let (items, player) = (self.items(), self.player());
        let plan_move = |item, to| {
            let checked = items.check_move(item, to)?;
            self.check_reach(item)?;
            if let Target::Inside(container, _) = to {
                self.check_reach(container)?;
            }
            Ok(Plan::Move(checked))
        };
        match *command {
            Command::Walk { heading, gait } => {
                let too_fast =
                    matches!(gait, Gait::Exactly(speed) if !(0.0..=TOP_SPEED).contains(&speed));
                if too_fast || !heading.norm().is_finite() {
                    return Err(Refusal::ImpossibleWalk);
                }
                Ok(Plan::Walk(heading.cap_magnitude(1.0), gait))
            }
            Command::Approach(container) => {
                items.storage(container).map(|_| Plan::Approach(container))
            }
            Command::Teleport(wanted) => Ok(Plan::Teleport(wanted)),
            Command::Spawn { ref kind, into, ref meta } => {
                let to =
                    into.map_or(Target::Ground(player.position), |into| Target::Inside(into, None));
                items.check_spawn(kind, meta, to).map(Plan::Spawn)
            }
            Command::Move { item, into, spot } => plan_move(item, Target::Inside(into, spot)),
            Command::Drop(item) => plan_move(item, Target::Ground(player.position)),
            Command::Act(item, action) => {
                self.check_reach(item)?;
                match action {
                    _ if !items.def(item).actions.contains(&action) => Err(Refusal::NoSuchAction),
                    Action::Inspect => items.storage(item).map(|_| Plan::Open(item)),
                    Action::Take if items.container_of(item) == Some(player.bag) => {
                        Err(Refusal::AlreadyCarried)
                    }
                    Action::Take => plan_move(item, Target::Inside(player.bag, None)),
                }
            }
        }
    }

    /// Passes [`TICK_SECONDS`] of time.
    pub fn tick(&mut self) {
        self.state.ticks += 1;
        let heading = self.run_errand().unwrap_or(self.player().heading);
        self.state.player.step(heading, &self.content.player, &mut self.collision);
    }

    /// The way to the container that the player was sent to, until they open it or give up.
    fn run_errand(&mut self) -> Option<Vector2<f32>> {
        const PATIENCE_TICKS: u32 = 45;
        let mut errand = self.state.player.errand.take()?;
        let distance = self.distance_to(errand.container);
        if distance < errand.closest - 0.05 {
            (errand.closest, errand.stalled_ticks) = (distance, 0);
        }
        errand.stalled_ticks += 1;
        // Well inside the reach, so that a small step does not close it again.
        let arrived = distance <= self.content.player.reach / 2.0;
        if arrived || errand.stalled_ticks > PATIENCE_TICKS {
            let in_reach = self.check_reach(errand.container).is_ok();
            self.events.push(if in_reach {
                Event::Opened(errand.container)
            } else {
                Event::Blocked
            });
            return None;
        }
        self.state.player.errand = Some(errand);
        let goal = self.items().position(errand.container)?;
        self.player().position.to(&goal).xz().try_normalize(1e-3)
    }
}
