//! Weighs the signs that two names are one entity. Each sign adds to the log of the odds.
//!
//! The weights are set by judgement: 0 says nothing, and 3 makes a thing twenty times likelier.

use foldhash::HashMap;
use index_vec::IndexVec;
use twiner_text::EntityType;

use super::{
    cluster::{Cluster, Clusters},
    link::{Link, Resemblance},
    misspellings::differing_words,
    name::{Name, NameId, Title},
};

const SAME_KNOWN_ENTITY: f32 = 3.0;
/// The short name is known for something else. This grows with that thing's popularity.
const OTHER_MEANING: f32 = -1.0;
const OTHER_MEANING_PER_POPULARITY: f32 = -0.4;
const MOST_AGAINST_TITLE: f32 = -5.0;
const MOST_AGAINST_ALIAS: f32 = -3.5;
const OTHER_MEANING_OF_PHRASE: f32 = -1.5;
/// A known long name is no slip of the recogniser.
const KNOWN_LONG_NAME: f32 = 1.2;
/// An unknown long name that is used once often is one.
const LONG_NAME_USED_ONCE: f32 = -1.6;
const RAGGED_LONG_NAME: f32 = -2.5;
/// Slogans and fixtures hold names too.
const LONG_NAME_IS_HASHTAG: f32 = -2.0;
const PEOPLE_OF_PLACE: f32 = -8.0;
/// The long name is two names side by side: "Lennon McCartney".
const TWO_NAMES_IN_ONE: f32 = -3.0;
/// Mr and Mrs Lee are two people, whichever of them "Lee" is.
const WIFES_TITLE: f32 = -3.0;
/// Many long names have the same common word: House, Park, Union.
const COMMON_WORD: f32 = -1.2;
const TWO_LETTERS: f32 = -1.5;
const CODE_OF_OTHER_TYPE: f32 = -3.0;
/// A word that the language has is seldom a misspelling.
const REAL_WORD: f32 = -1.5;
const OTHER_FIRST_LETTER: f32 = -1.5;
const SHARED_WORD: f32 = 1.5;
/// The longer a word, the less likely that another is so near it by chance.
const PER_LETTER: f32 = 0.4;
const ORDINARY_LETTERS: f32 = 6.0;

const TYPE_WEIGHT: f32 = 2.0;
/// An agreement of types that says nothing either way.
const USUAL_AGREEMENT: f32 = 0.8;
/// A name in this share of the posts is neither prominent nor obscure.
const ORDINARY_SHARE: f32 = 0.005;
/// The share of posts that a name has in a small collection says little.
const FEWEST_POSTS: f32 = 1000.0;
/// No one sign from the counts or the contexts says more than this for a merge, or against it.
const MOST_FOR: f32 = 1.5;
const MOST_AGAINST: f32 = -2.5;
const MOST_FOR_RATIO: f32 = 1.0;
const DAYS_WEIGHT: f32 = 0.8;
const AUTHORS_WEIGHT: f32 = 0.7;
const COMPANY_WEIGHT: f32 = 0.5;
/// Authors differ in how they write one name, so unlike contexts say less than like ones.
const UNLIKE_CONTEXTS_WEIGHT: f32 = 0.6;

/// How much a kind of resemblance says, and how much the other signs matter to it.
struct Weights {
    alone: f32,
    /// Of the log of how much commoner the second name is than it usually is.
    ratio: f32,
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
        Resemblance::WithoutCountry => [2.5, 0.5, 0.1, 0.0, 0.0],
        Resemblance::ShortForm => [3.5, 0.3, 0.3, 0.0, 0.0],
        Resemblance::Surname => [1.8, 0.5, 0.3, 0.1, 0.0],
        Resemblance::FirstName => [-0.6, 0.4, 0.5, 0.7, 0.0],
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
    by_letters: HashMap<&'a str, &'a Name>,
    /// The number of posts behind the profiles.
    sampled_posts: f32,
}

impl<'a> Scales<'a> {
    /// `sampled_posts` is the number of posts that the profiles were made from.
    pub fn new(names: &'a IndexVec<NameId, Name>, sampled_posts: usize) -> Self {
        let by_letters = names.iter().rev().map(|name| (name.letters.as_str(), name)).collect();
        Self { names, by_letters, sampled_posts: (sampled_posts as f32).max(FEWEST_POSTS) }
    }

    /// Weighs every sign for a link.
    pub fn weigh(&self, link: Link, clusters: &Clusters) -> Weighed {
        let from = clusters.of(link.from);
        let to = clusters.of(link.to);
        let weights = weights(link.resemblance);
        let by_likeness = weights.alone
            + self.wording(link)
            + sign(is_people_of(&self.names[link.from], &self.names[link.to]), PEOPLE_OF_PLACE)
            + bounded(weights.together * self.togetherness(from, to))
            + types(from, to)
            + self.knowledge(link, from, to)
            + contexts(from, to);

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
        let fit = 1.0 / (1.0 + (-by_likeness - by_uses).exp());
        Weighed { fit, pull: fit * uses * by_likeness.exp() }
    }

    /// What the two names' own words say, beyond the kind of their resemblance.
    fn wording(&self, link: Link) -> f32 {
        let from = &self.names[link.from];
        let to = &self.names[link.to];
        match link.resemblance {
            Resemblance::SoundAlike => misspelling(from, to, REAL_WORD / 3.0),
            Resemblance::Typo => misspelling(from, to, REAL_WORD),
            Resemblance::SameEntry => sign(share_a_word(from, to), SHARED_WORD),
            Resemblance::Surname
            | Resemblance::FirstName
            | Resemblance::FirstWords
            | Resemblance::LastWords => {
                long_name(to)
                    + sign(self.is_two_names(link), TWO_NAMES_IN_ONE)
                    + sign(from.title == Title::Wife && to.title != Title::Wife, WIFES_TITLE)
                    + sign(from.is_common_word() && !from.may_be_person(), COMMON_WORD)
            }
            Resemblance::Initials => long_name(to) + sign(from.letters.len() <= 2, TWO_LETTERS),
            // Two capitals that are not taken for a place stand for something else.
            Resemblance::ShortForm if from.letters.len() <= 2 => {
                sign(from.types.best() != to.types.best(), CODE_OF_OTHER_TYPE)
            }
            Resemblance::Clipped => {
                sign(from.letters.len() <= 2, TWO_LETTERS / 2.0)
                    + sign(from.is_common_word() && !from.may_be_person(), COMMON_WORD)
            }
            Resemblance::WithoutCountry => long_name(to).min(0.0),
            _ => 0.0,
        }
    }

    /// Whether the rest of an unknown long name is a far commoner name, and not its maker or home.
    fn is_two_names(&self, link: Link) -> bool {
        let short = &self.names[link.from];
        let long = &self.names[link.to];
        let after = long.letters.strip_prefix(&short.letters);
        let rest = after.or(long.letters.strip_suffix(&short.letters));
        let Some(rest) = rest.and_then(|rest| self.by_letters.get(rest)) else { return false };
        let is_owner = after.is_none()
            && rest.types.best() != short.types.best()
            && matches!(rest.types.best(), Some(EntityType::Org | EntityType::Loc));
        long.meaning.is_none()
            && long.article.is_none()
            && !is_owner
            && rest.uses.min(short.uses) > 5 * long.uses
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
            Resemblance::SameCore | Resemblance::ShortForm | Resemblance::WithoutCountry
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

fn misspelling(rarer: &Name, commoner: &Name, against_real_word: f32) -> f32 {
    let (wrong, right) = differing_words(rarer, commoner);
    bounded(PER_LETTER * (right.len() as f32 - ORDINARY_LETTERS))
        + sign(rarer.word.is_some(), against_real_word)
        + sign(wrong.chars().next() != right.chars().next(), OTHER_FIRST_LETTER)
        + sign(right.len() < commoner.letters.len(), SHARED_WORD)
}

fn long_name(name: &Name) -> f32 {
    if name.meaning.is_some() {
        return KNOWN_LONG_NAME;
    }
    sign(name.uses == 1, LONG_NAME_USED_ONCE)
        + sign(name.is_ragged, RAGGED_LONG_NAME)
        + sign(name.is_hashtag(), LONG_NAME_IS_HASHTAG)
}

/// Texans are not Texas.
fn is_people_of(people: &Name, place: &Name) -> bool {
    const ENDINGS: [&str; 9] = ["an", "ans", "er", "ers", "ite", "ites", "ese", "i", "is"];
    let stem =
        &place.letters[..place.letters.floor_char_boundary(place.letters.len().saturating_sub(2))];
    place.types.best() == Some(EntityType::Loc)
        && people.letters.len() >= place.letters.len()
        && people.letters.starts_with(stem)
        && ENDINGS.iter().any(|end| people.letters.ends_with(end) && !place.letters.ends_with(end))
}

/// Whether a word of one is a word of the other, or its start.
fn share_a_word(a: &Name, b: &Name) -> bool {
    a.words.iter().any(|own| b.words.iter().any(|other| other.starts_with(own)))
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

fn sign(is_there: bool, weight: f32) -> f32 {
    if is_there { weight } else { 0.0 }
}

fn bounded(weight: f32) -> f32 {
    weight.clamp(MOST_AGAINST, MOST_FOR)
}
