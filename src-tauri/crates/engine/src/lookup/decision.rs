//! What became of a candidate, and the sentences that it rests on.

use std::sync::Arc;

use twiner_knowledge::Key;
use twiner_text::{ByteSpan, EntityType, LookupStats, Mention};

use super::vote::Vote;

/// A sentence that holds a candidate.
#[derive(Debug)]
pub struct Evidence {
    pub title: String,
    pub link: Option<String>,
    pub sentence: String,
    /// Of the candidate in the sentence.
    pub span: ByteSpan,
    pub(super) vote: Vote,
    pub(super) wording: Vec<Key>,
}

impl Evidence {
    /// `None` for "not an entity".
    pub fn vote(&self) -> Option<EntityType> {
        self.vote.kind
    }
}

/// What became of one candidate of a post.
#[derive(Clone, Debug)]
pub struct Decision {
    pub span: ByteSpan,
    /// What was looked up last: the candidate, or the title that it misspells.
    pub phrase: String,
    pub evidence: Vec<Arc<Evidence>>,
    /// The vote of the post's own context, if it has one.
    pub context: Option<Option<EntityType>>,
    /// With its share of the votes. `None` if it is no entity.
    pub verdict: Option<(EntityType, f32)>,
}

impl Decision {
    /// How many candidates there were, and how many found sentences.
    pub fn stats<'a>(all: impl Iterator<Item = &'a Self>) -> LookupStats {
        LookupStats::sum(all.map(|decision| LookupStats {
            candidates: 1,
            with_sentences: (!decision.evidence.is_empty()).into(),
        }))
        .unwrap_or_default()
    }

    /// `None` if it is no entity.
    pub fn mention(&self) -> Option<Mention> {
        self.verdict.map(|(kind, confidence)| Mention {
            span: self.span,
            entity_type: Some(kind),
            confidence,
        })
    }
}
