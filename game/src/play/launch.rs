//! Starts a level as the command line asks, for the window and for scripts alike.

use super::{BenchPlan, Script};
use crate::level;
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    engine::Engine,
    scene::{Scene, node::Node},
};
use rummage_sim::{
    Command, Refusal, Simulation,
    content::{Content, Problem},
    items::ItemKey,
    script::Interpreter,
    world::{ObjectId, Position},
};
use std::{collections::BTreeMap, error::Error, path::PathBuf, sync::Arc};

/// Which level to start, and what to change about it.
#[derive(Debug, Default)]
pub struct Launch {
    pub scene: PathBuf,
    pub seed: Option<u64>,
    pub hour: Option<f32>,
    /// Where to stand, as x and z.
    pub at: Option<[f64; 2]>,
    /// Runs before anything is shown.
    pub script: Option<Script>,
    pub purpose: Purpose,
    /// Prints what is on the screen, and where, whenever that changes.
    pub probe: bool,
}

#[derive(Debug, Default)]
pub enum Purpose {
    #[default]
    Play,
    /// Saves one settled frame here and quits.
    Screenshot(PathBuf),
    Bench(BenchPlan),
}

pub struct Started {
    pub game: Simulation,
    /// It knows the names that the script gave.
    pub interpreter: Interpreter,
    /// The containers that the script opened.
    pub opened: Vec<ItemKey>,
    pub scene: Scene,
    /// The node of each of the level's containers.
    pub containers: BTreeMap<ObjectId, Handle<Node>>,
}

impl Launch {
    /// A level with faults still starts, so that a designer can try one that is half made.
    pub fn start(&self, engine: &Engine, content: Arc<Content>) -> Result<Started, Box<dyn Error>> {
        let (scene, mut survey) = level::Loader::of(engine).load(&self.scene)?;
        survey.level.seed = self.seed.unwrap_or(survey.level.seed);
        survey.level.hour = self.hour.unwrap_or(survey.level.hour);
        let (mut game, faults) = survey.start(content);
        for fault in faults {
            Log::warn(Problem::in_file(&self.scene, fault.cause).to_string());
        }
        if let Some([x, z]) = self.at {
            let wanted = Position::at(game.level().id, Vector3::new(x, 0.0, z))
                .ok_or(Refusal::BeyondTheWorld)?;
            game.apply(&Command::Teleport(wanted))?;
        }
        let mut interpreter = Interpreter::new(&game);
        let opened = self.script.as_ref().map(|script| script.run(&mut game, &mut interpreter));
        let opened = opened.transpose()?.unwrap_or_default();
        Ok(Started { game, interpreter, opened, scene, containers: survey.nodes })
    }
}
