//! The names by which definitions refer to each other and to their images.

use fyrox_core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! content_id {
    ($(#[$doc:meta])* $name:ident, $uuid:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A kind of weather: the name of its table in `content/sky.toml`.
    WeatherId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4131"
);
content_id!(
    /// A kind of animal: the name of its table in `content/creatures.toml`.
    CreatureId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4140"
);
content_id!(
    /// A kind of ground: the name of its file in `content/tiles`.
    TileId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4102"
);
content_id!(
    /// A plant, a rock or a piece to build with: the name of its file in `content/props`.
    PropId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4103"
);
content_id!(
    /// A kind of country: the name of its file in `content/biomes`.
    BiomeId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4108"
);
content_id!(
    /// A place that the generator builds: the name of its file in `content/landmarks`.
    LandmarkId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4109"
);
content_id!(
    /// An entry of the context menu: the name of its file in `content/actions`.
    ActionId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4104"
);
content_id!(
    /// Something to craft: the name of its file in `content/recipes`.
    RecipeId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4105"
);
content_id!(
    /// What a container may turn out to hold: the name of its file in `content/loot`.
    LootId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4107"
);
content_id!(
    /// A tag, a category or a slot: a key in `content/labels.toml`.
    LabelId,
    "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4106"
);

/// An image or a model, named from the data folder. Holds forward slashes only and cannot leave
/// that folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct AssetPath(String);

impl TryFrom<String> for AssetPath {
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

impl AsRef<str> for AssetPath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// The one of `known` that `name` is most likely a misspelling of, if any is close.
pub(super) fn closest<T: AsRef<str>>(name: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let name = name.to_lowercase();
    known
        .into_iter()
        // The lengths alone rule most out, and the comparison is slow for long words.
        .filter(|other| other.as_ref().len().abs_diff(name.len()) <= other.as_ref().len())
        .map(|other| (strsim::normalized_damerau_levenshtein(&name, other.as_ref()), other))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}

/// Says that `name` is no known `kind`, and suggests the closest of `known`, or else some of them.
pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<_> = known.into_iter().collect();
    let quoted = |count| known.iter().take(count).map(|other| format!("`{}`", other.as_ref()));
    let listed = |count| quoted(count).collect::<Vec<_>>().join(", ");
    let advice = match (closest(name, &known), known.len()) {
        (Some(other), _) => format!("; did you mean `{}`?", other.as_ref()),
        (None, 0) => String::new(),
        (None, 1..=MOST_LISTED) => format!("; choose from {}", listed(MOST_LISTED)),
        (None, count) => format!("; choose from {} and {} more", listed(3), count - 3),
    };
    format!("there is no {kind} `{name}`{advice}")
}
