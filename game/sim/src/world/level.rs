//! All that the rules know of a level. The game's loader fills it in from a Fyrox scene.

use super::{LevelId, Position, distance_to_box};
use crate::{
    content::{ItemId, LootId},
    items::{Misfit, Stock},
};
use fyrox_core::{
    algebra::{Isometry3, Vector2},
    math::aabb::AxisAlignedBoundingBox,
    uuid::Uuid,
};
use parry3d::shape::SharedShape;
use serde::Serialize;

/// Names a placed object across edits of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ObjectId(pub Uuid);

#[derive(Clone, Debug, Default)]
pub struct LevelData {
    pub id: LevelId,
    pub seed: u64,
    /// The time of day, from 0 to 24.
    pub hour: f32,
    pub goal: Goal,
    pub start: Position,
    pub containers: Vec<PlacedContainer>,
    pub obstacles: Vec<Obstacle>,
    pub pads: Vec<Pad>,
}

/// What the player is asked to do: give power to a device of this kind.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    pub device: ItemId,
    pub text: String,
    pub done_text: String,
}

#[derive(Clone, Debug)]
pub struct PlacedContainer {
    pub id: ObjectId,
    /// Its node's name, by which scripts and problems refer to it.
    pub name: String,
    pub kind: ItemId,
    pub contents: Vec<Stock>,
    /// Rolled when it is first opened.
    pub loot: Option<LootId>,
    pub position: Position,
    /// The box around its model, in the level's coordinates.
    pub bounds: AxisAlignedBoundingBox,
}

/// Something in a level that breaks a rule, and is left out.
#[derive(Clone, Debug)]
pub struct LevelFault {
    pub container: Option<ObjectId>,
    pub misfit: Misfit,
}

/// A shape that can be walked into and stood on.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub pose: Isometry3<f32>,
    pub shape: SharedShape,
}

/// A rectangle of authored ground. It lies level at height 0 whatever the seed, nothing grows on
/// it, and the generated land eases down to meet it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub min: Vector2<f32>,
    pub max: Vector2<f32>,
    /// How far around it the ground is level too, and grows only what can be walked through.
    pub open: f32,
    /// How far around it the ground is trodden bare.
    pub trodden: f32,
}

impl Pad {
    pub(super) fn distance(&self, point: Vector2<f32>) -> f32 {
        distance_to_box(point, self.min, self.max)
    }
}
