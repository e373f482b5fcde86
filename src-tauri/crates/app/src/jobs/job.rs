//! One job, from waiting for its turn to its outcome.

use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};
use twiner_engine::{Cancelled, Method};
use twiner_store::CollectionId;

use super::outcome::JobOutcome;
use crate::{
    collection::Collection,
    error::{Failure, Result},
    progress::Progress,
};

/// A job among those of this program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct JobId(pub u32);

/// What the window shows of a job.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct JobStatus {
    pub id: JobId,
    /// What it works on, such as a collection's name.
    pub subject: String,
    pub stage: String,
    pub is_waiting: bool,
    /// From 0 to 1, if known.
    pub fraction: Option<f64>,
    pub seconds_left: Option<u32>,
    pub outcome: Option<JobOutcome>,
}

/// What a job does, and to what.
pub struct Task {
    pub title: &'static str,
    /// Only for showing.
    pub subject: String,
    pub collection: Option<CollectionId>,
    /// For an analysis.
    pub method: Option<Method>,
    /// It reads a whole Wikipedia. That takes hours, and imports must not wait for it.
    pub is_slow: bool,
}

impl Task {
    /// A task that is about no collection.
    pub fn new(title: &'static str, subject: impl Into<String>) -> Self {
        Self { title, subject: subject.into(), collection: None, method: None, is_slow: false }
    }

    /// A task that stops if its collection is deleted.
    pub fn on(title: &'static str, collection: &Collection) -> Result<Self> {
        Ok(Self {
            collection: Some(collection.id()),
            ..Self::new(title, collection.record()?.name)
        })
    }
}

enum State {
    Waiting,
    Running(Instant),
    Ended(Box<JobOutcome>),
}

pub struct Job {
    pub id: JobId,
    pub task: Task,
    pub progress: Progress,
    state: Mutex<State>,
    ended: Condvar,
}

impl Job {
    pub fn new(id: JobId, task: Task) -> Self {
        let state = Mutex::new(State::Waiting);
        Self { id, task, progress: Progress::default(), state, ended: Condvar::new() }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(*self.state.lock(), State::Waiting)
    }

    /// Marks it as running. `false` if it was cancelled while it waited.
    pub fn begin(&self) -> bool {
        let mut state = self.state.lock();
        if !matches!(*state, State::Waiting) {
            return false;
        }
        *state = State::Running(Instant::now());
        true
    }

    pub fn end(&self, outcome: Result<JobOutcome, Failure>) {
        let mut state = self.state.lock();
        if let State::Running(started) = *state {
            let ending = outcome.as_ref().map_or_else(|error| error.message.as_str(), |_| "done");
            log::info!("{}, after {:.1?}: {ending}", self.task.title, started.elapsed());
        }
        *state = State::Ended(outcome.unwrap_or_else(|error| JobOutcome::Failed { error }).into());
        self.ended.notify_all();
    }

    /// A waiting job ends at once, and a running one when it next looks.
    pub fn cancel(&self) {
        self.progress.cancel();
        let mut state = self.state.lock();
        if matches!(*state, State::Waiting) {
            *state = State::Ended(JobOutcome::Failed { error: Cancelled.into() }.into());
        }
    }

    pub fn wait_while_running(&self) {
        self.ended.wait_while(&mut self.state.lock(), |state| matches!(state, State::Running(_)));
    }

    pub fn status(&self) -> JobStatus {
        let (done, total) = self.progress.amounts();
        let state = self.state.lock();
        let outcome = match &*state {
            State::Ended(outcome) => Some(JobOutcome::clone(outcome)),
            _ => None,
        };
        JobStatus {
            id: self.id,
            subject: self.task.subject.clone(),
            stage: self.progress.stage().unwrap_or(self.task.title).into(),
            is_waiting: matches!(*state, State::Waiting),
            fraction: (total > 0).then(|| (done as f64 / total as f64).min(1.0)),
            seconds_left: self.progress.time_left().map(|left| left.as_secs() as u32 + 1),
            outcome,
        }
    }
}
