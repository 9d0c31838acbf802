//! Lets redb open a file without changing it.
//!
//! Even to be read, a database marks its file as open, and repairs it after a crash. Here those
//! writes go to memory, so a save that turns out to be damaged or too new is left exactly as it was.

use redb::StorageBackend;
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
    fn len(&self) -> io::Result<u64> {
        Ok(self.edits().len)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> io::Result<()> {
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

    fn write(&self, offset: u64, data: &[u8]) -> io::Result<()> {
        self.edits().writes.push((offset, data.into()));
        Ok(())
    }

    fn set_len(&self, len: u64) -> io::Result<()> {
        self.edits().len = len;
        Ok(())
    }

    fn sync_data(&self) -> io::Result<()> {
        Ok(())
    }

    fn close(&self) -> io::Result<()> {
        self.file.close()
    }
}
