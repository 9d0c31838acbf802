//! Lays a child's TOML table over its parent's.

use super::unknown;
use serde::{Deserialize, de::IntoDeserializer};
use toml::{
    Spanned,
    de::{DeArray, DeTable, DeValue},
};

/// A plain list under one of these keys is added to the parent's. Any other replaces it.
const GATHERED: [&str; 3] = ["actions", "tags", "tooltip"];
/// The other lists that can be written as `{ set, remove, add }`.
const EDITABLE: [&str; 2] = ["accepts", "needs"];
const EDITS: [&str; 3] = ["set", "remove", "add"];
/// The keys in these tables are the designer's own, so none of them is one of our lists.
const FREE_FORM: [&str; 2] = ["meta", "limits"];

/// Each with its place in the child's file.
type Faults = Vec<(usize, String)>;

pub fn overlay<'a>(base: &mut DeTable<'a>, own: DeTable<'a>, faults: &mut Faults) {
    for (key, value) in own {
        let (name, span) = (key.get_ref().as_ref(), value.span());
        let is_list = GATHERED.contains(&name) || EDITABLE.contains(&name);
        let merged = match (base.remove(&key).map(Spanned::into_inner), value.into_inner()) {
            (inherited, DeValue::Table(edits)) if is_list => {
                let list = inherited.and_then(|list| list.as_array().cloned());
                DeValue::Array(edit(list.unwrap_or_else(DeArray::new), edits, faults))
            }
            (inherited, DeValue::Table(own)) => {
                let mut table = match inherited {
                    Some(DeValue::Table(table)) => table,
                    _ => DeTable::new(),
                };
                if FREE_FORM.contains(&name) {
                    table.extend(own);
                } else {
                    overlay(&mut table, own, faults);
                }
                DeValue::Table(table)
            }
            (Some(DeValue::Array(list)), DeValue::Array(own)) if GATHERED.contains(&name) => {
                DeValue::Array(list.into_iter().chain(own).collect())
            }
            (_, own) => own,
        };
        base.insert(key, Spanned::new(span, merged));
    }
}

fn edit<'a>(mut list: DeArray<'a>, mut edits: DeTable<'a>, faults: &mut Faults) -> DeArray<'a> {
    let [set, remove, add] = EDITS.map(|name| {
        let entries = edits.remove(name)?;
        let list = entries.get_ref().as_array().cloned();
        if list.is_none() {
            faults.push((entries.span().start, format!("`{name}` must be a list, in [ ]")));
        }
        list
    });
    for key in edits.keys() {
        faults.push((key.span().start, unknown("way to change a list", key.get_ref(), EDITS)));
    }
    list = set.unwrap_or(list);
    if let Some(remove) = remove {
        let inherited: Vec<_> = list.iter().map(spelling).collect();
        let unwanted: Vec<_> = remove.iter().map(spelling).collect();
        for (entry, text) in remove.iter().zip(&unwanted) {
            if !inherited.contains(text) {
                faults.push((entry.span().start, unknown("inherited entry", text, &inherited)));
            }
        }
        let kept = list.into_iter().zip(inherited).filter(|(_, text)| !unwanted.contains(text));
        list = kept.map(|(entry, _)| entry).collect();
    }
    list.into_iter().chain(add.into_iter().flatten()).collect()
}

/// The same text for the same value, whatever its quotes, letter case or order of keys.
fn spelling(value: &Spanned<DeValue>) -> String {
    match value.get_ref() {
        DeValue::String(text) => text.trim().to_lowercase(),
        _ => {
            let mut plain = serde_json::Value::deserialize(value.clone().into_deserializer())
                .unwrap_or_default();
            plain.sort_all_objects();
            plain.to_string().to_lowercase()
        }
    }
}
