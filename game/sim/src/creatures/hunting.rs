//! A hunter. It closes in, growls, leaps where the player was, and backs off to come again.

use super::{Creature, Deed, Mood, Scene};
use crate::{
    TICK_SECONDS,
    content::{CreatureDef, Hunting},
    world::{Ground, Position},
};
use fyrox_core::algebra::Vector2;

/// In metres.
const BITE: f32 = 0.9;
const PROWLS_AT: f32 = 8.0;
const SEARCHES_WITHIN: f32 = 30.0;
const PASSED: f32 = 0.3;
/// How many times its running speed it leaps at, and for how many seconds.
const SPRING: f32 = 2.0;
const FLIGHT: f32 = 0.45;
/// How long it keeps to a way that it has found, or does without one, in seconds.
const RETHINKS_IN: f32 = 1.5;

impl Creature {
    pub(super) fn hunt(
        &mut self,
        def: &CreatureDef,
        hunting: Hunting,
        scene: &mut Scene,
    ) -> Option<Deed> {
        let way = self.position.to(&scene.player).xz();
        let towards = way.try_normalize(1e-3).unwrap_or(self.facing);
        let is_within = |this: &Self, metres: f32, scene: &mut Scene| {
            way.norm() <= metres && scene.ground.is_clear(this.position, scene.player, BITE / 2.0)
        };
        match self.mood {
            _ if scene.is_safe => self.prowl(def, way, scene),
            Mood::Growling if self.ticks > 0 => self.facing = towards,
            Mood::Growling => {
                self.facing = towards;
                self.feel(Mood::Leaping, FLIGHT);
            }
            Mood::Leaping if is_within(self, BITE, scene) => {
                self.feel(Mood::Backing, hunting.pause);
                return Some(Deed::Bit(hunting.damage));
            }
            Mood::Leaping if self.ticks > 0 => _ = self.go(self.facing, def.run * SPRING, scene),
            Mood::Leaping | Mood::Reeling => self.feel(Mood::Backing, hunting.pause),
            Mood::Backing if self.ticks > 0 => {
                self.prowl_at(hunting.leap * 2.0, def.walk * 1.5, way, scene)
            }
            _ if is_within(self, hunting.leap, scene) => {
                let dazzle = if scene.has_light { hunting.dazzle } else { 1.0 };
                self.facing = towards;
                self.feel(Mood::Growling, hunting.warning * dazzle);
                return Some(Deed::Growled);
            }
            _ => {
                self.mood = Mood::Stalking;
                self.close_in(def, way, BITE, scene);
            }
        }
        None
    }

    /// Runs towards the player, round whatever is in the way, to come `within` so many metres.
    fn close_in(&mut self, def: &CreatureDef, way: Vector2<f32>, within: f32, scene: &mut Scene) {
        let (here, player) = (self.position, scene.player);
        if self.ticks == 0 && way.norm() < SEARCHES_WITHIN && std::mem::take(&mut scene.may_search)
        {
            self.ticks = (RETHINKS_IN / TICK_SECONDS) as u32;
            let is_beside = |place: Position| place.to(&player).norm() < within;
            self.way = match scene.ground.is_clear(here, player, within / 2.0) {
                true => Vec::new(),
                false => scene
                    .ground
                    .find_way(here, player, Ground::NEAR_BY, is_beside)
                    .unwrap_or_default(),
            };
        }
        self.way.pop_if(|next| here.to(next).xz().norm() < PASSED);
        let course = self.way.last().map_or(way, |next| here.to(next).xz());
        self.go(course, def.run, scene);
    }

    fn prowl(&mut self, def: &CreatureDef, way: Vector2<f32>, scene: &mut Scene) {
        if self.mood != Mood::Prowling {
            self.feel(Mood::Prowling, 0.0);
        }
        let is_scorched =
            |(fire, metres): &&(Position, f32)| self.position.to(fire).xz().norm() < *metres;
        match scene.wards.iter().find(is_scorched).map(|(fire, _)| fire.to(&self.position).xz()) {
            Some(away) => _ = self.go(away, def.run, scene),
            None if way.norm() > 1.5 * PROWLS_AT || !self.way.is_empty() => {
                self.close_in(def, way, PROWLS_AT, scene)
            }
            None => self.prowl_at(PROWLS_AT, def.walk, way, scene),
        }
    }

    /// Circles the player. Whichever way round it faces is the way that it goes on.
    fn prowl_at(&mut self, metres: f32, speed: f32, way: Vector2<f32>, scene: &mut Scene) {
        let towards = way.try_normalize(1e-3).unwrap_or(self.facing);
        let round = Vector2::new(-towards.y, towards.x);
        let round = round * (round.dot(&self.facing) + 0.01 * self.hand()).signum();
        self.go(round + towards * (way.norm() - metres).clamp(-1.5, 1.5), speed, scene);
    }
}
