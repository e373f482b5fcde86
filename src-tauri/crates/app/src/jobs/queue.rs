//! The list of jobs, and the turns that they take.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use parking_lot::Mutex;
use tokio::{runtime::Handle, sync::Mutex as Turn};
use twiner_store::CollectionId;

use super::{
    job::{Job, JobId, JobStatus, Task},
    outcome::JobOutcome,
};
use crate::{
    error::{Failure, Result},
    library::Library,
    progress::Progress,
};

/// The jobs of one library. Dropping it cancels them.
pub struct Jobs {
    pub(super) library: Library,
    runtime: Handle,
    /// Fair, so jobs start in the order in which they reach it.
    turn: Arc<Turn<()>>,
    slow_turn: Arc<Turn<()>>,
    last_id: AtomicU32,
    /// Those whose outcome nobody has seen yet.
    list: Mutex<Vec<Arc<Job>>>,
}

impl Jobs {
    /// Jobs wait for their turn on `runtime`.
    pub fn new(library: Library, runtime: Handle) -> Self {
        Self {
            library,
            runtime,
            turn: Arc::default(),
            slow_turn: Arc::default(),
            last_id: AtomicU32::new(0),
            list: Mutex::default(),
        }
    }

    /// Asks a job to stop.
    pub fn cancel(&self, id: JobId) {
        if let Some(job) = self.list.lock().iter().find(|job| job.id == id) {
            job.cancel();
        }
    }

    /// Every job. A finished one is listed once, with its outcome.
    pub fn poll(&self) -> Vec<JobStatus> {
        let mut statuses = Vec::new();
        self.list.lock().retain(|job| {
            let status = job.status();
            let is_going = status.outcome.is_none();
            statuses.push(status);
            is_going
        });
        statuses
    }

    pub(super) fn of_collection(&self, collection: CollectionId) -> Vec<Arc<Job>> {
        let list = self.list.lock();
        list.iter().filter(|job| job.task.collection == Some(collection)).cloned().collect()
    }

    pub(super) fn start(
        &self,
        task: Task,
        work: impl FnOnce(&Progress) -> Result<JobOutcome> + Send + 'static,
    ) -> JobId {
        let id = JobId(self.last_id.fetch_add(1, Relaxed) + 1);
        let turn = if task.is_slow { self.slow_turn.clone() } else { self.turn.clone() };
        let job = Arc::new(Job::new(id, task));
        self.list.lock().push(job.clone());
        self.runtime.spawn(async move {
            let _turn = turn.lock().await;
            if job.begin() {
                let running = job.clone();
                let ended = tokio::task::spawn_blocking(move || run(work, &running.progress)).await;
                job.end(ended.unwrap_or_else(|panic| Err(fault(panic))));
            }
        });
        id
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for job in self.list.lock().iter() {
            job.cancel();
        }
    }
}

/// On a pool of its own: the window's questions must not queue behind a job's tasks.
fn run(
    work: impl FnOnce(&Progress) -> Result<JobOutcome> + Send,
    progress: &Progress,
) -> Result<JobOutcome, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(fault)?;
    Ok(pool.install(|| work(progress))?)
}

fn fault(cause: impl std::fmt::Display) -> Failure {
    Failure::failed(format!("TwiNER met a fault: {cause}"))
}
