//! Loads everything that the game reads from the data folder, apart from scenes.

use crate::{Project, render::Shaders, scenery::SceneryArt, ui::Skin};
use rummage_sim::content::{Content, Library, Problems};
use std::sync::Arc;

#[derive(Clone)]
pub struct Assets {
    pub content: Arc<Content>,
    pub scenery: Arc<SceneryArt>,
    pub skin: Arc<Skin>,
    pub shaders: Shaders,
}

impl Assets {
    pub fn load(project: &Project) -> Result<Self, Problems> {
        Self::build(&Library::read(project.data())?, None)
    }

    /// Keeps `scenery`, if the caller knows that nothing about the land has changed.
    pub fn build(library: &Library, scenery: Option<Arc<SceneryArt>>) -> Result<Self, Problems> {
        let (data, content) = (library.data(), Content::build(library)?);
        let scenery = scenery.map_or_else(|| SceneryArt::load(data, &content).map(Arc::new), Ok);
        match (scenery, Skin::load(data, &content), Shaders::load(data)) {
            (Ok(scenery), Ok(skin), Ok(shaders)) => {
                Ok(Self { content: content.into(), scenery, skin: skin.into(), shaders })
            }
            (scenery, skin, shaders) => {
                let failures = [scenery.err(), skin.err(), shaders.err().map(Problems::from)];
                Err(Problems(
                    failures.into_iter().flatten().flat_map(|problems| problems.0).collect(),
                ))
            }
        }
    }
}
