//! A save as it was when it was loaded, from which a game takes each record when it needs it.
//!
//! At first each comes from the file. Once all have been read for the backup, which another thread
//! does at once, they come from memory and the file is free to be written.

use super::{
    About, FORMAT, SaveError,
    disk::{Disk, Reader},
    format,
    record::{Key, Page, Record, Records, damage},
};
use serde::de::DeserializeOwned;
use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, PoisonError, RwLock},
};

pub(crate) struct Shelf {
    pub(super) about: About,
    file: PathBuf,
    source: RwLock<Source>,
    /// The first thing that could not be read. A game that lacks it must not go on or be saved.
    fault: OnceLock<SaveError>,
}

enum Source {
    File(Reader),
    Memory(Arc<Records>),
}

impl Shelf {
    pub(super) fn open(disk: &Disk, file: &Path) -> Result<Self, SaveError> {
        let open = || {
            let reader = disk.read(file)?;
            let about = reader.get(Key::About)?.ok_or_else(|| damage("it is empty"))?.read()?;
            let source = Source::File(reader).into();
            Ok(Self { about, file: file.into(), source, fault: OnceLock::new() })
        };
        open().map_err(|error| SaveError::reading(file, error))
    }

    /// Readies it to be played, or says why it cannot be.
    pub(super) fn upgraded(self) -> Result<Self, SaveError> {
        self.about.check_format()?;
        if self.about.format == FORMAT {
            return Ok(self);
        }
        let mut records = Records::clone(&*self.read_all()?);
        self.noting(format::upgrade(&self.about, &mut records))?;
        Ok(Self { source: Source::Memory(records.into()).into(), ..self })
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        self.noting(self.record(key)?.read()).ok()
    }

    pub(super) fn record(&self, key: Key) -> Option<Record> {
        // Held, so that nobody is still in the file once `read_all` has returned.
        match &*self.source.read().unwrap_or_else(PoisonError::into_inner) {
            Source::File(reader) => self.noting(reader.get(key)).ok()?,
            Source::Memory(records) => records.get(&key).cloned(),
        }
    }

    pub fn pages(&self) -> Vec<Page> {
        let page = |key: &Key| if let Key::Page(page) = key { Some(*page) } else { None };
        self.read_all().map_or(Vec::new(), |records| records.keys().filter_map(page).collect())
    }

    /// Verifies every record, and lets go of the file.
    pub(super) fn read_all(&self) -> Result<Arc<Records>, SaveError> {
        let read = match &*self.source.read().unwrap_or_else(PoisonError::into_inner) {
            Source::File(reader) => reader.all().map(Arc::new),
            Source::Memory(records) => Ok(records.clone()),
        };
        let read = self.noting(read);
        *self.source.write().unwrap_or_else(PoisonError::into_inner) =
            Source::Memory(read.clone().unwrap_or_default());
        self.check().and(read)
    }

    pub(super) fn check(&self) -> Result<(), SaveError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn noting<T>(&self, outcome: io::Result<T>) -> Result<T, SaveError> {
        outcome.map_err(|error| {
            self.fault.get_or_init(|| SaveError::reading(&self.file, error)).clone()
        })
    }
}
