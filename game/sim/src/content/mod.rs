//! Definitions: the TOML files under `data/content`.
//!
//! A [`Content`] exists only if every file is sound and every reference resolves, so the rules
//! look definitions up without checking again.

mod action;
mod check;
mod clause;
mod condition;
mod creature;
mod device;
mod families;
mod id;
mod inherit;
mod item;
mod labels;
mod land;
mod library;
mod load;
mod loot;
mod meta;
mod needs;
mod overlay;
mod problem;
mod prop;
mod recipe;
mod review;
mod sky;
mod source;
mod story;
mod streaming;
mod survival;
mod uses;
mod weather;
mod weight;

pub use action::{ActionDef, Effects, Gesture, Verb};
pub use clause::{Clause, Family, Requirement};
pub use condition::{Comparator, Condition, State};
pub use creature::{CreatureDef, Hunting};
pub use device::{CHARGE, Device, DeviceState, Look};
pub use id::{
    ActionId, AssetPath, BiomeId, CreatureId, ItemId, LabelId, LandmarkId, LootId, PropId,
    RecipeId, TileId, WeatherId, unknown,
};
pub use inherit::{BASE_ITEM, Layer, MAX_ANCESTORS};
pub use item::{ItemDef, Storage};
pub use labels::Labels;
pub use land::{BiomeDef, HEIGHT, LandRules, LandmarkDef, Region, Scatter, TileDef};
pub use library::{Library, Section, is_hidden};
pub use loot::{LootEntry, LootTable, Odds};
pub use meta::{COUNT, Meta, MetaKey, MetaValue, NAME, fill};
pub use needs::{Need, Needs};
pub use overlay::is_gathered;
pub use problem::{Problem, Problems};
pub use prop::{
    Foliage, FoliageShape, Footprint, Harvest, OVERHANG, Part, PropDef, Solid, SolidShape, TALLEST,
};
pub use recipe::{Product, RecipeDef};
pub use review::{Flaw, Review};
pub use sky::{Light, Sky};
pub use source::Source;
pub use story::{Arrival, Feat, Objective, Story};
pub use streaming::{Caps, Streaming};
pub use survival::{Difficulty, Survival};
pub use uses::{COOKED, Cooking, FRESHNESS, WEAR, Weapon};
pub use weather::Weather;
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
    pub loot: BTreeMap<LootId, LootTable>,
    pub labels: Labels,
    pub tiles: BTreeMap<TileId, TileDef>,
    pub props: BTreeMap<PropId, PropDef>,
    pub biomes: BTreeMap<BiomeId, BiomeDef>,
    pub landmarks: BTreeMap<LandmarkId, LandmarkDef>,
    pub land: LandRules,
    pub streaming: Streaming,
    pub player: PlayerRules,
    pub sky: Sky,
    /// Without it, the player has no needs and meets no creatures.
    pub survival: Option<Survival>,
    pub creatures: BTreeMap<CreatureId, CreatureDef>,
    pub story: Option<Story>,
    /// From each id that an item once had to the one that it has now.
    renamed: BTreeMap<ItemId, ItemId>,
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
        Self::build(&Library::read(data)?)
    }

    pub fn build(library: &Library) -> Result<Self, Problems> {
        load::load(library)
    }

    /// The item that has this id, or that had it before it was renamed.
    pub fn item(&self, id: &ItemId) -> Option<&Arc<ItemDef>> {
        self.items.get(self.renamed.get(id).unwrap_or(id))
    }

    /// The same for a loot table.
    pub fn loot_table(&self, id: &LootId) -> Option<&LootTable> {
        renamed(&self.loot, id, |table| &table.was).map(|(_, table)| table)
    }

    /// The id that the prop has now, if it is still there.
    pub fn prop_id(&self, id: &PropId) -> Option<&PropId> {
        renamed(&self.props, id, |def| &def.was).map(|(id, _)| id)
    }

    /// The same for a landmark.
    pub fn landmark_id(&self, id: &LandmarkId) -> Option<&LandmarkId> {
        renamed(&self.landmarks, id, |def| &def.was).map(|(id, _)| id)
    }

    pub fn is_landmark(&self, prefab: &Path) -> bool {
        self.landmarks.values().any(|def| prefab.ends_with(def.prefab.as_ref()))
    }

    /// The width and height of an image that a definition names.
    pub fn size_of(&self, image: &AssetPath) -> [i32; 2] {
        self.image_sizes[image]
    }

    /// Such as "Log ×3, Resin ×1".
    pub fn listed(&self, products: &[Product]) -> String {
        let name = |it: &Product| Some(format!("{} ×{}", self.items.get(&it.item)?.name, it.count));
        Vec::from_iter(products.iter().filter_map(name)).join(", ")
    }

    /// The first way to get a thing, in a few words.
    pub fn source_of(&self, kind: &ItemId) -> String {
        let has_it = |products: &[Product]| products.iter().any(|it| it.item == *kind);
        let harvests =
            self.props.values().flat_map(|prop| &prop.harvest).filter(|it| has_it(&it.gives));
        let easiest = harvests
            .min_by_key(|it| (it.tool.is_some(), it.gives[0].item != *kind, it.seconds as u32));
        let raw =
            self.items.values().find(|it| it.cooks.as_ref().is_some_and(|it| it.into == *kind));
        let prey = self.creatures.values().find(|it| has_it(&it.drops));
        let recipe = self.recipes.values().find(|it| has_it(&it.makes));
        let source = (easiest.map(|it| it.label.to_lowercase()))
            .or(raw.map(|it| format!("{} in a fire", it.name.to_lowercase())))
            .or(prey.map(|it| format!("from a {}", it.name.to_lowercase())))
            .or(recipe.map(|it| format!("craft {}", it.name(self).to_lowercase())));
        source.unwrap_or("search the landmarks".into())
    }

    pub fn name_of(&self, family: &Family) -> &str {
        match family {
            Family::Item(id) => &self.items[id].name,
            Family::Tag(id) => &self.labels.tags[id],
        }
    }
}

/// The definition that has `id`, or else the one whose former ids `was` has it.
fn renamed<'a, Id: Ord, Def>(
    all: &'a BTreeMap<Id, Def>,
    id: &Id,
    was: impl Fn(&Def) -> &Vec<Id>,
) -> Option<(&'a Id, &'a Def)> {
    all.get_key_value(id).or_else(|| all.iter().find(|(_, def)| was(def).contains(id)))
}
