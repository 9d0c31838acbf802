//! The questions that come before a definition is made, copied, renamed or deleted.

use super::{Step, Studio, View, counted};
use crate::{
    content::{Key, Target, restructure},
    view::{
        LINE, Tone, button, column, line, live_field, nothing, pane, paragraph, row, scroll, text,
        well,
    },
};
use fyrox::gui::message::KeyCode;
use rummage_sim::content::{BASE_ITEM, Section};
use std::{path::Path, rc::Rc};

const MOST_LINES: usize = 40;

type Accept = Rc<dyn Fn(&mut Studio, &str)>;

type Judge = Box<dyn Fn(&Studio, &str) -> Result<(), String>>;

pub struct Dialog {
    pub title: String,
    lines: Vec<String>,
    typed: String,
    /// If it asks for an id: what says why one will not do.
    wanted: Option<Judge>,
    /// One more line of controls.
    extra: Option<fn(&Studio) -> View>,
    /// The words on its button, and what that does.
    accept: Option<(&'static str, Accept)>,
}

impl Dialog {
    pub fn saying(title: &str, lines: Vec<String>) -> Self {
        Self {
            title: title.into(),
            lines,
            typed: String::new(),
            wanted: None,
            extra: None,
            accept: None,
        }
    }

    pub fn offering(self, words: &'static str, act: impl Fn(&mut Studio, &str) + 'static) -> Self {
        Self { accept: Some((words, Rc::new(act))), ..self }
    }

    pub fn with(self, extra: fn(&Studio) -> View) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// Asks for a name that makes an id which `judge` allows.
    pub fn asking(
        self,
        typed: &str,
        judge: impl Fn(&Studio, &str) -> Result<(), String> + 'static,
    ) -> Self {
        Self { typed: typed.into(), wanted: Some(Box::new(judge)), ..self }
    }

    /// It must be free, or be one that `heir` had before.
    fn asking_for_id(self, typed: &str, section: Section, heir: Option<String>) -> Self {
        self.asking(typed, move |studio, id| {
            restructure::check_free(
                &Target::new(section, id),
                heir.as_deref(),
                &studio.store,
                studio.content(),
            )
        })
    }

    /// The id that what is typed comes to, or why that will not do, if it asks for one.
    fn verdict(&self, studio: &Studio) -> Option<Result<String, String>> {
        let id = restructure::id_from(&self.typed);
        Some(self.wanted.as_ref()?(studio, &id).map(|()| id))
    }

    pub fn height(&self) -> f32 {
        let controls = usize::from(self.wanted.is_some()) + usize::from(self.extra.is_some());
        (self.lines.len().min(10) + 4 + controls) as f32 * LINE + 12.0
    }
}

pub fn view(studio: &Studio, dialog: &Dialog) -> View {
    let mut lines: Vec<_> =
        dialog.lines.iter().take(MOST_LINES).map(|line| paragraph(line, Tone::Plain)).collect();
    let rest = dialog.lines.len().saturating_sub(MOST_LINES);
    lines.extend((rest > 0).then(|| text(format!("and {rest} more"), Tone::Faint)));
    let question = dialog.verdict(studio).map_or_else(nothing, |verdict| {
        let verdict = verdict.map_or_else(
            |cause| text(cause, Tone::Note),
            |id| text(format!("Its id will be {id}."), Tone::Plain),
        );
        let name = live_field(&dialog.typed, "Name").named("dialog.name").on_text(
            |studio: &mut Studio, typed| {
                if let Some(dialog) = &mut studio.dialog {
                    dialog.typed = typed.into();
                }
            },
        );
        column([name, verdict.height(LINE)])
    });
    let agree = dialog
        .accept
        .as_ref()
        .map_or_else(nothing, |(words, _)| button(words).named("dialog.accept").on_click(accept));
    let leave = button(if dialog.accept.is_some() { "Cancel" } else { "OK" })
        .named("dialog.cancel")
        .on_click(|studio: &mut Studio| studio.dialog = None);
    let content = pane([
        dialog.extra.map_or_else(nothing, |extra| well(extra(studio))),
        question,
        scroll(column(lines)).stretched(),
        row([nothing().stretched(), agree.sized(120.0), leave.sized(80.0)]).sized(LINE + 4.0),
    ]);
    // Lit, so that it stands out from the panels behind it.
    line(true, content).on_key(|studio, key| match key {
        KeyCode::Enter | KeyCode::NumpadEnter
            if studio.dialog.as_ref().is_some_and(|dialog| dialog.wanted.is_some()) =>
        {
            accept(studio)
        }
        KeyCode::Escape => studio.dialog = None,
        _ => {}
    })
}

fn accept(studio: &mut Studio) {
    let is_answered =
        |dialog: &Dialog| dialog.verdict(studio).is_none_or(|verdict| verdict.is_ok());
    if studio.dialog.as_ref().is_some_and(is_answered)
        && let Some(Dialog { accept: Some((_, act)), typed, .. }) = studio.dialog.take()
    {
        act(studio, &typed);
    }
}

pub fn noun(section: Section) -> &'static str {
    match section {
        Section::Items => "item",
        Section::Recipes => "recipe",
        Section::Loot => "loot table",
        Section::Actions => "action",
        Section::Tiles => "tile",
        Section::Props => "prop",
        Section::Biomes => "biome",
        Section::Landmarks => "landmark",
    }
}

/// The selected item is a new item's parent, and a new recipe's product.
pub fn create(studio: &mut Studio, section: Section) {
    let selected = studio.sheet.as_ref().filter(|sheet| sheet.target.section == Section::Items);
    let item = selected.map_or(BASE_ITEM, |sheet| &sheet.target.id).to_owned();
    let beside =
        selected.filter(|_| section == Section::Items).and_then(|sheet| sheet.file.parent());
    let folder = beside.map_or_else(|| studio.store.library.folder_of(section), Path::to_owned);
    let (title, typed) = match section {
        Section::Items => (format!("New item under {item}"), ""),
        Section::Recipes if selected.is_some() => (format!("New recipe for {item}"), item.as_str()),
        _ => (format!("New {}", noun(section)), ""),
    };
    let dialog = Dialog::saying(&title, Vec::new()).asking_for_id(typed, section, None);
    studio.dialog = Some(dialog.offering("Create", move |studio, name| {
        let id = restructure::id_from(name);
        let file = restructure::file_for(&id, &folder);
        let change = restructure::create(file.clone(), section, name, &item);
        studio.commit(format!("Create {id}"), Ok(vec![change]), Some(file));
    }));
}

pub fn duplicate(studio: &mut Studio) {
    let Some(sheet) = studio.sheet.clone().filter(|sheet| sheet.can_be_restructured()) else {
        return;
    };
    let Target { section, id } = &sheet.target;
    let entry = studio.report.catalog.get(&sheet.target).filter(|entry| !entry.name.is_empty());
    let name = entry.map_or(id, |entry| &entry.name);
    let dialog = Dialog::saying(&format!("Duplicate {id}"), Vec::new()).asking_for_id(
        &format!("{name} copy"),
        *section,
        None,
    );
    studio.dialog = Some(dialog.offering("Duplicate", move |studio, name| {
        let file = sheet
            .file
            .with_file_name(restructure::file_for(&restructure::id_from(name), Path::new("")));
        let change = restructure::duplicate(&studio.store, &sheet.file, file.clone(), name);
        studio.commit(
            format!("Duplicate {}", sheet.target.id),
            change.map(|change| vec![change]),
            Some(file),
        );
    }));
}

pub fn rename(studio: &mut Studio) {
    let Some(sheet) = studio.sheet.clone().filter(|sheet| sheet.can_be_restructured()) else {
        return;
    };
    let Target { section, id } = &sheet.target;
    let mut lines = uses(studio, &sheet.target);
    lines.insert(
        0,
        format!(
            "{} will follow{}",
            counted(lines.len(), "use"),
            if *section == Section::Items {
                ", and so will saves. The name that the player reads stays as it is."
            } else {
                "."
            }
        ),
    );
    let dialog = Dialog::saying(&format!("Rename {id}"), lines).asking_for_id(
        id,
        *section,
        Some(id.clone()),
    );
    studio.dialog = Some(dialog.offering("Rename", move |studio, name| {
        let (old, new) =
            (sheet.target.clone(), Target::new(sheet.target.section, &restructure::id_from(name)));
        let step =
            restructure::rename(&studio.store, &sheet.file, &old, &new).map(|changes| Step {
                name: format!("Rename {} to {}", old.id, new.id),
                changes,
                rename: Some([old, new]),
            });
        let moved = step.as_ref().ok().map(|step| step.changes[0].file.clone());
        studio.commit_step(step, moved);
    }));
}

pub fn delete(studio: &mut Studio) {
    let Some(sheet) = studio.sheet.clone().filter(|sheet| sheet.can_be_restructured()) else {
        return;
    };
    let mut lines = uses(studio, &sheet.target);
    let (heading, words) = match lines.len() {
        0 => ("Nothing uses it.".into(), "Delete"),
        count => (
            format!(
                "It has {}. Each will be a problem until you change it.",
                counted(count, "use")
            ),
            "Delete anyway",
        ),
    };
    lines.insert(0, heading);
    let dialog = Dialog::saying(&format!("Delete {}", sheet.target.id), lines);
    studio.dialog = Some(dialog.offering(words, move |studio, _| {
        let change = restructure::delete(&studio.store, &sheet.file);
        studio.commit(
            format!("Delete {}", sheet.target.id),
            change.map(|change| vec![change]),
            None,
        );
    }));
}

/// For an item that is dragged onto another in the tree.
pub fn reparent(studio: &mut Studio, child: &Path, parent: &Path) {
    let (library, catalog) = (&studio.store.library, studio.report.catalog.clone());
    let index = |file| {
        catalog
            .index_of(&Target::of(file, library).filter(|target| target.section == Section::Items)?)
    };
    let (Some(own), Some(other)) = (index(child), index(parent)) else { return };
    let [child, parent] = [own, other].map(|index| &catalog.entries(Section::Items)[index]);
    if (own + 1..child.end).contains(&other) {
        let cause =
            format!("{} descends from {}, so it cannot be its parent.", parent.id, child.id);
        studio.dialog = Some(Dialog::saying("Nothing was changed", vec![cause]));
    } else if own != other && child.parent != Some(other) {
        // A slip of the hand while dragging to the bench must not change an item unasked.
        let (file, id, parent) = (child.file.clone(), child.id.clone(), parent.id.clone());
        let line = format!("{id} will inherit from {parent}, and keep what it overrides.");
        studio.dialog = Some(Dialog::saying(&format!("Move {id}"), vec![line]).offering(
            "Move",
            move |studio, _| {
                let name = format!("Move {id} under {parent}");
                studio.edit(&file, name, |document| {
                    document.set(&Key::from("parent"), &parent.as_str().into())
                });
            },
        ));
    }
}

fn uses(studio: &Studio, target: &Target) -> Vec<String> {
    let (catalog, place) = (&studio.report.catalog, |file| studio.short(file).display());
    let in_content =
        catalog.uses(target).iter().map(|(file, key)| format!("{}: {key}", place(file)));
    let children = catalog.children(target).map(|child| format!("{}: parent", place(&child.file)));
    let in_scenes = studio.report.scenes.iter().flat_map(|(file, facts)| {
        let own = facts.mentions.iter().filter(|mention| mention.target == *target);
        own.map(move |mention| format!("{}: {}", place(file), mention.name))
    });
    in_scenes.chain(in_content).chain(children).collect()
}
