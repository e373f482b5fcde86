//! What the rest of the product needs of anything that finds names in posts.

use twiner_text::{EntityType, GraphStats, LookupStats, Mention, SegmentScore, TOKENIZER_VERSION};

use crate::{
    monitor::{Cancelled, Monitor},
    settle::Candidates,
};

/// The most posts that share their evidence while being tagged.
pub const PART_POSTS: usize = 50_000;
/// Raised whenever a change to the code changes what a recogniser finds, or how that is stored.
const RULES_VERSION: u32 = 4;

/// Finds the spans of posts that look like names. It owns the models that it reads.
pub trait Recogniser: Send + Sync {
    /// The method and its settings, in words that can be cited.
    fn description(&self) -> String;

    /// Changes with everything, besides the posts and the settings, that its results depend on.
    fn version(&self) -> String;

    /// What it is for, and what it can do.
    fn abilities(&self) -> Abilities;

    /// Does any slow set-up now, so that batches analysed side by side do not each repeat it.
    fn prepare(&self, _monitor: &dyn Monitor) -> Result<(), Cancelled> {
        Ok(())
    }

    /// Everything that is stored of a batch. Advances `monitor` by one a post.
    fn analyze(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError>;

    /// The mentions of [`Self::analyze`], with any candidates settled over these texts alone. It
    /// may skip the work that only the other findings need.
    fn tag(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        self.analyze(texts, monitor)
    }
}

/// What a [`Recogniser`] declares of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    /// The ISO 639 codes of the languages that it is for.
    pub languages: Vec<String>,
    /// Empty if it gives no types.
    pub types: Vec<EntityType>,
    /// It ranks each batch's names by a score of its own.
    pub gives_scores: bool,
    /// It can say why it kept or dropped each part of a post.
    pub explains: bool,
    /// A post's result never depends on the other posts of its batch.
    pub reads_posts_alone: bool,
}

/// What a recogniser found in a batch.
#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    /// For each post, its mentions in order. They never overlap.
    pub mentions: Vec<Vec<Mention>>,
    /// For each post, the names that only a limit on their number kept out. Empty without a limit.
    pub past_limit: Vec<Vec<Mention>>,
    /// What may be names, from a recogniser that leaves the whole collection to decide.
    pub candidates: Candidates,
    pub graph: Option<GraphStats>,
    pub lookups: Option<LookupStats>,
    /// Best first.
    pub scores: Vec<SegmentScore>,
}

impl Findings {
    /// How many spans the recogniser itself took for names.
    pub fn found_count(&self) -> usize {
        let candidates = self.candidates.of_posts.iter().flatten();
        let tagged = candidates.filter(|candidate| candidate.support.is_tagged());
        self.mentions.iter().map(Vec::len).sum::<usize>() + tagged.count()
    }
}

/// Why a recogniser stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecogniserError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("This source of sentences is off, so nothing was sent. Turn it on to use it.")]
    SourceOff,
    /// A source of sentences failed. The message says what to do.
    #[error("{0}")]
    Source(String),
}

/// The part of a version that every built-in recogniser shares.
pub(crate) fn rules_version() -> String {
    format!("rules {RULES_VERSION}.{TOKENIZER_VERSION}, lists {}", env!("LISTS_HASH"))
}
