//! What can go wrong in choosing a collection, and in asking about it.

use super::code::ErrorCode;
use crate::wording::quoted_list;

/// About a collection as a whole.
#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error("There is no collection “{0}”. Import a file to make one.")]
    NoneYet(String),
    #[error("There is no collection “{name}”. The library has {}.", quoted_list(.known))]
    Unknown { name: String, known: Vec<String> },
    #[error("This collection has been deleted.")]
    Deleted,
    #[error("There is already a collection “{0}”. Choose another name.")]
    NameTaken(String),
    #[error("A name needs 1 to {longest} characters, on one line.")]
    BadName { longest: usize },
    #[error("No post holds the name “{0}”. Check its spelling.")]
    NameInNoPost(String),
    #[error("There is no such correction to undo.")]
    NothingToUndo,
    #[error("“{0}” is no action. Use merge, keep apart, split, rename, type, hide, add or ignore.")]
    UnknownAction(String),
    #[error("“{0}” is no type. Use PER, LOC, ORG or MISC.")]
    UnknownType(String),
    #[error("Its “{0}” is empty.")]
    EmptyCell(&'static str),
}

impl CollectionError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::BadName { .. } => ErrorCode::Invalid,
            _ => ErrorCode::Failed,
        }
    }
}

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    #[error("The collection has no posts.")]
    NoPosts,
    #[error("The collection has no posts for {asked}. Its posts cover {covered}.")]
    NoPostsThen { asked: String, covered: String },
    #[error("This method gives no types, so a filter on types would leave nothing.")]
    NoTypes,
    #[error("The filter on types leaves out “{0}”. Remove that filter to see its posts.")]
    TypeLeftOut(String),
    #[error("“{0}” and “{1}” are in different rankings: names, accounts and cashtags are apart.")]
    MixedKinds(String, String),
    #[error(
        "Scores exist only for the TwiNER method, and for single days in the collection’s own zone."
    )]
    NoScores,
    #[error("That is too many periods for a timeline. Choose days or weeks, or a shorter range.")]
    TooManyPeriods,
    #[error("These posts have no times, so there is nothing to chart. Export the ranking instead.")]
    NothingDated,
    #[error("This ranking has no entities, so there is nothing to chart.")]
    NothingRanked,
    #[error("End the file’s name in .csv, .jsonl or .xlsx, to choose its format.")]
    UnknownTableFormat,
}

impl QueryError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::NoTypes | Self::NoScores | Self::UnknownTableFormat => ErrorCode::Invalid,
            _ => ErrorCode::Failed,
        }
    }
}
