//! A collection's mentions and entities in memory. A snapshot never changes: the next one is built
//! aside, sharing the days that are the same, and then takes its place.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard};
use twiner_engine::{
    Method,
    entities::{AddedUses, Entities, Groups},
    periods::Period,
    ranking::{Counter, Filter},
};
use twiner_store::{AnalysisKey, BatchId, ImportId, PostMark, Revision};
use twiner_text::LookupStats;

use crate::error::Result;

/// Enough for the Days screen, the Posts screen and a dialog to keep theirs.
const KEPT_COUNTERS: usize = 3;

/// The analysed days of one analysis, with their spellings grouped.
pub struct LoadedDays {
    pub method: Method,
    pub key: AnalysisKey,
    /// It holds every change up to this one.
    pub revision: Revision,
    /// The time of each batch's first post, by which the index knows it.
    pub batches: HashMap<BatchId, i64>,
    pub groups: Arc<Groups>,
    /// For each batch of a recogniser that looks names up, how that went.
    pub lookups: Vec<(Period, LookupStats)>,
}

/// The days, with the user's corrections applied.
pub struct Snapshot {
    pub days: Arc<LoadedDays>,
    /// It holds every correction up to this change.
    pub revision: Revision,
    pub added_uses: HashMap<String, Arc<AddedUses>>,
    pub entities: Arc<Entities>,
    pub watchlist: Vec<String>,
    /// Latest last.
    pub counters: Mutex<Vec<(Conditions, Arc<Counter>)>>,
}

/// Everything that decides which posts and entities a counter counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    pub filter: Filter,
    pub search: String,
    pub import: Option<(ImportId, PostMark)>,
}

impl Snapshot {
    /// The counter for `conditions`, from `make` unless it was used lately.
    pub fn counter(
        &self,
        conditions: &Conditions,
        make: impl FnOnce() -> Result<Counter>,
    ) -> Result<Arc<Counter>> {
        let kept = self.counters.lock().extract_if(.., |(own, _)| own == conditions).next();
        let counter = match kept {
            Some((_, counter)) => counter,
            None => Arc::new(make()?),
        };
        let mut counters = self.counters.lock();
        counters.push((conditions.clone(), counter.clone()));
        if counters.len() > KEPT_COUNTERS {
            counters.remove(0);
        }
        Ok(counter)
    }
}

/// Holds a collection's latest snapshot.
#[derive(Default)]
pub struct SnapshotCell {
    current: Mutex<Option<Arc<Snapshot>>>,
    loading: Mutex<()>,
    is_watched: AtomicBool,
}

impl SnapshotCell {
    pub fn get(&self) -> Option<Arc<Snapshot>> {
        self.current.lock().clone()
    }

    pub fn set(&self, snapshot: Option<Arc<Snapshot>>) {
        // The old one is freed only after the lock is, so that no reader waits for that.
        let _old = std::mem::replace(&mut *self.current.lock(), snapshot);
    }

    /// Sets `new`, unless another snapshot has taken the place of `old` meanwhile.
    pub fn replace(&self, old: &Arc<Snapshot>, new: Arc<Snapshot>) {
        let mut current = self.current.lock();
        if current.as_ref().is_some_and(|current| Arc::ptr_eq(current, old)) {
            *current = Some(new);
        }
    }

    /// Keeps others from loading the same days at the same time. Readers do not take it.
    pub fn turn_to_load(&self) -> MutexGuard<'_, ()> {
        self.loading.lock()
    }

    /// Whether a watcher loads new days, so that readers need not.
    pub fn is_watched(&self) -> bool {
        self.is_watched.load(Relaxed)
    }

    pub fn set_watched(&self, is_watched: bool) {
        self.is_watched.store(is_watched, Relaxed);
    }
}
