//! Every item under its parent, with its icon.

use fyrox::{
    core::pool::Handle,
    gui::{
        Orientation, UserInterface, VerticalAlignment,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        tree::{Tree, TreeBuilder},
        widget::WidgetBuilder,
    },
};
use rummage::{
    Assets,
    ui::{Panel, Picture, Point},
};
use rummage_sim::content::ItemId;
use std::collections::BTreeMap;

/// The side of the square that an icon gets. A larger one is shrunk to fit.
const ICON_SIDE: i32 = 22;

type Children<'a> = BTreeMap<Option<&'a ItemId>, Vec<&'a ItemId>>;

pub fn build(ui: &mut UserInterface, assets: &Assets) -> Vec<Handle<Tree>> {
    let mut children = Children::new();
    for (id, item) in &assets.content.items {
        children.entry(item.parent.as_ref()).or_default().push(id);
    }
    branches(ui, assets, &children, None)
}

fn branches(
    ui: &mut UserInterface,
    assets: &Assets,
    children: &Children,
    parent: Option<&ItemId>,
) -> Vec<Handle<Tree>> {
    let branch = |id: &&ItemId| {
        let below = branches(ui, assets, children, Some(id));
        let place = assets.skin.atlas.place(&assets.content.items[*id].icon);
        let side = place.size.max().max(ICON_SIDE);
        let mut picture = Picture::new(Point::repeat(side));
        picture.icon(place, (picture.size - place.size) / 2, 0);
        let icon = Panel::build(
            WidgetBuilder::new().with_width(ICON_SIDE as f32 + 6.0),
            "",
            &mut ui.build_ctx(),
        );
        ui[icon].show(picture, &assets.skin, ICON_SIDE as f32 / side as f32);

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
