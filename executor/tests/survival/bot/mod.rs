//! Plays the game with a player's commands alone. This file has its hands and feet.

mod chores;
mod quest;

use fyrox::core::algebra::Vector2;
use rummage_sim::{
    Command, Gait, Refusal, Simulation,
    creatures::Mood,
    items::ItemKey,
    world::{GOLDEN_ANGLE, Position},
};

/// A game that lasts longer is taken to be stuck.
const LAST_DAY: u32 = 12;
const TRIES: usize = 12;

/// Why it stopped short: the cause of its death, or what it could not do.
pub type Outcome<T = ()> = Result<T, String>;

pub struct Bot {
    pub game: Simulation,
    pub minds_cold: bool,
    pub minds_wolves: bool,
}

impl Bot {
    pub fn new(game: Simulation) -> Self {
        Self { game, minds_cold: true, minds_wolves: true }
    }

    /// The one way in which it changes the game, apart from letting time pass.
    fn send(&mut self, command: Command) -> Outcome {
        use Command::*;
        let is_a_players = match &command {
            Walk { gait, .. } => matches!(gait, Gait::Walk | Gait::Sprint),
            Move { .. }
            | Drop { .. }
            | Act { .. }
            | Craft(_)
            | Gather(_)
            | Drink(_)
            | Attack(_) => true,
            _ => false,
        };
        assert!(is_a_players, "no key or click sends {command:?}");
        self.game.apply(&command).map_err(|refusal| format!("{command:?}: {refusal}"))
    }

    fn steer(&mut self, heading: Vector2<f32>, gait: Gait) -> Outcome {
        self.send(Command::Walk { heading, gait })
    }

    fn here(&self) -> Position {
        self.game.player().position
    }

    fn tick(&mut self) -> Outcome {
        self.game.tick();
        self.game.take_events();
        match &self.game.player().death {
            Some(cause) => Err(cause.clone()),
            None if self.game.day() > LAST_DAY => Err(format!("never done: {}", self.game.goal())),
            None => Ok(()),
        }
    }

    /// A tick, after any fight that is needed. Returns whether there was one.
    fn watch(&mut self) -> Outcome<bool> {
        let mut has_fought = false;
        while let Some(way) =
            self.nearest_threat().filter(|way| way.norm() < 5.0 && self.minds_wolves)
        {
            has_fought = true;
            self.steer(Vector2::zeros(), Gait::Walk)?;
            if way.norm() < 2.2 && !self.game.player().is_swinging() {
                self.send(Command::Attack(Some(way)))?;
            }
            self.tick()?;
        }
        self.tick().map(|()| has_fought)
    }

    fn nearest_threat(&self) -> Option<Vector2<f32>> {
        let hunters = self
            .game
            .creatures()
            .iter()
            .filter(|it| it.mood.is_hunting() && it.mood != Mood::Prowling);
        hunters
            .map(|it| self.here().to(&it.position).xz())
            .min_by(|a, b| a.norm().total_cmp(&b.norm()))
    }

    pub fn wait(&mut self, seconds: u32) -> Outcome {
        (0..seconds * 60).try_for_each(|_| self.watch().map(drop))
    }

    /// Ends early if it passes through an exit.
    fn walk_to(&mut self, goal: Position, within: f32) -> Outcome {
        for tried in 0..TRIES {
            let way = self
                .game
                .ways()
                .route(goal, within)
                .ok_or_else(|| format!("no way to {:?}", goal.point()))?;
            if self.follow(way)? {
                return self.steer(Vector2::zeros(), Gait::Walk);
            }
            // From somewhere else the way may be better.
            let (z, x) = (tried as f32 * GOLDEN_ANGLE).sin_cos();
            self.steer(Vector2::new(x, z), Gait::Walk)?;
            self.wait(1)?;
        }
        Err(format!("stuck at {:?} on the way to {:?}", self.here().point(), goal.point()))
    }

    /// Returns whether it got to the end.
    fn follow(&mut self, mut way: Vec<Position>) -> Outcome<bool> {
        let (level, mut stalled) = (self.here().level, 0);
        while let Some(next) = way.last().filter(|_| self.here().level == level) {
            let ahead = self.here().to(next).xz();
            if ahead.norm() < 0.15 {
                (_, stalled) = (way.pop(), 0);
                continue;
            }
            let gait = if way.len() > 20 && self.game.needs().rest > 40.0 {
                Gait::Sprint
            } else {
                Gait::Walk
            };
            self.steer(ahead.normalize(), gait)?;
            stalled += 1;
            if self.watch()? || stalled > 90 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Sends `command` from beside `place`, and waits until its work is done.
    fn work_at(&mut self, place: Option<Position>, command: Command) -> Outcome {
        for within in [2.4, 1.7, 1.3, 1.0, 1.0, 1.0] {
            if let (Some(place), Err(Refusal::OutOfReach)) = (place, self.game.check(&command)) {
                self.walk_to(place, within)?;
            }
            if self.game.check(&command) == Err(Refusal::OutOfReach) {
                continue;
            }
            self.send(command.clone())?;
            let mut is_disturbed = false;
            while self.game.player().job.is_some() {
                is_disturbed |= self.watch()?;
            }
            if !is_disturbed || self.game.check(&command).is_err() {
                return Ok(());
            }
        }
        Err(format!("never managed {command:?}"))
    }

    fn act(&mut self, item: ItemKey, action: &str) -> Outcome {
        self.work_at(self.game.items().position(item), Command::act(item, action))
    }

    fn put(&mut self, item: ItemKey, into: ItemKey) -> Outcome {
        let items = self.game.items();
        self.work_at(items.position(item).or(items.position(into)), Command::put(item, into))
    }

    /// The level's own container of this name.
    fn fixture(&self, name: &str) -> Outcome<ItemKey> {
        let found = self.game.placed().find(|(key, it)| key.lot().is_none() && it.name == name);
        found.map(|(key, _)| key).ok_or(format!("no {name} here"))
    }

    fn all_in(&self, container: ItemKey, kind: &str) -> Vec<ItemKey> {
        let items = self.game.items();
        items
            .inside(container)
            .into_iter()
            .filter(|key| items[*key].def.is_a(&kind.into()))
            .collect()
    }

    fn find_in(&self, container: ItemKey, kind: &str) -> Outcome<ItemKey> {
        self.all_in(container, kind).first().copied().ok_or(format!("found no {kind}"))
    }

    fn carried(&self, kind: &str) -> Outcome<ItemKey> {
        self.find_in(self.game.player().bag, kind)
    }

    /// Opens a container, and takes all of these kinds that lie directly in it.
    fn take_from(&mut self, container: ItemKey, kinds: &[&str]) -> Outcome {
        self.act(container, "inspect")?;
        for key in kinds.iter().flat_map(|kind| self.all_in(container, kind)).collect::<Vec<_>>() {
            if self.game.items()[key].container() == Some(container) {
                self.put(key, self.game.player().bag)?;
            }
        }
        Ok(())
    }
}
