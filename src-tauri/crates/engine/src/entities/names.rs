//! Spellings that differ only in case, accents, signs, a leading "the" or a possessive are one name.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::Casing;

use super::{Kind, TypeVotes};
use crate::{ranking::MentionIndex, words::squeezed};

#[derive(Clone, Debug)]
pub struct Name {
    /// The spelling that shows it best.
    pub head: u32,
    pub kind: Kind,
    pub votes: TypeVotes,
    /// The days, counted in UTC, with its uses on each.
    days: Vec<(i32, u32)>,
}

impl Name {
    pub fn uses(&self) -> u32 {
        self.votes.total()
    }

    /// Whether the rarer of two names is mostly used within a day of the other.
    pub fn shares_days_with(&self, other: &Self) -> bool {
        let (rarer, commoner) =
            if self.uses() <= other.uses() { (self, other) } else { (other, self) };
        let is_near = |day: i32| {
            let next = commoner.days.partition_point(|&(other, _)| other < day.saturating_sub(1));
            commoner.days.get(next).is_some_and(|&(other, _)| other <= day.saturating_add(1))
        };
        2 * rarer.days.iter().filter(|(day, _)| is_near(*day)).map(|(_, uses)| uses).sum::<u32>()
            >= rarer.uses()
    }
}

pub struct Names {
    pub list: Vec<Name>,
    pub of_spelling: Vec<u32>,
    by_key: HashMap<Key, u32>,
}

impl Names {
    pub fn new(index: &MentionIndex) -> Self {
        let keys: Vec<_> =
            index.spellings.par_iter().map(|spelling| key(&spelling.typed)).collect();
        let (mut list, mut by_key) = (Vec::<Name>::new(), HashMap::default());
        let merit = |spelling: u32| {
            let spelling = &index.spellings[spelling as usize];
            let (typed, uses) = (&*spelling.typed, spelling.votes.total());
            // Small letters, shouting, "the" and "'s" show a name only if far more people write it so.
            let casing = Casing::of(typed);
            let is_shouted = casing == Casing::Upper && typed.len() > 5;
            let has_extras = !typed.starts_with("The ") && bare(typed) != typed;
            let weight = if casing == Casing::Lower || is_shouted || has_extras { 1 } else { 8 };
            (!typed.starts_with('#'), u64::from(uses) * weight, Reverse(typed))
        };
        let name_of = |(spelling, key): (u32, Key)| {
            let found = &index.spellings[spelling as usize];
            let id = *by_key.entry(key).or_insert_with(|| {
                list.push(Name {
                    head: spelling,
                    kind: Kind::of(&found.typed),
                    votes: TypeVotes::default(),
                    days: Vec::new(),
                });
                list.len() as u32 - 1
            });
            let name = &mut list[id as usize];
            name.votes.merge(found.votes);
            if name.head != spelling && merit(spelling) > merit(name.head) {
                name.head = spelling;
            }
            id
        };
        let of_spelling: Vec<u32> = (0..).zip(keys).map(name_of).collect();
        // A hashtag that is now and then typed without its # is still shown with it.
        for (spelling, found) in
            (0..).zip(&index.spellings).filter(|(_, found)| found.typed.starts_with('#'))
        {
            let name = &mut list[of_spelling[spelling as usize] as usize];
            let head = &index.spellings[name.head as usize];
            if !head.typed.contains(' ') && found.votes.total() > 20 * head.votes.total() {
                name.head = spelling;
            }
        }
        for (at, post) in index.posts.iter().enumerate() {
            let day = post.time.div_euclid(86_400).try_into().unwrap_or(i32::MAX);
            for mention in index.mentions_of(at) {
                let name = &mut list[of_spelling[mention.spelling as usize] as usize];
                match name.days.last_mut() {
                    Some((last, uses)) if *last == day => *uses += 1,
                    _ if name.kind == Kind::Names => name.days.push((day, 1)),
                    _ => {}
                }
            }
        }
        Self { list, of_spelling, by_key }
    }

    pub fn find(&self, spelling: &str) -> Option<u32> {
        self.by_key.get(&key(spelling)).copied()
    }
}

/// A name without a leading "the" or a possessive.
pub fn bare(spelling: &str) -> &str {
    let has_article = spelling.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
    let name = if has_article { &spelling[4..] } else { spelling };
    ["'s", "’s", "'S", "’S"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
}

fn key(spelling: &str) -> Key {
    match Kind::of(spelling) {
        Kind::Names => Key::word(&squeezed(bare(spelling))),
        Kind::Accounts | Kind::Cashtags => Key::word(&twiner_text::fold(spelling)),
    }
}
