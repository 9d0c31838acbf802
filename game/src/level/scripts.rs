//! The scripts that designers attach. They only hold data: loading a level hands it to the
//! simulation, which has the rules. A field's comment is its tooltip in the Inspector.

use super::{LevelName, WeatherName};
use fyrox::{
    core::{
        algebra::Vector2, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    script::ScriptTrait,
};
use rummage_sim::{
    content::{BiomeId, ItemId, LootId},
    items::Stock,
    world::{CabinPlan, Room, Span},
};

/// The settings of the whole level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4120")]
#[visit(optional)]
pub struct Level {
    /// Chooses the land around what you place.
    pub seed: InheritableVariable<u64>,
    /// The kinds of country that are generated. With none listed, all are. The lowest of them lies wherever the others do not.
    pub biomes: InheritableVariable<Vec<BiomeId>>,
    /// The time of day at which it begins, from 0 to 24.
    #[reflect(min_value = 0.0, max_value = 24.0, step = 0.5)]
    pub hour: InheritableVariable<f32>,
    /// A kind of weather from sky.toml that never changes. With none, the weather changes.
    pub weather: InheritableVariable<WeatherName>,
    /// Multiplies the weather's wind. At 0 nothing stirs.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.25)]
    pub wind: InheritableVariable<f32>,
    /// The line that tells the player what to do.
    pub goal: InheritableVariable<String>,
    /// Giving power to a device of this kind meets the goal.
    pub goal_device: InheritableVariable<ItemId>,
    /// The line shown once the goal is met.
    pub goal_done: InheritableVariable<String>,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            seed: 1.into(),
            hour: 10.0.into(),
            biomes: Default::default(),
            weather: Default::default(),
            wind: 1.0.into(),
            goal: Default::default(),
            goal_device: Default::default(),
            goal_done: Default::default(),
        }
    }
}

/// Where the player begins. Whatever hangs below it only marks the place, and the game hides it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4121")]
pub struct PlayerStart {}

/// Makes the models on and below this node something that the player can click open.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4122")]
#[visit(optional)]
pub struct Container {
    /// What kind of container it is. This gives it its name and its room.
    pub item: InheritableVariable<ItemId>,
    /// What lies inside when the level starts.
    pub contents: InheritableVariable<Vec<Stock>>,
    /// A table that adds to the contents when the player first opens it.
    pub loot: InheritableVariable<LootId>,
    /// Fyrox copies a node's own id along with the node, so the editor keeps this one unique.
    #[reflect(hidden)]
    pub id: Uuid,
}

impl Default for Container {
    fn default() -> Self {
        Self {
            item: ItemId::from("crate").into(),
            contents: Default::default(),
            loot: Default::default(),
            id: Uuid::new_v4(),
        }
    }
}

/// Lays an item here when a new game begins.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4128")]
#[visit(optional)]
pub struct PickUp {
    /// What lies here.
    pub item: InheritableVariable<ItemId>,
}

/// Marks the way to another level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4129")]
#[visit(optional)]
pub struct LevelExit {
    /// The level that it leads to.
    pub leads_to: InheritableVariable<LevelName>,
    /// How near the player must come, in metres.
    #[reflect(min_value = 0.5, max_value = 16.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
}

impl Default for LevelExit {
    fn default() -> Self {
        Self { leads_to: Default::default(), radius: 2.0.into() }
    }
}

/// Levels the land around this node and keeps it clear of trees and rocks.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4123")]
#[visit(optional)]
pub struct Clearing {
    /// How far the clearing reaches, in metres.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// How far from its middle the ground is trodden bare, in metres.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub trodden: InheritableVariable<f32>,
}

impl Default for Clearing {
    fn default() -> Self {
        Self { radius: 5.0.into(), trodden: 0.0.into() }
    }
}

/// Builds a log cabin here. All places are x and z, in metres from this node.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4124")]
#[visit(optional)]
pub struct LogCabin {
    /// Each gets walls, a floor, a ceiling and a roof. Rooms that touch share a wall.
    pub rooms: InheritableVariable<Vec<Room>>,
    /// Partitions, and walls that stand alone.
    pub walls: InheritableVariable<Vec<Span>>,
    /// Each goes into the nearest wall.
    pub doors: InheritableVariable<Vec<Vector2<f32>>>,
    /// Each goes into the nearest wall.
    pub windows: InheritableVariable<Vec<Vector2<f32>>>,
    /// Each stands on the roof, and smokes if there is a fire inside.
    pub chimneys: InheritableVariable<Vec<Vector2<f32>>>,
}

impl LogCabin {
    /// With all of its doors, windows and chimneys that fit, and why the first that does not.
    pub fn plan(&self) -> Result<(CabinPlan, Result<(), String>), String> {
        let mut plan = CabinPlan::new(&self.rooms, &self.walls)?;
        let fitted = plan.fit([&self.doors, &self.windows, &self.chimneys]);
        Ok((plan, fitted))
    }
}

impl Default for LogCabin {
    fn default() -> Self {
        Self {
            rooms: vec![Room::default()].into(),
            walls: Default::default(),
            doors: vec![Vector2::new(-1.0, 2.0)].into(),
            windows: vec![Vector2::new(1.5, 2.0)].into(),
            chimneys: Default::default(),
        }
    }
}

impl ScriptTrait for Level {}
impl ScriptTrait for LevelExit {}
impl ScriptTrait for PickUp {}
impl ScriptTrait for LogCabin {}
impl ScriptTrait for PlayerStart {}
impl ScriptTrait for Container {}
impl ScriptTrait for Clearing {}
