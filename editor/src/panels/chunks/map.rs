//! The chunk map, with x to the right and z down.

use super::{
    Chunks, Source,
    chart::{self, Pen},
};
use crate::{
    panels::{Studio, View},
    view::{Pointer, Sketch, Tone, row, sketch, text},
};
use fyrox::core::{algebra::Vector2, color::Color};
use rummage::ui::Point;
use rummage_sim::world::{LevelId, MAX_METRES, Position};

pub const GROUND: Color = Color::opaque(24, 25, 28);
const ZOOM_A_NOTCH: f64 = 1.25;
/// In pixels. A shorter drag is a click, and a press this near to the probe takes hold of it.
const CLICK_SLOP: i32 = 4;
const PROBE_GRIP: f64 = 10.0;

pub struct Map {
    /// The x and z in the middle, unless that is wherever the player is.
    middle: Option<Vector2<f64>>,
    pixels_a_metre: f64,
    pointer: Point,
    grip: Option<Grip>,
}

#[derive(Clone, Copy)]
enum Grip {
    /// It has not moved far from this pixel.
    Pressed(Point),
    /// This place stays under the pointer.
    Land(Vector2<f64>),
    Probe,
}

impl Default for Map {
    fn default() -> Self {
        Self { middle: None, pixels_a_metre: 2.0, pointer: Point::zeros(), grip: None }
    }
}

impl Map {
    pub fn follow_player(&mut self) {
        self.middle = None;
    }

    pub fn is_following(&self) -> bool {
        self.middle.is_none()
    }
}

impl Chunks {
    fn map_middle(&self) -> Vector2<f64> {
        self.map.middle.or(self.moment().map(|moment| moment.player.xz())).unwrap_or_default()
    }

    fn place_at(&self, pixel: Point, size: Vector2<f64>) -> Vector2<f64> {
        let place = self.map_middle() + (pixel.cast() - size / 2.0) / self.map.pixels_a_metre;
        place.map(|metres| metres.clamp(-MAX_METRES, MAX_METRES))
    }

    fn keep_under_pointer(&mut self, place: Vector2<f64>, size: Vector2<f64>) {
        let from_middle = (self.map.pointer.cast() - size / 2.0) / self.map.pixels_a_metre;
        self.map.middle = Some(place - from_middle);
    }

    fn point_at_map(&mut self, what: Pointer, pixel: Point, size: Vector2<f64>) {
        self.map.pointer = pixel;
        let place = self.place_at(pixel, size);
        let probe = self.probe.filter(|_| self.source == Source::Editor);
        let is_in_reach =
            |it: Vector2<f64>| (it - place).norm() * self.map.pixels_a_metre < PROBE_GRIP;
        match (what, self.map.grip) {
            (Pointer::Down, _) if probe.is_some_and(is_in_reach) => {
                (self.map.middle, self.map.grip) = (Some(self.map_middle()), Some(Grip::Probe));
                self.resume();
            }
            (Pointer::Down, _) => self.map.grip = Some(Grip::Pressed(pixel)),
            (Pointer::Moved, Some(Grip::Probe)) => self.probe = Some(place),
            (Pointer::Moved, Some(Grip::Land(held))) => self.keep_under_pointer(held, size),
            (Pointer::Moved, Some(Grip::Pressed(at))) if (pixel - at).abs().max() > CLICK_SLOP => {
                self.map.grip = Some(Grip::Land(self.place_at(at, size)));
                self.point_at_map(what, pixel, size);
            }
            (Pointer::Up, Some(Grip::Pressed(_))) => {
                let at = Position::at(LevelId(0), place.insert_row(1, 0.0)).map(|it| it.chunk);
                (self.chunk, self.map.grip) = (at.filter(|at| self.chunk != Some(*at)), None);
            }
            (Pointer::Up, _) => self.map.grip = None,
            _ => {}
        }
    }

    fn zoom_map(&mut self, notches: f32, size: Vector2<f64>) {
        let place = self.place_at(self.map.pointer, size);
        let scale = self.map.pixels_a_metre * ZOOM_A_NOTCH.powf(notches.into());
        self.map.pixels_a_metre = scale.clamp(0.3, 12.0);
        if !self.map.is_following() {
            self.keep_under_pointer(place, size);
        }
    }
}

pub fn view(chunks: &Chunks, size: [f32; 2]) -> View {
    let mut map = Sketch::on(GROUND, size);
    let (scale, middle) = (chunks.map.pixels_a_metre as f32, (map.size / 2.0).push(0.0));
    if let Some(moment) = chunks.moment() {
        let pen = Pen { origin: chunks.map_middle(), pixel: 1.0 / scale, opacity: 1.0 };
        let mut drawn = chart::draw(chunks, moment, &pen);
        chart::add_eye(&mut drawn, moment, &pen);
        let corners = drawn.corners.into_iter();
        map.corners.extend(corners.map(|(point, colour)| (middle + point * scale, colour)));
    }
    let size = map.size.cast();
    sketch(map)
        .named("chunks.map")
        .on_pointer(move |studio: &mut Studio, what, at| studio.chunks.point_at_map(what, at, size))
        .on_wheel(move |studio: &mut Studio, notches| studio.chunks.zoom_map(notches, size))
}

pub fn legend() -> View {
    let looks = chart::STATES.map(chart::look_of).into_iter().chain([("changed", chart::CHANGED)]);
    row(looks.flat_map(|(name, colour)| {
        let swatch = sketch(Sketch::on(colour, [1.0; 2])).height(10.0).indented(4.0);
        [swatch.sized(14.0), text(name, Tone::Faint)]
    }))
}
