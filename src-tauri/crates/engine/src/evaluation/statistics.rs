//! Welch's test and Cohen's kappa.

use std::hash::Hash;

use foldhash::HashMap;
use serde::Serialize;
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Welch {
    pub t: f64,
    pub degrees_of_freedom: f64,
    /// Two-sided.
    pub p: f64,
}

/// `None` for fewer than two values on a side, or no variance on either.
pub fn welch(first: &[f64], second: &[f64]) -> Option<Welch> {
    let [(a, m), (b, n)] = [first, second]
        .map(|values| (values.variance() / values.len() as f64, values.len() as f64));
    let (t, degrees_of_freedom) = (
        (first.mean() - second.mean()) / (a + b).sqrt(),
        (a + b).powi(2) / (a * a / (m - 1.0) + b * b / (n - 1.0)),
    );
    let distribution =
        StudentsT::new(0.0, 1.0, degrees_of_freedom).ok().filter(|_| t.is_finite())?;
    Some(Welch { t, degrees_of_freedom, p: 2.0 * distribution.sf(t.abs()) })
}

/// `None` if both sides use one and the same class throughout.
pub fn cohens_kappa<Class: Eq + Hash>(
    pairs: impl IntoIterator<Item = (Class, Class)>,
) -> Option<f64> {
    let (mut classes, mut total, mut agreed) = (HashMap::<Class, [u64; 2]>::default(), 0, 0);
    for (first, second) in pairs {
        (total, agreed) = (total + 1, agreed + u64::from(first == second));
        classes.entry(first).or_default()[0] += 1;
        classes.entry(second).or_default()[1] += 1;
    }
    let by_chance: u64 = classes.values().map(|[first, second]| first * second).sum();
    (total * total > by_chance)
        .then(|| ((agreed * total) as f64 - by_chance as f64) / (total * total - by_chance) as f64)
}
