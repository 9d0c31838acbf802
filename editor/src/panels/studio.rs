//! All that the panels show, and the one way in which they change a file.

use super::{
    balance::Balance,
    browser::Browser,
    chunks::Chunks,
    dialog::Dialog,
    form::FormState,
    icons::Thumbnails,
    inventory::{Inventory, Restock},
    level::{self, LevelDesk},
    picker::Picker,
    terrain::{TerrainDesk, Wish},
    test_bench::TestBench,
};
use crate::{
    audit::Report,
    content::{Change, Document, Sheet, Store, Target, scenes},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use rummage::{Assets, Project, level::Loader};
use rummage_sim::content::{Content, Problem, Section};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

/// One edit, which is one step of undo.
#[derive(Debug)]
pub struct Step {
    pub name: String,
    pub changes: Vec<Change>,
    /// From and to. Scenes are searched afresh each way, since they may be saved in between.
    pub rename: Option<[Target; 2]>,
}

pub enum Request {
    /// Puts a step that has been made on the command stack, and selects a file with it.
    Remember(Rc<Step>, Option<PathBuf>),
    Select(PathBuf),
    /// Opens a scene, and selects one of its nodes.
    Visit(PathBuf, Handle<Node>),
    Restock(Restock),
    RenameInOpenScenes(Target, String),
    /// Hands the Inspector's field the id that was picked for it.
    Picked(Handle<fyrox::gui::UiNode>, String),
    /// Turns the viewport's camera on a place in the level.
    LookAt(Vector3<f64>),
    /// Makes a drag in the viewport move the probe, or do what it did before.
    UseProbeTool(bool),
    Terrain(Wish),
    Level(level::Wish),
    /// Asks where to save the recording that the chunk panels show, or which one to open.
    ChooseRecording {
        is_to_save: bool,
    },
}

pub struct Studio {
    pub project: Project,
    pub store: Store,
    pub report: Report,
    /// The selected definition.
    pub sheet: Option<Rc<Sheet>>,
    pub browser: Browser,
    pub form: FormState,
    pub bench: TestBench,
    pub balance: Balance,
    pub chunks: Chunks,
    pub terrain: TerrainDesk,
    pub level: LevelDesk,
    pub inventory: Option<Inventory>,
    /// The first line in view in the Problems panel.
    pub first_problem: usize,
    pub shows_notes: bool,
    pub picker: Option<Picker>,
    pub dialog: Option<Dialog>,
    pub requests: Vec<Request>,
    pub(super) thumbnails: Thumbnails,
    loader: Loader,
}

impl Studio {
    pub fn open(project: Project, loader: Loader) -> Result<Self, Problem> {
        Ok(Self {
            store: Store::open(project.data())?,
            report: Report::default(),
            sheet: None,
            browser: Browser::default(),
            form: FormState::default(),
            bench: TestBench::default(),
            balance: Balance::default(),
            chunks: Chunks::default(),
            terrain: TerrainDesk::default(),
            level: LevelDesk::default(),
            inventory: None,
            first_problem: 0,
            shows_notes: true,
            picker: None,
            dialog: None,
            requests: Vec::new(),
            thumbnails: Thumbnails::default(),
            project,
            loader,
        })
    }

    pub fn assets(&self) -> Option<&Assets> {
        self.report.assets.as_ref()
    }

    /// The last that was sound.
    pub fn content(&self) -> Option<&Content> {
        self.assets().map(|assets| &*assets.content)
    }

    pub fn selected(&self) -> Option<&Path> {
        self.sheet.as_ref().map(|sheet| sheet.file.as_path())
    }

    /// A file as messages name it.
    pub fn short<'a>(&self, file: &'a Path) -> &'a Path {
        let below = |folder: &Path| file.strip_prefix(folder).ok();
        below(self.store.library.folder()).or_else(|| below(self.project.data())).unwrap_or(file)
    }

    pub fn sheet_of(&self, file: &Path) -> Option<Rc<Sheet>> {
        Sheet::open(file, &self.store.library, &self.report.catalog).map(Rc::new)
    }

    /// Shows the definition in `file`, which the editor has selected, as the files have it now.
    pub fn follow_selection(&mut self, file: Option<&Path>) {
        let is_new = file != self.selected();
        self.sheet = file.and_then(|file| self.sheet_of(file));
        if is_new {
            self.form.leave(file);
            self.reveal_selection();
        }
        self.set_up_bench();
    }

    pub fn take_report(&mut self, report: Report) {
        let is_listed = |studio: &Self| {
            studio
                .sheet
                .as_ref()
                .is_some_and(|sheet| studio.report.catalog.get(&sheet.target).is_some())
        };
        let was_listed = is_listed(self);
        self.balance.forget_rows(&self.report.catalog);
        // A changed image makes new content too, if that is sound.
        let content = |it: &Report| it.assets.as_ref().map(|it| Arc::as_ptr(&it.content));
        if !report.is_sound || content(&report) != content(&self.report) {
            self.thumbnails = Thumbnails::default();
        }
        self.report = report;
        self.browser.list(&self.report.catalog);
        if !was_listed && is_listed(self) {
            self.reveal_selection();
        }
    }

    pub(super) fn reveal_selection(&mut self) {
        if let Some(sheet) = &self.sheet {
            self.browser.reveal(&sheet.target, &self.report.catalog);
        }
    }

    pub fn select(&mut self, file: &Path) {
        self.requests.push(Request::Select(file.into()));
    }

    /// Selects a definition, and scrolls to the field at the dotted `key`.
    pub fn go_to(&mut self, file: &Path, key: &str) {
        self.form.mark(file, key);
        self.select(file);
    }

    pub fn edit(&mut self, file: &Path, name: String, change: impl FnOnce(&mut Document)) {
        let change = self.store.rewrite(file, |text| Document::edit(text, change));
        self.commit(name, change.map(|change| vec![change]), None);
    }

    pub fn commit(
        &mut self,
        name: String,
        changes: Result<Vec<Change>, Problem>,
        select: Option<PathBuf>,
    ) {
        self.commit_step(changes.map(|changes| Step { name, changes, rename: None }), select);
    }

    pub fn commit_step(&mut self, step: Result<Step, Problem>, select: Option<PathBuf>) {
        match step {
            Ok(step) if step.changes.iter().all(|change| change.before == change.after) => {}
            Ok(step) if self.play(&step, true) => {
                self.requests.push(Request::Remember(step.into(), select))
            }
            Ok(_) => {}
            Err(problem) => self.complain("Nothing was changed", &[problem]),
        }
    }

    /// Makes a step or takes it back, and returns whether it could.
    pub fn play(&mut self, step: &Step, is_forwards: bool) -> bool {
        let applied = match is_forwards {
            true => self.store.apply(step.changes.iter().cloned()),
            false => self.store.apply(step.changes.iter().rev().map(Change::reversed)),
        };
        if let Err(problem) = applied {
            let title =
                format!("{} was not {}", step.name, if is_forwards { "done" } else { "undone" });
            self.complain(&title, &[problem]);
            return false;
        }
        self.chunks.notice = None;
        if let Some([old, new]) = &step.rename {
            let (old, new) = if is_forwards { (old, new) } else { (new, old) };
            self.rename_in_scenes(old, &new.id);
        }
        // The next edit may come before the next frame, and must start from this one.
        let selected = self.selected().map(Path::to_owned);
        self.sheet = selected.and_then(|file| self.sheet_of(&file));
        true
    }

    fn rename_in_scenes(&mut self, old: &Target, new: &str) {
        let mut problems = Vec::new();
        let files = scenes::all_in(self.project.data());
        for file in files.filter(|_| matches!(old.section, Section::Items | Section::Loot)) {
            let change = scenes::rename_in_file(&self.loader, &self.store, &file, old, new);
            problems.extend(change.and_then(|change| self.store.apply(change.into_iter())).err());
        }
        self.requests.push(Request::RenameInOpenScenes(old.clone(), new.into()));
        if !problems.is_empty() {
            self.complain(&format!("These may still say {}", old.id), &problems);
        }
    }

    pub fn complain(&mut self, title: &str, problems: &[Problem]) {
        let line = |problem: &Problem| {
            format!("{}: {}", self.short(&problem.file).display(), problem.cause)
        };
        self.dialog = Some(Dialog::saying(title, problems.iter().map(line).collect()));
    }
}
