//! TwiNER as a [`Recogniser`].

use std::sync::Arc;

use twiner_knowledge::Pack;

use super::{selection, settings::Settings};
use crate::{Abilities, Findings, Monitor, Recogniser, RecogniserError, recogniser::rules_version};

/// The unsupervised method, with the pack that is its global context.
pub struct Twiner {
    pub settings: Settings,
    pub pack: Arc<Pack>,
}

impl Recogniser for Twiner {
    fn description(&self) -> String {
        self.settings.describe(self.pack.has_anchor_probabilities())
    }

    fn version(&self) -> String {
        format!("{}, pack {:016x}", rules_version(), self.pack.checksum())
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            languages: vec![self.pack.language().into()],
            gives_scores: true,
            explains: true,
            ..Abilities::default()
        }
    }

    fn analyze(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        Ok(selection::analyze(texts, &self.settings, &*self.pack, monitor)?)
    }

    fn tag(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        let mentions = selection::tag(texts, &self.settings, &*self.pack, monitor)?;
        Ok(Findings { mentions, ..Findings::default() })
    }
}
