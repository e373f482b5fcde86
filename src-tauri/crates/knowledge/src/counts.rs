//! What is counted of each phrase, summed on disk from many threads.

use std::{borrow::Cow, io, path::Path};

use foldhash::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;
use twiner_text::Casing;

use crate::{
    key::Key,
    sorted::{Merge, Sorted},
};

/// Each is sorted and summed by itself, so this many threads can work at once.
const SHARDS: usize = 8;

/// An index into [`Counts`]. Those that most phrases lack come last, since trailing zeros are not stored.
#[derive(Clone, Copy)]
pub enum Count {
    Uses,
    /// Articles that hold it, and that link it.
    Holding,
    Linking,
    Titled,
    /// Each of these two starts three: a word's uses, those with a capital, and those in capitals.
    CaseInWiki,
    CaseInFiles = 7,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts([u64; 10]);

impl Counts {
    pub fn get(&self, count: Count) -> u64 {
        self.0[count as usize]
    }

    pub fn add(&mut self, count: Count, amount: u64) {
        self.0[count as usize] = self.get(count).saturating_add(amount);
    }

    pub fn add_casing(&mut self, place: Count, casing: Casing, amount: u64) {
        let applies = [true, casing.has_capital(), casing == Casing::Upper];
        for (sum, _) in
            self.0[place as usize..].iter_mut().zip(applies).filter(|(_, applies)| *applies)
        {
            *sum = sum.saturating_add(amount);
        }
    }

    /// A word's shares of uses with a capital and in capitals, from the wiki if it has the word.
    pub fn casing(&self) -> Option<[f64; 2]> {
        let place = [Count::CaseInWiki, Count::CaseInFiles]
            .into_iter()
            .find(|&place| self.get(place) > 0)?;
        Some([1, 2].map(|offset| self.0[place as usize + offset] as f64 / self.get(place) as f64))
    }

    fn encode(self, buffer: &mut [u8; 128]) -> &[u8] {
        let used = self.0.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        postcard::to_slice(&self.0[..used], buffer).expect("ten numbers fit")
    }

    fn plus(mut self, encoded: &[u8]) -> Self {
        let mut rest = encoded.get(1..).unwrap_or_default();
        for sum in &mut self.0 {
            let Ok((count, after)) = postcard::take_from_bytes(rest) else { break };
            *sum = sum.saturating_add(count);
            rest = after;
        }
        self
    }
}

/// The [`Counts`] of every phrase.
pub struct PhraseCounts([Mutex<Sorted>; SHARDS]);

impl PhraseCounts {
    pub fn new(scratch: &Path) -> Self {
        Self(std::array::from_fn(|_| Sorted::new(scratch, Merge(sum_encoded)).into()))
    }

    pub fn add(&self, part: HashMap<Key, Counts>) -> io::Result<()> {
        let mut by_shard = [const { Vec::new() }; SHARDS];
        for (key, counts) in &part {
            by_shard[key.0 as usize % SHARDS].push((key, counts));
        }
        let mut waiting = Vec::from_iter(self.0.iter().zip(by_shard));
        let mut buffer = [0; _];
        // A shard that is busy sorting is left for last.
        while !waiting.is_empty() {
            let free = waiting.iter().position(|(shard, _)| !shard.is_locked());
            let (shard, entries) = waiting.swap_remove(free.unwrap_or(0));
            let mut shard = shard.lock();
            entries
                .into_iter()
                .try_for_each(|(key, counts)| shard.insert(*key, counts.encode(&mut buffer)))?;
        }
        Ok(())
    }

    /// `on_shard` is told of each share of the work that is done.
    pub fn each(
        self,
        visit: impl Fn(Key, Counts) -> io::Result<()> + Sync,
        on_shard: impl Fn(f64) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        self.0.into_par_iter().try_for_each(|shard| {
            shard.into_inner().each(|key, value| visit(key, Counts::default().plus(value)))?;
            on_shard(1.0 / SHARDS as f64)
        })
    }
}

fn sum_encoded(values: &[Cow<[u8]>]) -> Vec<u8> {
    let sum = values.iter().fold(Counts::default(), |sum, value| sum.plus(value));
    sum.encode(&mut [0; _]).to_vec()
}
