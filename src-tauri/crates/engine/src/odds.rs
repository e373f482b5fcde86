//! Signs are weighed as logs of odds: 0 says nothing, and 3 makes a thing twenty times likelier.
//! The weights of merging are set by judgement.

/// No one sign that grows with a count says more than this for a merge, or against it.
const MOST_FOR: f32 = 1.5;
const MOST_AGAINST: f32 = -2.5;

/// The weight of a sign that is either there or not.
pub fn sign(is_there: bool, weight: f32) -> f32 {
    if is_there { weight } else { 0.0 }
}

/// The weight of a sign that grows with a count.
pub fn bounded(weight: f32) -> f32 {
    weight.clamp(MOST_AGAINST, MOST_FOR)
}

/// The probability that has these log odds.
pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
