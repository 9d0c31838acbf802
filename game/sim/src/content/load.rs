//! Reads and checks every file, and gathers all their problems.

use super::{
    ActionDef, Content, CreatureDef, ItemId, Labels, LandRules, Library, LootTable, PlayerRules,
    Problem, Problems, PropDef, RecipeDef, Section, Sky, Source, Story, Streaming, Survival,
    TileDef,
    check::{Checker, Known, Memory},
    families::Families,
    inherit,
    land::LandNames,
};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

pub fn load(library: &Library) -> Result<Content, Problems> {
    let mut loader = Loader { library, memory: Memory::default(), problems: Vec::new() };
    let item_files = library.by_id(Section::Items, &mut loader.problems);
    let action_files = library.by_id(Section::Actions, &mut loader.problems);
    let recipe_files = library.by_id(Section::Recipes, &mut loader.problems);
    let loot_files = library.by_id(Section::Loot, &mut loader.problems);
    let tile_files = library.by_id(Section::Tiles, &mut loader.problems);
    let prop_files = library.by_id(Section::Props, &mut loader.problems);
    let biome_files = library.by_id(Section::Biomes, &mut loader.problems);
    let landmark_files = library.by_id(Section::Landmarks, &mut loader.problems);

    let items = inherit::resolve(&item_files, &mut loader.problems);
    let mut actions = loader.parse_each(&action_files);
    let mut recipes = loader.parse_each(&recipe_files);
    let loot = loader.parse_each(&loot_files);
    let tiles = loader.parse_each(&tile_files);
    let mut props = loader.parse_each(&prop_files);
    let biomes = loader.parse_each(&biome_files);
    let landmarks = loader.parse_each(&landmark_files);

    let labels = loader.single("labels.toml", |_: &Labels, _| {});
    let mut renamed = BTreeMap::new();
    let (mut survival, mut creatures, mut story) = (None, None, None);
    // Without the labels, every use of one would be reported too.
    if let Some(labels) = &labels {
        let (item_files, action_files) = (&item_files, &action_files);
        let known = &Known {
            item_files,
            items: &items,
            action_files,
            actions: &actions,
            prop_files: &prop_files,
            labels,
        };
        loader.check_items(known);
        renamed = loader.former_ids(known);
        loader.check_each(&loot_files, &loot, |def: &LootTable, check| def.check(check, known));
        loader.check_each(action_files, &actions, |def: &ActionDef, check| def.check(check, known));
        loader
            .check_each(&recipe_files, &recipes, |def: &RecipeDef, check| def.check(check, known));
        loader.check_each(&prop_files, &props, |def: &PropDef, check| {
            def.harvest.iter().for_each(|harvest| harvest.check(check, known))
        });
        survival = loader.optional("survival.toml", |it: &Survival, check| it.check(check, known));
        story = loader.optional("story.toml", |it: &Story, check| it.check(check, known));
        creatures = loader.optional("creatures.toml", |all: &BTreeMap<_, CreatureDef>, check| {
            all.iter().for_each(|(id, def)| def.check(check, id, known))
        });
    }
    loader.check_each(&tile_files, &tiles, TileDef::check);
    loader.check_each(&prop_files, &props, |def: &PropDef, check| def.check(check, &prop_files));
    let names = &LandNames { tiles: &tile_files, props: &prop_files, biomes: &biome_files };
    let land = loader.single("land.toml", |land: &LandRules, check| land.check(check, names));
    if let Some(land) = &land {
        loader.check_each(&biome_files, &biomes, |def, check| land.check_biome(def, check, names));
        loader.check_each(&landmark_files, &landmarks, |def, check| {
            land.check_landmark(def, check, names)
        });
    }
    let streaming =
        loader.single(Streaming::FILE, |it: &Streaming, check| it.check(check, &landmark_files));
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

    let Loader { memory, mut problems, .. } = loader;
    let (Some(labels), Some(land), Some(streaming), Some(player), Some(sky), []) =
        (labels, land, streaming, player, sky, &problems[..])
    else {
        problems.sort();
        problems.dedup();
        return Err(Problems(problems));
    };
    let in_recipes = recipes.values_mut().flat_map(|recipe| {
        recipe.uses.iter_mut().chain(&mut recipe.tools).chain(&mut recipe.station)
    });
    let in_actions = actions.values_mut().flat_map(|action| &mut action.tools);
    let in_props = props.values_mut().filter_map(|prop| prop.harvest.as_mut()?.tool.as_mut());
    let families = Families::link(&items, &labels, in_recipes.chain(in_actions).chain(in_props));
    let sizes = memory.image_sizes.into_iter();
    Ok(Content {
        image_sizes: sizes.filter_map(|(path, size)| Some((path, size.ok()?))).collect(),
        families,
        items,
        actions,
        recipes,
        loot,
        renamed,
        labels,
        tiles,
        props,
        biomes,
        landmarks,
        land,
        streaming,
        player,
        sky,
        survival,
        creatures: creatures.unwrap_or_default(),
        story,
    })
}

fn parse<T: DeserializeOwned>(source: &Source, problems: &mut Vec<Problem>) -> Option<T> {
    let mut table = source.table().map_err(|problem| problems.push(problem)).ok()?;
    source.salvage(&mut table, |table| table, problems)
}

struct Loader<'a> {
    library: &'a Library,
    memory: Memory,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn checker<'a>(&'a mut self, source: &'a Source) -> Checker<'a> {
        Checker {
            data: self.library.data(),
            source,
            memory: &mut self.memory,
            problems: &mut self.problems,
        }
    }

    fn single<T: DeserializeOwned>(
        &mut self,
        name: &str,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Option<T> {
        let source =
            self.library.single(name).map_err(|problem| self.problems.push(problem)).ok()?;
        let value = parse(&source, &mut self.problems)?;
        check(&value, &mut self.checker(&source));
        Some(value)
    }

    /// The same for a file that a game can do without.
    fn optional<T: DeserializeOwned>(
        &mut self,
        name: &str,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Option<T> {
        self.library.get(&self.library.folder().join(name))?;
        self.single(name, check)
    }

    fn parse_each<Id: Ord + Clone + Send + Sync, T: DeserializeOwned + Send>(
        &mut self,
        sources: &BTreeMap<Id, Source>,
    ) -> BTreeMap<Id, T> {
        let parsed = sources.par_iter().map(|(id, source)| {
            let mut problems = Vec::new();
            (parse(source, &mut problems).map(|value| (id.clone(), value)), problems)
        });
        let (values, problems): (Vec<_>, Vec<_>) = parsed.unzip();
        self.problems.extend(problems.into_iter().flatten());
        values.into_iter().flatten().collect()
    }

    fn check_each<Id: Ord, T>(
        &mut self,
        sources: &BTreeMap<Id, Source>,
        values: &BTreeMap<Id, T>,
        check: impl Fn(&T, &mut Checker),
    ) {
        values.iter().for_each(|(id, value)| check(value, &mut self.checker(&sources[id])));
    }

    /// An id that meant two things would give an old save the wrong one.
    fn former_ids(&mut self, known: &Known) -> BTreeMap<ItemId, ItemId> {
        let mut renamed = BTreeMap::new();
        for (id, former) in
            known.items.iter().flat_map(|(id, item)| item.was.iter().map(move |was| (id, was)))
        {
            let cause = match renamed.insert(former.clone(), id.clone()) {
                _ if known.item_files.contains_key(former) => "an item still has that id".into(),
                Some(other) if other != *id => format!("so was `{other}`"),
                _ => continue,
            };
            let cause = format!("it was called `{former}`, but {cause}");
            self.checker(&known.item_files[id]).fail_about("was", former.as_ref(), cause);
        }
        renamed
    }

    /// Reports each fault once, in the ancestor that has it and not in all that inherit it.
    fn check_items(&mut self, known: &Known) {
        let mut faults = BTreeMap::new();
        for (id, item) in known.items {
            let before = self.problems.len();
            item.check(&mut self.checker(&known.item_files[id]), known);
            if self.problems.len() > before {
                faults.insert(id, self.problems.split_off(before));
            }
        }
        for (id, own) in &faults {
            let inherited = known.items[*id].parent.as_ref().and_then(|parent| faults.get(parent));
            let is_new = |problem: &&Problem| {
                inherited.into_iter().flatten().all(|other| other.cause != problem.cause)
            };
            self.problems.extend(own.iter().filter(is_new).cloned());
        }
    }
}
