//! A prefab as the palette offers it. What it holds decides its shelf, so a new one needs no entry.

use super::portrait::portrait;
use fyrox::{
    graph::SceneGraphNode,
    resource::texture::TextureResource,
    scene::{graph::Graph, light::BaseLight, node::Node},
};
use rummage::{
    Assets,
    level::{Fire, Performer, Survey},
};
use std::path::{Path, PathBuf};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "title_case")]
pub enum Shelf {
    #[default]
    Containers,
    Furniture,
    #[strum(serialize = "Fires and lamps")]
    Lights,
    #[strum(serialize = "Pick-ups")]
    PickUps,
    Creatures,
    Landmarks,
    #[strum(serialize = "Start and exits")]
    Markers,
}

#[derive(Clone)]
pub struct Offer {
    pub file: PathBuf,
    pub shelf: Shelf,
    pub portrait: TextureResource,
}

impl Offer {
    pub fn of(file: &Path, graph: &Graph, survey: &Survey, assets: &Assets) -> Self {
        let has = |is_one: fn(&Node) -> bool| graph.linear_iter().any(is_one);
        let level = &survey.level;
        let shelf = if assets.content.is_landmark(file) || !level.cabins.is_empty() {
            Shelf::Landmarks
        } else if survey.start.is_some() || !level.exits.is_empty() || !has(Node::is_mesh) {
            Shelf::Markers
        } else if has(|node| node.has_script::<Performer>()) {
            Shelf::Creatures
        } else if has(|node| node.has_script::<Fire>() || node.has_component::<BaseLight>()) {
            Shelf::Lights
        } else if level.containers.is_empty() {
            Shelf::Furniture
        } else {
            Shelf::Containers
        };
        let portrait = portrait(graph, &level.cabins, assets.scenery.atlas());
        Self { file: file.into(), shelf, portrait }
    }
}
