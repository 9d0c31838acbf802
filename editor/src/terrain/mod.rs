//! Imports and bakes mesh terrain. Nothing here needs a window: the Terrain panel and the command
//! line run the same jobs.

mod bake;
mod build;
mod clean;
pub mod command_line;
mod former;
mod import;
mod level;
mod progress;
pub mod raster;
mod read;
mod simplify;
mod soup;

pub use bake::Bakery;
pub use former::Former;
pub use import::{Imported, Options, Origin, Report};
pub use level::{terrain_node, unused_file};
pub use progress::{Job, Progress};
pub use read::EXTENSIONS;

/// The cause of a failure, in words that follow a file's name.
type Outcome<T = ()> = Result<T, String>;
