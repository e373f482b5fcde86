//! The `hybrid` method: a small trained tagger that reads the knowledge pack, and then lets the
//! batch vote. `docs/model.md` describes it.

mod adaptation;
pub mod features;
mod layers;
mod memory;
mod network;
mod reader;
mod tags;
mod vote;
mod weights;

use std::sync::{Arc, LazyLock};

pub use adaptation::Adaptation;
use network::Network;
use twiner_text::Mention;
use weights::Weights;

use crate::{Cancelled, Monitor, PART_POSTS, monitor::Uncounted};

/// The built-in network, perhaps adapted to a collection's labels.
pub struct Tagger {
    network: Network,
    adaptation: Adaptation,
}

impl Tagger {
    pub fn built_in() -> &'static Arc<Self> {
        static TAGGER: LazyLock<Arc<Tagger>> =
            LazyLock::new(|| Tagger::adapted(&Adaptation::default()).into());
        &TAGGER
    }

    pub fn adapted(adaptation: &Adaptation) -> Self {
        Self {
            network: Network::new(&Weights::built_in(), adaptation),
            adaptation: adaptation.clone(),
        }
    }

    /// Tells one set of built-in weights from another.
    pub fn built_in_version() -> String {
        format!("tagger {:016x}", Self::built_in().network.fingerprint)
    }

    pub fn tag(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        let mut mentions = Vec::with_capacity(texts.len());
        // Equal parts, so that the last one is not left with too few posts to vote.
        for part in
            texts.chunks(texts.len().div_ceil(texts.len().div_ceil(PART_POSTS).max(1)).max(1))
        {
            let ballots = reader::read(part, &self.network, monitor, |words, scores| {
                self.adaptation.recall(words, scores);
                vote::Ballot::new(words, scores)
            })?;
            mentions.extend(vote::settle(ballots, self.adaptation.nationalities.is_some()));
        }
        Ok(mentions)
    }

    /// Each text's mentions, with no vote of the others. It does not advance `monitor`.
    pub fn tag_apart(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        reader::read(texts, &self.network, &Uncounted(monitor), |words, scores| {
            vote::settle_alone(vote::Ballot::new(words, scores))
        })
    }

    /// For each word of `text`, the network's probability of each tag, before the batch votes.
    pub fn probabilities(&self, text: &str) -> Vec<tags::Scores> {
        let of_words = |_: &[_], scores: &mut [tags::Scores]| {
            scores.iter().map(tags::probabilities).collect::<Vec<_>>()
        };
        reader::read(&[text], &self.network, &crate::Unwatched, of_words)
            .unwrap_or_default()
            .concat()
    }
}

/// The versions of the tokenizer and the pack that the built-in weights were trained with.
pub fn trained_with() -> [Option<String>; 2] {
    ["tokenizer", "pack"].map(Weights::trained_with)
}
