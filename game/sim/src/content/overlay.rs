//! Lays a child's TOML table over its parent's.

use super::unknown;
use serde::{Deserialize, de::IntoDeserializer};
use toml::{
    Spanned, Value,
    de::{DeArray, DeTable, DeValue},
};

const GATHERED: [&str; 3] = ["actions", "tags", "tooltip"];
/// The other lists that can be written as `{ set, remove, add }`.
const EDITABLE: [&str; 2] = ["accepts", "needs"];
const EDITS: [&str; 3] = ["set", "remove", "add"];
/// The keys in these tables are the designer's own, so none of them is one of our lists.
const FREE_FORM: [&str; 2] = ["meta", "limits"];

/// Each with its place in the child's file.
type Faults = Vec<(usize, String)>;

/// Whether a plain list under this key is added to the parent's, rather than replacing it.
pub fn is_gathered(key: &str) -> bool {
    GATHERED.contains(&key)
}

pub fn overlay<'a>(base: &mut DeTable<'a>, mut own: DeTable<'a>, faults: &mut Faults) {
    base.remove("was");
    if let Some(paths) = own.remove("unset") {
        let listed = paths.get_ref().as_array().map_or(std::slice::from_ref(&paths), |list| list);
        for path in listed {
            if let Err(cause) = unset(base, &spelling(&plain(path))) {
                faults.push((path.span().start, cause));
            }
        }
    }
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

/// Takes the field at a path such as `device.power` out of what is inherited.
fn unset(table: &mut DeTable, path: &str) -> Result<(), String> {
    let (first, rest) = path.split_once('.').unzip();
    let name = first.unwrap_or(path);
    match (table.get_mut(name).map(Spanned::get_mut), rest) {
        (Some(DeValue::Table(inner)), Some(rest)) => unset(inner, rest),
        (Some(_), None) => {
            table.remove(name);
            Ok(())
        }
        _ => Err(unknown("inherited field", path, table.keys().map(Spanned::get_ref))),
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
    for unwanted in remove.into_iter().flatten() {
        let (pattern, before) = (plain(&unwanted), list.len());
        let kept: DeArray =
            list.iter().filter(|entry| !matches(&plain(entry), &pattern)).cloned().collect();
        if kept.len() == before {
            let inherited = list.iter().map(|entry| spelling(&plain(entry)));
            faults.push((
                unwanted.span().start,
                unknown("inherited entry", &spelling(&pattern), inherited),
            ));
        }
        list = kept;
    }
    list.into_iter().chain(add.into_iter().flatten()).collect()
}

fn plain(value: &Spanned<DeValue>) -> Value {
    Value::deserialize(value.clone().into_deserializer()).unwrap_or(Value::Boolean(false))
}

/// A table matches a pattern that has some of its fields.
fn matches(entry: &Value, pattern: &Value) -> bool {
    match pattern.as_table() {
        Some(fields) => {
            fields.iter().all(|(key, value)| entry.get(key).is_some_and(|own| matches(own, value)))
        }
        None => spelling(entry) == spelling(pattern),
    }
}

/// The same text for the same value, whatever its quotes or letter case.
fn spelling(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into()).to_lowercase()
}
