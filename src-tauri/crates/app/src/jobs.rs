//! Long work in the background, with progress and cancelling. Jobs take turns, since each one
//! uses every core.

use std::{path::PathBuf, sync::Arc};

use parking_lot::Mutex;
use serde::Serialize;
use tokio::{runtime::Handle, sync::Mutex as Queue};
use twiner_engine::{Method, Monitor};

use crate::{
    Draw, Error, EvaluationQuery, Export, ImportRequest, Library, PackSources, Progress, Receipt,
    Result, lookup::SentenceReceipt,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum JobOutcome {
    Imported { collection: u32, receipt: Box<Receipt> },
    Analysed,
    Undone,
    Drawn { sample: u32 },
    Learnt,
    Indexed { receipt: SentenceReceipt },
    Packed { file: String },
    Exported { path: PathBuf },
    Failed { error: Error },
}

#[derive(Clone, Debug, Serialize, specta::Type)]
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

    /// Imports files, or the demo if there is no request.
    pub fn import(&self, request: Option<ImportRequest>) -> u32 {
        let subject = request.as_ref().map_or("Demo", |request| &request.collection).to_owned();
        self.start("Importing", subject, None, move |library, progress| {
            let (collection, receipt) = request.map_or_else(
                || library.import_demo(progress),
                |request| library.import(&request, progress),
            )?;
            Ok(JobOutcome::Imported { collection, receipt: receipt.into() })
        })
    }

    /// Starts an analysis if any posts need one. It replaces the collection's analysis by another method.
    pub fn analyze(&self, collection: u32, method: Method) -> Result<Option<u32>> {
        let subject = self.library.record(collection)?.name;
        let unfinished: Vec<_> = self
            .list
            .lock()
            .1
            .iter()
            .filter(|job| job.outcome.lock().is_none() && job.progress.check().is_ok())
            .cloned()
            .collect();
        for job in unfinished {
            match job.analysis {
                Some(same) if same == (collection, method) && job.progress.stage().is_none() => {
                    return Ok(Some(job.id));
                }
                Some((same, other)) if same == collection && other != method => {
                    job.progress.cancel()
                }
                _ => {}
            }
        }
        let work = move |library: &Library, progress: &Progress| {
            library.analyze(collection, &method, progress).map(|_| JobOutcome::Analysed)
        };
        let is_needed = self.library.unanalysed_posts(collection, &method)? > 0;
        Ok(is_needed
            .then(|| self.start("Finding entities", subject, Some((collection, method)), work)))
    }

    /// Runs the analyses that an evaluation by whole days reads.
    pub fn analyze_for_evaluation(&self, query: &EvaluationQuery) -> Result<u32> {
        let (collection, mut methods) =
            (self.library.sample(query.sample)?.collection, self.library.evaluated_methods(query)?);
        methods.retain(|method| !matches!(method, Method::Lookup(_)));
        let work = move |library: &Library, progress: &Progress| {
            methods
                .iter()
                .try_for_each(|method| library.analyze(collection, method, progress).map(drop))?;
            Ok(JobOutcome::Analysed)
        };
        Ok(self.start("Finding entities", self.library.record(collection)?.name, None, work))
    }

    pub fn undo_import(&self, collection: u32, import: u32) -> Result<u32> {
        let work = move |library: &Library, progress: &Progress| {
            library.undo_import(collection, import, progress).map(|()| JobOutcome::Undone)
        };
        Ok(self.start("Undoing an import", self.library.record(collection)?.name, None, work))
    }

    pub fn draw_sample(&self, draw: Draw) -> Result<u32> {
        let subject = self.library.record(draw.collection)?.name;
        Ok(self.start("Drawing a sample", subject, None, move |library, progress| {
            library.draw_sample(&draw, progress).map(|sample| JobOutcome::Drawn { sample })
        }))
    }

    pub fn learn(&self, collection: u32, annotator: String) -> Result<u32> {
        let work = move |library: &Library, progress: &Progress| {
            library.learn(collection, None, &annotator, progress).map(|_| JobOutcome::Learnt)
        };
        Ok(self.start("Learning", self.library.record(collection)?.name, None, work))
    }

    pub fn add_sentences(&self, paths: Vec<PathBuf>) -> u32 {
        self.start_in(
            &self.slow_turn,
            "Adding sentences",
            "Lookup".into(),
            None,
            move |library, progress| {
                library
                    .add_sentences(&paths, progress)
                    .map(|receipt| JobOutcome::Indexed { receipt })
            },
        )
    }

    pub fn build_pack(&self, sources: PackSources) -> u32 {
        self.start_in(
            &self.slow_turn,
            "Building a pack",
            "Knowledge".into(),
            None,
            move |library, progress| {
                library.build_pack(&sources, progress).map(|file| JobOutcome::Packed { file })
            },
        )
    }

    pub fn export(&self, export: Export, path: PathBuf) -> Result<u32> {
        let subject = self.library.record(export.view.collection)?.name;
        Ok(self.start("Exporting", subject, None, move |library, progress| {
            library.export(&export, &path, progress).map(|()| JobOutcome::Exported { path })
        }))
    }

    /// Stops a collection's jobs, waits for them, and deletes it.
    pub fn delete_collection(&self, collection: u32) -> Result<()> {
        let name = self.library.record(collection)?.name;
        let own: Vec<_> = self
            .list
            .lock()
            .1
            .iter()
            .filter(|job| {
                job.subject == name || job.analysis.is_some_and(|(id, _)| id == collection)
            })
            .cloned()
            .collect();
        own.iter().for_each(|job| job.progress.cancel());
        if own.iter().any(|job| job.progress.stage().is_some() && job.outcome.lock().is_none()) {
            drop(self.turn.blocking_lock());
        }
        self.library.delete_collection(collection)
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
            let run = move || {
                worker.progress.check()?;
                // A pool of its own: the window's questions must not queue behind a job's tasks.
                let pool = rayon::ThreadPoolBuilder::new().build().map_err(Error::failed)?;
                pool.install(|| work(&library, &worker.progress))
            };
            let outcome = tokio::task::spawn_blocking(run)
                .await
                .unwrap_or_else(|fault| Err(Error::failed(format!("TwiNER met a fault: {fault}"))));
            *job.outcome.lock() =
                Some(outcome.unwrap_or_else(|error| JobOutcome::Failed { error }));
        });
        *last_id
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
