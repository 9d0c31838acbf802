//! The player's body: where it is and where it is going.

use crate::{
    Command, Gait, TICK_SECONDS,
    items::ItemKey,
    world::{ChangedChunks, Collision, Position},
};
use fyrox_core::algebra::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

const FALL_SPEED: f32 = 9.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct Player {
    pub position: Position,
    /// The way the player looks, as x and z.
    pub facing: Vector2<f32>,
    /// How fast the last tick really moved them, in metres a second.
    pub speed: f32,
    pub bag: ItemKey,
    /// No longer than 1.
    pub(crate) heading: Vector2<f32>,
    pub(crate) gait: Gait,
    pub(crate) errand: Option<Errand>,
    pub job: Option<Job>,
    pub(crate) swing: Option<Swing>,
    #[serde(default)]
    pub is_asleep: bool,
    /// Where they last slept.
    pub(crate) home: Option<Position>,
    /// What they have died of, until they come back.
    pub death: Option<String>,
    /// Where a tick last left them standing still. Another would do the same, so it is skipped.
    rests_at: Option<Position>,
}

/// Work under way. It holds no parts, so stopping it loses nothing.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub command: Command,
    pub ticks_done: u32,
    pub ticks: u32,
}

/// A walk to a thing that ends in a command.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub then: Command,
    /// The closest that the player has come, and the ticks since.
    pub closest: f32,
    pub stalled_ticks: u32,
    /// Round whatever is in the way, the last place first. It is looked for once.
    #[serde(default)]
    pub way: Vec<Position>,
    #[serde(default)]
    pub has_searched: bool,
}

impl Errand {
    pub fn to(then: Command) -> Self {
        Self { then, closest: f32::MAX, stalled_ticks: 0, way: Vec::new(), has_searched: false }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Swing {
    pub way: Vector2<f32>,
    pub ticks_left: u32,
}

impl Player {
    pub(crate) fn new(position: Position, bag: ItemKey) -> Self {
        Self {
            position,
            facing: Vector2::y(),
            speed: 0.0,
            bag,
            heading: Vector2::zeros(),
            gait: Gait::Walk,
            errand: None,
            job: None,
            swing: None,
            is_asleep: false,
            home: None,
            death: None,
            rests_at: None,
        }
    }

    /// Whether they are on their way to a thing.
    pub fn is_approaching(&self) -> bool {
        self.errand.is_some()
    }

    pub fn is_swinging(&self) -> bool {
        self.swing.is_some()
    }

    /// Ends whatever they were doing.
    pub(crate) fn stop(&mut self) {
        (self.errand, self.job, self.swing, self.is_asleep) = (None, None, None, false);
        (self.heading, self.speed) = (Vector2::zeros(), 0.0);
    }

    /// Whether they could have come to be where they are, in a world that may since have changed.
    pub(crate) fn is_well_placed(
        &self,
        collision: &mut Collision,
        changed: &ChangedChunks,
    ) -> bool {
        let settled = collision.walk(changed, self.position, Vector3::zeros(), f32::MAX);
        collision.has_footing(changed, self.position)
            && (self.rests_at != Some(self.position) || settled == self.position)
    }

    /// Walks along `heading` for one tick.
    pub(crate) fn step(
        &mut self,
        heading: Vector2<f32>,
        speed: f32,
        collision: &mut Collision,
        changed: &ChangedChunks,
    ) {
        let is_idle = heading == Vector2::zeros();
        if is_idle && self.rests_at == Some(self.position) {
            return;
        }
        let stride = Vector3::new(heading.x, 0.0, heading.y) * speed * TICK_SECONDS;
        let next = collision.walk(changed, self.position, stride, FALL_SPEED * TICK_SECONDS);
        self.speed = self.position.to(&next).xz().norm() / TICK_SECONDS;
        self.rests_at = (is_idle && next == self.position).then_some(next);
        self.position = next;
        self.facing = heading.try_normalize(1e-3).unwrap_or(self.facing);
    }
}
