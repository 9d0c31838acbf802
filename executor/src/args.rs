//! The command line.

use clap::{Parser, Subcommand};
use rummage::play::Script;
use rummage_sim::save::Graphics;
use std::{
    io,
    path::{self, PathBuf},
};

/// Rummage, a survival game. With no subcommand it opens the title screen.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// Another data folder
    #[arg(long, global = true, value_name = "DIR", value_parser = absolute)]
    pub data: Option<PathBuf>,
    /// The folder for saved games and settings, in place of your own
    #[arg(long, global = true, value_name = "DIR", value_parser = absolute)]
    pub saves: Option<PathBuf>,
    /// A level to try, in place of the forest. It is saved only when you ask
    #[arg(long, global = true, visible_alias = "override-scene", value_name = "FILE", value_parser = absolute)]
    pub scene: Option<PathBuf>,
    /// The seed of the land, in place of the level's own
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// One of those in survival.toml: peaceful, gentle, normal or harsh
    #[arg(long, global = true, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// Where the player stands. X,Y,Z chooses between the floors of a cave
    #[arg(long, global = true, value_name = "X,Z", allow_hyphen_values = true, value_parser = place)]
    pub at: Option<[f64; 3]>,
    /// A script to run before the window opens
    #[arg(long, global = true, value_name = "FILE", value_parser = script_file)]
    pub script: Option<Script>,
    /// A kind of weather from sky.toml, which then never changes
    #[arg(long, global = true, value_name = "NAME")]
    pub weather: Option<String>,
    /// A graphics preset, in place of the one in the settings
    #[arg(long, global = true, value_name = "fast|standard|sharp", value_parser = graphics)]
    pub graphics: Option<Graphics>,
    /// Print what is on the screen, and where, as a JSON line whenever it changes
    #[arg(long)]
    pub probe: bool,
}

#[derive(Subcommand)]
pub enum Task {
    /// Run a script with no window
    Run {
        /// The script, or - for standard input
        #[arg(value_parser = script_file)]
        file: Script,
    },
    /// Save one settled frame as a player sees it
    Screenshot {
        #[arg(long, value_name = "FILE.png", value_parser = absolute)]
        out: PathBuf,
        /// The time of day
        #[arg(long, value_name = "HH:MM", value_parser = hour)]
        time: Option<f32>,
        /// Steps of the wheel, from -1 to 2
        #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true, value_parser = clap::value_parser!(i8).range(-1..=2))]
        zoom: i8,
        /// Leave out the goal and the keys
        #[arg(long)]
        no_hud: bool,
    },
    /// Sprint through the forest and print what the frames cost
    Bench {
        /// How long to run
        #[arg(long, value_name = "N", default_value = "30", value_parser = positive)]
        seconds: f32,
        /// How far to run, in place of how long
        #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = positive)]
        metres: Option<f32>,
        /// How fast to run, in place of a sprint
        #[arg(long, value_name = "M/S", value_parser = positive)]
        speed: Option<f32>,
        /// Spread this many dropped things and built pieces within 50 m, and run to and fro among them
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200_000))]
        clutter: Option<u32>,
        /// The time of day
        #[arg(long, value_name = "HH:MM", value_parser = hour)]
        time: Option<f32>,
    },
}

/// Opening the project changes the working directory, so paths are pinned down first.
fn absolute(text: &str) -> io::Result<PathBuf> {
    path::absolute(text)
}

fn script_file(text: &str) -> io::Result<Script> {
    if text == "-" { Ok(Script::StandardInput) } else { absolute(text).map(Script::File) }
}

fn graphics(text: &str) -> Result<Graphics, &'static str> {
    text.parse().map_err(|_| "expected fast, standard or sharp")
}

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.is_finite() && *number > 0.0)
        .ok_or("expected a number above zero")
}

fn place(text: &str) -> Result<[f64; 3], &'static str> {
    let numbers: Result<Vec<_>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, z]) => Ok([x, 0.0, z]),
        Ok(&[x, y, z]) => Ok([x, y, z]),
        _ => Err("expected two numbers, such as 40,-12.5"),
    }
}

fn hour(text: &str) -> Result<f32, &'static str> {
    match text.split_once(':').map(|(hours, minutes)| (hours.parse::<u8>(), minutes.parse::<u8>()))
    {
        Some((Ok(hours @ 0..24), Ok(minutes @ 0..60))) => {
            Ok(f32::from(hours) + f32::from(minutes) / 60.0)
        }
        _ => Err("expected a time from 00:00 to 23:59"),
    }
}
