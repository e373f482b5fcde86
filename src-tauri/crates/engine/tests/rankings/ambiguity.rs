use twiner_engine::{entities::Correction, index::Kind};

use crate::posts::{Posts, of, ranking};

fn names(posts: &Posts, corrections: &[Correction]) -> String {
    ranking(&posts.entities(corrections), Kind::Names)
}

/// Two clubs each have a player called Quill, and a third account writes about neither.
fn two_clubs() -> Posts {
    let mut posts = Posts::default().add(0, 200, Some("paper"), "[LOC Rome]");
    for (club, player, short) in
        [("north", "[PER Ann Quill]", 30), ("south", "[PER Tom Quill]", 10)]
    {
        posts = posts.add(0, 12, Some(club), player).add(0, short, Some(club), "[PER Quill]");
    }
    posts.add(0, 2, Some("paper"), "[PER Quill]")
}

#[test]
fn an_author_means_the_person_whom_they_name_in_full() {
    assert_eq!(names(&two_clubs(), &[]), "Rome 200, Ann Quill 42, Tom Quill 22, Quill 2");
}

#[test]
fn a_full_name_in_the_post_decides() {
    let posts = of(&[
        (200, "[PER Ann Quill]"),
        (20, "[PER Quill]"),
        (6, "[PER Tom Quill] won. Well done, [PER Quill]"),
    ]);
    assert_eq!(names(&posts, &[]), "Ann Quill 220, Tom Quill 6");
}

#[test]
fn the_day_decides_where_nothing_else_does() {
    let mut posts = Posts::default();
    for (day, person, short) in [(0, "[PER Ann Quill]", 9), (30, "[PER Tom Quill]", 5)] {
        posts = posts.add(day, 20, None, person).add(day, short, None, "[PER Quill]");
    }
    assert_eq!(names(&posts, &[]), "Ann Quill 29, Tom Quill 25");
}

#[test]
fn a_person_is_not_first_seen_where_a_namesake_was() {
    let mut posts = Posts::default();
    for (day, person) in [(0, "[PER Ann Quill]"), (30, "[PER Tom Quill]")] {
        posts = posts.add(day, 20, None, person).add(day, 9, None, "[PER Quill]");
    }
    let entities = posts.entities(&[]);
    assert_eq!(entities.first_time(entities.find("Tom Quill").unwrap()), 30 * 86_400);
}

#[test]
fn a_code_is_its_place_only_where_it_is_used_so() {
    let posts = Posts::default()
        .add(0, 20, Some("local"), "[LOC Virginia]")
        .add(0, 6, Some("local"), "[LOC VA]")
        .add(0, 40, Some("veteran"), "[ORG VA]")
        .add(0, 100, Some("paper"), "[LOC Rome]");
    assert_eq!(names(&posts, &[]), "Rome 100, VA 40, Virginia 26");
}

#[test]
fn corrections_reach_the_mentions_that_the_user_saw_in_a_row() {
    let hide = Correction::Hide { entity: "Quill".into() };
    assert_eq!(names(&two_clubs(), &[hide]), "Rome 200, Ann Quill 42, Tom Quill 22");
    let merge = Correction::Merge { entity: "Tom Quill".into(), into: "Rome".into() };
    assert_eq!(names(&two_clubs(), &[merge]), "Rome 222, Ann Quill 42, Quill 2");
}

#[test]
fn a_spelling_that_the_user_merges_is_ambiguous_no_longer() {
    let merge = Correction::Merge { entity: "Quill".into(), into: "Ann Quill".into() };
    assert_eq!(names(&two_clubs(), &[merge]), "Rome 200, Ann Quill 54, Tom Quill 12");
}
