//! Errors with a message for people, and a code for the interfaces to branch on.

use std::{io, path::Path};

use serde::Serialize;
use twiner_engine::{Cancelled, MethodError};
use twiner_formats::{Problem, ReadError};
use twiner_store::StoreError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    Cancelled,
    /// The reader of the output went away, as `head` does.
    OutputClosed,
    /// A setting or a name that cannot be.
    Invalid,
    NoTextColumn,
    UnreadableTimes,
    AmbiguousDates,
    NoSentences,
    /// Checking the library can help.
    Damaged,
    /// The file with the user's work cannot be opened.
    NeedsRestoring,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "AppError")]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

impl Error {
    pub fn failed(message: impl ToString) -> Self {
        Self { code: ErrorCode::Failed, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self { code: ErrorCode::Invalid, message: message.to_string() }
    }

    pub(crate) fn in_user_file(error: StoreError) -> Self {
        let code = if error.is_damage() { ErrorCode::NeedsRestoring } else { ErrorCode::Failed };
        Self { code, message: error.to_string() }
    }

    /// For `map_err`: what could not be done with a path, and why.
    pub fn cannot(action: &str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let start = format!("Cannot {action} {}", path.display());
        move |cause| Self::failed(format!("{start}: {cause}."))
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self { code: ErrorCode::Cancelled, message: cancelled.to_string() }
    }
}

impl From<MethodError> for Error {
    fn from(error: MethodError) -> Self {
        match error {
            MethodError::Cancelled(cancelled) => cancelled.into(),
            MethodError::Source(message) => Self::failed(message),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let code = match error.problem {
            Problem::NoTextColumn(_) => ErrorCode::NoTextColumn,
            Problem::UnreadableTimes { .. } => ErrorCode::UnreadableTimes,
            Problem::AmbiguousDates { .. } => ErrorCode::AmbiguousDates,
            Problem::UnknownZone(_) | Problem::UnknownEncoding(_) => {
                return Self::invalid(error.problem);
            }
            _ => ErrorCode::Failed,
        };
        Self { code, message: error.to_string() }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let code = if error.is_damage() { ErrorCode::Damaged } else { ErrorCode::Failed };
        Self { code, message: error.to_string() }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() {
            return io::Error::from(error).into();
        }
        Self::failed(format!("Something stored in the library cannot be read: {error}."))
    }
}

/// From writing the output.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        let code = if is_closed { ErrorCode::OutputClosed } else { ErrorCode::Failed };
        Self { code, message: format!("The output could not be written: {error}.") }
    }
}
