//! How far a piece of work is. Another thread may read it, and cancel the work through it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use twiner_engine::{Cancelled, Monitor};

/// Shared between the work and whoever watches it.
#[derive(Default)]
pub struct Progress {
    stage: Mutex<Option<(&'static str, Instant)>>,
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: Arc<AtomicBool>,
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
        let (done, total) = self.amounts();
        let elapsed = self.stage.lock().as_ref()?.1.elapsed();
        if done == 0 || done > total || elapsed.as_secs() == 0 {
            return None;
        }
        Some(elapsed.mul_f64((total - done) as f64 / done as f64))
    }

    /// Asks the work to stop.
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

    /// Says whether the work has been cancelled, for SQLite to ask during a long statement.
    pub(crate) fn cancellation(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let is_cancelled = self.is_cancelled.clone();
        move || is_cancelled.load(Relaxed)
    }
}

impl Monitor for Progress {
    fn advance(&self, amount: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(amount, Relaxed);
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
