//! The names by which definitions refer to each other and to their images.

use fyrox_core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! content_id {
    ($(#[$doc:meta])* $name:ident, $uuid:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Reflect, Visit, TypeUuidProvider)]
        #[serde(from = "String")]
        #[type_uuid(id = $uuid)]
        // Always lower case, so that an id means the same on every file system.
        pub struct $name(String);

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self::from(text.as_str())
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.trim().to_lowercase())
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

content_id!(
    /// A kind of item: the name of its file in `content/items`.
    ItemId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4101"
);
content_id!(
    /// A kind of ground: the name of its file in `content/tiles`.
    TileId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4102"
);
content_id!(
    /// A plant, rock or log: the name of its file in `content/props`.
    PropId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4103"
);

/// A PNG file, named from the data folder. Holds forward slashes only and cannot leave that folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct ImagePath(String);

impl TryFrom<String> for ImagePath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let path = text.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            return Err(format!(
                "`{text}` must be a path inside the data folder, such as `icons/tin.png`"
            ));
        }
        Ok(Self(path))
    }
}

impl AsRef<str> for ImagePath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// Says that `name` is no known `kind`, and suggests the closest of `known` if one is close.
pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let closest = known
        .into_iter()
        .map(|other| (strsim::normalized_damerau_levenshtein(name, other.as_ref()), other))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match closest {
        Some((_, other)) => {
            format!("there is no {kind} `{name}`; did you mean `{}`?", other.as_ref())
        }
        None => format!("there is no {kind} `{name}`"),
    }
}
