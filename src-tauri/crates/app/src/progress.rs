//! How far a piece of work is. Another thread may read it, and cancel the work through it.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use twiner_engine::{Cancelled, Monitor};

#[derive(Default)]
pub struct Progress {
    stage: Mutex<Option<(&'static str, Instant)>>,
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
    /// Rises whenever the work has stored something that can be browsed.
    commits: AtomicU64,
}

impl Progress {
    /// What is being done, such as "Reading posts".
    pub fn stage(&self) -> Option<&'static str> {
        self.stage.lock().map(|(name, _)| name)
    }

    /// The stage's work done so far, and its total, which is 0 if unknown.
    pub fn amounts(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    /// `None` until the stage has run long enough to tell.
    pub fn time_left(&self) -> Option<Duration> {
        let ((done, total), elapsed) = (self.amounts(), self.stage.lock().as_ref()?.1.elapsed());
        (done > 0 && total >= done && elapsed.as_secs() > 0)
            .then(|| elapsed.mul_f64((total - done) as f64 / done as f64))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn begin(&self, stage: &'static str, total: u64) {
        *self.stage.lock() = Some((stage, Instant::now()));
        self.set(0);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn set(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    pub(crate) fn note_commit(&self) {
        self.commits.fetch_add(1, Relaxed);
    }

    pub(crate) fn commits(&self) -> u64 {
        self.commits.load(Relaxed)
    }
}

impl Monitor for Progress {
    fn advance(&self, amount: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(amount, Relaxed);
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
