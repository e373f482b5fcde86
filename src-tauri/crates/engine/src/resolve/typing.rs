//! The type of a name, from the votes of all its uses, its last word and the known entities.

use twiner_knowledge::Known;
use twiner_text::EntityType;

use super::word_lists::type_of_last_word;
use crate::index::TypeVotes;

const TYPES: usize = EntityType::ALL.len();

// The votes of all uses together weigh 1. These weigh against them.
/// A use that the recogniser missed takes this much from the weight of the typed ones.
/// What is missing from 1 speaks a little for MISC.
const UNTAGGED_WEIGHT: f32 = 0.05;
const MISC_BY_DEFAULT: f32 = 0.4;
const LAST_WORD_WEIGHT: f32 = 1.0;
const KNOWN_PHRASE_WEIGHT: f32 = 1.1;
/// One word, or an alias, often names something else than the known entity does.
const KNOWN_WORD_WEIGHT: f32 = 0.5;

/// In a collection about sport, a name that is known as a club's.
const CLUB_WEIGHT: f32 = 1.0;
/// A collection with this many clubs among its commonest names is about sport.
const FEWEST_CLUBS: usize = 3;
const COMMONEST_NAMES: usize = 50;

/// How readily the recogniser gives one entity both of two types: PER, LOC, ORG, MISC.
const CONFUSION: [[f32; TYPES]; TYPES] =
    [[1.0, 0.1, 0.12, 0.2], [0.1, 1.0, 0.3, 0.3], [0.12, 0.3, 1.0, 0.65], [0.2, 0.3, 0.65, 1.0]];

/// What a collection is about, as far as that changes what its names mean.
#[derive(Clone, Copy)]
pub struct Topic {
    is_sport: bool,
    /// Whether its recogniser gives types at all.
    has_types: bool,
}

impl Topic {
    /// From the spellings and votes of its names, commonest first.
    pub fn of<'a>(names: impl Iterator<Item = (&'a str, TypeVotes)>) -> Self {
        let commonest: Vec<_> = names.take(COMMONEST_NAMES).collect();
        let has_types = commonest.iter().any(|(_, votes)| votes.typed() > 0);
        let clubs = commonest.iter().filter(|(text, votes)| {
            votes.winner() == Some(EntityType::Org)
                && Known::find(text)
                    .is_some_and(|known| 2.0 * known.club_popularity > known.popularity)
        });
        Self { is_sport: clubs.count() >= FEWEST_CLUBS, has_types }
    }
}

/// How likely each type is. The shares add up to 1, or are all 0 if the recogniser gives no types.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeShares([f32; TYPES]);

impl TypeShares {
    /// Weighs the evidence for the name made of `words`.
    pub fn weigh(votes: TypeVotes, words: &[String], known: Option<Known>, topic: Topic) -> Self {
        if !topic.has_types {
            return Self::default();
        }
        let all_votes =
            votes.typed() as f32 + UNTAGGED_WEIGHT * (votes.total() - votes.typed()) as f32;
        let mut weights = EntityType::ALL.map(|own| votes.of(own) as f32 / all_votes.max(1.0));
        // What the recogniser knows least are new products, works and events.
        weights[EntityType::Misc as usize] +=
            MISC_BY_DEFAULT * (1.0 - votes.typed() as f32 / all_votes.max(1.0));
        if let [_, .., last] = words
            && let Some(entity_type) = type_of_last_word(last)
            && votes.winner() != Some(EntityType::Per)
        {
            weights[entity_type as usize] += LAST_WORD_WEIGHT;
        }
        if let Some(known) = known {
            let is_sure = words.len() > 1 && known.is_title;
            let weight = if is_sure { KNOWN_PHRASE_WEIGHT } else { KNOWN_WORD_WEIGHT };
            // A place that is taken for a body is mostly its team, which the table may not know.
            let is_team = votes.winner() == Some(EntityType::Org);
            for own in EntityType::ALL.into_iter().filter(|&own| !is_team || own != EntityType::Loc)
            {
                weights[own as usize] += weight * known.popularity_as(own) / known.popularity;
            }
            if topic.is_sport {
                let share = known.club_popularity / known.popularity;
                weights[EntityType::Org as usize] += CLUB_WEIGHT * share;
            }
        }
        Self::normalised(weights)
    }

    /// The shares of one use that has this type.
    pub fn only(entity_type: EntityType) -> Self {
        Self(EntityType::ALL.map(|own| f32::from(own == entity_type)))
    }

    /// The mean of several shares, each with its weight.
    pub fn mean(all: impl Iterator<Item = (Self, f32)>) -> Self {
        let mut sums = [0.0; TYPES];
        for (shares, weight) in all {
            for (sum, share) in sums.iter_mut().zip(shares.0) {
                *sum += weight * share;
            }
        }
        Self::normalised(sums)
    }

    fn normalised(weights: [f32; TYPES]) -> Self {
        let total: f32 = weights.iter().sum();
        if total > 0.0 { Self(weights.map(|weight| weight / total)) } else { Self::default() }
    }

    /// The likeliest type. In a tie, the first of [`EntityType::ALL`].
    pub fn best(self) -> Option<EntityType> {
        let types = EntityType::ALL.into_iter().rev().filter(|&own| self.0[own as usize] > 0.0);
        types.max_by(|&a, &b| self.0[a as usize].total_cmp(&self.0[b as usize]))
    }

    /// From 0.1 to 1: how well two names agree in type. `None` if either has none.
    pub fn agreement(self, other: Self) -> Option<f32> {
        let confusion = CONFUSION[self.best()? as usize][other.best()? as usize];
        let overlap: f32 = self.0.iter().zip(other.0).map(|(own, other)| own.min(other)).sum();
        Some(confusion.max(overlap))
    }

    /// Whether the best-known entity of a name can be what the collection means by it.
    pub fn fits(self, known: &Known) -> bool {
        let known_type =
            EntityType::ALL.into_iter().find(|&own| known.popularity_as(own) == known.popularity);
        match (self.best(), known_type) {
            (Some(used), Some(known)) => CONFUSION[used as usize][known as usize] > 0.5,
            // Known people nearly all have their type.
            (Some(used), None) => used != EntityType::Per || !known.is_title,
            (None, _) => true,
        }
    }
}
