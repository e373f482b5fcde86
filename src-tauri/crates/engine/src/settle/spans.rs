//! Mends the spans that the tagger cut wrongly, by what it made of the rest of the batch.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::{Key, Known, Pack};
use twiner_text::{Casing, Mention, TokenKind};

use super::post::{Post, Tagged};

/// Both halves of a span must be tagged on their own this many times as often as the whole is.
const HALVES_TIMES_WHOLE: u32 = 3;
/// What may stand between two names that were read as one.
const CONNECTORS: [&str; 7] = ["and", "&", "&amp;", ",", "/", "vs", "v"];

/// Parts names that stand side by side, and drops the first half of a word that follows a name.
pub fn mend_spans(posts: &mut [Post], pack: &Pack) {
    let mut tagged = HashMap::<Key, u32>::default();
    for post in posts.iter() {
        for name in &post.tagged {
            *tagged.entry(post.key(&name.words)).or_default() += 1;
        }
    }
    let mender = Mender { tagged, pack };
    posts.par_iter_mut().for_each(|post| {
        let mut mended = Vec::with_capacity(post.tagged.len());
        for name in &post.tagged {
            let mut rest = without_cut_word(post, name.words.clone());
            while let Some((first, second)) = mender.halves(post, &rest) {
                mended.push(part(post, name, first));
                rest = second;
            }
            mended.push(part(post, name, rest));
        }
        post.tagged = mended;
    });
}

fn part(post: &Post, whole: &Tagged, words: Range<usize>) -> Tagged {
    Tagged { mention: Mention { span: post.span(&words), ..whole.mention }, words }
}

/// "Acme News co" of "Acme News co-host" is "Acme News".
fn without_cut_word(post: &Post, words: Range<usize>) -> Range<usize> {
    let [first, .., last] = &post.words[words.clone()] else { return words };
    let is_cut = first.casing.has_capital()
        && last.casing == Casing::Lower
        && post.is_joining_hyphen(words.end)
        && post.words[words.end - 2].kind != TokenKind::Punctuation;
    words.start..words.end - usize::from(is_cut)
}

struct Mender<'a> {
    /// How often the tagger took each phrase.
    tagged: HashMap<Key, u32>,
    pack: &'a Pack,
}

impl Mender<'_> {
    /// The first name and the rest, if these words are more than one name.
    fn halves(&self, post: &Post, words: &Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
        for end in words.start + 1..words.end {
            let has_connector = end + 1 < words.end
                && CONNECTORS.iter().any(|word| word.eq_ignore_ascii_case(post.typed(end)));
            let first = words.start..end;
            let second = end + usize::from(has_connector)..words.end;
            let are_hashtags = post.words[end - 1].kind == TokenKind::Hashtag
                && post.words[second.start].kind == TokenKind::Hashtag;
            let needed = HALVES_TIMES_WHOLE * self.times_tagged(post, words).max(1);
            let are_names = self.times_tagged(post, &first) >= needed
                && self.times_tagged(post, &second) >= needed;
            if are_hashtags || are_names {
                return (!self.is_known(post, words)).then_some((first, second));
            }
        }
        None
    }

    fn times_tagged(&self, post: &Post, words: &Range<usize>) -> u32 {
        self.tagged.get(&post.key(words)).copied().unwrap_or(0)
    }

    fn is_known(&self, post: &Post, words: &Range<usize>) -> bool {
        self.pack.is_title(post.key(words)) || Known::find(post.span(words).of(post.text)).is_some()
    }
}
