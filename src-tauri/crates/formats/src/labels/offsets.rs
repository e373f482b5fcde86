//! Fits a file's spans to their text. Tools count in code points or in UTF-16 units, and rarely say which.

use twiner_text::{ByteSpan, Label, tokenize};

use super::{Document, LabelFile};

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
        let in_units = |span: &WrittenSpan, is_utf16: bool| {
            ByteSpan::from_units(text, span.start, span.end, |c| {
                if is_utf16 { c.len_utf16() } else { 1 }
            })
        };
        let on_words = |is_utf16| {
            let (starts, ends): (Vec<_>, Vec<_>) =
                tokenize(text).map(|token| (token.span.start, token.span.end)).unzip();
            let fitted = spans.iter().filter_map(|span| in_units(span, is_utf16)?.trimmed(text));
            fitted
                .map(|span| {
                    1 + u32::from(starts.contains(&span.start))
                        + u32::from(ends.contains(&span.end))
                })
                .sum::<u32>()
        };
        let is_utf16 = units == Units::Utf16
            || (units == Units::Unknown && !text.is_ascii() && on_words(true) >= on_words(false));
        let mut labels = Vec::new();
        for span in &spans {
            let as_written = in_units(span, is_utf16);
            let fitted = match &span.text {
                Some(held) if as_written.is_none_or(|found| !same_words(found.of(text), held)) => {
                    in_units(span, !is_utf16)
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
            self.left_out.extend(overlaps.then(|| {
                format!(
                    "{place}: “{:.60}” overlaps “{:.60}”",
                    next.span.of(text),
                    kept.span.of(text)
                )
            }));
            overlaps
        });
        labels
    }
}

fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

fn nearest(text: &str, wanted: &str, start: usize) -> Option<ByteSpan> {
    let found =
        text.match_indices(wanted.trim()).map(|(at, held)| ByteSpan::new(at, at + held.len()));
    found.min_by_key(|span| text[..span.start as usize].chars().count().abs_diff(start))
}
