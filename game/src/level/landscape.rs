//! The Landscape script. Brush strokes are part of the scene, so they are saved and copied with it.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{graph::Graph, node::Node, pivot::Pivot},
    script::ScriptTrait,
};
use rummage_sim::world::LandEdits;

/// Holds the strokes of the Level panel's brushes. The land rises or falls to meet each thing that
/// hangs below this node, whatever the seed.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a412a")]
pub struct Landscape {
    #[reflect(hidden)]
    pub edits: LandEdits,
}

impl ScriptTrait for Landscape {}

impl Landscape {
    /// A prefab's only gives its things their own heights.
    pub fn own(node: &Node) -> Option<&Self> {
        node.try_get_script().filter(|_| node.resource().is_none())
    }

    /// The things that stand on the land of `node`, if it has this script. A plain pivot among them
    /// is only a folder.
    pub fn things_on(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
        let mut things = Vec::new();
        let mut folders = Vec::from_iter(graph[node].has_script::<Self>().then_some(node));
        while let Some(folder) = folders.pop() {
            for &child in graph[folder].children() {
                let node = &graph[child];
                let is_folder = node.cast::<Pivot>().is_some()
                    && node.script_count() == 0
                    && node.resource().is_none();
                if is_folder { &mut folders } else { &mut things }.push(child);
            }
        }
        things
    }
}
