use std::sync::Arc;

use twiner_engine::{
    entities::{Correction, Entities},
    index::Kind,
};

use crate::posts::{of, ranking};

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
