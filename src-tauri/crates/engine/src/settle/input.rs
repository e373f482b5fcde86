//! One number that the judge sees.

use serde::Serialize;

/// Which way an input may move the odds of a name. Training holds the judge to it, which keeps it
/// sensible in collections unlike those that it learnt from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lean {
    /// A higher value never makes a name less likely.
    Up,
    /// A higher value never makes a name more likely.
    Down,
    /// It may do either.
    Free,
}

/// A value near the range from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// What the network reads.
    pub value: f32,
    /// What training lets it learn of this input.
    pub lean: Lean,
}

pub fn up(value: impl Into<f32>) -> Input {
    Input { value: value.into(), lean: Lean::Up }
}

pub fn down(value: impl Into<f32>) -> Input {
    Input { value: value.into(), lean: Lean::Down }
}

pub fn free(value: impl Into<f32>) -> Input {
    Input { value: value.into(), lean: Lean::Free }
}
