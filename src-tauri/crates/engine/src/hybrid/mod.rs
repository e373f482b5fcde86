//! The `hybrid` method: a small trained tagger that reads the knowledge pack, and then lets the
//! batch vote. `docs/model.md` describes it.

pub mod features;
mod layers;
mod network;
mod reader;
mod tags;
mod vote;
mod weights;

use std::sync::LazyLock;

use network::Network;
use twiner_text::Mention;
use weights::Weights;

use crate::{Cancelled, Monitor, PART_POSTS};

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(&Weights::built_in()));

pub fn tag(texts: &[&str], monitor: &dyn Monitor) -> Result<Vec<Vec<Mention>>, Cancelled> {
    let mut mentions = Vec::with_capacity(texts.len());
    // Equal parts, so that the last one is not left with too few posts to vote.
    for part in texts.chunks(texts.len().div_ceil(texts.len().div_ceil(PART_POSTS).max(1)).max(1)) {
        mentions.extend(vote::settle(reader::read(part, &NETWORK, monitor, vote::Ballot::new)?));
    }
    Ok(mentions)
}

/// For each word of `text`, the network's probability of each tag, before the batch votes.
pub fn tag_probabilities(text: &str) -> Vec<tags::Scores> {
    let read = reader::read(&[text], &NETWORK, &crate::Unwatched, |_, scores| {
        scores.iter().map(tags::probabilities).collect::<Vec<_>>()
    });
    read.unwrap_or_default().concat()
}

pub fn model_fingerprint() -> u64 {
    NETWORK.fingerprint
}

/// The versions of the tokenizer and the pack that the built-in weights were trained with.
pub fn trained_with() -> [Option<String>; 2] {
    ["tokenizer", "pack"].map(Weights::trained_with)
}
