//! Finds every use of a batch's proposed phrases, in any letter case.

use std::ops::Range;

use foldhash::HashMap;
use twiner_knowledge::Key;
use twiner_text::{Mention, Support, TokenKind};

use super::post::Post;
use crate::lists::{Listed, listed};

/// The tagger is sure of a span from this confidence on.
const SURE: f32 = 0.8;
/// An untagged use came near from this probability on.
const POSSIBLE: f32 = 0.15;

/// One use of a phrase in a post.
pub struct Use {
    pub words: Range<usize>,
    /// The phrase's number in [`Phrases`].
    pub phrase: usize,
    pub support: Support,
    /// The tagger's mention, if it took exactly these words.
    pub mention: Option<Mention>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    phrase: Option<u32>,
    has_longer: bool,
}

/// A trie of phrases over the keys of their words.
#[derive(Default)]
pub struct Phrases {
    nodes: HashMap<Key, Node>,
    count: u32,
}

impl Phrases {
    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn add(&mut self, words: impl IntoIterator<Item = Key>) {
        let mut words = words.into_iter();
        let Some(mut key) = words.next() else { return };
        for word in words {
            self.nodes.entry(key).or_default().has_longer = true;
            key = key.then(word);
        }
        let node = self.nodes.entry(key).or_default();
        if node.phrase.is_none() {
            node.phrase = Some(self.count);
            self.count += 1;
        }
    }

    /// The uses in a post, by their start and then shortest first. They may overlap.
    pub fn uses_in(&self, post: &Post) -> Vec<Use> {
        let mut uses = Vec::new();
        for start in 0..post.words.len() {
            let mut key = post.words[start].key;
            let mut end = start + 1;
            while let Some(node) = self.nodes.get(&key) {
                if let Some(phrase) = node.phrase {
                    uses.extend(classify(post, start..end, phrase as usize));
                }
                if !node.has_longer || end == post.words.len() {
                    break;
                }
                key = key.then(post.words[end].key);
                end += 1;
            }
        }
        uses
    }
}

/// `None` for a use that could never count.
fn classify(post: &Post, words: Range<usize>, phrase: usize) -> Option<Use> {
    let tagged = post.tagged_in(&words);
    if let [only] = tagged
        && only.words == words
    {
        let is_sure = only.mention.confidence >= SURE;
        let support = if is_sure { Support::Sure } else { Support::Doubtful };
        return Some(Use { words, phrase, support, mention: Some(only.mention) });
    }
    let is_barred_word = words.len() == 1
        && post.words[words.start].kind != TokenKind::Hashtag
        && (post.words[words.start].kind != TokenKind::Word || !post.may_be_name(words.start));
    if is_barred_word || post.breaks_line(&words) {
        return None;
    }
    let support = match tagged {
        [] if post.chance(&words) >= POSSIBLE => Support::Possible,
        [] if post.is_mid_sentence(words.start) => Support::PassedMidSentence,
        [] => Support::PassedElsewhere,
        [only] if holds(&only.words, &words) => Support::Inside,
        // A title before a name is no part of it.
        _ if listed(post.words[words.start].key) == Some(Listed::Honorific) => return None,
        _ if tagged.iter().all(|tagged| holds(&words, &tagged.words)) => Support::Around,
        _ => return None,
    };
    Some(Use { words, phrase, support, mention: None })
}

/// Whether `outer` has all the words of `inner`.
pub fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
