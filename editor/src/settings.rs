//! The editor's `settings.ron`, which is personal and never committed.

use fyrox::{
    core::algebra::{Vector2, Vector3},
    renderer::QualitySettings,
};
use fyrox_build_tools::{BuildProfile, CommandDescriptor, EnvironmentVariable};
use fyroxed_base::settings::Settings;
use rummage::Project;
use std::{env, io};

const PROFILE: &str = "Rummage";

/// The designer's settings, or good first ones, with a Play button that suits this machine.
pub fn prepare(project: &Project) -> io::Result<Settings> {
    let mut settings = Settings::load().unwrap_or_else(|_| first_settings());
    let profile = play_profile(project)?;
    match settings.build.profiles.iter_mut().find(|profile| profile.name == PROFILE) {
        Some(stale) => *stale = profile,
        None => {
            settings.build.profiles.insert(0, profile);
            settings.build.selected_profile = 0;
        }
    }
    // The editor reads the file again, and prefers it to what it is handed.
    settings.force_save();
    Ok(settings)
}

fn first_settings() -> Settings {
    let mut settings = Settings::default();
    // The stock profiles would compile the engine again, in debug.
    settings.build.profiles.clear();
    // The world pass paints over all that the engine draws, so the engine need not try hard.
    settings.graphics.quality = QualitySettings::low();
    settings.graphics.draw_grid = false;
    // Gizmos are sized for a wide lens.
    settings.graphics.gizmo_scale = 2.0;
    // A box round every node and collider, and a cage round every light, would bury the level.
    settings.debugging.show_bounds = false;
    settings.debugging.show_physics = false;
    settings.debugging.show_light_bounds = false;
    // A notch of the wheel, in metres.
    settings.camera.zoom_speed = 4.0;
    settings.windows.window_size = Vector2::new(1600.0, 900.0);
    settings
}

/// Makes the next Play begin at `place`, or at the level's own start.
pub fn play_from(settings: &mut Settings, place: Option<Vector3<f32>>) {
    let profiles = settings.data_mut().build.profiles.iter_mut();
    for profile in profiles.filter(|profile| profile.name == PROFILE) {
        let option = place.map(|it| format!("--at={},{},{}", it.x, it.y, it.z));
        profile.run_command.args = Vec::from_iter(option);
    }
}

/// Runs the executor that was built beside this editor, so Play compiles nothing.
fn play_profile(project: &Project) -> io::Result<BuildProfile> {
    let executor =
        env::current_exe()?.with_file_name(format!("executor{}", env::consts::EXE_SUFFIX));
    let run_command = CommandDescriptor {
        command: executor.to_string_lossy().into(),
        args: Vec::new(),
        environment_variables: vec![EnvironmentVariable {
            name: "RUMMAGE_DATA".into(),
            value: project.data().to_string_lossy().into(),
        }],
        skip_passthrough_marker: true,
    };
    // The editor refuses to play without a build step.
    let is_there = CommandDescriptor { args: vec!["--version".into()], ..run_command.clone() };
    Ok(BuildProfile { name: PROFILE.into(), build_commands: vec![is_there], run_command })
}
