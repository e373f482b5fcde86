//! Step 4: each sentence votes for what the entity tagger makes of the candidate in it.

use twiner_text::{ByteSpan, EntityType, Mention};

use super::normalise::holder;

/// By default the post's own context counts as this many sentences.
const CONTEXT_VOTES: f32 = 3.0;
/// However many sentences there are, by default they count as at most this many.
const MOST_SENTENCE_VOTES: f32 = 4.0;
/// "York" in "New York Times" says little about York.
const PART_OF_NAME: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Vote {
    /// `None` for "not an entity".
    pub kind: Option<EntityType>,
    weight: f32,
}

impl Vote {
    /// On `span` of a sentence in which the tagger found `names`.
    pub fn of_sentence(names: &[Mention], span: ByteSpan, is_paper: bool) -> Self {
        let name = holder(names, span);
        let kind = name.and_then(|name| name.entity_type);
        let is_whole =
            is_paper || kind == Some(EntityType::Per) || name.is_none_or(|name| name.span == span);
        Self { kind, weight: if is_whole { 1.0 } else { PART_OF_NAME } }
    }
}

/// The winning type and its share of the votes, unless "not an entity" wins or nothing votes.
/// `context` is what the tagger made of the candidate in its own post.
pub fn count(sentences: &[Vote], context: Option<Option<EntityType>>) -> Option<(EntityType, f32)> {
    let mut votes = sentences.to_vec();
    if let Some(kind) = context {
        let scale = (MOST_SENTENCE_VOTES / total(&votes)).min(1.0);
        for vote in &mut votes {
            vote.weight *= scale;
        }
        votes.push(Vote { kind, weight: CONTEXT_VOTES });
    }
    // Reversed, so that the earlier type wins a tie.
    let totals =
        EntityType::ALL.into_iter().rev().map(|kind| (kind, total_for(Some(kind), &votes)));
    let (kind, most) = totals.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (most > 0.0 && most >= total_for(None, &votes)).then(|| (kind, most / total(&votes)))
}

fn total(votes: &[Vote]) -> f32 {
    votes.iter().map(|vote| vote.weight).sum()
}

fn total_for(kind: Option<EntityType>, votes: &[Vote]) -> f32 {
    votes.iter().filter(|vote| vote.kind == kind).map(|vote| vote.weight).sum()
}
