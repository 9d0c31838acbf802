//! What the editor needs while the game runs.

use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{UiNode, message::UiMessage, widget::WidgetMessage},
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
    pointer: Vector2<f32>,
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

    /// Fyrox ignores the viewport during Play. This hands its input to the camera, and to no tool.
    pub fn fly(&mut self, message: &UiMessage, editor: &mut Editor) {
        let frame = editor.scene_viewer.frame();
        let is_ours = self.reading_game.is_some() && message.destination() == frame;
        let Some(event) = message.data::<WidgetMessage>().filter(|_| is_ours) else { return };
        let (engine, settings) = (&mut editor.engine, &editor.settings);
        let bounds = editor.scene_viewer.frame_bounds(engine.user_interfaces.first());
        let camera = &mut editor.scenes.current_scene_entry_mut().controller;
        match *event {
            WidgetMessage::MouseDown { button, pos } => {
                engine.user_interfaces.first_mut().capture_mouse(frame);
                camera.on_mouse_down(button, pos, bounds, engine, settings)
            }
            WidgetMessage::MouseUp { button, pos } => {
                engine.user_interfaces.first_mut().release_mouse_capture();
                camera.on_mouse_up(button, pos, bounds, engine, settings)
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let moved = pos - std::mem::replace(&mut self.pointer, pos);
                camera.on_mouse_move(pos, moved, bounds, engine, settings)
            }
            WidgetMessage::MouseWheel { amount, .. } => {
                camera.on_mouse_wheel(amount, engine, settings)
            }
            WidgetMessage::KeyDown(key)
                if camera.on_key_down(key, engine, &settings.key_bindings) =>
            {
                message.set_handled(true)
            }
            WidgetMessage::KeyUp(key) => _ = camera.on_key_up(key, engine, &settings.key_bindings),
            _ => {}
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
