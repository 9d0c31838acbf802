//! The bar at the top of a window.

use super::{
    Area, Ink, Picture, Point, Skin,
    card::PADDING,
    middle,
    skin::{CARD, CLOSE},
};

pub fn height(skin: &Skin) -> i32 {
    skin.line_height + 2 * PADDING.y
}

pub fn close_button(skin: &Skin, window: Point) -> Area {
    Area::new(window.x - height(skin), 0, height(skin), height(skin))
}

/// A long title is cut short.
pub fn paint(picture: &mut Picture, skin: &Skin, title: &str, is_closing: bool) {
    let button = close_button(skin, picture.size);
    picture.frame(skin.atlas.place(CARD), Area::new(0, 0, picture.size.x, button.h()));
    picture.text(skin, skin.fitting(title, button.x() - PADDING.x + 2), PADDING, Ink::Accent);
    let (cross, ink) = (skin.atlas.place(CLOSE), if is_closing { Ink::Accent } else { Ink::Plain });
    picture.stamp(cross, middle(button) - cross.size / 2, skin.colour(ink));
}
