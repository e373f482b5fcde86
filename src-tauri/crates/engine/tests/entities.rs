//! Merging and rising, on invented posts whose names are marked in the text: `[PER Ann Lee]`.

use std::{convert::Infallible, sync::Arc};

use jiff::{Timestamp, tz::TimeZone};
use twiner_engine::{
    entities::{Aliases, Correction, Entities, Kind},
    ranking::{Calendar, Counter, Filter, MentionIndex, Period, Unit, mention_table},
};
use twiner_knowledge::Pack;
use twiner_text::{ByteSpan, EntityType, Mention, Post};

#[derive(Default)]
struct Posts(Vec<(Post, Vec<Mention>)>);

impl Posts {
    /// Each by another author, unless one is given.
    fn add(mut self, day: i64, copies: usize, author: Option<&str>, marked: &str) -> Self {
        let (mut text, mut mentions) = (String::new(), Vec::new());
        for (index, part) in marked.split(['[', ']']).enumerate() {
            let (code, name) =
                if index % 2 == 1 { part.split_once(' ').unwrap() } else { ("", part) };
            let (span, entity_type) = (
                ByteSpan::new(text.len(), text.len() + name.len()),
                EntityType::ALL.into_iter().find(|kind| kind.code() == code),
            );
            mentions.extend(entity_type.map(|_| Mention { span, entity_type, confidence: 1.0 }));
            text += name;
        }
        for copy in 0..copies {
            let author =
                Some(author.map_or_else(|| format!("reader{}", self.0.len()), str::to_owned));
            let time = Timestamp::from_second(day * 86_400 + (copy * 86_400 / copies) as i64).ok();
            self.0.push((
                Post { time, author, text: text.clone(), ..Post::default() },
                mentions.clone(),
            ));
        }
        self
    }

    fn entities(mut self, corrections: &[Correction]) -> Arc<Entities> {
        self.0.sort_by_key(|(post, _)| post.time);
        let (posts, mentions): (Vec<_>, Vec<_>) = self
            .0
            .into_iter()
            .zip(1..)
            .map(|((post, mentions), row)| ((row, post), mentions))
            .unzip();
        let Ok(index) = MentionIndex::new(posts.len(), &[], |append| {
            append(mention_table(&posts, &mentions));
            Ok::<_, Infallible>(())
        });
        Arc::new(Entities::new(Aliases::new(index, Pack::built_in()), corrections))
    }
}

fn of(texts: &[(usize, &str)]) -> Posts {
    texts.iter().fold(Posts::default(), |posts, (copies, text)| posts.add(0, *copies, None, text))
}

fn ranking(entities: &Arc<Entities>, kind: Kind) -> String {
    let filter = Filter { kind, ..Filter::default() };
    let counter = Counter::new(entities.clone(), filter);
    let tally = counter.tally(Period::ALL);
    let row = |id| format!("{} {}", entities.name(id), tally.by_entity[id as usize]);
    counter.most_named(&tally, 99, |_| true).into_iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn merges_what_is_clear_and_nothing_else() {
    let cases: &[(&[(usize, &str)], &str)] = &[
        (&[(2, "[PER Zoë Quill]"), (1, "[PER zoe quill's] [PER #ZoeQuill]")], "Zoë Quill 3"),
        (&[(1, "[LOC the United States]"), (2, "[LOC U.S.]"), (1, "[LOC USA]")], "United States 4"),
        (
            &[(2, "[LOC Texas]"), (1, "[LOC TX]"), (1, "[LOC North TX]"), (1, "[LOC North Texas]")],
            "Texas 3, North Texas 2",
        ),
        (&[(2, "[LOC Maryland]"), (1, "[PER MD]")], "Maryland 2, MD 1"),
        (
            &[
                (3, "[PER Robert Quill]"),
                (1, "[PER Bob Quill]"),
                (1, "[PER Robert J. Quill]"),
                (2, "[PER Mr Quill]"),
                (4, "[PER Quill]"),
            ],
            "Robert Quill 11",
        ),
        (
            &[(9, "[PER Ann Quill]"), (3, "[PER Tom Quill]"), (5, "[PER Quill]")],
            "Ann Quill 9, Quill 5, Tom Quill 3",
        ),
        (
            &[(9, "[PER Ann Quill]"), (5, "[LOC Quill]"), (4, "[PER Ann]")],
            "Ann Quill 9, Quill 5, Ann 4",
        ),
        (&[(90, "[PER Quill]"), (3, "[PER Ann Quill]")], "Quill 90, Ann Quill 3"),
        (&[(5, "[PER Michelle Obama]"), (4, "[PER Obama]")], "Michelle Obama 5, Obama 4"),
        (&[(2, "[PER Ann B. Quill]"), (1, "[PER Ann C. Quill]")], "Ann B. Quill 2, Ann C. Quill 1"),
        (
            &[
                (4, "[ORG Harbour Safety Board]"),
                (3, "[ORG HSB]"),
                (1, "[ORG Acme]"),
                (1, "[ORG Acme Inc.]"),
            ],
            "Harbour Safety Board 7, Acme 2",
        ),
        (
            &[(4, "[ORG Harbour Safety Board]"), (4, "[ORG High Street Bank]"), (3, "[ORG HSB]")],
            "Harbour Safety Board 4, High Street Bank 4, HSB 3",
        ),
    ];
    for (texts, expected) in cases {
        assert_eq!(ranking(&of(texts).entities(&[]), Kind::Names), *expected);
    }
}

#[test]
fn a_doubtful_merge_is_suggested_unless_the_user_split_the_two() {
    let posts = || of(&[(9, "[PER Ann Quill]"), (4, "[PER Ann]")]);
    let suggested = |entities: Arc<Entities>| {
        entities.suggestion(entities.find("Ann").unwrap()).map(|id| entities.name(id).to_owned())
    };
    assert_eq!(suggested(posts().entities(&[])).unwrap(), "Ann Quill");
    let tried = [
        Correction::Merge { entity: "Ann".into(), into: "Ann Quill".into() },
        Correction::Split { spelling: "Ann".into() },
    ];
    assert_eq!(suggested(posts().entities(&tried)), None);
}

#[test]
fn an_account_counts_toward_the_name_that_it_spells_except_at_the_head_of_a_reply() {
    let posts = || {
        of(&[
            (1, "[PER Ann Quill]"),
            (2, "thanks @annquill $QUIL"),
            (4, "@bo @AnnQuill hello"),
            (1, "hi @aq"),
        ])
    };
    let entities = posts().entities(&[]);
    assert_eq!(
        [Kind::Names, Kind::Accounts, Kind::Cashtags].map(|kind| ranking(&entities, kind)),
        ["Ann Quill 3", "@AnnQuill 6, @bo 4, @aq 1", "$QUIL 2"]
    );
    let merged =
        posts().entities(&[Correction::Merge { entity: "@aq".into(), into: "Ann Quill".into() }]);
    assert_eq!(
        [Kind::Names, Kind::Accounts].map(|kind| ranking(&merged, kind)),
        ["Ann Quill 4", "@AnnQuill 6, @bo 4, @aq 1"]
    );
    assert_eq!(
        ranking(
            &posts().entities(&[Correction::Split { spelling: "@annquill".into() }]),
            Kind::Names
        ),
        "Ann Quill 1"
    );
}

fn usual_day(posts: Posts, day: i64, scale: usize) -> Posts {
    posts.add(day, 20 * scale, None, "[LOC Paris]").add(day, 80 * scale, None, "no names")
}

fn quiet_week() -> Posts {
    (0..7).fold(Posts::default(), |posts, day| usual_day(posts, day, 1))
}

fn rising(posts: Posts, day: i64) -> Vec<(String, bool)> {
    let (entities, filter) = (posts.entities(&[]), Filter::default());
    let counter = Counter::new(entities.clone(), filter);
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
    let (filter, days) = (Filter::default(), Calendar { zone: TimeZone::UTC, unit: Unit::Day });
    let counter = Counter::new(entities.clone(), filter);
    let marks = [0, 6, 7, 9]
        .map(|day| counter.coverage(&days, days.period_at(day * 86_400)))
        .map(|day| (day.is_gap, day.is_partial));
    assert_eq!(marks, [(false, false), (false, false), (true, false), (false, true)]);
}
