//! Loads everything that the game reads from the data folder, apart from scenes.

use crate::{Project, render::Shaders, scenery::SceneryArt, ui::Skin};
use rummage_sim::content::{Content, Problems};
use std::sync::Arc;

pub struct Assets {
    pub content: Arc<Content>,
    pub scenery: Arc<SceneryArt>,
    pub skin: Arc<Skin>,
    pub shaders: Shaders,
}

impl Assets {
    pub fn load(project: &Project) -> Result<Self, Problems> {
        let data = project.data();
        let content = Content::load(data)?;
        match (SceneryArt::load(data, &content), Skin::load(data, &content), Shaders::load(data)) {
            (Ok(scenery), Ok(skin), Ok(shaders)) => Ok(Self {
                content: content.into(),
                scenery: scenery.into(),
                skin: skin.into(),
                shaders,
            }),
            (scenery, skin, shaders) => {
                let failures = [scenery.err(), skin.err(), shaders.err().map(Problems::from)];
                Err(Problems(
                    failures.into_iter().flatten().flat_map(|problems| problems.0).collect(),
                ))
            }
        }
    }
}
