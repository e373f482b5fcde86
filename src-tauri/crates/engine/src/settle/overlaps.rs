//! Chooses among the counted uses of a post where they overlap.

use std::{cmp::Reverse, collections::BTreeSet};

use twiner_text::ByteSpan;

/// Keeps the longest of overlapping `uses`, and the first of equally long ones. They come and stay
/// in order of their spans.
pub fn keep_longest<T>(uses: &mut Vec<T>, span_of: impl Fn(&T) -> ByteSpan) {
    if uses.windows(2).all(|pair| span_of(&pair[0]).end <= span_of(&pair[1]).start) {
        return;
    }
    let mut spans: Vec<_> = uses.iter().map(&span_of).collect();
    spans.sort_by_key(|span| Reverse(span.end - span.start));
    let mut chosen = BTreeSet::<ByteSpan>::new();
    for span in spans {
        let neighbours = [chosen.range(..span).next_back(), chosen.range(span..).next()];
        if !neighbours.into_iter().flatten().any(|other| other.overlaps(span)) {
            chosen.insert(span);
        }
    }
    let mut chosen = chosen.into_iter().peekable();
    uses.retain(|found| chosen.next_if_eq(&span_of(found)).is_some());
}
