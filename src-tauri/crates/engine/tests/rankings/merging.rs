use std::sync::Arc;

use proptest::{prelude::*, test_runner::RngSeed};
use twiner_engine::{
    entities::{Correction, Entities},
    index::Kind,
    periods::Period,
    ranking::{Counter, Filter},
};

use twiner_text::EntityType;

use crate::posts::{Posts, of, ranking};

fn assert_rankings(cases: &[(&[(usize, &str)], &str)]) {
    let found: Vec<_> =
        cases.iter().map(|(texts, _)| ranking(&of(texts).entities(&[]), Kind::Names)).collect();
    assert_eq!(found, cases.iter().map(|&(_, expected)| expected).collect::<Vec<_>>());
}

#[test]
fn merges_what_is_clear_and_nothing_else() {
    assert_rankings(&[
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
        (&[(90, "[PER Quill]"), (3, "[PER Ann Quill]")], "Ann Quill 93"),
        (&[(90, "[PER Quill]"), (1, "[PER Ann Quill]")], "Quill 90, Ann Quill 1"),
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
    ]);
}

#[test]
fn near_spellings_are_one_entity_unless_both_are_names_of_their_own() {
    assert_rankings(&[
        (
            &[
                (12, "[PER Taras Horodynskyy]"),
                (60, "[PER Horodynskyy]"),
                (30, "[PER Horodynsky]"),
                (20, "[PER President Horodynsky]"),
                (2, "[PER Taras Horodynskiy]"),
            ],
            "Taras Horodynskyy 124",
        ),
        (&[(80, "[PER Fahdi]"), (30, "[PER Fadhi]"), (3, "[PER Fahdis]")], "Fahdi 113"),
        (&[(80, "[LOC Iran]"), (30, "[LOC Iraq]")], "Iran 80, Iraq 30"),
        (&[(80, "[LOC Austria]"), (3, "[LOC Australia]")], "Austria 80, Australia 3"),
        (&[(80, "[MISC Quillex-3]"), (9, "[MISC Quillex-4]")], "Quillex-3 80, Quillex-4 9"),
        (&[(80, "[LOC Alaska]"), (3, "[LOC Alaskan]")], "Alaska 80, Alaskan 3"),
    ]);
}

#[test]
fn short_forms_join_the_long_form_that_they_stand_for() {
    assert_rankings(&[
        (&[(60, "[PER Freder]"), (50, "[PER Frederique]")], "Freder 110"),
        (&[(50, "[ORG Quillex]"), (60, "[ORG Quillex News]")], "Quillex News 110"),
        (&[(50, "[MISC Quilvid]"), (60, "[MISC Quilvid-29]")], "Quilvid-29 110"),
        (&[(50, "[ORG Quillton]"), (6, "[ORG Quillton FC]")], "Quillton 56"),
        (
            &[(9, "[ORG Quillton Rovers]"), (200, "[ORG #QRFC]"), (2, "[LOC Rome]")],
            "Quillton Rovers 209, Rome 2",
        ),
        (&[(30, "[ORG Harbour Court]"), (9, "[ORG US Harbour Court]")], "Harbour Court 39"),
        (&[(30, "[ORG Quillists]"), (20, "[ORG Quillist Party]")], "Quillists 50"),
        (&[(9, "[ORG Ministry of Fish]"), (3, "[ORG Fish Ministry]")], "Ministry of Fish 12"),
        (&[(5, "[LOC Kansas]"), (90, "[LOC Kansas City]")], "Kansas City 90, Kansas 5"),
        (&[(90, "[ORG Google]"), (60, "[MISC Google Quill]")], "Google 90, Google Quill 60"),
    ]);
}

#[test]
fn a_name_keeps_its_own_row_beside_a_longer_one_that_only_holds_it() {
    assert_rankings(&[
        (&[(20, "[ORG QHL]"), (9, "[ORG QHL Network]")], "QHL 20, QHL Network 9"),
        (&[(20, "[MISC World War II]"), (9, "[MISC WWI]")], "World War II 20, WWI 9"),
        (&[(90, "[PER Catherine]"), (2, "[PER Catherine I]")], "Catherine 90, Catherine I 2"),
    ]);
}

#[test]
fn a_product_a_storm_and_a_police_force_are_one_row_each() {
    assert_rankings(&[
        (
            &[(9, "[ORG Acme]"), (90, "[MISC Quillo]"), (20, "[MISC Acme Quillo]")],
            "Acme Quillo 110, Acme 9",
        ),
        (&[(30, "[PER Quilla]"), (40, "[MISC Hurricane Quilla]")], "Hurricane Quilla 70"),
        (
            &[
                (9, "[ORG Quillton Police]"),
                (5, "[ORG Quillton PD]"),
                (3, "[ORG Quillton Police Dept]"),
            ],
            "Quillton Police 17",
        ),
    ]);
}

#[test]
fn a_town_is_one_row_with_and_without_its_region() {
    assert_rankings(&[
        (
            &[(60, "[LOC Quillton]"), (9, "[LOC Quillton TX]"), (5, "[LOC Quillton, Texas]")],
            "Quillton 74",
        ),
        (&[(60, "[LOC North]"), (9, "[LOC North Texas]")], "North 60, North Texas 9"),
    ]);
}

#[test]
fn a_duplicate_is_to_join_the_fuller_name_even_if_that_is_rarer() {
    let posts = of(&[(6, "[PER Ann Quill]"), (3, "[PER Tom Quill]"), (40, "[PER Quill]")]);
    let entities = posts.entities(&[]);
    let first = entities.duplicates()[0];
    assert_eq!([first.entity, first.other].map(|id| entities.name(id)), ["Quill", "Ann Quill"]);
}

#[test]
fn words_that_stood_beside_a_name_do_not_become_its_name() {
    assert_rankings(&[
        (&[(300, "[PER Quill]"), (4, "[PER Poor Quill]")], "Quill 300, Poor Quill 4"),
        (
            &[(300, "[PER Quill]"), (200, "[PER Marlow]"), (9, "[PER Quill Marlow]")],
            "Quill 300, Marlow 200, Quill Marlow 9",
        ),
        (&[(8, "[MISC Quill & Pals]"), (9, "[MISC Quill & Pals co]")], "Quill & Pals 17"),
    ]);
}

#[test]
fn a_name_is_printed_with_its_usual_case_and_without_signs() {
    assert_rankings(&[
        (
            &[(9, "[LOC NORWAY]"), (5, "[LOC CHILE]"), (3, "[ORG NATO]")],
            "Norway 9, Chile 5, NATO 3",
        ),
        (&[(9, "[LOC #newzealand]"), (5, "[MISC #QuillFest]")], "New Zealand 9, #QuillFest 5"),
        (&[(90, "[MISC #QuillFest]"), (3, "[MISC Quill Fest]")], "Quill Fest 93"),
        (&[(9, "[ORG harbour board of trade]")], "Harbour Board of Trade 9"),
        (&[(9, "[LOC The Netherlands]"), (5, "[PER Ann Quill's]")], "Netherlands 9, Ann Quill 5"),
        (&[(90, "[PER President Quill]"), (5, "[PER Ann Quill]")], "Ann Quill 95"),
    ]);
}

#[test]
fn a_type_comes_from_all_uses_and_from_what_is_known() {
    let posts = of(&[
        (9, "[PER Quillex]"),
        (12, "[MISC Quillex]"),
        (9, "[ORG Clean Harbours Act]"),
        (3, "[MISC Clean Harbours Act]"),
        (9, "[PER Charlotte]"),
        (9, "[LOC Western Union]"),
    ]);
    let entities = posts.entities(&[]);
    let types = ["Quillex", "Clean Harbours Act", "Charlotte", "Western Union"]
        .map(|name| entities.entity_type(entities.find(name).unwrap()).unwrap().code());
    assert_eq!(types, ["MISC", "MISC", "PER", "ORG"]);
}

#[test]
fn the_likeliest_merges_come_first() {
    let entities =
        of(&[(12, "[PER Ann Quill]"), (5, "[PER Tom Quill]"), (5, "[PER Quill]")]).entities(&[]);
    let merges = entities.likely_merges(entities.find("Quill").unwrap());
    let names: Vec<_> = merges.iter().map(|merge| entities.name(merge.other)).collect();
    assert_eq!(names, ["Ann Quill", "Tom Quill"]);
    assert_eq!(entities.duplicates(), merges[..1]);
}

#[test]
fn a_suggested_merge_keeps_the_usual_name_though_the_other_is_longer() {
    let mut suggested = 0;
    for rare_uses in [2, 3, 5, 8, 12] {
        let posts = of(&[(60, "[LOC Quill Square]"), (rare_uses, "[LOC Quill Square Bakery]")]);
        let entities = posts.entities(&[]);
        for duplicate in entities.duplicates() {
            assert_eq!(entities.name(duplicate.other), "Quill Square");
            suggested += 1;
        }
    }
    assert!(suggested > 0);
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_names_keep_all_their_posts_and_are_found_by_what_they_are_called(
        names in prop::collection::vec(
            ("#?[AaÉéSsİß東]{1,5}([ &.-]{1,2}([AaÉés1東]{1,4}|FC|of)){0,2}", 0..4usize, 1..6usize),
            1..12,
        ),
    ) {
        let mut posts = Posts::default();
        for (name, type_number, count) in &names {
            let marked = format!("[{} {name}]", EntityType::ALL[*type_number].code());
            posts = posts.add(0, *count, None, &marked);
        }
        let entities = posts.entities(&[]);
        let counts = Counter::new(entities.clone(), Filter::default(), None).count(Period::ALL);
        let counted: u32 = counts.named().iter().map(|&id| counts.of(id)).sum();
        prop_assert_eq!(counted as usize, names.iter().map(|(.., count)| count).sum::<usize>());
        for &id in counts.named() {
            prop_assert_eq!(entities.find(entities.name(id)), Some(id), "{}", entities.name(id));
        }
    }
}
