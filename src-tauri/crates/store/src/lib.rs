//! The library's SQLite files: one for the user's work, and one for each collection. SQLite has one
//! writer a file, so saving a correction never waits for an import.

mod analyses;
mod annotations;
mod answers;
mod backups;
mod changes;
mod check;
mod collections;
mod connection;
mod corrections;
mod error;
mod header;
mod ids;
mod imported_files;
mod imports;
mod posts;
mod samples;
mod search;
mod sentences;
mod sql;
mod topics;
mod unchecked;
mod user_file;
mod work;

pub use analyses::{AnalysisKey, BatchExtent, BatchStats, NewBatch};
pub use annotations::{Annotation, Annotations, Annotator, Status, Step};
pub use answers::AnswerFile;
pub use backups::{Backup, BackupContents, Occasion, backups_of};
pub use changes::{Change, UserWriter};
pub use check::Faults;
pub use collections::CollectionRecord;
pub use error::StoreError;
pub use header::DatabaseRole;
pub use ids::{
    AnalysisId, AnnotatorId, BatchId, CollectionId, CorrectionId, ImportId, LabelTypeId, SampleId,
    SourceId,
};
pub use imports::{Added, ImportWriter, SkippedRow};
pub use posts::{CollectionFile, Extent, PostMark};
pub use samples::{LabelType, Sample};
pub use sentences::{SentenceFile, SentenceSource, SentenceWriter};
pub use topics::{Revision, Topic};
pub use unchecked::UncheckedFile;
pub use user_file::UserFile;
