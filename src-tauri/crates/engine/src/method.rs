//! The one entry to every method.

use serde::{Deserialize, Serialize};
use twiner_knowledge::Pack;
use twiner_text::{GraphStats, Mention, SegmentScore, TOKENIZER_VERSION};

use crate::{Cancelled, Monitor, hybrid, twiner};

/// The most posts that share their evidence while being tagged.
pub const PART_POSTS: usize = 50_000;
/// Raised whenever a method's output changes, so that stored results are made again.
const RULES_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Method {
    #[default]
    Hybrid,
    Twiner(twiner::Settings),
}

/// What a method found in a batch.
#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    /// For each post, its mentions in order. They never overlap.
    pub mentions: Vec<Vec<Mention>>,
    pub graph: Option<GraphStats>,
    /// Best first.
    pub scores: Vec<SegmentScore>,
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Hybrid => "hybrid",
            Self::Twiner(_) => "twiner",
        }
    }

    /// Says which setting is out of range, if any.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Hybrid => Ok(()),
            Self::Twiner(settings) => settings.check(),
        }
    }

    /// The method and its settings, in words that can be cited.
    pub fn describe(&self, pack: &Pack) -> String {
        match self {
            Self::Hybrid => "Hybrid: the trained tagger, with a vote in each batch".into(),
            Self::Twiner(settings) => settings.describe(pack.has_anchor_probabilities()),
        }
    }

    /// Names everything besides the posts and the settings that results depend on.
    pub fn model_version(&self, pack: &Pack) -> String {
        let model = match self {
            Self::Hybrid => format!("tagger {:016x}", hybrid::model_fingerprint()),
            Self::Twiner(_) => format!("pack {:016x}", pack.checksum()),
        };
        format!("rules {RULES_VERSION}.{TOKENIZER_VERSION}, {model}")
    }

    /// The mentions of a batch, with its statistics and scores. Advances `monitor` by one a post.
    /// `hybrid` ignores `pack`: it reads the built-in one, which it was trained with.
    pub fn analyze(
        &self,
        texts: &[&str],
        pack: &Pack,
        monitor: &dyn Monitor,
    ) -> Result<Findings, Cancelled> {
        match self {
            Self::Hybrid => {
                Ok(Findings { mentions: hybrid::tag(texts, monitor)?, ..Findings::default() })
            }
            Self::Twiner(settings) => twiner::analyze(texts, settings, pack, monitor),
        }
    }

    /// The same mentions as [`Self::analyze`], without the work that only scores need.
    pub fn tag(
        &self,
        texts: &[&str],
        pack: &Pack,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        match self {
            Self::Hybrid => hybrid::tag(texts, monitor),
            Self::Twiner(settings) => twiner::tag(texts, settings, pack, monitor),
        }
    }
}
