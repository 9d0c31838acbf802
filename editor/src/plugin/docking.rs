//! Where our windows are docked. The layout is the editor's default one, so Reset Layout gives it
//! too, and a layout that the designer has saved is kept.

use fyrox::{
    core::pool::Handle,
    gui::{
        Orientation::{self, Horizontal, Vertical},
        dock::{
            DockingManagerMessage,
            config::{
                MultiWindowDescriptor, SplitTilesDescriptor, TileContentDescriptor, TileDescriptor,
            },
        },
        window::Window,
    },
};
use fyroxed_base::Editor;
use strum::{AsRefStr, EnumIter};

/// Saved layouts know each window by its name here.
#[derive(Clone, Copy, PartialEq, AsRefStr, EnumIter)]
pub enum Dock {
    #[strum(serialize = "Rummage")]
    Content,
    TestBench,
    Balance,
    Problems,
    Chunks,
    Pools,
    Timeline,
    Terrain,
    Level,
}

impl Dock {
    pub fn title(self) -> &'static str {
        match self {
            Self::Content => "Content",
            Self::TestBench => "Test Bench",
            Self::Balance => "Balance",
            Self::Problems => "Problems",
            Self::Chunks => "Chunks",
            Self::Pools => "Pools",
            Self::Timeline => "Timeline",
            Self::Terrain => "Terrain",
            Self::Level => "Level",
        }
    }

    pub fn shows_chunks(self) -> bool {
        matches!(self, Self::Chunks | Self::Pools | Self::Timeline)
    }

    /// The window by which it is docked, in a layout that lacks it.
    fn neighbour(self) -> &'static str {
        match self {
            Self::Content => "WorldOutliner",
            Self::TestBench | Self::Balance => "SceneViewer",
            Self::Problems | Self::Pools => "LogPanel",
            Self::Chunks | Self::Terrain | Self::Level => "Inspector",
            Self::Timeline => "AssetBrowser",
        }
    }
}

fn tabs(names: &[&str]) -> TileContentDescriptor {
    match names {
        [only] => TileContentDescriptor::Window((*only).into()),
        _ => TileContentDescriptor::MultiWindow(MultiWindowDescriptor {
            index: 0,
            names: names.iter().map(|name| (*name).into()).collect(),
        }),
    }
}

fn split(
    orientation: Orientation,
    splitter: f32,
    halves: [TileContentDescriptor; 2],
) -> TileContentDescriptor {
    let children = halves.map(|content| Box::new(TileDescriptor { content }));
    TileContentDescriptor::SplitTiles(SplitTilesDescriptor { splitter, orientation, children })
}

/// The Inspector has the whole height, with the test bench beside it.
fn first_layout() -> TileDescriptor {
    let lists = split(Vertical, 0.36, [tabs(&["WorldOutliner"]), tabs(&[Dock::Content.as_ref()])]);
    let stage = tabs(&["SceneViewer", Dock::TestBench.as_ref(), Dock::Balance.as_ref()]);
    let below = [
        tabs(&["AssetBrowser", Dock::Timeline.as_ref(), "CommandStackPanel", "AudioPanel"]),
        tabs(&[Dock::Problems.as_ref(), Dock::Pools.as_ref(), "LogPanel"]),
    ];
    let left = split(
        Vertical,
        0.72,
        [split(Horizontal, 0.24, [lists, stage]), split(Horizontal, 0.4, below)],
    );
    let right =
        tabs(&["Inspector", Dock::Level.as_ref(), Dock::Chunks.as_ref(), Dock::Terrain.as_ref()]);
    TileDescriptor { content: split(Horizontal, 0.72, [left, right]) }
}

pub fn arrange(editor: &mut Editor, windows: impl Iterator<Item = (Dock, Handle<Window>)>) {
    editor.default_layout.root_tile_descriptor = Some(first_layout());
    let mut layout =
        editor.settings.windows.layout.clone().unwrap_or_else(|| editor.default_layout.clone());
    let ui = editor.engine.user_interfaces.first();
    for (dock, window) in windows {
        let floats =
            layout.floating_windows.iter().any(|other| other.name.as_str() == dock.as_ref());
        if !floats
            && !layout.has_window(dock)
            && let Some(root) = &mut layout.root_tile_descriptor
        {
            add_beside_neighbour(&mut root.content, dock);
        }
        ui.send(editor.docking_manager, DockingManagerMessage::AddFloatingWindow(window));
    }
    ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
}

/// Docks a window that was closed, and returns whether its neighbour was there to dock it by.
pub fn put_back(editor: &Editor, dock: Dock) -> bool {
    let ui = editor.engine.user_interfaces.first();
    let mut layout = ui[editor.docking_manager].layout(ui);
    let floats =
        layout.floating_windows.iter().any(|own| own.is_open && own.name.as_str() == dock.as_ref());
    let can_dock = !floats && layout.has_window(dock.neighbour());
    if let Some(root) = layout.root_tile_descriptor.as_mut().filter(|_| can_dock) {
        add_beside_neighbour(&mut root.content, dock);
        layout.floating_windows.retain(|own| own.name.as_str() != dock.as_ref());
        ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
    }
    can_dock
}

fn add_beside_neighbour(content: &mut TileContentDescriptor, dock: Dock) {
    match content {
        _ if !content.has_window(dock.neighbour()) => {}
        TileContentDescriptor::SplitTiles(halves) => halves
            .children
            .iter_mut()
            .for_each(|half| add_beside_neighbour(&mut half.content, dock)),
        // Items are dragged from it to a container that is selected in its neighbour.
        _ if dock == Dock::Content => {
            *content = split(Vertical, 0.36, [content.clone(), tabs(&[dock.as_ref()])])
        }
        TileContentDescriptor::MultiWindow(tabs) => tabs.names.push(dock.as_ref().into()),
        _ => *content = tabs(&[dock.neighbour(), dock.as_ref()]),
    }
}
