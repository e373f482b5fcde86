//! How strongly the words of a segment belong together (equations 3 to 12).

use std::f64::consts::LN_10;

use super::{Settings, Stickiness};

/// The stickiness of a segment of `words` words, from its log10 probability and its Q(s).
/// `split(i)` is the log10 probability of its first `i` words plus that of the rest.
pub fn stickiness(
    settings: &Settings,
    words: usize,
    log10_probability: f64,
    q: f64,
    split: impl Fn(usize) -> f64,
) -> f64 {
    let by_chance = match words {
        1 => 0.0,
        2 => split(1),
        _ => {
            let sum: f64 = (1..words).map(|at| (split(at) * LN_10).exp()).sum();
            (sum / (words - 1) as f64).log10()
        }
    };
    let mut value = match settings.stickiness {
        Stickiness::Pmi => sigmoid(log10_probability - by_chance),
        Stickiness::Scp => 2.0 * sigmoid(2.0 * log10_probability - by_chance),
    };
    if settings.wikipedia_factor && q > 0.0 {
        value *= q.exp();
    }
    if settings.length_normalisation && words > 1 {
        value *= (words - 1) as f64 / words as f64;
    }
    value
}

fn sigmoid(value: f64) -> f64 {
    1.0 / (1.0 + (-value).exp())
}
