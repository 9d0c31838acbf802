//! The Fyrox editor with Rummage's plugins, and the designer's command line.

mod audit;
mod bench;
mod check;
mod chunks;
mod content;
mod level;
mod panels;
mod plugin;
mod settings;
mod terrain;
mod view;

use clap::{Parser, Subcommand};
use fyrox::engine::GraphicsContext;
use fyroxed_base::{Editor, StartupData};
use rummage::{Project, Rummage, open_display, run_logged};
use rummage_sim::content::Problem;
use std::{
    env,
    error::Error,
    path::{self, PathBuf},
    process::ExitCode,
};

/// Rummage's editor. With no subcommand it opens the Fyrox editor on the forest.
#[derive(Parser)]
#[command(version)]
struct Args {
    #[command(subcommand)]
    task: Option<Task>,
    /// Another data folder
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The scene to open, in place of the forest
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// Print the text on the screen, and where it is, as a JSON line whenever it changes
    #[arg(long)]
    probe: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Print each problem in the content and the scenes as file:line: cause
    Check,
    /// Make a .terrain file of a mesh or a heightmap, and print its figures
    ImportTerrain(terrain::command_line::Import),
    /// Bake the lightmaps of a scene's terrains into it
    Bake { scene: PathBuf },
    /// For `benches`. It edits items, so it must be given a data folder of its own
    #[command(hide = true)]
    Bench {
        #[arg(long)]
        brush: bool,
    },
}

fn main() -> ExitCode {
    run_logged(|| run(Args::parse()))
}

fn run(args: Args) -> Result<ExitCode, Box<dyn Error>> {
    // Opening the project changes the working directory.
    let user_folder = env::current_dir()?;
    let scene = args.scene.map(path::absolute).transpose()?;
    if matches!(args.task, Some(Task::Bench { .. })) && args.data.is_none() {
        return Err("`bench` edits items, so name a copy of the data folder with --data".into());
    }
    let open = || Project::open(args.data);
    match args.task {
        Some(Task::Check) => return Ok(check::run(&open()?, &user_folder)?),
        Some(Task::ImportTerrain(import)) => terrain::command_line::import(import)?,
        Some(Task::Bake { scene }) => {
            terrain::command_line::bake(&open()?, &user_folder.join(scene))?
        }
        task => {
            let project = open()?;
            let scene = scene.unwrap_or_else(|| project.forest());
            let bench = task.map(|task| match task {
                Task::Bench { brush: true } => bench::Bench::of_brush(),
                _ => bench::Bench::of_content(),
            });
            edit(&project, scene, args.probe, bench)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn edit(
    project: &Project,
    scene: PathBuf,
    probe: bool,
    bench: Option<bench::Bench>,
) -> Result<(), Box<dyn Error>> {
    let event_loop = open_display()?;
    let scene = fyrox::core::make_relative_path(&scene).map_err(|error| {
        Problem::in_file(&scene, format!("cannot be opened from this project: {error}"))
    })?;
    let settings = settings::prepare(project)?;
    let startup = StartupData {
        working_directory: project.root().into(),
        scenes: vec![scene],
        named_objects: false,
    };
    let mut editor = Editor::new_with_settings(Some(startup), settings);
    editor.user_project_name = " for Rummage".into();
    if let GraphicsContext::Uninitialized(window) = &mut editor.engine.graphics_context {
        // It only smooths the corners of widgets, and is most of a frame's time with no GPU.
        window.msaa_sample_count = None;
    }
    project.aim(&editor.engine);
    editor.add_game_plugin(Rummage);
    let plugin = plugin::RummagePlugin::new(project.clone(), &mut editor, probe)?;
    editor.add_editor_plugin(plugin);
    if let Some(bench) = bench {
        editor.add_editor_plugin(bench);
    }
    editor.run(event_loop);
    Ok(())
}
