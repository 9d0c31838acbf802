//! The game's UI, in fyrox-ui.
//!
//! fyrox-ui makes a draw call for every border and line of text. So a whole window, with its frame,
//! text and items, is painted into one [`Picture`] from one atlas and shown by one [`Panel`].

mod card;
mod container;
mod desk;
mod hud;
mod panel;
mod picture;
mod skin;

pub use card::{Card, Row};
pub use container::{ContainerView, Part};
pub use desk::{Desk, Outcome};
pub use hud::Hud;
pub use panel::Panel;
pub use picture::Picture;
pub use skin::{Ink, Skin};

/// A place or a size in UI pixels, each of which is a whole number of window pixels wide.
pub type Point = fyrox::core::algebra::Vector2<i32>;
pub type Area = fyrox::core::math::Rect<i32>;

/// Whether `point` is one of the pixels of `area`. The engine's own test counts the far edges too.
fn covers(area: Area, point: Point) -> bool {
    (area.x()..area.x() + area.w()).contains(&point.x)
        && (area.y()..area.y() + area.h()).contains(&point.y)
}
