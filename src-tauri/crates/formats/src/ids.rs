//! Post ids: which can be trusted, and the time that a tweet's id holds.

use std::{ops::Range, sync::LazyLock};

use jiff::Timestamp;
use regex::Regex;

const TWEET_EPOCH_MS: u64 = 1_288_834_974_657;
/// Until November 2010 ids were counted up, and stayed below this.
const FIRST_TIMED_ID: u64 = 100_000_000_000;
/// Ids that are as likely to be Facebook's, Weibo's or Mastodon's as a tweet's.
const SHARED_WITH_OTHER_NETWORKS: [Range<u64>; 2] =
    [0..10u64.pow(16), 95 * 10u64.pow(15)..13 * 10u64.pow(16)];
/// Shorter ids may be row numbers, which another file repeats for other posts.
const SHORTEST_REAL_ID: usize = 9;
const PLAUSIBLE_IDS: Range<f64> = 1e8..1e20;

/// Removes what tools put around an id to keep spreadsheets from rounding it: `'1'`, `="1"`, `x1`.
pub fn unwrapped(id: &str) -> &str {
    let bare = id.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\'' | '"' | '='));
    let digits = ["x", "ID:", "ID", "id:"].iter().find_map(|prefix| bare.strip_prefix(prefix));
    let digits = digits.filter(|digits| digits.len() >= SHORTEST_REAL_ID).unwrap_or(bare);
    let digits = digits.strip_suffix(".0").filter(|digits| digits.len() < 16).unwrap_or(digits);
    if is_number(digits) { digits } else { bare }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number too large to be exact is written so that it shows as rounded.
pub fn number_as_text(number: f64) -> String {
    if number.abs() < 1e15 { number.to_string() } else { format!("{number:E}") }
}

pub fn may_be_row_number(id: &str) -> bool {
    id.len() < SHORTEST_REAL_ID
}

/// The value of an id that went through floating point: `7.02608E+17`, `702608000000000000.0`.
pub fn as_float(id: &str) -> Option<f64> {
    let is_float = id.contains(['.', ',']) || (id.len() < 26 && id.contains(['E', 'e']));
    if !is_float {
        return None;
    }
    id.replace(',', ".").parse().ok().filter(|number| PLAUSIBLE_IDS.contains(number))
}

/// Whether an id may have been rounded and then written in full. One real id in some hundred
/// looks so too, so only a whole column of them proves it.
pub fn ends_as_if_rounded(id: &str) -> bool {
    id.len() > 16
        && id.ends_with("00")
        && is_number(id)
        && id.parse::<f64>().is_ok_and(|number| number.to_string() == id)
}

/// The time in a tweet's id, cut to the second, if it is one that a tweet could have.
pub fn tweet_time(id: &str) -> Option<Timestamp> {
    static LATEST: LazyLock<i64> = LazyLock::new(|| Timestamp::now().as_second() + 366 * 86_400);
    let id = id.parse::<u64>().ok().filter(|&id| id >= FIRST_TIMED_ID)?;
    let second = (((id >> 22) + TWEET_EPOCH_MS) / 1000).cast_signed();
    if second < *LATEST { Timestamp::from_second(second).ok() } else { None }
}

pub fn may_be_another_networks(id: &str) -> bool {
    id.parse().is_ok_and(|id| SHARED_WITH_OTHER_NETWORKS.iter().any(|range| range.contains(&id)))
}

/// The author and the id in a link to a tweet.
pub fn in_link(link: &str) -> Option<(Option<&str>, &str)> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:https?://)?(?:[a-z]+\.)?(?:twitter|x)\.com/(?:#!/)?(?:i/(?:web/)?|([A-Za-z0-9_]+)/)?status(?:es)?/([0-9]+)")
            .expect("a valid pattern")
    });
    let found = LINK.captures(link)?;
    Some((found.get(1).map(|author| author.as_str()), found.get(2)?.as_str()))
}
