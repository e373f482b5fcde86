//! Precision, recall and F1 with intervals, and whether two systems differ.

use serde::Serialize;
use twiner_text::EntityType;

use super::{Counts, SpanPairs, Welch, welch};

const RESAMPLES: usize = 1_000;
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
    pub fn new(posts: &[Counts]) -> Self {
        let (counts, resampled) = (Counts::sum(posts.iter().copied()), resample(posts));
        let interval =
            |score: fn(Counts) -> f64| interval(resampled.iter().copied().map(score).collect());
        Self {
            precision: counts.precision(),
            recall: counts.recall(),
            f1: counts.f1(),
            precision_interval: interval(Counts::precision),
            recall_interval: interval(Counts::recall),
            f1_interval: interval(Counts::f1),
            counts,
        }
    }
}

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
    pub fn new(posts: &[SpanPairs<EntityType>], are_labels_typed: bool) -> Self {
        let measure = |typed, only| Measure::new(&per_post(posts, typed, only));
        let types = labelled_types(posts).filter(|_| are_labels_typed);
        let by_type: Vec<_> = types.map(|kind| (kind, measure(true, Some(kind)))).collect();
        let mean = |score: fn(&Measure) -> f64| {
            by_type.iter().map(|(_, measure)| score(measure)).sum::<f64>() / by_type.len() as f64
        };
        Self {
            untyped: measure(false, None),
            typed: are_labels_typed.then(|| measure(true, None)),
            macro_average: (!by_type.is_empty())
                .then(|| (mean(|m| m.precision), mean(|m| m.recall), mean(|m| m.f1))),
            by_type,
        }
    }
}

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
    let against = differences
        .iter()
        .filter(|&&gap| gap <= 0.0)
        .count()
        .min(differences.iter().filter(|&&gap| gap >= 0.0).count());
    let f1s = |posts: &[SpanPairs<EntityType>]| -> Vec<f64> {
        if is_typed {
            return labelled_types(posts)
                .map(|kind| Counts::sum(per_post(posts, true, Some(kind))).f1())
                .collect();
        }
        let counts = per_post(posts, false, None);
        (0..PARTS.min(counts.len()))
            .map(|part| Counts::sum(counts.iter().copied().skip(part).step_by(PARTS)))
            .filter(|part| part.labelled > 0)
            .map(Counts::f1)
            .collect()
    };
    Comparison {
        is_typed,
        difference: Counts::sum(first).f1() - Counts::sum(second).f1(),
        p: (2.0 * (against + 1) as f64 / (RESAMPLES + 1) as f64).min(1.0),
        interval: interval(differences),
        welch: welch(&f1s(systems[0]), &f1s(systems[1])),
    }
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
    (values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40])
}
