//! A long job on another thread, which says how far it has come and can be cancelled.

use super::Outcome;
use rummage_sim::content::Problem;
use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

#[derive(Default)]
pub struct Progress {
    /// Its name, and how much work it has.
    stage: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub(super) fn begin(&self, stage: &'static str, work: usize) -> Outcome {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage, work);
        self.done.store(0, Relaxed);
        self.advance(0)
    }

    /// Fails once the job has been cancelled.
    pub(super) fn advance(&self, work: usize) -> Outcome {
        self.done.fetch_add(work, Relaxed);
        if self.is_cancelled() { Err("was cancelled".into()) } else { Ok(()) }
    }

    /// The stage, and what percentage of it is done.
    pub fn now(&self) -> (&'static str, usize) {
        let (stage, work) = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        (stage, (100 * self.done.load(Relaxed) / work.max(1)).min(100))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

pub struct Job<T> {
    pub progress: Arc<Progress>,
    thread: JoinHandle<Result<T, Problem>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Result<T, Problem> + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        // With threads of its own, so that the viewport's chunks do not wait behind it.
        let thread = thread::spawn(move || {
            let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
            pool.install(|| work(&shared))
        });
        Self { progress, thread }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T, Problem> {
        self.thread.join().expect("a bad file is a problem, not a panic")
    }
}
