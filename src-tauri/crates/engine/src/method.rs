//! The one entry to every method.

use serde::{Deserialize, Serialize};
use twiner_knowledge::Pack;
use twiner_text::{GraphStats, LookupStats, Mention, SegmentScore, TOKENIZER_VERSION};

use crate::{Cancelled, Monitor, hybrid::Tagger, lookup, twiner};

/// The most posts that share their evidence while being tagged.
pub const PART_POSTS: usize = 50_000;
/// Raised whenever a method's output changes, so that stored results are made again.
const RULES_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Method {
    #[default]
    Hybrid,
    Twiner(twiner::Settings),
    Lookup(lookup::Settings),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MethodError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// A source of sentences failed. The message says what to do.
    #[error("{0}")]
    Source(String),
}

/// What the methods read besides the posts.
#[derive(Clone, Copy)]
pub struct Models<'a> {
    /// For `twiner`. The tagger reads the built-in pack, which it was trained with.
    pub pack: &'a Pack,
    pub tagger: &'a Tagger,
    pub lookup: Option<&'a lookup::Resources>,
}

impl Default for Models<'_> {
    fn default() -> Self {
        Self { pack: Pack::built_in(), tagger: Tagger::built_in(), lookup: None }
    }
}

/// What a method found in a batch.
#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    /// For each post, its mentions in order. They never overlap.
    pub mentions: Vec<Vec<Mention>>,
    pub graph: Option<GraphStats>,
    pub lookups: Option<LookupStats>,
    /// Best first.
    pub scores: Vec<SegmentScore>,
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Hybrid => "hybrid",
            Self::Twiner(_) => "twiner",
            Self::Lookup(_) => "lookup",
        }
    }

    pub fn is_as_published(&self) -> bool {
        matches!(
            self,
            Self::Twiner(twiner::Settings { paper: true, .. })
                | Self::Lookup(lookup::Settings { paper: true, .. })
        )
    }

    /// Every method to compare, each also as published. This one keeps its settings. `lookup`
    /// takes part if it is this one, or if there is an offline index for it.
    pub fn with_peers(self, has_index: bool) -> Vec<Self> {
        let settings =
            if let Self::Twiner(settings) = self { settings } else { twiner::Settings::default() };
        let twiner = |paper| {
            Self::Twiner(twiner::Settings {
                paper,
                top_k: settings.top_k.filter(|_| paper == settings.paper),
                ..settings
            })
        };
        let source = match self {
            Self::Lookup(settings) => Some(settings.source),
            _ => has_index.then_some(lookup::SourceKind::Offline),
        };
        let lookups = source.into_iter().flat_map(|source| {
            [false, true].map(|paper| Self::Lookup(lookup::Settings { paper, source }))
        });
        [Self::Hybrid, twiner(false), twiner(true)].into_iter().chain(lookups).collect()
    }

    /// Says which setting is out of range, if any.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Hybrid | Self::Lookup(_) => Ok(()),
            Self::Twiner(settings) => settings.check(),
        }
    }

    /// The method and its settings, in words that can be cited.
    pub fn describe(&self, models: Models) -> String {
        match self {
            Self::Hybrid => "Hybrid: the trained tagger, with a vote in each batch".into(),
            Self::Twiner(settings) => settings.describe(models.pack.has_anchor_probabilities()),
            Self::Lookup(settings) => format!(
                "Lookup{}, with sentences from {}",
                if settings.paper {
                    " as published (Bandyopadhyay et al. 2014)"
                } else {
                    ", with the post’s own context"
                },
                models
                    .lookup
                    .map(|resources| resources.sentences.description())
                    .unwrap_or_default()
            ),
        }
    }

    /// Names everything besides the posts and the settings that results depend on.
    pub fn model_version(&self, models: Models) -> String {
        let model = match self {
            Self::Hybrid => Tagger::built_in_version(),
            Self::Twiner(_) => format!("pack {:016x}", models.pack.checksum()),
            Self::Lookup(_) => {
                let own = |resources: &lookup::Resources| {
                    format!(
                        ", abbreviations {:016x}, {}",
                        resources.abbreviations.fingerprint(),
                        resources.sentences.version()
                    )
                };
                format!(
                    "{}, parts of speech {:016x}{}",
                    Tagger::built_in_version(),
                    lookup::pos::fingerprint(),
                    models.lookup.map(own).unwrap_or_default()
                )
            }
        };
        format!("rules {RULES_VERSION}.{TOKENIZER_VERSION}, {model}")
    }

    /// The mentions of a batch, with its statistics and scores. Advances `monitor` by one a post.
    pub fn analyze(
        &self,
        texts: &[&str],
        models: Models,
        monitor: &dyn Monitor,
    ) -> Result<Findings, MethodError> {
        match self {
            Self::Hybrid => {
                Ok(Findings { mentions: models.tagger.tag(texts, monitor)?, ..Findings::default() })
            }
            Self::Twiner(settings) => Ok(twiner::analyze(texts, settings, models.pack, monitor)?),
            Self::Lookup(settings) => {
                let resources = models.lookup.ok_or_else(|| {
                    MethodError::Source("There is no source of sentences.".into())
                })?;
                lookup::analyze(texts, *settings, resources, models.tagger, monitor)
            }
        }
    }

    /// The same as [`Self::analyze`], without TwiNER's scores and the work that only they need.
    pub fn tag(
        &self,
        texts: &[&str],
        models: Models,
        monitor: &dyn Monitor,
    ) -> Result<Findings, MethodError> {
        let Self::Twiner(settings) = self else { return self.analyze(texts, models, monitor) };
        Ok(Findings {
            mentions: twiner::tag(texts, settings, models.pack, monitor)?,
            ..Findings::default()
        })
    }
}
