//! The slow half of saving, which runs on another thread.
//!
//! It holds every record of the game, compressed. So a save that fails is made good by the next,
//! and a copy or a backup needs nothing of the main thread.

use super::{
    About, SaveError, Slot,
    disk::Disk,
    record::{Key, Record, Records, Seal, damage},
    shelf::Shelf,
    slot::set_aside,
};
use crate::{script::Names, simulation::Snapshot};
use image::{ImageFormat, RgbImage, imageops};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::{
    collections::BTreeSet,
    io::{self, Cursor},
    path::Path,
    sync::{Arc, LazyLock, Weak},
};

pub const THUMBNAIL_SIZE: [u32; 2] = [192, 108];

/// Not the usual pool, whose threads may all be waiting for a save, or building the view.
static ENCODERS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("threads can be started"));

/// All that one save takes from the main thread.
pub(super) struct Parcel {
    pub snapshot: Snapshot,
    pub about: About,
    pub names: Arc<Names>,
    pub view: Option<RgbImage>,
}

#[derive(Default)]
pub(super) struct Store {
    disk: Disk,
    records: Records,
    seal: Seal,
    /// `None` if the game's own file must be written whole.
    owed: Option<Owed>,
    /// Those that were last recorded. Changing them makes a new `Arc`.
    names: Weak<Names>,
}

/// How the game's own file differs from the records.
struct Owed {
    keys: BTreeSet<Key>,
    /// Its seal is one of these. A write that failed may have reached the disk all the same.
    seals: Vec<Seal>,
}

impl Owed {
    fn nothing(seal: Seal) -> Option<Self> {
        Some(Self { keys: BTreeSet::new(), seals: vec![seal] })
    }
}

impl Store {
    pub fn on(disk: Disk) -> Self {
        Self { disk, ..Self::default() }
    }

    /// Begins as a save that has just been loaded.
    pub fn fill(&mut self, shelf: &Shelf) -> Result<(), SaveError> {
        self.records = Records::clone(&*shelf.read_all()?);
        self.seal = Seal::of(&self.records);
        self.owed = Owed::nothing(self.seal).filter(|_| shelf.about.format == super::FORMAT);
        Ok(())
    }

    pub fn take_in(&mut self, Parcel { snapshot, about, names, view }: Parcel) {
        let former_names = std::mem::replace(&mut self.names, Arc::downgrade(&names));
        let has_new_names = !former_names.ptr_eq(&self.names);
        let (mut changes, names) = ENCODERS
            .join(|| snapshot.records(&self.records), || has_new_names.then(|| Record::of(&names)));
        changes.push((Key::About, Some(Record::of(&about))));
        changes.extend(names.map(|names| (Key::Names, Some(names))));
        changes.extend(view.map(|view| (Key::Thumbnail, Some(thumbnail(&view)))));
        for (key, record) in changes {
            let former = match record.clone() {
                Some(record) => self.records.insert(key, record),
                None => self.records.remove(&key),
            };
            self.seal =
                former.iter().chain(&record).fold(self.seal, |seal, it| seal.toggled(&key, it));
            if let Some(owed) = self.owed.as_mut().filter(|_| former != record) {
                owed.keys.insert(key);
            }
        }
    }

    /// Brings the game's own file up to date. Returns whether that had to be written whole.
    pub fn write_home(&mut self, slot: &Slot) -> Result<bool, SaveError> {
        let file = slot.world();
        let Some(owed) = &mut self.owed else { return self.adopt(slot).map(|()| true) };
        owed.seals.push(self.seal);
        let changes = owed.keys.iter().map(|key| (key, self.records.get(key)));
        let written = match self.disk.update(&file, changes, &owed.seals, self.seal) {
            // The file has been harmed or replaced under the running game, which still has all of it.
            Err(error)
                if matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::NotFound) =>
            {
                replace_keeping(&self.disk, &file, &self.records).map(|()| true)
            }
            written => written.map(|()| false),
        };
        let written = written.inspect(|_| self.owed = Owed::nothing(self.seal));
        written.map_err(|error| SaveError::writing(&file, error))
    }

    /// Makes `slot` the game's own.
    pub fn adopt(&mut self, slot: &Slot) -> Result<(), SaveError> {
        self.write_copy(slot).inspect(|()| self.owed = Owed::nothing(self.seal))
    }

    /// Takes the place of any save that is there, unless that is damaged or of a newer release.
    pub fn write_copy(&self, slot: &Slot) -> Result<(), SaveError> {
        let file = slot.world();
        if slot.exists() {
            let former = Shelf::open(&self.disk, &file)?;
            former.about.check_format()?;
            former.read_all()?;
        }
        let written = self.disk.replace(&file, &self.records, |_| Ok(()));
        written.map_err(|error| SaveError::writing(&file, error))
    }

    /// The backup before it stays until this one has been read back whole.
    pub fn back_up(&self, slot: &Slot) -> Result<(), SaveError> {
        let verify = |fresh: &Path| match self.disk.read(fresh)?.all()? == self.records {
            true => Ok(()),
            false => Err(damage("it does not read back as it was written")),
        };
        let written = self.disk.replace(&slot.backup(), &self.records, verify);
        written.map_err(|error| SaveError::writing(&slot.backup(), error))
    }
}

/// Writes `file` anew, and keeps what was there under another name.
pub(super) fn replace_keeping(disk: &Disk, file: &Path, records: &Records) -> io::Result<()> {
    disk.replace(file, records, |_| if file.exists() { set_aside(file).map(drop) } else { Ok(()) })
}

fn thumbnail(view: &RgbImage) -> Record {
    let ([width, height], mut png) = (THUMBNAIL_SIZE, Cursor::new(Vec::new()));
    let small = imageops::thumbnail(view, width, height);
    small.write_to(&mut png, ImageFormat::Png).expect("memory takes any picture");
    Record(png.into_inner().into())
}
