//! Fits a file's spans to their text. Tools count in code points or in UTF-16 units, and rarely say which.

use twiner_text::{ByteSpan, Label, tokenize};

use super::file::{Document, LabelFile};

/// A span as its file gives it.
#[derive(Debug, Default)]
pub struct WrittenSpan {
    pub start: usize,
    pub end: usize,
    pub kind: Option<String>,
    /// What it should hold, where the format says.
    pub text: Option<String>,
    pub was_suggested: bool,
}

impl WrittenSpan {
    fn in_bytes(&self, text: &str, is_utf16: bool) -> Option<ByteSpan> {
        ByteSpan::from_units(
            text,
            self.start,
            self.end,
            |c| if is_utf16 { c.len_utf16() } else { 1 },
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Units {
    CodePoints,
    Utf16,
    /// Whichever puts more spans on whole words; on a tie, UTF-16.
    Unknown,
}

impl LabelFile {
    /// Adds a labelled document. Each span is kept, repaired or listed as left out.
    pub(super) fn add(
        &mut self,
        place: &str,
        mut document: Document,
        spans: Vec<WrittenSpan>,
        units: Units,
    ) {
        let text = &document.text;
        let is_utf16 = units == Units::Utf16
            || (units == Units::Unknown
                && !text.is_ascii()
                && fit_to_words(&spans, text, true) >= fit_to_words(&spans, text, false));
        let mut labels = Vec::new();
        for span in &spans {
            let as_written = span.in_bytes(text, is_utf16);
            let fitted = match &span.text {
                Some(held) if as_written.is_none_or(|found| !same_words(found.of(text), held)) => {
                    span.in_bytes(text, !is_utf16)
                        .filter(|found| same_words(found.of(text), held))
                        .or_else(|| nearest(text, held, span.start))
                }
                _ => as_written,
            };
            match fitted.and_then(|fitted| fitted.trimmed(text)) {
                Some(fitted) => {
                    self.repaired_spans += u32::from(Some(fitted) != as_written);
                    labels.push(Label {
                        span: fitted,
                        kind: span.kind.clone(),
                        was_suggested: span.was_suggested,
                    });
                }
                None => {
                    let held = span
                        .text
                        .as_ref()
                        .map(|held| format!(" (“{held:.60}”)"))
                        .unwrap_or_default();
                    self.left_out.push(format!(
                        "{place}: the span {}–{}{held} does not fit its text",
                        span.start, span.end
                    ));
                }
            }
        }
        document.labels = Some(self.apart(place, text, labels));
        self.documents.push(document);
    }

    /// In order. Of two that overlap, the earlier or longer one stays.
    pub(super) fn apart(
        &mut self,
        place: &str,
        text: &str,
        mut labels: Vec<Label<String>>,
    ) -> Vec<Label<String>> {
        labels.sort_by_key(|label| (label.span.start, std::cmp::Reverse(label.span.end)));
        labels.dedup_by(|next, kept| {
            let overlaps = next.span.overlaps(kept.span);
            if overlaps {
                let dropped = next.span.of(text);
                self.left_out.push(format!(
                    "{place}: “{dropped:.60}” overlaps “{:.60}”",
                    kept.span.of(text)
                ));
            }
            overlaps
        });
        labels
    }
}

/// A point for each span that fits the text in these units, and one for each edge that is a word's.
fn fit_to_words(spans: &[WrittenSpan], text: &str, is_utf16: bool) -> u32 {
    let words: Vec<_> = tokenize(text).map(|token| token.span).collect();
    let mut points = 0;
    for span in spans.iter().filter_map(|span| span.in_bytes(text, is_utf16)?.trimmed(text)) {
        points += 1;
        points += u32::from(words.iter().any(|word| word.start == span.start));
        points += u32::from(words.iter().any(|word| word.end == span.end));
    }
    points
}

fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

fn nearest(text: &str, wanted: &str, start: usize) -> Option<ByteSpan> {
    let found =
        text.match_indices(wanted.trim()).map(|(at, held)| ByteSpan::new(at, at + held.len()));
    found.min_by_key(|span| text[..span.start as usize].chars().count().abs_diff(start))
}
