//! Where one definition names another.

use super::Key;
use rummage_sim::content::{ItemId, LabelId, Library, Section};
use std::{collections::VecDeque, path::Path};
use toml::{Table, Value};

/// The keys in these tables are the designer's own, and name nothing.
const FREE_FORM: [&str; 7] =
    ["meta", "limits", "categories", "tags", "slots", "effects.set", "effects.add"];

#[rustfmt::skip]
const NAME_AN_ITEM: [&str; 16] = [
    "item", "parent", "power", "bag", "into", "remains", "spring",
    // In the story.
    "at", "hides", "opened", "powered", "turned_on", "gathered", "carries", "wears", "running",
];

/// A definition, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub section: Section,
    pub id: String,
}

impl Target {
    pub fn new(section: Section, id: &str) -> Self {
        // All ids are spelt by the same rule.
        Self { section, id: ItemId::from(id).to_string() }
    }

    /// It looks at every file's name, so prefer the catalog.
    pub fn file_in<'a>(&self, library: &'a Library) -> Option<&'a Path> {
        let mut files = library.files_in(self.section).map(|(file, _)| file);
        files.find(|file| Library::id_of::<ItemId>(file).as_ref() == self.id)
    }

    pub fn of(file: &Path, library: &Library) -> Option<Self> {
        Some(Self::new(library.section_of(file)?, &Library::id_of::<String>(file)))
    }
}

/// Every definition that a file names, with the key at which it does.
pub fn references(table: &Table) -> Vec<(Key, Target)> {
    let section_at = |key: &Key| match key.last() {
        last if NAME_AN_ITEM.contains(&last) => Some(Section::Items),
        "used" => Some(Section::Actions),
        _ => key
            .0
            .iter()
            .any(|part| part == "actions" || part == "quick")
            .then_some(Section::Actions),
    };
    let named =
        texts(table).filter_map(|(key, id)| Some((Target::new(section_at(&key)?, id), key)));
    named.map(|(target, key)| (key, target)).collect()
}

/// Every tag that a file's clauses ask for.
pub fn tags_asked(table: &Table) -> Vec<(Key, LabelId)> {
    texts(table).filter(|(key, _)| key.last() == "tag").map(|(key, id)| (key, id.into())).collect()
}

fn texts(table: &Table) -> impl Iterator<Item = (Key, &str)> {
    fn fields<'a>(table: &'a Table, key: &Key) -> Vec<(Key, &'a Value)> {
        table.iter().map(|(name, value)| (key.join(name), value)).collect()
    }
    let mut waiting = VecDeque::from(fields(table, &Key::default()));
    std::iter::from_fn(move || {
        loop {
            match waiting.pop_front()? {
                (key, Value::String(text)) => return Some((key, text.as_str())),
                (key, Value::Array(list)) => {
                    waiting.extend((0..).zip(list).map(|(index, entry)| (key.join(index), entry)))
                }
                (key, Value::Table(table)) if !FREE_FORM.contains(&key.to_string().as_str()) => {
                    waiting.extend(fields(table, &key))
                }
                _ => {}
            }
        }
    })
}
