//! Chooses among the counted uses of a post where they overlap.

use std::cmp::Reverse;

use twiner_text::ByteSpan;

/// Keeps the longest of overlapping `uses`, and the first of equally long ones. They come and stay
/// in order of their spans.
pub fn keep_longest<T>(uses: &mut Vec<T>, span_of: impl Fn(&T) -> ByteSpan) {
    if uses.windows(2).all(|pair| span_of(&pair[0]).end <= span_of(&pair[1]).start) {
        return;
    }
    let mut spans: Vec<_> = uses.iter().map(&span_of).collect();
    spans.sort_by_key(|span| Reverse(span.end - span.start));
    let mut chosen: Vec<ByteSpan> = Vec::new();
    for span in spans {
        let place = chosen.partition_point(|other| other.end <= span.start);
        if chosen.get(place).is_none_or(|other| !other.overlaps(span)) {
            chosen.insert(place, span);
        }
    }
    let mut chosen = chosen.into_iter().peekable();
    uses.retain(|found| chosen.next_if_eq(&span_of(found)).is_some());
}
