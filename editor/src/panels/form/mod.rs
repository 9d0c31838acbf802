//! The selected definition in the Inspector: every field, where its value comes from, and what is
//! wrong with it.

mod controls;
mod links;
mod lists;
mod meta;
mod picks;
mod rows;
mod schema;
mod text;

pub use controls::{plain, type_number};

use super::{Studio, View, dialog, problems::unsaved_view};
use crate::{
    audit::Finding,
    content::{Document, Key, Sheet, Slot},
    view::{
        LINE, Tone, arrow, button, check, column, flow, line, link, nothing, paragraph, row, text,
        well,
    },
};
use rummage_sim::content::{BASE_ITEM, Section};
use schema::{Field, Shape};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    path::{Path, PathBuf},
    rc::Rc,
};
use toml::{Table, Value};

const LABEL_WIDTH: f32 = 96.0;
const ORIGIN_WIDTH: f32 = 78.0;
/// The name of the row that a problem or a link has led to.
pub const MARKED: &str = "marked";

#[derive(Default)]
pub struct FormState {
    /// The groups that the designer has opened or folded.
    toggled: BTreeSet<Key>,
    /// A file, and the dotted key of a field in it.
    marked: Option<(PathBuf, String)>,
    /// Whether the marked row is still to be scrolled to.
    pub wants_scroll: bool,
    /// Why what was last typed into a field was not taken.
    pub slip: Option<(Key, String)>,
}

impl FormState {
    pub fn mark(&mut self, file: &Path, key: &str) {
        (self.marked, self.wants_scroll) = (Some((file.into(), key.into())), true);
    }

    /// The selection has gone to `next`.
    pub fn leave(&mut self, next: Option<&Path>) {
        self.marked.take_if(|(file, _)| Some(file.as_path()) != next);
        self.slip = None;
    }
}

struct Form<'a> {
    studio: &'a Studio,
    sheet: &'a Rc<Sheet>,
    /// Those that no row has shown yet. Rows are made from the inside out, so each goes to the
    /// smallest that covers it, and so does the mark.
    findings: RefCell<Vec<&'a Finding>>,
    marked: Cell<Option<&'a str>>,
}

pub fn view(studio: &Studio, sheet: &Rc<Sheet>) -> View {
    let marked = studio.form.marked.as_ref().filter(|(file, _)| *file == sheet.file);
    let findings = studio.report.about(&sheet.file).collect::<Vec<_>>().into();
    let form = Form { studio, sheet, findings, marked: marked.map(|(_, key)| key.as_str()).into() };
    let (fields, root) = (schema::fields(sheet.target.section), sheet.slot(Key::default()));
    let body = match form.as_text(fields.is_empty()) {
        Some(lines) => lines,
        None => column([
            form.fields(&root, fields),
            form.strangers(&root, fields),
            form.unsets(),
            form.links(),
        ]),
    };
    let rest = form.findings.take().into_iter().map(finding_view);
    column([form.heading(), unsaved_view(studio), column(rest), body])
}

fn finding_view(finding: &Finding) -> View {
    paragraph(&finding.problem.cause, if finding.is_note { Tone::Note } else { Tone::Bad })
}

/// Makes one change to a slot's file, as a step of undo called `verb` and the slot's key.
fn change(studio: &mut Studio, slot: &Slot, verb: &str, change: impl FnOnce(&mut Document)) {
    (studio.form.slip, studio.form.marked) = (None, None);
    studio.edit(
        &slot.sheet.file,
        format!("{verb} {} of {}", slot.key, slot.sheet.target.id),
        change,
    );
}

fn set(studio: &mut Studio, slot: &Slot, value: &Value) {
    change(studio, slot, "Set", |document| slot.set(document, value));
}

impl Form<'_> {
    fn heading(&self) -> View {
        let Sheet { target, file, .. } = &**self.sheet;
        let title = row([
            self.studio.icon_of(target.section, &target.id),
            text(&target.id, Tone::Note).named("selected").stretched(),
            text(self.studio.short(file).display(), Tone::Faint),
        ]);
        let act = |words: &str, act: fn(&mut Studio)| {
            button(words).named(words.to_lowercase()).on_click(act)
        };
        let mut buttons = Vec::new();
        if target.section == Section::Items {
            buttons.push(act("New child", |studio| dialog::create(studio, Section::Items)));
            buttons.push(act("New recipe", |studio| dialog::create(studio, Section::Recipes)));
        }
        if self.sheet.can_be_restructured() {
            buttons.extend([
                act("Duplicate", dialog::duplicate),
                act("Rename", dialog::rename),
                act("Delete", dialog::delete),
            ]);
        }
        column([title.height(LINE), flow(buttons)])
    }

    fn fields(&self, table: &Slot, fields: &'static [Field]) -> View {
        column(fields.iter().map(|field| self.field(&table.at(field.key), field)))
    }

    fn field(&self, slot: &Slot, field: &'static Field) -> View {
        let editor = match field.shape {
            Shape::Text(blank) => controls::words(slot, blank),
            Shape::Number(blank) => controls::number(slot, blank),
            Shape::Size => controls::size(slot),
            Shape::Range => controls::range(slot, None),
            Shape::Flag => controls::flag(slot),
            Shape::Pick(_) if field.key == "parent" && self.sheet.target.id == BASE_ITEM => {
                return nothing();
            }
            Shape::Pick(pick) => self.pick(slot, pick, false),
            Shape::Optional(pick) => self.pick(slot, pick, true),
            Shape::Chips(pick) => return self.chips(slot, field, pick),
            Shape::Lines => return self.lines(slot, field),
            Shape::Rows(kind) => return self.rows(slot, field, kind),
            Shape::OptionalRow(kind) => return self.optional_row(slot, field, kind),
            Shape::Feature(inner, start) => return self.feature(slot, field, inner, start),
            Shape::Group(inner, starts_folded) => {
                return self.group(slot, field, inner, starts_folded);
            }
            Shape::Meta => return self.meta(slot, field),
            Shape::MetaValues => return self.meta_values(slot, field),
            Shape::Elsewhere => return nothing(),
        };
        self.explained(slot, self.labelled(label(field), editor, self.origin(slot)))
    }

    /// One row of the form. Only items inherit, so only they keep a column for that.
    fn labelled(&self, label: View, editor: View, origin: View) -> View {
        let width = if self.sheet.target.section == Section::Items { ORIGIN_WIDTH } else { 2.0 };
        row([label.sized(LABEL_WIDTH), editor.stretched(), origin.sized(width)])
    }

    /// The ancestor that a value comes from, or the way back to it.
    fn origin(&self, slot: &Slot) -> View {
        match slot.inherited() {
            _ if slot.key.0 == ["parent"] => nothing(),
            Some(inherited) if slot.is_overridden() => {
                let (name, slot) = (format!("reset.{}", slot.key), slot.clone());
                let before = if inherited.is_table() || inherited.is_array() {
                    "the parent's".into()
                } else {
                    plain(inherited)
                };
                let reset = move |studio: &mut Studio| {
                    change(studio, &slot, "Reset", |document| slot.reset(document))
                };
                button("Reset")
                    .named(name)
                    .tip(format!("It is overridden here. Go back to {before}."))
                    .on_click(reset)
            }
            _ => self.ancestor(slot),
        }
    }

    fn ancestor(&self, slot: &Slot) -> View {
        let entry = slot.ancestor().and_then(|id| {
            self.studio.report.catalog.get(&crate::content::Target::new(Section::Items, id))
        });
        let Some(entry) = entry else { return nothing() };
        let (file, key) = (entry.file.clone(), slot.key.to_string());
        link(&entry.id)
            .named(format!("origin.{key}"))
            .tip(format!("Inherited from {}. Click to go there.", entry.id))
            .on_click(move |studio: &mut Studio| studio.go_to(&file, &key))
    }

    /// `content` over what is wrong at or below `slot`.
    fn explained(&self, slot: &Slot, content: View) -> View {
        let is_marked = self.marked.get().is_some_and(|marked| slot.key.covers(marked));
        self.marked.set(self.marked.get().filter(|_| !is_marked));
        let mut findings = self.findings.borrow_mut();
        let own = findings
            .extract_if(.., |finding| slot.key.covers(&finding.problem.key))
            .map(finding_view);
        let slip = self
            .studio
            .form
            .slip
            .iter()
            .filter(|(key, _)| *key == slot.key)
            .map(|(_, cause)| paragraph(cause, Tone::Note));
        let all = column([content].into_iter().chain(own).chain(slip));
        if is_marked { line(true, all).named(MARKED) } else { all }
    }

    fn feature(
        &self,
        slot: &Slot,
        field: &Field,
        inner: &'static [Field],
        start: &'static str,
    ) -> View {
        let (is_on, own) = (slot.value().is_some(), slot.clone());
        let switch = check(is_on).named(&slot.key).on_check(move |studio, is_on| match is_on {
            true => change(studio, &own, "Add", |document| switch_on(&own, start, document)),
            false => change(studio, &own, "Remove", |document| own.clear(document)),
        });
        let heading = row([
            switch.sized(LINE),
            text(field.label, Tone::Note).tip(field.help).stretched(),
            self.origin(slot).sized(ORIGIN_WIDTH),
        ]);
        let body = if is_on {
            column([self.fields(slot, inner), self.strangers(slot, inner)])
        } else {
            nothing()
        };
        column([nothing().height(4.0), self.explained(slot, well(heading.height(LINE))), body])
    }

    fn group(
        &self,
        slot: &Slot,
        field: &Field,
        inner: &'static [Field],
        starts_folded: bool,
    ) -> View {
        let is_needed = self.marked.get().is_some_and(|marked| slot.key.covers(marked))
            || self.findings.borrow().iter().any(|finding| slot.key.covers(&finding.problem.key));
        let is_open = is_needed || starts_folded == self.studio.form.toggled.contains(&slot.key);
        let said = slot
            .value()
            .and_then(Value::as_table)
            .iter()
            .flat_map(|table| table.keys())
            .cloned()
            .collect::<Vec<_>>()
            .join(", ");
        let (key, heading) = (
            slot.key.clone(),
            row([arrow(is_open).sized(16.0), label(field), text(said, Tone::Faint).stretched()]),
        );
        let heading =
            line(false, heading).height(LINE).named(&key).on_click(move |studio: &mut Studio| {
                studio.form.marked = None;
                if !studio.form.toggled.remove(&key) {
                    studio.form.toggled.insert(key.clone());
                }
            });
        let body = if is_open {
            column([self.fields(slot, inner), self.strangers(slot, inner)])
        } else {
            nothing()
        };
        column([self.explained(slot, heading), body.indented(12.0)])
    }

    /// Fields that the file has and the game does not know.
    fn strangers(&self, table: &Slot, fields: &[Field]) -> View {
        let own = if table.key.0.is_empty() {
            Some(self.sheet.own())
        } else {
            table.key.find(self.sheet.own()).and_then(Value::as_table)
        };
        let is_known = |key: &str| key == "unset" || fields.iter().any(|field| field.key == key);
        column(own.into_iter().flatten().filter(|(key, _)| !is_known(key)).map(|(key, value)| {
            let slot = table.at(key);
            let remove = controls::cross(&slot, "Remove", |slot, document| slot.reset(document));
            self.explained(
                &slot,
                row([
                    text(key, Tone::Bad).sized(LABEL_WIDTH),
                    text(plain(value), Tone::Plain).stretched(),
                    remove,
                ]),
            )
        }))
    }

    /// The inherited fields that the file leaves out. One that is gone has no other row.
    fn unsets(&self) -> View {
        let (slot, names) = (self.sheet.slot("unset".into()), self.sheet.unsets());
        let rows = names.iter().map(|name| {
            let restore = controls::cross(
                &self.sheet.slot(plain(name).as_str().into()),
                "Inherit",
                |slot, document| slot.forget_unset(document),
            );
            row([
                text("Leaves out", Tone::Plain).sized(LABEL_WIDTH),
                text(plain(name), Tone::Plain).stretched(),
                restore,
            ])
        });
        self.explained(&slot, column(rows))
    }
}

fn label(field: &Field) -> View {
    text(field.label, Tone::Plain).tip(field.help)
}

/// Inherits the table again, or else starts one. A device needs storage, and gets that too.
fn switch_on(slot: &Slot, start: &str, document: &mut Document) {
    let storage = slot.sheet.slot("storage".into());
    if slot.key.last() == "device" && storage.value().is_none() {
        switch_on(&storage, schema::FIRST_STORAGE, document);
    }
    match slot.inherited() {
        Some(_) => slot.reset(document),
        None => start
            .parse::<Table>()
            .iter()
            .flatten()
            .for_each(|(key, value)| slot.at(key).set(document, value)),
    }
}
