//! One step of undo. A tool changes the scene through it as the pointer moves, so the viewport needs
//! no preview of its own, and then puts it on the stack or takes it back.

use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        graph::{Graph, SubGraph},
        node::Node,
        transform::Transform,
    },
    script::{Script, ScriptTrait},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use std::mem::{replace, swap};

#[derive(Debug)]
pub struct Step {
    pub name: String,
    changes: Vec<(Handle<Node>, Other)>,
    is_done: bool,
}

/// What a node does not have at the moment, so that doing and undoing are one swap.
#[derive(Debug)]
enum Other {
    /// It is here while it is out of the scene.
    Presence(Option<Box<SubGraph>>),
    /// With its place among that one's children.
    Parent(Handle<Node>, usize),
    Pose(Box<Transform>),
    Script(usize, Script),
}

fn parent_of(graph: &Graph, node: Handle<Node>) -> (Handle<Node>, usize) {
    let parent = graph[node].parent();
    (parent, graph[parent].children().iter().position(|it| *it == node).unwrap_or_default())
}

impl Other {
    fn swap(&mut self, graph: &mut Graph, node: Handle<Node>) {
        match self {
            Self::Presence(held) => match held.take() {
                Some(nodes) => _ = graph.put_sub_graph_back(*nodes),
                None => *held = Some(graph.take_reserve_sub_graph(node).into()),
            },
            Self::Parent(parent, index) => {
                let now = parent_of(graph, node);
                graph.link_nodes(node, *parent);
                graph[*parent].set_child_position(node, *index);
                (*parent, *index) = now;
            }
            Self::Pose(other) => swap(graph[node].local_transform_mut(), other),
            Self::Script(index, other) => {
                graph[node].script_mut(*index).into_iter().for_each(|own| swap(own, other))
            }
        }
    }
}

impl Step {
    pub fn new(name: impl ToString) -> Self {
        Self { name: name.to_string(), changes: Vec::new(), is_done: true }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Only the first of a kind for a node, since that is what undo goes back to.
    fn note(&mut self, node: Handle<Node>, other: Other) {
        let kind = std::mem::discriminant(&other);
        if !self.changes.iter().any(|(of, it)| *of == node && std::mem::discriminant(it) == kind) {
            self.changes.push((node, other));
        }
    }

    /// For a node that has just been made.
    pub fn add(&mut self, graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
        graph.update_hierarchical_data_for_descendants(node);
        graph.link_nodes_keep_global_transform(node, parent);
        self.note(node, Other::Presence(None));
    }

    pub fn remove(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let (parent, index) = parent_of(graph, node);
        self.note(node, Other::Parent(parent, index));
        self.note(node, Other::Presence(Some(graph.take_reserve_sub_graph(node).into())));
    }

    pub fn link(&mut self, graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
        let (former, index) = parent_of(graph, node);
        if former != parent {
            self.pose(graph, node);
            // Each is kept, since the new parent may have been added since the last.
            self.changes.push((node, Other::Parent(former, index)));
            graph.link_nodes_keep_global_transform(node, parent);
        }
    }

    pub fn pose<'a>(&mut self, graph: &'a mut Graph, node: Handle<Node>) -> &'a mut Transform {
        self.note(node, Other::Pose(graph[node].local_transform().clone().into()));
        graph[node].local_transform_mut()
    }

    pub fn script<'a, T: ScriptTrait>(
        &mut self,
        graph: &'a mut Graph,
        node: Handle<Node>,
    ) -> Option<&'a mut T> {
        let index = (0..graph[node].script_count())
            .find(|index| graph[node].script(*index).is_some_and(|it| it.cast::<T>().is_some()))?;
        let script = graph[node].script_mut(index)?;
        self.note(node, Other::Script(index, script.clone()));
        script.cast_mut()
    }

    /// Leaves the scene as it was, and the step empty.
    pub fn take_back(&mut self, graph: &mut Graph) {
        self.go(graph, false);
        self.forget(graph);
        self.is_done = true;
    }

    fn go(&mut self, graph: &mut Graph, is_forwards: bool) {
        let swap = |(node, other): &mut (_, Other)| other.swap(graph, *node);
        match (replace(&mut self.is_done, is_forwards), is_forwards) {
            (false, true) => self.changes.iter_mut().for_each(swap),
            (true, false) => self.changes.iter_mut().rev().for_each(swap),
            _ => {}
        }
    }

    fn forget(&mut self, graph: &mut Graph) {
        for (_, other) in self.changes.drain(..) {
            if let Other::Presence(Some(nodes)) = other {
                graph.forget_sub_graph(*nodes);
            }
        }
    }
}

fn graph(context: &mut dyn CommandContext) -> &mut Graph {
    &mut context.get_mut::<GameSceneContext>().scene.graph
}

impl CommandTrait for Step {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.go(graph(context), true);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.go(graph(context), false);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.forget(graph(context));
    }
}
