//! All that the rules know of a level. The game's loader fills it in from a Fyrox scene.

use super::{
    Cabin, LandEdits, Landmark, LevelId, MeshGround, Position, distance_to_box, solids::Solid,
};
use crate::{
    Refusal,
    content::{AssetPath, BiomeId, CreatureId, ItemId, LandmarkId, LootId, WeatherId},
    items::{Misfit, Stock},
};
use fyrox_core::{
    algebra::{Isometry3, Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
    uuid::Uuid,
};
use parry3d::shape::SharedShape;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// How far, in metres, anything of a landmark may reach from its prefab's origin.
pub const MAX_LANDMARK_REACH: f32 = 16.0;
/// How far around anything that is placed no tree grows.
const ELBOW_ROOM: f32 = 1.0;

/// Names a placed object across edits of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObjectId(pub Uuid);

#[derive(Clone, Debug, Default)]
pub struct LevelData {
    pub id: LevelId,
    /// That of its scene. A save opens only from the level in which its game began.
    pub name: String,
    pub seed: u64,
    /// The time of day at which it begins, from 0 to 24.
    pub hour: f32,
    /// If the weather never changes.
    pub weather: Option<WeatherId>,
    /// What the weather's wind is multiplied by, if it is.
    pub wind: Option<f32>,
    /// The only ones that are generated, unless there are none.
    pub biomes: Vec<BiomeId>,
    pub goal: Goal,
    /// That of a game which begins here. With none, as in a preview, nothing lives or spoils.
    pub difficulty: Option<String>,
    pub start: Position,
    pub containers: Vec<PlacedContainer>,
    pub pick_ups: Vec<PlacedItem>,
    pub exits: Vec<Exit>,
    /// Finds the levels that they lead to.
    pub gazetteer: Gazetteer,
    pub dens: Vec<Den>,
    pub obstacles: Vec<Obstacle>,
    pub edits: LandEdits,
    pub pads: Vec<Pad>,
    pub cabins: Vec<Cabin>,
    pub terrains: Vec<MeshGround>,
    pub blueprints: Arc<Blueprints>,
}

/// Loads a level by its name, or says why it cannot.
#[derive(Clone)]
pub struct Gazetteer(pub Arc<Lookup>);

type Lookup = dyn Fn(&str) -> Result<LevelData, String> + Send + Sync;

impl Default for Gazetteer {
    fn default() -> Self {
        Self(Arc::new(|name| Err(format!("There is no level `{name}`"))))
    }
}

impl fmt::Debug for Gazetteer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Gazetteer")
    }
}

impl LevelData {
    /// The same, as the level `id` of a world.
    pub(crate) fn numbered(mut self, id: LevelId) -> Self {
        let containers = self.containers.iter_mut().map(|it| &mut it.position);
        let places = containers
            .chain(self.pick_ups.iter_mut().map(|it| &mut it.position))
            .chain(self.exits.iter_mut().map(|it| &mut it.position))
            .chain(self.dens.iter_mut().map(|it| &mut it.position));
        places.chain([&mut self.start]).for_each(|place| place.level = id);
        Self { id, ..self }
    }

    /// Which day it is, so many of the world's hours after it began. The first is 1, until midnight.
    pub fn day_after(&self, hours: f64) -> u32 {
        1 + ((f64::from(self.hour) + hours) / 24.0) as u32
    }

    /// The place at this x and z, at height 0.
    pub fn place(&self, [x, z]: [f64; 2]) -> Result<Position, Refusal> {
        Position::at(self.id, [x, 0.0, z].into()).ok_or(Refusal::BeyondTheWorld)
    }
}

pub type Blueprints = BTreeMap<LandmarkId, Blueprint>;

/// What the rules know of a landmark's prefab, in the prefab's own coordinates.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub prefab: AssetPath,
    pub containers: Vec<PlacedContainer>,
    pub obstacles: Vec<Obstacle>,
    pub pads: Vec<Pad>,
    pub cabins: Vec<Cabin>,
    pub dens: Vec<Den>,
    /// The box around all that it draws or lights.
    pub bounds: AxisAlignedBoundingBox,
}

impl Blueprint {
    /// How far along x or z its pads, colliders and containers lie from its origin.
    pub fn reach(&self) -> f32 {
        let pads = self
            .pads
            .iter()
            .map(|pad| pad.min.amax().max(pad.max.amax()) + pad.open.max(pad.trodden));
        let solids = self.obstacles.iter().map(|it| Solid::of(it, Isometry3::identity()).bounds);
        let corners = solids.flat_map(|bounds| [bounds.mins, bounds.maxs]);
        let containers =
            self.containers.iter().map(|container| container.position.point().amax() as f32);
        pads.chain(corners.map(|corner| corner.x.abs().max(corner.z.abs())))
            .chain(containers)
            .fold(0.0, f32::max)
    }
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
    /// The box around its model, in metres from `position`.
    pub bounds: AxisAlignedBoundingBox,
}

/// A thing that lies on the ground when a game begins.
#[derive(Clone, Debug)]
pub struct PlacedItem {
    pub kind: ItemId,
    pub position: Position,
}

/// A place where a creature is found, once a day.
#[derive(Clone, Debug)]
pub struct Den {
    pub creature: CreatureId,
    pub position: Position,
}

/// A place that leads to another level.
#[derive(Clone, Debug)]
pub struct Exit {
    /// That level's name.
    pub to: String,
    pub position: Position,
    pub radius: f32,
}

impl Exit {
    pub fn holds(&self, place: Position) -> bool {
        self.position.to(&place).norm() <= self.radius
    }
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

/// A rectangle of authored ground. It lies level whatever the seed, nothing grows on it, and the
/// land around eases to meet it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub min: Vector2<f32>,
    pub max: Vector2<f32>,
    /// How far around it grows only what can be walked through. Around a yard, a clearing or
    /// a cabin, the ground is level that far too.
    pub open: f32,
    /// How far around it the ground is trodden bare.
    pub trodden: f32,
    /// The height of a thing that stands on the land, and disturbs it as little as it can. Without
    /// one, a wide yard is levelled to the scene's height 0.
    pub floor: Option<f32>,
    pub kind: PadKind,
}

/// Where two want the ground at different heights, the later kind has its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PadKind {
    /// A model or a marker, which needs only a footing.
    Thing,
    /// It alone levels the ground under water, and so can be a pond.
    Clearing,
    Cabin,
}

impl Pad {
    /// For a thing that takes up this rectangle.
    pub fn under(min: Vector2<f32>, max: Vector2<f32>) -> Self {
        Self { min, max, open: ELBOW_ROOM, trodden: 0.0, floor: None, kind: PadKind::Thing }
    }

    pub(super) fn distance(&self, point: Vector2<f32>) -> f32 {
        distance_to_box(point, self.min, self.max)
    }

    pub(super) fn height_from(&self, origin: &Vector3<f64>) -> f32 {
        origin.y as f32 + self.floor.unwrap_or(0.0)
    }

    pub(super) fn turned_like(&self, landmark: &Landmark) -> Self {
        let [a, b] =
            [self.min, self.max].map(|corner| landmark.turn(corner.insert_row(1, 0.0)).xz());
        Self { min: a.inf(&b), max: a.sup(&b), ..*self }
    }
}
