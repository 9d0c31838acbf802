//! Tells which files of the data folder have changed, once a burst of saving is over.

use fyrox::core::{
    log::Log,
    notify::{self, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _},
    parking_lot::Mutex,
};
use rummage_sim::content::is_hidden;
use std::{
    collections::BTreeSet,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

/// A text editor empties a file before it fills it, and a rename writes many files.
const QUIET: Duration = Duration::from_millis(80);

/// The paths, and when the last of them changed.
type Burst = (BTreeSet<PathBuf>, Instant);

pub struct Watcher {
    burst: Arc<Mutex<Option<Burst>>>,
    _watching: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Follows the files with one of these `endings`, and folders.
    pub fn new(data: &Path, endings: &'static [&str]) -> Self {
        let burst = Arc::<Mutex<Option<Burst>>>::default();
        let shared = burst.clone();
        let matters = move |path: &PathBuf| {
            let is_wanted =
                |own: &_| endings.iter().any(|ending| OsStr::new(ending).eq_ignore_ascii_case(own));
            !is_hidden(path) && path.extension().map_or(!path.is_file(), is_wanted)
        };
        let note = move |event: notify::Result<Event>| {
            // Loading the files is reported too.
            let changes =
                event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            for path in changes.flat_map(|event| event.paths).filter(matters) {
                let mut burst = shared.lock();
                let (paths, last) = burst.get_or_insert_with(|| (BTreeSet::new(), Instant::now()));
                paths.insert(path);
                *last = Instant::now();
            }
        };
        let watching = notify::recommended_watcher(note)
            .and_then(|mut watcher| watcher.watch(data, RecursiveMode::Recursive).map(|()| watcher))
            .map_err(|error| {
                Log::warn(format!("{}: changes will not be noticed: {error}", data.display()))
            });
        Self { burst, _watching: watching.ok() }
    }

    pub fn has_news(&self) -> bool {
        self.burst.lock().is_some()
    }

    /// What has changed since the last call, or nothing while files are still changing.
    pub fn take_changes(&self) -> BTreeSet<PathBuf> {
        let burst = self.burst.lock().take_if(|(_, last)| last.elapsed() >= QUIET);
        burst.map(|(paths, _)| paths).unwrap_or_default()
    }
}
