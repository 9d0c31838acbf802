//! The text of every content file. The editor changes it a file at a time, and builds the content
//! from it again without going back to the disk.

use super::{Content, Problem, Source};
use rayon::prelude::*;
use std::{
    collections::BTreeMap,
    ffi::OsString,
    fmt::Display,
    path::{Component, Path, PathBuf},
};
use strum::{AsRefStr, EnumIter, IntoEnumIterator};
use walkdir::WalkDir;

/// A folder of `content`, in which each file defines one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    Items,
    Recipes,
    Loot,
    Actions,
    Tiles,
    Props,
    Biomes,
    Landmarks,
}

impl Section {
    pub fn is_about_land(self) -> bool {
        matches!(self, Self::Tiles | Self::Props | Self::Biomes | Self::Landmarks)
    }
}

type Reading = Result<Source, Problem>;

#[derive(Clone)]
pub struct Library {
    data: PathBuf,
    folder: PathBuf,
    /// By their paths as plain text, which compares many times faster than a path.
    files: BTreeMap<OsString, Reading>,
}

impl Library {
    /// Reads the content files of the data folder `data`.
    pub fn read(data: &Path) -> Result<Self, Problem> {
        let folder = Content::folder_in(data)?;
        let mut library = Self { data: data.into(), folder, files: BTreeMap::new() };
        // Git keeps no empty folder.
        let sections = Section::iter().map(|section| library.folder_of(section));
        let walks = sections.filter(|folder| folder.exists()).map(WalkDir::new);
        let (mut paths, mut unlisted) = (Vec::new(), Vec::new());
        for walk in walks.chain([WalkDir::new(&library.folder).max_depth(1)]) {
            for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
                match entry {
                    Ok(entry) => paths.extend(is_toml(entry.path()).then(|| entry.into_path())),
                    Err(error) => unlisted.push(error),
                }
            }
        }
        let files = paths.into_par_iter().map(|path| (path.clone().into(), Source::read(path)));
        library.files = files.collect::<Vec<_>>().into_iter().collect();
        for error in unlisted {
            let folder = error.path().unwrap_or(&library.folder).join("");
            library.files.insert(folder.clone().into(), Err(Problem::in_file(folder, error)));
        }
        Ok(library)
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn folder_of(&self, section: Section) -> PathBuf {
        self.folder.join(section.as_ref())
    }

    pub fn section_of(&self, file: &Path) -> Option<Section> {
        let first = file.strip_prefix(&self.folder).ok()?.iter().next()?;
        Section::iter().find(|section| first == section.as_ref())
    }

    /// Whether a file at `path` would be a content file.
    pub fn covers(&self, path: &Path) -> bool {
        let is_plain = |part: Component| !is_hidden(part.as_ref());
        is_toml(path)
            && path.strip_prefix(&self.folder).is_ok_and(|rest| rest.components().all(is_plain))
            && (self.section_of(path).is_some() || path.parent() == Some(&self.folder))
    }

    pub fn get(&self, file: &Path) -> Option<&Reading> {
        self.files.get(file.as_os_str())
    }

    /// Replaces one file, or with `None` takes it out.
    pub fn put(&mut self, file: &Path, reading: Option<Reading>) {
        match reading {
            Some(reading) => self.files.insert(file.into(), reading),
            None => self.files.remove(file.as_os_str()),
        };
    }

    pub fn files(&self) -> impl Iterator<Item = (&Path, &Reading)> {
        self.files.iter().map(|(path, reading)| (Path::new(path), reading))
    }

    pub fn files_in(&self, section: Section) -> impl Iterator<Item = (&Path, &Reading)> {
        let start = OsString::from(self.folder_of(section).join(""));
        let files = self.files.range(start.clone()..);
        files
            .take_while(move |(path, _)| {
                path.as_encoded_bytes().starts_with(start.as_encoded_bytes())
            })
            .map(|(path, reading)| (Path::new(path), reading))
    }

    /// The id that a file's name gives it.
    pub fn id_of<Id: From<String>>(file: &Path) -> Id {
        file.file_stem().unwrap_or_default().to_string_lossy().into_owned().into()
    }

    /// The files of a section that can be read, by id.
    pub(super) fn by_id<Id: Ord + Display + From<String>>(
        &self,
        section: Section,
        problems: &mut Vec<Problem>,
    ) -> BTreeMap<Id, Source> {
        let mut sources = BTreeMap::<Id, Source>::new();
        for (path, reading) in self.files_in(section) {
            let Ok(source) = reading.clone().map_err(|problem| problems.push(problem)) else {
                continue;
            };
            let id = Self::id_of(path);
            if let Some(first) = sources.get(&id).map(Source::path) {
                let first = first.strip_prefix(self.folder_of(section)).unwrap_or(first).display();
                let cause = format!("the id `{id}` is already used by {first}; rename one file");
                problems.push(Problem::in_file(path, cause));
            } else {
                sources.insert(id, source);
            }
        }
        sources
    }

    /// A file that lies directly in `content`, and must be there.
    pub(super) fn single(&self, name: &str) -> Reading {
        let path = self.folder.join(name);
        self.get(&path).cloned().unwrap_or_else(|| Source::read(path))
    }
}

/// Editors and file managers leave hidden copies beside the files that they touch.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}
