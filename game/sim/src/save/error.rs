//! Why a save cannot be used, in the words that the player reads.

use super::slot::LONGEST_NAME;
use std::{
    io,
    path::{Path, PathBuf},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    #[error("A save's name has from 1 to {LONGEST_NAME} characters")]
    BadName,
    #[error("{0}")]
    Missing(String),
    #[error("{} {state}", file.display())]
    Damaged { file: PathBuf, state: String },
    #[error("`{name}` was saved by a newer release, Rummage {release}. Update the game to open it")]
    Newer { name: String, release: String },
    #[error("Another copy of Rummage has that save open")]
    InUse,
    #[error(
        "`{name}` was saved in another level. Start the game with the scene `{level}` to open it"
    )]
    OtherLevel { name: String, level: String },
    #[error("{} cannot be {verb}: {cause}", file.display())]
    Disk { file: PathBuf, verb: &'static str, cause: String },
}

impl SaveError {
    pub(super) fn reading(file: &Path, error: io::Error) -> Self {
        let damaged = |state| Self::Damaged { file: file.into(), state };
        match error.kind() {
            io::ErrorKind::InvalidData => {
                damaged(format!("is damaged: {error}. It has been left as it is"))
            }
            io::ErrorKind::NotFound => damaged("is missing".into()),
            _ => Self::Disk { file: file.into(), verb: "read", cause: error.to_string() },
        }
    }

    pub(super) fn writing(file: &Path, error: io::Error) -> Self {
        Self::Disk { file: file.into(), verb: "written", cause: error.to_string() }
    }
}
