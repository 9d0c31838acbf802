//! Item inheritance. A file's TOML table is laid over its parent's before it is given a type, so
//! each field is declared once and a new one inherits with no further code.

use super::{ItemDef, ItemId, Problem, source::Source, unknown};
use std::collections::BTreeMap;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The item that every other descends from.
pub const BASE_ITEM: &str = "item";
const MAX_ANCESTORS: usize = 64;
/// A child adds to these lists. It replaces any other.
const GATHERED: [&str; 2] = ["actions", "tooltip"];

/// Builds every item whose own file and ancestors are sound.
pub fn resolve(
    sources: &BTreeMap<ItemId, Source>,
    problems: &mut Vec<Problem>,
) -> BTreeMap<ItemId, ItemDef> {
    let mut resolver = Resolver {
        sources,
        merged: BTreeMap::new(),
        items: BTreeMap::new(),
        children: Vec::new(),
        problems,
    };
    for id in sources.keys() {
        resolver.visit(id);
    }
    resolver.items
}

struct Resolver<'a, 'p> {
    sources: &'a BTreeMap<ItemId, Source>,
    /// `None` marks an item whose problem, or whose ancestor's, is already reported.
    merged: BTreeMap<ItemId, Option<DeTable<'a>>>,
    items: BTreeMap<ItemId, ItemDef>,
    /// The items waiting for the one being visited, youngest first.
    children: Vec<ItemId>,
    problems: &'p mut Vec<Problem>,
}

impl<'a> Resolver<'a, '_> {
    fn visit(&mut self, id: &ItemId) {
        if self.merged.contains_key(id) {
            return;
        }
        self.children.push(id.clone());
        let table = self.build(id).unwrap_or_else(|problem| {
            self.problems.push(problem);
            None
        });
        self.children.pop();
        self.merged.insert(id.clone(), table);
    }

    fn build(&mut self, id: &ItemId) -> Result<Option<DeTable<'a>>, Problem> {
        let source = &self.sources[id];
        let own = source.table()?.into_inner();
        let mut lineage = vec![id.clone()];
        let mut table = match own.get("parent").map(|parent| parent.get_ref().as_str()) {
            None if id.as_ref() == BASE_ITEM => DeTable::new(),
            None | Some(None) => {
                let cause = format!("needs a parent, such as `parent = \"{BASE_ITEM}\"`");
                return Err(source.problem("parent", cause));
            }
            Some(Some(parent)) => {
                let parent = ItemId::from(parent);
                self.visit_parent(&parent).map_err(|cause| source.problem("parent", cause))?;
                let Some(inherited) = self.merged[&parent].clone() else { return Ok(None) };
                lineage.extend_from_slice(&self.items[&parent].lineage);
                inherited
            }
        };
        overlay(&mut table, own);
        let item = source.build(Spanned::new(0..0, table.clone()))?;
        self.items.insert(id.clone(), ItemDef { lineage, ..item });
        Ok(Some(table))
    }

    fn visit_parent(&mut self, parent: &ItemId) -> Result<(), String> {
        if !self.sources.contains_key(parent) {
            return Err(unknown("item", parent.as_ref(), self.sources.keys()));
        }
        if let Some(start) = self.children.iter().position(|child| child == parent) {
            let ring: Vec<_> = self.children[start..].iter().map(ItemId::as_ref).collect();
            return Err(format!("the parents form a loop: {} > {parent}", ring.join(" > ")));
        }
        if self.children.len() <= MAX_ANCESTORS {
            self.visit(parent);
        }
        let too_deep =
            self.items.get(parent).is_some_and(|item| item.lineage.len() > MAX_ANCESTORS);
        if too_deep || !self.merged.contains_key(parent) {
            return Err(format!(
                "the chain of parents is longer than the limit of {MAX_ANCESTORS}"
            ));
        }
        Ok(())
    }
}

fn overlay<'a>(base: &mut DeTable<'a>, own: DeTable<'a>) {
    for (key, value) in own {
        let span = value.span();
        let inherited = base.remove(&key).map(Spanned::into_inner);
        let merged = match (inherited, value.into_inner()) {
            (Some(DeValue::Table(mut table)), DeValue::Table(own)) => {
                overlay(&mut table, own);
                DeValue::Table(table)
            }
            (Some(DeValue::Array(mut list)), DeValue::Array(own))
                if GATHERED.contains(&key.get_ref().as_ref()) =>
            {
                own.into_iter().for_each(|entry| list.push(entry));
                DeValue::Array(list)
            }
            (_, own) => own,
        };
        base.insert(key, Spanned::new(span, merged));
    }
}
