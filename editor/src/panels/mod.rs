//! The designer's panels. Each is a function from the [`Studio`] to a view, and each handler in
//! a view changes the studio. What only the editor can do is left in it as a [`Request`].

pub mod balance;
pub mod browser;
pub mod chunks;
mod controls;
pub mod dialog;
pub mod form;
mod icons;
pub mod inventory;
pub mod level;
mod listing;
mod odds;
pub mod picker;
pub mod problems;
mod shelf;
mod studio;
pub mod terrain;
pub mod test_bench;

pub use icons::thumbnail;
pub use studio::{Request, Step, Studio};

pub type View = crate::view::View<Studio>;

/// Such as "1 use" or "3 uses".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
