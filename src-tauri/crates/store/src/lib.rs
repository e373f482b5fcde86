//! The library's SQLite files: one for the user's work, and one for each collection. SQLite has one
//! writer a file, so saving a correction never waits for an import.

mod analyses;
mod annotations;
mod answers;
mod backups;
mod check;
mod connection;
mod error;
mod imports;
mod posts;
mod samples;
mod search;
mod sentences;
mod user;
mod work;

pub use analyses::{AnalysisKey, BatchExtent, BatchStats, NewBatch};
pub use annotations::{Annotation, Annotations, Annotator, Status};
pub use answers::AnswerFile;
pub use backups::{Backup, BackupContents, Occasion, backups_of};
pub use check::Faults;
pub use error::StoreError;
pub use imports::{Added, ImportWriter, SkippedRow};
pub use posts::{CollectionFile, Extent, PostMark};
pub use samples::{LabelType, Sample};
pub use sentences::{SentenceFile, SentenceSource, SentenceWriter};
pub use user::{CollectionRecord, UserFile};

type Result<T> = std::result::Result<T, StoreError>;
