//! The error of every use case.

use std::{
    io,
    path::{Path, PathBuf},
};

use twiner_engine::{Cancelled, RecogniserError, entities::CorrectionError, periods::PeriodError};
use twiner_formats::{Problem, ReadError};
use twiner_store::StoreError;

use super::{
    browsing::{CollectionError, QueryError},
    code::ErrorCode,
    importing::ImportError,
    knowledge::KnowledgeError,
    labelling::LabelError,
    upkeep::UpkeepError,
};

/// The result of every use case.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The errors that any feature can meet, and those of each feature.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("Cannot {action} {}: {cause}.", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("The input cannot be read: {0}.")]
    Input(io::Error),
    #[error("The output could not be written: {0}.")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// In the file with the user's work.
    #[error(transparent)]
    UserFile(StoreError),
    #[error("Something stored in the library cannot be read: {0}.")]
    StoredJson(serde_json::Error),
    #[error(transparent)]
    Read(ReadError),
    /// A zone, an encoding or a method's setting that cannot be, as its own parser words it.
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Recogniser(#[from] RecogniserError),
    #[error(transparent)]
    Period(#[from] PeriodError),
    #[error(transparent)]
    Correction(#[from] CorrectionError),
    #[error(transparent)]
    Collection(#[from] CollectionError),
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Label(#[from] LabelError),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
    #[error(transparent)]
    Upkeep(#[from] UpkeepError),
}

impl Error {
    /// For `map_err`: what could not be done with a path, and why.
    pub fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let path = path.to_owned();
        move |cause| Self::File { action, path: path.clone(), cause }
    }

    /// Which kind of error it is.
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Cancelled(_) | Self::Recogniser(RecogniserError::Cancelled(_)) => {
                ErrorCode::Cancelled
            }
            Self::Recogniser(RecogniserError::SourceOff) => ErrorCode::SourceOff,
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                ErrorCode::OutputClosed
            }
            Self::Store(error) if error.is_damage() => ErrorCode::Damaged,
            Self::UserFile(error) if error.is_damage() => ErrorCode::NeedsRestoring,
            Self::Read(error) => match error.problem {
                Problem::NoTextColumn(_) => ErrorCode::NoTextColumn,
                Problem::UnreadableTimes { .. } => ErrorCode::UnreadableTimes,
                Problem::AmbiguousDates { .. } => ErrorCode::AmbiguousDates,
                _ => ErrorCode::Failed,
            },
            Self::Setting(_) | Self::Period(_) => ErrorCode::Invalid,
            Self::Collection(error) => error.code(),
            Self::Query(error) => error.code(),
            Self::Import(error) => error.code(),
            Self::Label(error) => error.code(),
            Self::Knowledge(error) => error.code(),
            Self::Upkeep(error) => error.code(),
            _ => ErrorCode::Failed,
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error.problem {
            Problem::UnknownZone(_) | Problem::UnknownEncoding(_) => {
                Self::Setting(error.problem.to_string())
            }
            _ => Self::Read(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { Self::Output(error.into()) } else { Self::StoredJson(error) }
    }
}
