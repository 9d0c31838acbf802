//! Maps, graphs and bars, as coloured triangles that cost one draw call however many they are.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{
        BuildContext, Control, UiNode, UserInterface,
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        message::{MouseButton, UiMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
    },
};
use std::sync::Arc;

/// A point's x goes right and its y down. Its z is a height, which only the viewport shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    pub size: Vector2<f32>,
    /// Three to a triangle, from the back to the front.
    pub corners: Vec<(Vector3<f32>, Color)>,
}

impl Sketch {
    /// The pointer only finds what is drawn, so it starts with a ground.
    pub fn on(ground: Color, size: [f32; 2]) -> Self {
        let mut sketch = Self { size: size.map(|side| side.max(1.0)).into(), corners: Vec::new() };
        sketch.rectangle([0.0; 2], size, ground);
        sketch
    }

    /// It must be convex.
    pub fn polygon(&mut self, points: &[Vector3<f32>], colour: Color) {
        for pair in points.windows(2).skip(1) {
            self.corners.extend([points[0], pair[0], pair[1]].map(|point| (point, colour)));
        }
    }

    pub fn rectangle(&mut self, [left, top]: [f32; 2], [right, bottom]: [f32; 2], colour: Color) {
        let points = [(left, top), (right, top), (right, bottom), (left, bottom)];
        self.polygon(&points.map(|(x, y)| Vector3::new(x, y, 0.0)), colour);
    }

    pub fn line(&mut self, from: Vector3<f32>, to: Vector3<f32>, width: f32, colour: Color) {
        let Some(along) = (to - from).xy().try_normalize(0.0) else { return };
        let side = Vector3::new(-along.y, along.x, 0.0) * width / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], colour);
    }

    pub fn outline(&mut self, points: &[Vector3<f32>], width: f32, colour: Color) {
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.line(*from, *to, width, colour);
        }
    }

    pub fn dot(&mut self, middle: Vector3<f32>, radius: f32, colour: Color) {
        let angles = (0..12).map(|step| (step as f32 * 30.0).to_radians());
        let rim = angles.map(|angle| middle + Vector3::new(angle.cos(), angle.sin(), 0.0) * radius);
        self.polygon(&Vec::from_iter(rim), colour);
    }
}

/// The widget that shows a sketch.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1f0b36-93a4-4f0e-b5d2-6e8a41c7d903")]
#[reflect(derived_type = "UiNode")]
pub(super) struct Canvas {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    sketch: Arc<Sketch>,
}

define_widget_deref!(Canvas);

impl Canvas {
    pub fn build(sketch: &Arc<Sketch>, ctx: &mut BuildContext) -> Handle<UiNode> {
        let widget = WidgetBuilder::new().build(ctx);
        ctx.add(Self { widget, sketch: sketch.clone() }).to_base()
    }

    pub fn show(&mut self, sketch: &Arc<Sketch>) {
        self.sketch = sketch.clone();
        self.invalidate_visual();
    }
}

impl Control for Canvas {
    fn draw(&self, context: &mut DrawingContext) {
        let scale = self.actual_local_size().component_div(&self.sketch.size);
        for triangle in self.sketch.corners.as_chunks::<3>().0 {
            let first = context.last_vertex_index();
            for &(point, color) in triangle {
                let pos = point.xy().component_mul(&scale);
                context.push_vertex_raw(Vertex { pos, tex_coord: Vector2::zeros(), color });
            }
            context.push_triangle(first, first + 1, first + 2);
        }
        let white = Brush::Solid(Color::WHITE);
        context.commit(self.clip_bounds(), white, CommandTexture::None, &self.material, None);
    }

    /// A drag that starts on it goes on beyond its edge.
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        match message.data() {
            Some(WidgetMessage::MouseDown { button: MouseButton::Left, .. }) => {
                ui.capture_mouse(self.handle);
            }
            Some(WidgetMessage::MouseUp { button: MouseButton::Left, .. }) => {
                ui.release_mouse_capture()
            }
            _ => {}
        }
    }
}
