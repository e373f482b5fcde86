use jiff::{Timestamp, tz::TimeZone};
use proptest::{prelude::*, test_runner::RngSeed};
use twiner_engine::{
    periods::{Calendar, Period, Unit},
    ranking::{Counter, Filter},
};

use crate::posts::Posts;

const ZONES: [&str; 5] =
    ["UTC", "America/Chicago", "Asia/Kolkata", "America/Sao_Paulo", "Pacific/Kiritimati"];

fn calendar(zone: &str, unit: Unit) -> Calendar {
    Calendar { zone: TimeZone::get(zone).unwrap(), unit }
}

#[test]
fn a_period_is_worded_truly_in_any_unit_and_zone() {
    let hour = calendar("UTC", Unit::Hour).parse("2014-08-15T13:00").unwrap();
    let day = calendar("UTC", Unit::Day).parse("2014-08-15").unwrap();
    for (period, zone, unit, words) in [
        (hour, "UTC", Unit::Week, "2014-08-15T13:00+00:00"),
        (hour, "Asia/Kolkata", Unit::Day, "2014-08-15T18:30+05:30"),
        (day, "UTC", Unit::Week, "2014-08-15"),
        (day, "America/Chicago", Unit::Day, "2014-08-14T19:00-05:00/2014-08-15T18:00-05:00"),
    ] {
        assert_eq!(calendar(zone, unit).labelled(period).to_string(), words);
    }
}

#[test]
fn a_wild_date_adds_two_steps_to_a_timeline() {
    let last_day = Timestamp::MAX.as_second() / 86_400;
    let mut posts = Posts::default();
    for day in [0, 19_000, 19_002, last_day] {
        posts = posts.add(day, 1, None, "[LOC Paris]");
    }
    let entities = posts.entities(&[]);
    let paris = entities.find("Paris").unwrap();
    let counter = Counter::new(entities, Filter::default(), None);
    let steps: Vec<_> = counter.steps(&calendar("UTC", Unit::Day), Period::ALL).collect();
    assert_eq!(counter.timelines(&steps, &[paris]), [[1, 0, 1, 0, 1, 0, 1]]);
    for zone in ZONES {
        for unit in Unit::ALL {
            assert!(counter.steps(&calendar(zone, unit), Period::ALL).count() < 60);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_unit_comes_back_from_its_text_and_its_label(
        time in 800_000_000..2_000_000_000i64,
        zone in prop::sample::select(&ZONES[..]),
        unit in prop::sample::select(&Unit::ALL[..]),
    ) {
        let calendar = calendar(zone, unit);
        let period = calendar.period_at(time);
        prop_assert!(period.start <= time && time < period.end);
        prop_assert_eq!(period.to_string().parse(), Ok(period));
        prop_assert_eq!(calendar.parse(&calendar.labelled(period).to_string()), Ok(period));
    }

    #[test]
    fn no_text_breaks_the_parsers(text in "[-0-9:/.TZ+a-z]{0,45}") {
        let parsed = [text.parse(), calendar("UTC", Unit::Week).parse(&text)];
        prop_assert!(parsed.into_iter().flatten().all(|period| period.start < period.end));
    }
}
