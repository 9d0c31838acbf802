//! A list of pieces of the UI atlas, laid out in UI pixels.

use super::{Area, Ink, Point, Skin};
use fyrox::core::color::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    pub from: Area,
    pub to: Point,
    pub colour: Color,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub size: Point,
    /// From the back to the front.
    pub(super) stamps: Vec<Stamp>,
}

impl Picture {
    pub fn new(size: Point) -> Self {
        Self { size, stamps: Vec::new() }
    }

    /// Draws the part `from` of the atlas, multiplied by `colour`, with its top left corner at `to`.
    pub fn stamp(&mut self, from: Area, to: Point, colour: Color) {
        self.stamps.push(Stamp { from, to, colour });
    }

    /// An item's icon over its own shadow, which lies `lift` pixels lower.
    pub fn icon(&mut self, from: Area, to: Point, lift: i32) {
        self.stamp(from, to + Point::new(lift / 2, lift), Color::from_rgba(0, 0, 0, 90));
        self.stamp(from, to, Color::WHITE);
    }

    pub fn text(&mut self, skin: &Skin, text: &str, at: Point, ink: Ink) {
        for (ink, mut pen) in [(Ink::Shadow, at + Point::y()), (ink, at)] {
            for glyph in skin.glyphs(text) {
                self.stamp(glyph, pen, skin.colour(ink));
                pen.x += glyph.w() + 1;
            }
        }
    }

    /// Fills `area` with a nine-slice whose border is a sixth of its side. The middle is repeated,
    /// never stretched, so that every pixel stays the same size.
    pub fn frame(&mut self, from: Area, area: Area) {
        let spans = |axis: usize| {
            let (start, length, wanted) = (from.position[axis], from.size[axis], area.size[axis]);
            let border = (length / 6).min(wanted / 2);
            let middle = length - 2 * border;
            let repeats = (border..wanted - border)
                .step_by(middle as usize)
                .map(move |at| (start + border, at, middle.min(wanted - border - at)));
            [(start, 0, border), (start + length - border, wanted - border, border)]
                .into_iter()
                .chain(repeats)
        };
        for (top, y, height) in spans(1) {
            for (left, x, width) in spans(0) {
                self.stamp(
                    Area::new(left, top, width, height),
                    area.position + Point::new(x, y),
                    Color::WHITE,
                );
            }
        }
    }
}
