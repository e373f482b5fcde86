//! Each kind of job.

use std::path::PathBuf;

use twiner_engine::Method;
use twiner_store::ImportId;

use super::{
    job::{JobId, Task},
    outcome::JobOutcome,
    queue::Jobs,
};
use crate::{
    analysis,
    collection::Collection,
    collections,
    error::Result,
    evaluate::{self, EvaluationQuery},
    export::{self, Export},
    import::{self, ImportRequest},
    knowledge::{self, PackSources},
    labels::{self, Draw, LabelImport},
    learning, loading, lookup,
    upkeep::{bundle, check::check},
};

impl Jobs {
    /// Imports files, or the demo if there is no request.
    pub fn import(&self, request: Option<ImportRequest>) -> Result<JobId> {
        let task = match &request {
            Some(request) => self.import_task("Importing", &request.collection)?,
            None => Task::new("Importing", "Demo"),
        };
        let library = self.library.clone();
        Ok(self.start(task, move |progress| {
            let (collection, receipt) = match request {
                Some(request) => import::import(&library, &request, progress)?,
                None => import::import_demo(&library, progress)?,
            };
            Ok(JobOutcome::Imported { collection: collection.id(), receipt: receipt.into() })
        }))
    }

    /// Imports a file of labels.
    pub fn import_labels(&self, request: LabelImport) -> Result<JobId> {
        let task = self.import_task("Importing labels", &request.collection)?;
        let library = self.library.clone();
        Ok(self.start(task, move |progress| {
            Ok(JobOutcome::LabelsImported {
                receipt: labels::import(&library, &request, progress)?,
            })
        }))
    }

    /// The collection that an import names may be a new one.
    fn import_task(&self, title: &'static str, name: &str) -> Result<Task> {
        match Collection::find(&self.library, name)? {
            Some(collection) => Task::on(title, &collection),
            None => Ok(Task::new(title, name)),
        }
    }

    /// Takes an import back.
    pub fn undo_import(&self, collection: &Collection, import: ImportId) -> Result<JobId> {
        let task = Task::on("Undoing an import", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            import::undo(&collection, import, progress)?;
            loading::refresh(&collection)?;
            Ok(JobOutcome::Undone)
        }))
    }

    /// Starts an analysis if any posts need one. It cancels the collection's analysis by another method.
    pub fn analyze(&self, collection: &Collection, method: Method) -> Result<Option<JobId>> {
        for job in self.of_collection(collection.id()) {
            match job.task.method {
                Some(other) if other != method => job.cancel(),
                Some(_) if job.is_waiting() => return Ok(Some(job.id)),
                _ => {}
            }
        }
        if analysis::unanalysed_posts(collection, &method)? == 0 {
            return Ok(None);
        }
        let task = Task { method: Some(method), ..Task::on("Finding entities", collection)? };
        let collection = collection.clone();
        Ok(Some(self.start(task, move |progress| {
            analysis::analyze(&collection, &method, progress)?;
            loading::refresh(&collection)?;
            Ok(JobOutcome::Analysed)
        })))
    }

    /// Runs the analyses that an evaluation by whole days reads.
    pub fn analyze_for_evaluation(
        &self,
        collection: &Collection,
        query: &EvaluationQuery,
    ) -> Result<JobId> {
        let task = Task::on("Finding entities", collection)?;
        let collection = collection.clone();
        let query = query.clone();
        Ok(self.start(task, move |progress| {
            evaluate::analyze_days(&collection, &query, progress)?;
            loading::refresh(&collection)?;
            Ok(JobOutcome::Analysed)
        }))
    }

    /// Draws a sample to label.
    pub fn draw_sample(&self, collection: &Collection, draw: Draw) -> Result<JobId> {
        let task = Task::on("Drawing a sample", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            Ok(JobOutcome::Drawn { sample: labels::draw(&collection, &draw, progress)? })
        }))
    }

    /// Scores methods against labels.
    pub fn evaluate(&self, collection: &Collection, query: EvaluationQuery) -> Result<JobId> {
        let task = Task::on("Evaluating", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            let evaluation = evaluate::evaluate(&collection, &query, progress)?;
            Ok(JobOutcome::Evaluated { evaluation: evaluation.into() })
        }))
    }

    /// Runs the paper's experiments on labels.
    pub fn experiments(&self, collection: &Collection, query: EvaluationQuery) -> Result<JobId> {
        let task = Task::on("Running experiments", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            let experiments = evaluate::experiments(&collection, &query, progress)?;
            Ok(JobOutcome::Experimented { experiments: experiments.into() })
        }))
    }

    /// Writes an evaluation's report.
    pub fn export_evaluation(
        &self,
        collection: &Collection,
        query: EvaluationQuery,
        path: PathBuf,
    ) -> Result<JobId> {
        let task = Task::on("Exporting", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            evaluate::export_report(&collection, &query, &path, progress)?;
            Ok(JobOutcome::Exported { path })
        }))
    }

    /// Adapts the tagger to an annotator's labels.
    pub fn learn(&self, collection: &Collection, annotator: String) -> Result<JobId> {
        let task = Task::on("Learning", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            learning::learn(&collection, None, &annotator, progress)?;
            Ok(JobOutcome::Learnt)
        }))
    }

    /// Adds files to the index of sentences.
    pub fn add_sentences(&self, paths: Vec<PathBuf>) -> JobId {
        let task = Task { is_slow: true, ..Task::new("Adding sentences", "Lookup") };
        let library = self.library.clone();
        self.start(task, move |progress| {
            Ok(JobOutcome::Indexed { receipt: lookup::add_sentences(&library, &paths, progress)? })
        })
    }

    /// Builds a knowledge pack into the library.
    pub fn build_pack(&self, sources: PackSources) -> JobId {
        let task = Task { is_slow: true, ..Task::new("Building a pack", "Knowledge") };
        let library = self.library.clone();
        self.start(task, move |progress| {
            let file = knowledge::build_stored_pack(&library, &sources, progress)?;
            Ok(JobOutcome::Packed { file })
        })
    }

    /// Writes results to a file.
    pub fn export(&self, collection: &Collection, export: Export, path: PathBuf) -> Result<JobId> {
        let task = Task::on("Exporting", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            export::write(&collection, &export, &path, progress)?;
            Ok(JobOutcome::Exported { path })
        }))
    }

    /// Stops a collection's jobs, waits for them, and deletes it.
    pub fn delete_collection(&self, collection: &Collection) -> Result<()> {
        let jobs = self.of_collection(collection.id());
        for job in &jobs {
            job.cancel();
        }
        for job in &jobs {
            job.wait_while_running();
        }
        collections::delete(collection)
    }

    /// Writes a collection to a file.
    pub fn save_bundle(&self, collection: &Collection, path: PathBuf) -> Result<JobId> {
        let task = Task::on("Saving", collection)?;
        let collection = collection.clone();
        Ok(self.start(task, move |progress| {
            bundle::save(&collection, &path, progress)?;
            Ok(JobOutcome::Exported { path })
        }))
    }

    /// Adds a saved collection.
    pub fn open_bundle(&self, path: PathBuf) -> JobId {
        let task = Task::new("Opening", path.file_name().unwrap_or_default().to_string_lossy());
        let library = self.library.clone();
        self.start(task, move |progress| {
            let collection = bundle::open(&library, &path, None, progress)?;
            Ok(JobOutcome::Opened { collection: collection.id() })
        })
    }

    /// Checks the library, and repairs it if asked to.
    pub fn check(&self, repair: bool) -> JobId {
        let library = self.library.clone();
        self.start(Task::new("Checking", "Library"), move |progress| {
            Ok(JobOutcome::Checked { report: check(&library, repair, progress)? })
        })
    }
}
