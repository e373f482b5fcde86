//! From the real tagger's candidates to rankings. The posts and most of their names are invented.

use std::sync::Arc;

use jiff::Timestamp;
use twiner_engine::{
    Recogniser, Unwatched,
    entities::Entities,
    hybrid::{Hybrid, Tagger},
    index::{Index, IndexBuilder, Kind, mention_table},
};
use twiner_text::{MentionTable, Post, PostRow};

use crate::posts::{groups, ranking};

/// Posts that show whatever fills them to be a name.
const TELLING: [&str; 12] = [
    "I met {} at the station today",
    "so {} said nothing about it",
    "we all love {} and always will",
    "why is {} still here",
    "the coach thanked {} after the match",
    "honestly {} has been the best this week",
    "can someone tell {} to stop",
    "good to see {} back again",
    "they asked {} for an answer",
    "did you hear what {} did",
    "it looks like {} was right",
    "big night for {} tomorrow",
];

fn fill(frames: &[&str], name: &str) -> Vec<String> {
    frames.iter().map(|frame| frame.replace("{}", name)).collect()
}

fn table(day: usize, texts: &[String]) -> MentionTable {
    let mut posts = Vec::new();
    for (place, text) in texts.iter().enumerate() {
        let time = Timestamp::from_second((day * 86_400 + place) as i64).ok();
        let row = PostRow((day * 1000 + place) as u32);
        posts.push((row, Post { time, text: text.clone(), ..Post::default() }));
    }
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let hybrid = Hybrid::new(Tagger::built_in().clone(), None);
    mention_table(&posts, &hybrid.analyze(&texts, &Unwatched).unwrap())
}

fn index(days: &[Vec<String>]) -> Index {
    let mut builder = IndexBuilder::default();
    for (day, texts) in days.iter().enumerate() {
        builder.add(table(day, texts));
    }
    builder.finish()
}

fn names(index: Index) -> String {
    ranking(&Arc::new(Entities::new(groups(index), &[], &Default::default())), Kind::Names)
}

fn ranked(days: &[Vec<String>]) -> String {
    names(index(days))
}

/// The names that tagging finds in the last of `texts`.
fn tagged_in_last(texts: &[String]) -> Vec<String> {
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let found = Tagger::built_in().tag(&texts, &Unwatched).unwrap();
    let last = texts.len() - 1;
    found[last].iter().map(|mention| mention.span.of(texts[last]).to_owned()).collect()
}

#[test]
fn a_new_name_counts_in_lower_case_and_as_a_hashtag_on_other_days() {
    let careless = ["cant stand this zorvik nonsense", "what a day #zorvik", "more zorvik please"];
    let careless: Vec<_> = careless.map(String::from).into();
    assert_eq!(ranked(std::slice::from_ref(&careless)), "");
    assert_eq!(ranked(&[fill(&TELLING, "Zorvik"), careless]), "Zorvik 15");
}

#[test]
fn a_name_that_is_mostly_a_hashtag_counts_in_all_its_posts() {
    let words = ["wow", "nice", "finally", "again", "so good", "try it", "look", "amazing"];
    let mut posts = fill(&TELLING, "QuillGPT");
    for day in 1..6 {
        posts.extend(words.map(|word| format!("day {day}: {word} #QuillGPT {word}")));
    }
    assert_eq!(ranked(&[posts]), "QuillGPT 52");
}

#[test]
fn a_common_word_counts_where_the_collection_uses_it_as_a_name() {
    let mut posts = fill(&TELLING, "Swallow");
    posts.push("Swallow looks great".into());
    assert_eq!(tagged_in_last(&posts[12..]), [""; 0]);
    assert_eq!(tagged_in_last(&posts), ["Swallow"]);
    assert_eq!(ranked(&[posts]), "Swallow 13");
}

#[test]
fn a_name_with_a_number_is_found_though_the_tagger_never_takes_it() {
    let frames = [
        "they want to end {} this spring",
        "we must keep {} in place",
        "lifting {} would be a mistake",
        "the court upheld {} on appeal",
        "nobody knows what {} means now",
        "without {} there is no plan",
        "he says {} is working",
        "the vote on {} was close",
        "repeal {} before it is too late",
        "she defended {} again",
    ];
    assert_eq!(ranked(&[fill(&frames, "Schedule 19")]), "Schedule 19 10");
}

#[test]
fn a_few_slips_do_not_make_a_common_word_a_name() {
    let frames = [
        "We stand {} against this",
        "We must be {} and calm",
        "Our town is {} in grief",
        "They were {} by the news",
        "Stay {} and stay strong",
        "The family was {} at last",
        "All of us are {} on that",
        "It has {} the whole street",
    ];
    let mut posts = fill(&frames, "united");
    posts.push("Huge win for united against Leeds".into());
    assert_eq!(tagged_in_last(&posts[8..]), ["united", "Leeds"]);
    assert!(["Leeds 1", "Leeds 1, United 1"].contains(&ranked(&[posts]).as_str()));
}

#[test]
fn a_name_does_not_draw_in_the_common_word_that_it_looks_like() {
    let country = ["Floods hit {} again", "She flew to {} today", "Talks in {} have ended"];
    let bird = [
        "We roasted the {} for hours",
        "Is there any {} left",
        "Mum made a {} sandwich",
        "My {} came out dry",
        "Pass the {} please",
        "I bought a {} and some ham",
        "That was the best {} ever",
        "No more {} for me",
    ];
    let posts = [fill(&TELLING[1..], "Turkey"), fill(&country, "Turkey"), fill(&bird, "turkey")];
    assert_eq!(ranked(&[posts.concat()]), "Turkey 14");
}

#[test]
fn a_name_loses_the_first_half_of_the_next_word() {
    for text in ["The Fox & Friends co-host said so", "A Sky News co-anchor has quit"] {
        let names = tagged_in_last(&[text.to_owned()]);
        assert!(!names.is_empty() && names.iter().all(|name| !name.ends_with(" co")), "{names:?}");
    }
}

#[test]
fn topics_peoples_and_common_abbreviations_are_no_names() {
    for phrase in ["#gardening", "#HealthyEating", "GDP", "Asian Americans", "Ukrainians"] {
        assert_eq!(ranked(&[fill(&TELLING[2..3], phrase), fill(&TELLING[5..], phrase)]), "");
    }
}

#[test]
fn names_side_by_side_are_parted() {
    let mut posts = [fill(&TELLING, "Marla"), fill(&TELLING, "Denholm")].concat();
    posts.push("I voted for Marla Denholm tonight".into());
    assert_eq!(tagged_in_last(&posts[24..]), ["Marla Denholm"]);
    assert_eq!(tagged_in_last(&posts), ["Marla", "Denholm"]);
}

#[test]
fn copies_of_one_post_are_one_piece_of_evidence() {
    let post = "they want to end Schedule 19 this spring".to_owned();
    assert_eq!(ranked(&[vec![post.clone(); 200]]), ranked(&[vec![post]]).replace(" 1", " 200"));
}

#[test]
fn a_day_that_comes_or_goes_settles_the_others_as_a_new_index_would() {
    let careless = vec!["what a day #zorvik".to_owned(), "more zorvik please".to_owned()];
    let alone = index(std::slice::from_ref(&careless));
    let mut builder = IndexBuilder::continuing(&alone, |_| true);
    builder.add(table(1, &fill(&TELLING, "Zorvik")));
    let both = builder.finish();
    let without = IndexBuilder::continuing(&both, |batch| batch.day() == 0).finish();

    assert_eq!(names(both), "Zorvik 14");
    assert_eq!(names(without), names(alone));
}

#[test]
fn only_what_the_judge_doubts_is_offered_for_review() {
    let phrases = ["GDP", "#gardening", "Zorvik", "#Quillfest", "#brindle", "#HarbourLights"];
    let endings = ["Wow {}", "Nice one {}", "Finally {}", "So good {}", "Look {}", "Again! {}"];
    let mut posts = [fill(&TELLING, "GDP"), fill(&TELLING, "Zorvik")].concat();
    for hashtag in phrases.iter().filter(|phrase| phrase.starts_with('#')) {
        posts.extend(fill(&endings, hashtag));
    }
    let index = index(&[posts]);
    let offered = index.uncounted(5);
    let texts: Vec<_> = offered.iter().map(|form| index.vocabulary.text(form.spelling)).collect();
    assert!(!texts.is_empty() && texts.iter().all(|text| phrases[3..].contains(text)), "{texts:?}");
    assert!(offered.iter().all(|form| form.posts == 6 && form.counted == 0));
}
