//! What can go wrong with samples, labels, evaluation and learning.

use super::code::ErrorCode;
use crate::wording::{counted, quoted_list};

/// Why work on labels was refused.
#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error("This collection has no samples. Draw one, or import labels.")]
    NoSamples,
    #[error("There is no such sample. There are {}.", quoted_list(.0))]
    UnknownSample(Vec<String>),
    #[error("Samples are never pooled. Choose one of {}.", quoted_list(.0))]
    SeveralSamples(Vec<String>),
    #[error("This sample has been deleted.")]
    SampleDeleted,
    #[error("There is already a sample “{0}”. Choose another name.")]
    SampleNameTaken(String),
    #[error("A sample has from 1 to {}.", counted(*.most, "post"))]
    BadSampleSize { most: u32 },
    #[error("“{0}” is not a day. Write it like 2014-08-15.")]
    NotADay(String),
    #[error("No posts fit. Choose another day, or allow retweets.")]
    NoPostsFit,
    #[error("The sample has no such post.")]
    NoSuchPost,
    #[error("The sample has only {}.", counted(*.0, "post"))]
    PastLastPost(u32),

    #[error("“{0}” has no labels in this collection.")]
    NoLabelsInCollection(String),
    #[error("“{annotator}” has no labels in the sample “{sample}”.")]
    NoLabelsInSample { annotator: String, sample: String },
    #[error("“{0}” is another system’s predictions. Choose another name.")]
    NameOfSystem(String),
    #[error("“{0}” is a person’s labels. Give the system another name.")]
    NameOfPerson(String),
    #[error("Select some text to label.")]
    EmptySpan,

    #[error("This collection has no such type.")]
    NoSuchType,
    #[error("There is already a type “{0}”. Merge the two instead.")]
    TypeNameTaken(String),
    #[error("A type cannot be merged into itself.")]
    MergedIntoItself,

    #[error("Name the annotator whose labels these are.")]
    NoAnnotatorToImport,
    #[error(
        "The file’s posts are not those of the sample. They are matched by their text, or by their id if they have none."
    )]
    OtherPosts,
    #[error("Name the annotator whose labels to export.")]
    NoAnnotatorToExport,
    #[error("“{0}” has not finished any post here.")]
    NothingFinished(String),

    #[error("Choose two different annotators.")]
    SameAnnotator,
    #[error("“{0}” and “{1}” have not both finished any post.")]
    NothingInCommon(String, String),
    #[error("The two have not both finished that post.")]
    PostNotInCommon,
    #[error("The gold set is the result of settling. Choose two other annotators.")]
    SettlingGold,

    #[error("“{annotator}” is no person with finished posts in “{sample}”.")]
    NothingToScore { annotator: String, sample: String },
    #[error("No labelled post has an answer from every system.")]
    NoPostAnsweredByAll,
    #[error("“{annotator}” has finished {}. Learning needs at least {fewest}.", counted(*.posts, "post"))]
    TooFewToLearn { annotator: String, posts: u32, fewest: u32 },
}

impl LabelError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::SeveralSamples(_) => ErrorCode::SeveralSamples,
            Self::BadSampleSize { .. }
            | Self::NotADay(_)
            | Self::NoSuchPost
            | Self::PastLastPost(_)
            | Self::EmptySpan
            | Self::NoSuchType
            | Self::MergedIntoItself
            | Self::NoAnnotatorToImport
            | Self::NoAnnotatorToExport
            | Self::SameAnnotator
            | Self::PostNotInCommon
            | Self::SettlingGold => ErrorCode::Invalid,
            _ => ErrorCode::Failed,
        }
    }
}
