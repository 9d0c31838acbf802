//! Runs Rummage. The editor's Play and export look for a package with this name.

mod args;

use args::{Args, Task};
use clap::Parser;
use fyrox::{
    dpi::{LogicalSize, PhysicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    window::WindowAttributes,
};
use rummage::{
    Project,
    monitor::Invitation,
    open_display,
    play::{BenchPlan, Launch, NotUnderstood, Play, Purpose, Shot},
    run_logged,
};
use rummage_sim::{Gait, content::Content};
use serde_json::json;
use std::{error::Error, process::ExitCode};

const NOT_UNDERSTOOD: u8 = 2;
const WINDOW: [u32; 2] = [1280, 720];

fn main() -> ExitCode {
    run_logged(|| match run(Args::parse()) {
        Err(error) if error.is::<NotUnderstood>() => {
            eprintln!("{error}");
            Ok(ExitCode::from(NOT_UNDERSTOOD))
        }
        ending => ending.map(|()| ExitCode::SUCCESS),
    })
}

fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let project = Project::open(args.data)?;
    let launch = Launch {
        is_trial: args.scene.is_some(),
        scene: args.scene.unwrap_or_else(|| project.forest()),
        saves: args.saves,
        seed: args.seed,
        difficulty: args.difficulty,
        at: args.at,
        weather: args.weather.map(Into::into),
        graphics: args.graphics,
        script: args.script,
        probe: args.probe,
        invitation: Invitation::from_environment(),
        ..Launch::default()
    };
    match args.task {
        None => play(&project, launch)?,
        Some(Task::Run { .. }) if launch.script.is_some() => {
            return Err("`run` takes one script, and no `--script`.".into());
        }
        Some(Task::Run { file }) => {
            let content = Content::load(project.data())?;
            let mut engine = Executor::new(None);
            project.prepare(&mut engine);
            Launch { script: Some(file), is_trial: true, ..launch }.start(
                &engine,
                &project,
                content.into(),
            )?;
        }
        Some(Task::Screenshot { out, time, zoom, no_hud }) => {
            let shot = Shot { file: out.clone(), zoom: zoom.into(), hides_hud: no_hud };
            play(&project, Launch { hour: time, purpose: Purpose::Screenshot(shot), ..launch })?;
            println!("{}", json!({ "ok": true, "out": out.to_string_lossy() }));
        }
        Some(Task::Bench { seconds, metres, speed, time, clutter }) => {
            let seconds = if metres.is_some() { f32::INFINITY } else { seconds };
            let plan = BenchPlan {
                seconds,
                metres: metres.unwrap_or(f32::INFINITY),
                clutter,
                gait: speed.map_or(Gait::Sprint, Gait::Exactly),
            };
            play(&project, Launch { hour: time, purpose: Purpose::Bench(plan), ..launch })?;
        }
    }
    Ok(())
}

fn play(project: &Project, launch: Launch) -> Result<(), Box<dyn Error>> {
    // Figures and pictures are for an exact size; a player's window follows their display's scale.
    let is_played = matches!(launch.purpose, Purpose::Play);
    let size: Size = if is_played {
        LogicalSize::<u32>::from(WINDOW).into()
    } else {
        PhysicalSize::<u32>::from(WINDOW).into()
    };
    let window_attributes = WindowAttributes::default()
        .with_title("Rummage")
        .with_inner_size(size)
        .with_min_inner_size(PhysicalSize::new(640, 360));
    let params =
        GraphicsContextParams { window_attributes, vsync: is_played, ..Default::default() };
    let mut executor = Executor::from_params(Some(open_display()?), params);
    // It would watch the whole working directory, and nothing in a game reads what it sees.
    executor.set_resource_hot_reloading_enabled(false);
    let ending = Play::install(&mut executor, project, launch)?;
    executor.run();
    ending.replace(Ok(()))
}
