//! Long work in the background, with progress and cancelling. Jobs take turns, since each one
//! uses every core.

mod kinds;

use std::{sync::Arc, time::Instant};

pub use kinds::JobOutcome;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{runtime::Handle, sync::Mutex as Queue};
use twiner_engine::{Method, Monitor};

use crate::{Error, Library, Progress, Result};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct JobStatus {
    pub id: u32,
    /// The collection's name.
    pub subject: String,
    pub stage: String,
    pub is_waiting: bool,
    /// From 0 to 1, if known.
    pub fraction: Option<f64>,
    pub seconds_left: Option<u32>,
    /// Rises whenever the job has stored something that can be browsed.
    pub commits: u32,
    pub outcome: Option<JobOutcome>,
}

struct Job {
    id: u32,
    title: &'static str,
    subject: String,
    /// For an analysis, its collection and method.
    analysis: Option<(u32, Method)>,
    progress: Progress,
    outcome: Mutex<Option<JobOutcome>>,
}

pub struct Jobs {
    library: Arc<Library>,
    runtime: Handle,
    /// Fair, so jobs start in the order in which they reach it.
    turn: Arc<Queue<()>>,
    /// For the jobs that read a whole Wikipedia. They take hours, and imports must not wait for them.
    slow_turn: Arc<Queue<()>>,
    /// The last id given, and the jobs whose outcome nobody has seen yet.
    list: Mutex<(u32, Vec<Arc<Job>>)>,
}

impl Jobs {
    pub fn new(library: Arc<Library>, runtime: Handle) -> Self {
        Self {
            library,
            runtime,
            turn: Arc::default(),
            slow_turn: Arc::default(),
            list: Mutex::default(),
        }
    }

    pub fn cancel(&self, id: u32) {
        self.list.lock().1.iter().filter(|job| job.id == id).for_each(|job| job.progress.cancel());
    }

    /// Every job. A finished one is listed once, with its outcome.
    pub fn poll(&self) -> Vec<JobStatus> {
        let mut statuses = Vec::new();
        self.list.lock().1.retain(|job| {
            let status = job.status();
            let is_going = status.outcome.is_none();
            statuses.push(status);
            is_going
        });
        statuses
    }

    fn start(
        &self,
        title: &'static str,
        subject: String,
        analysis: Option<(u32, Method)>,
        work: impl FnOnce(&Library, &Progress) -> Result<JobOutcome> + Send + 'static,
    ) -> u32 {
        self.start_in(&self.turn, title, subject, analysis, work)
    }

    fn start_in(
        &self,
        turn: &Arc<Queue<()>>,
        title: &'static str,
        subject: String,
        analysis: Option<(u32, Method)>,
        work: impl FnOnce(&Library, &Progress) -> Result<JobOutcome> + Send + 'static,
    ) -> u32 {
        let (last_id, jobs) = &mut *self.list.lock();
        *last_id += 1;
        let job = Arc::new(Job {
            id: *last_id,
            title,
            subject,
            analysis,
            progress: Progress::default(),
            outcome: Mutex::default(),
        });
        jobs.push(job.clone());
        let (library, turn) = (self.library.clone(), turn.clone());
        self.runtime.spawn(async move {
            let (_turn, worker) = (turn.lock().await, job.clone());
            let started = Instant::now();
            let run = move || {
                worker.progress.check()?;
                // A pool of its own: the window's questions must not queue behind a job's tasks.
                let pool = rayon::ThreadPoolBuilder::new().build().map_err(Error::failed)?;
                pool.install(|| work(&library, &worker.progress))
            };
            let outcome = tokio::task::spawn_blocking(run)
                .await
                .unwrap_or_else(|fault| Err(Error::failed(format!("TwiNER met a fault: {fault}"))));
            let ending = outcome.as_ref().map_or_else(|error| error.message.as_str(), |_| "done");
            log::info!("{title}, after {:.1?}: {ending}", started.elapsed());
            *job.outcome.lock() =
                Some(outcome.unwrap_or_else(|error| JobOutcome::Failed { error }));
        });
        *last_id
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.list.lock().1.iter().for_each(|job| job.progress.cancel());
    }
}

impl Job {
    fn status(&self) -> JobStatus {
        let (progress, (done, total)) = (&self.progress, self.progress.amounts());
        let dropped = progress.check().err().filter(|_| progress.stage().is_none());
        JobStatus {
            id: self.id,
            subject: self.subject.clone(),
            stage: progress.stage().unwrap_or(self.title).into(),
            is_waiting: progress.stage().is_none(),
            fraction: (total > 0).then(|| (done as f64 / total as f64).min(1.0)),
            seconds_left: progress.time_left().map(|left| left.as_secs() as u32 + 1),
            commits: progress.commits() as u32,
            outcome: self
                .outcome
                .lock()
                .clone()
                .or(dropped.map(|cancelled| JobOutcome::Failed { error: cancelled.into() })),
        }
    }
}
