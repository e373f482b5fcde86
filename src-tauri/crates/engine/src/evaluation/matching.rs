//! Pairs the spans that a system found with the labelled ones.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use twiner_text::{ByteSpan, EntityType, Label, TokenKind, tokenize};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Counts {
    pub correct: u32,
    pub found: u32,
    pub labelled: u32,
}

impl Counts {
    pub fn precision(self) -> f64 {
        f64::from(self.correct) / f64::from(self.found.max(1))
    }

    pub fn recall(self) -> f64 {
        f64::from(self.correct) / f64::from(self.labelled.max(1))
    }

    pub fn f1(self) -> f64 {
        2.0 * f64::from(self.correct) / f64::from((self.found + self.labelled).max(1))
    }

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
    pub fn name(self) -> &'static str {
        ["missed", "not a name", "wrong edges", "wrong type"][self as usize]
    }
}

type Side<Type> = Option<Label<Type>>;

/// One post's labels against what was found in it.
pub struct SpanPairs<Type> {
    /// Each label with the span found for it, and then the other spans found.
    pairs: Vec<(Side<Type>, Side<Type>)>,
}

impl Rules {
    /// A span as it is scored: without a leading `#`, and `None` if it is left out.
    pub fn scored(&self, text: &str, span: ByteSpan) -> Option<ByteSpan> {
        let is_sign =
            |kind| kind == TokenKind::Handle || (kind == TokenKind::Hashtag && !self.hashtags);
        // The sign may stand just outside the span.
        let from = text[..span.start as usize]
            .strip_suffix(['#', '@'])
            .map_or(span.start as usize, str::len);
        let held = &text[from..span.end as usize];
        let has_more = tokenize(held)
            .any(|token| !is_sign(token.kind) && !matches!(token.span.of(held), "#" | "@"));
        let bare = span.of(text).trim_start_matches(['#', ' ']);
        (has_more && !bare.is_empty())
            .then(|| ByteSpan::new(span.end as usize - bare.len(), span.end as usize))
    }

    pub fn pair(
        &self,
        text: &str,
        labels: &[Label<EntityType>],
        found: &[Label<EntityType>],
    ) -> SpanPairs<EntityType> {
        let scored = |labels: &[Label<EntityType>]| -> Vec<_> {
            let kept = labels
                .iter()
                .filter(|label| label.kind.is_none_or(|kind| !self.ignored_types.contains(&kind)));
            kept.filter_map(|label| Some(Label::new(self.scored(text, label.span)?, label.kind)))
                .collect()
        };
        SpanPairs::new(scored(labels), scored(found), self.overlap)
    }
}

impl<Type: Copy + PartialEq> SpanPairs<Type> {
    pub fn new(labels: Vec<Label<Type>>, mut found: Vec<Label<Type>>, overlap: bool) -> Self {
        let mut pairs = Vec::new();
        for label in labels {
            let partner = found.iter().position(|other| {
                other.span == label.span || (overlap && other.span.overlaps(label.span))
            });
            pairs.push((Some(label), partner.map(|partner| found.remove(partner))));
        }
        pairs.extend(found.into_iter().map(|other| (None, Some(other))));
        Self { pairs }
    }

    /// With `typed`, a span is right only with the right type. `only` narrows all to one type.
    pub fn counts(&self, typed: bool, only: Option<Type>) -> Counts {
        Counts::sum(self.pairs.iter().map(|(label, found)| {
            let [label, found] = [label, found]
                .map(|side| side.as_ref().filter(|side| only.is_none() || side.kind == only));
            let is_correct =
                label.zip(found).is_some_and(|(label, found)| !typed || label.kind == found.kind);
            Counts {
                correct: is_correct.into(),
                found: found.is_some().into(),
                labelled: label.is_some().into(),
            }
        }))
    }

    /// Each error with the label and the found span that it is about.
    pub fn errors(
        &self,
        typed: bool,
    ) -> impl Iterator<Item = (ErrorKind, Option<&Label<Type>>, Option<&Label<Type>>)> {
        let lone = |of_labels: bool, near: &Label<Type>| {
            let unpaired =
                self.pairs.iter().filter(|(label, found)| label.is_none() || found.is_none());
            unpaired
                .filter_map(move |(label, found)| if of_labels { label } else { found }.as_ref())
                .find(|other| other.span.overlaps(near.span))
        };
        self.pairs.iter().filter_map(move |pair| match pair {
            (Some(label), Some(found)) => (typed && label.kind != found.kind).then_some((
                ErrorKind::WrongType,
                Some(label),
                Some(found),
            )),
            (Some(label), None) => {
                let near = lone(false, label);
                Some((
                    if near.is_some() { ErrorKind::WrongEdges } else { ErrorKind::Missed },
                    Some(label),
                    near,
                ))
            }
            (None, found) => found
                .as_ref()
                .filter(|found| lone(true, found).is_none())
                .map(|found| (ErrorKind::NotAName, None, Some(found))),
        })
    }
}
