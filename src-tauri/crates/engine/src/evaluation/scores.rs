//! Precision, recall and F1 with intervals, and whether two systems differ.

use serde::Serialize;
use twiner_text::EntityType;

use super::{
    matching::{Counts, SpanPairs},
    statistics::{Welch, welch},
};

const RESAMPLES: usize = 1_000;
/// A 95% interval leaves out this many resamples at each end.
const TAIL: usize = RESAMPLES / 40;
/// Welch's test compares the F1 of this many parts of the posts, where it has no types to use.
const PARTS: usize = 10;

/// Micro-averaged scores, each with its 95% bootstrap interval over posts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Measure {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    pub precision_interval: (f64, f64),
    pub recall_interval: (f64, f64),
    pub f1_interval: (f64, f64),
    #[serde(flatten)]
    pub counts: Counts,
}

impl Measure {
    /// From the counts of each post.
    pub fn new(posts: &[Counts]) -> Self {
        let counts = Counts::sum(posts.iter().copied());
        let resampled = resample(posts);
        Self {
            precision: counts.precision(),
            recall: counts.recall(),
            f1: counts.f1(),
            precision_interval: interval(
                resampled.iter().copied().map(Counts::precision).collect(),
            ),
            recall_interval: interval(resampled.iter().copied().map(Counts::recall).collect()),
            f1_interval: interval(resampled.iter().copied().map(Counts::f1).collect()),
            counts,
        }
    }
}

/// All of one system's scores.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Scores {
    pub untyped: Measure,
    /// `None` if some labels have no type.
    pub typed: Option<Measure>,
    pub by_type: Vec<(EntityType, Measure)>,
    /// The means over the types of precision, recall and F1.
    pub macro_average: Option<(f64, f64, f64)>,
}

impl Scores {
    /// Without types on all labels, only the untyped scores are given.
    pub fn new(posts: &[SpanPairs<EntityType>], are_labels_typed: bool) -> Self {
        let untyped = Measure::new(&per_post(posts, false, None));
        if !are_labels_typed {
            return Self { untyped, typed: None, by_type: Vec::new(), macro_average: None };
        }
        let by_type: Vec<_> = labelled_types(posts)
            .map(|kind| (kind, Measure::new(&per_post(posts, true, Some(kind)))))
            .collect();
        let typed = Some(Measure::new(&per_post(posts, true, None)));
        Self { untyped, typed, macro_average: macro_average(&by_type), by_type }
    }
}

fn macro_average(by_type: &[(EntityType, Measure)]) -> Option<(f64, f64, f64)> {
    if by_type.is_empty() {
        return None;
    }
    let types = by_type.len() as f64;
    let precision: f64 = by_type.iter().map(|(_, measure)| measure.precision).sum();
    let recall: f64 = by_type.iter().map(|(_, measure)| measure.recall).sum();
    let f1: f64 = by_type.iter().map(|(_, measure)| measure.f1).sum();
    Some((precision / types, recall / types, f1 / types))
}

/// Whether two systems differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Comparison {
    pub is_typed: bool,
    /// The first system's F1 less the second's.
    pub difference: f64,
    pub interval: (f64, f64),
    /// Two-sided, by the paired bootstrap.
    pub p: f64,
    /// Over the types' F1 if `is_typed`, as in the 2014 paper; otherwise over ten parts of the posts.
    pub welch: Option<Welch>,
}

/// Two systems' pairs for the same posts.
pub fn compare(systems: [&[SpanPairs<EntityType>]; 2], is_typed: bool) -> Comparison {
    let [first, second] = systems.map(|posts| per_post(posts, is_typed, None));
    let differences: Vec<_> =
        resample(&first).into_iter().zip(resample(&second)).map(|(a, b)| a.f1() - b.f1()).collect();
    let not_better = differences.iter().filter(|&&gap| gap <= 0.0).count();
    let not_worse = differences.iter().filter(|&&gap| gap >= 0.0).count();
    let against = not_better.min(not_worse);
    let [first_f1s, second_f1s] = systems.map(if is_typed { f1_by_type } else { f1_by_part });
    Comparison {
        is_typed,
        difference: Counts::sum(first).f1() - Counts::sum(second).f1(),
        p: (2.0 * (against + 1) as f64 / (RESAMPLES + 1) as f64).min(1.0),
        interval: interval(differences),
        welch: welch(&first_f1s, &second_f1s),
    }
}

fn f1_by_type(posts: &[SpanPairs<EntityType>]) -> Vec<f64> {
    labelled_types(posts).map(|kind| Counts::sum(per_post(posts, true, Some(kind))).f1()).collect()
}

/// The posts are dealt out in turn. A part without labels has no F1.
fn f1_by_part(posts: &[SpanPairs<EntityType>]) -> Vec<f64> {
    let mut parts = [Counts::default(); PARTS];
    for (number, post) in posts.iter().enumerate() {
        parts[number % PARTS] = parts[number % PARTS] + post.counts(false, None);
    }
    parts.into_iter().filter(|part| part.labelled > 0).map(Counts::f1).collect()
}

fn per_post(posts: &[SpanPairs<EntityType>], typed: bool, only: Option<EntityType>) -> Vec<Counts> {
    posts.iter().map(|post| post.counts(typed, only)).collect()
}

fn labelled_types(posts: &[SpanPairs<EntityType>]) -> impl Iterator<Item = EntityType> {
    EntityType::ALL
        .into_iter()
        .filter(|&kind| posts.iter().any(|post| post.counts(true, Some(kind)).labelled > 0))
}

/// The seed is fixed, so every system is resampled on the same posts.
fn resample(posts: &[Counts]) -> Vec<Counts> {
    let mut chance = fastrand::Rng::with_seed(0);
    (0..RESAMPLES)
        .map(|_| {
            Counts::sum(posts.iter().map(|_| posts[chance.u32(..posts.len() as u32) as usize]))
        })
        .collect()
}

fn interval(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_by(f64::total_cmp);
    (values[TAIL], values[RESAMPLES - 1 - TAIL])
}
