use jiff::tz::TimeZone;
use twiner_engine::{
    periods::{Calendar, Period, Unit},
    ranking::{Change, Counter, Filter, Order, Ranker, Repeats},
};

use crate::posts::Posts;

fn usual_day(posts: Posts, day: i64, scale: usize) -> Posts {
    posts.add(day, 20 * scale, None, "[LOC Paris]").add(day, 80 * scale, None, "no names")
}

fn quiet_week() -> Posts {
    (0..7).fold(Posts::default(), |posts, day| usual_day(posts, day, 1))
}

fn rising(posts: Posts, day: i64) -> Vec<(String, Option<Repeats>)> {
    let entities = posts.entities(&[]);
    let counter = Counter::new(entities.clone(), Filter::default(), None);
    let baseline =
        counter.baseline(Period { start: day * 86_400, end: (day + 1) * 86_400 }).unwrap();
    counter
        .rising(&baseline)
        .into_iter()
        .map(|(id, rise)| (entities.name(id).to_owned(), rise.mostly))
        .collect()
}

fn names(rising: Vec<(String, Option<Repeats>)>) -> Vec<String> {
    rising.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn copies_of_one_post_come_last_and_only_retweets_are_called_so() {
    let posts = usual_day(quiet_week(), 7, 1)
        .add(7, 5, None, "[LOC Rome]")
        .add_retweets(7, 350, "[LOC Oslo]")
        .add_copies(7, 300, None, "[LOC Lima]");
    let expected =
        [("Rome", None), ("Oslo", Some(Repeats::Retweets)), ("Lima", Some(Repeats::Copies))];
    assert_eq!(rising(posts, 7), expected.map(|(name, mostly)| (name.into(), mostly)));
}

/// Each account writes ten posts a day. One names Paris, and on the last day seven do.
fn accounts_turn_to_paris(accounts: usize) -> Posts {
    let mut posts = Posts::default();
    for account in 0..accounts {
        let author = format!("office{account}");
        for day in 0..8 {
            let naming = if day == 7 { 7 } else { 1 };
            posts = posts.add(day, naming, Some(&author), "[LOC Paris]");
            posts = posts.add(day, 10 - naming, Some(&author), "no names");
        }
    }
    posts
}

#[test]
fn it_works_for_one_account_for_a_few_and_for_many() {
    for accounts in [1, 2, 5, 17, 80] {
        assert_eq!(names(rising(accounts_turn_to_paris(accounts), 7)), ["Paris"], "{accounts}");
        assert_eq!(rising(accounts_turn_to_paris(accounts), 6), [], "{accounts}");
    }
}

#[test]
fn one_of_many_accounts_makes_no_rise() {
    let posts = accounts_turn_to_paris(80).add(6, 20, Some("office1"), "[LOC Rome]");
    assert_eq!(rising(posts, 6), []);
}

#[test]
fn the_busy_one_of_a_few_accounts_has_the_news() {
    let posts = accounts_turn_to_paris(5).add(6, 8, Some("office1"), "[LOC Rome]").add(
        6,
        200,
        Some("office1"),
        "no names",
    );
    assert_eq!(names(rising(posts, 6)), ["Rome"]);
}

#[test]
fn a_name_in_most_posts_can_still_rise() {
    let mut posts = Posts::default();
    for day in 0..8 {
        let naming = if day == 7 { 90 } else { 60 };
        posts =
            posts.add(day, naming, None, "[LOC Paris]").add(day, 100 - naming, None, "no names");
    }
    assert_eq!(names(rising(posts, 7)), ["Paris"]);
}

#[test]
fn a_change_of_rank_on_a_few_posts_is_hidden() {
    let mut posts = Posts::default();
    for (name, before, now) in [("Paris", 30, 20), ("Rome", 9, 40), ("Oslo", 1, 12), ("Lima", 6, 5)]
    {
        let marked = format!("[LOC {name}]");
        posts = posts.add(0, before, None, &marked).add(1, now, None, &marked);
    }
    let counter = Counter::new(posts.entities(&[]), Filter::default(), None);
    let days = Calendar { zone: TimeZone::UTC, unit: Unit::Day };
    let ranker = Ranker::new(&counter, days.period_at(86_400));
    let figures = ranker.figures(&ranker.rank(Order::Posts, 9, None, &[]), Some(&days));
    let changes: Vec<_> = figures.iter().map(|row| row.change).collect();
    assert_eq!(changes, [Some(Change::Up(1)), Some(Change::Up(-1)), None, None]);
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
