//! Definitions: the TOML files under `data/content`.
//!
//! A [`Content`] exists only if every file is sound and every reference resolves, so the rules
//! look definitions up without checking again.

mod device;
mod id;
mod inherit;
mod item;
mod land;
mod problem;
mod prop;
mod sky;
mod source;

pub use device::{CHARGE, Clause, Comparator, Device, DeviceState};
pub use id::{ImagePath, ItemId, PropId, TileId, unknown};
pub use item::{Action, ItemDef, Meta, MetaValue, Storage};
pub use land::{LandRules, Region, Scatter, TileDef};
pub use problem::{Problem, Problems};
pub use prop::{Foliage, FoliageShape, Footprint, PropDef, Solid, SolidShape};
pub use sky::{Light, Sky};
pub use source::Source;

use serde::{Deserialize, de::DeserializeOwned};
use source::Checker;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

#[derive(Debug)]
#[non_exhaustive]
pub struct Content {
    pub items: BTreeMap<ItemId, ItemDef>,
    pub tiles: BTreeMap<TileId, TileDef>,
    pub props: BTreeMap<PropId, PropDef>,
    pub land: LandRules,
    pub player: PlayerRules,
    pub sky: Sky,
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
        let folder = Self::folder_in(data)?;
        let mut problems = Vec::new();
        let item_files = Source::read_folder(&folder.join("items"), &mut problems);
        let tile_files = Source::read_folder(&folder.join("tiles"), &mut problems);
        let prop_files = Source::read_folder(&folder.join("props"), &mut problems);

        let items = inherit::resolve(&item_files, &mut problems);
        let mut loader = Loader { data, problems };
        loader.check_items(&item_files, &items);
        let tiles =
            loader.each(&tile_files, |tile: &TileDef, check| check.image("texture", &tile.texture));
        let props = loader.each(&prop_files, PropDef::check);
        let land = loader.single("land.toml", |land: &LandRules, check| {
            land.check(check, &tile_files, &prop_files)
        });
        let sky = loader.single("sky.toml", Sky::check);
        let player = loader.single("player.toml", |player: &PlayerRules, check| {
            check.refers("bag", "item", &player.bag, &item_files);
            if items.get(&player.bag).is_some_and(|bag| bag.storage.is_none()) {
                check.fail("bag", format!("`{}` has no `[storage]`", player.bag));
            }
            check.range("walk_speed", player.walk_speed, 0.1..=50.0);
            check.range("sprint_speed", player.sprint_speed, 0.1..=50.0);
            check.range("reach", player.reach, 1.0..=20.0);
        });

        match (land, player, sky) {
            (Some(land), Some(player), Some(sky)) if loader.problems.is_empty() => {
                Ok(Self { items, tiles, props, land, player, sky })
            }
            _ => {
                loader.problems.sort();
                Err(Problems(loader.problems))
            }
        }
    }
}

struct Loader<'a> {
    data: &'a Path,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn parse<T: DeserializeOwned>(
        &mut self,
        source: &Source,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Option<T> {
        let value = source.parse().map_err(|problem| self.problems.push(problem)).ok()?;
        check(&value, &mut Checker { data: self.data, source, problems: &mut self.problems });
        Some(value)
    }

    fn single<T: DeserializeOwned>(
        &mut self,
        name: &str,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Option<T> {
        let source = Source::read(self.data.join("content").join(name));
        let source = source.map_err(|problem| self.problems.push(problem)).ok()?;
        self.parse(&source, check)
    }

    fn each<Id: Ord + Clone, T: DeserializeOwned>(
        &mut self,
        sources: &BTreeMap<Id, Source>,
        check: impl Fn(&T, &mut Checker),
    ) -> BTreeMap<Id, T> {
        sources
            .iter()
            .filter_map(|(id, source)| Some((id.clone(), self.parse(source, &check)?)))
            .collect()
    }

    /// Reports each fault once, in the ancestor that has it and not in all that inherit it.
    fn check_items(
        &mut self,
        sources: &BTreeMap<ItemId, Source>,
        items: &BTreeMap<ItemId, ItemDef>,
    ) {
        let faults_of = |(id, item): (_, &ItemDef)| {
            let mut problems = Vec::new();
            item.check(
                &mut Checker { data: self.data, source: &sources[id], problems: &mut problems },
                sources,
                items,
            );
            (id, problems)
        };
        let faults: BTreeMap<&ItemId, _> = items.iter().map(faults_of).collect();
        for (id, own) in &faults {
            let inherited = items[*id].parent.as_ref().map_or(&[][..], |parent| &faults[parent]);
            let is_new =
                |problem: &&Problem| inherited.iter().all(|other| other.cause != problem.cause);
            self.problems.extend(own.iter().filter(is_new).cloned());
        }
    }
}
