//! Reads a post as the words that segments are made of.

use twiner_knowledge::{Key, WordStats};
use twiner_text::{Casing, TokenKind};

use super::GlobalContext;
use crate::{
    lists::{Listed, listed},
    words::{Word, read_words},
};

const UNSEEN_WORD_LOG10: f64 = -9.0;
/// The lists are English. In another language, words this common are its stop words.
const STOP_WORD_LOG10: f64 = -3.0;

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub word: Word,
    pub listed: Option<Listed>,
    pub stats: Option<WordStats>,
    /// A stop word, hyphen, `&` or `'s`, which may stand only inside a title.
    pub is_glue: bool,
    /// Punctuation, a link or the like stands between this term and the one before.
    pub follows_boundary: bool,
    pub starts_sentence: bool,
}

impl Term {
    fn new(word: Word, context: &impl GlobalContext) -> Self {
        let stats = context.word(word.key);
        let in_english = listed(word.key);
        let listed = match stats {
            _ if context.is_english() => in_english,
            Some(stats) if stats.log10_probability > STOP_WORD_LOG10 && stats.capitalised < 0.5 => {
                Some(Listed::StopWord)
            }
            _ => in_english.filter(|&list| list == Listed::Slang),
        };
        Self {
            word,
            listed,
            stats,
            is_glue: false,
            follows_boundary: false,
            starts_sentence: false,
        }
    }

    pub fn log10_probability(&self) -> f64 {
        self.stats.map_or(UNSEEN_WORD_LOG10, |stats| stats.log10_probability)
    }
}

/// As published: stop words and signs are deleted, the gaps close, and hashtags are words.
pub fn published_terms(text: &str, context: &impl GlobalContext) -> Vec<Term> {
    let term = |word: Word| match word.kind {
        TokenKind::Word | TokenKind::Number => {
            Some(Term::new(word, context)).filter(|term| term.listed != Some(Listed::StopWord))
        }
        TokenKind::Hashtag => {
            Some(Term::new(Word { key: word.key.then(word.key), ..word }, context))
        }
        _ => None,
    };
    read_words(text).into_iter().filter_map(term).collect()
}

/// The default: signs, links, handles and hashtags are boundaries, and stop words stay.
pub fn bounded_terms(text: &str, words: &[Word], context: &impl GlobalContext) -> Vec<Term> {
    let mut terms = Vec::with_capacity(words.len());
    let mut follows_boundary = true;
    let mut starts_sentence = true;
    let retweet = Key::word("rt");
    for &word in words {
        let typed = word.span.of(text);
        let is_sign = matches!(typed, "-" | "&" | "&amp;") || word.kind == TokenKind::Possessive;
        if is_sign || matches!(word.kind, TokenKind::Word | TokenKind::Number) {
            let term = Term::new(word, context);
            let is_glue = is_sign || (term.listed == Some(Listed::StopWord) && !is_acronym(&term));
            terms.push(Term { is_glue, follows_boundary, starts_sentence, ..term });
            follows_boundary = false;
            starts_sentence = typed == "-" || word.key == retweet;
        } else {
            follows_boundary = true;
            let keeps_state = matches!(word.kind, TokenKind::Handle | TokenKind::Hashtag);
            starts_sentence = if keeps_state { starts_sentence } else { typed != "," };
        }
    }
    terms
}

/// "US" in capitals is no stop word.
fn is_acronym(term: &Term) -> bool {
    term.word.casing == Casing::Upper && term.stats.is_some_and(|stats| stats.all_capitals > 0.1)
}
