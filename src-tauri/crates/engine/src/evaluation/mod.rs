//! Scores a system against labels, and one annotator against another.

mod agreement;
mod cross_validation;
mod experiments;
mod labelled;
mod matching;
mod scores;
mod statistics;
mod steps;

pub use agreement::{AgreementScores, TwiceLabelled, Verdict};
pub use cross_validation::{FOLDS, cross_validate};
pub use experiments::{Experiments, SchemeResult, experiments};
pub use labelled::{LabelledPost, as_labels, unlabelled_types};
pub use matching::{Counts, ErrorKind, Rules, SpanPairs};
pub use scores::{Comparison, Measure, Scores, compare};
pub use statistics::{Welch, cohens_kappa, welch};
pub use steps::Misses;
