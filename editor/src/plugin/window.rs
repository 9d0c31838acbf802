//! The docked Rummage window: what is wrong, what the selected container will look like when it
//! is opened, and which items there are.

use fyrox::{
    core::{color::Color, pool::Handle, uuid::uuid},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UserInterface,
        VerticalAlignment,
        brush::Brush,
        dock::{
            DockingManagerMessage,
            config::{SplitTilesDescriptor, TileContentDescriptor, TileDescriptor},
        },
        formatted_text::WrapMode,
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        tree::{Tree, TreeBuilder, TreeRoot, TreeRootBuilder, TreeRootMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::{Editor, menu::create_menu_item};
use rummage::{
    Assets,
    ui::{ContainerView, Panel, Picture, Point, Skin},
};
use rummage_sim::content::ItemId;
use std::{collections::BTreeMap, sync::Arc};

/// Saved layouts know a window by its name.
const NAME: &str = "Rummage";
/// It is first docked below this one.
const NEIGHBOUR: &str = "WorldOutliner";
const MOST_PROBLEMS: usize = 20;

pub struct RummageWindow {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
    problems: Handle<Text>,
    container_hint: Handle<Text>,
    container: Handle<Panel>,
    items: Handle<TreeRoot>,
}

impl RummageWindow {
    pub fn dock(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let this = Self::build(&mut ui.build_ctx());
        ui.send(editor.menu.utils_menu.menu, MenuItemMessage::AddItem(this.menu_item));
        ui.send(editor.docking_manager, DockingManagerMessage::AddFloatingWindow(this.window));

        // In the default layout too, or Reset Layout would lose it.
        if let Some(root) = &mut editor.default_layout.root_tile_descriptor {
            add_below_neighbour(root);
        }
        let mut layout =
            editor.settings.windows.layout.clone().unwrap_or_else(|| editor.default_layout.clone());
        if let Some(root) = layout.root_tile_descriptor.as_mut().filter(|_| {
            editor.settings.windows.layout.as_ref().is_some_and(|saved| !saved.has_window(NAME))
        }) {
            add_below_neighbour(root);
        }
        ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
        this
    }

    fn build(ctx: &mut BuildContext) -> Self {
        let spaced = || WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let mut text = |words: &str| {
            TextBuilder::new(spaced()).with_wrap(WrapMode::Word).with_text(words).build(ctx)
        };
        let (problems, container_hint, items_heading) = (
            text(""),
            text("Select a container to see it as the player will."),
            text("Items, by parent"),
        );
        let container =
            Panel::build(spaced().with_horizontal_alignment(HorizontalAlignment::Left), "", ctx);
        let items = TreeRootBuilder::new(WidgetBuilder::new()).build(ctx);
        let column = WidgetBuilder::new()
            .with_child(problems)
            .with_child(container_hint)
            .with_child(container)
            .with_child(items_heading)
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
        Self { window, menu_item, problems, container_hint, container, items }
    }

    pub fn handle(&self, message: &UiMessage, ui: &UserInterface) {
        if message.destination() == self.menu_item
            && matches!(message.data(), Some(MenuItemMessage::Click))
        {
            ui.send(
                self.window,
                WindowMessage::Open {
                    alignment: WindowAlignment::Center,
                    modal: false,
                    focus_content: true,
                },
            );
        }
    }

    pub fn show_scene(
        &self,
        ui: &mut UserInterface,
        problems: &[String],
        container: Option<(ContainerView, Arc<Skin>)>,
    ) {
        let (heading, colour) = match problems.len() {
            0 => ("No problems".into(), Color::opaque(150, 210, 170)),
            1 => ("1 problem".into(), Color::opaque(255, 160, 110)),
            count => (format!("{count} problems"), Color::opaque(255, 160, 110)),
        };
        let lines = problems
            .iter()
            .take(MOST_PROBLEMS)
            .fold(heading, |text, problem| format!("{text}\n- {problem}"));
        ui.send(self.problems, TextMessage::Text(lines));
        ui.send(self.problems, WidgetMessage::Foreground(Brush::Solid(colour).into()));

        ui.send(self.container_hint, WidgetMessage::Visibility(container.is_none()));
        ui.send(self.container, WidgetMessage::Visibility(container.is_some()));
        if let Some((view, skin)) = container {
            ui[self.container].show(view.paint(&skin, None, None), &skin, 1);
        }
    }

    pub fn show_items(&self, ui: &mut UserInterface, assets: &Assets) {
        let mut children = BTreeMap::<_, Vec<_>>::new();
        for (id, item) in &assets.content.items {
            children.entry(item.parent.as_ref()).or_default().push(id);
        }
        let roots = branches(ui, assets, &children, None);
        ui.send(self.items, TreeRootMessage::Items(roots));
    }
}

fn branches(
    ui: &mut UserInterface,
    assets: &Assets,
    children: &BTreeMap<Option<&ItemId>, Vec<&ItemId>>,
    parent: Option<&ItemId>,
) -> Vec<Handle<Tree>> {
    const ICON_WIDTH: i32 = 50;
    let branch = |id: &&ItemId| {
        let below = branches(ui, assets, children, Some(id));
        let place = assets.skin.atlas.place(&assets.content.items[*id].icon);
        let mut picture = Picture::new(Point::new(ICON_WIDTH.max(place.w()), place.h() + 2));
        picture.icon(place, (picture.size - place.size) / 2, 1);
        let icon = Panel::build(
            WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center),
            "",
            &mut ui.build_ctx(),
        );
        ui[icon].show(picture, &assets.skin, 1);

        let ctx = &mut ui.build_ctx();
        let name = TextBuilder::new(
            WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center),
        )
        .with_text(id.as_ref())
        .build(ctx);
        let row = StackPanelBuilder::new(WidgetBuilder::new().with_child(icon).with_child(name))
            .with_orientation(Orientation::Horizontal)
            .build(ctx);
        TreeBuilder::new(WidgetBuilder::new()).with_content(row).with_items(below).build(ctx)
    };
    children.get(&parent).into_iter().flatten().map(branch).collect()
}

fn add_below_neighbour(tile: &mut TileDescriptor) {
    match &mut tile.content {
        TileContentDescriptor::SplitTiles(split) => {
            split.children.iter_mut().for_each(|child| add_below_neighbour(child))
        }
        content if content.has_window(NEIGHBOUR) => {
            let children = [content.clone(), TileContentDescriptor::Window(NAME.into())]
                .map(|content| Box::new(TileDescriptor { content }));
            *content = TileContentDescriptor::SplitTiles(SplitTilesDescriptor {
                splitter: 0.5,
                orientation: Orientation::Vertical,
                children,
            });
        }
        _ => {}
    }
}
