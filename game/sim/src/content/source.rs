//! Reads TOML files and remembers where each value stood, so that every problem has a line.

use super::{Problem, id::closest, unknown};
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::{
    fs::File,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// Each mistake costs another pass over the file, so a hopeless one is given up.
const MOST_MISTAKES: usize = 20;

/// For what serde says in Rust's terms.
const PLAIN_WORDS: [(&str, &str); 11] = [
    ("invalid type: floating point", "it is"),
    ("invalid type: string", "it is the text"),
    ("invalid value: integer", "it is"),
    ("\n", "; "),
    ("expected f32", "expected a number"),
    ("expected f64", "expected a number"),
    ("expected i32", "expected a whole number"),
    ("expected usize", "expected a whole number from 0 up"),
    ("expected u32", "expected a whole number from 0 up"),
    ("expected a sequence", "expected a list in [ ]"),
    ("expected a string", "expected text in quotes"),
];

/// The text of one content file.
#[derive(Clone)]
pub struct Source {
    path: Arc<Path>,
    text: Arc<str>,
}

impl Source {
    pub fn read(path: PathBuf) -> Result<Self, Problem> {
        let mut bytes = Vec::with_capacity(1024);
        File::open(&path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(&path, format!("cannot be read: {error}")))?;
        Self::of(path, &bytes)
    }

    /// What a file at `path` would be with these bytes in it.
    pub fn of(path: PathBuf, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Problem::in_file(path, "is larger than the limit of 1 MiB"));
        }
        match str::from_utf8(bytes) {
            Ok(text) => Ok(Self { path: path.into(), text: text.into() }),
            Err(_) => Err(Problem::in_file(path, "is not UTF-8 text; save it as UTF-8")),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn table(&self) -> Result<DeTable<'_>, Problem> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let mut problem = self.explain(&error);
            // It comes with pasted text, and cannot be seen.
            if self.text.lines().nth(problem.line - 1).is_some_and(|line| line.contains('\u{a0}')) {
                problem.cause += "; this line has a no-break space, so type its spaces again";
            }
            problem
        })?;
        Ok(table.into_inner())
    }

    /// The file as a `T`, or its first mistake.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        deserialize(self.table()?).map_err(|error| self.explain(&error))
    }

    /// Builds a `T` from what `complete` makes of `own`, which is this file's table. Each mistake
    /// is reported and taken out of `own`, so that one does not hide the next.
    pub(super) fn salvage<'a, T: DeserializeOwned>(
        &self,
        own: &mut DeTable<'a>,
        mut complete: impl FnMut(DeTable<'a>) -> DeTable<'a>,
        problems: &mut Vec<Problem>,
    ) -> Option<T> {
        let mut taken_out = Vec::new();
        while taken_out.len() < MOST_MISTAKES {
            let error = match deserialize(complete(own.clone())) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let missing = error.message().strip_prefix("missing field `");
            let is_our_doing = missing
                .is_some_and(|field| closest(field.trim_end_matches('`'), &taken_out).is_some());
            if !is_our_doing {
                problems.push(self.explain(&error));
            }
            taken_out.push(take_out(own, &error.span()?)?);
        }
        None
    }

    /// A problem on the line of the value at `key`, such as `device.needs.0.item`.
    /// A key that this file only inherits is blamed on as much of its path as the file has.
    pub fn problem(&self, key: &str, cause: impl ToString) -> Problem {
        self.problem_about(key, None, cause)
    }

    /// The same, but on the line below `key` that has `word`. Indices are no use in a list that
    /// was added to a parent's.
    pub(super) fn problem_about(
        &self,
        key: &str,
        word: Option<&str>,
        cause: impl ToString,
    ) -> Problem {
        let root = self.root();
        let value = along(&root, key).last().unwrap_or(&root);
        let value = word.and_then(|word| find(value, word)).unwrap_or(value);
        Problem { key: key.into(), ..self.on_line_of(value.span().start, cause.to_string()) }
    }

    /// Whether the file itself has a value at `key`.
    pub(super) fn has(&self, key: &str) -> bool {
        along(&self.root(), key).count() == key.split('.').count()
    }

    fn root(&self) -> Spanned<DeValue<'_>> {
        let table = DeTable::parse(&self.text).map(Spanned::into_inner);
        Spanned::new(0..0, DeValue::Table(table.unwrap_or_default()))
    }

    pub(super) fn problem_at(&self, offset: usize, cause: String) -> Problem {
        let key = key_at(self.root().get_ref(), offset).unwrap_or_default();
        Problem { key, ..self.on_line_of(offset, cause) }
    }

    fn on_line_of(&self, offset: usize, cause: String) -> Problem {
        let line = 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Problem { line, ..Problem::in_file(&self.path, cause) }
    }

    fn explain(&self, error: &toml::de::Error) -> Problem {
        let message = error.message().trim();
        // serde offers the name that it met, and those that it knows, only inside its message.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let cause = match (message.split(" `").next(), quoted.next()) {
            (Some("unknown field"), Some(name)) => unknown("field", name, quoted),
            (Some("unknown variant"), Some(name)) => unknown("choice", name, quoted),
            _ => PLAIN_WORDS
                .iter()
                .fold(message.into(), |text: String, (rust, plain)| text.replace(rust, plain)),
        };
        self.problem_at(error.span().map_or(0, |span| span.start), cause)
    }
}

/// The value at each part of `key`, for as far as there is one.
fn along<'v, 'a>(
    root: &'v Spanned<DeValue<'a>>,
    key: &str,
) -> impl Iterator<Item = &'v Spanned<DeValue<'a>>> {
    key.split('.').scan(root, |value, part| {
        let here = value.get_ref();
        *value = part.parse::<usize>().map_or_else(|_| here.get(part), |at| here.get(at))?;
        Some(*value)
    })
}

/// The key of the innermost field or entry of `value` that stands at `offset`.
fn key_at(value: &DeValue, offset: usize) -> Option<String> {
    let below = |name: String, start: usize, inner: &Spanned<DeValue>| match key_at(
        inner.get_ref(),
        offset,
    ) {
        Some(rest) => Some(format!("{name}.{rest}")),
        None => (start == offset || inner.span().contains(&offset)).then_some(name),
    };
    match value {
        DeValue::Table(table) => {
            table.iter().find_map(|(key, inner)| below(key.to_string(), key.span().start, inner))
        }
        DeValue::Array(list) => (0..)
            .zip(list)
            .find_map(|(at, inner): (usize, _)| below(at.to_string(), inner.span().start, inner)),
        _ => None,
    }
}

pub(super) fn deserialize<T: DeserializeOwned>(table: DeTable) -> Result<T, toml::de::Error> {
    T::deserialize(Spanned::new(0..0, table).into_deserializer())
}

/// Removes the field, or the whole list entry, that stands at `span`, and returns the field's key.
fn take_out(table: &mut DeTable, span: &Range<usize>) -> Option<String> {
    let own = table.iter().find(|(key, value)| key.span() == *span || value.span() == *span);
    if let Some(key) = own.map(|(key, _)| key.clone()) {
        table.remove(&key);
        return Some(key.into_inner().to_lowercase());
    }
    table.iter_mut().find_map(|(_, value)| match value.get_mut() {
        DeValue::Table(inner) => take_out(inner, span),
        DeValue::Array(list) => {
            // The span of a `[[table]]` is only its heading.
            let is_in_fields = |fields: &DeTable| {
                fields
                    .iter()
                    .any(|(key, value)| key.span() == *span || value.span().contains(&span.start))
            };
            let at = list.iter().position(|entry| {
                entry.span().contains(&span.start)
                    || entry.get_ref().as_table().is_some_and(is_in_fields)
            })?;
            let kept = list.iter().enumerate().filter(|(index, _)| *index != at);
            *list = kept.map(|(_, entry)| entry.clone()).collect();
            Some(String::new())
        }
        _ => None,
    })
}

/// The first text on or below `value` that is `word`, or has it as a `{placeholder}`.
fn find<'v, 'a>(value: &'v Spanned<DeValue<'a>>, word: &str) -> Option<&'v Spanned<DeValue<'a>>> {
    match value.get_ref() {
        DeValue::String(text) => {
            let is_it = text.trim().to_lowercase() == word || text.contains(&format!("{{{word}}}"));
            is_it.then_some(value)
        }
        DeValue::Array(list) => list.iter().find_map(|entry| find(entry, word)),
        DeValue::Table(table) => table.values().find_map(|entry| find(entry, word)),
        _ => None,
    }
}
