//! Asks for the name of a new level, and of a new landmark.

use super::{Wish, ask, chip, name};
use crate::{
    content::{Target, restructure},
    level::files::{TEMPLATES, landmark_prefab, level_file, title},
    panels::{Studio, View, counted, dialog::Dialog},
    view::{flow, line},
};
use rummage_sim::content::Section;
use std::path::{Path, PathBuf};

/// The generated world comes first.
fn templates(studio: &Studio) -> Vec<&PathBuf> {
    let folder = studio.project.data().join(TEMPLATES);
    let mut all =
        Vec::from_iter(studio.report.scenes.iter().filter(|(file, _)| file.starts_with(&folder)));
    all.sort_by_key(|(_, facts)| facts.survey.level.terrains.len());
    all.into_iter().map(|(file, _)| file).collect()
}

fn template_choice(studio: &Studio) -> View {
    flow(templates(studio).into_iter().map(|file| {
        let (words, file) = (title(file), file.clone());
        let option =
            line(studio.level.template.as_ref() == Some(&file), chip(&words)).named(name(&words));
        option.on_click(move |studio: &mut Studio| studio.level.template = Some(file.clone()))
    }))
}

fn check_unused(file: &Path) -> Result<(), String> {
    if file.exists() { Err("There is a scene of that name already.".into()) } else { Ok(()) }
}

pub fn new_level(studio: &mut Studio) {
    studio.level.template = templates(studio).first().map(|file| file.to_path_buf());
    let lines = vec![format!("It is a copy of a scene in data/{TEMPLATES}, and plays at once.")];
    let dialog =
        Dialog::saying("New level", lines).with(template_choice).asking("", |studio, id| {
            restructure::check_id(id)
                .and_then(|()| check_unused(&level_file(&studio.project, id)))?;
            studio.level.template.as_ref().map(drop).ok_or("Choose a template.".into())
        });
    studio.dialog = Some(dialog.offering("Create", |studio, name| {
        let file = level_file(&studio.project, &restructure::id_from(name));
        ask(Wish::NewLevel(studio.level.template.clone().unwrap_or_default(), file))(studio);
    }));
}

pub fn new_landmark(studio: &mut Studio, things: usize) {
    let line = format!(
        "A copy of {} becomes a prefab that the generator scatters. Strokes, pick-ups and exits are left out.",
        counted(things, "thing")
    );
    let dialog = Dialog::saying("Save as landmark", vec![line]).asking("", |studio, id| {
        restructure::check_free(&Target::new(Section::Landmarks, id), None, &studio.store, None)?;
        check_unused(&studio.project.data().join(landmark_prefab(id)))
    });
    studio.dialog = Some(dialog.offering("Save", |studio, name| {
        ask(Wish::SaveLandmark(restructure::id_from(name)))(studio)
    }));
}
