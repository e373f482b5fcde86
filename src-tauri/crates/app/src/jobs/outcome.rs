//! What each kind of job gives.

use std::path::PathBuf;

use serde::Serialize;
use twiner_engine::evaluation::Experiments;
use twiner_store::{CollectionId, SampleId};

use crate::{
    error::Failure, evaluate::Evaluation, import::Receipt, labels::LabelReceipt,
    lookup::SentenceReceipt, upkeep::check::CheckReport,
};

/// How a job ended.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum JobOutcome {
    Imported { collection: CollectionId, receipt: Box<Receipt> },
    Analysed,
    Undone,
    Drawn { sample: SampleId },
    LabelsImported { receipt: LabelReceipt },
    Evaluated { evaluation: Box<Evaluation> },
    Experimented { experiments: Box<Experiments> },
    Learnt,
    Indexed { receipt: SentenceReceipt },
    Packed { file: String },
    Exported { path: PathBuf },
    Opened { collection: CollectionId },
    Checked { report: CheckReport },
    Failed { error: Failure },
}
