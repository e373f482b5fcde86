//! Where a name is used: on which days, by which authors, and beside which other names.

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;

use super::name::NameId;

/// What the profiles need of one post.
pub struct PostContext {
    pub day: i32,
    /// 0 if unknown.
    pub author: u64,
    /// The names in it, each once.
    pub names: Vec<NameId>,
}

/// One day, author or name in a [`Spread`].
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    count: f32,
    /// Its share among the uses of all names.
    usual_share: f32,
}

/// How the uses of a name spread over days, over authors, or over the names beside it.
#[derive(Clone, Default)]
pub struct Spread {
    /// In order of value.
    entries: Vec<Entry>,
    total: f32,
    /// The chance that two uses of unrelated names have the same value.
    chance_of_match: f32,
}

impl Spread {
    fn new(mut values: Vec<u64>, usual: &UsualShares) -> Self {
        values.sort_unstable();
        let mut entries = Vec::new();
        for same in values.chunk_by(|a, b| a == b) {
            let value = same[0];
            entries.push(Entry { value, count: same.len() as f32, usual_share: usual.of(value) });
        }
        Self { entries, total: values.len() as f32, chance_of_match: usual.chance_of_match }
    }

    fn find(&self, value: u64) -> Option<&Entry> {
        let place = self.entries.binary_search_by_key(&value, |entry| entry.value).ok()?;
        Some(&self.entries[place])
    }

    /// The uses that have this value.
    pub fn count(&self, value: u64) -> f32 {
        self.find(value).map_or(0.0, |entry| entry.count)
    }

    /// How many times likelier this name has the value than any name has, smoothed by Witten-Bell.
    pub fn lift(&self, value: u64) -> f32 {
        let unseen = self.entries.len().max(1) as f32;
        let seen = self.find(value).map_or(0.0, |entry| entry.count / entry.usual_share);
        (seen + unseen) / (self.total + unseen)
    }

    /// The log of how much more two names share values than chance has it. Near 0 if few uses tell.
    pub fn affinity(&self, other: &Self) -> f32 {
        if other.entries.len() < self.entries.len() {
            return other.affinity(self);
        }
        let mut weighted_matches = 0.0;
        for entry in &self.entries {
            weighted_matches += entry.count * other.count(entry.value) / entry.usual_share;
        }
        let expected = self.total * other.total * self.chance_of_match;
        ((weighted_matches * self.chance_of_match + 1.0) / (expected + 1.0)).ln()
    }

    fn add(&mut self, other: &Self) {
        self.total += other.total;
        for entry in &other.entries {
            match self.entries.binary_search_by_key(&entry.value, |own| own.value) {
                Ok(place) => self.entries[place].count += entry.count,
                Err(place) => self.entries.insert(place, *entry),
            }
        }
    }
}

/// The spread of all names together.
struct UsualShares {
    counts: HashMap<u64, u64>,
    total: f32,
    chance_of_match: f32,
}

impl UsualShares {
    fn new<'a>(values: impl Iterator<Item = &'a u64>) -> Self {
        let mut counts = HashMap::<u64, u64>::default();
        for &value in values {
            *counts.entry(value).or_default() += 1;
        }
        let total = counts.values().sum::<u64>().max(1) as f32;
        let squares: u64 = counts.values().map(|count| count * count).sum();
        Self { counts, total, chance_of_match: squares as f32 / (total * total) }
    }

    fn of(&self, value: u64) -> f32 {
        self.counts[&value] as f32 / self.total
    }
}

/// The contexts of one name, or of several merged ones.
#[derive(Clone, Default)]
pub struct Profile {
    pub days: Spread,
    pub authors: Spread,
    pub company: Spread,
}

impl Profile {
    /// The profile of each of `name_count` names in `posts`.
    pub fn of_names(name_count: usize, posts: &[PostContext]) -> IndexVec<NameId, Self> {
        let mut days = index_vec![Vec::new(); name_count];
        let mut authors = days.clone();
        let mut company = days.clone();
        for post in posts {
            for &name in &post.names {
                days[name].push(post.day as u64);
                if post.author != 0 {
                    authors[name].push(post.author);
                }
                let others = post.names.iter().filter(|&&other| other != name);
                company[name].extend(others.map(|other| u64::from(other.raw())));
            }
        }
        let all = spreads(days).into_iter().zip(spreads(authors)).zip(spreads(company));
        all.map(|((days, authors), company)| Self { days, authors, company }).collect()
    }

    /// The number of sampled posts that have the name.
    pub fn posts(&self) -> f32 {
        self.days.total
    }

    /// Takes in the uses of another name.
    pub fn add(&mut self, other: &Self) {
        self.days.add(&other.days);
        self.authors.add(&other.authors);
        self.company.add(&other.company);
    }
}

fn spreads(values: IndexVec<NameId, Vec<u64>>) -> Vec<Spread> {
    let usual = UsualShares::new(values.iter().flatten());
    values.raw.into_par_iter().map(|own| Spread::new(own, &usual)).collect()
}
