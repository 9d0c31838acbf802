//! The Content panel: items under their parents, recipes, loot tables and actions, and a search.

use super::{
    Studio, View, dialog,
    listing::{Listing, keeping_in_view, lines_in},
};
use crate::{
    content::{Catalog, Entry, Target},
    view::{LINE, Tone, arrow, button, line, live_field, nothing, pane, row, text},
};
use fyrox::{fxhash::FxHashSet, gui::message::KeyCode};
use rummage_sim::content::Section;
use std::cell::Cell;

const TABS: [(Section, &str); 4] = [
    (Section::Items, "Items"),
    (Section::Recipes, "Recipes"),
    (Section::Loot, "Loot"),
    (Section::Actions, "Actions"),
];
const INDENT: f32 = 12.0;
/// Any deeper would leave no room for a name.
const DEEPEST_INDENT: usize = 10;

pub struct Browser {
    section: Section,
    search: String,
    folded: FxHashSet<String>,
    /// The index of each entry that is listed, and whether it is found or only leads to one that is.
    listed: Vec<(usize, bool)>,
    first: usize,
    /// How many lines were last in view.
    lines: Cell<usize>,
}

impl Default for Browser {
    fn default() -> Self {
        Self {
            section: Section::Items,
            search: String::new(),
            folded: FxHashSet::default(),
            listed: Vec::new(),
            first: 0,
            lines: 1.into(),
        }
    }
}

/// Whether `words`, in lower case, has every word of a search.
pub fn finder(search: &str) -> impl Fn(&str) -> bool {
    let sought: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    move |words| sought.iter().all(|word| words.contains(word.as_str()))
}

impl Browser {
    pub fn list(&mut self, catalog: &Catalog) {
        let (entries, is_found) = (catalog.entries(self.section), finder(&self.search));
        let is_searching = !self.search.trim().is_empty();
        self.listed.clear();
        let mut index = 0;
        while let Some(entry) = entries.get(index) {
            if is_found(&entry.words) {
                let (start, last) = (self.listed.len(), self.listed.last().map(|(last, _)| *last));
                let ancestors = std::iter::successors(entry.parent, |own| entries[*own].parent);
                self.listed
                    .extend(ancestors.take_while(|own| Some(*own) > last).map(|own| (own, false)));
                self.listed[start..].reverse();
                self.listed.push((index, true));
            }
            index = if !is_searching && self.folded.contains(&entry.id) {
                entry.end
            } else {
                index + 1
            };
        }
    }

    /// Scrolls to `target`. A search that hides it is kept, since that is for dragging parts from.
    pub fn reveal(&mut self, target: &Target, catalog: &Catalog) {
        let (Some(index), entries) = (catalog.index_of(target), catalog.entries(target.section))
        else {
            return;
        };
        let ancestors = std::iter::successors(entries[index].parent, |own| entries[*own].parent);
        let unfolded = ancestors.filter(|own| self.folded.remove(&entries[*own].id)).count();
        // A recipe's bench and a loot table are filled from the items, so those stay in view.
        let is_elsewhere = target.section == Section::Items && self.section != Section::Items;
        if unfolded > 0 || is_elsewhere {
            self.section = Section::Items;
            self.list(catalog);
        }
        if let (true, Ok(line)) = (
            self.section == target.section,
            self.listed.binary_search_by_key(&index, |(own, _)| *own),
        ) {
            self.first = keeping_in_view(self.first, self.lines.get(), line);
        }
    }
}

fn relist(studio: &mut Studio, change: impl FnOnce(&mut Browser)) {
    change(&mut studio.browser);
    studio.browser.list(&studio.report.catalog);
}

fn clear_search(studio: &mut Studio) {
    relist(studio, |browser| browser.search.clear());
    studio.reveal_selection();
}

pub fn view(studio: &Studio, height: f32) -> View {
    let Browser { section, search, listed, first, lines, .. } = &studio.browser;
    let section = *section;
    lines.set(lines_in(height - 2.0 * LINE));
    let tabs = TABS.map(|(own, title)| {
        let open = move |studio: &mut Studio| {
            relist(studio, |browser| {
                (browser.section, browser.first, browser.search) = (own, 0, String::new())
            })
        };
        line(own == section, text(title, Tone::Plain))
            .named(format!("tab.{}", own.as_ref()))
            .on_click(open)
            .stretched()
    });
    let search = live_field(search, "Search").named("search").on_text(|studio, typed| {
        relist(studio, |browser| (browser.search, browser.first) = (typed.into(), 0))
    });
    let clear = line(false, text("×", Tone::Faint)).named("search.clear").on_click(clear_search);
    let new = button("New")
        .named("new")
        .tip("A new item starts as a child of the selected one.")
        .on_click(move |studio| dialog::create(studio, section));
    let entries = studio.report.catalog.entries(section);
    let listing = Listing {
        total: listed.len(),
        first: *first,
        lines: lines.get(),
        kept_at: |studio| Some(&mut studio.browser.first),
    };
    pane([
        row(tabs).sized(LINE),
        row([search.stretched(), clear.sized(20.0), new.sized(48.0)]).sized(LINE),
        listing.view(|line| entry_view(studio, &entries[listed[line].0], listed[line])),
    ])
    .on_key(press)
}

fn entry_view(studio: &Studio, entry: &Entry, (index, is_found): (usize, bool)) -> View {
    let Browser { section, search, folded, .. } = &studio.browser;
    let (id, file) = (entry.id.clone(), entry.file.clone());
    let fold = match entry.end > index + 1 && search.trim().is_empty() {
        true => line(false, arrow(!folded.contains(&id))).on_click(move |studio| {
            relist(studio, |browser| {
                if !browser.folded.remove(&id) {
                    browser.folded.insert(id.clone());
                }
            });
        }),
        false => nothing(),
    };
    let (mark, tone) = match studio.report.about(&file).next() {
        _ if studio.store.unsaved.contains_key(&file) => (" (unsaved)", Tone::Bad),
        Some(finding) if !finding.is_note => (" (problem)", Tone::Bad),
        _ => ("", if is_found { Tone::Plain } else { Tone::Faint }),
    };
    let content = row([
        nothing().sized(entry.depth.min(DEEPEST_INDENT) as f32 * INDENT),
        fold.sized(16.0),
        studio.icon(entry.icon.as_ref()),
        text(format!("{}{mark}", entry.id), tone).stretched(),
    ]);
    line(studio.selected() == Some(&file), content)
        .named(format!("{}/{}", section.as_ref(), entry.id))
        .carrying(&file)
        .on_drop({
            let parent = file.clone();
            move |studio, dragged, _| dialog::reparent(studio, dragged, &parent)
        })
        .on_click(move |studio| studio.select(&file))
}

/// The arrow keys go through the list, and Enter takes the first that a search has found.
fn press(studio: &mut Studio, key: KeyCode) {
    let entries = studio.report.catalog.entries(studio.browser.section);
    let mut found = studio
        .browser
        .listed
        .iter()
        .filter(|(_, is_found)| *is_found)
        .map(|(index, _)| &entries[*index].file);
    let is_other = |file: &&_| studio.selected() != Some(std::path::PathBuf::as_path(file));
    let next = match key {
        KeyCode::Enter | KeyCode::NumpadEnter => found.next(),
        KeyCode::ArrowDown if found.clone().all(|file| is_other(&file)) => found.next(),
        KeyCode::ArrowDown => found.skip_while(is_other).nth(1),
        KeyCode::ArrowUp => found.take_while(is_other).last(),
        KeyCode::Delete => return dialog::delete(studio),
        KeyCode::F2 => return dialog::rename(studio),
        KeyCode::Escape => return clear_search(studio),
        _ => None,
    };
    if let Some(file) = next.cloned() {
        studio.select(&file);
    }
}
