//! The files of scenes and prefabs, and where those name items and loot tables.

use super::{Change, Store, Target, write_disk};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{
        algebra::UnitQuaternion, log::Log, pool::Handle, uuid::Uuid, variable::InheritableVariable,
        visitor::Visitor,
    },
    graph::SceneGraph,
    scene::{
        EnvironmentLightingSource, Scene, graph::Graph, node::Node, sound::context::SoundContext,
    },
};
use rummage::level::{Container, Level, Loader, PickUp};
use rummage_sim::{
    content::{Problem, Section},
    items::Stock,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// One node's mention of a definition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub target: Target,
    pub node: Handle<Node>,
    pub name: String,
}

pub fn is_scene(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rgs"))
}

pub fn all_in(data: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(data)
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path())
        .filter(|file| is_scene(file))
}

/// One without the engine's sky, which is slow to draw and is painted over.
pub fn blank() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene
}

/// Fyrox would save where the editor's camera listens from, so each look around would be a diff.
fn forget_listener(sound: &mut SoundContext) {
    let former = std::mem::take(sound);
    let (old, mut new) = (former.state(), sound.state());
    new.bus_graph_mut().clone_from(old.bus_graph_ref());
    new.set_distance_model(old.distance_model());
    new.set_renderer(old.renderer());
    new.pause(old.is_paused());
}

/// Loading normalises each rotation, which can change its last digit. So that is done here first,
/// an odd number of times, in case two values turn into each other.
fn settle_rotations(graph: &mut Graph) {
    for node in graph.linear_iter_mut().filter(|it| it.local_transform().rotation().is_modified()) {
        let own = **node.local_transform().rotation();
        let settled = (0..5).fold(own, |it, _| UnitQuaternion::new_normalize(*it));
        node.local_transform_mut().set_rotation(settled);
    }
}

pub fn to_bytes(scene: &mut Scene, file: &Path) -> Result<Vec<u8>, Problem> {
    forget_listener(&mut scene.graph.sound_context);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).map_err(|error| Problem::in_file(file, error))?;
    Ok(visitor.save_ascii_to_string().into_bytes())
}

/// Whole or not at all. A file that already says the same is left alone.
pub fn save(scene: &mut Scene, file: &Path) -> Result<(), Problem> {
    settle_rotations(&mut scene.graph);
    let bytes = Some(to_bytes(scene, file)?);
    if std::fs::read(file).ok() == bytes {
        return Ok(());
    }
    write_disk(file, &bytes)
        .map_err(|error| Problem::in_file(file, format!("cannot be written: {error}")))
}

/// For a file that has only just been written. The engine would give it one id when it is asked
/// for, and another when it notices the file, which leaves a scene that uses it broken.
pub fn request<T: TypedResourceData>(resources: &ResourceManager, file: &Path) -> Resource<T> {
    let registry = resources.state().resource_registry.clone();
    let is_known = registry.lock().modify().read_metadata(file.into()).is_ok();
    if !is_known && file.exists() {
        Log::verify(registry.lock().modify().write_metadata(Uuid::new_v4(), file.into()));
    }
    resources.request(file)
}

/// Disabled nodes count too, since they can be enabled again.
pub fn mentions(graph: &Graph, root: Handle<Node>) -> BTreeSet<Mention> {
    let mut found = BTreeSet::new();
    for (handle, node) in graph.traverse_iter(root) {
        let mut note = |section, id: &str| {
            found.insert(Mention {
                target: Target::new(section, id),
                node: handle,
                name: node.name_owned(),
            });
        };
        if let Some(Container { item, contents, loot, .. }) = node.try_get_script() {
            note(Section::Items, item.as_ref());
            note(Section::Loot, loot.as_ref());
            Stock::all_in(contents).for_each(|entry| note(Section::Items, entry.item.as_ref()));
        }
        if let Some(PickUp { item }) = node.try_get_script() {
            note(Section::Items, item.as_ref());
        }
        if let Some(level) = node.try_get_script::<Level>() {
            note(Section::Items, level.goal_device.as_ref());
        }
    }
    found
}

/// Returns whether the scene's own file is affected, and not only what it inherits from prefabs.
/// Nothing is marked as an override that was not one.
pub fn rename(graph: &mut Graph, old: &Target, new: &str) -> bool {
    fn follow<T>(
        variable: &mut InheritableVariable<T>,
        change: impl FnOnce(&mut T) -> bool,
    ) -> bool {
        change(variable.get_value_mut_silent()) && variable.is_modified()
    }
    fn swap<Id: AsRef<str> + From<String>>(id: &mut Id, old: &str, new: &str) -> bool {
        (id.as_ref() == old).then(|| *id = new.to_owned().into()).is_some()
    }
    fn restock(entries: &mut [Stock], old: &str, new: &str) -> bool {
        let mut changed = false;
        for entry in entries {
            changed |= swap(&mut entry.item, old, new) | restock(&mut entry.contents, old, new);
        }
        changed
    }
    let (section, old, mut changed) = (old.section, old.id.as_str(), false);
    for node in graph.linear_iter_mut() {
        if let Some(Container { item, contents, loot, .. }) = node.try_get_script_mut() {
            changed |= match section {
                Section::Items => {
                    follow(item, |id| swap(id, old, new))
                        | follow(contents, |all| restock(all, old, new))
                }
                Section::Loot => follow(loot, |id| swap(id, old, new)),
                _ => false,
            };
        }
        if let Some(PickUp { item }) =
            node.try_get_script_mut().filter(|_| section == Section::Items)
        {
            changed |= follow(item, |id| swap(id, old, new));
        }
        if let Some(level) =
            node.try_get_script_mut::<Level>().filter(|_| section == Section::Items)
        {
            changed |= follow(&mut level.goal_device, |id| swap(id, old, new));
        }
    }
    changed
}

/// The change that makes the scene in `file` follow a rename, if it needs one.
pub fn rename_in_file(
    loader: &Loader,
    store: &Store,
    file: &Path,
    old: &Target,
    new: &str,
) -> Result<Option<Change>, Problem> {
    let (mut scene, _) = loader.load(file)?;
    // If an earlier write of it failed, going back must cancel that one.
    let is_pending = store.unsaved.contains_key(file);
    let mentions = mentions(&scene.graph, scene.graph.root());
    if !is_pending && mentions.iter().all(|mention| mention.target != *old) {
        return Ok(None);
    }
    let write = |scene: &mut Scene| to_bytes(scene, file).map(Some);
    let before = write(&mut scene)?;
    if !rename(&mut scene.graph, old, new) && !is_pending {
        return Ok(None);
    }
    if scene.graph.linear_iter().any(|node| node.resource().is_some_and(|model| !model.is_ok())) {
        return Err(Problem::in_file(file, "lacks a model or a prefab, so it was left as it is"));
    }
    // Saving also fills in what the file left out, so only the lines with the id are carried over.
    let whole = Change { file: file.into(), before, after: write(&mut scene)? };
    let after = whole.onto(std::fs::read(file).ok()).unwrap_or(whole).after;
    Ok(Some(Change { file: file.into(), before: store.read(file)?, after }))
}
