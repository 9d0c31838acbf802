//! Starts a level as the command line asks, for the window and for scripts alike.

use super::{BenchPlan, Script};
use crate::{Project, level, monitor::Invitation};
use directories::ProjectDirs;
use fyrox::{core::log::Log, engine::Engine, scene::Scene};
use rummage_sim::{
    Command, Refusal, Simulation,
    content::{Content, Problem, WeatherId},
    items::ItemKey,
    save::{Graphics, Saves},
    script::Interpreter,
    world::Position,
};
use std::{error::Error, path::PathBuf, sync::Arc};

/// Which level to start, and what to change about it.
#[derive(Debug, Default)]
pub struct Launch {
    pub scene: PathBuf,
    pub seed: Option<u64>,
    pub difficulty: Option<String>,
    pub hour: Option<f32>,
    /// A kind of weather that lasts, in place of the level's own.
    pub weather: Option<WeatherId>,
    /// In place of the settings' own.
    pub graphics: Option<Graphics>,
    /// Where to stand, which is on the ground that is nearest above or below this.
    pub at: Option<[f64; 3]>,
    /// Runs before anything is shown.
    pub script: Option<Script>,
    pub purpose: Purpose,
    /// The folder for saves and settings, in place of the user's own.
    pub saves: Option<PathBuf>,
    /// A designer's try of a level, or a script with no window. Neither is saved unless it asks.
    pub is_trial: bool,
    /// Prints what is on the screen, and where, whenever that changes.
    pub probe: bool,
    /// From the editor, if that started the game.
    pub invitation: Option<Invitation>,
}

#[derive(Debug, Default)]
pub enum Purpose {
    #[default]
    Play,
    /// Saves one settled frame and quits.
    Screenshot(Shot),
    Bench(BenchPlan),
}

#[derive(Debug)]
pub struct Shot {
    pub file: PathBuf,
    /// In steps from the usual.
    pub zoom: isize,
    pub hides_hud: bool,
}

pub struct Started {
    pub game: Simulation,
    /// It knows the names that the script gave.
    pub interpreter: Interpreter,
    /// The containers that the script opened.
    pub opened: Vec<ItemKey>,
    /// That of the level in which the game began, and its file.
    pub scene: Scene,
    pub file: PathBuf,
    pub saves: Saves,
    /// That of the level or of the command line, whatever a script has loaded since.
    pub seed: u64,
}

impl Launch {
    /// Whoever says which game they want goes straight into it.
    pub(super) fn opens_title(&self) -> bool {
        let is_chosen = self.is_trial
            || self.seed.is_some()
            || self.difficulty.is_some()
            || self.at.is_some()
            || self.script.is_some();
        matches!(self.purpose, Purpose::Play) && !is_chosen
    }

    fn open_saves(&self) -> Result<Saves, &'static str> {
        let own = || Some(ProjectDirs::from("", "", "Rummage")?.data_dir().join("saves"));
        let folder = self.saves.clone().or_else(own);
        let mut saves =
            Saves::in_folder(folder.ok_or("There is no home folder. Give --saves DIR.")?);
        saves.is_automatic = matches!(self.purpose, Purpose::Play) && !self.is_trial;
        Ok(saves)
    }

    /// A level with faults still starts, so that a designer can try one that is half made.
    pub fn start(
        &self,
        engine: &Engine,
        project: &Project,
        content: Arc<Content>,
    ) -> Result<Started, Box<dyn Error>> {
        let (loader, warn) =
            (level::Loader::of(engine), |problem: Problem| Log::warn(problem.to_string()));
        let (scene, mut survey) = loader.load(&self.scene)?;
        survey.level.blueprints = loader.blueprints(project.data(), &content, warn)?.into();
        survey.level.gazetteer = loader.gazetteer(project.data(), survey.level.blueprints.clone());
        if let Some(rules) = &content.survival {
            let name = self.difficulty.as_ref().unwrap_or(&rules.difficulty);
            survey.level.difficulty = Some(rules.find_difficulty(name)?.name.clone());
        }
        let seed = self.seed.unwrap_or(survey.level.seed);
        survey.level.seed = seed;
        survey.level.name = level::level_name(&self.scene);
        survey.level.hour = self.hour.unwrap_or(survey.level.hour);
        if let Some(weather) = &self.weather {
            content.sky.check_weather(weather)?;
            survey.level.weather = Some(weather.clone());
        }
        let (mut game, faults) = survey.start(content);
        faults.into_iter().for_each(|fault| warn(Problem::in_file(&self.scene, fault.cause)));
        if let Some(at) = self.at {
            let place = Position::at(game.level().id, at.into()).ok_or(Refusal::BeyondTheWorld)?;
            game.apply(&Command::Teleport(place))?;
        }
        let (mut interpreter, mut saves) = (Interpreter::new(&game), self.open_saves()?);
        let opened =
            self.script.as_ref().map(|script| script.run(&mut game, &mut saves, &mut interpreter));
        let opened = opened.transpose()?.unwrap_or_default();
        Ok(Started { game, interpreter, opened, scene, file: self.scene.clone(), saves, seed })
    }
}
