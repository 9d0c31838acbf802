//! The player's settings, in a file of their own that is replaced whole or not at all.

use super::{Keys, SaveError, slot::set_aside};
use crate::content::{Problem, Source};
use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use std::{
    fs,
    io::Write,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use strum::{Display, EnumString, VariantArray};

const FILE: &str = "settings.toml";
const AUTOSAVE_MINUTES: RangeInclusive<f64> = 0.05..=60.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Of play, so a paused game is not saved again.
    pub autosave_minutes: f64,
    pub fullscreen: bool,
    pub graphics: Graphics,
    /// From 0 to 100.
    pub volume: u8,
    /// How many pixels wide one of the UI's is, at most. With 0 it is as large as fits.
    pub ui_scale: u8,
    pub keys: Keys,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Graphics {
    /// With no shadows or small plants, and less rain and snow.
    Fast,
    #[default]
    Standard,
    /// The world has as many pixels as the window.
    Sharp,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            autosave_minutes: 1.0,
            fullscreen: false,
            graphics: Graphics::default(),
            volume: 80,
            ui_scale: 0,
            keys: Keys::default(),
        }
    }
}

impl Settings {
    /// Those in `folder`. A file that cannot be used is set aside, and the error says so.
    pub fn load(folder: &Path) -> Result<Self, String> {
        let file = folder.join(FILE);
        if !file.exists() {
            return Ok(Self::default());
        }
        Self::read(file.clone()).map_err(|problem| {
            let fate = match set_aside(&file) {
                Ok(kept) => {
                    format!("It is kept as {}", kept.file_name().unwrap_or_default().display())
                }
                Err(error) => format!("It cannot be moved aside: {error}"),
            };
            format!("The settings are damaged, so the defaults apply. {problem}. {fate}")
        })
    }

    fn read(file: PathBuf) -> Result<Self, Problem> {
        let source = Source::read(file)?;
        let settings: Self = source.parse()?;
        if !AUTOSAVE_MINUTES.contains(&settings.autosave_minutes) {
            let (least, most) = AUTOSAVE_MINUTES.into_inner();
            let cause = format!("`autosave_minutes` must be from {least} to {most}");
            return Err(source.problem("autosave_minutes", cause));
        }
        if settings.volume > 100 {
            return Err(source.problem("volume", "`volume` must be from 0 to 100"));
        }
        if let Some([one, other]) =
            settings.keys.clash().map(|pair| pair.map(|it| it.as_ref().to_owned()))
        {
            return Err(source.problem(
                &format!("keys.{one}"),
                format!("`{one}` and `{other}` have the same key"),
            ));
        }
        Ok(settings)
    }

    pub fn store(&self, folder: &Path) -> Result<(), SaveError> {
        let (path, text) =
            (folder.join(FILE), toml::to_string(self).expect("settings are plain values"));
        let write = || {
            fs::create_dir_all(folder)?;
            let mut file = AtomicWriteFile::open(&path)?;
            file.write_all(text.as_bytes())?;
            file.commit()
        };
        write().map_err(|error| SaveError::writing(&path, error))
    }
}
