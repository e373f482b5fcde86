//! The user's choice of a built-in recogniser, with its settings.

use serde::{Deserialize, Serialize};

use crate::{lookup, twiner};

/// A choice that can be stored. The work is done by the [`Recogniser`](crate::Recogniser) made from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Method {
    #[default]
    Hybrid,
    Twiner(twiner::Settings),
    Lookup(lookup::Settings),
}

impl Method {
    /// As the command line spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Hybrid => "hybrid",
            Self::Twiner(_) => "twiner",
            Self::Lookup(_) => "lookup",
        }
    }

    /// Whether it runs exactly as its paper says.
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
        let mut methods = vec![Self::Hybrid];
        let own = if let Self::Twiner(own) = self { own } else { twiner::Settings::default() };
        for paper in [false, true] {
            let top_k = own.top_k.filter(|_| paper == own.paper);
            methods.push(Self::Twiner(twiner::Settings { paper, top_k, ..own }));
        }
        let source = match self {
            Self::Lookup(settings) => Some(settings.source),
            _ => has_index.then_some(lookup::SourceKind::Offline),
        };
        if let Some(source) = source {
            for paper in [false, true] {
                methods.push(Self::Lookup(lookup::Settings { paper, source }));
            }
        }
        methods
    }

    /// Says which setting is out of range, if any.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Hybrid | Self::Lookup(_) => Ok(()),
            Self::Twiner(settings) => settings.check(),
        }
    }
}
