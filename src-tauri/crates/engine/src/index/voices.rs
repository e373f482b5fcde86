//! How much each post of a day counts toward what is rising: its *voice*, from 0 to 1.

use foldhash::HashMap;
use twiner_text::PostFacts;

/// An account has at most this many times the voice of the day's middle account.
const MOST_TIMES_THE_MEDIAN: u32 = 3;
/// Among fewer accounts, the one that is busy has the day's news.
const FEWEST_ACCOUNTS_TO_LIMIT: usize = 10;

/// The voice of each of a day's posts. The n-th copy of a text has 1/n, and the posts of a very
/// busy account share what that account is allowed.
pub fn voices(posts: &[PostFacts]) -> Vec<f32> {
    let mut posts_by_author = HashMap::<u64, u32>::default();
    for post in posts.iter().filter(|post| post.author != 0) {
        *posts_by_author.entry(post.author).or_default() += 1;
    }
    let allowed = if posts_by_author.len() < FEWEST_ACCOUNTS_TO_LIMIT {
        u32::MAX
    } else {
        MOST_TIMES_THE_MEDIAN * median(posts_by_author.values().copied().collect())
    };

    let mut copies_by_text = HashMap::<u32, u32>::default();
    let mut voices = Vec::with_capacity(posts.len());
    for post in posts {
        let copies = copies_by_text.entry(post.text).or_default();
        *copies += 1;
        let author_share = match posts_by_author.get(&post.author) {
            Some(&own) if own > allowed => allowed as f32 / own as f32,
            _ => 1.0,
        };
        voices.push(author_share / *copies as f32);
    }
    voices
}

/// The greater of the two middle values, or 0 if there is none.
fn median(mut values: Vec<u32>) -> u32 {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
