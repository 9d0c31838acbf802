//! Saved games. Saving and loading change nothing that the rules can see, and whatever happens to a
//! write, the save before it or the one after it loads whole.
//!
//! [`Saves`] follows one game at a time. That game has at most one slot of its own, to which only
//! its changes are written. Saving it under any other name makes a copy.

mod checked;
mod disk;
mod draft;
mod error;
mod folder;
mod format;
mod keys;
mod record;
mod scribe;
mod settings;
mod shelf;
mod slot;
mod store;

pub use disk::{Backend, Disk};
pub use error::SaveError;
pub use format::{About, FORMAT};
pub use keys::{Control, Keys};
pub use settings::{Graphics, Settings};
pub use slot::{Entry, Slot};
pub use store::THUMBNAIL_SIZE;
pub(crate) use {
    record::{Key, Page, Record, Records},
    shelf::Shelf,
};

use crate::{Simulation, script::Names, world::LevelData};
use image::RgbImage;
use record::damage;
use scribe::Scribe;
use slot::Claim;
use std::{path::PathBuf, sync::Arc};
use store::{Parcel, Store};

pub struct Saves {
    /// Whether the game keeps a slot of its own without being asked.
    pub is_automatic: bool,
    /// What the player sees, for the thumbnail of the next save.
    pub view: Option<RgbImage>,
    folder: PathBuf,
    disk: Disk,
    scribe: Scribe<Outcome>,
    game: Followed,
    news: Vec<News>,
}

/// What is known of the game that is being played.
#[derive(Default)]
struct Followed {
    home: Option<Named>,
    shelf: Option<Arc<Shelf>>,
    /// The time played and the day when a save to that was last tried, whatever came of it.
    tried: Option<(f64, u32)>,
    backup_day: u32,
}

#[derive(Clone)]
struct Named {
    claim: Arc<Claim>,
    name: String,
}

/// How a job ended.
enum Outcome {
    Saved { to: Named, is_home: bool, day: u32, was_whole: bool },
    NotSaved(SaveError),
    BackedUp(Result<(), SaveError>),
}

/// How the saves of the game's own slot, and its backups, have gone.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Saved,
    NotSaved(SaveError),
    NoBackup(SaveError),
}

/// Where a save goes. The name of the game's own slot always means that slot.
#[derive(Clone, Copy, PartialEq)]
pub enum To<'a> {
    /// The game is given a slot if it has none.
    Own,
    /// A game that has no slot makes this its own, unless it would then write there unasked.
    Name(&'a str),
    Copy(&'a str),
}

/// How much of a save is verified before its game is handed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Verify {
    /// The rest follows in the background, and [`Saves::fault`] tells of any damage.
    WhatIsNear,
    All,
}

impl Saves {
    /// Nothing is written to `folder` before the first save.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self::through(Disk::default(), folder)
    }

    pub fn through(disk: Disk, folder: PathBuf) -> Self {
        Self {
            is_automatic: false,
            view: None,
            folder,
            scribe: Scribe::new(Store::on(disk.clone())),
            disk,
            game: Followed::default(),
            news: Vec::new(),
        }
    }

    /// The game's own slot, and its name.
    pub fn home(&self) -> Option<(&Slot, &str)> {
        self.game.home.as_ref().map(|home| (&home.claim.slot, home.name.as_str()))
    }

    pub fn is_home(&self, slot: &Slot) -> bool {
        self.home().is_some_and(|(own, _)| own == slot)
    }

    /// Why the loaded game is not whole, if it has turned out not to be.
    pub fn fault(&self) -> Result<(), SaveError> {
        self.game.shelf.as_ref().map_or(Ok(()), |shelf| shelf.check())
    }

    /// Whether `minutes` of play have passed since the last save, or a new day has begun.
    pub fn is_due(&self, game: &Simulation, minutes: f64) -> bool {
        let is_stale = |(then, day)| game.seconds() - then >= minutes * 60.0 || game.day() != day;
        self.is_automatic && self.scribe.is_idle() && self.game.tried.is_none_or(is_stale)
    }

    /// Starts a save to the game's own slot, which it is given if it has none. It takes as long as
    /// copying what has changed, and [`Self::take_news`] tells how it ends.
    pub fn begin_save(&mut self, game: &mut Simulation, names: &Arc<Names>) {
        if let Err(error) = self.begin(game, names, To::Own) {
            self.news.push(News::NotSaved(error));
        }
    }

    /// Returns once it is on the disk.
    pub fn save(
        &mut self,
        game: &mut Simulation,
        names: &Arc<Names>,
        to: To,
    ) -> Result<(), SaveError> {
        let outcome = self.begin(game, names, to).and_then(|()| match self.finish_job() {
            Some(News::NotSaved(error)) => Err(error),
            news => Ok(news),
        });
        match &outcome {
            Ok(news) => self.news.extend(news.clone()),
            Err(error) => self.news.extend((to == To::Own).then(|| News::NotSaved(error.clone()))),
        }
        outcome.map(drop)
    }

    /// Saves a game that is about to be left, unless it is for `next`, its own last save.
    pub fn put_away(
        &mut self,
        game: &mut Simulation,
        names: &Arc<Names>,
        next: Option<&Slot>,
    ) -> Result<(), SaveError> {
        let goes_back = next.is_some_and(|slot| self.is_home(slot));
        let was_played = self.home().is_some() || game.seconds() > 0.0;
        if self.is_automatic && was_played && !goes_back {
            self.save(game, names, To::Own)
        } else {
            Ok(())
        }
    }

    /// Forgets the game and lets go of its slot. The next that is saved must be a fresh one.
    pub fn leave(&mut self) {
        self.rest();
        (self.view, self.news) = (None, Vec::new());
        (self.game, self.scribe) = (Followed::default(), Scribe::new(Store::on(self.disk.clone())));
    }

    /// The game in `slot`, with the level and the content that `current` has. Unless it fails,
    /// `current` is left.
    pub fn load(
        &mut self,
        slot: &Slot,
        current: &Simulation,
        verify: Verify,
    ) -> Result<(Simulation, Arc<Names>), SaveError> {
        let claim = self.claim_existing(slot)?;
        let shelf = Arc::new(Shelf::open(&self.disk, &slot.world())?.upgraded()?);
        let About { name, level, .. } = shelf.about.clone();
        if level != current.first_level().name {
            return Err(SaveError::OtherLevel { name, level });
        }
        if verify == Verify::All {
            shelf.read_all()?;
        }
        let (content, level) = (current.content().clone(), LevelData::clone(current.first_level()));
        let game = Simulation::resume(content, level, shelf.clone());
        let game = shelf.noting(game.ok_or_else(|| damage("it has no player")))?;
        let names =
            Arc::new(shelf.get::<Names>(Key::Names).unwrap_or_default().with_those_of(&game));
        shelf.check()?;

        self.leave();
        self.game = Followed {
            home: Some(Named { claim: claim.clone(), name }),
            shelf: Some(shelf.clone()),
            tried: Some((game.seconds(), game.day())),
            backup_day: game.day(),
        };
        self.scribe.start(move |store| {
            Outcome::BackedUp(store.fill(&shelf).and_then(|()| store.back_up(&claim.slot)))
        });
        Ok((game, names))
    }

    pub fn take_news(&mut self) -> Vec<News> {
        if self.scribe.has_finished() {
            let news = self.finish_job();
            self.news.extend(news);
        }
        std::mem::take(&mut self.news)
    }

    /// Waits until nothing is being written.
    pub fn rest(&mut self) {
        while !self.scribe.is_idle() {
            let news = self.finish_job();
            self.news.extend(news);
        }
    }

    fn begin(
        &mut self,
        game: &mut Simulation,
        names: &Arc<Names>,
        target: To,
    ) -> Result<(), SaveError> {
        self.rest();
        let day = game.day();
        if target == To::Own {
            self.game.tried = Some((game.seconds(), day));
        }
        let to = match (target, self.home()) {
            (To::Name(name) | To::Copy(name), _) => self.named(&self.slot(name)?, name)?,
            (To::Own, Some((slot, name))) => self.named(slot, name)?,
            (To::Own, None) => self.claim_unused()?,
        };
        let had_home = self.home().map(|(slot, _)| *slot == to.claim.slot);
        let is_home = had_home.unwrap_or(match target {
            To::Own => true,
            To::Name(_) => !self.is_automatic,
            To::Copy(_) => false,
        });
        let snapshot = game.snapshot();
        self.fault()?;
        let about = About::of(game, &to.name);
        let parcel = Parcel { snapshot, about, names: names.clone(), view: self.view.take() };
        self.scribe.start(move |store| {
            store.take_in(parcel);
            let was_whole = match (is_home, had_home) {
                (true, Some(_)) => store.write_home(&to.claim.slot),
                (true, None) => store.adopt(&to.claim.slot).map(|()| true),
                (false, _) => store.write_copy(&to.claim.slot).map(|()| true),
            };
            was_whole.map_or_else(Outcome::NotSaved, |was_whole| Outcome::Saved {
                to,
                is_home,
                day,
                was_whole,
            })
        });
        Ok(())
    }

    fn named(&self, slot: &Slot, name: &str) -> Result<Named, SaveError> {
        Ok(Named { claim: self.claim(slot)?, name: name.trim().into() })
    }

    fn finish_job(&mut self) -> Option<News> {
        match self.scribe.finish()? {
            Outcome::Saved { to, is_home, day, was_whole } => {
                let needs_backup = was_whole || day != self.game.backup_day;
                if is_home {
                    (self.game.home, self.game.backup_day) = (Some(to.clone()), day);
                } else {
                    // Or the copy would be the latest save, and Continue would play on in it.
                    self.game.tried = None;
                }
                if needs_backup {
                    self.scribe
                        .start(move |store| Outcome::BackedUp(store.back_up(&to.claim.slot)));
                }
                is_home.then_some(News::Saved)
            }
            Outcome::NotSaved(error) => Some(News::NotSaved(error)),
            Outcome::BackedUp(outcome) => {
                self.fault().is_ok().then_some(News::NoBackup(outcome.err()?))
            }
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.rest();
        }
    }
}
