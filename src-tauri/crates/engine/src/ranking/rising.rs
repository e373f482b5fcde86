//! What takes a larger share of the posts than it did before.

use foldhash::{HashMap, HashSet};

use super::{counter::Counter, counts::EntityCounts};
use crate::{entities::EntityId, index::IndexedPost, periods::Period, walk::comparable};

const WEEK_SECONDS: i64 = 7 * 86_400;
/// After a gap, the baseline reaches further back until it has this many posts.
const FEWEST_BASELINE_POSTS: usize = 200;
/// An account's posts past this many in a day do not count toward what is rising.
const MOST_POSTS_OF_AUTHOR: u32 = 10;
const FEWEST_VOICES: u32 = 5;
/// Where authors are unknown, a few posts may all be one account's.
const FEWEST_ANONYMOUS_POSTS: u32 = 10;
/// The share must have at least doubled: on a busy day, any small change is significant.
const LEAST_GROWTH: f64 = 2.0;
/// Chance gives a log-likelihood ratio this high about once in 10,000 entities.
const LEAST_RATIO: f64 = 15.13;

/// The posts before a period that it is compared with.
pub struct Baseline {
    now: Side,
    before: Side,
    period: Period,
    fewest_voices: u32,
}

/// One of the two stretches of time that are compared.
struct Side {
    posts: u32,
    counts: EntityCounts,
}

/// How an entity's share of a period's posts compares with the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rise {
    /// The log-likelihood ratio G², negative for a falling share.
    pub ratio: f64,
    /// The entity's share of the baseline's posts.
    pub usual_share: f64,
    pub is_unusual: bool,
    /// More than half of its posts have one and the same text.
    pub is_mostly_one_text: bool,
}

impl Counter {
    /// The seven days before `period`, or four times its length if it is a week or more.
    /// `None` if nothing came before.
    pub fn baseline(&self, period: Period) -> Option<Baseline> {
        if !period.is_dated() {
            return None;
        }
        let index = self.index();
        let length = if period.seconds() < WEEK_SECONDS - 3600 {
            WEEK_SECONDS
        } else {
            4 * period.seconds()
        };
        let earlier = self.posts(Period { start: i64::MIN, end: period.start });
        let reach = earlier.rev().take(FEWEST_BASELINE_POSTS).last()?.facts().time;
        let before = Period { start: reach.min(period.start - length), end: period.start };
        Some(Baseline {
            fewest_voices: if index.has_many_authors {
                FEWEST_VOICES
            } else {
                FEWEST_ANONYMOUS_POSTS
            },
            now: self.side(period),
            before: self.side(before),
            period,
        })
    }

    /// A name that a limit kept out of earlier rankings was still in use, so it counts here.
    fn side(&self, period: Period) -> Side {
        let mut counts = EntityCounts::new(&self.entities);
        for (batch, uses) in self.uses(period).chain(self.uses_past_limit(period)) {
            for used in uses.iter().filter(|used| !self.is_excess(batch.post(used.post))) {
                counts.add(used.entity);
            }
        }
        let posts = self.posts(period).filter(|&post| !self.is_excess(post)).count() as u32;
        Side { posts, counts }
    }

    fn is_excess(&self, post: IndexedPost) -> bool {
        self.index().has_many_authors && post.earlier_by_author() >= MOST_POSTS_OF_AUTHOR
    }

    /// How each of `ids` compares. An account counts once, however often it names an entity.
    pub fn rises(&self, baseline: &Baseline, ids: &[EntityId]) -> Vec<Rise> {
        let index = self.index();
        let (mut authors, mut texts) = (HashSet::default(), HashMap::<_, u32>::default());
        let (mut voices, mut posts, mut copies) =
            (vec![0; ids.len()], vec![0; ids.len()], vec![0; ids.len()]);
        self.each_use(baseline.period, ids, |place, at| {
            let post = at.facts();
            let is_anonymous = post.author == 0 || !index.has_many_authors;
            voices[place] += u32::from(
                !self.is_excess(at) && (is_anonymous || authors.insert((place, post.author))),
            );
            posts[place] += 1;
            let same = texts.entry((place as u32, post.text)).or_default();
            *same += 1;
            copies[place] = copies[place].max(*same);
        });
        let rise = |(place, &id): (usize, &EntityId)| {
            let (voices, before) = (voices[place], baseline.before.counts.of(id));
            // The baseline counts posts, so a fall is judged by posts too.
            let by_posts = baseline.ratio(baseline.now.counts.of(id), before);
            Rise {
                ratio: if by_posts > 0.0 {
                    baseline.ratio(voices, before).max(0.0)
                } else {
                    by_posts
                },
                usual_share: f64::from(before) / f64::from(baseline.before.posts.max(1)),
                is_unusual: baseline.is_unusual(voices, before),
                is_mostly_one_text: posts[place] > 1 && 2 * copies[place] > posts[place],
            }
        };
        ids.iter().enumerate().map(rise).collect()
    }

    /// The entities that are unusual, most of all first. There may be none.
    pub fn rising(&self, baseline: &Baseline) -> Vec<(EntityId, Rise)> {
        let mut ids = baseline.now.counts.named().to_vec();
        ids.retain(|&id| {
            baseline.is_unusual(baseline.now.counts.of(id), baseline.before.counts.of(id))
        });
        let mut rising: Vec<_> = ids
            .iter()
            .copied()
            .zip(self.rises(baseline, &ids))
            .filter(|(_, rise)| rise.is_unusual)
            .collect();
        rising.sort_by_key(|(id, rise)| {
            (std::cmp::Reverse(comparable(rise.ratio).to_bits()), self.entities.name(*id))
        });
        rising
    }
}

impl Baseline {
    fn is_unusual(&self, now: u32, before: u32) -> bool {
        now >= self.fewest_voices
            && f64::from(now) * f64::from(self.before.posts)
                >= LEAST_GROWTH * f64::from(before) * f64::from(self.now.posts)
            && self.ratio(now, before) >= LEAST_RATIO
    }

    /// Dunning's G² for the table of posts with and without an entity, now and before.
    fn ratio(&self, now: u32, before: u32) -> f64 {
        let [a, b, m, n] = [now, before, self.now.posts, self.before.posts].map(f64::from);
        let share = (a + b) / (m + n);
        let term =
            |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
        let sum = term(a, m * share)
            + term(m - a, m * (1.0 - share))
            + term(b, n * share)
            + term(n - b, n * (1.0 - share));
        (2.0 * sum.max(0.0)).copysign(a * n - b * m)
    }
}
