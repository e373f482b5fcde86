//! Why a file cannot be read, in words that say what to do.

use std::io;

/// A problem, with the name of the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct ReadError {
    pub file: String,
    pub problem: Problem,
}

/// What is wrong with a file. Each message reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("there is no such file or folder. Check the path.")]
    Missing,
    #[error("this is a pipe or a device. Save the posts to a file and import that.")]
    NotAFile,
    #[error("the file is empty.")]
    Empty,
    #[error("this is {0}, not a file of posts. Export the posts as CSV, xlsx or JSON.")]
    Binary(&'static str),
    #[error("no posts were found. It holds {0}.")]
    NoPosts(String),
    #[error(
        "no column holds the text of posts. The columns are {}. Choose the text column.",
        quoted(.0)
    )]
    NoTextColumn(Vec<String>),
    #[error("no row names the columns {}. Add such a row at the top.", quoted(.0))]
    NoHeader(Vec<String>),
    #[error(
        "no labels were found. {0}. Labels may be CoNLL, JSON Lines, doccano, Prodigy, Label Studio, brat or MSM2013."
    )]
    NoLabels(String),
    #[error("there is no column “{name}”. The columns are {}.", quoted(.columns))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error(
        "“{value}” in column “{column}” (line {line}) is not a time that can be read. \
         Write times like 2014-08-15 13:46, or choose another time column or none."
    )]
    UnreadableTimes { column: String, value: String, line: u64 },
    #[error("“{value}” (line {line}) could have {cause}. Choose the date order.")]
    AmbiguousDates { value: String, line: u64, cause: &'static str },
    #[error(
        "“{0}” is not a time zone. Use a name such as Europe/Paris, or an offset such as +02:00."
    )]
    UnknownZone(String),
    #[error("“{0}” is not a text encoding. Use a name such as utf-8, utf-16le or windows-1252.")]
    UnknownEncoding(String),
    #[error("{0}")]
    PastLimit(String),
    #[error("the file is damaged ({0}). Export or download it again.")]
    Damaged(String),
    #[error("it cannot be read ({0}).")]
    Io(io::Error),
}

impl Problem {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Names the file that has this problem.
    pub fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.to_owned(), problem: self }
    }

    /// Whether this is simply some other kind of file, as folders and archives often hold.
    pub fn is_other_content(&self) -> bool {
        matches!(self, Self::Empty | Self::Binary(_) | Self::NoPosts(_) | Self::NoTextColumn(_))
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, NotFound, UnexpectedEof};
        error.downcast().unwrap_or_else(|error: io::Error| match error.kind() {
            NotFound => Self::Missing,
            InvalidData | InvalidInput | UnexpectedEof => Self::damaged(error),
            _ => Self::Io(error),
        })
    }
}

/// “a”, “b” and so on, cut short where a file has very many or very long names.
pub(crate) fn quoted(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(20).map(|name| format!("“{name:.40}”")).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
}
