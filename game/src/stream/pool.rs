//! A pool that grows with use, up to a cap, and never takes what is on screen.
//!
//! Think of one list: the idle entries, then those on screen, then those off screen, with the one
//! that has been off screen longest at the end. A request looks only at the two ends of that list,
//! so nothing here costs more in a larger pool.

use hashlink::{LinkedHashMap, LinkedHashSet};
use serde::{Deserialize, Serialize};
use std::hash::Hash;

pub trait Reusable: Default {
    /// Switches it off, and forgets all of its last use.
    fn reset(&mut self);
}

/// What came of a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer<H> {
    AlreadyHeld,
    Reused,
    Made,
    /// From this holder, which is off screen.
    TookOver(H),
    /// Every entry is on screen.
    Starved,
    /// It was starved before, or is itself off screen and so takes nothing from another.
    Waits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    pub cap: usize,
    pub active: usize,
    pub idle: usize,
    /// The most that were active at once.
    pub peak: usize,
    pub made: usize,
    pub reused: usize,
    pub taken_over: usize,
    /// A holder counts once, however long it waits.
    pub starved: usize,
}

/// Entries of type `T`, each lent to one holder `H`.
pub struct Pool<H, T> {
    /// The last of these is the first of the list.
    idle: Vec<T>,
    on_screen: LinkedHashMap<H, T>,
    /// From the longest off screen.
    off_screen: LinkedHashMap<H, T>,
    starving: LinkedHashSet<H>,
    stats: Stats,
}

impl<H: Copy + Eq + Hash, T: Reusable> Pool<H, T> {
    pub fn new(cap: usize) -> Self {
        Self {
            idle: Vec::new(),
            on_screen: LinkedHashMap::new(),
            off_screen: LinkedHashMap::new(),
            starving: LinkedHashSet::new(),
            stats: Stats { cap, ..Stats::default() },
        }
    }

    pub fn request(&mut self, holder: H, is_on_screen: bool) -> Answer<H> {
        if self.mark(holder, is_on_screen) {
            return Answer::AlreadyHeld;
        }
        let (answer, entry) = if let Some(entry) = self.idle.pop() {
            self.stats.reused += 1;
            (Answer::Reused, entry)
        } else if self.active() < self.stats.cap {
            self.stats.made += 1;
            (Answer::Made, T::default())
        } else if !is_on_screen {
            return Answer::Waits;
        } else if let Some((former, mut entry)) = self.off_screen.pop_front() {
            self.stats.taken_over += 1;
            entry.reset();
            (Answer::TookOver(former), entry)
        } else if self.starving.insert(holder) {
            self.stats.starved += 1;
            return Answer::Starved;
        } else {
            return Answer::Waits;
        };
        self.starving.remove(&holder);
        self.side(is_on_screen).insert(holder, entry);
        self.stats.peak = self.stats.peak.max(self.active());
        answer
    }

    /// Says whether `holder` is on screen now, and returns whether it holds an entry.
    pub fn mark(&mut self, holder: H, is_on_screen: bool) -> bool {
        if !is_on_screen {
            self.starving.remove(&holder);
        }
        if let Some(entry) = self.side(!is_on_screen).remove(&holder) {
            self.side(is_on_screen).insert(holder, entry);
        }
        self.side(is_on_screen).contains_key(&holder)
    }

    /// Takes back the entry of `holder`, or else ends its wait.
    pub fn release(&mut self, holder: H) {
        self.starving.remove(&holder);
        let held = self.on_screen.remove(&holder).or_else(|| self.off_screen.remove(&holder));
        if let Some(mut entry) = held.filter(|_| self.active() + self.idle.len() < self.stats.cap) {
            entry.reset();
            self.idle.push(entry);
        }
    }

    /// Drops the entries past `cap`, apart from those on screen. Returns who lost one.
    pub fn set_cap(&mut self, cap: usize) -> Vec<H> {
        self.stats.cap = cap;
        self.idle.truncate(cap.saturating_sub(self.active()));
        let surplus = cap..self.active();
        surplus.filter_map(|_| self.off_screen.pop_front()).map(|(holder, _)| holder).collect()
    }

    pub fn get(&self, holder: H) -> Option<&T> {
        self.on_screen.get(&holder).or_else(|| self.off_screen.get(&holder))
    }

    pub fn get_mut(&mut self, holder: H) -> Option<&mut T> {
        self.on_screen.get_mut(&holder).or_else(|| self.off_screen.get_mut(&holder))
    }

    pub fn held(&self) -> impl Iterator<Item = (H, &T)> {
        self.on_screen.iter().chain(&self.off_screen).map(|(holder, entry)| (*holder, entry))
    }

    pub fn held_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.on_screen.values_mut().chain(self.off_screen.values_mut())
    }

    pub fn idle(&self) -> &[T] {
        &self.idle
    }

    pub fn is_on_screen(&self, holder: H) -> bool {
        self.on_screen.contains_key(&holder)
    }

    pub fn starving(&self) -> impl Iterator<Item = H> {
        self.starving.iter().copied()
    }

    pub fn stats(&self) -> Stats {
        Stats { active: self.active(), idle: self.idle.len(), ..self.stats }
    }

    fn active(&self) -> usize {
        self.on_screen.len() + self.off_screen.len()
    }

    fn side(&mut self, is_on_screen: bool) -> &mut LinkedHashMap<H, T> {
        if is_on_screen { &mut self.on_screen } else { &mut self.off_screen }
    }
}
