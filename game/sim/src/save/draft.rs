//! Lets redb open a file without changing it.
//!
//! Its read-only mode refuses a file that a crash left open, and the other mode writes at once. Here
//! those writes go to memory, so a save that turns out to be damaged or too new stays as it was.

use redb::{BackendError, StorageBackend};
use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

#[derive(Debug)]
pub(super) struct Draft<B> {
    file: B,
    edits: Mutex<Edits>,
}

#[derive(Debug)]
struct Edits {
    len: u64,
    /// The oldest first, each at its offset. redb reads a page just as it wrote it.
    writes: Vec<(u64, Vec<u8>)>,
}

impl<B: StorageBackend> Draft<B> {
    pub fn of(file: B) -> io::Result<Self> {
        Ok(Self { edits: Edits { len: file.len()?, writes: Vec::new() }.into(), file })
    }

    fn edits(&self) -> MutexGuard<'_, Edits> {
        self.edits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<B: StorageBackend> StorageBackend for Draft<B> {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.edits().len)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let edits = self.edits();
        let latest = edits.writes.iter().rfind(|(at, _)| *at == offset);
        match latest.and_then(|(_, data)| data.get(..out.len())) {
            Some(data) => out.copy_from_slice(data),
            None => {
                drop(edits);
                self.file.read(offset, out)?;
            }
        }
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.edits().writes.push((offset, data.into()));
        Ok(())
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.edits().len = len;
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }
}
