//! Step 3: the sentences that hold a candidate.

use twiner_knowledge::Key;
use twiner_text::{ByteSpan, Document, TokenKind};

use crate::{
    monitor::Monitor,
    recogniser::RecogniserError,
    words::{Word, read_words},
};

/// The paper reads ten results, and the next ten if none of them has the candidate.
pub const PAGE_DOCUMENTS: usize = 10;
/// So that one long page cannot outvote the others.
const SENTENCES_PER_DOCUMENT: usize = 3;
/// Longer "sentences" are lists and menus.
const LONGEST_SENTENCE_BYTES: usize = 1_000;
/// A sentence with this many of a post's opening words in a row is that post.
const OPENING_WORDS: usize = 8;

/// Somewhere that well-formed sentences can be searched for.
pub trait Sentences: Sync {
    /// A page of at most [`PAGE_DOCUMENTS`] results for a phrase, counted from 0. `None` if the
    /// search has no results there. The documents need hold only their [`useful`] sentences.
    fn documents(
        &self,
        phrase: &str,
        page: u32,
        monitor: &dyn Monitor,
    ) -> Result<Option<Vec<Document>>, RecogniserError>;

    /// Changes whenever the same question would get another answer.
    fn version(&self) -> String;

    /// Where the sentences come from, in words.
    fn description(&self) -> String;
}

/// The first few of `sentences` that hold `phrase` exactly, letter case and accents aside.
pub fn useful<'a>(sentences: impl IntoIterator<Item = &'a str>, phrase: &str) -> Vec<String> {
    let phrase = read_words(phrase);
    let holding = sentences.into_iter().filter(|sentence| {
        sentence.len() <= LONGEST_SENTENCE_BYTES && find(&read_words(sentence), &phrase).is_some()
    });
    holding.take(SENTENCES_PER_DOCUMENT).map(str::to_owned).collect()
}

/// Where `phrase` stands: with a capital if it can be, since "Apple" may be beside "apple".
pub(super) fn find(sentence: &[Word], phrase: &[Word]) -> Option<ByteSpan> {
    let runs = sentence
        .windows(phrase.len().max(1))
        .filter(|run| run.iter().map(|word| word.key).eq(phrase.iter().map(|word| word.key)));
    runs.min_by_key(|run| !run[0].casing.has_capital())
        .map(|run| run[0].span.through(run[run.len() - 1].span))
}

/// A text's words, without the signs, links and handles in which its copies differ.
pub(super) fn wording(words: &[Word]) -> Vec<Key> {
    let plain = words.iter().filter(|word| {
        matches!(word.kind, TokenKind::Word | TokenKind::Number | TokenKind::Hashtag)
    });
    plain.map(|word| word.key).collect()
}

/// Both are [`wording`]s.
pub(super) fn quotes(sentence: &[Key], post: &[Key]) -> bool {
    post.get(..OPENING_WORDS).map_or(sentence == post, |opening| {
        sentence.windows(OPENING_WORDS).any(|run| run == opening)
    })
}
