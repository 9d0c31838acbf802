//! Finds what is wrong with content that is sound enough to load.

mod impossible;
mod unobtainable;

use super::{Clause, Content, ItemDef, ItemId, Library, Problem, Section, Source};
use crate::world::LevelData;
use std::collections::BTreeMap;

pub struct Review<'a> {
    content: &'a Content,
    /// By [`ItemDef::index`].
    kinds: Vec<&'a ItemDef>,
}

/// A rule that nothing can meet.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flaw {
    section: Section,
    id: String,
    key: String,
    cause: String,
}

impl<'a> Review<'a> {
    pub fn of(content: &'a Content) -> Self {
        Self { content, kinds: content.items.values().map(|kind| &**kind).collect() }
    }

    /// The items that the player can never get in `levels`, and those with no icon of their own.
    /// An item with children is taken to be only a parent.
    pub fn notes<'b>(&self, levels: impl Iterator<Item = &'b LevelData>) -> Vec<Flaw> {
        let is_given = self.obtainable(levels);
        let placeholder = &self.content.items[&super::BASE_ITEM.into()].icon;
        let mut notes = Vec::new();
        for kind in
            self.kinds.iter().filter(|kind| self.content.families.kinds(kind.index).len() == 1)
        {
            let mut note = |key: &str, cause: &str| {
                notes.push(Flaw::new(Section::Items, &kind.id, key.into(), cause.into()))
            };
            if !is_given[kind.index] {
                note(
                    "",
                    "nothing gives it: put it in a container or a loot table, or add a recipe",
                );
            }
            if kind.icon == *placeholder && kind.id != self.content.player.bag {
                note("icon", "it has no icon of its own");
            }
        }
        notes
    }

    /// Every kind that `option` names, whatever its conditions.
    fn family(&self, option: &Clause) -> impl Iterator<Item = &'a ItemDef> {
        let Content { families, items, .. } = self.content;
        let members = families.kinds(families.named_by(option, items));
        members.iter().map(|index| self.kinds[*index as usize])
    }
}

impl Flaw {
    fn new(section: Section, id: &impl ToString, key: String, cause: String) -> Self {
        Self { section, id: id.to_string(), key, cause }
    }

    /// Finds each flaw's file and line in the library that the content was built from.
    pub fn locate(flaws: Vec<Self>, library: &Library) -> Vec<Problem> {
        let mut sections = BTreeMap::<Section, BTreeMap<ItemId, Source>>::new();
        let locate = |Self { section, id, key, cause }| {
            let sources =
                sections.entry(section).or_insert_with(|| library.by_id(section, &mut Vec::new()));
            Some(sources.get(&id.into())?.problem(&key, cause))
        };
        flaws.into_iter().filter_map(locate).collect()
    }
}
