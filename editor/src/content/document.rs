//! Edits the text of one TOML file, and keeps its comments, its order and its line ends.

use super::{
    Key,
    layout::{in_order_of, with_comments_of},
};
use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The order in which the fields of a clause or an entry read best. Others come after these.
const READING_ORDER: [&str; 9] =
    ["item", "tag", "any", "state", "not", "meta", "with", "is", "weight"];

pub struct Document {
    toml: DocumentMut,
}

impl Document {
    /// `text` after `change`, or why it cannot be edited.
    pub fn edit(text: &str, change: impl FnOnce(&mut Self)) -> Result<String, String> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let toml = body.parse().map_err(|_| "its text is not TOML; mend that first")?;
        let mut document = Self { toml };
        let untouched = document.toml.to_string();
        change(&mut document);
        let edited = with_comments_of(body, document.toml.to_string());
        if edited == untouched {
            return Ok(text.into());
        }
        let meaning = |text: &str| text.parse::<toml::Table>().ok();
        let ordered = in_order_of(body, &untouched, &edited);
        let lines =
            ordered.filter(|ordered| meaning(ordered) == meaning(&edited)).unwrap_or(edited);
        let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
        let mark = &text[..text.len() - body.len()];
        Ok(mark.to_owned() + &lines.replace("\r\n", "\n").replace('\n', line_end))
    }

    /// With the changes so far.
    pub fn get(&self, key: &Key) -> Option<toml::Value> {
        key.find(&self.toml.to_string().parse().ok()?).cloned()
    }

    /// Tables that are missing on the way are written as dotted keys, so one value is one line.
    pub fn set(&mut self, key: &Key, value: &toml::Value) {
        let Some((last, tables)) = key.0.split_last() else { return };
        let mut here = self.toml.as_item_mut();
        for part in tables {
            if child(here, part).is_none_or(|item| !item.is_table_like() && !is_list(item)) {
                let mut table = Table::new();
                table.set_dotted(true);
                let mut inline = InlineTable::new();
                inline.set_dotted(true);
                let made = if here.is_table() { Item::Table(table) } else { inline.into() };
                put(here, part, made);
            }
            let Some(next) = child(here, part) else { return };
            here = next;
        }
        let is_on_its_own_line = here.is_table();
        let mut value = written(value);
        if let (true, Some(list)) = (is_on_its_own_line, value.as_array_mut()) {
            spread(list);
        }
        put(here, last, value.into());
    }

    /// Also removes the tables that this leaves empty.
    pub fn remove(&mut self, key: &Key) {
        let Some((last, outer)) = key.0.split_last() else { return };
        let Some(holder) = descend(self.toml.as_item_mut(), outer) else { return };
        match (last.parse::<usize>(), &mut *holder) {
            (Ok(index), Item::Value(Value::Array(list))) if index < list.len() => {
                remove_entry(list, index)
            }
            (Ok(index), Item::ArrayOfTables(list)) if index < list.len() => {
                list.remove(index);
                if list.is_empty() {
                    self.set(&Key(outer.into()), &toml::Value::Array(Vec::new()));
                }
            }
            _ => {
                let Some(table) = holder.as_table_like_mut() else { return };
                if !table.contains_key(last) {
                    return;
                }
                remove_field(table, last);
                let is_empty = table.iter().next().is_none();
                if let Some(inline) = holder.as_inline_table_mut() {
                    respace(inline);
                }
                if is_empty && outer.last().is_some_and(|name| name.parse::<usize>().is_err()) {
                    self.remove(&Key(outer.into()));
                }
            }
        }
    }

    /// Adds to the end of a list, which is made if it is not there.
    pub fn push(&mut self, key: &Key, value: &toml::Value) {
        match (descend(self.toml.as_item_mut(), &key.0), written(value)) {
            (Some(Item::Value(Value::Array(list))), mut value) if !list.is_empty() => {
                let before = raw(list.iter().last().and_then(|last| last.decor().prefix()));
                let indent = before.rsplit_once('\n').map(|(_, indent)| indent.to_owned());
                // What follows the last entry is a comment on it, and then the bracket's own line.
                let mut after = take_suffix(list);
                let closing = after.split_off(after.rfind('\n').unwrap_or(0));
                let after = after.trim_end();
                value
                    .decor_mut()
                    .set_prefix(indent.map_or(" ".into(), |indent| format!("{after}\n{indent}")));
                list.push_formatted(value);
                list.set_trailing(closing);
            }
            (Some(Item::ArrayOfTables(list)), Value::InlineTable(entry)) => {
                list.push(entry.into_table())
            }
            _ => {
                let list = self.get(key).and_then(|list| list.as_array().cloned());
                self.set(key, &[list.unwrap_or_default(), vec![value.clone()]].concat().into());
            }
        }
    }
}

fn is_list(item: &Item) -> bool {
    item.is_array() || item.is_array_of_tables()
}

fn child<'a>(holder: &'a mut Item, part: &str) -> Option<&'a mut Item> {
    match is_list(holder) {
        true => holder.get_mut(part.parse::<usize>().ok()?),
        false => holder.as_table_like_mut()?.get_mut(part),
    }
}

fn descend<'a>(root: &'a mut Item, parts: &[String]) -> Option<&'a mut Item> {
    parts.iter().try_fold(root, |holder, part| child(holder, part))
}

/// Replaces or adds one field or entry. A replaced value keeps the comment that follows it.
fn put(holder: &mut Item, part: &str, mut new: Item) {
    let is_entry = is_list(holder);
    // A list that is written as `[[tables]]` can hold nothing else.
    if holder.is_array_of_tables() && !new.is_inline_table() {
        holder.make_value();
    }
    match (child(holder, part), &mut new) {
        (Some(Item::Value(old)), Item::Value(value)) => {
            *value.decor_mut() = old.decor().clone();
            std::mem::swap(old, value);
        }
        (Some(Item::Table(old)), Item::Value(Value::InlineTable(entry))) if is_entry => {
            old.clear();
            old.extend(entry.clone().into_table());
        }
        _ => {
            if let Some(table) = holder.as_table_like_mut() {
                table.remove(part);
                table.insert(part, new);
            }
            if let Some(inline) = holder.as_inline_table_mut() {
                respace(inline);
            }
        }
    }
}

fn respace(table: &mut InlineTable) {
    let rank = |key: &toml_edit::Key| {
        READING_ORDER.iter().position(|own| *own == key.get()).unwrap_or(usize::MAX)
    };
    table.sort_values_by(|a, _, b, _| rank(a).cmp(&rank(b)));
    table.fmt();
}

fn written(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(time) => (*time).into(),
        toml::Value::Array(list) => list.iter().map(written).collect(),
        toml::Value::Table(table) => {
            let mut table = table.iter().map(|(key, value)| (key, written(value))).collect();
            respace(&mut table);
            table.into()
        }
    }
}

/// Gives each table of a list its own line, so that a later change to one is one line.
fn spread(list: &mut Array) {
    if list.iter().any(Value::is_inline_table) {
        list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}

fn take_suffix(list: &mut Array) -> String {
    let mut suffix = String::new();
    if let Some(last) = list.iter_mut().last() {
        suffix += raw(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    suffix + raw(Some(list.trailing()))
}

/// What stands before an entry is a comment on the one before it, so the next entry gets that.
fn remove_entry(list: &mut Array, index: usize) {
    let closing = take_suffix(list);
    let before = raw(list.remove(index).decor().prefix()).to_owned();
    let kept = before.rsplit_once('\n').map_or("", |(comment, _)| comment.trim_end());
    match list.get_mut(index) {
        Some(next) if raw(next.decor().prefix()).contains('\n') => {
            let prefix = format!("{kept}{}", raw(next.decor().prefix()));
            next.decor_mut().set_prefix(prefix);
        }
        Some(next) => next.decor_mut().set_prefix(&before),
        None if kept.is_empty() || closing.contains('\n') => {
            return list.set_trailing(format!("{kept}{closing}"));
        }
        None => return list.set_trailing(format!("{kept}\n")),
    }
    list.set_trailing(closing);
}

/// Hands the comments above the field to the next one, since the first may head the whole file.
fn remove_field(table: &mut dyn TableLike, name: &str) {
    let above = raw(table.key(name).and_then(|key| key.leaf_decor().prefix())).to_owned();
    let later = table.iter().skip_while(|(own, _)| *own != name).skip(1);
    let next = later.filter(|(_, item)| item.is_value()).map(|(next, _)| next.to_owned()).next();
    table.remove(name);
    if let Some(mut next) = next.and_then(|next| table.key_mut(&next))
        && above.contains('#')
    {
        let prefix = above + raw(next.leaf_decor().prefix());
        next.leaf_decor_mut().set_prefix(prefix);
    }
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
