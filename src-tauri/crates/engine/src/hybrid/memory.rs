//! The names that a collection's labels have settled, which other posts then tend to follow.

use foldhash::HashMap;
use twiner_knowledge::Key;
use twiner_text::Mention;

use super::{
    tags::{Scores, TYPES},
    unmarked::Unmarked,
};
use crate::{
    evaluation::LabelledPost,
    words::{Word, read_words},
};

/// The most that remembering adds to a score. Context can still overrule it.
const WEIGHT: f32 = 3.0;
const LONGEST_NAME: usize = 8;

/// How the labels treated the uses of a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Uses {
    labelled: f32,
    unlabelled: f32,
    types: [f32; TYPES],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory(HashMap<Key, Uses>);

impl Memory {
    /// Of every phrase that is labelled, or that the tagger `found` before it learnt.
    pub fn of(posts: &[LabelledPost], found: Vec<Vec<Mention>>, unmarked: &Unmarked) -> Self {
        let words: Vec<_> = posts.iter().map(|post| read_words(&post.text)).collect();
        let mut memory = Self::default();
        for ((post, mut found), words) in posts.iter().zip(found).zip(&words) {
            found.retain(|mention| {
                mention.entity_type.is_none_or(|kind| !unmarked.types.contains(&kind))
            });
            let found = found.iter().map(|mention| mention.span);
            for span in post.labels.iter().map(|label| label.span).chain(found) {
                let name = words.iter().filter(|word| word.span.overlaps(span));
                memory.0.extend(
                    name.map(|word| word.key).reduce(Key::then).map(|key| (key, Uses::default())),
                );
            }
        }
        // Every handle and link has this key.
        memory.0.remove(&Key::word(""));
        for (post, words) in posts.iter().zip(&words) {
            for start in 0..words.len() {
                for (name, key) in phrases(&words[start..]) {
                    let Some(uses) = memory.0.get_mut(&key) else { continue };
                    let span = name[0].span.through(name[name.len() - 1].span);
                    match post.labels.iter().find(|label| label.span.overlaps(span)) {
                        Some(label) if label.span == span => {
                            uses.labelled += 1.0;
                            label
                                .kind
                                .into_iter()
                                .for_each(|kind| uses.types[kind as usize] += 1.0);
                        }
                        None if !name.iter().any(|word| unmarked.covers(word)) => {
                            uses.unlabelled += 1.0
                        }
                        _ => {}
                    }
                }
            }
        }
        memory.0.retain(|_, uses| uses.labelled + uses.unlabelled > 0.0);
        memory
    }

    /// Whether most uses of a phrase are labelled. `None` if it is not remembered.
    pub fn is_name(&self, phrase: Key) -> Option<bool> {
        self.0.get(&phrase).map(|uses| uses.labelled >= uses.unlabelled)
    }

    /// Moves the scores of the remembered phrases, the longest first, toward what their labels say.
    pub fn recall(&self, words: &[Word], scores: &mut [Scores]) {
        let mut start = 0;
        while start < words.len() && !self.0.is_empty() {
            let known = phrases(&words[start..])
                .filter_map(|(name, key)| Some((name.len(), self.0.get(&key)?)));
            let Some((length, uses)) = known.last() else {
                start += 1;
                continue;
            };
            let all = uses.labelled + uses.unlabelled + 1.0;

            let lean = WEIGHT * (uses.labelled - uses.unlabelled) / all;
            for (at, scores) in scores[start..start + length].iter_mut().enumerate() {
                for (kind, uses) in uses.types.iter().enumerate() {
                    scores[1 + 2 * kind + usize::from(at > 0)] += lean + uses / all;
                }
            }
            start += length;
        }
    }
}

/// The phrases that `words` starts with, shortest first, and their keys.
fn phrases(words: &[Word]) -> impl Iterator<Item = (&[Word], Key)> {
    (1..=words.len().min(LONGEST_NAME)).scan(None, move |key: &mut Option<Key>, length| {
        let last = words[length - 1].key;
        *key = Some(key.map_or(last, |key| key.then(last)));
        Some((&words[..length], (*key)?))
    })
}
