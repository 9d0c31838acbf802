//! Rummage on Fyrox: the scripts that designers attach, and the views of the simulation.
//!
//! The editor and the executor share all of it but [`play`].

mod assets;
pub mod atlas;
pub mod level;
mod logging;
pub mod monitor;
pub mod play;
mod project;
pub mod puppet;
pub mod render;
pub mod scenery;
pub mod sight;
pub mod sound;
pub mod stream;
pub mod ui;
mod watcher;

pub use assets::Assets;
pub use logging::run_logged;
pub use project::{Project, open_display};
pub use watcher::Watcher;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

/// Teaches the engine our scripts and widgets, so that scenes which hold them can load.
#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Rummage;

impl Plugin for Rummage {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context
            .serialization_context
            .script_constructors
            .add::<level::Level>("Level")
            .add::<level::PlayerStart>("Player Start")
            .add::<level::Container>("Container")
            .add::<level::Landscape>("Landscape")
            .add::<level::PickUp>("Pick-up")
            .add::<level::LevelExit>("Exit")
            .add::<level::Clearing>("Clearing")
            .add::<level::LogCabin>("Log Cabin")
            .add::<level::Fire>("Fire")
            .add::<level::NormalThief>("Normal Thief")
            .add::<level::Performer>("Performer")
            .add::<level::MeshTerrain>("Mesh Terrain");
        context.resource_manager.add_loader(level::TerrainLoader);
        context.widget_constructors.add::<ui::Panel>();
        Ok(())
    }
}
