//! What takes a larger share of the posts than it did before.

use foldhash::{HashMap, HashSet};

use super::{Counter, Period, Tally};
use crate::{entities::EntityId, walk::comparable};

const WEEK_SECONDS: i64 = 7 * 86_400;
/// After a gap, the baseline reaches further back until it has this many posts.
const FEWEST_BASELINE_POSTS: usize = 200;
const FEWEST_VOICES: u32 = 5;
/// Where authors are unknown, a few posts may all be one account's.
const FEWEST_ANONYMOUS_POSTS: u32 = 10;
/// The share must have at least doubled: on a busy day, any small change is significant.
const LEAST_GROWTH: f64 = 2.0;
/// Chance gives a log-likelihood ratio this high about once in 10,000 entities.
const LEAST_RATIO: f64 = 15.13;

/// The posts before a period that it is compared with.
pub struct Baseline {
    now: Tally,
    before: Tally,
    period: Period,
    fewest_voices: u32,
}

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
        let reach = index.posts
            [*earlier.iter().rev().take(FEWEST_BASELINE_POSTS).next_back()? as usize]
            .time;
        let before = Period { start: reach.min(period.start - length), end: period.start };
        let tally = |period| self.tally_where(period, |post| !index.is_excess[post]);
        Some(Baseline {
            fewest_voices: if index.has_many_authors {
                FEWEST_VOICES
            } else {
                FEWEST_ANONYMOUS_POSTS
            },
            now: tally(period),
            before: tally(before),
            period,
        })
    }

    /// How each of `ids` compares. An account counts once, however often it names an entity.
    pub fn rises(&self, baseline: &Baseline, ids: &[EntityId]) -> Vec<Rise> {
        let index = self.index();
        let (mut authors, mut texts) = (HashSet::default(), HashMap::<_, u32>::default());
        let (mut voices, mut posts, mut copies) =
            (vec![0; ids.len()], vec![0; ids.len()], vec![0; ids.len()]);
        self.each_use(baseline.period, ids, |place, at| {
            let post = &index.posts[at];
            let is_anonymous = post.author == 0 || !index.has_many_authors;
            voices[place] += u32::from(
                !index.is_excess[at] && (is_anonymous || authors.insert((place, post.author))),
            );
            posts[place] += 1;
            let same = texts.entry((place as u32, post.text)).or_default();
            *same += 1;
            copies[place] = copies[place].max(*same);
        });
        let rise = |(place, &id): (usize, &EntityId)| {
            let (voices, before) = (voices[place], baseline.before.by_entity[id as usize]);
            // The baseline counts posts, so a fall is judged by posts too.
            let by_posts = baseline.ratio(baseline.now.by_entity[id as usize], before);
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
        let counts = (0..).zip(baseline.now.by_entity.iter().zip(&baseline.before.by_entity));
        let ids: Vec<_> = counts
            .filter(|&(_, (&now, &before))| baseline.is_unusual(now, before))
            .map(|(id, _)| id)
            .collect();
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
