//! Clauses, conditions, products and loot entries, a row each.

use super::{
    Form, LABEL_WIDTH, Studio, View, controls, label,
    lists::{adder, removed, remover},
    picks::family_name,
    plain,
    schema::{Field, Pick, Row},
    set,
};
use crate::{
    content::{Document, Slot},
    panels::picker::{Choice, Picker, opener},
    view::{LINE, Tone, choice, column, flow, link, nothing, row, text},
};
use rummage_sim::content::{Comparator, Section, State};
use strum::IntoEnumIterator;
use toml::{Table, Value};

const COMPARATOR_WIDTH: f32 = 98.0;
const NUMBER_WIDTH: f32 = 44.0;

impl Row {
    /// Each is a table of the fields that say what a row is about. `within` is the list or the row.
    fn subjects(self, studio: &Studio, within: &Slot) -> Vec<Choice> {
        let items = || studio.definitions(Section::Items).map(|item| item.under("item"));
        match self {
            Self::Clause => Pick::Family.choices(studio, &within.sheet),
            Self::Product => items().collect(),
            Self::Loot => items()
                .chain([Choice::new(Table::new(), "(nothing)", "The roll finds nothing")])
                .collect(),
            Self::Condition => conditions(studio, within),
        }
    }

    fn subject_keys(self) -> &'static [&'static str] {
        match self {
            Self::Condition => &["state", "not", "meta", "is", "value"],
            _ => &["item", "tag"],
        }
    }

    fn picker(
        self,
        studio: &Studio,
        slot: &Slot,
        write: impl Fn(&Slot, &mut Document, &Value) + 'static,
    ) -> Picker {
        Pick::Family.picker(self.subjects(studio, slot), slot, move |slot, document, value| {
            if let Some(value) = value {
                write(slot, document, value);
            }
        })
    }
}

/// What can be asked of the things that the clause around `within` counts, or of any thing.
fn conditions(studio: &Studio, within: &Slot) -> Vec<Choice> {
    let with = within.key.0.iter().position(|part| part == "with");
    let clause =
        with.map(|with| within.sheet.slot(crate::content::Key(within.key.0[..with].into())));
    let kind = clause
        .as_ref()
        .and_then(|clause| studio.content()?.item(&clause.at("item").text()?.into()));
    let keys = studio.report.catalog.meta_keys.iter().map(|(key, value)| (key.as_str(), value));
    let keys: Vec<_> = kind.map_or_else(|| keys.collect(), |kind| kind.meta.iter().collect());
    let comparisons = keys.into_iter().filter_map(|(key, value)| {
        let (is, value) =
            value.number().map_or(("==", Value::try_from(value).ok()?), |_| (">", 0.into()));
        let fields = [("meta", key.into()), ("is", is.into()), ("value", value)];
        Some(Choice::new(
            Table::from_iter(fields.map(|(name, value)| (name.into(), value))),
            key,
            "Compare its metadata",
        ))
    });
    let states = State::iter()
        .filter(|state| clause.is_none() || !state.depends_on_place())
        .flat_map(|state| {
            let value = Value::try_from(state).unwrap_or("".into());
            [
                Choice::new(value.clone(), format!("is {state}"), "").under("state"),
                Choice::new(value, format!("is not {state}"), "").under("not"),
            ]
        });
    comparisons.chain(states).collect()
}

impl Form<'_> {
    pub(super) fn rows(&self, list: &Slot, field: &Field, kind: Row) -> View {
        let rows: Vec<_> = list
            .entries()
            .iter()
            .map(|entry| self.row(entry, kind, remover(list, entry)))
            .collect();
        let add = adder(list, " + Add ", move |studio, list| kind.picker(studio, list, Slot::push));
        let origin = if list.is_overridden() { self.origin(list) } else { nothing() };
        let heading =
            self.labelled(label(field), flow([add].into_iter().chain(removed(list))), origin);
        let legend = (kind == Row::Loot && !rows.is_empty()).then(|| {
            row([
                nothing().stretched(),
                text("Weight", Tone::Faint).sized(1.5 * NUMBER_WIDTH),
                text("Least", Tone::Faint).sized(NUMBER_WIDTH),
                text("Most", Tone::Faint).sized(NUMBER_WIDTH + LINE),
            ])
        });
        column([
            self.explained(list, heading),
            column(legend.into_iter().chain(rows)).indented(12.0),
        ])
    }

    pub(super) fn optional_row(&self, slot: &Slot, field: &Field, kind: Row) -> View {
        let (add, own) = match slot.value() {
            Some(_) => {
                (nothing(), self.row(slot, kind, controls::cross(slot, "Remove", Slot::reset)))
            }
            None => (
                adder(slot, " + Add ", move |studio, slot| kind.picker(studio, slot, Slot::set)),
                nothing(),
            ),
        };
        column([
            self.labelled(label(field), flow([add]), nothing()).height(LINE),
            own.indented(12.0),
        ])
    }

    fn row(&self, entry: &Slot, kind: Row, remove: View) -> View {
        let subject = self.subject(entry, kind).stretched();
        let count = |blank| controls::number(&entry.at("count"), blank).sized(NUMBER_WIDTH);
        let content = match kind {
            Row::Clause if entry.at("any").value().is_some() => {
                self.group_of_options(entry, remove)
            }
            Row::Clause => {
                let counting = row([subject, comparator(&entry.at("is")), count("1"), remove]);
                column([counting, self.conditions(entry), self.more(entry, true)])
            }
            Row::Condition => {
                let reason = row([
                    text("Or else", Tone::Faint).sized(LABEL_WIDTH),
                    controls::words(&entry.at("reason"), "the usual words").stretched(),
                ]);
                column([self.condition(entry, remove), reason])
            }
            Row::Product => row([subject, count("1"), remove]),
            Row::Loot => {
                let weight = controls::number(&entry.at("weight"), "1").sized(1.5 * NUMBER_WIDTH);
                row([
                    subject,
                    weight,
                    controls::range(&entry.at("count"), Some([1, 1])).sized(2.0 * NUMBER_WIDTH),
                    remove,
                ])
            }
        };
        self.explained(entry, content)
    }

    /// The picker for what a row is about. The row's other fields are kept.
    fn subject(&self, entry: &Slot, kind: Row) -> View {
        let state = |key: &str| entry.at(key).value()?.clone().try_into::<State>().ok();
        let name = match kind {
            Row::Condition => (state("state")
                .map(|state| format!("is {state}"))
                .or_else(|| state("not").map(|state| format!("is not {state}"))))
            .or_else(|| entry.at("meta").value().map(plain)),
            _ => entry.value().map(family_name).filter(|name| !name.is_empty()),
        };
        let icon = entry.at("item").text().map(|id| self.studio.icon_of(Section::Items, id));
        let own = entry.clone();
        let open = move |studio: &Studio| {
            kind.picker(studio, &own, move |entry, document, subject| {
                let mut fields =
                    entry.value().and_then(Value::as_table).cloned().unwrap_or_default();
                fields.retain(|key, _| !kind.subject_keys().contains(&key));
                fields.extend(subject.as_table().cloned().unwrap_or_default());
                entry.set(document, &fields.into());
            })
        };
        opener(icon, &name.unwrap_or("(nothing)".into()), controls::tone(entry), open)
            .named(&entry.key)
    }

    fn condition(&self, entry: &Slot, remove: View) -> View {
        let subject = self.subject(entry, Row::Condition).stretched();
        match entry.at("meta").value() {
            Some(_) => row([
                subject,
                comparator(&entry.at("is")),
                controls::alike(&entry.at("value")).sized(1.5 * NUMBER_WIDTH),
                remove,
            ]),
            None => row([subject, remove]),
        }
    }

    fn conditions(&self, clause: &Slot) -> View {
        let list = clause.at("with");
        let rows = list.entries().into_iter().map(|entry| {
            let remove = if list.entries().len() == 1 {
                controls::cross(&list, "Remove", Slot::reset)
            } else {
                remover(&list, &entry)
            };
            row([
                text("whose", Tone::Faint).sized(56.0),
                self.condition(&entry, remove).stretched(),
            ])
        });
        column(rows)
    }

    /// A clause's label, the ways to add to it, and where it comes from.
    fn more(&self, clause: &Slot, is_plain: bool) -> View {
        let opening =
            |words: &str, slot: Slot, kind: Row, write: fn(&Slot, &mut Document, &Value)| {
                let shown = link(words).named(
                    format!("add.{}", slot.key.join(if kind == Row::Clause { "any" } else { "" }))
                        .trim_end_matches('.'),
                );
                shown.on_click(move |studio: &mut Studio| {
                    studio.picker = Some(kind.picker(studio, &slot, write))
                })
            };
        let is_option = clause.key.0.iter().any(|part| part == "any");
        let narrow = if is_plain {
            opening("+ condition", clause.at("with"), Row::Condition, Slot::push)
        } else {
            nothing()
        };
        let widen = if is_option {
            nothing()
        } else {
            opening("+ or", clause.clone(), Row::Clause, add_option)
        };
        let origin = if is_option { nothing() } else { self.ancestor(clause) };
        row([
            controls::words(&clause.at("label"), "What the player reads").stretched(),
            narrow,
            widen,
            origin,
        ])
        .indented(24.0)
    }

    fn group_of_options(&self, clause: &Slot, remove: View) -> View {
        let options = clause.at("any").entries();
        let rows = options.iter().enumerate().map(|(index, option)| {
            let (clause, others) =
                (clause.clone(), options.iter().filter(|other| other.key != option.key));
            let only_other = others
                .filter_map(|other| other.value().cloned())
                .next()
                .filter(|_| options.len() == 2);
            let remove =
                controls::cross(option, "Remove", move |option, document| match &only_other {
                    Some(other) => clause.set(document, other),
                    None => option.reset(document),
                });
            row([
                column([text(if index == 0 { "" } else { "or" }, Tone::Note)]).sized(24.0),
                self.row(option, Row::Clause, remove).stretched(),
            ])
        });
        let heading =
            row([text("One of", Tone::Note), self.more(clause, false).stretched(), remove]);
        column([heading].into_iter().chain(rows))
    }
}

/// Makes a clause a group, if it is not one yet, and adds `option` to it.
fn add_option(clause: &Slot, document: &mut Document, option: &Value) {
    match clause.value() {
        Some(group) if group.get("any").is_some() => clause.at("any").push(document, option),
        only => clause.set(
            document,
            &Table::from_iter([(
                "any".into(),
                Vec::from_iter(only.into_iter().chain([option]).cloned()).into(),
            )])
            .into(),
        ),
    }
}

fn comparator(slot: &Slot) -> View {
    let own =
        slot.value().map_or(Some(Comparator::default()), |value| value.clone().try_into().ok());
    let shown = choice(
        Comparator::iter().map(|is| is.to_string()).collect(),
        Comparator::iter().position(|is| Some(is) == own),
    );
    let (shown, slot) = (shown.named(&slot.key).sized(COMPARATOR_WIDTH), slot.clone());
    shown.on_index(move |studio, index| {
        if let Some(is) = Comparator::iter().nth(index).and_then(|is| Value::try_from(is).ok()) {
            set(studio, &slot, &is);
        }
    })
}
