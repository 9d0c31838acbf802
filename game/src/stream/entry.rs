//! What a pool lends, and to whom.

use super::Reusable;
use crate::scenery::Batch;
use fyrox::core::algebra::Isometry3;
use rummage_sim::{
    content::{AssetPath, Caps, LandmarkId},
    items::ItemKey,
    world::ChunkPos,
};
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// Each has a pool of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Ground,
    /// All that stands still in a chunk: plants, rocks, cliffs and built pieces.
    Scenery,
    /// The icons of all that lies in a chunk.
    Litter,
    Model(AssetPath),
    Landmark(LandmarkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    Chunk(ChunkPos),
    Item(ItemKey),
}

/// What an entry draws. Places are in metres from the corner of the vision's origin.
pub enum Shows {
    Mesh(ChunkPos, Arc<Batch>),
    Model(AssetPath, Isometry3<f32>),
}

impl Shows {
    /// The one in which it stands.
    pub fn chunk(&self, origin: ChunkPos) -> ChunkPos {
        match self {
            Self::Mesh(at, _) => *at,
            Self::Model(_, pose) => origin.holding(pose.translation.vector),
        }
    }
}

/// What a renderer keeps in an entry. A streamer with no renderer keeps `()`.
pub trait Keep: Default {
    fn bytes(&self) -> usize {
        0
    }

    fn model_triangles(&self) -> usize {
        0
    }
}

impl Keep for () {}

#[derive(Default)]
pub struct Entry<Kept> {
    /// Nothing, while it is idle.
    pub shows: Option<Shows>,
    /// What the renderer has made for it, which is what makes reusing it worth while.
    pub kept: Kept,
}

impl<Kept: Default> Reusable for Entry<Kept> {
    fn reset(&mut self) {
        self.shows = None;
    }
}

impl Kind {
    pub(super) fn cap(&self, caps: &Caps) -> usize {
        match self {
            Self::Ground => caps.ground,
            Self::Scenery => caps.scenery,
            Self::Litter => caps.litter,
            Self::Model(path) => *caps.models.get(path).unwrap_or(&caps.model),
            Self::Landmark(id) => *caps.landmarks.get(id).unwrap_or(&caps.landmark),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ground => "ground",
            Self::Scenery => "scenery",
            Self::Litter => "litter",
            Self::Model(path) => path.as_ref(),
            Self::Landmark(id) => return write!(f, "{id} landmark"),
        })
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chunk(at) => write!(f, "chunk {},{}", at.x, at.z),
            Self::Item(key) => write!(f, "item @{}", key.0),
        }
    }
}
