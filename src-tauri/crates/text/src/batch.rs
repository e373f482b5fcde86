//! What an analysis keeps of one batch.

use serde::{Deserialize, Deserializer, Serialize};

use crate::{ByteSpan, EntityType, Evidence, Support};

/// The size of TwiNER's segment graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct GraphStats {
    /// Segments that passed the noise filters, counting each use.
    pub segments: u32,
    /// Distinct segments.
    pub nodes: u32,
    /// Pairs of segments that share a post.
    pub edges: u32,
}

/// How many candidates the look-up method had, and how many of them found sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LookupStats {
    pub candidates: u32,
    pub with_sentences: u32,
}

impl LookupStats {
    /// `None` if there are none.
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().reduce(|a, b| Self {
            candidates: a.candidates + b.candidates,
            with_sentences: a.with_sentences + b.with_sentences,
        })
    }
}

impl std::fmt::Display for LookupStats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let share = f64::from(self.with_sentences) / f64::from(self.candidates.max(1));
        write!(f, "{:.0}% of the candidates found sentences", 100.0 * share)
    }
}

/// How TwiNER ranked a segment that it kept as an entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SegmentScore {
    /// The segment as first typed in the batch.
    pub spelling: String,
    /// Equation 15.
    pub teleport: f64,
    /// Equation 16, or `None` under a scheme with no walk.
    pub stationary: Option<f64>,
    /// The ranking scheme's value: equation 17 by default.
    pub score: f64,
}

/// A batch's posts and their mentions, in the form that rankings are counted from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MentionTable {
    /// In order of time, then of key.
    pub posts: Vec<PostFacts>,
    /// The mentions of the first post, then those of the second, and so on.
    pub mentions: Vec<SpelledMention>,
    pub spellings: Vec<String>,
    /// For each of the first spellings, which are those of candidates.
    #[serde(deserialize_with = "empty_if_absent")]
    pub evidence: Vec<Evidence>,
}

/// The tables that version 0.1.0 stored end before this field.
fn empty_if_absent<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Evidence>, D::Error> {
    Ok(Vec::deserialize(input).unwrap_or_default())
}

impl MentionTable {
    /// `false` for one that was damaged in storage.
    pub fn is_whole(&self) -> bool {
        self.posts.iter().map(|post| post.mentions as usize).sum::<usize>() == self.mentions.len()
            && self.evidence.len() <= self.spellings.len()
            && self.mentions.iter().all(|mention| match mention.standing {
                Standing::Candidate(_) => (mention.spelling as usize) < self.evidence.len(),
                _ => (mention.spelling as usize) < self.spellings.len(),
            })
    }

    /// Each post with its mentions.
    pub fn by_post(&self) -> impl Iterator<Item = (&PostFacts, &[SpelledMention])> {
        let mut rest = self.mentions.as_slice();
        self.posts
            .iter()
            .map(move |post| (post, rest.split_off(..post.mentions as usize).unwrap_or_default()))
    }
}

/// A post's number in its collection. It is never given to another post.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PostRow(pub u32);

/// What filters and counts need of a post.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PostFacts {
    pub row: PostRow,
    /// Unix seconds, or [`Self::UNDATED`].
    pub time: i64,
    /// A hash of the author's name, or 0 if the file gave none.
    pub author: u64,
    /// A hash of the text's start, to tell when many posts are one retweet.
    pub text: u32,
    pub is_retweet: bool,
    /// The code of a language that is clearly not English, padded with spaces.
    pub foreign: Option<[u8; 3]>,
    pub mentions: u32,
}

impl PostFacts {
    /// Sorts after every time.
    pub const UNDATED: i64 = i64::MAX - 1;
}

/// A name, an `@account` or a `$cashtag` in a post.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpelledMention {
    /// An index into the table's spellings.
    pub spelling: u32,
    pub span: ByteSpan,
    pub entity_type: Option<EntityType>,
    /// In hundredths.
    pub confidence: u8,
    pub standing: Standing,
}

/// How a stored mention takes part in rankings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// It counts.
    Found,
    /// An account at the head of a reply. The post is to it and not about it, so it counts only
    /// among the accounts.
    Addressee,
    /// A name outside its batch's best K. It shows only that the name was in use.
    PastLimit,
    /// It counts if the whole collection shows that such uses of its spelling are names.
    Candidate(Support),
}
