//! Definitions: the TOML files under `data/content`.
//!
//! A [`Content`] exists only if every file is sound and every reference resolves, so the rules
//! look definitions up without checking again.

mod action;
mod check;
mod clause;
mod condition;
mod device;
mod families;
mod id;
mod inherit;
mod item;
mod labels;
mod land;
mod load;
mod meta;
mod overlay;
mod problem;
mod prop;
mod recipe;
mod sky;
mod source;
mod weight;

pub use action::{ActionDef, Effects, Verb};
pub use clause::{Clause, Family, Requirement};
pub use condition::{Comparator, Condition, State};
pub use device::{CHARGE, Device, DeviceState, Look};
pub use id::{ActionId, AssetPath, ItemId, LabelId, PropId, RecipeId, TileId, unknown};
pub use inherit::BASE_ITEM;
pub use item::{ItemDef, Storage};
pub use labels::Labels;
pub use land::{LandRules, Region, Scatter, TileDef};
pub use meta::{COUNT, Meta, MetaKey, MetaValue, NAME, fill};
pub use problem::{Problem, Problems};
pub use prop::{Foliage, FoliageShape, Footprint, PropDef, Solid, SolidShape};
pub use recipe::{Product, RecipeDef};
pub use sky::{Light, Sky};
pub use source::Source;
pub use weight::Grams;

use families::Families;
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Debug)]
pub struct Content {
    pub items: BTreeMap<ItemId, Arc<ItemDef>>,
    pub actions: BTreeMap<ActionId, ActionDef>,
    pub recipes: BTreeMap<RecipeId, RecipeDef>,
    pub labels: Labels,
    pub tiles: BTreeMap<TileId, TileDef>,
    pub props: BTreeMap<PropId, PropDef>,
    pub land: LandRules,
    pub player: PlayerRules,
    pub sky: Sky,
    image_sizes: BTreeMap<AssetPath, [i32; 2]>,
    pub(crate) families: Families,
}

/// `content/player.toml`. Speeds are in metres a second.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    /// The container that the player always carries.
    pub bag: ItemId,
    pub walk_speed: f32,
    pub sprint_speed: f32,
    /// How far away, in metres, a thing can be used.
    pub reach: f32,
}

impl Content {
    /// The folder that holds the definitions. Having one is what makes `data` a data folder.
    pub fn folder_in(data: &Path) -> Result<PathBuf, Problem> {
        let missing = || Problem::in_file(data, "is not a data folder: it has no `content` folder");
        Some(data.join("content")).filter(|folder| folder.is_dir()).ok_or_else(missing)
    }

    /// Loads the content of the data folder `data`, or reports all that is wrong with it.
    pub fn load(data: &Path) -> Result<Self, Problems> {
        load::load(data)
    }

    /// The width and height of an image that a definition names.
    pub fn size_of(&self, image: &AssetPath) -> [i32; 2] {
        self.image_sizes[image]
    }

    pub fn name_of(&self, family: &Family) -> &str {
        match family {
            Family::Item(id) => &self.items[id].name,
            Family::Tag(id) => &self.labels.tags[id],
        }
    }
}
