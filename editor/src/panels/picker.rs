//! Chooses a reference from a list with a search, so that none is ever typed.

use super::{
    Studio, View,
    browser::finder,
    listing::{Listing, keeping_in_view},
};
use crate::{
    content::{Entry, Target, restructure},
    view::{LINE, Tone, arrow, button_with, line, live_field, nothing, pane, row, text},
};
use fyrox::gui::message::KeyCode;
use rummage_sim::content::{AssetPath, Section};
use std::{path::Path, rc::Rc};
use toml::{Table, Value};
use walkdir::WalkDir;

const LINES: usize = 12;
pub const SIZE: [f32; 2] = [340.0, (LINES + 1) as f32 * LINE + 4.0];

#[derive(Clone)]
pub struct Choice {
    /// `None` clears the field.
    pub value: Option<Value>,
    pub label: String,
    detail: String,
    icon: Icon,
    /// For something that is still to be made, what that is, such as "tag".
    pub to_make: Option<&'static str>,
}

#[derive(Clone)]
enum Icon {
    Content(Option<AssetPath>),
    File,
}

type Accept = Rc<dyn Fn(&mut Studio, &Choice)>;

pub struct Picker {
    choices: Vec<Choice>,
    /// What a search that finds no exact match offers to make, such as "tag".
    can_make: Vec<&'static str>,
    search: String,
    listed: Vec<usize>,
    made: Vec<Choice>,
    highlighted: usize,
    first: usize,
    accept: Accept,
}

impl Choice {
    pub fn new(value: impl Into<Value>, label: impl ToString, detail: impl ToString) -> Self {
        Self {
            value: Some(value.into()),
            label: label.to_string(),
            detail: detail.to_string(),
            icon: Icon::Content(None),
            to_make: None,
        }
    }

    pub fn none() -> Self {
        Self { value: None, ..Self::new("", "(none)", "") }
    }

    pub fn of(entry: &Entry) -> Self {
        Self {
            icon: Icon::Content(entry.icon.clone()),
            ..Self::new(entry.id.as_str(), &entry.id, &entry.name)
        }
    }

    /// The same choice, as a table with its value at `key`.
    pub fn under(self, key: &str) -> Self {
        Self {
            value: self.value.map(|value| Table::from_iter([(key.into(), value)]).into()),
            ..self
        }
    }

    /// Its value if that is text, and otherwise nothing.
    pub fn id(&self) -> &str {
        self.value.as_ref().and_then(Value::as_str).unwrap_or_default()
    }
}

impl Picker {
    pub fn new(
        choices: impl IntoIterator<Item = Choice>,
        accept: impl Fn(&mut Studio, &Choice) + 'static,
    ) -> Self {
        let choices = Vec::from_iter(choices);
        let listed = (0..choices.len()).collect();
        Self {
            choices,
            can_make: Vec::new(),
            search: String::new(),
            listed,
            made: Vec::new(),
            highlighted: 0,
            first: 0,
            accept: Rc::new(accept),
        }
    }

    pub fn making(self, nouns: &[&'static str]) -> Self {
        Self { can_make: nouns.into(), ..self }
    }

    fn search_for(&mut self, typed: &str) {
        let (is_found, sought) = (finder(typed), typed.trim().to_lowercase());
        let words = |choice: &Choice| format!("{}\n{}", choice.label, choice.detail).to_lowercase();
        self.listed = (0..self.choices.len())
            .filter(|index| is_found(&words(&self.choices[*index])))
            .collect();
        // So that Enter takes `cable` when that is typed, and not `spare_cable`.
        self.listed.sort_by_key(|index| {
            let label = &self.choices[*index].label;
            (*label != sought, !label.starts_with(&sought))
        });
        let id = restructure::id_from(typed);
        let is_free = !id.is_empty() && self.choices.iter().all(|choice| choice.label != id);
        let make = |noun: &&'static str| Choice {
            to_make: Some(noun),
            ..Choice::new(id.as_str(), typed.trim(), format!("Make a new {noun}"))
        };
        self.made = self.can_make.iter().filter(|_| is_free).map(make).collect();
        (self.search, self.highlighted, self.first) = (typed.into(), 0, 0);
    }

    fn len(&self) -> usize {
        self.listed.len() + self.made.len()
    }

    fn get(&self, line: usize) -> Option<&Choice> {
        self.listed
            .get(line)
            .map(|index| &self.choices[*index])
            .or_else(|| self.made.get(line - self.listed.len()))
    }
}

impl Studio {
    pub fn definitions(&self, section: Section) -> impl Iterator<Item = Choice> {
        self.report.catalog.entries(section).iter().map(Choice::of)
    }

    /// The keys of one table of `labels.toml`.
    pub fn labels(&self, table: &str) -> Vec<Choice> {
        let file = self.store.library.folder().join("labels.toml");
        let all: Option<Table> =
            self.store.library.get(&file).and_then(|source| source.as_ref().ok()?.parse().ok());
        let own = all.iter().filter_map(|all| all.get(table)?.as_table()).flatten();
        own.map(|(id, words)| Choice::new(id.as_str(), id, words.as_str().unwrap_or_default()))
            .collect()
    }

    /// The files of the data folder with one of `endings`, those in `usual` first.
    pub fn files(&self, endings: &[&str], usual: &str) -> Vec<Choice> {
        let data = self.project.data();
        let named = |file: &Path| {
            let ending = file.extension()?.to_str()?.to_lowercase();
            endings
                .contains(&ending.as_str())
                .then_some(file.strip_prefix(data).ok()?.to_str()?.replace('\\', "/"))
        };
        let mut paths: Vec<_> = WalkDir::new(data)
            .into_iter()
            .flatten()
            .filter_map(|entry| named(entry.path()))
            .collect();
        paths.sort_by_cached_key(|path| (!path.starts_with(usual), path.clone()));
        paths
            .iter()
            .map(|path| Choice { icon: Icon::File, ..Choice::new(path.as_str(), path, "") })
            .collect()
    }

    /// The icon of a definition.
    pub(super) fn icon_of(&self, section: Section, id: &str) -> View {
        self.icon(
            self.report
                .catalog
                .get(&Target::new(section, id))
                .and_then(|entry| entry.icon.as_ref()),
        )
    }
}

/// The button that shows a reference, and opens a picker for it.
pub fn opener(
    icon: Option<View>,
    words: &str,
    tone: Tone,
    open: impl Fn(&Studio) -> Picker + 'static,
) -> View {
    let content = row([
        icon.unwrap_or_else(|| nothing().sized(0.0)),
        text(words, tone).stretched(),
        arrow(true).sized(16.0),
    ]);
    button_with(content).on_click(move |studio: &mut Studio| studio.picker = Some(open(studio)))
}

pub fn view(studio: &Studio, picker: &Picker) -> View {
    let search = live_field(
        &picker.search,
        if !picker.can_make.is_empty() { "Search, or name a new one" } else { "Search" },
    );
    let search = search.named("picker.search").on_text(|studio: &mut Studio, typed| {
        if let Some(picker) = &mut studio.picker {
            picker.search_for(typed);
        }
    });
    let choice_view = |index| {
        let Some(Choice { label, detail, icon, .. }) = picker.get(index) else { return nothing() };
        let icon = match icon {
            Icon::Content(icon) => studio.icon(icon.as_ref()),
            Icon::File => studio.image(label),
        };
        line(
            index == picker.highlighted,
            row([icon, text(label, Tone::Plain).stretched(), text(detail, Tone::Faint)]),
        )
        .named(format!("pick.{label}"))
        .on_click(move |studio| accept(studio, index))
    };
    let listing = Listing {
        total: picker.len(),
        first: picker.first,
        lines: LINES,
        kept_at: |studio| Some(&mut studio.picker.as_mut()?.first),
    };
    pane([search.sized(LINE), listing.view(choice_view)]).on_key(press)
}

fn press(studio: &mut Studio, key: KeyCode) {
    let Some(picker) = &mut studio.picker else { return };
    let line = picker.highlighted;
    picker.highlighted = match key {
        KeyCode::Enter | KeyCode::NumpadEnter => return accept(studio, line),
        KeyCode::Escape => return studio.picker = None,
        KeyCode::ArrowDown => (line + 1).min(picker.len().saturating_sub(1)),
        KeyCode::ArrowUp => line.saturating_sub(1),
        _ => return,
    };
    picker.first = keeping_in_view(picker.first, LINES, picker.highlighted);
}

fn accept(studio: &mut Studio, line: usize) {
    if let Some(picker) = studio.picker.take_if(|picker| picker.get(line).is_some())
        && let Some(choice) = picker.get(line)
    {
        (picker.accept)(studio, choice);
    }
}
