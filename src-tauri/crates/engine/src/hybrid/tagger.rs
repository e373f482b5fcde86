//! The trained tagger: the network, the pack that it reads, and the batch's vote.

use std::sync::{Arc, LazyLock};

use twiner_knowledge::Pack;
use twiner_text::Mention;

use super::{
    adaptation::Adaptation,
    network::Network,
    reader,
    tags::{self, Scores},
    vote,
    weights::Weights,
};
use crate::{
    Cancelled, Monitor, PART_POSTS, Unwatched,
    monitor::Uncounted,
    settle::{Candidates, Judge},
};

/// The trained network, perhaps adapted to a collection's labels.
pub struct Tagger {
    pub(super) network: Network,
    weights_hash: &'static str,
    pack: Arc<Pack>,
    adaptation: Adaptation,
}

impl Tagger {
    /// The built-in weights with the built-in pack, which they were trained with.
    pub fn built_in() -> &'static Arc<Self> {
        static TAGGER: LazyLock<Arc<Tagger>> = LazyLock::new(|| {
            Arc::new(Tagger::new(Pack::built_in().clone(), Adaptation::default()))
        });
        &TAGGER
    }

    /// The built-in weights, changed by `adaptation`, reading `pack`.
    pub fn new(pack: Arc<Pack>, adaptation: Adaptation) -> Self {
        let weights = Weights::built_in();
        let network = Network::new(&weights, &adaptation);
        Self { network, weights_hash: weights.hash(), pack, adaptation }
    }

    /// The pack that it reads.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// Names the weights and the pack.
    pub fn version(&self) -> String {
        format!("tagger {}, pack {:016x}", self.weights_hash, self.pack.checksum())
    }

    /// Each text's mentions, with the names settled over these texts.
    pub fn tag(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        Ok(self.candidates(texts, monitor)?.settle(Judge::built_in()))
    }

    /// Everything in a batch that may be a name, to be settled over a whole collection.
    pub fn candidates(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Candidates, Cancelled> {
        // Equal parts, so that the last one is not left with too few posts to vote.
        let parts = texts.len().div_ceil(PART_POSTS).max(1);
        let mut candidates = Candidates::default();
        for part in texts.chunks(texts.len().div_ceil(parts).max(1)) {
            let ballots =
                reader::read(part, &self.network, &self.pack, monitor, |words, scores| {
                    self.adaptation.recall(words, scores);
                    vote::Ballot::new(words, scores)
                })?;
            let readings = vote::count_votes(ballots, self.adaptation.nationalities.is_some());
            candidates.append(Candidates::gather(part, readings, &self.pack, |phrase| {
                self.adaptation.is_labelled_name(phrase)
            }));
        }
        Ok(candidates)
    }

    /// Each text's mentions, with no vote of the others. It does not advance `monitor`.
    pub fn tag_apart(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Mention>>, Cancelled> {
        reader::read(texts, &self.network, &self.pack, &Uncounted(monitor), |words, scores| {
            vote::mentions_alone(vote::Ballot::new(words, scores))
        })
    }

    /// For each word of `text`, the network's probability of each tag, before the batch votes.
    pub fn probabilities(&self, text: &str) -> Vec<Scores> {
        let read = reader::read(&[text], &self.network, &self.pack, &Unwatched, |_, scores| {
            scores.iter().map(tags::probabilities).collect::<Vec<_>>()
        });
        read.unwrap_or_default().concat()
    }
}

/// The versions of the tokenizer and the pack that the built-in weights were trained with.
pub fn trained_with() -> [Option<String>; 2] {
    ["tokenizer", "pack"].map(Weights::trained_with)
}
