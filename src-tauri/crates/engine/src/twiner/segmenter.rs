//! The split with the highest total stickiness (equation 1, algorithm 1).

use std::ops::Range;

/// Splits `0..words` into ranges of at most `longest` words. `stickiness` gives `None` for a range
/// that may not be a segment, and a value for every single word.
///
/// The total is a sum, so the best split of each prefix is enough: the paper's `e` runners-up
/// never change the winner.
pub fn best_split(
    words: usize,
    longest: usize,
    stickiness: impl Fn(Range<usize>) -> Option<f64>,
) -> Vec<Range<usize>> {
    // For each prefix, the best total and where its last segment starts.
    let mut best = vec![(f64::NEG_INFINITY, 0); words + 1];
    best[0].0 = 0.0;
    for end in 1..=words {
        for start in (end.saturating_sub(longest)..end).rev() {
            if let Some(total) = stickiness(start..end).map(|value| best[start].0 + value)
                && total > best[end].0
            {
                best[end] = (total, start);
            }
        }
    }
    let mut split = Vec::with_capacity(words);
    let mut end = words;
    while end > 0 {
        split.push(best[end].1..end);
        end = best[end].1;
    }
    split.reverse();
    split
}
