//! Names that the Inspector offers a picker for. A scene keeps each as plain text.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// That by which saves and exits know the level in `file`.
pub fn level_name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The scene in the data folder that has this name, unless it is a template or a prefab.
pub fn level_file(data: &Path, name: &str) -> Option<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        entry.depth() != 1
            || !["templates", "prefabs"].map(AsRef::as_ref).contains(&entry.file_name())
    };
    let files =
        WalkDir::new(data).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
    files.map(DirEntry::into_path).find(|file| {
        file.extension().is_some_and(|it| it.eq_ignore_ascii_case("rgs"))
            && level_name(file) == name.to_lowercase()
    })
}

macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Reflect)]
        pub struct $name(String);

        impl Visit for $name {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                self.0.visit(name, visitor)
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }
    };
}

name!(
    /// A table of `sky.toml`.
    WeatherName
);
name!(
    /// A level's file, without its folder or its ending.
    LevelName
);
