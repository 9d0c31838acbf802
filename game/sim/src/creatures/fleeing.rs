//! A creature that wants nothing of the player: it grazes, roams, and runs when they come near.

use super::{Creature, Mood, Scene};
use crate::content::CreatureDef;
use fyrox_core::algebra::Rotation2;
use rand::RngExt;

/// How long it runs before it must stop and look, in seconds. That is a hunter's chance.
const DASH: f32 = 2.5;
const BREATHER: f32 = 0.9;

impl Creature {
    pub(super) fn keep_clear(&mut self, def: &CreatureDef, scene: &mut Scene) {
        let away = scene.player.to(&self.position).xz();
        let is_alarmed = away.norm() < def.notices * if scene.is_running { 2.0 } else { 1.0 };
        let is_leaving = self.den.is_none() && !def.is_about_at(scene.hour);
        match self.mood {
            Mood::Fleeing if self.ticks > 0 => {
                // It keeps most of its course, so that it gets round a tree and does not dither at it.
                let course = self.facing * 8.0 + away.try_normalize(1e-3).unwrap_or(self.facing);
                self.go(course, def.run, scene);
            }
            Mood::Fleeing => self.feel(Mood::Grazing, BREATHER),
            Mood::Grazing
                if self.ticks > 0 && self.ticks as f32 * crate::TICK_SECONDS < BREATHER => {}
            mood if is_alarmed || mood == Mood::Reeling || mood.is_hunting() => {
                self.facing = away.try_normalize(1e-3).unwrap_or(self.facing);
                self.feel(Mood::Fleeing, DASH);
            }
            Mood::Roaming if self.ticks > 0 => _ = self.go(self.facing, def.walk, scene),
            _ if self.ticks > 0 => {}
            mood => {
                let mut rng = self.rng(scene);
                if mood == Mood::Grazing || is_leaving {
                    let ahead =
                        away.try_normalize(1e-3).filter(|_| is_leaving).unwrap_or(self.facing);
                    self.facing = Rotation2::new(rng.random_range(-1.5..1.5)) * ahead;
                    self.feel(Mood::Roaming, rng.random_range(1.0..4.0));
                } else {
                    self.feel(Mood::Grazing, rng.random_range(3.0..8.0));
                }
            }
        }
    }
}
