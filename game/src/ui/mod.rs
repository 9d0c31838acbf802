//! The game's UI, in fyrox-ui.
//!
//! fyrox-ui makes a draw call for every border and line of text. So a whole window, with its frame,
//! text and items, is painted into one [`Picture`] from one atlas and shown by one [`Panel`].

mod board;
mod card;
mod console;
mod container;
mod crafting;
mod desk;
mod field;
pub mod gauges;
mod hud;
mod miniature;
mod panel;
mod picture;
mod skin;
mod staging;
mod strokes;
mod title;

pub use board::{Answer, Board, Heading, Layout, Line};
pub use card::{Card, Row};
pub use console::Console;
pub use container::{ContainerView, Lying, Marks};
pub use crafting::{CraftingView, recipe_card};
pub use desk::{Aim, Click, Desk, Menu, View};
pub use field::Field;
pub use hud::{Easel, Hud};
pub use panel::Panel;
pub use picture::Picture;
pub use skin::{Ink, Skin};

use rummage_sim::items::ItemKey;

/// A place or a size in UI pixels, each of which is a whole number of window pixels wide.
pub type Point = fyrox::core::algebra::Vector2<i32>;
pub type Area = fyrox::core::math::Rect<i32>;

/// What the pointer can be on in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Close,
    Item(ItemKey),
    Floor,
    Button(usize),
    /// A line of the crafting list.
    Recipe(usize),
    /// Anything else, by which the window is moved.
    Handle,
}

pub fn middle(area: Area) -> Point {
    area.position + area.size / 2
}

pub fn at_origin(size: Point) -> Area {
    Area { position: Point::zeros(), size }
}

/// Whether `point` is one of the pixels of `area`. The engine's own test counts the far edges too.
fn covers(area: Area, point: Point) -> bool {
    (area.x()..area.x() + area.w()).contains(&point.x)
        && (area.y()..area.y() + area.h()).contains(&point.y)
}
