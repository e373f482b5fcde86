//! The kinds of error that an interface treats differently.

use serde::Serialize;

/// What the window and the command line branch on.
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
    /// A saved collection was given as posts or as a backup.
    SavedCollection,
    NoSentences,
    /// An online source of sentences is needed, and the user has not turned it on.
    SourceOff,
    /// Several samples fit, and one must be named.
    SeveralSamples,
    /// A backup cannot be restored without losing later work, and the user has not asked for that.
    LaterWork,
    /// Checking the library can help.
    Damaged,
    /// The file with the user's work cannot be opened.
    NeedsRestoring,
    Failed,
}
