//! What an analysis notes about the phrases that may be names, so that they can be judged later.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// What the tagger made of one use of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Support {
    /// Tagged with confidence.
    Sure,
    /// Tagged, but only just.
    Doubtful,
    /// Not tagged, though it came near.
    Possible,
    /// Not tagged, in a place where a capital letter or its lack tells something.
    PassedMidSentence,
    /// Not tagged, at the start of a sentence or in a post without ordinary capitals.
    PassedElsewhere,
    /// Not tagged, but it holds a shorter span that was.
    Around,
    /// Part of a longer name. It can count only where that one does not.
    Inside,
}

impl Support {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] = [
        Self::Sure,
        Self::Doubtful,
        Self::Possible,
        Self::PassedMidSentence,
        Self::PassedElsewhere,
        Self::Around,
        Self::Inside,
    ];

    /// Whether the tagger took this use for a name.
    pub fn is_tagged(self) -> bool {
        matches!(self, Self::Sure | Self::Doubtful)
    }
}

/// Counts over the uses of one spelling. Uses between the same two words are one *context*, so
/// that copies of a post weigh no more than the post. Batches add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// All uses outside longer names, copies included.
    pub uses: u32,
    /// Uses as the first word of a longer name that was tagged.
    pub starts_name: u32,
    /// The contexts of `uses`. The fields below count contexts.
    pub contexts: u32,
    /// Taken for a name by the tagger.
    pub tagged: u32,
    /// Tagged, or [`Support::Possible`].
    pub nearly_tagged: u32,
    /// Where a capital letter or its lack tells something. For a hashtag: inside a sentence.
    pub mid_sentence: u32,
    /// After "the".
    pub after_the: u32,
    /// After "a", "my", "this" or the like, as a common noun is.
    pub after_determiner: u32,
    /// Before "'s", "is", "has" or the like, as a subject is.
    pub as_subject: u32,
    /// Beside a capitalised word or a hyphen, as a part of something longer is.
    pub joined: u32,
    /// In a batch that also mentions an account of this name.
    pub with_account: u32,
    /// Of a phrase that the user's labels mostly mark as a name.
    pub labelled_name: u32,
    /// Of a phrase that the user's labels mostly leave unmarked.
    pub labelled_other: u32,
}

impl Evidence {
    /// Adds the counts of `other`.
    pub fn add(&mut self, other: &Self) {
        self.combine(other, u32::wrapping_add);
    }

    /// Takes back counts that were added.
    pub fn remove(&mut self, other: &Self) {
        self.combine(other, u32::wrapping_sub);
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(u32, u32) -> u32) {
        self.uses = operation(self.uses, other.uses);
        self.starts_name = operation(self.starts_name, other.starts_name);
        self.contexts = operation(self.contexts, other.contexts);
        self.tagged = operation(self.tagged, other.tagged);
        self.nearly_tagged = operation(self.nearly_tagged, other.nearly_tagged);
        self.mid_sentence = operation(self.mid_sentence, other.mid_sentence);
        self.after_the = operation(self.after_the, other.after_the);
        self.after_determiner = operation(self.after_determiner, other.after_determiner);
        self.as_subject = operation(self.as_subject, other.as_subject);
        self.joined = operation(self.joined, other.joined);
        self.with_account = operation(self.with_account, other.with_account);
        self.labelled_name = operation(self.labelled_name, other.labelled_name);
        self.labelled_other = operation(self.labelled_other, other.labelled_other);
    }
}

impl<'a> Sum<&'a Self> for Evidence {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.add(part);
        }
        total
    }
}
