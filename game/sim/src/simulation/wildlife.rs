//! Keeps creatures around the player, and passes a tick for each. They exist only near by, since
//! nothing that one does far away could be seen.

use super::{Simulation, TICKS_A_SECOND};
use crate::{
    Event,
    content::{CreatureDef, CreatureId},
    creatures::{Creature, Deed, Mood, Scene},
    world::{Footing, Ground, Position, Roamer, seeded_rng},
};
use fyrox_core::algebra::{Rotation2, Vector2};
use rand::RngExt;
use std::f32::consts::PI;

/// In metres from the player. The first is beyond the widest view.
const ARRIVES_AT: f32 = 36.0;
const LEAVES_AT: f32 = 54.0;
/// A hunter that is this near keeps the player from sleeping out of doors.
const MENACE: f32 = 12.0;
const TRIES: usize = 4;

impl Simulation {
    pub fn creatures(&self) -> &[Creature] {
        &self.state.herd.creatures
    }

    pub(super) fn ground(&mut self, roamer: Roamer) -> Ground<'_> {
        Ground { collision: &mut self.collision, changed: &self.changed, roamer }
    }

    /// The fires, with how far hunters keep from each.
    fn wards(&self) -> Vec<(Position, f32)> {
        let near =
            self.at_work().filter(|(.., at)| self.player().position.to(at).amax() < LEAVES_AT);
        near.filter_map(|(_, device, at)| Some((at, device.scares()?))).collect()
    }

    fn is_safe(&self, wards: &[(Position, f32)]) -> bool {
        let here = self.player().position;
        self.player().death.is_some()
            || wards.iter().any(|(at, metres)| here.to(at).norm() < *metres)
            || self.is_sheltered_at(here)
    }

    /// Whether a hunter is near, and nothing keeps it off.
    pub fn is_hunted(&self) -> bool {
        let is_near = |it: &Creature| self.player().position.to(&it.position).norm() < MENACE;
        self.creatures().iter().any(|it| it.mood.is_hunting() && is_near(it))
            && !self.is_safe(&self.wards())
    }

    pub(super) fn stir_creatures(&mut self) {
        let Some((_, difficulty)) = self.rules() else { return };
        let (fierceness, content) = (difficulty.hunters, self.content.clone());
        if self.state.ticks % TICKS_A_SECOND == 1 {
            self.keep_numbers(fierceness);
        }
        if self.creatures().is_empty() {
            return;
        }
        let wards = self.wards();
        let is_carried_light = |(key, device, _): (_, &crate::items::Item, _)| {
            device.light().is_some() && self.items.position(key).is_none()
        };
        let has_light = self.at_work().any(is_carried_light);
        let mut scene = Scene {
            player: self.player().position,
            is_running: self.is_running(),
            is_safe: self.is_safe(&wards),
            has_light,
            hour: self.hour(),
            is_peaceful: fierceness == 0.0,
            chance: [self.state.seed, self.state.ticks],
            may_search: self.state.ticks.is_multiple_of(Scene::SEARCH_TICKS),
            wards,
            ground: Ground {
                collision: &mut self.collision,
                changed: &self.changed,
                roamer: Roamer::Creature,
            },
        };
        let mut deeds = Vec::new();
        for creature in &mut self.state.herd.creatures {
            if let Some(def) = content.creatures.get(&creature.kind) {
                deeds.extend(creature.tick(def, &mut scene).map(|deed| (creature.id, def, deed)));
            }
        }
        for (id, def, deed) in deeds {
            match deed {
                Deed::Growled => {
                    self.wake_up();
                    self.tell(Event::Growled(id));
                }
                Deed::Bit(damage) if self.player().death.is_none() => {
                    self.wound(damage * fierceness, &def.name)
                }
                Deed::Bit(_) => {}
            }
        }
    }

    fn keep_numbers(&mut self, fierceness: f32) {
        let (content, here, hour) = (self.content.clone(), self.player().position, self.hour());
        let herd = &mut self.state.herd;
        let leaves = |it: &mut Creature| {
            let Some(def) = content.creatures.get(&it.kind) else { return true };
            let stays = it.den.is_some() || def.is_about_at(hour);
            it.is_gone()
                || here.to(&it.position).norm() > if stays { LEAVES_AT } else { ARRIVES_AT }
        };
        for left in herd.creatures.extract_if(.., leaves).filter(|it| it.mood != Mood::Dead) {
            left.den.inspect(|den| _ = herd.roused.remove(den));
        }
        self.rouse_dens();
        let (days, mut rng) = (
            (self.hours() / 24.0).floor() as f32,
            seeded_rng(&[self.state.seed, self.state.ticks]),
        );
        for (kind, def) in content.creatures.iter().filter(|(_, def)| def.is_about_at(hour)) {
            let wanted = (def.count + def.more_each_day * days).floor().min(def.most as f32);
            let wanted = (wanted * if def.hunts.is_some() { fierceness } else { 1.0 }).ceil();
            let present =
                self.creatures().iter().filter(|it| it.kind == *kind && it.den.is_none()).count();
            for _ in present..wanted as usize {
                if rng.random::<f32>() * def.returns_in < 1.0 {
                    self.bring_in(kind, def, &mut rng);
                }
            }
        }
    }

    /// Mostly ahead of the player, where it will be met.
    fn bring_in(&mut self, kind: &CreatureId, def: &CreatureDef, rng: &mut impl RngExt) {
        for spread in (1..=TRIES).map(|tried| PI * tried as f32 / TRIES as f32) {
            let way: Vector2<f32> =
                Rotation2::new(rng.random_range(-spread..spread)) * self.player().facing;
            let mut place = self.player().position.moved(way.insert_row(1, 0.0) * ARRIVES_AT);
            let (height, footing) = self.land.ground_near(place);
            place.offset.y = height;
            if let Some(place) =
                self.ground(Roamer::Creature).settle(place).filter(|_| footing == Footing::Firm)
            {
                return self.state.herd.add(kind, def, place, None);
            }
        }
    }

    fn rouse_dens(&mut self) {
        let (here, day, content) = (self.player().position, self.day(), self.content.clone());
        self.state.herd.roused.retain(|_, then| *then == day);
        let mut dens = self.level.dens.clone();
        for landmark in &self.landmarks {
            dens.extend(self.land.blueprints()[&landmark.kind].dens.iter().map(|den| {
                crate::world::Den {
                    position: landmark
                        .position
                        .moved(landmark.turn(den.position.coordinates().cast())),
                    ..den.clone()
                }
            }));
        }
        for den in dens.into_iter().filter(|den| here.to(&den.position).norm() < ARRIVES_AT) {
            let point = den.position.point().map(f64::to_bits);
            let id = seeded_rng(&[point.x, point.y, here.level.0.into()]).random();
            let is_out = self.creatures().iter().any(|it| it.den == Some(id));
            if let Some(def) = content.creatures.get(&den.creature)
                && !is_out
                && self.state.herd.roused.insert(id, day).is_none()
                && let Some(place) = self.collision.search(&self.changed, den.position, 4)
            {
                self.state.herd.add(&den.creature, def, place, Some(id));
            }
        }
    }
}
