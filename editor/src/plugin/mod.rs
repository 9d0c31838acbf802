//! Rummage inside the Fyrox editor. Whenever the open scene changes it is surveyed and started as
//! the game would start it, and the viewport and the window both show the result.

mod container_ids;
mod docking;
mod inspector;
mod item_tree;
mod overlay;
mod probe;
mod viewport;
mod window;

use container_ids::ContainerIds;
use fyrox::{engine::ApplicationLoopController, graph::SceneGraph, gui::message::UiMessage};
use fyroxed_base::{Editor, Mode, plugin::EditorPlugin, scene::GameScene, ui_scene::UiScene};
use inspector::ItemChoices;
use probe::Probe;
use rummage::{
    Assets, Project,
    level::{Container, Survey},
    ui::{ContainerView, Panel},
};
use rummage_sim::content::Problem;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use viewport::Viewport;
use window::{RummageWindow, SelectedContainer};

/// As the game shows its UI in a window of 1280 by 720.
const UI_SCALE: f32 = 2.0;

pub struct RummagePlugin {
    project: Project,
    /// The last content that was sound, which stays in force while the files are not.
    assets: Option<Assets>,
    content_problems: Vec<Problem>,
    choices: ItemChoices,
    ids: ContainerIds,
    viewport: Viewport,
    window: Option<RummageWindow>,
    probe: Option<Probe>,
    scene_changed: bool,
    has_more_to_show: bool,
    was_focused: bool,
    /// Keeps the threads that read the game's output alive.
    reading_game: Option<Arc<AtomicBool>>,
}

impl RummagePlugin {
    pub fn new(project: Project, probe: bool) -> Self {
        Self {
            project,
            assets: None,
            content_problems: Vec::new(),
            choices: ItemChoices::default(),
            ids: ContainerIds::default(),
            viewport: Viewport::default(),
            window: None,
            probe: probe.then(Probe::default),
            scene_changed: true,
            has_more_to_show: false,
            was_focused: true,
            reading_game: None,
        }
    }

    fn load_content(&mut self, editor: &mut Editor) {
        match Assets::load(&self.project) {
            Ok(assets) => {
                self.choices.offer(&assets.content);
                if let Some(window) = &self.window {
                    window.show_items(editor.engine.user_interfaces.first_mut(), &assets);
                }
                self.assets = Some(assets);
                self.content_problems.clear();
            }
            Err(problems) => self.content_problems = problems.0,
        }
        self.scene_changed = true;
    }

    fn follow_scene(&mut self, editor: &mut Editor) {
        let mut problems: Vec<_> = self
            .content_problems
            .iter()
            .map(|problem| problem.seen_from(self.project.data()).to_string())
            .collect();
        let mut container = None;
        let entry = editor.scenes.current_scene_entry_mut();
        if let (Some(open), Some(assets)) =
            (entry.controller.downcast_ref::<GameScene>(), &self.assets)
        {
            let graph = &mut editor.engine.scenes[open.scene].graph;
            entry.has_unsaved_changes |=
                self.ids.make_unique(open.scene, graph, open.scene_content_root);
            graph.update_hierarchical_data();
            let survey = Survey::of(graph, open.scene_content_root);
            let (game, faults) = survey.start(assets.content.clone());
            problems.extend(faults);
            self.viewport.show(open.scene, &game, assets);

            let selected =
                entry.selection.as_graph().and_then(|selection| selection.nodes().first());
            let around = selected
                .and_then(|node| graph.find_up(*node, &mut |node| node.has_script::<Container>()));
            container = around.and_then(|(node, _)| {
                let (key, _) =
                    game.placed().find(|(_, placed)| survey.nodes[&placed.id] == node)?;
                let view = ContainerView::new(&assets.skin, &game, key).ok()?;
                Some(SelectedContainer { node, view, skin: assets.skin.clone() })
            });
        }
        if let (Some(UiScene { ui, .. }), Some(assets)) =
            (entry.controller.downcast_mut(), &self.assets)
        {
            for panel in Panel::all_in(ui) {
                ui[panel].show_own_text(&assets.skin, UI_SCALE);
            }
        }
        if let Some(window) = &mut self.window {
            window.show_scene(editor.engine.user_interfaces.first_mut(), &problems, container);
        }
    }
}

impl EditorPlugin for RummagePlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        inspector::register(&editor.property_editors, self.choices.clone());
        self.window = Some(RummageWindow::dock(editor));
        self.load_content(editor);
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.scene_changed = true;
    }

    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.scene_changed = true;
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(window) = &mut self.window {
            window.handle(message, editor);
        }
    }

    /// Fyrox's Stop kills the game but leaves those threads spinning on its closed pipes.
    fn on_mode_changed(&mut self, editor: &mut Editor) {
        match &editor.mode {
            Mode::Play { active, .. } => self.reading_game = Some(active.clone()),
            Mode::Edit => self
                .reading_game
                .take()
                .into_iter()
                .for_each(|active| active.store(false, Ordering::SeqCst)),
            Mode::Build { .. } => {}
        }
    }

    /// The one way for a plugin to keep an idle editor drawing.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.has_more_to_show
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        // Coming back from a text editor is when content has changed.
        if !std::mem::replace(&mut self.was_focused, editor.focused) && editor.focused {
            self.load_content(editor);
        }
        if let Some(assets) = &self.assets {
            self.scene_changed |= self.viewport.install(editor, assets);
        }
        if let Some(window) = self.window.as_mut().filter(|_| !self.scene_changed) {
            self.scene_changed = window.scroll_inspector(editor);
        }
        let changed = std::mem::take(&mut self.scene_changed);
        if changed {
            self.follow_scene(editor);
        }
        let land_ready = self.viewport.follow_camera(editor);
        self.has_more_to_show = changed || land_ready == Some(false);
        if let Some(probe) = &mut self.probe {
            probe.report(editor, land_ready == Some(true));
        }
    }
}
