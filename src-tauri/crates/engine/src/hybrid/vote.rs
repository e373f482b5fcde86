//! The batch's vote: a word that other posts show to be a name is likelier to be one here too,
//! and a name tends to keep one type.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::{ByteSpan, Casing, EntityType, Mention, TokenKind};

use super::tags::{Chances, Scores, TYPES, best_runs, is_clearly_outside};
use crate::{
    lists::{Listed, listed},
    settle::Reading,
    words::Word,
};

/// How far a word's probability moves up toward its mean in the batch. It never moves down:
/// in lower-case posts that loses "apple" to the fruit.
const NAME_VOTE: f32 = 0.5;
/// The weight of a name's mean type in the batch.
const TYPE_VOTE: f32 = 0.7;

/// What the network made of one post.
pub struct Ballot {
    /// The words that may be in a name, each with its place in the post.
    candidates: Vec<(u32, Word, Chances)>,
    words: Vec<Word>,
}

struct Name {
    span: ByteSpan,
    key: Key,
    types: [f32; TYPES],
    confidence: f32,
}

impl Name {
    /// `mean` is its mean type in the batch.
    fn mention(&self, mean: [f32; TYPES]) -> Mention {
        let weight = |kind: &EntityType| {
            (1.0 - TYPE_VOTE) * self.types[*kind as usize] + TYPE_VOTE * mean[*kind as usize]
        };
        let entity_type =
            EntityType::ALL.into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        Mention { span: self.span, entity_type, confidence: self.confidence }
    }
}

impl Ballot {
    pub fn new(words: &[Word], scores: &[Scores]) -> Self {
        let mut ballot = Self { candidates: Vec::new(), words: words.to_vec() };
        for (place, (word, scores)) in (0..).zip(words.iter().zip(scores)) {
            match word.kind {
                TokenKind::Link | TokenKind::Handle | TokenKind::Cashtag | TokenKind::Emoji => {}
                _ if is_clearly_outside(scores) => {}
                _ => ballot.candidates.push((place, *word, Chances::new(scores))),
            }
        }
        ballot
    }

    fn names(&self, means: &HashMap<Key, Mean<1>>, keeps_nationalities: bool) -> Vec<Name> {
        let voted = |(_, word, chances): &(u32, Word, Chances)| {
            let [mean] = means.get(&word.key).map_or([0.0], Mean::value);
            Chances {
                in_name: chances.in_name + NAME_VOTE * (mean - chances.in_name).max(0.0),
                ..*chances
            }
        };
        let name = |run: &[(u32, Word, Chances)]| {
            let may_be_edge = |(_, word, _): &(_, Word, _)| {
                !matches!(word.kind, TokenKind::Punctuation | TokenKind::Possessive)
            };
            let run =
                &run[run.iter().position(may_be_edge)?..=run.iter().rposition(may_be_edge)?];
            if let [(_, word, chances)] = run
                && is_no_name(word, chances, keeps_nationalities)
            {
                return None;
            }
            let types: [f32; TYPES] = std::array::from_fn(|index| {
                run.iter().map(|(.., chances)| chances.types[index]).sum()
            });
            Some(Name {
                span: run.first()?.1.span.through(run.last()?.1.span),
                key: run.iter().map(|(_, word, _)| word.key).reduce(Key::then)?,
                types: types.map(|weight| weight / types.iter().sum::<f32>()),
                confidence: run.iter().map(|word| voted(word).in_name).fold(1.0, f32::min),
            })
        };
        let stretches = self.candidates.chunk_by(|a, b| a.0 + 1 == b.0);
        let runs = |words: &[(u32, Word, Chances)]| {
            let mut runs = best_runs(words.iter().map(voted));
            // The model-labelled training data often cuts "St. Louis" at its full stop.
            runs.dedup_by(|next, prefix| {
                let joins = prefix.end == next.start
                    && listed(words[prefix.end - 1].1.key) == Some(Listed::Prefix)
                    && prefix.len() == 1;
                prefix.end = if joins { next.end } else { prefix.end };
                joins
            });
            runs
        };
        stretches
            .flat_map(|words| runs(words).into_iter().filter_map(|run| name(&words[run])))
            .collect()
    }
}

/// A word that is no name on its own: a "The" or "Mayor" left over beside one, or a nationality.
fn is_no_name(word: &Word, chances: &Chances, keeps_nationalities: bool) -> bool {
    match listed(word.key) {
        Some(Listed::Honorific | Listed::Prefix) => word.casing != Casing::Upper,
        // French and Christian are also people's names.
        Some(Listed::Nationality) => {
            !keeps_nationalities && 2.0 * chances.types[EntityType::Per as usize] < chances.in_name
        }
        _ => word.key == Key::word("the") || word.key == Key::word("inc"),
    }
}

/// A post's mentions, with no vote of the others.
pub fn mentions_alone(ballot: Ballot) -> Vec<Mention> {
    ballot.names(&HashMap::default(), false).iter().map(|name| name.mention(name.types)).collect()
}

/// What the tagger makes of each post once the batch has voted.
pub fn count_votes(ballots: Vec<Ballot>, keeps_nationalities: bool) -> Vec<Reading> {
    let mut in_name = HashMap::<Key, Mean<1>>::default();
    for (_, word, chances) in ballots.iter().flat_map(|ballot| &ballot.candidates) {
        in_name.entry(word.key).or_default().sums[0] += chances.in_name;
    }
    for word in ballots.iter().flat_map(|ballot| &ballot.words) {
        if let Some(mean) = in_name.get_mut(&word.key) {
            mean.count += 1.0;
        }
    }
    let names: Vec<_> =
        ballots.par_iter().map(|ballot| ballot.names(&in_name, keeps_nationalities)).collect();
    let mut types = HashMap::<Key, Mean<TYPES>>::default();
    for name in names.iter().flatten() {
        types.entry(name.key).or_default().add(name.types);
    }
    let posts = ballots.into_par_iter().zip(names);
    posts.map(|(ballot, names)| reading(ballot, &names, &types)).collect()
}

fn reading(ballot: Ballot, names: &[Name], types: &HashMap<Key, Mean<TYPES>>) -> Reading {
    let mut chances = vec![0.0; ballot.words.len()];
    for (place, _, own) in ballot.candidates {
        chances[place as usize] = own.in_name;
    }
    let mentions = names.iter().map(|name| name.mention(types[&name.key].value())).collect();
    Reading { words: ballot.words, chances, mentions }
}

struct Mean<const N: usize> {
    sums: [f32; N],
    count: f32,
}

impl<const N: usize> Default for Mean<N> {
    fn default() -> Self {
        Self { sums: [0.0; N], count: 0.0 }
    }
}

impl<const N: usize> Mean<N> {
    fn add(&mut self, values: [f32; N]) {
        self.sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
        self.count += 1.0;
    }

    fn value(&self) -> [f32; N] {
        self.sums.map(|sum| sum / self.count)
    }
}
