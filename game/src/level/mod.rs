//! The one loader that turns a Fyrox scene into level data. It needs no window, and serves the
//! game, scripts, `editor check` and the editor's viewport alike.

mod colliders;
mod geometry;
mod landscape;
mod lighting;
mod looks;
mod names;
mod review;
mod scripts;
mod survey;
mod terrain;
mod terrain_file;

pub use geometry::Triangles;
pub use landscape::Landscape;
pub use looks::{Fire, NormalShape, NormalThief, Performer};
pub use names::{LevelName, WeatherName, level_file, level_name};
pub use scripts::{Clearing, Container, Level, LevelExit, LogCabin, PickUp, PlayerStart};
pub use survey::{Fault, Survey, hide_what_is_not_drawn, mesh_bounds};
pub use terrain::{Bake, MeshTerrain};
pub use terrain_file::{TerrainFile, TerrainLoader};

use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on},
    engine::{Engine, SerializationContext},
    graph::SceneGraph,
    scene::{Scene, SceneLoader},
};
use rummage_sim::{
    content::{Content, Problem},
    world::{Blueprints, Gazetteer, LevelData},
};
use std::{path::Path, sync::Arc};

/// As much of an engine as loading needs. It can go to another thread.
#[derive(Clone)]
pub struct Loader {
    pub resources: ResourceManager,
    serialization: Arc<SerializationContext>,
    constructors: Arc<DynTypeConstructorContainer>,
}

impl Loader {
    pub fn of(engine: &Engine) -> Self {
        Self {
            resources: engine.resource_manager.clone(),
            serialization: engine.serialization_context.clone(),
            constructors: engine.dyn_type_constructors.clone(),
        }
    }

    /// Surveys the prefab of each landmark, and tells `warn` of all that will be left out of it.
    pub fn blueprints(
        &self,
        data: &Path,
        content: &Arc<Content>,
        mut warn: impl FnMut(Problem),
    ) -> Result<Blueprints, Problem> {
        let blueprints = content.landmarks.iter().map(|(id, def)| {
            let file = data.join(def.prefab.as_ref());
            let (_, survey) = self.load(&file)?;
            let (_, faults) = survey.start(content.clone());
            faults.into_iter().for_each(|fault| warn(Problem::in_file(&file, fault.cause)));
            Ok((
                id.clone(),
                survey.blueprint(&def.prefab).map_err(|cause| Problem::in_file(file, cause))?,
            ))
        });
        blueprints.collect()
    }

    /// Finds each level that an exit names when it is first needed. They share `blueprints`.
    pub fn gazetteer(&self, data: &Path, blueprints: Arc<Blueprints>) -> Gazetteer {
        let (loader, data) = (self.clone(), data.to_owned());
        Gazetteer(Arc::new(move |name| {
            let file =
                level_file(&data, name).ok_or_else(|| format!("There is no level `{name}`"))?;
            let (_, survey) = loader.load(&file).map_err(|it| it.seen_from(&data).to_string())?;
            Ok(LevelData {
                name: level_name(&file),
                blueprints: blueprints.clone(),
                ..survey.level
            })
        }))
    }

    /// Loads the scene at `path`, with every model that it uses, and surveys it.
    pub fn load(&self, path: &Path) -> Result<(Scene, Survey), Problem> {
        std::fs::metadata(path)
            .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
        let Self { resources, serialization, constructors } = self.clone();
        let loading =
            SceneLoader::from_file(path, &FsResourceIo, serialization, constructors, resources);
        let (loader, _) = block_on(loading).map_err(|error| {
            // The engine's message goes on to list every field that it could not find.
            let cause: String =
                error.to_string().lines().next().unwrap_or_default().chars().take(200).collect();
            Problem::in_file(path, format!("is not a scene that can be loaded: {cause}"))
        })?;
        let mut scene = block_on(loader.finish());
        scene.graph.update_hierarchical_data();
        let survey = Survey::of(&scene.graph, scene.graph.root());
        Ok((scene, survey))
    }
}
