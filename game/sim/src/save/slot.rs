//! One named save: a folder with a world, its backup and a lock.

use super::{About, SaveError, disk::Disk, record::Key, shelf::Shelf};
use image::RgbImage;
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};
use xxhash_rust::xxh3::xxh3_128;

pub(super) const LONGEST_NAME: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Slot(pub(super) PathBuf);

/// The sole use of a slot. The system ends it with the process, however that ends.
pub(super) struct Claim {
    pub slot: Slot,
    lock: File,
}

impl Claim {
    /// Not once someone has removed the folder.
    pub fn holds(&self) -> bool {
        self.slot.lock().exists()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing would not do, while a process that is being started has a copy of the handle.
        let _ = self.lock.unlock();
    }
}

/// A slot as a list shows it.
#[derive(Clone)]
pub struct Entry {
    pub slot: Slot,
    /// The backup's, if the world cannot be read.
    pub about: Option<About>,
    pub thumbnail: Option<RgbImage>,
    /// Why it will not load. Damage in a part that the list does not read shows only on loading.
    pub trouble: Option<SaveError>,
}

impl Slot {
    /// The folder is named by a hash, so any text will do on any system.
    pub(super) fn named(folder: &Path, name: &str) -> Result<Self, SaveError> {
        let name = name.trim();
        match name.chars().count() {
            1..=LONGEST_NAME => {
                Ok(Self(folder.join(format!("{:032x}", xxh3_128(name.as_bytes())))))
            }
            _ => Err(SaveError::BadName),
        }
    }

    pub fn world(&self) -> PathBuf {
        self.0.join("world.redb")
    }

    pub fn backup(&self) -> PathBuf {
        self.0.join("backup.redb")
    }

    fn lock(&self) -> PathBuf {
        self.0.join("lock")
    }

    /// Whether its folder has a name that the game would not have given it.
    pub(super) fn is_renamed(&self) -> bool {
        let name = self.0.file_name().unwrap_or_default().as_encoded_bytes();
        name.len() != 32 || !name.iter().all(u8::is_ascii_hexdigit)
    }

    pub fn exists(&self) -> bool {
        self.world().exists() || self.backup().exists()
    }

    pub(super) fn claim(&self) -> Result<Claim, SaveError> {
        let path = self.lock();
        let lock = fs::create_dir_all(&self.0).and_then(|()| File::create(&path));
        let lock = lock.map_err(|error| SaveError::writing(&path, error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Claim { slot: self.clone(), lock }),
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse),
            Err(TryLockError::Error(error)) => Err(SaveError::writing(&path, error)),
        }
    }

    /// Its world is read only under a claim, since another copy of the game could be writing it.
    pub(super) fn entry<C>(&self, disk: &Disk, claim: Result<C, SaveError>) -> Entry {
        let world =
            claim.as_ref().map_err(Clone::clone).and_then(|_| Shelf::open(disk, &self.world()));
        let trouble =
            world.as_ref().map_err(Clone::clone).and_then(|it| it.about.check_format()).err();
        let shelf = world.or_else(|_| Shelf::open(disk, &self.backup())).ok();
        let png = shelf.as_ref().and_then(|shelf| shelf.record(Key::Thumbnail));
        let thumbnail = png.and_then(|png| image::load_from_memory(&png.0).ok());
        Entry {
            slot: self.clone(),
            about: shelf.map(|shelf| shelf.about),
            thumbnail: thumbnail.map(|image| image.into_rgb8()),
            trouble,
        }
    }
}

/// Gives a damaged file a name that nothing will write to, and returns that.
pub(super) fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let ending = file.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.{ending}")));
    let aside = names.find(|name| !name.exists()).expect("the numbers have no end");
    fs::rename(file, &aside).map(|()| aside)
}
