//! The pool, against a plain list that does what the policy says.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rummage::stream::{Answer, Pool, Reusable, Stats};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
struct Block {
    /// Given when it is first lent, and kept for good.
    serial: usize,
    marked_by: Option<u8>,
}

impl Reusable for Block {
    fn reset(&mut self) {
        self.marked_by = None;
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Request(u8, bool),
    Mark(u8, bool),
    Release(u8),
    SetCap(usize),
}

/// Each entry is its serial number and, unless it is idle, its holder and whether that is on screen.
#[derive(Default)]
struct Model {
    list: Vec<(usize, Option<(u8, bool)>)>,
    waiting: BTreeSet<u8>,
    stats: Stats,
}

impl Model {
    fn index_of(&self, holder: u8) -> Option<usize> {
        self.list.iter().position(|(_, held)| held.is_some_and(|(other, _)| other == holder))
    }

    /// It goes before all else that is in use, so the longest unchanged comes last.
    fn lend(&mut self, serial: usize, holder: u8, is_on_screen: bool) {
        let idle = self.list.iter().filter(|(_, held)| held.is_none()).count();
        self.list.insert(idle, (serial, Some((holder, is_on_screen))));
        self.waiting.remove(&holder);
    }

    fn mark(&mut self, holder: u8, is_on_screen: bool) -> bool {
        self.waiting.retain(|other| *other != holder || is_on_screen);
        let Some(index) = self.index_of(holder) else { return false };
        if self.list[index].1 != Some((holder, is_on_screen)) {
            let (serial, _) = self.list.remove(index);
            self.lend(serial, holder, is_on_screen);
        }
        true
    }

    fn request(&mut self, holder: u8, is_on_screen: bool) -> Answer<u8> {
        if self.mark(holder, is_on_screen) {
            return Answer::AlreadyHeld;
        }

        let (serial, answer) = match (self.list.first(), self.last_off_screen()) {
            (Some((_, None)), _) => {
                self.stats.reused += 1;
                (self.list.remove(0).0, Answer::Reused)
            }
            _ if self.list.len() < self.stats.cap => {
                self.stats.made += 1;
                (self.stats.made, Answer::Made)
            }
            (_, Some(index)) if is_on_screen => {
                self.stats.taken_over += 1;
                let (serial, former) = self.list.remove(index);
                (serial, Answer::TookOver(former.unwrap().0))
            }
            _ if is_on_screen && self.waiting.insert(holder) => {
                self.stats.starved += 1;
                return Answer::Starved;
            }
            _ => return Answer::Waits,
        };
        self.lend(serial, holder, is_on_screen);
        answer
    }

    fn release(&mut self, holder: u8) {
        self.waiting.remove(&holder);
        if let Some(index) = self.index_of(holder) {
            let (serial, _) = self.list.remove(index);
            self.list.insert(0, (serial, None));
        }
    }

    fn set_cap(&mut self, cap: usize) -> Vec<u8> {
        self.stats.cap = cap;
        self.tidy();
        let mut dropped = Vec::new();
        while let Some(index) = self.last_off_screen().filter(|_| self.list.len() > cap) {
            dropped.extend(self.list.remove(index).1.map(|(holder, _)| holder));
        }
        dropped
    }

    fn last_off_screen(&self) -> Option<usize> {
        self.list.iter().rposition(|(_, held)| matches!(held, Some((_, false))))
    }

    /// Drops idle entries that are past the cap, and brings the figures up to date.
    fn tidy(&mut self) {
        let idle =
            |list: &[(usize, Option<_>)]| list.iter().filter(|(_, held)| held.is_none()).count();
        while self.list.len() > self.stats.cap && self.list[0].1.is_none() {
            self.list.remove(0);
        }
        self.stats.idle = idle(&self.list);
        self.stats.active = self.list.len() - self.stats.idle;
        self.stats.peak = self.stats.peak.max(self.stats.active);
    }
}

const HOLDERS: u8 = 12;

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        8 => (0..HOLDERS, any::<bool>()).prop_map(|(holder, is_on)| Step::Request(holder, is_on)),
        4 => (0..HOLDERS, any::<bool>()).prop_map(|(holder, is_on)| Step::Mark(holder, is_on)),
        5 => (0..HOLDERS).prop_map(Step::Release),
        1 => (0..8_usize).prop_map(Step::SetCap),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(500) })]

    #[test]
    fn a_pool_does_what_its_policy_says(cap in 0..8_usize, steps in prop::collection::vec(step(), 0..200)) {
        let (mut pool, mut model) = (Pool::<u8, Block>::new(cap), Model::default());
        model.stats.cap = cap;
        for step in steps {
            match step {
                Step::Request(holder, is_on_screen) => {
                    let answer = pool.request(holder, is_on_screen);
                    prop_assert_eq!(answer, model.request(holder, is_on_screen));
                    if let Some(block) = pool.get_mut(holder).filter(|_| answer != Answer::AlreadyHeld) {
                        prop_assert_eq!(block.marked_by.replace(holder), None, "it shows its last use");
                        if answer == Answer::Made {
                            block.serial = model.stats.made;
                        }
                    }
                }
                Step::Mark(holder, is_on_screen) => prop_assert_eq!(pool.mark(holder, is_on_screen), model.mark(holder, is_on_screen)),
                Step::Release(holder) => {
                    pool.release(holder);
                    model.release(holder);
                }
                Step::SetCap(cap) => {
                    prop_assert_eq!(pool.set_cap(cap), model.set_cap(cap));
                }
            }
            model.tidy();
            prop_assert_eq!(pool.stats(), model.stats);
            prop_assert_eq!(&BTreeSet::from_iter(pool.starving()), &model.waiting);
            for holder in 0..HOLDERS {
                let expected = model.index_of(holder).map(|index| Block { serial: model.list[index].0, marked_by: Some(holder) });
                prop_assert_eq!(pool.get(holder), expected.as_ref());
            }
        }
    }
}
