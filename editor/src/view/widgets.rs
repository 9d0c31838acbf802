//! The stock widget that stands for each kind of view.

use super::{Extent, LINE, Tone, View, Widget, mount::Shown, sketch::Canvas};
use fyrox::{
    core::{color::Color, parking_lot::Mutex, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        decorator::{DecoratorBuilder, DecoratorMessage},
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        formatted_text::WrapMode,
        grid::{Grid, GridBuilder, GridDimension},
        image::{ImageBuilder, ImageMessage},
        scroll_bar::{ScrollBarBuilder, ScrollBarMessage},
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        style::{
            Style, StyledProperty,
            resource::{StyleResource, StyleResourceExt},
        },
        text::{TextBuilder, TextMessage},
        text_box::{EmptyTextPlaceholder, TextBox, TextBoxBuilder, TextCommitMode},
        utils::{ArrowDirection, make_arrow, make_dropdown_list_option, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};
use rummage::ui::Panel;
use std::sync::Arc;

/// The name of a named view's widget starts with this.
pub const NAMED: &str = "rummage:";

impl Tone {
    fn brush(self, style: &StyleResource) -> StyledProperty<Brush> {
        let (r, g, b) = match self {
            Self::Plain => return style.property(Style::BRUSH_TEXT),
            Self::Faint => (138, 138, 138),
            Self::Link => (112, 160, 228),
            Self::Good => (110, 190, 140),
            Self::Note => (214, 176, 90),
            Self::Bad => (245, 120, 95),
        };
        Brush::Solid(Color::opaque(r, g, b)).into()
    }
}

pub(super) fn build<S>(
    view: &View<S>,
    children: &[Shown<S>],
    ui: &mut UserInterface,
) -> Handle<UiNode> {
    let handle = construct(view, children, &mut ui.build_ctx());
    for (index, child) in children.iter().enumerate() {
        place(ui, child.handle, handle, index);
    }
    let tip = &view.frame.tip;
    let tip = (!tip.is_empty()).then(|| make_simple_tooltip(&mut ui.build_ctx(), tip));
    let widget = &mut ui[handle];
    let margin = Thickness { left: widget.margin().left + view.frame.indent, ..widget.margin() };
    widget.set_margin(margin).set_tooltip(tip);
    widget.allow_drop.set_value_silent(view.frame.takes_drops);
    if let Some(height) = view.frame.height {
        widget.set_height(height);
    }
    refresh(handle, view, ui);
    handle
}

/// Gives a child its cell, if its parent has cells.
pub(super) fn place(
    ui: &mut UserInterface,
    child: Handle<UiNode>,
    parent: Handle<UiNode>,
    index: usize,
) {
    match ui[parent].cast::<Grid>().map(|grid| grid.columns.borrow().len()) {
        Some(0 | 1) => _ = ui[child].set_row(index),
        Some(_) => _ = ui[child].set_column(index),
        None => {}
    }
}

fn construct<S>(view: &View<S>, children: &[Shown<S>], ctx: &mut BuildContext) -> Handle<UiNode> {
    let parent = WidgetBuilder::new().with_children(children.iter().map(|child| child.handle));
    let content = children.first().map(|child| child.handle).unwrap_or_default();
    let control = || {
        WidgetBuilder::new()
            .with_uniform_margin(1.0)
            .with_height(LINE - 2.0)
            .with_vertical_alignment(VerticalAlignment::Center)
    };
    let bare = |widget| BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into());
    match &view.widget {
        Widget::Column => StackPanelBuilder::new(parent).build(ctx).to_base(),
        Widget::Flow => WrapPanelBuilder::new(parent)
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base(),
        Widget::Split { is_across } => {
            let cells = children.iter().map(|child| match child.view.frame.extent {
                Extent::Needed => GridDimension::auto(),
                Extent::Fixed(pixels) => GridDimension::strict(pixels),
                Extent::Rest => GridDimension::stretch(),
            });
            let fills = !is_across || view.frame.is_tall;
            let (cells, whole) = (
                cells.collect(),
                vec![if fills { GridDimension::stretch() } else { GridDimension::auto() }],
            );
            let (columns, rows) = if *is_across { (cells, whole) } else { (whole, cells) };
            GridBuilder::new(parent.with_vertical_alignment(if fills {
                VerticalAlignment::Stretch
            } else {
                VerticalAlignment::Center
            }))
            .add_columns(columns)
            .add_rows(rows)
            .build(ctx)
            .to_base()
        }
        Widget::Scroll => ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(content)
            .build(ctx)
            .to_base(),
        Widget::Line { is_selected } => DecoratorBuilder::new(bare(parent))
            .with_normal_brush(Brush::Solid(Color::TRANSPARENT).into())
            .with_hover_brush(ctx.style.property(Style::BRUSH_LIGHT))
            .with_selected_brush(Brush::Solid(Color::opaque(52, 72, 104)).into())
            .with_pressable(false)
            .with_selected(*is_selected)
            .build(ctx)
            .to_base(),
        Widget::Well => {
            bare(parent.with_background(ctx.style.property(Style::BRUSH_DARK))).build(ctx).to_base()
        }
        Widget::Button if children.iter().all(|label| label.view.frame.is_centred) => {
            ButtonBuilder::new(control()).with_content(content).build(ctx).to_base()
        }
        // One that shows a value looks like the other fields.
        Widget::Button => {
            let back =
                DecoratorBuilder::new(bare(WidgetBuilder::new()).with_corner_radius(4.0.into()))
                    .with_normal_brush(ctx.style.property(Style::BRUSH_DARKER))
                    .with_hover_brush(ctx.style.property(Style::BRUSH_DARK))
                    .build(ctx);
            ButtonBuilder::new(control()).with_back(back).with_content(content).build(ctx).to_base()
        }
        Widget::Text { words, tone, wraps } => {
            let margin = Thickness { left: 4.0, right: 4.0, top: 2.0, bottom: 2.0 };
            let widget =
                WidgetBuilder::new().with_margin(margin).with_foreground(tone.brush(&ctx.style));
            let across = if view.frame.is_centred {
                HorizontalAlignment::Center
            } else {
                HorizontalAlignment::Left
            };
            TextBuilder::new(widget.with_vertical_alignment(VerticalAlignment::Center))
                .with_text(words)
                .with_horizontal_text_alignment(across)
                .with_wrap(if *wraps { WrapMode::Word } else { WrapMode::NoWrap })
                .with_trim_text(!wraps && !view.frame.is_centred)
                .build(ctx)
                .to_base()
        }
        Widget::Field { text, hint, tone, is_live } => {
            TextBoxBuilder::new(control().with_foreground(tone.brush(&ctx.style)))
                .with_text(text)
                .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .with_text_commit_mode(if *is_live {
                    TextCommitMode::Immediate
                } else {
                    TextCommitMode::Changed
                })
                .build(ctx)
                .to_base()
        }
        Widget::Check(is_checked) => {
            let widget =
                control().with_height(18.0).with_horizontal_alignment(HorizontalAlignment::Left);
            CheckBoxBuilder::new(widget).checked(Some(*is_checked)).build(ctx).to_base()
        }
        Widget::Choice { options, chosen } => DropdownListBuilder::new(control())
            .with_items(
                options.iter().map(|option| make_dropdown_list_option(ctx, option)).collect(),
            )
            .with_opt_selected(*chosen)
            .with_close_on_selection(true)
            .build(ctx)
            .to_base(),
        Widget::Arrow { is_open } => make_arrow(
            ctx,
            if *is_open { ArrowDirection::Bottom } else { ArrowDirection::Right },
            8.0,
        )
        .to_base(),
        Widget::Slider { value, most } => ScrollBarBuilder::new(WidgetBuilder::new())
            .with_orientation(Orientation::Vertical)
            .with_max(*most as f32)
            .with_value(*value as f32)
            .with_step(1.0)
            .build(ctx)
            .to_base(),
        Widget::Picture { .. } => {
            let widget = WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Left);
            Panel::build(
                widget.with_vertical_alignment(VerticalAlignment::Top).with_uniform_margin(1.0),
                "",
                ctx,
            )
            .to_base()
        }
        Widget::Image(texture) => {
            ImageBuilder::new(control().with_width(view.frame.height.unwrap_or(LINE - 2.0)))
                .with_opt_texture(texture.clone())
                .build(ctx)
                .to_base()
        }
        Widget::Sketch(sketch) => Canvas::build(sketch, ctx),
    }
}

/// Changes a widget that showed `old` to show `new`.
pub(super) fn update<S>(
    handle: Handle<UiNode>,
    old: &View<S>,
    new: &View<S>,
    ui: &mut UserInterface,
) {
    match (&old.widget, &new.widget) {
        (Widget::Text { words: was, tone: had, .. }, Widget::Text { words, tone, .. })
        | (Widget::Field { text: was, tone: had, .. }, Widget::Field { text: words, tone, .. }) => {
            if was != words {
                ui.send_sync(handle, TextMessage::Text(words.clone()));
                // A field stays scrolled to the end of a longer text, and then looks empty.
                if let Some(field) = ui[handle].cast_mut::<TextBox>() {
                    field.view_position.set_value_silent(Default::default());
                }
            }
            if had != tone {
                ui.send(handle, WidgetMessage::Foreground(tone.brush(ui.style())));
            }
        }
        (Widget::Line { is_selected: was }, &Widget::Line { is_selected })
            if *was != is_selected =>
        {
            ui.send(handle, DecoratorMessage::Select(is_selected));
        }
        (Widget::Check(was), &Widget::Check(is_checked)) if *was != is_checked => {
            ui.send_sync(handle, CheckBoxMessage::Check(Some(is_checked)));
        }
        (Widget::Choice { chosen: was, .. }, &Widget::Choice { chosen, .. }) if *was != chosen => {
            ui.send_sync(handle, DropdownListMessage::Selection(chosen));
        }
        (Widget::Slider { value: was, most: had }, Widget::Slider { value, most })
            if (was, had) != (value, most) =>
        {
            let messages =
                [ScrollBarMessage::MaxValue(*most as f32), ScrollBarMessage::Value(*value as f32)];
            ui.send_sync_many(handle, messages);
        }
        (Widget::Image(was), Widget::Image(texture)) if was != texture => {
            ui.send(handle, ImageMessage::Texture(texture.clone()));
        }
        (Widget::Sketch(was), Widget::Sketch(sketch)) if was != sketch => {
            if let Some(canvas) = ui[handle].cast_mut::<Canvas>() {
                canvas.show(sketch);
            }
        }
        _ => {}
    }
    if matches!(new.widget, Widget::Picture { .. })
        || (&old.name, &old.cargo) != (&new.name, &new.cargo)
    {
        refresh(handle, new, ui);
    }
}

/// Sets what needs no message.
fn refresh<S>(handle: Handle<UiNode>, view: &View<S>, ui: &mut UserInterface) {
    let widget = &mut ui[handle];
    widget.set_name(if view.name.is_empty() {
        String::new()
    } else {
        format!("{NAMED}{}", view.name)
    });
    widget.allow_drag.set_value_silent(view.cargo.is_some());
    widget.user_data = view.cargo.clone().map(|file| Arc::new(Mutex::new(file)) as _);
    if let (Widget::Picture { picture, skin, scale, says }, Some(panel)) =
        (&view.widget, widget.cast_mut::<Panel>())
    {
        panel.text.set_value_silent(says.clone());
        panel.show(picture.clone(), skin, *scale);
    }
}
