//! An error as an interface gets it.

use serde::Serialize;

use super::{all::Error, code::ErrorCode};

/// An error in words, with its code. It can be copied, and sent to the window's page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "AppError")]
pub struct Failure {
    pub code: ErrorCode,
    pub message: String,
}

impl Failure {
    /// For an interface's own failure.
    pub fn failed(message: impl ToString) -> Self {
        Self { code: ErrorCode::Failed, message: message.to_string() }
    }

    /// For an interface's own refusal of what it was given.
    pub fn invalid(message: impl ToString) -> Self {
        Self { code: ErrorCode::Invalid, message: message.to_string() }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        Self { code: error.code(), message: error.to_string() }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}
