//! Loads changed content on another thread, so that the game never waits for it.

use super::{news::MOST_LINES, running::Running};
use crate::{Assets, Project, Watcher};
use rummage_sim::content::{Content, Flaw, Library, Problems, Review};
use std::{
    path::PathBuf,
    sync::Arc,
    thread::{self, JoinHandle},
};

pub struct Reloader {
    data: PathBuf,
    watcher: Watcher,
    /// Whether to load again, whatever the watcher says.
    pub is_wanted: bool,
    loading: Option<JoinHandle<Result<Assets, Problems>>>,
}

impl Reloader {
    pub fn new(project: &Project) -> Self {
        let watcher = Watcher::new(project.data(), &["toml", "png"]);
        Self { data: project.data().into(), watcher, is_wanted: false, loading: None }
    }

    /// Returns what is to replace `current`, or why nothing can, once for each change.
    pub fn poll(&mut self, current: &Arc<Content>) -> Option<Result<Assets, Problems>> {
        self.is_wanted |= !self.watcher.take_changes().is_empty();
        let loaded = self.loading.take_if(|loading| loading.is_finished());
        if self.loading.is_none() && std::mem::take(&mut self.is_wanted) {
            let (data, current) = (self.data.clone(), current.clone());
            self.loading = Some(thread::spawn(move || load(&Library::read(&data)?, &current)));
        }
        loaded.map(|loaded| loaded.join().expect("bad content is a problem, not a panic"))
    }
}

impl Running {
    /// Goes on with changed content, if there is any. If it has problems, the game stays as it is.
    pub(super) fn reload(&mut self) {
        let loaded = self.reloader.as_mut().and_then(|reloader| reloader.poll(self.game.content()));
        let (Some(loaded), data) = (loaded, self.project.data()) else { return };
        match loaded {
            Ok(assets) => {
                (self.skin, self.assets) = (assets.skin.clone(), assets);
                self.desk.reskin(self.skin.clone());
                self.game.reload(self.assets.content.clone());
                self.react();
            }
            Err(problems) => {
                eprintln!("{problems}");
                let first =
                    problems.0.iter().take(MOST_LINES).map(|problem| problem.seen_from(data));
                self.announce(
                    first.fold("Not reloaded".into(), |text, problem| format!("{text}\n{problem}")),
                );
            }
        }
    }
}

/// More impossible rules than before are taken for an edit that is half done.
fn load(library: &Library, current: &Content) -> Result<Assets, Problems> {
    let assets = Assets::build(library, None)?;
    let [mut flaws, known] =
        [&*assets.content, current].map(|content| Review::of(content).impossible());
    if flaws.len() <= known.len() {
        return Ok(assets);
    }
    flaws.retain(|flaw| !known.contains(flaw));
    Err(Problems(Flaw::locate(flaws, library)))
}
