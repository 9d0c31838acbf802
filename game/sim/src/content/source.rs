//! Reads TOML files and remembers where each value stood, so that every problem has a line.

use super::{ImagePath, Problem, unknown};
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::{
    collections::BTreeMap,
    fmt::Display,
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use walkdir::WalkDir;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The text of one content file.
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    pub fn read(path: PathBuf) -> Result<Self, Problem> {
        let unreadable = |error| Problem::in_file(&path, format!("cannot be read: {error}"));
        if fs::metadata(&path).map_err(unreadable)?.len() > MAX_FILE_BYTES {
            return Err(Problem::in_file(path, "is larger than the limit of 1 MiB"));
        }
        let text = fs::read_to_string(&path).map_err(unreadable)?;
        Ok(Self { path, text })
    }

    /// Reads every TOML file in and below `folder`, by the id that its name gives it.
    pub fn read_folder<Id: Ord + Display + From<String>>(
        folder: &Path,
        problems: &mut Vec<Problem>,
    ) -> BTreeMap<Id, Self> {
        let mut sources = BTreeMap::<Id, Self>::new();
        // Editors and file managers leave hidden copies beside the files they touch.
        let walk = WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        for entry in walk {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    problems.push(Problem::in_file(folder, error));
                    continue;
                }
            };
            if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
                continue;
            }
            let id = Id::from(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
            if let Some(first) = sources.get(&id) {
                let cause = format!("the id `{id}` is already used by {}", first.path.display());
                problems.push(Problem::in_file(path, cause));
                continue;
            }
            match Self::read(path) {
                Ok(source) => drop(sources.insert(id, source)),
                Err(problem) => problems.push(problem),
            }
        }
        sources
    }

    pub fn table(&self) -> Result<Spanned<DeTable<'_>>, Problem> {
        DeTable::parse(&self.text).map_err(|error| self.explain(&error))
    }

    /// Builds a `T` from this file's table, or from one that was merged with its parents'.
    pub fn build<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T, Problem> {
        T::deserialize(table.into_deserializer()).map_err(|error| self.explain(&error))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        self.build(self.table()?)
    }

    /// A problem on the line of the value at `key`, such as `device.needs.0.item`.
    /// A key that this file only inherits is blamed on as much of its path as the file has.
    pub fn problem(&self, key: &str, cause: impl ToString) -> Problem {
        let mut offset = 0;
        if let Ok(table) = self.table() {
            let root = DeValue::Table(table.into_inner());
            let mut value = &root;
            for part in key.split('.') {
                let found = part
                    .parse::<usize>()
                    .map_or_else(|_| value.get(part), |index| value.get(index));
                let Some(found) = found else { break };
                (offset, value) = (found.span().start, found.get_ref());
            }
        }
        self.problem_at(offset, cause.to_string())
    }

    fn explain(&self, error: &toml::de::Error) -> Problem {
        let cause = error.message().trim().replace('\n', "; ");
        self.problem_at(error.span().map_or(0, |span| span.start), cause)
    }

    fn problem_at(&self, offset: usize, cause: String) -> Problem {
        let line = 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Problem { file: self.path.clone(), line, cause }
    }
}

/// Collects the problems of one file that its types cannot rule out.
pub struct Checker<'a> {
    pub(super) data: &'a Path,
    pub(super) source: &'a Source,
    pub(super) problems: &'a mut Vec<Problem>,
}

impl Checker<'_> {
    pub fn fail(&mut self, key: &str, cause: impl ToString) {
        self.problems.push(self.source.problem(key, cause));
    }

    pub fn range<T: PartialOrd + Display>(
        &mut self,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            self.fail(
                key,
                format!(
                    "`{key}` is {value}, but must be from {} to {}",
                    range.start(),
                    range.end()
                ),
            );
        }
    }

    pub fn refers<Id: Ord + AsRef<str>, T>(
        &mut self,
        key: &str,
        kind: &str,
        id: &Id,
        known: &BTreeMap<Id, T>,
    ) {
        if !known.contains_key(id) {
            self.fail(key, unknown(kind, id.as_ref(), known.keys()));
        }
    }

    pub fn image(&mut self, key: &str, image: &ImagePath) {
        if !self.data.join(image.as_ref()).is_file() {
            self.fail(key, format!("there is no image `{}` in the data folder", image.as_ref()));
        }
    }
}
