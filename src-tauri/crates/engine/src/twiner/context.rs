//! The paper's global context: what the web and Wikipedia say about a phrase.

use twiner_knowledge::{Key, Pack, WordStats};

/// A pack holds rounded values. The worked example supplies exact ones through this trait.
pub trait GlobalContext: Sync {
    fn word(&self, word: Key) -> Option<WordStats>;
    /// The log10 probability of a phrase of several words.
    fn ngram(&self, phrase: Key) -> Option<f64>;
    fn is_title(&self, phrase: Key) -> bool;
    /// The true Q(s), or `None` from a context that has it for no phrase.
    fn anchor_probability(&self, phrase: Key) -> Option<f64>;

    fn is_english(&self) -> bool {
        true
    }
}

impl GlobalContext for Pack {
    fn word(&self, word: Key) -> Option<WordStats> {
        self.word(word)
    }

    fn ngram(&self, phrase: Key) -> Option<f64> {
        self.ngram(phrase)
    }

    fn is_title(&self, phrase: Key) -> bool {
        self.is_title(phrase)
    }

    fn anchor_probability(&self, phrase: Key) -> Option<f64> {
        self.has_anchor_probabilities().then(|| self.anchor_probability(phrase))
    }

    fn is_english(&self) -> bool {
        self.language() == "en"
    }
}
