//! Choosing posts by lot. A post's lot is a hash of it and a seed, so the same posts and seed always
//! give the same choice, in whatever order they come.

use std::collections::BTreeMap;

use twiner_knowledge::Key;
use twiner_text::{Post, fold};

/// The share of a split that is for training, as in the 2012 paper's section 5.2.
const TRAINING_PERCENT: usize = 60;

/// Keeps the posts with the lowest lots among those that it is offered.
pub struct Sampler {
    size: usize,
    seed: u32,
    allows_duplicates: bool,
    /// By rank, and then by lot.
    chosen: BTreeMap<(u8, Key), Post>,
}

impl Sampler {
    /// Unless it `allows_duplicates`, only the earliest copy of a text can be chosen.
    pub fn new(size: usize, seed: u32, allows_duplicates: bool) -> Self {
        Self { size, seed, allows_duplicates, chosen: BTreeMap::new() }
    }

    /// A post of a lower `rank` is chosen first, and lots decide within a rank. A random sample
    /// gives every post the same rank.
    pub fn offer(&mut self, post: Post, rank: u8) {
        let lot = if self.allows_duplicates {
            lot(&post.key, self.seed)
        } else {
            lot(&without_links(&post.text), self.seed)
        };
        let copy = self.chosen.get(&(rank, lot));
        if copy.is_none_or(|copy| (post.time, &post.key) < (copy.time, &copy.key)) {
            self.chosen.insert((rank, lot), post);
        }
        if self.chosen.len() > self.size {
            self.chosen.pop_last();
        }
    }

    /// The sample, in order of rank and lot.
    pub fn into_posts(self) -> Vec<Post> {
        self.chosen.into_values().collect()
    }
}

/// For each text, whether it is for training, and not for testing. Copies of a text fall on the
/// same side, so that nothing is tested on what it was trained on.
pub fn split_for_training(texts: &[&str], seed: u32) -> Vec<bool> {
    let lots: Vec<_> = texts.iter().map(|text| lot(text, seed)).collect();
    let mut sorted = lots.clone();
    sorted.sort_unstable();
    let Some(first_for_testing) = sorted.get(texts.len() * TRAINING_PERCENT / 100) else {
        return Vec::new();
    };
    lots.iter().map(|lot| lot < first_for_testing).collect()
}

fn lot(identity: &str, seed: u32) -> Key {
    Key::word(identity).then(Key(seed.into()))
}

/// Copies of a post often differ only in their short links.
fn without_links(text: &str) -> String {
    text.split_whitespace().filter(|word| !word.starts_with("http")).map(fold).collect()
}
