//! The shipped game, loaded once and with no window.

use fyrox::engine::executor::Executor;
use rummage::{Project, play::Launch};
use rummage_harness::shipped_data;
use rummage_sim::{
    Simulation,
    content::Content,
    world::{Gazetteer, LevelData},
};
use std::sync::{Arc, LazyLock};

pub static WORLD: LazyLock<(Arc<Content>, LevelData)> = LazyLock::new(|| {
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    let project = Project::open(Some(shipped_data())).unwrap();
    let (content, mut engine) =
        (Arc::new(Content::load(project.data()).unwrap()), Executor::new(None));
    project.prepare(&mut engine);
    let launch = Launch { scene: project.forest(), is_trial: true, ..Launch::default() };
    let forest = launch.start(&engine, &project, content.clone()).unwrap().game.level().clone();
    let cove = (forest.gazetteer.0)("cove").unwrap();
    let find = move |name: &str| Some(cove.clone()).filter(|it| it.name == name).ok_or(name.into());
    (content, LevelData { gazetteer: Gazetteer(Arc::new(find)), ..forest })
});

/// What New game starts, at the usual difficulty.
pub fn new_game(seed: u64) -> Simulation {
    let (content, forest) = &*WORLD;
    Simulation::start(content.clone(), LevelData { seed, ..forest.clone() }).0
}
