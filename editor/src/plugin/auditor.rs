//! Runs the audit on another thread after each change, so that typing never waits for it.

use super::scene::{OpenScenes, current_file};
use crate::{
    audit::{Audit, Job, Report},
    content::Indexer,
    panels::Studio,
};
use fyroxed_base::Editor;
use rummage::{Project, Watcher, level::Loader};
use std::{
    collections::BTreeSet,
    path::PathBuf,
    thread::{self, JoinHandle},
};

const WATCHED: &[&str] = &["toml", "png", "rgs", "glb", "gltf", "fbx", "terrain"];

pub struct Auditor {
    watcher: Watcher,
    /// The audit is either here or in `running`.
    idle: Option<Audit>,
    running: Option<JoinHandle<(Audit, Report)>>,
    changed: BTreeSet<PathBuf>,
    /// The store's revision when the audit last began, and when the panels last heard of it.
    audited: Option<u64>,
    shown: u64,
}

impl Auditor {
    pub fn new(project: &Project, loader: Loader) -> Self {
        Self {
            watcher: Watcher::new(project.data(), WATCHED),
            idle: Some(Audit::new(project.clone(), loader, Some(Indexer::default()))),
            running: None,
            changed: BTreeSet::new(),
            audited: None,
            shown: 0,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.watcher.has_news() || !self.changed.is_empty()
    }

    /// Returns whether the studio has new files or a new report.
    pub fn follow(
        &mut self,
        editor: &Editor,
        studio: &mut Studio,
        scenes: &mut OpenScenes,
    ) -> bool {
        let changed = self.watcher.take_changes();
        if !changed.is_empty() {
            studio.store.reread(&changed);
            // The editor would otherwise keep a changed prefab until it next gets the focus.
            editor.engine.resource_manager.state().process_filesystem_events();
            // The store tells of content files itself, and only if their text is new.
            self.changed
                .extend(changed.into_iter().filter(|file| !studio.store.library.covers(file)));
        }
        let finished = self.running.take_if(|running| running.is_finished());
        let has_report = finished.is_some();
        if let Some(finished) = finished {
            let (audit, report) = finished.join().expect("bad content is a problem, not a panic");
            self.idle = Some(audit);
            studio.take_report(report);
        }
        let revision = studio.store.revision;
        let is_wanted =
            self.audited != Some(revision) || scenes.is_unaudited || !self.changed.is_empty();
        if let Some(mut audit) = self.idle.take_if(|_| is_wanted) {
            // The viewport waits for the first report, so that one leaves the walking to a second.
            let is_first = self.audited.is_none();
            scenes.is_unaudited = is_first;
            let job = Job {
                library: studio.store.library.clone(),
                is_library_new: self.audited.replace(revision) != Some(revision),
                changed: std::mem::take(&mut self.changed),
                open: scenes.facts.clone(),
                current: current_file(editor, &studio.project),
                may_walk: !is_first,
            };
            self.running = Some(thread::spawn(move || {
                let report = audit.run(job);
                (audit, report)
            }));
        }
        has_report | (std::mem::replace(&mut self.shown, revision) != revision)
    }
}
