//! A save is a map from keys to records, and a record is compressed JSON.

use crate::{
    items::ItemKey,
    world::{ChunkPos, LevelId},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, io, sync::Arc};

/// A part of the world that is saved and loaded whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Page {
    /// The bag or one of the level's containers, with all that it holds.
    Fixture(ItemKey),
    /// What lies, is built or was felled there.
    Chunk(LevelId, ChunkPos),
    /// The containers of one landmark.
    Lot(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Key {
    /// Its format, and what a list shows of it.
    About,
    /// A PNG file, as it is.
    Thumbnail,
    /// The player, the clock and the counters.
    Head,
    /// What scripts call things.
    Names,
    Page(Page),
    /// The ground and trees of a chunk that has a page.
    Land(LevelId, ChunkPos),
    /// Which landmark has this number, if any.
    Site(u32),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Record(pub(super) Arc<[u8]>);

pub(crate) type Records = BTreeMap<Key, Record>;

impl Record {
    pub fn of(value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("a save's maps have plain keys");
        Self(lz4_flex::block::compress_prepend_size(&json).into())
    }

    pub fn read<T: DeserializeOwned>(&self) -> io::Result<T> {
        let json = lz4_flex::block::decompress_size_prepended(&self.0).map_err(damage)?;
        serde_json::from_slice(&json).map_err(damage)
    }
}

/// An error of this kind means that the file is wrong, and any other that the disk has failed.
pub(super) fn damage(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
