//! Puts one of our windows into the editor's layout, so that it survives saving and resetting it.

use fyrox::{
    core::{pool::Handle, sstorage::ImmutableString},
    gui::{
        Orientation,
        dock::{
            DockingManagerMessage,
            config::{
                DockingManagerLayoutDescriptor, SplitTilesDescriptor, TileContentDescriptor,
                TileDescriptor,
            },
        },
        window::Window,
    },
};
use fyroxed_base::Editor;

/// Docks `window` below the one named `neighbour`, unless the designer's layout already places it.
pub fn dock_below(editor: &mut Editor, window: Handle<Window>, neighbour: &str) {
    let ui = editor.engine.user_interfaces.first();
    let name = &ui[window].name;
    let add_to = |layout: &mut DockingManagerLayoutDescriptor| {
        if !layout.has_window(name.as_str())
            && let Some(root) = &mut layout.root_tile_descriptor
        {
            split(root, name, neighbour);
        }
    };
    add_to(&mut editor.default_layout);
    let mut layout =
        editor.settings.windows.layout.clone().unwrap_or_else(|| editor.default_layout.clone());
    add_to(&mut layout);
    ui.send(editor.docking_manager, DockingManagerMessage::AddFloatingWindow(window));
    ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
}

fn split(tile: &mut TileDescriptor, name: &ImmutableString, neighbour: &str) {
    match &mut tile.content {
        TileContentDescriptor::SplitTiles(halves) => {
            halves.children.iter_mut().for_each(|half| split(half, name, neighbour))
        }
        content if content.has_window(neighbour) => {
            let halves = [content.clone(), TileContentDescriptor::Window(name.clone())];
            let children = halves.map(|content| Box::new(TileDescriptor { content }));
            *content = TileContentDescriptor::SplitTiles(SplitTilesDescriptor {
                splitter: 0.5,
                orientation: Orientation::Vertical,
                children,
            });
        }
        _ => {}
    }
}
