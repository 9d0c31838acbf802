//! Gives a copied container an id of its own, and leaves the original's alone.

use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use rummage::level::Container;

#[derive(Default)]
pub struct ContainerIds {
    /// The node that was first seen with each id.
    owners: FxHashMap<(Handle<Scene>, Uuid), Handle<Node>>,
}

impl ContainerIds {
    /// Returns whether any id had to change.
    pub fn make_unique(
        &mut self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        root: Handle<Node>,
    ) -> bool {
        let id_of = |graph: &Graph, node| {
            Some(graph.try_get_node(node).ok()?.try_get_script::<Container>()?.id)
        };
        let mut changed = false;
        for node in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
            let Some(mut id) = id_of(graph, node) else { continue };
            let is_taken = self
                .owners
                .get(&(scene, id))
                .is_some_and(|owner| *owner != node && id_of(graph, *owner) == Some(id));
            if is_taken && let Some(container) = graph[node].try_get_script_mut::<Container>() {
                id = Uuid::new_v4();
                (container.id, changed) = (id, true);
            }
            self.owners.insert((scene, id), node);
        }
        changed
    }
}
