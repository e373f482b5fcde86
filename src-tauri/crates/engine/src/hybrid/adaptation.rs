//! What the tagger has learnt from a collection's labels.

use twiner_knowledge::Key;

use super::{layers::add, memory::Memory, tags::Scores};
use crate::{
    lists::{Listed, listed},
    words::Word,
};

/// What is added to the tags' scores. The default adds nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adaptation {
    /// For each tag, the weights of both directions' states.
    pub(super) states: Vec<Vec<f32>>,
    pub(super) bias: Scores,
    /// Where the labels take "Canadian" for a name, one such word speaks for all.
    pub(super) nationalities: Option<Scores>,
    pub(super) memory: Memory,
}

impl Adaptation {
    /// Whether the labels mostly mark a phrase as a name. `None` if they have not met it.
    pub(super) fn is_labelled_name(&self, phrase: Key) -> Option<bool> {
        self.memory.is_name(phrase)
    }

    /// Adds what was learnt about particular words to the network's scores for them.
    pub(super) fn recall(&self, words: &[Word], scores: &mut [Scores]) {
        self.memory.recall(words, scores);
        if let Some(change) = &self.nationalities {
            let found = words.iter().zip(scores).filter(|(word, _)| is_nationality(word));
            found.for_each(|(_, scores)| add(scores, change));
        }
    }
}

pub(super) fn is_nationality(word: &Word) -> bool {
    listed(word.key) == Some(Listed::Nationality)
}
