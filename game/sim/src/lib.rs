//! The rules of Rummage, with no renderer, window or UI.
//!
//! Only [`Command`]s and fixed ticks change a [`Simulation`], and neither the wall clock nor hash
//! order reaches it, so a seed and a list of commands always replay to the same state.

mod command;
pub mod content;
pub mod crafting;
pub mod creatures;
pub mod items;
mod player;
pub mod save;
pub mod script;
mod simulation;
pub mod world;

pub use command::{Command, Event, Gait, Refusal};
pub use player::{Job, Player};
pub use simulation::{
    Bench, HOTBAR_SLOTS, MenuEntry, Placed, Reading, Simulation, Site, Statistics, TICK_SECONDS,
    Ways,
};
