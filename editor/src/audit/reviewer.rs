//! Tries each scene against sound content, and against the other scenes.

use super::{Finding, SceneFacts, Scenes};
use crate::level::files::TEMPLATES;
use rummage::{
    Assets, Project,
    level::{Fault, level_name},
    scenery::SceneryArt,
};
use rummage_sim::content::{Flaw, Library, Problem, Review, unknown};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

/// Walking a level is slow, so what was found is kept until the scene, the land or the reach changes.
#[derive(Default)]
pub struct Reviewer {
    /// The art stands for the land's files, since it is made again only when those change.
    rules: Option<(Arc<SceneryArt>, f32)>,
    walked: BTreeMap<PathBuf, (Arc<SceneFacts>, Vec<Fault>)>,
}

/// Those that an exit can lead to.
pub fn level_names(scenes: &Scenes, project: &Project) -> BTreeSet<String> {
    let templates = project.data().join(TEMPLATES);
    let levels = scenes
        .iter()
        .filter(|(file, facts)| facts.survey.settings.is_some() && !file.starts_with(&templates));
    levels.map(|(file, _)| level_name(file)).collect()
}

impl Reviewer {
    /// Unless it `may_walk`, what cannot be reached is left for the next time.
    pub fn review(
        &mut self,
        Assets { content, scenery, .. }: &Assets,
        (library, scenes): (&Library, &Scenes),
        project: &Project,
        may_walk: bool,
    ) -> Vec<Finding> {
        let before = self.rules.replace((scenery.clone(), content.player.reach));
        let is_same = before.is_some_and(|(art, reach)| {
            Arc::ptr_eq(&art, scenery) && reach == content.player.reach
        });
        self.walked.retain(|file, (old, _)| {
            is_same && scenes.get(file).is_some_and(|new| Arc::ptr_eq(old, new))
        });
        let (levels, mut findings) = (level_names(scenes, project), Vec::new());
        for (file, facts) in scenes {
            let (survey, is_level) = (&facts.survey, facts.survey.settings.is_some());
            let (mut game, mut faults) = survey.start(content.clone());
            if may_walk && (is_level || content.is_landmark(file)) {
                let walk = || (facts.clone(), survey.walk(&mut game));
                faults.extend_from_slice(&self.walked.entry(file.clone()).or_insert_with(walk).1);
            }
            let exits = survey.exit_nodes.iter().zip(&survey.level.exits);
            let dead_ends = exits.filter(|(_, exit)| is_level && !levels.contains(&exit.to));
            let dead_ends = dead_ends.map(|(node, exit)| {
                let why = match exit.to.as_str() {
                    "" => "choose a level under Leads To".into(),
                    to => unknown("level", to, &levels),
                };
                Fault { node: *node, cause: format!("an exit leads nowhere: {why}") }
            });
            findings.extend(faults.into_iter().chain(dead_ends).map(|Fault { node, cause }| {
                Finding { node, ..Problem::in_file(file, cause).into() }
            }));
        }
        let notes = Review::of(content).notes(scenes.values().map(|facts| &facts.survey.level));
        let notes = Flaw::locate(notes, library).into_iter();
        findings.extend(notes.map(|note| Finding { is_note: true, ..note.into() }));
        findings
    }
}
