//! Sleep, wounds and death. A death loses nothing: all that was carried waits where it fell.

use super::Simulation;
use crate::{Event, Refusal, content::Product, items::ItemKey, world::Position};

/// With this much rest, nobody sleeps by day.
const WIDE_AWAKE: f32 = 60.0;

impl Simulation {
    pub(super) fn check_sleep(&self) -> Result<(), Refusal> {
        let (rules, _) = self.rules().ok_or(Refusal::NotTired(0))?;
        if !self.is_night() && self.needs().rest >= WIDE_AWAKE {
            Err(Refusal::NotTired(rules.bedtime.ceil() as u32))
        } else if self.is_hunted() {
            Err(Refusal::Hunted)
        } else {
            self.check_still()
        }
    }

    pub(super) fn fall_asleep(&mut self) {
        let player = &mut self.state.player;
        (player.is_asleep, player.home, player.job) = (true, Some(player.position), None);
        self.tell(Event::FellAsleep);
    }

    pub(super) fn wake_up(&mut self) {
        if std::mem::take(&mut self.state.player.is_asleep) {
            self.tell(Event::Woke);
        }
    }

    /// Where the player last slept, or else where they began.
    pub fn home(&self) -> Position {
        self.player().home.unwrap_or(self.first_level().start)
    }

    pub(super) fn wound(&mut self, damage: f32, by: &str) {
        self.wake_up();
        self.state.player.job = None;
        let health = &mut self.state.life.needs.health;
        *health = (*health - damage).max(0.0);
        self.tell(Event::Wounded(damage));
        if self.needs().health <= 0.0 {
            self.die(format!("You were killed by a {}", by.to_lowercase()));
        }
    }

    pub(super) fn die(&mut self, cause: String) {
        let (bag, here) = (self.player().bag, self.player().position);
        self.state.player.stop();
        self.state.player.death = Some(cause.clone());
        self.state.statistics.deaths += 1;
        if !self.items[bag].contents.is_empty() {
            let remains = self.content.survival.as_ref().map(|rules| rules.remains.clone());
            let first = self.events().len();
            self.strew(&Vec::from_iter(remains.map(|item| Product { item, count: 1 })), here);
            let remains = self.spawned_since(first).next();
            self.state.graves.extend(remains.map(|remains| (remains, here)));
            self.tip_out(bag, remains);
        }
        self.tell(Event::Died(cause));
    }

    /// Gets up from sleep, or comes back from death at home.
    pub(super) fn rise(&mut self) {
        self.wake_up();
        if self.state.player.death.take().is_none() {
            return;
        }
        let start = self.content.survival.as_ref().map(|rules| rules.start);
        self.state.life.needs = start.unwrap_or_default();
        self.arrive(self.home());
        self.tell(Event::Revived);
    }

    /// Where there are belongings to fetch.
    pub fn graves(&self) -> impl Iterator<Item = Position> {
        self.state.graves.iter().map(|(_, at)| *at)
    }

    /// What has been emptied is gone. Only those near by are sure to be awake.
    pub(super) fn clear_graves(&mut self) {
        let (here, items) = (self.player().position, &self.items);
        let is_spent = |(key, at): &mut (ItemKey, Position)| {
            let is_near = at.level == here.level && at.chunk.steps_to(here.chunk) <= 1;
            is_near && !items.get(*key).is_ok_and(|remains| !remains.contents.is_empty())
        };
        for (key, _) in Vec::from_iter(self.state.graves.extract_if(.., is_spent)) {
            if self.items.get(key).is_ok() {
                self.items.use_up(key, 1);
            }
        }
    }
}
