//! How far two annotators agree, and what a disagreement is settled as.

use std::hash::Hash;

use serde::Deserialize;
use twiner_text::{ByteSpan, Label, tokenize};

use super::{
    matching::{Counts, SpanPairs},
    scores::Measure,
    statistics::cohens_kappa,
};

/// How a disagreement is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    First,
    Second,
    /// Only the labels that both gave.
    Shared,
    /// Leaves the post out of the gold set, as the 2012 paper does.
    Drop,
}

/// A post that two annotators have finished.
pub struct TwiceLabelled<Type> {
    /// In its sample.
    pub position: u32,
    pub text: String,
    pub first: Vec<Label<Type>>,
    pub second: Vec<Label<Type>>,
}

impl<Type: Copy + Eq> TwiceLabelled<Type> {
    /// Whether both gave the same spans with the same types.
    pub fn agrees(&self) -> bool {
        let shared = self.shared().len();
        self.first.len() == shared && self.second.len() == shared
    }

    /// The post's labels under a verdict, and whether it stays in the gold set. A post that the
    /// two agree on always stays.
    pub fn settle(&self, verdict: Verdict) -> (Vec<Label<Type>>, bool) {
        match if self.agrees() { Verdict::First } else { verdict } {
            Verdict::First => (self.first.clone(), true),
            Verdict::Second => (self.second.clone(), true),
            Verdict::Shared => (self.shared(), true),
            Verdict::Drop => (self.shared(), false),
        }
    }

    fn shared(&self) -> Vec<Label<Type>> {
        let mut shared = self.first.clone();
        shared.retain(|label| {
            self.second.iter().any(|other| other.span == label.span && other.kind == label.kind)
        });
        shared
    }
}

/// The second annotator's labels, scored against the first's.
pub struct AgreementScores<Type> {
    /// With the same span and type.
    pub typed: Measure,
    /// With the same span.
    pub untyped: Measure,
    /// The F1 of each type that either has used.
    pub by_type: Vec<(Type, f64)>,
    /// Cohen's kappa on each word's type, or its having none.
    pub kappa: Option<f64>,
}

impl<Type: Copy + Eq + Hash> AgreementScores<Type> {
    /// `types` gives the order of [`Self::by_type`].
    pub fn new(posts: &[TwiceLabelled<Type>], types: &[Type]) -> Self {
        let mut pairs = Vec::new();
        let mut word_classes = Vec::new();
        for post in posts {
            pairs.push(SpanPairs::new(post.first.clone(), post.second.clone(), false));
            for word in tokenize(&post.text) {
                word_classes.push((class(&post.first, word.span), class(&post.second, word.span)));
            }
        }
        let mut by_type = Vec::new();
        for &kind in types {
            let counts = Counts::sum(pairs.iter().map(|post| post.counts(true, Some(kind))));
            if counts.found + counts.labelled > 0 {
                by_type.push((kind, counts.f1()));
            }
        }
        let typed: Vec<_> = pairs.iter().map(|post| post.counts(true, None)).collect();
        let untyped: Vec<_> = pairs.iter().map(|post| post.counts(false, None)).collect();
        Self {
            typed: Measure::new(&typed),
            untyped: Measure::new(&untyped),
            by_type,
            kappa: cohens_kappa(word_classes),
        }
    }
}

/// `None` for a word outside every label, and `Some(None)` for one in a label without a type.
fn class<Type: Copy>(labels: &[Label<Type>], word: ByteSpan) -> Option<Option<Type>> {
    labels.iter().find(|label| label.span.overlaps(word)).map(|label| label.kind)
}
