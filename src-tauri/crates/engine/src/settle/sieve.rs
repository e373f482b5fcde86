//! Decides which of a batch's uses are worth storing. Most uses of common words are not.

use twiner_knowledge::Pack;
use twiner_text::{Support, TokenKind};

use super::{
    post::Post,
    search::{Use, holds},
};

/// A phrase that the tagger never took needs one more use for each this many posts in the batch.
const POSTS_PER_NEEDED_USE: usize = 4000;
/// Lower-case uses of a common word are kept if this share of its uses were tagged.
const TAGGED_FOR_LOWER_CASE: f32 = 0.12;
/// They are also kept if this share of its uses in mid-sentence were capitalised.
const CAPITALISED_FOR_LOWER_CASE: f32 = 0.5;
/// Capitalised uses are kept from this share on.
const CAPITALISED_FOR_CAPITALS: f32 = 0.15;
/// A word with a lower log10 probability is not common.
const RARE_WORD: f64 = -5.5;
/// A name inside another is kept if it was tagged this many times as often.
const INNER_TIMES_OUTER: u32 = 3;

/// How a batch uses one phrase outside longer names.
#[derive(Clone, Copy, Default)]
struct PhraseCounts {
    uses: u32,
    tagged: u32,
    mid_sentence: u32,
    capitalised: u32,
    is_rare: bool,
}

impl PhraseCounts {
    fn capitalised_share(&self) -> f32 {
        self.capitalised as f32 / self.mid_sentence.max(1) as f32
    }
}

/// How often a batch of `posts` posts must use a phrase that the tagger never took.
pub fn needed_uses(posts: usize) -> u32 {
    1 + (posts / POSTS_PER_NEEDED_USE) as u32
}

pub struct Sieve {
    phrases: Vec<PhraseCounts>,
    needed_uses: u32,
}

impl Sieve {
    /// `uses` has those of each post, of `phrases` phrases in all.
    pub fn new(posts: &[Post], uses: &[Vec<Use>], phrases: usize, pack: &Pack) -> Self {
        let mut phrases = vec![PhraseCounts::default(); phrases];
        for (post, uses) in posts.iter().zip(uses) {
            for found in uses.iter().filter(|found| found.support != Support::Inside) {
                let counts = &mut phrases[found.phrase];
                if counts.uses == 0 {
                    counts.is_rare = is_rare(post, found, pack);
                }
                counts.uses += 1;
                counts.tagged += u32::from(found.support.is_tagged());
                if !is_hashtag(post, found) && post.is_mid_sentence(found.words.start) {
                    counts.mid_sentence += 1;
                    counts.capitalised += u32::from(is_capitalised(post, found));
                }
            }
        }
        Self { phrases, needed_uses: needed_uses(posts.len()) }
    }

    /// Marks the untagged uses within a phrase that was tagged elsewhere: "island" in "love island".
    pub fn mark_inner_uses(&self, uses: &mut [Use]) {
        for outer in 0..uses.len() {
            let words = uses[outer].words.clone();
            let is_known_name = self.phrases[uses[outer].phrase].tagged > 0;
            if words.len() == 1 || uses[outer].support.is_tagged() || !is_known_name {
                continue;
            }
            let first = uses.partition_point(|other| other.words.start < words.start);
            for inner in uses[first..].iter_mut().take_while(|inner| inner.words.start < words.end)
            {
                if inner.words != words && holds(&words, &inner.words) && inner.mention.is_none() {
                    inner.support = Support::Inside;
                }
            }
        }
    }

    /// Whether `found`, which is one of the post's `uses`, has a fair chance to count.
    pub fn keeps(&self, post: &Post, found: &Use, uses: &[Use]) -> bool {
        let counts = &self.phrases[found.phrase];
        match found.support {
            support if support.is_tagged() => true,
            Support::Inside => self.outweighs_outer(post, found, uses),
            Support::Around if counts.tagged == 0 && counts.uses == 1 => false,
            _ if counts.tagged == 0 && counts.uses < self.needed_uses => false,
            Support::Possible => true,
            _ if is_hashtag(post, found) || counts.is_rare => true,
            _ if counts.tagged as f32 >= TAGGED_FOR_LOWER_CASE * counts.uses as f32 => true,
            _ if is_capitalised(post, found) => {
                counts.capitalised_share() >= CAPITALISED_FOR_CAPITALS
            }
            _ => counts.capitalised_share() >= CAPITALISED_FOR_LOWER_CASE,
        }
    }

    fn outweighs_outer(&self, post: &Post, inner: &Use, uses: &[Use]) -> bool {
        let tagged = self.phrases[inner.phrase].tagged;
        let Some(outer) = post.tagged_in(&inner.words).first() else { return tagged > 0 };
        let first = uses.partition_point(|other| other.words.start < outer.words.start);
        let outer = uses[first..].iter().find(|other| other.words == outer.words);
        outer.is_some_and(|outer| {
            outer.support == Support::Doubtful && tagged > 0
                || tagged >= INNER_TIMES_OUTER * self.phrases[outer.phrase].tagged
        })
    }
}

fn is_hashtag(post: &Post, found: &Use) -> bool {
    found.words.len() == 1 && post.words[found.words.start].kind == TokenKind::Hashtag
}

fn is_capitalised(post: &Post, found: &Use) -> bool {
    post.words[found.words.start].casing.has_capital()
}

/// Only a single word can be rare: most phrases are unknown to the pack.
fn is_rare(post: &Post, found: &Use, pack: &Pack) -> bool {
    found.words.len() == 1
        && pack
            .word(post.words[found.words.start].key)
            .is_none_or(|word| word.log10_probability < RARE_WORD)
}
