//! Pairs the spans that a system found with the labelled ones.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use twiner_text::{ByteSpan, EntityType, Label, TokenKind, tokenize};

/// What is scored, and what counts as right.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Rules {
    /// Any overlap counts as right, and not only the exact span.
    pub overlap: bool,
    /// Scores the spans that are only hashtags. Those that are only handles never are.
    pub hashtags: bool,
    /// Left out on both sides.
    pub ignored_types: Vec<EntityType>,
}

/// The numbers of spans that scores are made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Counts {
    pub correct: u32,
    pub found: u32,
    pub labelled: u32,
}

impl Counts {
    /// The share of the found spans that are right.
    pub fn precision(self) -> f64 {
        f64::from(self.correct) / f64::from(self.found.max(1))
    }

    /// The share of the labels that were found.
    pub fn recall(self) -> f64 {
        f64::from(self.correct) / f64::from(self.labelled.max(1))
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(self) -> f64 {
        2.0 * f64::from(self.correct) / f64::from((self.found + self.labelled).max(1))
    }

    /// Adds up the counts of many posts.
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), Add::add)
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            correct: self.correct + other.correct,
            found: self.found + other.found,
            labelled: self.labelled + other.labelled,
        }
    }
}

/// A way in which a system can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    Missed,
    NotAName,
    WrongEdges,
    WrongType,
}

impl ErrorKind {
    /// In words.
    pub fn name(self) -> &'static str {
        ["missed", "not a name", "wrong edges", "wrong type"][self as usize]
    }
}

/// One post's labels against what was found in it.
pub struct SpanPairs<Type> {
    /// Each label, with the span that was found for it.
    labels: Vec<(Label<Type>, Option<Label<Type>>)>,
    /// The other spans that were found.
    extra: Vec<Label<Type>>,
}

/// An error, with the label and the found span that it is about.
pub type SpanMistake<'a, Type> = (ErrorKind, Option<&'a Label<Type>>, Option<&'a Label<Type>>);

impl Rules {
    /// A span as it is scored: without a leading `#`, and `None` if it is left out.
    pub fn scored(&self, text: &str, span: ByteSpan) -> Option<ByteSpan> {
        // The sign may stand just outside the span.
        let before = &text[..span.start as usize];
        let from = before.strip_suffix(['#', '@']).unwrap_or(before).len();
        let held = &text[from..span.end as usize];
        let has_more = tokenize(held).any(|token| match token.kind {
            TokenKind::Handle => false,
            TokenKind::Hashtag => self.hashtags,
            _ => !matches!(token.span.of(held), "#" | "@"),
        });
        let bare = span.of(text).trim_start_matches(['#', ' ']);
        (has_more && !bare.is_empty())
            .then(|| ByteSpan::new(span.end as usize - bare.len(), span.end as usize))
    }

    /// The labels that are not left out, with their spans as they are scored.
    pub fn scored_labels(
        &self,
        text: &str,
        labels: &[Label<EntityType>],
    ) -> Vec<Label<EntityType>> {
        let mut scored = Vec::new();
        for label in labels {
            let is_ignored = label.kind.is_some_and(|kind| self.ignored_types.contains(&kind));
            if !is_ignored && let Some(span) = self.scored(text, label.span) {
                scored.push(Label::new(span, label.kind));
            }
        }
        scored
    }

    /// Pairs what was `found` in a text with its `labels`.
    pub fn pair(
        &self,
        text: &str,
        labels: &[Label<EntityType>],
        found: &[Label<EntityType>],
    ) -> SpanPairs<EntityType> {
        SpanPairs::new(
            self.scored_labels(text, labels),
            self.scored_labels(text, found),
            self.overlap,
        )
    }
}

impl<Type: Copy + PartialEq> SpanPairs<Type> {
    /// Each label gets the first free span that is the same, or with `overlap` that overlaps it.
    pub fn new(labels: Vec<Label<Type>>, mut found: Vec<Label<Type>>, overlap: bool) -> Self {
        let mut paired = Vec::new();
        for label in labels {
            let partner = found.iter().position(|other| {
                other.span == label.span || (overlap && other.span.overlaps(label.span))
            });
            paired.push((label, partner.map(|partner| found.remove(partner))));
        }
        Self { labels: paired, extra: found }
    }

    /// With `typed`, a span is right only with the right type. `only` narrows all to one type.
    pub fn counts(&self, typed: bool, only: Option<Type>) -> Counts {
        let mut counts = Counts::default();
        for (label, found) in &self.labels {
            counts.labelled += u32::from(is_among(label, only));
            if let Some(found) = found
                && is_among(found, only)
            {
                counts.found += 1;
                counts.correct +=
                    u32::from(is_among(label, only) && (!typed || label.kind == found.kind));
            }
        }
        counts.found += self.extra.iter().filter(|found| is_among(found, only)).count() as u32;
        counts
    }

    /// Those of the labels in order, and then the spans that are no names.
    pub fn errors(&self, typed: bool) -> Vec<SpanMistake<'_, Type>> {
        let mut errors = Vec::new();
        let mut unpaired = Vec::new();
        for (label, found) in &self.labels {
            if let Some(found) = found {
                if typed && label.kind != found.kind {
                    errors.push((ErrorKind::WrongType, Some(label), Some(found)));
                }
            } else {
                let near = self.extra.iter().find(|found| found.span.overlaps(label.span));
                let kind = if near.is_some() { ErrorKind::WrongEdges } else { ErrorKind::Missed };
                errors.push((kind, Some(label), near));
                unpaired.push(label.span);
            }
        }
        for found in &self.extra {
            if !unpaired.iter().any(|label| label.overlaps(found.span)) {
                errors.push((ErrorKind::NotAName, None, Some(found)));
            }
        }
        errors
    }
}

fn is_among<Type: PartialEq>(label: &Label<Type>, only: Option<Type>) -> bool {
    only.is_none() || label.kind == only
}
