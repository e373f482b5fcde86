//! Why an entity is rising, in words.

use jiff::{Timestamp, civil::DateTime};
use twiner_engine::{
    entities::EntityId,
    periods::Period,
    ranking::{Repeats, Rise},
};

use crate::{view::View, wording::counted};

/// From this share on, and this many posts, a percentage says more than a count.
const COMMON_SHARE: f64 = 0.01;
const COMMON_POSTS: f64 = 10.0;
/// With the hour that summer time gives back.
const LONGEST_DAY_SECONDS: i64 = 25 * 3600;

/// "203 posts, usually 0; first seen 13:46". "Usually" is for a period with as many posts as this one.
pub fn reason(view: &View, period: Period, id: EntityId, posts: u32, rise: Rise) -> String {
    let all_posts = f64::from(view.counter.post_count(period));
    let usual_posts = rise.usual_share * all_posts;
    let level = if rise.usual_share >= COMMON_SHARE && usual_posts >= COMMON_POSTS {
        let percent = 100.0 * f64::from(posts) / all_posts;
        format!("In {percent:.0}% of posts, usually {:.0}%", 100.0 * rise.usual_share)
    } else {
        format!("{}, usually {usual_posts:.0}", counted(posts, "post"))
    };
    let copies = match rise.mostly {
        Some(Repeats::Retweets) => "; mostly one retweet",
        Some(Repeats::Copies) => "; mostly copies of one post",
        None => "",
    };
    format!("{level}; first seen {}{copies}", first_seen(view, period, id))
}

/// As briefly as the period allows.
fn first_seen(view: &View, period: Period, id: EntityId) -> String {
    let time = view.entities.first_time(id);
    let seen = local(view, time);
    let start = local(view, period.start);
    let is_same_day = seen.date() == start.date() && period.seconds() <= LONGEST_DAY_SECONDS;
    let pattern = if time >= period.start && is_same_day {
        "%H:%M"
    } else if seen.year() == start.year() {
        "%-d %b"
    } else {
        "%-d %b %Y"
    };
    seen.strftime(pattern).to_string()
}

fn local(view: &View, time: i64) -> DateTime {
    view.calendar.zone.to_datetime(Timestamp::from_second(time).unwrap_or_default())
}
