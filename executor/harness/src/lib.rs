//! Drives Rummage's real windows with a real pointer and keys, for tests.
//!
//! Each test gets its own copy of the data folder and its own X display, and waits for a state,
//! never for a time.

mod app;
mod display;
mod generated;
mod meshes;
mod sandbox;

pub use app::{App, Pixel, faults_in, pixel};
pub use display::Display;
pub use meshes::Mesh;
pub use sandbox::{Sandbox, shipped_data};

use std::{
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

/// Long enough for a busy machine with no GPU. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer, or gives up.
pub fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match ask() {
            None if start.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(20)),
            answer => return answer,
        }
    }
}

/// A process that does not outlive its test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Politely, so that an X server removes its socket.
            let _ = Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).status();
            let _ = self.0.wait();
        }
    }
}
