//! Which kinds are in each family. Families and kinds are numbered here, because crafting asks
//! about thousands of them at once and looking up their ids would be most of its time.

use super::{Clause, ItemDef, ItemId, LabelId, Labels};
use fxhash::FxHashMap;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Debug)]
pub struct Families {
    /// The [`ItemDef::index`] of each family's members, in order, one family after another. Each
    /// item's own family has the item's index, and the tags follow.
    members: Vec<u32>,
    /// Where each family starts in `members`, and where the last ends.
    starts: Vec<u32>,
    first_tag: usize,
    by_tag: FxHashMap<LabelId, usize>,
}

impl Families {
    /// Numbers the families, and gives each of `clauses` its number. All must have been checked.
    pub(super) fn link<'a>(
        items: &BTreeMap<ItemId, Arc<ItemDef>>,
        labels: &Labels,
        clauses: impl Iterator<Item = &'a mut Clause>,
    ) -> Self {
        let first_tag = items.len();
        let by_item: FxHashMap<&ItemId, _> =
            items.iter().map(|(id, item)| (id, item.index)).collect();
        let by_tag: FxHashMap<_, _> = labels.tags.keys().cloned().zip(first_tag..).collect();
        let mut members = vec![Vec::new(); first_tag + by_tag.len()];
        for item in items.values() {
            let ancestors = item.lineage.iter().map(|id| by_item[id]);
            for family in ancestors.chain(item.tags.iter().map(|id| by_tag[id])) {
                members[family].push(item.index as u32);
            }
        }
        // A child may repeat a tag that it inherits.
        members.iter_mut().for_each(Vec::dedup);

        let ends = members.iter().scan(0, |end, family| {
            *end += family.len() as u32;
            Some(*end)
        });
        let families = Self {
            starts: [0].into_iter().chain(ends).collect(),
            members: members.concat(),
            first_tag,
            by_tag,
        };
        for clause in clauses {
            let options =
                if clause.any.is_empty() { std::slice::from_mut(clause) } else { &mut clause.any };
            for option in options {
                option.family_index = families.named_by(option, items);
            }
        }
        families
    }

    /// The number of the family that a checked option names.
    pub(super) fn named_by(
        &self,
        option: &Clause,
        items: &BTreeMap<ItemId, Arc<ItemDef>>,
    ) -> usize {
        let tag = || option.tag.as_ref().map(|tag| self.of_tag(tag));
        option.item.as_ref().map(|id| items[id].index).or_else(tag).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of_tag(&self, tag: &LabelId) -> usize {
        self.by_tag[tag]
    }

    pub fn kinds(&self, family: usize) -> &[u32] {
        &self.members[self.starts[family] as usize..self.starts[family + 1] as usize]
    }

    /// False only if no kind is in both.
    pub fn may_overlap(&self, one: usize, other: usize) -> bool {
        let descends = |item, ancestor| self.kinds(ancestor).binary_search(&(item as u32)).is_ok();
        one.max(other) >= self.first_tag || descends(one, other) || descends(other, one)
    }
}
