//! Tries each scene against sound content, and against the other scenes.

use super::{Finding, SceneFacts, Scenes};
use crate::level::files::TEMPLATES;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use rummage::{
    Assets, Project,
    level::{Fault, level_name},
};
use rummage_sim::content::{Content, Flaw, Library, Problem, Review, unknown};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, LazyLock},
};

/// Not the shared threads, which a brush waits for.
static WALKERS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("threads can be started"));

/// Starting a scene is slow and walking it slower, so what was found is kept while it holds.
#[derive(Default)]
pub struct Reviewer {
    /// What the trials were made with.
    assets: Option<Assets>,
    trials: BTreeMap<PathBuf, Trial>,
}

struct Trial {
    facts: Arc<SceneFacts>,
    started: Option<Vec<Fault>>,
    walked: Option<Vec<Fault>>,
}

/// Those that an exit can lead to.
pub fn level_names(scenes: &Scenes, project: &Project) -> BTreeSet<String> {
    let templates = project.data().join(TEMPLATES);
    let levels = scenes
        .iter()
        .filter(|(file, facts)| facts.survey.settings.is_some() && !file.starts_with(&templates));
    levels.map(|(file, _)| level_name(file)).collect()
}

impl Trial {
    /// Does what has not been done.
    fn complete(&mut self, content: &Arc<Content>, must_walk: bool) {
        let must_walk = must_walk && self.walked.is_none();
        if must_walk || self.started.is_none() {
            let (mut game, faults) = self.facts.survey.start(content.clone());
            self.started = Some(faults);
            if must_walk {
                self.walked = Some(self.facts.survey.walk(&mut game));
            }
        }
    }
}

impl Reviewer {
    /// Forgets what other content or other scenes may have made untrue.
    fn follow(&mut self, assets: &Assets, scenes: &Scenes) {
        let old = self.assets.replace(assets.clone());
        let has_same_content =
            old.as_ref().is_some_and(|it| Arc::ptr_eq(&it.content, &assets.content));
        // The art stands for the land's files, since it is made again only when those change.
        let has_same_ways = old.is_some_and(|old| {
            Arc::ptr_eq(&old.scenery, &assets.scenery)
                && old.content.player.reach == assets.content.player.reach
        });
        let trials = scenes.iter().map(|(file, facts)| {
            let old = self.trials.remove(file).filter(|old| Arc::ptr_eq(&old.facts, facts));
            let (started, walked) = old.map(|old| (old.started, old.walked)).unwrap_or_default();
            let (started, walked) =
                (started.filter(|_| has_same_content), walked.filter(|_| has_same_ways));
            (file.clone(), Trial { facts: facts.clone(), started, walked })
        });
        self.trials = trials.collect();
    }

    /// Unless it `may_walk`, what cannot be reached is left for the next time.
    pub fn review(
        &mut self,
        assets: &Assets,
        (library, scenes): (&Library, &Scenes),
        project: &Project,
        may_walk: bool,
    ) -> Vec<Finding> {
        self.follow(assets, scenes);
        let content = &assets.content;
        WALKERS.install(|| {
            self.trials.par_iter_mut().for_each(|(file, trial)| {
                let is_walked = trial.facts.survey.settings.is_some() || content.is_landmark(file);
                trial.walked.take_if(|_| !is_walked);
                trial.complete(content, may_walk && is_walked);
            })
        });
        let (levels, mut findings) = (level_names(scenes, project), Vec::new());
        for (file, Trial { facts, started, walked }) in &self.trials {
            let (survey, is_level) = (&facts.survey, facts.survey.settings.is_some());
            let faults = started.iter().chain(walked).flatten().cloned();
            let exits = survey.exit_nodes.iter().zip(&survey.level.exits);
            let dead_ends = exits.filter(|(_, exit)| is_level && !levels.contains(&exit.to));
            let dead_ends = dead_ends.map(|(node, exit)| {
                let why = match exit.to.as_str() {
                    "" => "choose a level under Leads To".into(),
                    to => unknown("level", to, &levels),
                };
                Fault { node: *node, cause: format!("an exit leads nowhere: {why}") }
            });
            findings.extend(faults.chain(dead_ends).map(|Fault { node, cause }| Finding {
                node,
                ..Problem::in_file(file, cause).into()
            }));
        }
        let strays = content.story.iter().flat_map(|story| story.unknown_levels(&levels, library));
        findings.extend(strays.map(Finding::from));
        let notes = Review::of(content).notes(scenes.values().map(|facts| &facts.survey.level));
        let notes = Flaw::locate(notes, library).into_iter();
        findings.extend(notes.map(|note| Finding { is_note: true, ..note.into() }));
        findings
    }
}
