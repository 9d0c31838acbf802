//! Lends the [`Store`] to one job at a time, on a thread of its own.

use super::store::Store;
use std::{
    panic,
    thread::{self, JoinHandle},
};

pub(super) struct Scribe<T> {
    /// A blank one stands in while a job has it.
    store: Store,
    job: Option<JoinHandle<(Store, T)>>,
}

impl<T: Send + 'static> Scribe<T> {
    pub fn new(store: Store) -> Self {
        Self { store, job: None }
    }

    pub fn start(&mut self, job: impl FnOnce(&mut Store) -> T + Send + 'static) {
        assert!(self.job.is_none(), "the store is already lent");
        let mut store = std::mem::take(&mut self.store);
        self.job = Some(thread::spawn(move || {
            let outcome = job(&mut store);
            (store, outcome)
        }));
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    pub fn has_finished(&self) -> bool {
        self.job.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the job, if there is one.
    pub fn finish(&mut self) -> Option<T> {
        let outcome;
        (self.store, outcome) =
            self.job.take()?.join().unwrap_or_else(|why| panic::resume_unwind(why));
        Some(outcome)
    }
}
