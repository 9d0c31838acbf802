//! The prefab that follows the pointer until it is placed. It hangs beside the level's root, so it
//! is drawn, but is neither surveyed nor saved.

use crate::{content::scenes, level::files::title};
use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, SceneContainer, node::Node},
};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Ghost(Option<(Handle<Scene>, PathBuf, Handle<Node>)>);

impl Ghost {
    /// Makes it one of that prefab in that scene, or makes it go.
    pub fn follow(
        &mut self,
        wanted: Option<(Handle<Scene>, &Path)>,
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
    ) -> Result<(), String> {
        let stale = self.0.take_if(|(scene, file, _)| wanted != Some((*scene, file)));
        if let Some((scene, _, node)) = stale.filter(|it| scenes.is_valid_handle(it.0)) {
            scenes[scene].graph.remove_node(node);
        }
        if let Some((scene, file)) = wanted.filter(|_| self.0.is_none()) {
            let model = block_on(scenes::request::<Model>(resources, file))
                .map_err(|error| format!("{} cannot be loaded: {error}", file.display()))?;
            let node = model.instantiate(&mut scenes[scene]);
            scenes[scene].graph[node].set_name(title(file));
            self.0 = Some((scene, file.into(), node));
        }
        Ok(())
    }

    pub fn node(&self) -> Option<Handle<Node>> {
        self.0.as_ref().map(|(.., node)| *node)
    }

    /// For when it has become a part of the level.
    pub fn let_go(&mut self) {
        self.0 = None;
    }
}
