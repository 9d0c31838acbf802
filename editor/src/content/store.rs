//! The content files as the editor has them. Each change goes to the disk at once, and one that
//! cannot is kept here and stays marked unsaved.

use atomic_write_file::AtomicWriteFile;
use rummage_sim::content::{Library, Problem, Source};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// What is in a file, if there is one.
pub type Bytes = Option<Vec<u8>>;

#[derive(Clone, Debug)]
pub struct Change {
    pub file: PathBuf,
    pub before: Bytes,
    pub after: Bytes,
}

pub struct Unsaved {
    /// From what the disk had when the first write failed.
    change: Change,
    pub cause: String,
}

pub struct Store {
    /// It has the unsaved changes too.
    pub library: Library,
    pub unsaved: BTreeMap<PathBuf, Unsaved>,
    /// Differs after any change to the library.
    pub revision: u64,
}

impl Change {
    pub fn reversed(&self) -> Self {
        Self { file: self.file.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// The same change to a file that now has `current`, unless that has changed in the same lines.
    pub(super) fn onto(&self, current: Bytes) -> Option<Self> {
        let after = match (&self.before, &current, &self.after) {
            _ if current == self.before || current == self.after => self.after.clone(),
            (Some(base), Some(theirs), Some(ours)) => {
                let merged = diffy::merge_bytes(base, theirs, ours).ok()?;
                // Both may have added the same key, on different lines.
                let is_toml = |bytes| toml::from_slice::<toml::Table>(bytes).is_ok();
                (is_toml(&merged) || !is_toml(theirs)).then_some(())?;
                Some(merged)
            }
            _ => return None,
        };
        Some(Self { file: self.file.clone(), before: current, after })
    }
}

impl Store {
    pub fn open(data: &Path) -> Result<Self, Problem> {
        Ok(Self { library: Library::read(data)?, unsaved: BTreeMap::new(), revision: 0 })
    }

    /// What `file` has now. The disk is asked, since a text editor may have saved a moment ago.
    pub fn read(&self, file: &Path) -> Result<Bytes, Problem> {
        match self.unsaved.get(file) {
            Some(unsaved) => Ok(unsaved.change.after.clone()),
            None => read_disk(file)
                .map_err(|error| Problem::in_file(file, format!("cannot be read: {error}"))),
        }
    }

    /// The change that gives an existing file the text that `rewrite` makes of its own.
    pub fn rewrite(
        &self,
        file: &Path,
        rewrite: impl FnOnce(&str) -> Result<String, String>,
    ) -> Result<Change, Problem> {
        let before = self.read(file)?.ok_or_else(|| Problem::in_file(file, "is gone"))?;
        let source = Source::of(file.into(), &before)?;
        let after = rewrite(source.text()).map_err(|cause| Problem::in_file(file, cause))?;
        Ok(Change { file: file.into(), before: Some(before), after: Some(after.into()) })
    }

    /// Makes all of `changes`, or none if one would undo what somebody else has done.
    pub fn apply(&mut self, changes: impl Iterator<Item = Change>) -> Result<(), Problem> {
        let carry = |change: Change| {
            let clash =
                || Problem::in_file(&change.file, "has since been changed in the same place");
            change.onto(self.read(&change.file)?).ok_or_else(clash)
        };
        let mut changes = changes.map(carry).collect::<Result<Vec<_>, _>>()?;
        for change in &mut changes {
            if let Some(waiting) = self.unsaved.remove(&change.file) {
                change.before = waiting.change.before;
            }
        }
        self.save_all(changes);
        Ok(())
    }

    pub fn save_again(&mut self) {
        let waiting = std::mem::take(&mut self.unsaved).into_values();
        self.save_all(waiting.map(|unsaved| unsaved.change).collect());
    }

    /// Goes back to what is on the disk.
    pub fn discard(&mut self) {
        let files = std::mem::take(&mut self.unsaved).into_keys().collect();
        self.reread(&files);
    }

    /// Nothing is deleted until all else is written, or a rename could lose its definition.
    fn save_all(&mut self, mut changes: Vec<Change>) {
        changes.sort_by_key(|change| change.after.is_none());
        let mut has_failed = false;
        for change in changes {
            let may_write = !has_failed || change.after.is_some();
            has_failed |= !self.save(change, may_write);
        }
    }

    /// Returns whether the disk has it now.
    fn save(&mut self, mut change: Change, may_write: bool) -> bool {
        let saved = read_disk(&change.file).and_then(|on_disk| {
            change = change
                .onto(on_disk)
                .ok_or(io::Error::other("it has been changed outside the editor"))?;
            if change.before == change.after {
                Ok(())
            } else if !may_write {
                Err(io::Error::other("it is kept until the other files are saved"))
            } else {
                write_disk(&change.file, &change.after)
            }
        });
        self.show(&change.file, &change.after);
        if let Err(error) = &saved {
            self.unsaved.insert(change.file.clone(), Unsaved { change, cause: error.to_string() });
        }
        saved.is_ok()
    }

    fn show(&mut self, file: &Path, bytes: &Bytes) {
        if self.library.covers(file) {
            self.take(file, bytes.as_ref().map(|bytes| Source::of(file.into(), bytes)));
        }
    }

    fn take(&mut self, file: &Path, reading: Option<Result<Source, Problem>>) {
        let same = |a: &Source, b: &Source| a.text() == b.text();
        match (self.library.get(file), &reading) {
            (Some(Ok(old)), Some(Ok(new))) if same(old, new) => {}
            (None, None) => {}
            _ => {
                self.library.put(file, reading);
                self.revision += 1;
            }
        }
    }

    /// Takes up what has happened to these files and folders.
    pub fn reread(&mut self, paths: &BTreeSet<PathBuf>) {
        /// With more, the watcher may have lost count.
        const MANY: usize = 1000;
        let is_folder =
            |path: &PathBuf| path.starts_with(self.library.folder()) && !self.library.covers(path);
        if paths.len() > MANY || paths.iter().any(is_folder) {
            if let Ok(library) = Library::read(self.library.data()) {
                (self.library, self.revision) = (library, self.revision + 1);
            }
            let unsaved = self.unsaved.values().map(|unsaved| unsaved.change.clone());
            for change in Vec::from_iter(unsaved) {
                self.show(&change.file, &change.after);
            }
            return;
        }
        for file in paths {
            if self.library.covers(file) && !self.unsaved.contains_key(file) {
                self.take(file, file.exists().then(|| Source::read(file.clone())));
            }
        }
    }
}

fn read_disk(file: &Path) -> io::Result<Bytes> {
    match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Writes a file whole or not at all. With no bytes, it is removed.
pub fn write_disk(file: &Path, bytes: &Bytes) -> io::Result<()> {
    // An atomic write replaces the file, so it would neither follow a link nor heed this flag.
    let target = file.canonicalize().unwrap_or_else(|_| file.into());
    let is_locked = |path: &Path| path.metadata().is_ok_and(|about| about.permissions().readonly());
    let folder = target.parent().unwrap_or(&target);
    // On Windows the flag of a folder means something else.
    if is_locked(&target) || cfg!(unix) && is_locked(folder) {
        return Err(io::Error::other("it or its folder is read-only"));
    }
    let Some(bytes) = bytes else { return fs::remove_file(file) };
    fs::create_dir_all(folder)?;
    let mut writer = AtomicWriteFile::open(&target)?;
    writer.write_all(bytes)?;
    writer.commit()
}
