//! `editor import-terrain` and `editor bake`.

use super::{Bakery, Imported, Job, Options, level};
use crate::content::scenes;
use clap::Args;
use fyrox::{engine::executor::Executor, graph::SceneGraph};
use indicatif::{ProgressBar, ProgressStyle};
use rummage::{
    Project,
    level::{Loader, MeshTerrain},
};
use rummage_sim::{content::Problem, world::TERRAIN_EXTENSION};
use serde_json::json;
use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

#[derive(Args)]
pub struct Import {
    /// A glTF, GLB, FBX or OBJ, or a heightmap: PNG, 16-bit raw or Terragen
    file: PathBuf,
    /// The folder for NAME.terrain, which replaces any that is there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also write NAME.rgs, a level with the terrain in it, unless there is one
    #[arg(long)]
    level: bool,
    #[command(flatten)]
    options: Options,
}

/// Shows a bar in a terminal, and elsewhere a line for each stage and each quarter of it.
fn follow<T: Send + 'static>(job: Job<T>) -> Result<T, Problem> {
    let style = ProgressStyle::with_template("{msg:24} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(100).with_style(style.expect("the template is sound"));
    let mut said = ("", 0);
    while !job.is_finished() {
        let (stage, percent) = job.progress.now();
        bar.set_message(stage);
        bar.set_position(percent as u64);
        if bar.is_hidden() && std::mem::replace(&mut said, (stage, percent / 25)) != said {
            eprintln!("{stage}: {percent}%");
        }
        thread::sleep(Duration::from_millis(10));
    }
    bar.finish_and_clear();
    job.finish()
}

pub fn import(Import { file, out, level, options }: Import) -> Result<(), Problem> {
    let name = Path::new(file.file_name().unwrap_or_default());
    let terrain = out.join(name).with_extension(TERRAIN_EXTENSION);
    let (target, scene) = (terrain.clone(), terrain.with_extension("rgs"));
    let work = move |progress: &_| {
        let imported = Imported::from(&file, &options, progress)?;
        let start = level.then(|| level::level_place(&imported.mesh));
        Ok((imported.write(&target)?, start))
    };
    let (report, start) = follow(Job::start(work))?;
    if let Some(start) = start.filter(|_| !scene.exists()) {
        scenes::save(&mut level::around(&terrain, start)?, &scene)?;
    }
    report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    println!("{}", serde_json::to_string(&report).expect("it is all numbers"));
    Ok(())
}

pub fn bake(project: &Project, file: &Path) -> Result<(), Problem> {
    let mut engine = Executor::new(None);
    project.prepare(&mut engine);
    let (mut scene, survey) = Loader::of(&engine).load(file)?;
    let graph = &mut scene.graph;
    let terrains =
        graph.linear_iter().filter(|it| it.is_globally_enabled() && it.has_script::<MeshTerrain>());
    // Its shadow would be missing from the bake.
    let resources = engine.resource_manager.state().resources();
    let is_whole = !resources.iter().any(|resource| resource.is_failed_to_load());
    match terrains.count() {
        0 => return Err(Problem::in_file(file, "has no Mesh Terrain to bake")),
        count if count == survey.terrain_nodes.len() && is_whole => {}
        _ => {
            return Err(Problem::in_file(
                file,
                "has a terrain or a model that cannot be used; `editor check` names it",
            ));
        }
    }
    let (bakery, name) = (Bakery::gather(graph, graph.root(), &survey), file.to_owned());
    let work = move |it: &_| bakery.run(it).map_err(|cause| Problem::in_file(name, cause));
    let mut results = Vec::new();
    for ((node, bake), terrain) in follow(Job::start(work))?.into_iter().zip(&survey.level.terrains)
    {
        let size = terrain.surface.mesh.lightmap_size;
        results.push(json!({ "terrain": graph[node].name(), "lightmap": size }));
        graph[node].try_get_script_mut::<MeshTerrain>().expect("the survey found it").bake = bake;
    }
    scenes::save(&mut scene, file)?;
    results.iter().for_each(|result| println!("{result}"));
    Ok(())
}
