//! The editor's windows that our panels are mounted in.

use super::docking::{self, Dock};
use crate::{
    panels::{
        Studio, View, balance, browser, chunks, dialog, form, inventory, level, picker, problems,
        terrain, test_bench,
    },
    view::{Mount, column},
};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode, UserInterface,
        grid::{GridBuilder, GridDimension},
        inspector::{Inspector, InspectorMessage},
        menu::{MenuItem, MenuItemMessage},
        message::{KeyCode, MessageDirection, UiMessage},
        popup::{Popup, PopupBuilder, PopupMessage},
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::{Editor, Message, menu::create_menu_item, plugins::inspector::InspectorPlugin};
use strum::IntoEnumIterator;

/// The Inspector builds its rows a frame after a selection, and lays them out after that.
pub const FRAMES_TO_LAY_OUT: u8 = 4;

pub struct Windows {
    docks: Vec<(Dock, Handle<Window>, Handle<MenuItem>, Host)>,
    inspector: Host,
    picker: (Handle<Popup>, Host),
    dialog: (Handle<Window>, Host),
    /// The title of the dialog that is open.
    open_dialog: Option<String>,
    is_picker_open: bool,
    /// A window that has been docked again, and whose tab is still to be chosen.
    to_raise: Option<Handle<Window>>,
    were_chunks_in_view: bool,
    /// For how many more frames in view the Inspector is kept at its end.
    pub scrolls_left: u8,
    pub focused: Handle<UiNode>,
    /// Whether the studio has changed since it was shown.
    pub is_stale: bool,
}

/// A place for a panel.
struct Host {
    frame: Handle<UiNode>,
    mount: Mount<Studio>,
    /// The size for which it was last shown, while that is still up to date.
    shown_at: Option<[f32; 2]>,
}

impl Host {
    fn new(height: GridDimension, ctx: &mut BuildContext) -> Self {
        let frame = GridBuilder::new(WidgetBuilder::new())
            .add_column(GridDimension::stretch())
            .add_row(height)
            .build(ctx)
            .to_base();
        Self { frame, mount: Mount::under(frame), shown_at: None }
    }

    /// Returns whether it had to be shown again. One that is hidden waits until it is not.
    fn show(
        &mut self,
        ui: &mut UserInterface,
        is_stale: bool,
        view: impl FnOnce([f32; 2]) -> View,
    ) -> bool {
        let size = ui[self.frame].actual_local_size().into();
        self.shown_at.take_if(|_| is_stale);
        let is_due =
            ui[self.frame].is_globally_visible() && self.shown_at.replace(size) != Some(size);
        if is_due {
            self.mount.show(ui, view(size));
        }
        is_due
    }

    fn focus(&self, ui: &UserInterface, names: &[&str]) {
        if let Some(widget) = names.iter().find_map(|name| self.mount.find(name)) {
            ui.send(widget, WidgetMessage::Focus);
        }
    }
}

fn open(modal: bool) -> WindowMessage {
    WindowMessage::Open { alignment: WindowAlignment::Center, modal, focus_content: false }
}

impl Windows {
    pub fn dock(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let dock = |dock: Dock| {
            let host = Host::new(GridDimension::stretch(), ctx);
            let widget =
                WidgetBuilder::new().with_name(dock.as_ref()).with_width(640.0).with_height(480.0);
            let window = WindowBuilder::new(widget)
                .with_title(WindowTitle::text(dock.title()))
                .with_tab_label(dock.title())
                .with_content(host.frame)
                .build(ctx);
            (dock, window, create_menu_item(dock.title(), Uuid::new_v4(), Vec::new(), ctx), host)
        };
        let docks: Vec<_> = Dock::iter().map(dock).collect();
        let inspector = Host::new(GridDimension::auto(), ctx);
        let [picker, dialog] = [(); 2].map(|()| Host::new(GridDimension::stretch(), ctx));
        let sized = WidgetBuilder::new().with_width(picker::SIZE[0]).with_height(picker::SIZE[1]);
        let popup = PopupBuilder::new(sized).with_content(picker.frame).build(ctx);
        let asking = WindowBuilder::new(WidgetBuilder::new().with_width(460.0))
            .open(false)
            .can_minimize(false)
            .can_maximize(false)
            .with_title(WindowTitle::text(""))
            .with_content(dialog.frame)
            .build(ctx);

        ui.link_nodes(inspector.frame, editor.plugins.get::<InspectorPlugin>().head, false);
        docks.iter().for_each(|(_, _, item, _)| {
            ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(*item))
        });
        docking::arrange(editor, docks.iter().map(|(dock, window, ..)| (*dock, *window)));
        Self {
            docks,
            inspector,
            picker: (popup, picker),
            dialog: (asking, dialog),
            open_dialog: None,
            is_picker_open: false,
            to_raise: None,
            were_chunks_in_view: false,
            scrolls_left: 0,
            focused: Handle::NONE,
            is_stale: true,
        }
    }

    fn hosts(&mut self) -> impl Iterator<Item = &mut Host> {
        let docks = self.docks.iter_mut().map(|(.., host)| host);
        docks.chain([&mut self.inspector, &mut self.picker.1, &mut self.dialog.1])
    }

    /// The widget of a named view.
    pub fn find(&mut self, name: &str) -> Option<Handle<UiNode>> {
        self.hosts().find_map(|host| host.mount.find(name))
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &Editor, studio: &mut Studio) {
        let (ui, from) = (editor.engine.user_interfaces.first(), message.destination());
        let is_handled = self.hosts().any(|host| host.mount.handle(message, ui, studio));
        self.is_stale |= is_handled;
        match message.data() {
            // The editor would delete the selected node too.
            Some(WidgetMessage::KeyDown(KeyCode::Delete)) if is_handled => {
                message.set_handled(true)
            }
            Some(WidgetMessage::Focus) if message.direction() == MessageDirection::FromWidget => {
                self.focused = from
            }
            // Wherever the button comes up, a drag is over.
            Some(WidgetMessage::MouseUp { .. }) => {
                let shelves = studio
                    .inventory
                    .iter_mut()
                    .flat_map(|inventory| &mut inventory.shelf)
                    .chain(&mut studio.bench.shelf);
                for shelf in shelves {
                    self.is_stale |= shelf.let_go();
                }
            }
            _ => {}
        }
        if self.is_picker_open
            && matches!(message.data_from(self.picker.0), Some(PopupMessage::Close))
        {
            (studio.picker, self.is_picker_open) = (None, false);
        }
        if from == self.dialog.0
            && matches!(message.data(), Some(WindowMessage::Close))
            && self.open_dialog.take().is_some()
        {
            studio.dialog = None;
        }
        let chosen = self
            .docks
            .iter()
            .find(|(_, _, item, _)| from == *item)
            .filter(|_| matches!(message.data(), Some(MenuItemMessage::Click)));
        if let Some((dock, window, ..)) = chosen {
            // A closed window has left its tile, and one behind a tab has not.
            match ui[*window].parent() == ui.root() {
                true if docking::put_back(editor, *dock) => self.to_raise = Some(*window),
                true => ui.send(*window, open(false)),
                false => ui.send(*window, WidgetMessage::Topmost),
            }
        }
    }

    /// Returns whether any chunk panel is in view. They work as one, so the map brings the others.
    pub fn follow_chunk_panels(&mut self, editor: &Editor) -> bool {
        let ui = editor.engine.user_interfaces.first();
        let mut panels = self.docks.iter().filter(|(dock, ..)| dock.shows_chunks());
        let is_in_view = ui[self.docks[Dock::Chunks as usize].1].visibility();
        if !std::mem::replace(&mut self.were_chunks_in_view, is_in_view) && is_in_view {
            let docked = panels.clone().filter(|(_, window, ..)| ui[*window].parent() != ui.root());
            docked.for_each(|(_, window, ..)| ui.send(*window, WidgetMessage::Topmost));
        }
        panels.any(|(_, window, ..)| ui[*window].visibility())
    }

    /// Brings every panel in view up to date, and returns whether any had to change, other than to
    /// show a streamer's latest moment.
    pub fn show(&mut self, editor: &mut Editor, studio: &mut Studio) -> bool {
        let (ui, is_stale) =
            (editor.engine.user_interfaces.first_mut(), std::mem::take(&mut self.is_stale));
        if let Some(window) = self.to_raise.take() {
            ui.send(window, WidgetMessage::Topmost);
        }
        // Keys go nowhere once the focused widget is gone, and Ctrl+Z with them.
        if ui
            .try_get_node(self.focused)
            .map_or(self.focused.is_some(), |widget| !widget.is_globally_visible())
            && !self.is_picker_open
        {
            ui.send(editor.root_grid, WidgetMessage::Focus);
        }
        let mut has_changed = self.inspector.show(ui, is_stale, |[width, _]| {
            match (&studio.sheet, &studio.inventory) {
                (Some(sheet), _) => form::view(studio, sheet),
                (_, Some(inventory)) => inventory::view(studio, inventory, width),
                _ => column([]),
            }
        });
        // Only once its rows have been laid out.
        if !has_changed
            && std::mem::take(&mut studio.form.wants_scroll)
            && let Some(row) = self.inspector.mount.find(form::MARKED)
        {
            self.scroll_inspector(ui, ScrollViewerMessage::BringIntoView(row));
        }
        if self.scrolls_left > 0 && ui[self.inspector.frame].is_globally_visible() {
            (self.scrolls_left, has_changed) = (self.scrolls_left - 1, true);
            self.scroll_inspector(ui, ScrollViewerMessage::ScrollToEnd);
        }
        let has_news = std::mem::take(&mut studio.chunks.has_news);
        for &mut (dock, .., ref mut host) in &mut self.docks {
            let view = |size: [f32; 2]| match dock {
                Dock::Content => browser::view(studio, size[1]),
                Dock::TestBench => test_bench::view(studio, size[0]),
                Dock::Balance => balance::view(studio, size),
                Dock::Problems => problems::view(studio, size[1]),
                Dock::Chunks => chunks::overview::view(&studio.chunks, size),
                Dock::Pools => chunks::pools::view(&studio.chunks, size[1]),
                Dock::Terrain => terrain::view(studio),
                Dock::Level => level::view(studio, size[0]),
                Dock::Timeline => chunks::timeline::view(&studio.chunks, size),
            };
            if host.show(ui, is_stale, view) {
                has_changed = true;
            } else if has_news && dock.shows_chunks() {
                host.show(ui, true, view);
            }
        }
        if is_stale {
            self.show_picker(ui, studio);
            self.show_dialog(ui, studio);
        }
        has_changed || is_stale
    }

    fn show_picker(&mut self, ui: &mut UserInterface, studio: &Studio) {
        let (popup, host) = &mut self.picker;
        if let Some(picker) = &studio.picker {
            host.mount.show(ui, picker::view(studio, picker));
        }
        match (
            std::mem::replace(&mut self.is_picker_open, studio.picker.is_some()),
            self.is_picker_open,
        ) {
            (false, true) => {
                ui.send(*popup, PopupMessage::Open);
                // The popup gives the focus to its content, in a message that is yet to be sent.
                if let Some(search) = host.mount.find("picker.search") {
                    ui[*popup].content.set_value_silent(search);
                }
            }
            (true, false) => ui.send_sync(*popup, PopupMessage::Close),
            _ => {}
        }
    }

    fn show_dialog(&mut self, ui: &mut UserInterface, studio: &Studio) {
        let (window, host) = &mut self.dialog;
        let before = std::mem::replace(
            &mut self.open_dialog,
            studio.dialog.as_ref().map(|dialog| dialog.title.clone()),
        );
        let Some(dialog) = &studio.dialog else {
            if before.is_some() {
                ui.send(*window, WindowMessage::Close);
            }
            return;
        };
        host.mount.show(ui, dialog::view(studio, dialog));
        if before != self.open_dialog {
            ui.send(*window, WidgetMessage::Height(dialog.height()));
            ui.send_many(
                *window,
                [WindowMessage::Title(WindowTitle::text(&dialog.title)), open(true)],
            );
            host.focus(ui, &["dialog.name", "dialog.cancel"]);
        }
    }

    fn scroll_inspector(&self, ui: &UserInterface, message: ScrollViewerMessage) {
        let viewer =
            ui.find_up(self.inspector.frame, &mut |node| node.cast::<ScrollViewer>().is_some());
        if let Some((viewer, _)) = viewer {
            ui.send(viewer, message);
        }
    }

    fn inspector_window(&self, ui: &UserInterface) -> Handle<Window> {
        let window = ui.find_up(self.inspector.frame, &mut |node| node.cast::<Window>().is_some());
        window.map(|(window, _)| window.to_variant()).unwrap_or_default()
    }

    /// In place of the name of our Rust type, which the Inspector shows for any selection.
    pub fn retitle_inspector(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let mut is_heading = |node: &UiNode| {
            node.cast::<Text>().is_some_and(|label| label.text().ends_with("::ContentFile"))
        };
        let heading = ui.find(self.inspector_window(ui), &mut is_heading);
        if let Some((heading, _)) = heading {
            ui.send(heading, TextMessage::Text("Definition".into()));
        }
    }

    /// From its top, for a new selection.
    pub fn show_inspector(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        self.scroll_inspector(ui, ScrollViewerMessage::VerticalScroll(0.0));
        swap_tabs(editor, self.docks[Dock::Chunks as usize].1, self.inspector_window(ui));
    }

    /// At its end, where the scripts are, and from behind any tab.
    pub fn show_scripts(&mut self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        ui.send(self.inspector_window(ui), WidgetMessage::Topmost);
        self.scrolls_left = FRAMES_TO_LAY_OUT;
    }

    /// Between two nodes of one type, Fyrox goes on showing the name of the first one's script.
    pub fn rebuild_inspector(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let stock =
            ui.find(self.inspector_window(ui), &mut |node| node.cast::<Inspector>().is_some());
        if let Some((stock, _)) = stock {
            ui.send(stock, InspectorMessage::Context(Default::default()));
            editor.message_sender.send(Message::ForceSync);
        }
    }

    pub fn raise(&self, editor: &Editor, dock: Dock) {
        editor
            .engine
            .user_interfaces
            .first()
            .send(self.docks[dock as usize].1, WidgetMessage::Topmost);
    }

    pub fn show_bench(&self, editor: &Editor) {
        swap_tabs(editor, editor.scene_viewer.window(), self.docks[Dock::TestBench as usize].1);
    }

    pub fn show_scene(&self, editor: &Editor) {
        swap_tabs(editor, self.docks[Dock::TestBench as usize].1, editor.scene_viewer.window());
    }
}

/// Brings `behind` to the front, if it is a tab behind `front`.
fn swap_tabs(editor: &Editor, front: Handle<Window>, behind: Handle<Window>) {
    let ui = editor.engine.user_interfaces.first();
    if ui[front].visibility()
        && ui[front].parent() == ui[behind].parent()
        && ui[front].parent() != ui.root()
    {
        ui.send(behind, WidgetMessage::Topmost);
    }
}
