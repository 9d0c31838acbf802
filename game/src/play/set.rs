//! The scene of the level that the player is in, and all that lives in that scene.

use super::{avatar::Avatar, fauna::Fauna, troupe::Troupe};
use crate::{Project, level::hide_what_is_not_drawn, render, sound::Speakers};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, SceneContainer, base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use rummage_sim::{
    content::{Content, Problem},
    world::{ChunkPos, LevelId},
};

pub struct Set {
    pub level: LevelId,
    pub scene: Handle<Scene>,
    /// The parent of all that the designer placed, and the origin for which it has been moved.
    pub placed: Handle<Node>,
    pub origin: ChunkPos,
    pub avatar: Avatar,
    pub troupe: Troupe,
    pub fauna: Fauna,
    pub speakers: Speakers,
}

impl Set {
    pub fn new(
        (level, mut scene): (LevelId, Scene),
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
        project: &Project,
        content: &Content,
    ) -> Result<Self, Problem> {
        let graph = &mut scene.graph;
        graph.physics.enabled.set_value_and_mark_modified(false);
        hide_what_is_not_drawn(graph);
        let children = graph[graph.root()].children().to_vec();
        let placed = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        for child in children {
            graph.link_nodes(child, placed);
        }
        render::sideline_engine(&mut scene);
        Ok(Self {
            level,
            placed,
            origin: ChunkPos::default(),
            troupe: Troupe::gather(&mut scene.graph),
            fauna: Fauna::new(resources, project),
            speakers: Speakers::new(&mut scene.graph, resources, project, content),
            avatar: Avatar::new(resources, project, &mut scene)?,
            scene: scenes.add(scene),
        })
    }
}
