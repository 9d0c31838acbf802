//! `editor check`: loads everything as the game would, with no window.

use fyrox::{
    asset::state::ResourceState,
    core::futures::{executor::block_on, future::join_all},
    engine::executor::Executor,
    resource::model::Model,
};
use rummage::{Assets, Project, level, ui::Hud};
use rummage_sim::content::{AssetPath, Problem};
use std::collections::BTreeSet;
use walkdir::WalkDir;

pub fn problems(project: &Project) -> Vec<Problem> {
    let (content, mut problems) = match Assets::load(project) {
        Ok(assets) => (Some(assets.content), Vec::new()),
        Err(problems) => (None, problems.0),
    };
    let mut engine = Executor::new(None);
    project.prepare(&mut engine);
    problems.extend(Hud::load(project, &engine).err());

    let files = WalkDir::new(project.data()).into_iter().flatten().map(|entry| entry.into_path());
    let scenes = files
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rgs")));
    // The game cannot start without the forest, so it is checked even if it is not there.
    for file in BTreeSet::from_iter(scenes.chain([project.forest()])) {
        match (level::load(&engine, &file), &content) {
            (Err(problem), _) => problems.push(problem),
            (Ok((_, survey)), Some(content)) => {
                let (_, faults) = survey.start(content.clone());
                problems.extend(faults.into_iter().map(|fault| Problem::in_file(&file, fault)));
            }
            // What a scene says of items means nothing until the content is sound.
            (Ok(_), None) => {}
        }
    }
    let items = content.iter().flat_map(|content| content.items.values());
    let models = BTreeSet::from_iter(items.flat_map(|item| item.models()).map(|(_, path)| path));
    let request = |path: &AssetPath| {
        engine.resource_manager.request::<Model>(project.resource(path.as_ref()))
    };
    // Held until the end, since the engine forgets a failure that nothing refers to.
    let models: Vec<_> = models.into_iter().map(request).collect();
    block_on(join_all(models.iter().cloned()));
    // Such as a texture of a material of a model of a prefab.
    for resource in engine.resource_manager.state().resources() {
        if let ResourceState::LoadError { path, error } = &resource.lock().state {
            // Scenes name a resource by its id, so one whose file is gone has no path.
            problems.push(match path.as_os_str().is_empty() {
                true => Problem::in_file(
                    project.data(),
                    format!("lacks a file that a scene uses: {error}"),
                ),
                false => Problem::in_file(
                    project.root().join(path),
                    format!("cannot be loaded: {error}"),
                ),
            });
        }
    }
    problems
}
