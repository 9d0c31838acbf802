//! A list of pieces of the UI atlas, laid out in UI pixels.

use super::{
    Area, Ink, Point, Skin,
    skin::{CARD, FILL},
};
use fyrox::{core::color::Color, resource::texture::TextureResource};

pub(super) const SHADOW: Color = Color::from_rgba(0, 0, 0, 90);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    pub from: Area,
    pub to: Area,
    pub colour: Color,
    /// Whether only the image's shape is drawn, in `colour` alone.
    pub is_solid: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub size: Point,
    /// From the back to the front.
    pub(super) stamps: Vec<Stamp>,
    /// Images that are not in the atlas. They lie over the rest, and each costs a draw call.
    pub(super) photos: Vec<(Area, TextureResource)>,
}

impl Picture {
    pub fn new(size: Point) -> Self {
        Self { size, ..Self::default() }
    }

    /// A window with a title around one image. Returns where that lies too.
    pub fn of_photo(skin: &Skin, title: &str, photo: TextureResource, size: Point) -> (Self, Area) {
        let area = Area { position: Point::new(3, super::title::height(skin)), size };
        let mut picture = Self::new(area.right_bottom_corner().add_scalar(3));
        picture.frame(skin.atlas.place(CARD), super::at_origin(picture.size));
        picture.text(skin, title, super::card::PADDING, Ink::Accent);
        picture.photos.push((area, photo));
        (picture, area)
    }

    /// Draws `other` with each of its pixels `scale` wide.
    pub fn enlarged(&mut self, other: Self, at: Point, scale: i32) {
        let enlarge = |to: Area| Area { position: at + to.position * scale, size: to.size * scale };
        self.stamps
            .extend(other.stamps.iter().map(|stamp| Stamp { to: enlarge(stamp.to), ..*stamp }));
    }

    /// Draws the part `from` of the atlas, multiplied by `colour`, with its top left corner at `to`.
    pub fn stamp(&mut self, from: Area, to: Point, colour: Color) {
        let to = Area { position: to, size: from.size };
        self.stamps.push(Stamp { from, to, colour, is_solid: false });
    }

    pub fn fill(&mut self, skin: &Skin, to: Area, colour: Color) {
        self.stamps.push(Stamp { from: skin.atlas.place(FILL), to, colour, is_solid: false });
    }

    /// A line one pixel wide around the inside of `area`.
    pub fn border(&mut self, skin: &Skin, area: Area, colour: Color) {
        let (x, y, w, h) = (area.x(), area.y(), area.w(), area.h());
        for (x, y, w, h) in [(x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)]
        {
            self.fill(skin, Area::new(x, y, w, h), colour);
        }
    }

    /// A line around the shape of the icon that is about to be drawn at `to`.
    pub fn outline(&mut self, from: Area, to: Point, colour: Color) {
        for step in [Point::x(), -Point::x(), Point::y(), -Point::y()] {
            let to = Area { position: to + step, size: from.size };
            self.stamps.push(Stamp { from, to, colour, is_solid: true });
        }
    }

    /// Text that can be read over anything.
    pub fn badge(&mut self, skin: &Skin, text: &str, at: Point) {
        for step in [Point::x(), -Point::x(), -Point::y()] {
            self.letters(skin, text, at + step, Ink::Shadow);
        }
        self.text(skin, text, at, Ink::Plain);
    }

    /// An item's icon over its own shadow, which lies `lift` pixels lower.
    pub fn icon(&mut self, from: Area, to: Point, lift: i32) {
        self.stamp(from, to + Point::new(lift / 2, lift), SHADOW);
        self.stamp(from, to, Color::WHITE);
    }

    pub fn text(&mut self, skin: &Skin, text: &str, at: Point, ink: Ink) {
        self.letters(skin, text, at + Point::y(), Ink::Shadow);
        self.letters(skin, text, at, ink);
    }

    fn letters(&mut self, skin: &Skin, text: &str, mut pen: Point, ink: Ink) {
        for glyph in skin.glyphs(text) {
            self.stamp(glyph, pen, skin.colour(ink));
            pen.x += glyph.w() + 1;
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
