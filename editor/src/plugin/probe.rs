//! Describes the editor's screen as JSON, so that a test can find things with a real pointer and
//! wait for a state instead of a time. It only reads.

use fyrox::{
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface, button::Button, menu::MenuItem, scroll_panel::ScrollPanel,
        text::Text,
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
                // The entries of a menu that has never been opened lie loose behind the editor.
                let mut hides = |around: &UiNode| match around.cast::<ScrollPanel>() {
                    Some(panel) => !panel.screen_bounds().contains(at),
                    None => around.cast::<MenuItem>().is_some() && around.parent() == ui.root(),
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
