//! Describes the editor's screen as JSON, so that a test can find things with a real pointer and
//! wait for a state instead of a time. It only reads.

use super::scene::open_scene;
use crate::view::NAMED;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        UiNode, UserInterface, button::Button, popup::Popup, scroll_panel::ScrollPanel, text::Text,
        text_box::TextBox, window::Window,
    },
};
use fyroxed_base::{Editor, Mode};
use rummage::ui::Panel;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Probe {
    last: Value,
}

impl Probe {
    /// Prints a line if anything has changed. Every `at` is a window pixel on that thing.
    pub fn report(
        &mut self,
        editor: &Editor,
        land_ready: bool,
        is_busy: bool,
        ground: Option<Vector3<f32>>,
        focused: Handle<UiNode>,
    ) {
        let ui = editor.engine.user_interfaces.first();
        let visible = || ui.nodes().iter().filter(|node| node.is_globally_visible());
        let labels = visible().filter_map(|node| {
            let text = label(ui, node).filter(|text| !text.is_empty())?;
            Some(json!({ "text": text, "at": place(editor, node)? }))
        });
        let named = visible().filter_map(|node| {
            let (name, size) = (node.name().strip_prefix(NAMED)?, node.screen_bounds().size);
            let at = place(editor, node)?;
            let about = json!({ "text": words_in(ui, node), "at": at, "size": [size.x as i32, size.y as i32] });
            Some((name.to_owned(), about))
        });
        let viewport = editor.scene_viewer.frame_bounds(ui);
        let screen = json!({
            "scene": editor.scenes.current_scene_entry_ref().path.as_ref().map(|path| path.to_string_lossy()),
            "unsaved": editor.scenes.current_scene_entry_ref().has_unsaved_changes,
            "playing": matches!(editor.mode, Mode::Play { .. }),
            "land_ready": land_ready,
            "viewport": ([viewport.position, viewport.position + viewport.size].map(|corner| [corner.x as i32, corner.y as i32])),
            "busy": is_busy,
            "pointer": ui.cursor_position().map(|along| along as i32),
            "ground": ground,
            "camera": open_scene(editor).map(|(open, graph)| graph[open.camera_controller.camera].view_projection_matrix()),
            "focus": ui.try_get_node(focused).ok().and_then(|node| node.name().strip_prefix(NAMED)),
            "named": named.collect::<serde_json::Map<_, _>>(),
            "labels": labels.collect::<Vec<_>>(),
        });
        if screen != self.last {
            println!("{screen}");
            self.last = screen;
        }
    }
}

/// The middle of a visible widget, unless that is out of view.
fn place(editor: &Editor, node: &UiNode) -> Option<[i32; 2]> {
    let (ui, at) = (editor.engine.user_interfaces.first(), node.screen_bounds().center());
    let mut hides = |around: &UiNode| {
        let is_scrolled_away =
            around.cast::<ScrollPanel>().is_some() && !around.screen_bounds().contains(at);
        is_scrolled_away || (around.parent() == ui.root() && !is_shown(editor, around))
    };
    ui.find_up(node.handle(), &mut hides).is_none().then_some([at.x as i32, at.y as i32])
}

/// All that one of our named views says.
fn words_in(ui: &UserInterface, node: &UiNode) -> String {
    let own = node
        .cast::<TextBox>()
        .map(TextBox::text)
        .or(node.cast::<Panel>().map(|panel| panel.text.clone_inner()));
    own.or(node.cast::<Text>().map(Text::text)).unwrap_or_else(|| {
        let parts = node.children().iter().map(|child| words_in(ui, &ui[*child]));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    })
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
