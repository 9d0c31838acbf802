//! Lists of references and of lines. Each entry says which ancestor brought it.

use super::{
    Form, Studio, View, change, controls, label,
    picks::family_name,
    plain,
    schema::{Field, Pick},
};
use crate::{
    content::Slot,
    panels::picker::Picker,
    view::{Tone, button, column, field, flow, line, nothing, row, text},
};

/// A button that opens a picker for a new entry.
pub fn adder(list: &Slot, words: &str, open: impl Fn(&Studio, &Slot) -> Picker + 'static) -> View {
    let (shown, list) = (button(words).named(format!("add.{}", list.key)), list.clone());
    shown.on_click(move |studio: &mut Studio| studio.picker = Some(open(studio, &list)))
}

pub fn remover(list: &Slot, entry: &Slot) -> View {
    let list = list.clone();
    controls::cross(entry, "Remove", move |entry, document| list.remove(document, entry))
}

impl Form<'_> {
    /// The entries from each ancestor on a row of their own, and then the file's.
    pub(super) fn chips(&self, list: &Slot, field: &Field, pick: Pick) -> View {
        let entries = list.entries();
        if pick == Pick::FormerId && entries.is_empty() {
            return nothing();
        }
        let (inherited, own) =
            entries.split_at(entries.iter().take_while(|entry| entry.ancestor().is_some()).count());
        let chips =
            |entries: &[Slot]| Vec::from_iter(entries.iter().map(|entry| chip(list, entry)));
        let inherited = inherited.chunk_by(|a, b| a.ancestor() == b.ancestor());
        let mut rows: Vec<_> =
            inherited.map(|same| (chips(same), self.ancestor(&same[0]))).collect();
        // With nothing of its own yet, the button needs no row.
        if !own.is_empty() || list.is_overridden() || rows.is_empty() {
            rows.push((
                chips(own),
                if list.is_overridden() { self.origin(list) } else { nothing() },
            ));
        }
        let add = adder(list, " + ", move |studio, list| {
            let has = list.value().and_then(|all| all.as_array()).cloned().unwrap_or_default();
            let mut choices = pick.choices(studio, &list.sheet);
            choices.retain(|choice| choice.value.as_ref().is_none_or(|value| !has.contains(value)));
            pick.picker(choices, list, |list, document, value| {
                if let Some(value) = value {
                    list.push(document, value);
                }
            })
        });
        let last = rows.len() - 1;
        rows[last].0.extend(removed(list).chain((pick != Pick::FormerId).then_some(add)));
        self.list_rows(list, field, rows.into_iter().map(|(chips, origin)| (flow(chips), origin)))
    }

    pub(super) fn lines(&self, list: &Slot, own: &Field) -> View {
        let lines = list.entries().into_iter().map(|entry| {
            let words = match entry.ancestor() {
                Some(_) => text(entry.value().map(plain).unwrap_or_default(), Tone::Faint),
                None => controls::words(&entry, ""),
            };
            (row([words.stretched(), remover(list, &entry)]), self.ancestor(&entry))
        });
        let slot = list.clone();
        let add = field("", "Add a line", Tone::Plain).named(format!("add.{}", list.key)).on_text(
            move |studio, typed| {
                change(studio, &slot, "Add to", |document| slot.push(document, &typed.into()));
            },
        );
        let last = (add, if list.is_overridden() { self.origin(list) } else { nothing() });
        self.list_rows(
            list,
            own,
            lines.chain(removed(list).map(|gone| (gone, nothing()))).chain([last]),
        )
    }

    fn list_rows(
        &self,
        list: &Slot,
        field: &Field,
        rows: impl Iterator<Item = (View, View)>,
    ) -> View {
        let labels = [label(field)].into_iter().chain(std::iter::repeat_with(nothing));
        self.explained(
            list,
            column(
                labels
                    .zip(rows)
                    .map(|(label, (editor, origin))| self.labelled(label, editor, origin)),
            ),
        )
    }
}

fn chip(list: &Slot, entry: &Slot) -> View {
    let name = entry.value().map(family_name).unwrap_or_default();
    let (list, own) = (list.clone(), entry.clone());
    let remove = line(false, text("×", Tone::Faint)).named(format!("remove.{}.{name}", list.key));
    let remove = remove.on_click(move |studio| {
        change(studio, &list, "Remove from", |document| list.remove(document, &own))
    });
    row([text(name, controls::tone(entry)), remove.indented(-6.0)])
}

/// The inherited entries that the file takes out, each with the way to bring it back.
pub fn removed(list: &Slot) -> impl Iterator<Item = View> {
    list.removed().into_iter().enumerate().map(|(index, entry)| {
        let (shown, list) =
            (line(false, text(format!("not {}", family_name(&entry)), Tone::Note)), list.clone());
        let restore = move |studio: &mut Studio| {
            change(studio, &list, "Restore an entry of", |document| list.restore(document, index))
        };
        shown.tip("Inherited, but taken out here. Click to bring it back.").on_click(restore)
    })
}
