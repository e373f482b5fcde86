//! From the probabilities of BIO tags to runs of words.

use std::ops::Range;

use twiner_text::EntityType;

pub const TYPES: usize = EntityType::ALL.len();
/// Outside, then the beginning and the inside of each type.
pub const TAGS: usize = 1 + 2 * TYPES;
pub const OUTSIDE: usize = 0;
/// A word whose other tags all score this far below "outside" is outside on every likely path.
const CLEAR_MARGIN: f32 = 7.0;
/// The training data misses more names than it invents, so "outside" must win by a little.
const OUTSIDE_WEIGHT: f32 = 0.75;

pub type Scores = [f32; TAGS];

pub fn is_clearly_outside(scores: &Scores) -> bool {
    scores[1..].iter().all(|&score| score < scores[OUTSIDE] - CLEAR_MARGIN)
}

pub fn probabilities(scores: &Scores) -> Scores {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| (score - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// A word's tags, with boundaries and types apart: a word that is surely a name, of an unsure
/// type, must not lose to "outside".
#[derive(Clone, Copy, Debug)]
pub struct Chances {
    pub in_name: f32,
    /// That it begins the name, if it is in one.
    pub begins: f32,
    /// These sum to the network's own `in_name`.
    pub types: [f32; TYPES],
}

impl Chances {
    pub fn new(scores: &Scores) -> Self {
        let tags = probabilities(scores);
        let types: [f32; TYPES] =
            std::array::from_fn(|index| tags[1 + 2 * index] + tags[2 + 2 * index]);
        let in_name: f32 = types.iter().sum();
        Self {
            in_name: in_name.min(1.0),
            begins: tags[1..].iter().step_by(2).sum::<f32>() / in_name,
            types,
        }
    }
}

/// The names on the likeliest path through outside, beginning and inside (Viterbi).
pub fn best_runs(words: impl Iterator<Item = Chances>) -> Vec<Range<usize>> {
    // For each word and state, the best probability of a path to it, scaled so that it never vanishes.
    let mut best: Vec<[f32; 3]> = Vec::new();
    for Chances { in_name, begins, .. } in words {
        let [outside, begun, inside] = best.last().copied().unwrap_or([1.0, 0.0, 0.0]);
        let may_continue = begun.max(inside) / outside.max(begun).max(inside);
        best.push([
            OUTSIDE_WEIGHT * (1.0 - in_name) + 1e-9,
            in_name * begins,
            may_continue * in_name * (1.0 - begins),
        ]);
    }
    let mut runs = Vec::new();
    let mut end = None;
    for (at, &[outside, begun, inside]) in best.iter().enumerate().rev() {
        if end.is_some() || begun.max(inside) > outside {
            let run_end = *end.get_or_insert(at + 1);
            if begun >= inside {
                runs.push(at..run_end);
                end = None;
            }
        }
    }
    runs.reverse();
    runs
}
