//! Follows the open scenes. After each edit they are surveyed, and the current one is started as
//! the game would start it, for the viewport and the inventory inspector.

use super::{commands::contents_in_prefab, container_ids::ContainerIds, viewport::Viewport};
use crate::{
    audit::{SceneFacts, Scenes},
    panels::{Studio, inventory::Prefab},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    Editor, Message,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand, container::EditorSceneEntry},
    ui_scene::UiScene,
    world::selection::GraphSelection,
};
use rummage::{
    Project,
    level::{Container, Survey},
    render::Stage,
    ui::Panel,
};
use rummage_sim::{content::Content, world::Blueprints};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// As the game shows its UI in a window of 1280 by 720.
const UI_SCALE: f32 = 2.0;

#[derive(Default)]
pub struct OpenScenes {
    pub facts: Scenes,
    pub viewport: Viewport,
    /// Whether a scene may have changed since `facts` were gathered.
    pub is_stale: bool,
    /// Whether a drag has changed the current scene. Until it ends, only the viewport follows.
    pub is_touched: bool,
    /// Whether `facts` have changed since they were last audited.
    pub is_unaudited: bool,
    ids: ContainerIds,
    /// The content and the landmarks that the viewport shows.
    content: Option<Arc<Content>>,
    blueprints: Arc<Blueprints>,
    is_inventory_stale: bool,
    selected: Option<Handle<Node>>,
    /// A node to select once its scene is the current one.
    visit: Option<(PathBuf, Handle<Node>)>,
}

/// The current scene, unless it is a UI.
pub fn open_scene(editor: &Editor) -> Option<(&GameScene, &Graph)> {
    let open = editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>()?;
    Some((open, &editor.engine.scenes[open.scene].graph))
}

/// The first, if several are.
pub fn selected_node(editor: &Editor) -> Option<(Handle<Node>, &Node)> {
    let handle = *editor.scenes.current_scene_entry_ref().selection.as_graph()?.nodes().first()?;
    Some((handle, open_scene(editor)?.1.try_get_node(handle).ok()?))
}

fn file_of(entry: &EditorSceneEntry, project: &Project) -> PathBuf {
    let unnamed = || format!("Unnamed scene {:.4}.rgs", entry.id.to_string()).into();
    project.root().join(entry.path.clone().unwrap_or_else(unnamed))
}

pub fn current_file(editor: &Editor, project: &Project) -> PathBuf {
    file_of(editor.scenes.current_scene_entry_ref(), project)
}

impl OpenScenes {
    /// A change of selection is a command too, and must not cost a survey.
    pub fn hear(&mut self, message: &Message) {
        self.is_stale |= match message {
            Message::DoCommand(command) => command.is_significant(),
            Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand
            | Message::ForceSync
            | Message::SaveScene { .. }
            | Message::CloseScene(_) => true,
            _ => false,
        };
    }

    pub fn visit(&mut self, editor: &Editor, project: &Project, file: &Path, node: Handle<Node>) {
        editor.message_sender.send(
            match editor.scenes.iter().find(|entry| file_of(entry, project) == file) {
                Some(entry) => Message::SetCurrentScene(entry.id),
                None => Message::LoadScene(file.into()),
            },
        );
        self.visit = Some((file.into(), node));
    }

    /// Returns whether anything was surveyed or started again.
    pub fn follow(&mut self, editor: &mut Editor, studio: &Studio) -> bool {
        let current = current_file(editor, &studio.project);
        if let Some((_, node)) = self.visit.take_if(|(file, _)| *file == current) {
            let node = Some(node).filter(|it| {
                open_scene(editor).is_some_and(|(_, graph)| graph.is_valid_handle(*it))
            });
            editor.message_sender.do_command(ChangeSelectionCommand::new(Selection::new(
                GraphSelection::single_or_empty(node.unwrap_or_default()),
            )));
        }
        let mut has_changed = std::mem::take(&mut self.is_stale);
        let is_touched = std::mem::take(&mut self.is_touched);
        if has_changed || is_touched {
            self.survey(editor, &studio.project, has_changed);
        }
        let Some(assets) = studio.assets() else { return has_changed };
        has_changed |= self.viewport.install(editor, assets);
        has_changed |= self
            .content
            .replace(assets.content.clone())
            .is_none_or(|old| !Arc::ptr_eq(&old, &assets.content));
        let blueprints = &studio.report.blueprints;
        let has_new_landmarks =
            !Arc::ptr_eq(&std::mem::replace(&mut self.blueprints, blueprints.clone()), blueprints);
        let controller = &mut editor.scenes.current_scene_entry_mut().controller;
        if let Some((open, facts)) =
            controller.downcast_ref::<GameScene>().zip(self.facts.get(&current))
            && (has_changed || has_new_landmarks || is_touched)
        {
            self.viewport.show(open.scene, &facts.survey.level, blueprints, assets);
            if has_changed || has_new_landmarks {
                self.viewport.with_stage(open.scene, Stage::renew_figures);
            }
        }
        if !has_changed {
            return false;
        }
        if let Some(UiScene { ui, .. }) = controller.downcast_mut() {
            Panel::all_in(ui)
                .into_iter()
                .for_each(|panel| ui[panel].show_own_text(&assets.skin, UI_SCALE));
        }
        self.is_inventory_stale = true;
        true
    }

    pub fn current_survey(&self, editor: &Editor, project: &Project) -> Option<&Survey> {
        Some(&self.facts.get(&current_file(editor, project))?.survey)
    }

    fn survey(&mut self, editor: &mut Editor, project: &Project, is_whole: bool) {
        if is_whole {
            self.facts.clear();
        }
        let current = editor.scenes.current_scene_entry_ref().id;
        for entry in editor.scenes.iter_mut().filter(|entry| is_whole || entry.id == current) {
            let Some(open) = entry.controller.downcast_ref::<GameScene>() else { continue };
            let (graph, root) =
                (&mut editor.engine.scenes[open.scene].graph, open.scene_content_root);
            entry.has_unsaved_changes |= self.ids.make_unique(open.scene, graph, root);
            graph.update_hierarchical_data();
            self.facts.insert(file_of(entry, project), SceneFacts::of(graph, root).into());
        }
        self.is_unaudited |= is_whole;
    }

    /// Shows the container that the selected node is, or is a part of. Returns whether a node has
    /// just been selected.
    pub fn follow_selection(&mut self, editor: &Editor, studio: &mut Studio) -> bool {
        let entry = editor.scenes.current_scene_entry_ref();
        let selected = selected_node(editor).map(|(handle, _)| handle);
        let is_new = std::mem::replace(&mut self.selected, selected) != selected;
        if std::mem::take(&mut self.is_inventory_stale) || is_new {
            let facts = self.facts.get(&file_of(entry, &studio.project));
            let container = || {
                let (_, graph) = open_scene(editor)?;
                let (handle, node) =
                    graph.find_up(selected?, &mut |node| node.has_script::<Container>())?;
                let survey = &facts?.survey;
                let index = survey
                    .level
                    .containers
                    .iter()
                    .position(|placed| survey.nodes[&placed.id] == handle)?;
                Some((handle, survey.level.clone(), index, prefab_of(editor, node)))
            };
            match container() {
                Some((node, level, index, prefab)) => studio.inspect(node, level, index, prefab),
                None => studio.inventory = None,
            }
        }
        is_new && selected.is_some()
    }
}

fn prefab_of(editor: &Editor, node: &Node) -> Option<Prefab> {
    contents_in_prefab(node)?;
    let path = editor.engine.resource_manager.resource_path(node.resource()?)?;
    let is_overridden = node.try_get_script::<Container>()?.contents.is_modified();
    Some(Prefab { name: path.file_name()?.display().to_string(), is_overridden })
}
