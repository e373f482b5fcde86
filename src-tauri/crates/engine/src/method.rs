//! The one entry to every method.

use serde::{Deserialize, Serialize};
use twiner_knowledge::Pack;
use twiner_text::{GraphStats, Mention, SegmentScore, TOKENIZER_VERSION};

use crate::{Cancelled, Monitor, hybrid::Tagger, twiner};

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

/// What the methods read besides the posts.
#[derive(Clone, Copy)]
pub struct Models<'a> {
    /// For `twiner`. The tagger reads the built-in pack, which it was trained with.
    pub pack: &'a Pack,
    pub tagger: &'a Tagger,
}

impl Default for Models<'_> {
    fn default() -> Self {
        Self { pack: Pack::built_in(), tagger: Tagger::built_in() }
    }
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

    /// Every method to compare: `hybrid`, and `twiner` with this one's settings, as it is and as published.
    pub fn with_peers(self) -> Vec<Self> {
        let settings =
            if let Self::Twiner(settings) = self { settings } else { twiner::Settings::default() };
        let twiner = |paper| {
            Self::Twiner(twiner::Settings {
                paper,
                top_k: settings.top_k.filter(|_| paper == settings.paper),
                ..settings
            })
        };
        vec![Self::Hybrid, twiner(false), twiner(true)]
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
            Self::Hybrid => Tagger::built_in_version(),
            Self::Twiner(_) => format!("pack {:016x}", pack.checksum()),
        };
        format!("rules {RULES_VERSION}.{TOKENIZER_VERSION}, {model}")
    }

    /// The mentions of a batch, with its statistics and scores. Advances `monitor` by one a post.
    pub fn analyze(
        &self,
        texts: &[&str],
        models: Models,
        monitor: &dyn Monitor,
    ) -> Result<Findings, Cancelled> {
        match self {
            Self::Hybrid => {
                Ok(Findings { mentions: models.tagger.tag(texts, monitor)?, ..Findings::default() })
            }
            Self::Twiner(settings) => twiner::analyze(texts, settings, models.pack, monitor),
        }
    }

    /// The same mentions as [`Self::analyze`], without the work that only scores need.
    pub fn tag(
        &self,
        texts: &[&str],
        models: Models,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        match self {
            Self::Hybrid => models.tagger.tag(texts, monitor),
            Self::Twiner(settings) => twiner::tag(texts, settings, models.pack, monitor),
        }
    }
}
