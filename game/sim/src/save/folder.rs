//! Finding, listing, restoring and deleting the slots of a folder.

use super::{
    About, Entry, Named, SaveError, Saves, Slot, shelf::Shelf, slot::Claim, store::replace_keeping,
};
use crate::content::unknown;
use std::{cmp::Reverse, fs, path::Path, sync::Arc};

impl Saves {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The slot that has this name, even in a folder that someone has renamed, or else would have.
    pub fn slot(&self, name: &str) -> Result<Slot, SaveError> {
        let (usual, name) = (Slot::named(&self.folder, name)?, name.trim());
        let own = self.home().filter(|(_, own)| *own == name).map(|(slot, _)| slot.clone());
        let is_it = |slot: &Slot| {
            slot.is_renamed()
                && !self.is_home(slot)
                && self.entry(slot).about.is_some_and(|it| it.name == name)
        };
        let renamed = || if usual.exists() { None } else { self.slots().find(is_it) };
        Ok(own.or_else(renamed).unwrap_or(usual))
    }

    /// The same, for one that must exist.
    pub fn find(&mut self, name: &str) -> Result<Slot, SaveError> {
        self.rest();
        Some(self.slot(name)?).filter(Slot::exists).ok_or_else(|| {
            let known = self.list().into_iter().filter_map(|entry| Some(entry.about?.name));
            SaveError::Missing(unknown("save", name, known))
        })
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        let folders = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        folders.map(|folder| Slot(folder.path())).filter(Slot::exists)
    }

    fn entry(&self, slot: &Slot) -> Entry {
        slot.entry(&self.disk, self.claim(slot))
    }

    /// The latest first.
    pub fn list(&mut self) -> Vec<Entry> {
        self.rest();
        let mut entries: Vec<_> = self.slots().map(|slot| self.entry(&slot)).collect();
        // A damaged save must not give its place to an older game, so its file's time counts.
        entries.sort_by_cached_key(|entry| {
            let written = || entry.slot.world().metadata().and_then(|file| file.modified()).ok();
            let saved = entry.about.as_ref().map(|about| about.saved_at);
            Reverse(if entry.trouble.is_some() { written().or(saved) } else { saved })
        });
        entries
    }

    /// What the backup of `slot` holds, if all of it is sound.
    pub fn backup_of(&mut self, slot: &Slot) -> Option<About> {
        self.rest();
        let backup = Shelf::open(&self.disk, &slot.backup()).ok()?;
        backup.read_all().is_ok().then_some(backup.about)
    }

    /// Puts the backup in place of the world, which is kept under another name.
    pub fn restore(&mut self, slot: &Slot) -> Result<(), SaveError> {
        let (_claim, file) = (self.claim_existing(slot)?, slot.world());
        Shelf::open(&self.disk, &file).map_or(Ok(()), |world| world.about.check_format())?;
        let records = Shelf::open(&self.disk, &slot.backup())?.read_all()?;
        replace_keeping(&self.disk, &file, &records)
            .map_err(|error| SaveError::writing(&file, error))?;
        self.disown(slot);
        Ok(())
    }

    pub fn delete(&mut self, slot: &Slot) -> Result<(), SaveError> {
        let _claim = self.claim_existing(slot)?;
        self.disown(slot);
        fs::remove_dir_all(&slot.0).map_err(|error| SaveError::writing(&slot.0, error))
    }

    /// A game goes on without a slot that no longer holds it.
    fn disown(&mut self, slot: &Slot) {
        self.game.home.take_if(|home| home.claim.slot == *slot);
    }

    pub(super) fn claim(&self, slot: &Slot) -> Result<Arc<Claim>, SaveError> {
        match self.game.home.as_ref().filter(|home| home.claim.slot == *slot && home.claim.holds())
        {
            Some(home) => Ok(home.claim.clone()),
            None => slot.claim().map(Arc::new),
        }
    }

    pub(super) fn claim_existing(&mut self, slot: &Slot) -> Result<Arc<Claim>, SaveError> {
        self.rest();
        match slot.exists() {
            true => self.claim(slot),
            false => Err(SaveError::Missing("That save is no longer there".into())),
        }
    }

    pub(super) fn claim_unused(&self) -> Result<Named, SaveError> {
        for name in (1_u32..).map(|number| format!("Game {number}")) {
            let slot = self.slot(&name)?;
            if slot.exists() {
                continue;
            }
            match slot.claim() {
                // Another copy may have taken it, or even left it, since it was looked at.
                Err(SaveError::InUse) => {}
                Ok(_) if slot.exists() => {}
                claim => return Ok(Named { claim: claim?.into(), name }),
            }
        }
        unreachable!("the numbers have no end")
    }
}
