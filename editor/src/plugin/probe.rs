//! Describes the editor's screen as JSON, so that a test can find things with a real pointer and
//! wait for a state instead of a time. It only reads.

use fyrox::{
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        UiNode, UserInterface, button::Button, popup::Popup, scroll_panel::ScrollPanel, text::Text,
        window::Window,
    },
};
use fyroxed_base::{Editor, Mode};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Probe {
    last: Value,
}

impl Probe {
    /// Prints a line if anything has changed. Every `at` is a window pixel on that thing.
    pub fn report(&mut self, editor: &Editor, land_ready: bool) {
        let ui = editor.engine.user_interfaces.first();
        let labels =
            ui.nodes().iter().filter(|node| node.is_globally_visible()).filter_map(|node| {
                let text = label(ui, node).filter(|text| !text.is_empty())?;
                let at = node.screen_bounds().center();
                let mut hides = |around: &UiNode| {
                    let is_scrolled_away = around.cast::<ScrollPanel>().is_some()
                        && !around.screen_bounds().contains(at);
                    is_scrolled_away || (around.parent() == ui.root() && !is_shown(editor, around))
                };
                ui.find_up(node.handle(), &mut hides)
                    .is_none()
                    .then(|| json!({ "text": text, "at": [at.x as i32, at.y as i32] }))
            });
        let viewport = editor.scene_viewer.frame_bounds(ui);
        let screen = json!({
            "scene": editor.scenes.current_scene_entry_ref().path.as_ref().map(|path| path.to_string_lossy()),
            "unsaved": editor.scenes.current_scene_entry_ref().has_unsaved_changes,
            "playing": matches!(editor.mode, Mode::Play { .. }),
            "land_ready": land_ready,
            "viewport": ([viewport.position, viewport.position + viewport.size].map(|corner| [corner.x as i32, corner.y as i32])),
            "labels": labels.collect::<Vec<_>>(),
        });
        if screen != self.last {
            println!("{screen}");
            self.last = screen;
        }
    }
}

/// A text's words or, since many buttons are only pictures, a button's tooltip.
fn label(ui: &UserInterface, node: &UiNode) -> Option<String> {
    let text = match node.cast::<Button>() {
        Some(button) => ui
            .traverse_iter(button.tooltip.as_ref()?.handle())
            .find_map(|(_, node)| node.cast::<Text>()),
        None => node.cast::<Text>(),
    };
    text.map(Text::text)
}

/// The entries of menus that are not open also hang from the root, unseen behind the editor.
fn is_shown(editor: &Editor, top: &UiNode) -> bool {
    top.handle() == editor.root_grid
        || top.has_component::<Window>()
        || top.component_ref::<Popup>().is_some_and(|popup| *popup.is_open)
}
