//! Item inheritance. A file's TOML table is laid over its parent's before it is given a type, so
//! each field is declared once and a new one inherits with no further code.

use super::{
    ItemDef, ItemId, Problem,
    id::closest,
    overlay::overlay,
    source::{Source, deserialize},
    unknown,
};
use fxhash::FxHashMap;
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Arc};
use toml::{Table, de::DeTable};

/// The item that every other descends from.
pub const BASE_ITEM: &str = "item";
pub const MAX_ANCESTORS: usize = 64;

struct File<'a> {
    id: &'a ItemId,
    index: usize,
    source: &'a Source,
    own: DeTable<'a>,
    parent: Option<ItemId>,
}

/// One file of a line of ancestors, for tools that show where a value comes from.
pub struct Layer {
    /// What the file itself says.
    pub own: Table,
    /// That, laid over all the files before it.
    pub merged: Table,
}

impl Layer {
    /// `line` starts with the eldest. A file that is not TOML says nothing.
    pub fn stack<'a>(line: impl Iterator<Item = &'a Source>) -> Vec<Self> {
        let mut merged = DeTable::new();
        let plain = |table: &DeTable| deserialize(table.clone()).unwrap_or_default();
        let lay = |source: &'a Source| {
            let own = source.table().unwrap_or_default();
            overlay(&mut merged, own.clone(), &mut Vec::new());
            Self { own: plain(&own), merged: plain(&merged) }
        };
        line.map(lay).collect()
    }
}

/// An item, and the table that its children start from.
type Built<'a> = (Arc<ItemDef>, DeTable<'a>);

/// Builds every item that descends from the base item, a generation at a time.
pub fn resolve(
    sources: &BTreeMap<ItemId, Source>,
    problems: &mut Vec<Problem>,
) -> BTreeMap<ItemId, Arc<ItemDef>> {
    let mut children = FxHashMap::<Option<ItemId>, Vec<File>>::default();
    let files = Vec::from_iter(sources).into_par_iter().enumerate();
    for file in files.map(|(index, (id, source))| read(id, index, source)).collect::<Vec<_>>() {
        match file {
            Ok(file) => children.entry(file.parent.clone()).or_default().push(file),
            Err(problem) => problems.push(problem),
        }
    }
    report_orphans(&children, sources, problems);

    let mut items = BTreeMap::new();
    let mut elders: Vec<Option<Built>> = vec![None];
    while !elders.is_empty() {
        let generation: Vec<_> = elders
            .iter()
            .flat_map(|elder| {
                let files = children.remove(&elder.as_ref().map(|(item, _)| item.id.clone()));
                files.into_iter().flatten().map(move |file| (file, elder.as_ref()))
            })
            .collect();
        let built = generation.into_par_iter().map(|(file, parent)| {
            let (has_children, mut problems) =
                (children.contains_key(&Some(file.id.clone())), Vec::new());
            (build(file, parent, has_children, &mut problems), problems)
        });
        let (built, faults): (Vec<_>, Vec<_>) = built.unzip();
        problems.extend(faults.into_iter().flatten());
        elders = built.into_iter().filter(Option::is_some).collect();
        items.extend(elders.iter().flatten().map(|(item, _)| (item.id.clone(), item.clone())));
    }
    // The rest have no sound parent. Whatever is wrong with them regardless is reported too.
    for File { source, mut own, .. } in children.into_values().flatten() {
        let (mut found, alone) = (Vec::new(), |own| {
            let mut table = DeTable::new();
            overlay(&mut table, own, &mut Vec::new());
            table
        });
        source.salvage::<ItemDef>(&mut own, alone, &mut found);
        problems.extend(
            found.into_iter().filter(|problem| !problem.cause.starts_with("missing field")),
        );
    }
    items
}

fn read<'a>(id: &'a ItemId, index: usize, source: &'a Source) -> Result<File<'a>, Problem> {
    let own = source.table()?;
    let parent = own.get("parent").and_then(|parent| parent.get_ref().as_str()).map(ItemId::from);
    if parent.is_none() && id.as_ref() != BASE_ITEM {
        let keys = own.keys().map(|key| key.get_ref().as_ref()).filter(|key| *key != "parent");
        return Err(match closest("parent", keys) {
            Some(typed) => source.problem(typed, unknown("field", typed, ["parent"])),
            None => source
                .problem("parent", format!("needs a parent, such as `parent = \"{BASE_ITEM}\"`")),
        });
    }
    Ok(File { id, index, source, own, parent })
}

/// Reports each parent that does not exist, and each loop once.
fn report_orphans(
    children: &FxHashMap<Option<ItemId>, Vec<File>>,
    sources: &BTreeMap<ItemId, Source>,
    problems: &mut Vec<Problem>,
) {
    let mut parents = BTreeMap::new();
    for (parent, files) in children {
        let Some(parent) = parent else { continue };
        if sources.contains_key(parent) {
            parents.extend(files.iter().map(|file| (file.id, parent)));
        } else {
            let cause = unknown("item", parent.as_ref(), sources.keys());
            problems.extend(files.iter().map(|file| file.source.problem("parent", &cause)));
        }
    }
    // A walk uses up the links that it follows, so it ends, and no link is followed twice.
    while let Some((first, mut next)) = parents.pop_first() {
        let mut walked = vec![first.as_ref()];
        while let Some(parent) = parents.remove(next) {
            walked.push(next.as_ref());
            next = parent;
        }
        if let Some(start) = walked.iter().position(|id| *id == next.as_ref()) {
            let ring = walked[start..].join(" > ");
            let cause = format!(
                "the parents form a loop: {ring} > {next}; give one of them a parent outside it, such as `{BASE_ITEM}`"
            );
            problems.push(sources[next].problem("parent", cause));
        }
    }
}

fn build<'a>(
    File { id, index, source, mut own, .. }: File<'a>,
    parent: Option<&Built<'a>>,
    has_children: bool,
    problems: &mut Vec<Problem>,
) -> Option<Built<'a>> {
    let ancestors = parent.map_or(&[][..], |(parent, _)| &parent.lineage);
    if ancestors.len() > MAX_ANCESTORS {
        let cause = format!("the chain of parents is longer than the limit of {MAX_ANCESTORS}");
        problems.push(source.problem("parent", cause));
        return None;
    }
    let mut faults = Vec::new();
    let mut merge = |own| {
        let mut table = parent.map(|(_, table)| table.clone()).unwrap_or_default();
        faults.clear();
        overlay(&mut table, own, &mut faults);
        table
    };
    let item: Option<ItemDef> = source.salvage(&mut own, &mut merge, problems);
    let table = if has_children { merge(own) } else { DeTable::new() };
    problems.extend(faults.into_iter().map(|(offset, cause)| source.problem_at(offset, cause)));
    let lineage = [std::slice::from_ref(id), ancestors].concat();
    let mut item = ItemDef { id: id.clone(), index, lineage, ..item? };
    item.device.iter_mut().for_each(|device| device.name_after(&item.name));
    Some((item.into(), table))
}
