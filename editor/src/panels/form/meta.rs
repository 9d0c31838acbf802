//! Metadata: the keys that an item has, and the values that an action gives them.

use super::{Form, Studio, View, controls, label, lists::adder, schema::Field, set};
use crate::{
    content::Slot,
    panels::picker::{Choice, Picker},
    view::{Tone, column, flow, nothing, row, text},
};
use toml::Value;

fn keys(table: &Slot) -> Vec<Slot> {
    table
        .value()
        .and_then(Value::as_table)
        .into_iter()
        .flatten()
        .map(|(key, _)| table.at(key))
        .collect()
}

/// The keys that items have, but `table` does not.
fn known_keys(studio: &Studio, table: &Slot) -> Vec<Choice> {
    let free =
        studio.report.catalog.meta_keys.iter().filter(|(key, _)| table.at(key).value().is_none());
    let choice = |(key, value): (&String, _)| {
        let value = match Value::try_from(value).ok()? {
            Value::Float(number) if number.fract() == 0.0 => (number as i64).into(),
            value => value,
        };
        Some(Choice::new(value, key, "As other items have"))
    };
    free.filter_map(choice).collect()
}

fn add_key(table: &Slot) -> impl Fn(&mut Studio, &Choice) + use<> {
    let table = table.clone();
    move |studio, choice| {
        let (key, value) = match choice.to_make {
            None => (choice.label.as_str(), choice.value.clone()),
            Some("number") => (choice.id(), Some(0.into())),
            Some("flag") => (choice.id(), Some(false.into())),
            Some(_) => (choice.id(), Some("".into())),
        };
        if let Some(value) = value.filter(|_| table.at(key).value().is_none()) {
            set(studio, &table.at(key), &value);
        }
    }
}

impl Form<'_> {
    pub(super) fn meta(&self, table: &Slot, field: &Field) -> View {
        let limits = self.sheet.slot("limits".into());
        let rows = keys(table).into_iter().map(|slot| {
            let (key, limits) = (slot.key.last(), limits.at(slot.key.last()));
            let is_number = matches!(slot.value(), Some(Value::Integer(_) | Value::Float(_)));
            let own_limits = limits.clone();
            let origin = match slot.inherited() {
                Some(_) => self.origin(&slot),
                None => flow([controls::cross(&slot, "Remove", move |slot, document| {
                    slot.reset(document);
                    own_limits.reset(document);
                })]),
            };
            let value = self.explained(
                &slot,
                self.labelled(
                    text(key, Tone::Plain).indented(12.0),
                    controls::alike(&slot),
                    origin,
                ),
            );
            let label = text("limits", Tone::Faint)
                .indented(24.0)
                .tip("The least and the most that it may be.");
            let range = (is_number || limits.value().is_some()).then(|| {
                self.labelled(label, controls::range(&limits, Some([0, 100])), self.origin(&limits))
            });
            column([value].into_iter().chain(range.map(|range| self.explained(&limits, range))))
        });
        let rows: Vec<_> = rows.collect();
        let strays = keys(&limits)
            .into_iter()
            .filter(|limits| table.at(limits.key.last()).value().is_none())
            .map(|stray| {
                let remove = controls::cross(&stray, "Remove", Slot::clear);
                self.explained(
                    &stray,
                    row([
                        text(format!("Limits of {}", stray.key.last()), Tone::Bad).stretched(),
                        remove,
                    ]),
                )
            });
        let add = adder(table, " + ", |studio, table| {
            Picker::new(known_keys(studio, table), add_key(table))
                .making(&["number", "text", "flag"])
        });
        let rest = column(rows.into_iter().chain(strays));
        column([self.explained(table, self.labelled(label(field), flow([add]), nothing())), rest])
    }

    pub(super) fn meta_values(&self, table: &Slot, field: &Field) -> View {
        let rows = keys(table).into_iter().map(|slot| {
            let editor = row([
                controls::alike(&slot).stretched(),
                controls::cross(&slot, "Remove", Slot::reset),
            ]);
            self.explained(
                &slot,
                self.labelled(text(slot.key.last(), Tone::Plain).indented(12.0), editor, nothing()),
            )
        });
        let (rows, add) = (
            column(rows),
            adder(table, " + ", |studio, table| {
                Picker::new(known_keys(studio, table), add_key(table))
            }),
        );
        column([self.explained(table, self.labelled(label(field), flow([add]), nothing())), rows])
    }
}
