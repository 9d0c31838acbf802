//! Gives every block of a database file a checksum, and checks it on every read.
//!
//! redb trusts what it reads, so a damaged page gives a wrong answer or a panic, and its own check
//! reads the whole file. So it is never shown such a page. Its locks are not passed on, since a
//! slot has one of its own.

use super::record::damage;
use redb::{BackendError, StorageBackend};
use std::{
    io,
    sync::atomic::{AtomicU64, Ordering::SeqCst},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// redb's page. It reads and writes whole ones, apart from the start of the first.
const BLOCK: usize = 4096;
/// Before each block stand its checksum and, before the first, how many blocks there are. So they
/// share a disk sector with redb's header, and no crash tears the two apart.
const SUM: usize = 8;
const PREFIX: usize = SUM + 8;
const STRIDE: usize = PREFIX + BLOCK;

#[derive(Debug)]
pub(super) struct Checked {
    file: Box<dyn StorageBackend>,
    blocks: AtomicU64,
}

impl Checked {
    pub fn empty(file: Box<dyn StorageBackend>) -> Self {
        Self { file, blocks: 0.into() }
    }

    pub fn open(file: Box<dyn StorageBackend>) -> io::Result<Self> {
        let (present, this) = (file.len()? / STRIDE as u64, Self::empty(file));
        let blocks = if present == 0 { 1 } else { number(&this.frames(0, 1)?[SUM..]) };
        if blocks > present {
            return Err(damage("it has been cut short"));
        }
        this.blocks.store(blocks, SeqCst);
        Ok(this)
    }

    /// Some blocks, each behind its prefix.
    fn frames(&self, first: u64, count: usize) -> io::Result<Vec<u8>> {
        let mut frames = vec![0; count * STRIDE];
        self.file.read(first * STRIDE as u64, &mut frames)?;
        let mut numbered = (first..).zip(frames.chunks(STRIDE));
        match numbered.find(|(index, frame)| number(frame) != checksum(*index, frame)) {
            Some((index, _)) => Err(damage(format!("block {index} fails its checksum"))),
            None => Ok(frames),
        }
    }
}

fn number(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(*bytes.first_chunk().expect("a prefix is two numbers"))
}

/// Its place counts, so that a sound block in the wrong one fails too.
fn checksum(index: u64, frame: &[u8]) -> u64 {
    xxh3_64_with_seed(&frame[SUM..], index)
}

fn block_at(offset: u64) -> io::Result<u64> {
    match offset.is_multiple_of(BLOCK as u64) {
        true => Ok(offset / BLOCK as u64),
        false => Err(io::Error::other("the database does not keep to whole blocks")),
    }
}

impl StorageBackend for Checked {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.blocks.load(SeqCst) * BLOCK as u64)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let frames = self.frames(block_at(offset)?, out.len().div_ceil(BLOCK))?;
        for (block, frame) in out.chunks_mut(BLOCK).zip(frames.chunks(STRIDE)) {
            block.copy_from_slice(&frame[PREFIX..][..block.len()]);
        }
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let (first, mut frames) = (block_at(offset)?, vec![0; data.len().div_ceil(BLOCK) * STRIDE]);
        for ((index, frame), block) in
            (first..).zip(frames.chunks_mut(STRIDE)).zip(data.chunks(BLOCK))
        {
            if index == 0 {
                frame[SUM..PREFIX].copy_from_slice(&self.blocks.load(SeqCst).to_le_bytes());
            }
            frame[PREFIX..][..block.len()].copy_from_slice(block);
            let sum = checksum(index, frame);
            frame[..SUM].copy_from_slice(&sum.to_le_bytes());
        }
        self.file.write(first * STRIDE as u64, &frames)
    }

    /// The first block never counts more blocks than are safely on the disk.
    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        let blocks = block_at(len)?;
        if blocks < self.blocks.load(SeqCst) {
            let first = self.frames(0, 1)?;
            self.blocks.store(blocks, SeqCst);
            self.write(0, &first[PREFIX..])?;
            self.sync_data()?;
            self.file.set_len(blocks * STRIDE as u64)
        } else {
            self.file.set_len(blocks * STRIDE as u64)?;
            self.sync_data().inspect(|()| self.blocks.store(blocks, SeqCst))
        }
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.file.sync_data()
    }
}
