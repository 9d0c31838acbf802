//! Our edits on the editor's own command stack.

use super::{ContentFile, scene::open_scene};
use crate::panels::{
    Step,
    inventory::{Restock, Restocking},
};
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    graph::SceneGraph,
    scene::node::Node,
};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandGroup, CommandTrait},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, GameSceneContext},
    },
};
use rummage::level::Container;
use rummage_sim::{content::LootId, items::Stock};
use std::{cell::RefCell, mem::swap, path::PathBuf, rc::Rc};

/// A step, and whether it is redone rather than undone.
type Replay = (Rc<Step>, bool);

/// The steps that the stack has redone or undone. A command cannot reach a plugin, so it
/// leaves them here.
#[derive(Clone, Debug, Default)]
pub struct Replays(Rc<RefCell<Vec<Replay>>>);

#[derive(Debug)]
struct ContentCommand {
    step: Rc<Step>,
    replays: Replays,
    /// A step is made before it gets to the stack.
    is_done: bool,
}

pub fn select(file: PathBuf) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(ContentFile { file }))
}

impl Replays {
    pub fn remember(&self, editor: &Editor, step: Rc<Step>, selected: Option<PathBuf>) {
        let mut group = CommandGroup::default().with_custom_name(&step.name);
        group.push(ContentCommand { step, replays: self.clone(), is_done: true });
        if let Some(file) = selected {
            group.push(select(file));
        }
        editor.message_sender.do_command(group);
    }

    pub fn take(&self) -> Vec<Replay> {
        self.0.take()
    }
}

impl ContentCommand {
    fn go(&mut self, is_forwards: bool) {
        if std::mem::replace(&mut self.is_done, is_forwards) != is_forwards {
            self.replays.0.borrow_mut().push((self.step.clone(), is_forwards));
        }
    }
}

impl CommandTrait for ContentCommand {
    /// It is saved at once, and leaves the scene as it was.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.step.name.clone()
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        self.go(true);
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        self.go(false);
    }
}

/// It swaps a whole variable, so that undo also restores whether that overrides the prefab.
#[derive(Debug)]
struct RestockCommand {
    name: String,
    node: Handle<Node>,
    other: Variable,
}

#[derive(Debug)]
enum Variable {
    Contents(InheritableVariable<Vec<Stock>>),
    Loot(InheritableVariable<LootId>),
}

pub fn restock(editor: &Editor, Restock { name, node, change }: Restock) {
    let inherited = || {
        let contents = contents_in_prefab(open_scene(editor)?.1.try_get_node(node).ok()?)?;
        Some(Variable::Contents(InheritableVariable::new_non_modified(contents)))
    };
    let other = match change {
        Restocking::Contents(contents) => {
            Some(Variable::Contents(InheritableVariable::new_modified(contents)))
        }
        Restocking::Loot(id) => Some(Variable::Loot(InheritableVariable::new_modified(id))),
        Restocking::AsInPrefab => inherited(),
    };
    if let Some(other) = other {
        editor.message_sender.do_command(RestockCommand { name, node, other });
    }
}

/// What the node's container holds in the prefab that it comes from, if it is a container there.
pub fn contents_in_prefab(node: &Node) -> Option<Vec<Stock>> {
    let prefab = node.resource()?;
    let prefab = prefab.data_ref();
    let original = prefab
        .as_loaded_ref()?
        .get_scene()
        .graph
        .try_get_node(node.original_handle_in_resource())
        .ok()?;
    Some(original.try_get_script::<Container>()?.contents.clone_inner())
}

impl CommandTrait for RestockCommand {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let node = context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.node);
        match (node.ok().and_then(|node| node.try_get_script_mut::<Container>()), &mut self.other) {
            (Some(container), Variable::Contents(other)) => swap(&mut container.contents, other),
            (Some(container), Variable::Loot(other)) => swap(&mut container.loot, other),
            (None, _) => {}
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
