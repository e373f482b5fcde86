//! Gathers a batch's candidates and their evidence. It reads nothing but that batch.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use rayon::prelude::*;
use twiner_knowledge::{Key, Pack};
use twiner_text::{Evidence, Mention, Support, TokenKind};

use super::{
    post::{Post, Reading},
    proposals::{propose_names, propose_others},
    search::{Phrases, Use},
    sieve::{Sieve, needed_uses},
    signs::{context, evidence_of, starts_name},
    spans::mend_spans,
};
use crate::words::squeezed;

/// The least confidence of a use that only the rest of the collection shows to be a name.
const SETTLED_CONFIDENCE: f32 = 0.5;

/// Spellings as typed, in order of their first use, with their evidence.
pub type Spellings = IndexMap<String, Evidence, foldhash::fast::RandomState>;

/// A place in a post that may be a mention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// What it is if it counts. It has a type only if it was tagged.
    pub mention: Mention,
    /// An index into [`Candidates::spellings`].
    pub spelling: u32,
    /// What the tagger made of it.
    pub support: Support,
}

/// Everything in a batch that may be a name.
#[derive(Debug, Default, PartialEq)]
pub struct Candidates {
    /// For each post, in order of their spans. They may overlap.
    pub of_posts: Vec<Vec<Candidate>>,
    /// Some have evidence alone: their uses are too common and too unlikely to keep.
    pub spellings: Spellings,
}

impl Candidates {
    /// `labelled` says whether the user's labels take a phrase for a name, if they have met it.
    pub fn gather(
        texts: &[&str],
        readings: Vec<Reading>,
        pack: &Pack,
        labelled: impl Fn(Key) -> Option<bool>,
    ) -> Self {
        let mut posts: Vec<_> = texts
            .par_iter()
            .zip(readings)
            .map(|(text, reading)| Post::new(text, reading))
            .collect();
        mend_spans(&mut posts, pack);
        let phrases = propose(&posts, pack);
        let mut uses: Vec<_> = posts.par_iter().map(|post| phrases.uses_in(post)).collect();
        let sieve = Sieve::new(&posts, &uses, phrases.count(), pack);
        let mut has_kept_use = vec![false; phrases.count()];
        let mut kept = Vec::new();
        for (post, uses) in posts.iter().zip(&mut uses) {
            sieve.mark_inner_uses(uses);
            for found in uses.iter() {
                let is_kept = sieve.keeps(post, found, uses);
                has_kept_use[found.phrase] |= is_kept;
                kept.push(is_kept);
            }
        }

        let mut notes = Notes::default();
        let mut kept = kept.into_iter();
        let mut of_posts = Vec::with_capacity(posts.len());
        for (post, uses) in posts.iter().zip(&uses) {
            let mut candidates = Vec::new();
            for (found, is_kept) in uses.iter().zip(&mut kept) {
                let tells = found.support != Support::Inside || starts_name(post, found);
                let is_evidence = tells && has_kept_use[found.phrase];
                if is_kept || is_evidence {
                    let spelling = notes.note(post, found);
                    if is_kept {
                        candidates.push(candidate(post, found, spelling));
                    }
                }
            }
            of_posts.push(candidates);
        }
        Self { of_posts, spellings: notes.finish(&account_names(&posts), labelled) }
    }

    /// Adds the candidates of the posts that follow these, and sums the evidence of a spelling.
    pub fn append(&mut self, mut later: Self) {
        if self.of_posts.is_empty() {
            *self = later;
            return;
        }
        let mut numbers = Vec::with_capacity(later.spellings.len());
        for (typed, evidence) in later.spellings {
            let entry = self.spellings.entry(typed);
            numbers.push(entry.index() as u32);
            entry.or_default().add(&evidence);
        }
        for candidate in later.of_posts.iter_mut().flatten() {
            candidate.spelling = numbers[candidate.spelling as usize];
        }
        self.of_posts.append(&mut later.of_posts);
    }
}

/// In a large batch, a phrase that the tagger never took needs several uses. Some of the posts are
/// then enough to put it forward.
fn propose(posts: &[Post], pack: &Pack) -> Phrases {
    let mut phrases = Phrases::default();
    for post in posts {
        propose_names(post, &mut phrases);
    }
    for post in posts.iter().step_by(needed_uses(posts.len()).div_ceil(2) as usize) {
        propose_others(post, pack, &mut phrases);
    }
    phrases
}

fn candidate(post: &Post, found: &Use, spelling: u32) -> Candidate {
    let mention = found.mention.unwrap_or_else(|| Mention {
        span: post.span(&found.words),
        entity_type: None,
        confidence: post.chance(&found.words).max(SETTLED_CONFIDENCE),
    });
    Candidate { mention, spelling, support: found.support }
}

/// The evidence of each spelling, while it is being counted.
#[derive(Default)]
struct Notes<'a> {
    numbers: HashMap<&'a str, u32>,
    /// Each with the key of its phrase.
    spellings: Vec<(&'a str, Key, Evidence)>,
    contexts: HashSet<(u32, u64)>,
}

impl<'a> Notes<'a> {
    /// Counts a use, and gives its spelling's number.
    fn note(&mut self, post: &Post<'a>, found: &Use) -> u32 {
        let typed = post.span(&found.words).of(post.text);
        let number = *self.numbers.entry(typed).or_insert_with(|| {
            self.spellings.push((typed, post.key(&found.words), Evidence::default()));
            self.spellings.len() as u32 - 1
        });
        let (_, _, evidence) = &mut self.spellings[number as usize];
        if found.support == Support::Inside {
            evidence.starts_name += u32::from(starts_name(post, found));
        } else {
            evidence.uses += 1;
            if self.contexts.insert((number, context(post, &found.words))) {
                evidence.add(&evidence_of(post, found));
            }
        }
        number
    }

    fn finish(
        self,
        accounts: &HashSet<String>,
        labelled: impl Fn(Key) -> Option<bool>,
    ) -> Spellings {
        let mut spellings = Spellings::default();
        spellings.reserve(self.spellings.len());
        for (typed, phrase, mut evidence) in self.spellings {
            if accounts.contains(&squeezed(typed)) {
                evidence.with_account = evidence.contexts;
            }
            match labelled(phrase) {
                Some(true) => evidence.labelled_name = evidence.contexts,
                Some(false) => evidence.labelled_other = evidence.contexts,
                None => {}
            }
            spellings.insert(typed.to_owned(), evidence);
        }
        spellings
    }
}

/// The accounts that the posts mention, as a hashtag would spell them.
fn account_names(posts: &[Post]) -> HashSet<String> {
    let mut handles = HashSet::default();
    for post in posts {
        let words = post.words.iter().filter(|word| word.kind == TokenKind::Handle);
        handles.extend(words.map(|word| word.span.of(post.text)));
    }
    handles.into_iter().map(|handle| squeezed(handle.trim_start_matches(['@', '＠']))).collect()
}
