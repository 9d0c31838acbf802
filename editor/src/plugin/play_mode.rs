//! What the editor needs while the game runs.

use fyrox::{
    graph::SceneGraph,
    gui::{UiNode, widget::WidgetMessage},
};
use fyroxed_base::{Editor, Mode, plugins::inspector::InspectorPlugin};
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

#[derive(Default)]
pub struct PlayMode {
    /// Keeps the threads that read the game's output alive.
    reading_game: Option<Arc<AtomicBool>>,
}

impl PlayMode {
    /// Fyrox's Stop kills the game but leaves those threads spinning on its closed pipes.
    pub fn follow(&mut self, editor: &Editor) {
        match &editor.mode {
            Mode::Play { active, .. } => self.reading_game = Some(active.clone()),
            Mode::Edit => {
                if let Some(active) = self.reading_game.take() {
                    active.store(false, Ordering::SeqCst);
                }
            }
            Mode::Build { .. } => {}
        }
    }

    /// Fyrox disables the Inspector and Undo during Play, but content is meant to be tuned then.
    pub fn keep_panels_usable(&self, editor: &Editor) {
        if self.reading_game.is_some() {
            let ui = editor.engine.user_interfaces.first();
            let head = editor.plugins.get::<InspectorPlugin>().head;
            let disabled = [head.to_base::<UiNode>(), editor.menu.edit_menu.menu.to_base()]
                .map(|inner| ui.find_up(inner, &mut |node| !node.enabled()));
            disabled
                .into_iter()
                .flatten()
                .for_each(|(handle, _)| ui.send(handle, WidgetMessage::Enabled(true)));
        }
    }
}
