//! Welch's test and Cohen's kappa.

use std::hash::Hash;

use foldhash::HashMap;
use serde::Serialize;
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

/// The result of Welch's t-test.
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
    let first_error = squared_error(first);
    let second_error = squared_error(second);
    let t = (first.mean() - second.mean()) / (first_error + second_error).sqrt();
    let degrees_of_freedom = (first_error + second_error).powi(2)
        / (first_error.powi(2) / (first.len() as f64 - 1.0)
            + second_error.powi(2) / (second.len() as f64 - 1.0));
    let distribution =
        StudentsT::new(0.0, 1.0, degrees_of_freedom).ok().filter(|_| t.is_finite())?;
    Some(Welch { t, degrees_of_freedom, p: 2.0 * distribution.sf(t.abs()) })
}

/// The square of the standard error of the mean.
fn squared_error(values: &[f64]) -> f64 {
    values.variance() / values.len() as f64
}

/// `None` if both sides use one and the same class throughout.
pub fn cohens_kappa<Class: Eq + Hash>(
    pairs: impl IntoIterator<Item = (Class, Class)>,
) -> Option<f64> {
    let mut classes = HashMap::<Class, [u64; 2]>::default();
    let mut total = 0;
    let mut agreed = 0;
    for (first, second) in pairs {
        total += 1;
        agreed += u64::from(first == second);
        classes.entry(first).or_default()[0] += 1;
        classes.entry(second).or_default()[1] += 1;
    }
    let by_chance: u64 = classes.values().map(|[first, second]| first * second).sum();
    (total * total > by_chance)
        .then(|| ((agreed * total) as f64 - by_chance as f64) / (total * total - by_chance) as f64)
}
