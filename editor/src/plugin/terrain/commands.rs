//! A terrain's paint and bake on the editor's command stack.

use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use rummage::level::{Bake, MeshTerrain};
use rummage_sim::world::Stroke;
use std::mem::swap;

/// Each holds what the script does not have at the moment, so doing and undoing are one swap.
#[derive(Debug)]
pub enum Edit {
    LastStroke(Option<Stroke>),
    Strokes(Vec<Stroke>),
    Bake(Bake),
}

#[derive(Debug)]
pub struct TerrainCommand(pub Handle<Node>, pub Edit);

impl Edit {
    pub fn send(self, editor: &Editor, node: Handle<Node>) {
        editor.message_sender.do_command(TerrainCommand(node, self));
    }
}

impl CommandTrait for TerrainCommand {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        let name = match self.1 {
            Edit::LastStroke(_) => "Paint terrain",
            Edit::Strokes(_) => "Remove paint",
            Edit::Bake(_) => "Bake terrain",
        };
        name.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let node = context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.0);
        let Some(script) = node.ok().and_then(|it| it.try_get_script_mut::<MeshTerrain>()) else {
            return;
        };
        match &mut self.1 {
            Edit::LastStroke(held) => match held.take() {
                Some(stroke) => script.strokes.push(stroke),
                None => *held = script.strokes.pop(),
            },
            Edit::Strokes(other) => swap(&mut script.strokes, other),
            Edit::Bake(other) => swap(&mut script.bake, other),
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
