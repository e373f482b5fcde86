//! Weighs the signs that the two names of a link are one entity. Each adds to the log of the odds.

use index_vec::IndexVec;

use super::{
    cluster::{Cluster, Clusters},
    link::{Link, Resemblance},
    name::{Name, NameId},
    wording::Wording,
};
use crate::odds::{bounded, probability, sign};

const SAME_KNOWN_ENTITY: f32 = 3.0;
/// The short name is known for something else. This grows with that thing's popularity.
const OTHER_MEANING: f32 = -1.0;
const OTHER_MEANING_PER_POPULARITY: f32 = -0.4;
const OTHER_MEANING_OF_PHRASE: f32 = -1.5;
const MOST_AGAINST_TITLE: f32 = -5.0;
const MOST_AGAINST_ALIAS: f32 = -3.5;

const TYPE_WEIGHT: f32 = 2.0;
/// An agreement of types that says nothing either way.
const USUAL_AGREEMENT: f32 = 0.8;
/// A name in this share of the posts is neither prominent nor obscure.
const ORDINARY_SHARE: f32 = 0.005;
/// The share of posts that a name has in a small collection says little.
const FEWEST_POSTS: f32 = 1000.0;
/// Where a sign is known to mislead, it says no more than this.
const MOST_AGAINST_GUESS: f32 = -0.8;
/// A word of this length seldom starts another by chance.
const TELLING_LETTERS: usize = 5;
const MOST_FOR_RATIO: f32 = 1.0;
const DAYS_WEIGHT: f32 = 0.8;
const AUTHORS_WEIGHT: f32 = 0.7;
const COMPANY_WEIGHT: f32 = 0.5;
/// Authors differ in how they write one name, so unlike contexts say less than like ones.
const UNLIKE_CONTEXTS_WEIGHT: f32 = 0.6;

/// How much a kind of resemblance says, and how much the other signs matter to it.
struct Weights {
    /// The log odds of the resemblance by itself.
    alone: f32,
    /// Of the log of how much commoner the second name is than it usually is.
    ratio: f32,
    /// The uses that the second name usually has for each use of the first.
    usual_ratio: f32,
    /// Chance resemblances are rare among the few prominent names, and common among the rest.
    prominence: f32,
    /// Of standing in one post more often than chance. A post keeps to one spelling of a name, but
    /// it does shorten the name.
    together: f32,
}

fn weights(resemblance: Resemblance) -> Weights {
    let [alone, ratio, usual_ratio, prominence, together] = match resemblance {
        Resemblance::SameCore => [3.5, 0.0, 1.0, 0.0, 0.0],
        Resemblance::SamePerson => [2.5, 0.0, 1.0, 0.0, -0.5],
        Resemblance::SameEntry => [-1.7, 0.0, 1.0, 0.2, -0.5],
        Resemblance::Plural => [2.0, 0.0, 1.0, 0.3, 0.0],
        Resemblance::SoundAlike => [1.2, 0.2, 3.0, 0.6, -0.8],
        Resemblance::Typo => [-0.7, 0.3, 10.0, 0.6, -0.8],
        Resemblance::WithoutPrefix => [2.5, 0.5, 0.1, 0.0, 0.0],
        Resemblance::WithoutRegion => [2.0, 0.3, 0.1, 0.0, 0.0],
        Resemblance::ShortForm => [3.5, 0.3, 0.3, 0.0, 0.0],
        Resemblance::Surname => [1.8, 0.5, 0.3, 0.1, 0.0],
        Resemblance::FirstName => [-0.4, 0.4, 0.5, 0.7, 0.0],
        Resemblance::FirstWords => [0.0, 0.5, 0.3, 0.4, -0.3],
        Resemblance::LastWords => [-0.2, 0.5, 0.3, 0.3, -0.3],
        Resemblance::Initials => [1.0, 0.3, 0.2, 0.4, 0.3],
        Resemblance::Clipped => [-0.5, 0.15, 0.3, 0.8, -0.8],
    };
    Weights { alone, ratio, usual_ratio, prominence, together }
}

/// What the signs say of one link.
pub struct Weighed {
    /// How likely its two ends are one entity, if no third name fits.
    pub fit: f32,
    /// The links that start at one name share it in proportion to this.
    pub pull: f32,
}

/// What links are weighed against.
pub struct Scales<'a> {
    names: &'a IndexVec<NameId, Name>,
    wording: Wording<'a>,
    /// The number of posts behind the profiles.
    sampled_posts: f32,
}

impl<'a> Scales<'a> {
    /// `sampled_posts` is the number of posts that the profiles were made from.
    pub fn new(names: &'a IndexVec<NameId, Name>, sampled_posts: usize) -> Self {
        let sampled_posts = (sampled_posts as f32).max(FEWEST_POSTS);
        Self { names, wording: Wording::new(names), sampled_posts }
    }

    /// Weighs every sign for a link.
    pub fn weigh(&self, link: Link, clusters: &Clusters) -> Weighed {
        let from = clusters.of(link.from);
        let to = clusters.of(link.to);
        let weights = weights(link.resemblance);
        let by_likeness = weights.alone
            + self.wording.weigh(&self.names[link.from], &self.names[link.to], link.resemblance)
            + bounded(weights.together * self.togetherness(from, to))
            + types(from, to).max(self.most_against_types(link))
            + self.knowledge(link, from, to)
            + contexts(from, to).max(self.most_against_contexts(link));

        // A rare name of a common entity is between the two in how likely it is to be meant.
        let uses = (self.names[link.to].uses as f32 * to.uses as f32).sqrt();
        let ratio = uses / from.uses as f32 / weights.usual_ratio;
        let mut posts = (to.profile.posts() + 1.0) * uses / to.uses as f32;
        if self.names[link.to].is_established() {
            posts = posts.max(from.profile.posts());
        }
        let share = posts / self.sampled_posts;
        let by_uses = (weights.ratio * ratio.ln()).min(MOST_FOR_RATIO)
            + bounded(weights.prominence * (share / ORDINARY_SHARE).ln());
        let fit = probability(by_likeness + by_uses);
        Weighed { fit, pull: fit * uses * by_likeness.exp() }
    }

    /// The recogniser takes initials, storms and words that it does not know for people.
    fn most_against_types(&self, link: Link) -> f32 {
        let from = &self.names[link.from];
        let is_guess = match link.resemblance {
            Resemblance::Initials | Resemblance::WithoutPrefix => true,
            Resemblance::Clipped => from.word.is_none() || from.letters.len() >= TELLING_LETTERS,
            _ => false,
        };
        let is_misspelt_phrase =
            link.resemblance == Resemblance::SoundAlike && from.words.len() > 1;
        if is_misspelt_phrase || (is_guess && from.may_be_person()) {
            MOST_AGAINST_GUESS
        } else {
            f32::MIN
        }
    }

    /// Some authors always write a hashtag where others write the words.
    fn most_against_contexts(&self, link: Link) -> f32 {
        let from = &self.names[link.from];
        if 2 * from.written_uses < from.uses { MOST_AGAINST_GUESS } else { f32::MIN }
    }

    fn knowledge(&self, link: Link, from: &Cluster, to: &Cluster) -> f32 {
        let from_name = &self.names[link.from];
        let to_name = &self.names[link.to];
        let titles = [to.meaning, to_name.meaning].map(|known| known.map(|known| known.title));
        let is_one_entity = from.meaning.is_some_and(|known| titles.contains(&Some(known.title)));
        if is_one_entity || (from_name.article.is_some() && from_name.article == to_name.article) {
            return SAME_KNOWN_ENTITY;
        }
        let is_by_rule = matches!(
            link.resemblance,
            Resemblance::SameCore
                | Resemblance::ShortForm
                | Resemblance::WithoutPrefix
                | Resemblance::WithoutRegion
        );
        match from.meaning {
            None => 0.0,
            Some(_) if is_by_rule || from_name.is_common_word() && !from.has_sure_meaning => 0.0,
            Some(known) => {
                let against = OTHER_MEANING
                    + OTHER_MEANING_PER_POPULARITY * known.popularity
                    + sign(from.has_sure_meaning, OTHER_MEANING_OF_PHRASE);
                against.max(if known.is_title { MOST_AGAINST_TITLE } else { MOST_AGAINST_ALIAS })
            }
        }
    }

    /// The log of how much more often than chance two clusters stand in one post.
    fn togetherness(&self, a: &Cluster, b: &Cluster) -> f32 {
        let together: f32 =
            a.members.iter().map(|id| b.profile.company.count(id.raw().into())).sum();
        let expected = a.profile.posts() * b.profile.posts() / self.sampled_posts;
        ((together + 1.0) / (expected + 1.0)).ln()
    }
}

fn types(a: &Cluster, b: &Cluster) -> f32 {
    a.types.agreement(b.types).map_or(0.0, |own| TYPE_WEIGHT * (own / USUAL_AGREEMENT).ln())
}

/// Like contexts show only that two names are related, so all three together are one sign.
fn contexts(a: &Cluster, b: &Cluster) -> f32 {
    let likeness = DAYS_WEIGHT * a.profile.days.affinity(&b.profile.days)
        + AUTHORS_WEIGHT * a.profile.authors.affinity(&b.profile.authors)
        + COMPANY_WEIGHT * a.profile.company.affinity(&b.profile.company);
    bounded(if likeness < 0.0 { UNLIKE_CONTEXTS_WEIGHT * likeness } else { likeness })
}
