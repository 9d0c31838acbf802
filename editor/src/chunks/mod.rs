//! What the chunk panels know: recordings of a streamer, and the incidents in them.

mod file;
mod incidents;
mod recording;
#[cfg(test)]
mod tests;

pub use file::EXTENSION;
pub use incidents::Incident;
pub use recording::{Eye, Recording};
