//! What the level tools know of cabins, prefabs and level files. Nothing here knows of widgets.

pub mod carpentry;
pub mod files;
mod offer;
mod portrait;

pub use offer::{Offer, Shelf};
pub use portrait::prop_portrait;
