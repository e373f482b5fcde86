//! Each kind of job, and what it gives.

use std::path::PathBuf;

use serde::Serialize;
use twiner_engine::{Method, Monitor};

use super::Jobs;
use crate::{
    CheckReport, Draw, Error, EvaluationQuery, Export, ImportRequest, Library, PackSources,
    Progress, Receipt, Result, lookup::SentenceReceipt,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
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
    Opened { collection: u32 },
    Checked { report: CheckReport },
    Failed { error: Error },
}

impl Jobs {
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

    pub fn save_bundle(&self, collection: u32, path: PathBuf) -> Result<u32> {
        Ok(self.start(
            "Saving",
            self.library.record(collection)?.name,
            None,
            move |library, progress| {
                library
                    .save_bundle(collection, &path, progress)
                    .map(|()| JobOutcome::Exported { path })
            },
        ))
    }

    pub fn open_bundle(&self, path: PathBuf) -> u32 {
        self.start(
            "Opening",
            path.file_name().unwrap_or_default().to_string_lossy().into(),
            None,
            move |library, progress| {
                library
                    .open_bundle(&path, None, progress)
                    .map(|collection| JobOutcome::Opened { collection })
            },
        )
    }

    pub fn check(&self, repair: bool) -> u32 {
        self.start("Checking", "Library".into(), None, move |library, progress| {
            library.check(repair, progress).map(|report| JobOutcome::Checked { report })
        })
    }
}
