//! A post as the tagger read it, with what its capitals tell.

use std::ops::Range;

use twiner_knowledge::Key;
use twiner_text::{ByteSpan, Casing, Mention, TokenKind};

use crate::{
    lists::{Listed, listed},
    words::Word,
};

/// A word that the tagger gives this probability is worth a second look.
pub const WORTH_A_LOOK: f32 = 0.03;
/// In a post with a higher share of capitalised words, a capital tells nothing.
const MOST_CAPITALISED: f32 = 0.75;

/// What the tagger made of one post.
#[derive(Debug, Default)]
pub struct Reading {
    /// All its tokens.
    pub words: Vec<Word>,
    /// For each word, the probability that it is in a name.
    pub chances: Vec<f32>,
    /// In order, and never overlapping.
    pub mentions: Vec<Mention>,
}

/// A span that the tagger took, as a range of words.
pub struct Tagged {
    pub words: Range<usize>,
    pub mention: Mention,
}

pub struct Post<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    pub chances: Vec<f32>,
    pub tagged: Vec<Tagged>,
    has_ordinary_capitals: bool,
}

impl<'a> Post<'a> {
    pub fn new(text: &'a str, reading: Reading) -> Self {
        let Reading { words, chances, mentions } = reading;
        let mut tagged = Vec::with_capacity(mentions.len());
        for mention in mentions {
            let start = words.partition_point(|word| word.span.start < mention.span.start);
            let end = words.partition_point(|word| word.span.start < mention.span.end);
            tagged.push(Tagged { words: start..end, mention });
        }
        let has_ordinary_capitals = has_ordinary_capitals(&words);
        Self { text, words, chances, tagged, has_ordinary_capitals }
    }

    pub fn span(&self, words: &Range<usize>) -> ByteSpan {
        self.words[words.start].span.through(self.words[words.end - 1].span)
    }

    pub fn typed(&self, at: usize) -> &'a str {
        self.words[at].span.of(self.text)
    }

    /// The key of a run of words, which ignores case and the `#` of a hashtag.
    pub fn key(&self, words: &Range<usize>) -> Key {
        let rest = &self.words[words.start + 1..words.end];
        rest.iter().fold(self.words[words.start].key, |key, word| key.then(word.key))
    }

    /// The tagger's probability for the least likely of these words.
    pub fn chance(&self, words: &Range<usize>) -> f32 {
        self.chances[words.clone()].iter().copied().fold(1.0, f32::min)
    }

    /// The tagged spans that share a word with `words`.
    pub fn tagged_in(&self, words: &Range<usize>) -> &[Tagged] {
        let first = self.tagged.partition_point(|tagged| tagged.words.end <= words.start);
        let end = self.tagged.partition_point(|tagged| tagged.words.start < words.end);
        &self.tagged[first..end]
    }

    /// Whether a capital on this word, or its lack, tells something.
    pub fn is_mid_sentence(&self, at: usize) -> bool {
        self.has_ordinary_capitals && !self.starts_sentence(at)
    }

    fn starts_sentence(&self, at: usize) -> bool {
        let Some(before) = at.checked_sub(1) else { return true };
        let gap =
            &self.text[self.words[before].span.end as usize..self.words[at].span.start as usize];
        let continues = match self.words[before].kind {
            TokenKind::Word | TokenKind::Number | TokenKind::Possessive => true,
            TokenKind::Punctuation => matches!(self.typed(before), "," | "&" | "&amp;" | "/"),
            _ => false,
        };
        !continues || gap.contains('\n')
    }

    /// Whether a word that the tagger did not take could be a name or one of its ends.
    pub fn may_be_name(&self, at: usize) -> bool {
        let word = &self.words[at];
        let is_one_letter = self.typed(at).chars().nth(1).is_none();
        match listed(word.key) {
            _ if is_one_letter => false,
            None => true,
            // "US" and "WHO" are also names, and so is "Ty".
            Some(Listed::StopWord) => {
                word.casing == Casing::Upper && self.chances[at] >= WORTH_A_LOOK
            }
            Some(Listed::Slang) => self.chances[at] >= WORTH_A_LOOK,
            Some(_) => false,
        }
    }

    /// Whether this token is a hyphen that joins the two beside it.
    pub fn is_joining_hyphen(&self, at: usize) -> bool {
        at > 0
            && at + 1 < self.words.len()
            && self.typed(at) == "-"
            && self.words[at - 1].span.end == self.words[at].span.start
            && self.words[at].span.end == self.words[at + 1].span.start
    }

    /// Whether a line ends within these words.
    pub fn breaks_line(&self, words: &Range<usize>) -> bool {
        words.len() > 1 && self.span(words).of(self.text).contains('\n')
    }
}

/// Whether a post has capitals, and lower-case words for them to stand out from. A headline
/// leaves only its stop words in lower case.
fn has_ordinary_capitals(words: &[Word]) -> bool {
    let mut capitalised = 0.0;
    let mut lower_case = 0.0;
    for word in words.iter().filter(|word| word.kind == TokenKind::Word) {
        if word.casing.has_capital() {
            capitalised += 1.0;
        } else if word.casing == Casing::Lower && listed(word.key) != Some(Listed::StopWord) {
            lower_case += 1.0;
        }
    }
    capitalised > 0.0 && capitalised <= MOST_CAPITALISED * (capitalised + lower_case)
}
