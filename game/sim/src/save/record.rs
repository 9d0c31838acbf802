//! A save is a map from keys to records, and a record is compressed JSON.

use crate::{
    items::ItemKey,
    world::{ChunkPos, LevelId},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, io, sync::Arc};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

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

impl Key {
    /// As a file has it.
    pub(super) fn name(&self) -> String {
        serde_json::to_string(self).expect("a key is plain data")
    }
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

/// A hash of all the records of a save, in any order. It tells a file that is made of sound parts of
/// several saves, or that is not the one that was last written.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Seal(pub u64);

impl Seal {
    pub fn of(records: &Records) -> Self {
        records.iter().fold(Self::default(), |seal, (key, record)| seal.toggled(key, record))
    }

    /// With this record added, or taken out again.
    pub fn toggled(self, key: &Key, record: &Record) -> Self {
        Self(self.0 ^ xxh3_64_with_seed(&record.0, xxh3_64(key.name().as_bytes())))
    }
}

/// An error of this kind means that the file is wrong, and any other that the disk has failed.
pub(super) fn damage(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
