//! Why an entity is rising, in words.

use jiff::Timestamp;
use twiner_engine::{
    entities::EntityId,
    ranking::{Period, Rise},
};

use super::Lens;
use crate::counted;

/// From this share on, a percentage says more than a count.
const COMMON_SHARE: f64 = 0.01;

/// "203 posts, usually 0; first seen 13:46". "Usually" is for a period with as many posts as this one.
pub fn reason(
    lens: &Lens,
    period: Period,
    id: EntityId,
    posts: u32,
    all_posts: u32,
    rise: Rise,
) -> String {
    let usual_posts = rise.usual_share * f64::from(all_posts);
    let level = if rise.usual_share >= COMMON_SHARE && usual_posts >= 10.0 {
        format!(
            "In {:.0}% of posts, usually {:.0}%",
            100.0 * f64::from(posts) / f64::from(all_posts),
            100.0 * rise.usual_share
        )
    } else {
        format!("{}, usually {usual_posts:.0}", counted(posts, "post"))
    };
    let first = lens.counter.index().posts[lens.entities.first_post(id) as usize].time;
    let local =
        |time| lens.calendar.zone.to_datetime(Timestamp::from_second(time).unwrap_or_default());
    let pattern = match local(first) {
        seen if first >= period.start
            && seen.date() == local(period.start).date()
            && period.seconds() <= 25 * 3600 =>
        {
            "%H:%M"
        }
        seen if seen.year() == local(period.start).year() => "%-d %b",
        _ => "%-d %b %Y",
    };
    let copies = if rise.is_mostly_one_text { "; mostly one retweet" } else { "" };
    format!("{level}; first seen {}{copies}", local(first).strftime(pattern))
}
