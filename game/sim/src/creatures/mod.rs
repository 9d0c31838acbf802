//! Animals. Each is in one mood at a time, which says what it does until that runs out.

mod fleeing;
mod hunting;

use crate::{
    TICK_SECONDS,
    content::{CreatureDef, CreatureId},
    world::{Ground, Position, seeded_rng},
};
use fyrox_core::algebra::{Rotation2, Vector2};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The ways that it tries when its own is barred, in radians.
const TURNS: [f32; 7] = [0.0, 0.6, 1.2, -0.6, -1.2, 1.9, -1.9];
/// In metres a second.
const KNOCKED_BACK: f32 = 3.0;
const REELING_SECONDS: f32 = 0.35;
const LYING_SECONDS: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Grazing,
    Roaming,
    Fleeing,
    Stalking,
    /// It circles a player whom it cannot get at.
    Prowling,
    /// The warning before a leap.
    Growling,
    Leaping,
    Backing,
    Reeling,
    Dead,
}

impl Mood {
    pub fn is_hunting(self) -> bool {
        matches!(
            self,
            Self::Stalking | Self::Prowling | Self::Growling | Self::Leaping | Self::Backing
        )
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Creature {
    pub id: u64,
    pub kind: CreatureId,
    pub position: Position,
    /// As x and z.
    pub facing: Vector2<f32>,
    /// How fast the last tick really moved it, in metres a second.
    pub speed: f32,
    pub health: f32,
    pub mood: Mood,
    /// Until its mood runs out.
    ticks: u32,
    /// Round whatever is in the way, the last place first.
    way: Vec<Position>,
    pub(crate) den: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Herd {
    pub creatures: Vec<Creature>,
    /// The dens whose creature has come out, each with the day on which it did.
    pub roused: BTreeMap<u64, u32>,
    born: u64,
}

/// All that a creature knows in one tick.
pub(crate) struct Scene<'a> {
    pub ground: Ground<'a>,
    pub player: Position,
    pub is_running: bool,
    pub is_safe: bool,
    pub has_light: bool,
    pub is_peaceful: bool,
    /// The fires, with how far hunters keep from each.
    pub wards: Vec<(Position, f32)>,
    pub hour: f32,
    /// The seed and the tick.
    pub chance: [u64; 2],
    /// A search for a way is slow, so the whole herd has one in every few ticks.
    pub may_search: bool,
}

impl Scene<'_> {
    pub const SEARCH_TICKS: u64 = 10;
}

pub(crate) enum Deed {
    Growled,
    Bit(f32),
}

impl Herd {
    pub fn add(
        &mut self,
        kind: &CreatureId,
        def: &CreatureDef,
        position: Position,
        den: Option<u64>,
    ) {
        self.born += 1;
        self.creatures.push(Creature {
            id: self.born,
            kind: kind.clone(),
            position,
            facing: Vector2::y(),
            speed: 0.0,
            health: def.health,
            mood: Mood::Roaming,
            ticks: 0,
            way: Vec::new(),
            den,
        });
    }

    pub fn scatter(&mut self) {
        for den in self.creatures.drain(..).filter_map(|it| it.den) {
            self.roused.remove(&den);
        }
    }
}

impl Creature {
    pub(crate) fn tick(&mut self, def: &CreatureDef, scene: &mut Scene) -> Option<Deed> {
        (self.speed, self.ticks) = (0.0, self.ticks.saturating_sub(1));
        // A third of its health is as far as a hunter's nerve goes.
        let is_bold = def.is_about_at(scene.hour) && self.health > def.health / 3.0;
        match (self.mood, def.hunts.filter(|_| is_bold && !scene.is_peaceful)) {
            (Mood::Dead, _) => {}
            (Mood::Reeling, _) if self.ticks > 0 => {
                let back = -self.facing * KNOCKED_BACK * TICK_SECONDS;
                self.position = scene.ground.step(self.position, back).unwrap_or(self.position);
            }
            (_, Some(hunting)) => return self.hunt(def, hunting, scene),
            (_, None) => self.keep_clear(def, scene),
        }
        None
    }

    pub(crate) fn take_blow(&mut self, damage: f32, from: Vector2<f32>) {
        (self.health, self.facing) = (self.health - damage, -from);
        match self.health > 0.0 {
            true => self.feel(Mood::Reeling, REELING_SECONDS),
            false => self.feel(Mood::Dead, LYING_SECONDS),
        }
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.mood == Mood::Dead && self.ticks == 0
    }

    fn feel(&mut self, mood: Mood, seconds: f32) {
        (self.mood, self.ticks) = (mood, (seconds / TICK_SECONDS) as u32);
        self.way.clear();
    }

    fn rng(&self, scene: &Scene) -> impl RngExt + use<> {
        seeded_rng(&[scene.chance[0], scene.chance[1], self.id])
    }

    /// Which way round it goes, as 1 or -1.
    fn hand(&self) -> f32 {
        if self.id.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    /// Goes along `way`, or as near to that as it can. Returns whether it went straight.
    fn go(&mut self, way: Vector2<f32>, speed: f32, scene: &mut Scene) -> bool {
        let way = way.try_normalize(1e-4).unwrap_or(self.facing);
        for turn in TURNS {
            let way = Rotation2::new(turn * self.hand()) * way;
            let step = scene.ground.step(self.position, way * speed * TICK_SECONDS);
            let nears_fire = |next: &Position, (fire, metres): &(Position, f32)| {
                next.to(fire).xz().norm() < metres.min(self.position.to(fire).xz().norm())
            };
            if let Some(next) =
                step.filter(|next| !scene.wards.iter().any(|it| nears_fire(next, it)))
            {
                (self.position, self.facing, self.speed) = (next, way, speed);
                return turn == 0.0;
            }
        }
        self.facing = -way;
        false
    }
}
