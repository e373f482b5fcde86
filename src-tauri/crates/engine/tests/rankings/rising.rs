use jiff::tz::TimeZone;
use twiner_engine::{
    periods::{Calendar, Period, Unit},
    ranking::{Counter, Filter},
};

use crate::posts::Posts;

fn usual_day(posts: Posts, day: i64, scale: usize) -> Posts {
    posts.add(day, 20 * scale, None, "[LOC Paris]").add(day, 80 * scale, None, "no names")
}

fn quiet_week() -> Posts {
    (0..7).fold(Posts::default(), |posts, day| usual_day(posts, day, 1))
}

fn rising(posts: Posts, day: i64) -> Vec<(String, bool)> {
    let entities = posts.entities(&[]);
    let counter = Counter::new(entities.clone(), Filter::default(), None);
    let baseline =
        counter.baseline(Period { start: day * 86_400, end: (day + 1) * 86_400 }).unwrap();
    counter
        .rising(&baseline)
        .into_iter()
        .map(|(id, rise)| (entities.name(id).to_owned(), rise.is_mostly_one_text))
        .collect()
}

#[test]
fn many_people_make_a_burst_and_one_retweet_is_called_so() {
    let varied = (0..12).fold(usual_day(quiet_week(), 7, 1), |posts, number| {
        posts.add(7, 1, None, &format!("{number} [LOC Rome]"))
    });
    assert_eq!(
        rising(varied.add(7, 9, None, "[LOC Oslo]"), 7),
        [("Rome".into(), false), ("Oslo".into(), true)]
    );
}

#[test]
fn a_busy_account_a_busy_day_and_the_end_of_a_gap_make_none() {
    assert_eq!(rising(usual_day(quiet_week(), 7, 1).add(7, 300, Some("bot"), "[LOC Rome]"), 7), []);
    assert_eq!(rising(usual_day(quiet_week().add(6, 5000, Some("bot"), "spam"), 7, 1), 7), []);
    assert_eq!(rising(usual_day(quiet_week(), 7, 30), 7), []);
    assert_eq!(rising(usual_day(quiet_week().add(25, 3, None, "no names"), 30, 1), 30), []);
}

#[test]
fn gaps_and_part_days_are_marked() {
    let posts = usual_day(quiet_week().add(7, 2, None, "no names"), 8, 1);
    let entities =
        (0..100).fold(posts, |posts, _| posts.add(9, 1, None, "at midnight")).entities(&[]);
    let days = Calendar { zone: TimeZone::UTC, unit: Unit::Day };
    let counter = Counter::new(entities, Filter::default(), None);
    let marks = [0, 6, 7, 9]
        .map(|day| counter.coverage(&days, days.period_at(day * 86_400)))
        .map(|day| (day.is_gap, day.is_partial));
    assert_eq!(marks, [(false, false), (false, false), (true, false), (false, true)]);
}
