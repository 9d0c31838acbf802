//! What should be on the screen and is not, each with its cause.

use super::{Holder, Kind};
use rummage_sim::world::ChunkPos;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// From the most serious.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    Starved {
        kind: Kind,
        cap: usize,
    },
    Unbuilt,
    ModelLoading(Kind),
    /// Unbuilt after a start or a teleport, when the game keeps its window dark.
    Arriving,
    BeyondReach(i32),
    MostModels(usize),
}

impl Cause {
    /// Whether it leaves nothing at all to see. An item that gets no model still shows its icon.
    pub fn is_hole(&self) -> bool {
        !matches!(self, Self::MostModels(_) | Self::Starved { kind: Kind::Model(_), .. })
    }

    /// Whether the game is meant to work this way.
    pub fn is_intended(&self) -> bool {
        *self >= Self::Arriving
    }

    pub fn explain(&self, chunks: &BTreeSet<ChunkPos>) -> String {
        let places = match chunks.first() {
            Some(only) if chunks.len() == 1 => Holder::Chunk(*only).to_string(),
            _ => format!("{} chunks", chunks.len()),
        };
        match self {
            Self::Starved { kind, cap } => {
                let loss = if self.is_hole() { "is missing from" } else { "shows as an icon in" };
                let all = if *cap == 0 { "" } else { " and all are on screen" };
                format!("{kind} pool is at its cap of {cap}{all}, so {kind} {loss} {places}")
            }
            Self::Unbuilt => {
                format!("{places} came into view unbuilt; a larger `ahead` builds chunks sooner")
            }
            Self::ModelLoading(kind) => format!("{kind} in {places} waits for its file to load"),
            Self::Arriving => {
                format!("the camera has just arrived, and waits for {places} to be built")
            }
            Self::BeyondReach(reach) => {
                format!("land is built only {reach} chunks out, so the view lacks {places}")
            }
            Self::MostModels(most) => {
                format!("`most_models` is {most}, so other things in {places} show as icons")
            }
        }
    }
}

/// The chunks that each cause is spoiling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Pairs", into = "Pairs")]
pub struct Gaps(pub BTreeMap<Cause, BTreeSet<ChunkPos>>);

/// A JSON key can only be text.
type Pairs = Vec<(Cause, BTreeSet<ChunkPos>)>;

impl From<Pairs> for Gaps {
    fn from(pairs: Pairs) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl From<Gaps> for Pairs {
    fn from(gaps: Gaps) -> Self {
        gaps.0.into_iter().collect()
    }
}

impl Gaps {
    pub fn add(&mut self, cause: Cause, at: ChunkPos) {
        self.0.entry(cause).or_default().insert(at);
    }

    /// How many things in view are not drawn at all.
    pub fn holes(&self) -> usize {
        self.0.iter().filter(|(cause, _)| cause.is_hole()).map(|(_, chunks)| chunks.len()).sum()
    }

    /// Those that spoil one chunk.
    pub fn at(&self, at: ChunkPos) -> impl Iterator<Item = &Cause> {
        self.0.iter().filter(move |(_, chunks)| chunks.contains(&at)).map(|(cause, _)| cause)
    }
}
