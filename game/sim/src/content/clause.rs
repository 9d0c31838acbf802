//! A condition on how many things of some sort there are. Devices ask it of their contents, and
//! recipes and actions of what is in reach.

use super::{
    Comparator, Condition, Content, ItemDef, ItemId, LabelId,
    check::{Checker, Known},
    labels::TAG,
};
use serde::Deserialize;
use std::slice;

const MAX_CLAUSES: usize = 16;
const MAX_COUNT: u32 = 1000;

/// An item with all its descendants, or all that have a tag.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Item(ItemId),
    Tag(LabelId),
}

impl Family {
    pub(super) fn check(&self, check: &mut Checker, key: &str, known: &Known) {
        match self {
            Self::Item(id) => check.refers(key, "item", id, known.item_files),
            Self::Tag(id) => check.refers(key, TAG, id, &known.labels.tags),
        }
    }
}

/// Has exactly one of `item`, `tag` and `any`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a clause, such as `{ item = \"cable\" }`")]
pub struct Clause {
    pub item: Option<ItemId>,
    pub tag: Option<LabelId>,
    /// It holds if one of these does. None of them is itself a group.
    #[serde(default)]
    pub any: Vec<Clause>,
    /// Only things that meet all of these count.
    #[serde(default)]
    pub with: Vec<Condition>,
    #[serde(default)]
    pub is: Comparator,
    #[serde(default = "one")]
    pub count: u32,
    /// What the player reads in place of the item's or the tag's name, such as its plural.
    pub label: Option<String>,
    /// Its number in `Content::families`. Only those of recipes and actions have one.
    #[serde(skip)]
    pub(crate) family_index: usize,
}

pub(super) fn one() -> u32 {
    1
}

/// One clause, in the words that the player reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub text: String,
    pub met: bool,
}

impl Clause {
    pub(super) fn for_one(item: ItemId) -> Self {
        Self { item: Some(item), count: 1, ..Self::default() }
    }

    /// The ways to meet it: those of a group, or else itself.
    pub fn options(&self) -> &[Self] {
        if self.any.is_empty() { slice::from_ref(self) } else { &self.any }
    }

    pub fn covers(&self, kind: &ItemDef) -> bool {
        self.item.as_ref().is_some_and(|item| kind.is_a(item))
            || self.tag.as_ref().is_some_and(|tag| kind.tags.contains(tag))
    }

    pub fn holds(&self, found: u32) -> bool {
        self.is.accepts(found.cmp(&self.count))
    }

    /// How many things crafting sets aside for it. A clause that sets only a ceiling takes none.
    pub fn takes(&self) -> u32 {
        match self.is {
            Comparator::Exactly | Comparator::AtLeast => self.count,
            Comparator::Over => self.count + 1,
            Comparator::Not | Comparator::Under | Comparator::AtMost => 0,
        }
    }

    /// Such as "Cables 1 of 2, or Wire 0 of 4", given how many things `count` finds for an option.
    pub fn explain<'a>(
        &'a self,
        content: &Content,
        mut count: impl FnMut(&'a Self) -> u32,
    ) -> Requirement {
        let (mut texts, mut met) = (Vec::new(), false);
        for option in self.options() {
            let found = count(option);
            met |= option.holds(found);
            texts.push(format!("{} {}", option.name(content), option.progress(found)));
        }
        let heading = self.label.as_ref().filter(|_| !self.any.is_empty());
        let heading = heading.map(|label| format!("{label}: ")).unwrap_or_default();
        Requirement { text: heading + &texts.join(", or "), met }
    }

    pub(super) fn name(&self, content: &Content) -> String {
        self.label.clone().unwrap_or_else(|| {
            let name = self.family().map(|family| content.name_of(&family)).unwrap_or_default();
            let conditions: Vec<_> = self.with.iter().map(Condition::wording).collect();
            match conditions.is_empty() {
                true => name.into(),
                false => format!("{name} ({})", conditions.join(", ")),
            }
        })
    }

    fn progress(&self, found: u32) -> String {
        match (self.is, self.takes()) {
            (Comparator::Exactly, count) if found > count => {
                format!("{found}, needs exactly {count}")
            }
            (is, 0) => format!("{found}, {is} {}", self.count),
            (_, count) => format!("{found} of {count}"),
        }
    }

    fn family(&self) -> Option<Family> {
        self.item.clone().map(Family::Item).or_else(|| self.tag.clone().map(Family::Tag))
    }

    pub(super) fn check_all(clauses: &[Self], check: &mut Checker, key: &str, known: &Known) {
        check.at_most(key, clauses.len(), MAX_CLAUSES);
        for (index, clause) in clauses.iter().enumerate().take(MAX_CLAUSES) {
            clause.check(check, &format!("{key}.{index}"), known);
        }
    }

    pub(super) fn check(&self, check: &mut Checker, key: &str, known: &Known) {
        let is_group = !self.any.is_empty();
        if [self.item.is_some(), self.tag.is_some(), is_group].iter().filter(|has| **has).count()
            != 1
        {
            check.fail(key, "a clause has exactly one of `item`, `tag` and `any`");
        }
        if is_group {
            if self.any.iter().any(|option| !option.any.is_empty()) {
                return check.fail(key, "an `any` cannot hold another; list its options together");
            }
            if (self.is, self.count) != (Comparator::AtLeast, 1) || !self.with.is_empty() {
                check.fail(key, "`is`, `count` and `with` go on each option of an `any`");
            }
            return Self::check_all(&self.any, check, &format!("{key}.any"), known);
        }
        let word =
            self.item.as_ref().map(ItemId::as_ref).or(self.tag.as_ref().map(LabelId::as_ref));
        let word = word.unwrap_or_default();
        if self.count > MAX_COUNT {
            check.fail_about(
                key,
                word,
                format!("`count` is {}, but must be at most {MAX_COUNT}", self.count),
            );
        }
        self.family().iter().for_each(|family| family.check(check, key, known));
        for condition in &self.with {
            condition.check_in_clause(check, key);
            let kinds = self.item.as_ref().and_then(|id| known.items.get(id)).into_iter();
            // The named item comes first, since it nearly always has the key itself.
            let kinds = kinds.chain(known.items.values().filter(|kind| self.covers(kind)));
            let mut verdicts = kinds.map(|kind| condition.suits(&kind.meta));
            if let Some(Err(cause)) = verdicts.next()
                && !verdicts.any(|verdict| verdict.is_ok())
            {
                check.fail_about(key, word, cause);
            }
        }
    }
}
