//! The docked Rummage window: what is wrong, what the selected container will look like when it
//! is opened, and which items there are.

use super::{docking, item_tree};
use fyrox::{
    core::{color::Color, pool::Handle, uuid::uuid},
    graph::SceneGraph,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface,
        brush::Brush,
        button::{Button, ButtonBuilder, ButtonMessage},
        formatted_text::WrapMode,
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
        scroll_viewer::{ScrollViewer, ScrollViewerBuilder, ScrollViewerMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        tree::{TreeRoot, TreeRootBuilder, TreeRootMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
    scene::node::Node,
};
use fyroxed_base::{
    Editor,
    menu::create_menu_item,
    plugins::inspector::InspectorPlugin,
    scene::{Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};
use rummage::{
    Assets,
    ui::{ContainerView, Marks, Panel, Skin},
};
use std::sync::Arc;

/// Saved layouts know a window by its name.
const NAME: &str = "Rummage";
const MOST_PROBLEMS: usize = 20;

/// The container that the selected node is, or is a part of.
pub struct SelectedContainer {
    pub node: Handle<Node>,
    pub view: ContainerView,
    pub skin: Arc<Skin>,
}

pub struct RummageWindow {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
    problems: Handle<Text>,
    hint: Handle<Text>,
    preview: Handle<Panel>,
    edit: Handle<Button>,
    items: Handle<TreeRoot>,
    container: Option<Handle<Node>>,
    wants_scroll: bool,
}

impl RummageWindow {
    pub fn dock(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let this = Self::build(&mut ui.build_ctx());
        ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(this.menu_item));
        docking::dock_below(editor, this.window, "WorldOutliner");
        this
    }

    fn build(ctx: &mut BuildContext) -> Self {
        let spaced = || WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let mut text = |words: &str| {
            TextBuilder::new(spaced()).with_wrap(WrapMode::Word).with_text(words).build(ctx)
        };
        let (problems, hint, heading) = (
            text(""),
            text("Select a container to see it as the player will."),
            text("Items, by parent"),
        );
        let left = || spaced().with_horizontal_alignment(HorizontalAlignment::Left);
        let preview = Panel::build(left(), "", ctx);
        let edit = ButtonBuilder::new(left().with_width(184.0).with_height(24.0))
            .with_text("Edit contents")
            .build(ctx);
        let items = TreeRootBuilder::new(WidgetBuilder::new()).build(ctx);

        let column = WidgetBuilder::new()
            .with_child(problems)
            .with_child(hint)
            .with_child(edit)
            .with_child(preview)
            .with_child(heading)
            .with_child(items);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(StackPanelBuilder::new(column).build(ctx))
            .build(ctx);
        let window = WindowBuilder::new(
            WidgetBuilder::new().with_name(NAME).with_width(260.0).with_height(420.0),
        )
        .with_title(WindowTitle::text(NAME))
        .with_tab_label(NAME)
        .with_content(content)
        .build(ctx);
        let menu_item =
            create_menu_item(NAME, uuid!("0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4140"), Vec::new(), ctx);
        Self {
            window,
            menu_item,
            problems,
            hint,
            preview,
            edit,
            items,
            container: None,
            wants_scroll: false,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &Editor) {
        if message.destination() == self.menu_item
            && matches!(message.data(), Some(MenuItemMessage::Click))
        {
            let open = WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: false,
                focus_content: true,
            };
            editor.engine.user_interfaces.first().send(self.window, open);
        }
        if let (Some(ButtonMessage::Click), Some(node)) =
            (message.data_from(self.edit), self.container)
        {
            editor.message_sender.do_command(ChangeSelectionCommand::new(Selection::new(
                GraphSelection::single_or_empty(node),
            )));
            self.wants_scroll = true;
        }
    }

    /// After Edit contents, scrolls the Inspector past the node's own fields to its scripts, and
    /// returns whether it did. Call it once the Inspector has been laid out for the new selection.
    pub fn scroll_inspector(&mut self, editor: &Editor) -> bool {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let mut is_scripts =
            |node: &UiNode| node.cast::<Text>().is_some_and(|label| label.text() == "Scripts");
        if std::mem::take(&mut self.wants_scroll)
            && let Some((label, _)) = ui.find(inspector, &mut is_scripts)
            && let Some((viewer, _)) =
                ui.find_up(label, &mut |node| node.cast::<ScrollViewer>().is_some())
        {
            ui.send(viewer, ScrollViewerMessage::BringIntoView(label));
            return true;
        }
        false
    }

    pub fn show_scene(
        &mut self,
        ui: &mut UserInterface,
        problems: &[String],
        container: Option<SelectedContainer>,
    ) {
        let heading = match problems.len() {
            0 => "No problems".into(),
            1 => "1 problem".into(),
            count => format!("{count} problems"),
        };
        let lines = problems
            .iter()
            .take(MOST_PROBLEMS)
            .fold(heading, |text, problem| format!("{text}\n- {problem}"));
        let colour = if problems.is_empty() {
            Color::opaque(150, 210, 170)
        } else {
            Color::opaque(255, 160, 110)
        };
        ui.send(self.problems, TextMessage::Text(lines));
        ui.send(self.problems, WidgetMessage::Foreground(Brush::Solid(colour).into()));

        ui.send(self.hint, WidgetMessage::Visibility(container.is_none()));
        ui.send(self.edit, WidgetMessage::Visibility(container.is_some()));
        ui.send(self.preview, WidgetMessage::Visibility(container.is_some()));
        self.container = container.as_ref().map(|container| container.node);
        if let Some(SelectedContainer { view, skin, .. }) = container {
            ui[self.preview].show(view.paint(&skin, &Marks::default()), &skin, 1.0);
        }
    }

    pub fn show_items(&self, ui: &mut UserInterface, assets: &Assets) {
        let roots = item_tree::build(ui, assets);
        ui.send(self.items, TreeRootMessage::Items(roots));
    }
}
