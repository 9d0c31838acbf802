//! The one widget that the game adds to fyrox-ui.

use super::{Area, Card, Ink, Picture, Point, Skin};
use fyrox::{
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    resource::texture::TextureResource,
};
use fyrox_ui::{
    BuildContext, Control, UiNode, UserInterface,
    brush::Brush,
    core::{
        algebra::Vector2, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    define_widget_deref,
    draw::{CommandTexture, Draw, DrawingContext, Vertex},
    message::UiMessage,
    widget::{Widget, WidgetBuilder},
};
use std::sync::Arc;

/// Shows a [`Picture`] in one draw call, however much is in it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4130")]
#[reflect(derived_type = "UiNode")]
pub struct Panel {
    widget: Widget,
    /// What it says, on a card in the game's font, unless the game has something else to show.
    pub text: InheritableVariable<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    shown: Option<Shown>,
}

#[derive(Clone, Debug)]
struct Shown {
    picture: Picture,
    skin: Arc<Skin>,
    scale: f32,
}

define_widget_deref!(Panel);

impl Panel {
    pub fn build(widget: WidgetBuilder, text: &str, ctx: &mut BuildContext) -> Handle<Self> {
        ctx.add(Self { widget: widget.build(ctx), text: text.to_owned().into(), shown: None })
    }

    pub fn all_in(ui: &UserInterface) -> Vec<Handle<Self>> {
        let panels = ui.nodes().pair_iter().filter(|(_, node)| node.cast::<Self>().is_some());
        panels.map(|(handle, _)| handle.to_variant()).collect()
    }

    /// Shows `picture` with each of its pixels `scale` window pixels wide.
    pub fn show(&mut self, picture: Picture, skin: &Arc<Skin>, scale: f32) {
        if !self.shown.as_ref().is_some_and(|old| {
            old.picture == picture && old.scale == scale && Arc::ptr_eq(&old.skin, skin)
        }) {
            self.shown = Some(Shown { picture, skin: skin.clone(), scale });
            self.invalidate_layout();
            self.invalidate_visual();
        }
    }

    /// In UI pixels, unless it shows nothing.
    pub fn shown_size(&self) -> Option<Point> {
        Some(self.shown.as_ref()?.picture.size).filter(|size| size.min() > 0)
    }

    pub fn show_own_text(&mut self, skin: &Arc<Skin>, scale: f32) {
        self.show(Card::of_text(skin, &self.text, Ink::Faint).paint(skin), skin, scale);
    }
}

impl ConstructorProvider<UiNode, UserInterface> for Panel {
    fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
        GraphNodeConstructor::new::<Self>()
            .with_variant("Panel", |ui| {
                Self::build(WidgetBuilder::new().with_name("Panel"), "Text", &mut ui.build_ctx())
                    .to_base()
                    .into()
            })
            .with_group("Rummage")
    }
}

impl Control for Panel {
    fn measure_override(&self, _: &UserInterface, _: Vector2<f32>) -> Vector2<f32> {
        self.shown
            .as_ref()
            .map_or(Vector2::zeros(), |shown| shown.picture.size.cast() * shown.scale)
    }

    fn draw(&self, context: &mut DrawingContext) {
        let Some(Shown { picture, skin, scale }) = &self.shown else { return };
        let commit = |context: &mut DrawingContext, texture: &TextureResource| {
            let (brush, texture) =
                (Brush::Solid(Color::WHITE), CommandTexture::Texture(texture.clone()));
            context.commit(self.clip_bounds(), brush, texture, &skin.material, None);
        };
        for stamp in &picture.stamps {
            // See `data/shaders/panel.ron`.
            let solid = Vector2::x() * 2.0 * f32::from(stamp.is_solid);
            let uv = |which| skin.atlas.uv(corner(stamp.from, which)) + solid;
            push_quad(context, stamp.to, *scale, stamp.colour, uv);
        }
        commit(context, &skin.atlas.texture);
        for (place, photo) in &picture.photos {
            push_quad(context, *place, *scale, Color::WHITE, Point::cast);
            commit(context, photo);
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// `which` has a 1 for the right or the bottom, and a 0 for the left or the top.
fn corner(area: Area, which: Point) -> Vector2<f32> {
    (area.position + area.size.component_mul(&which)).cast()
}

fn push_quad(
    context: &mut DrawingContext,
    to: Area,
    scale: f32,
    color: Color,
    uv: impl Fn(Point) -> Vector2<f32>,
) {
    let first = context.last_vertex_index();
    for which in [[0, 0], [1, 0], [1, 1], [0, 1]].map(Point::from) {
        context.push_vertex_raw(Vertex {
            pos: corner(to, which) * scale,
            tex_coord: uv(which),
            color,
        });
    }
    context.push_triangle(first, first + 1, first + 2);
    context.push_triangle(first, first + 2, first + 3);
}
