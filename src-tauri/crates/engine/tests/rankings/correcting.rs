use twiner_engine::{
    entities::{Correction, CorrectionError, RecordedCorrection, record},
    index::Kind,
};
use twiner_text::EntityType;

use crate::posts::{Posts, of, ranking};

fn hide(entity: &str) -> Correction {
    Correction::Hide { entity: entity.into() }
}

fn split(spelling: &str) -> Correction {
    Correction::Split { spelling: spelling.into() }
}

fn rename(entity: &str, name: &str) -> Correction {
    Correction::Rename { entity: entity.into(), name: name.into() }
}

fn merge(entity: &str, into: &str) -> Correction {
    Correction::Merge { entity: entity.into(), into: into.into() }
}

fn names(posts: &Posts, corrections: &[RecordedCorrection]) -> String {
    ranking(&posts.replaying(corrections), Kind::Names)
}

fn from_version_1(correction: Correction) -> RecordedCorrection {
    serde_json::from_str(&serde_json::to_string(&correction).unwrap()).unwrap()
}

#[test]
fn a_correction_does_not_reach_the_entity_that_its_spelling_joins_later() {
    let before = of(&[(6, "[PER Quill]"), (2, "[ORG Acme]")]);
    let after = before.clone().add(0, 20, None, "[PER Ann Quill]");
    assert_eq!(names(&after, &[]), "Ann Quill 26, Acme 2");
    let retype = Correction::SetType { entity: "Quill".into(), entity_type: EntityType::Org };
    for (correction, expected) in [
        (hide("Quill"), "Ann Quill 20, Acme 2"),
        (rename("Quill", "The pen"), "Ann Quill 20, The pen 6, Acme 2"),
        (merge("Quill", "Acme"), "Ann Quill 20, Acme 8"),
        (retype, "Ann Quill 20, Quill 6, Acme 2"),
    ] {
        let recorded = before.record(std::slice::from_ref(&correction));
        for stored in [recorded, vec![from_version_1(correction)]] {
            assert_eq!(names(&after, &stored), expected);
            let entities = after.replaying(&stored);
            let person = entities.find("Ann Quill").unwrap();
            assert_eq!(entities.entity_type(person), Some(EntityType::Per));
        }
    }
}

#[test]
fn an_entity_keeps_its_corrections_as_it_gains_spellings() {
    let before = of(&[(20, "[PER Ann Quill]")]);
    let after = before.clone().add(0, 6, None, "[PER Quill]").add(0, 1, None, "[PER #AnnQuill]");
    assert_eq!(names(&after, &before.record(&[rename("Ann Quill", "Mayor")])), "Mayor 27");
    assert_eq!(names(&after, &before.record(&[hide("Ann Quill")])), "Quill 6");
    assert_eq!(names(&after, &[from_version_1(hide("Ann Quill"))]), "");

    let short = of(&[(6, "[PER Quill]")]);
    let long = short.clone().add(0, 20, None, "[PER Ann Quill]");
    assert_eq!(names(&long, &short.record(&[rename("Quill", "Ann Quill")])), "Ann Quill 26");
}

#[test]
fn undoing_one_correction_does_not_widen_another() {
    let posts = of(&[(20, "[PER Ann Quill]"), (6, "[PER Quill]"), (2, "[ORG Acme]")]);
    assert_eq!(
        names(&posts, &posts.record(&[split("Quill"), hide("Quill")])[1..]),
        "Ann Quill 20, Acme 2"
    );
    assert_eq!(
        names(&posts, &posts.record(&[merge("Acme", "Quill"), rename("Quill", "Mayor")])[1..]),
        "Mayor 26, Acme 2"
    );
}

#[test]
fn a_name_belongs_to_one_entity_at_most() {
    let posts = of(&[(20, "[PER Ann Quill]"), (6, "[PER Quill]"), (2, "[ORG Acme]")]);
    let renamed = posts.entities(&[rename("Acme", "Foo")]);
    for taken in ["Acme", "acme", "Foo", "foo"] {
        let refusal = record(&renamed, rename("Quill", taken));
        assert_eq!(refusal, Err(CorrectionError::NameTaken(taken.into())));
    }
    let merged = posts.entities(&[rename("Acme", "Foo"), merge("Foo", "Quill")]);
    assert_eq!((merged.find("Foo"), ranking(&merged, Kind::Names)), (None, "Ann Quill 28".into()));
}

#[test]
fn a_split_takes_the_variants_along_unless_it_parts_two_of_them() {
    let posts = of(&[(20, "[PER Ann Quill]"), (3, "[PER #AnnQuill]"), (6, "[PER Quill]")]);
    let entities = posts.entities(&[split("Ann Quill")]);
    assert_eq!(ranking(&entities, Kind::Names), "Ann Quill 23, Quill 6");

    let posts = of(&[(5, "[ORG Quillex]"), (2, "[ORG quillex]"), (1, "[ORG #Quillex]")]);
    assert_eq!(ranking(&posts.entities(&[split("quillex")]), Kind::Names), "Quillex 6, quillex 2");
    let entities = posts.entities(&[split("quillex"), hide("quillex")]);
    assert_eq!(ranking(&entities, Kind::Names), "Quillex 6");
}

#[test]
fn an_added_name_leaves_alone_the_entity_that_it_looks_like() {
    let posts =
        of(&[(9, "[LOC Missouri]"), (4, "in [LOC MO]"), (3, "ask Mo"), (1, "[PER Ann] in MO")]);
    for entity_type in [Some(EntityType::Per), None] {
        let entities = posts.entities(&[Correction::Add { name: "Mo".into(), entity_type }]);
        assert_eq!(ranking(&entities, Kind::Names), "Missouri 13, Mo 3, Ann 1");
        let types =
            ["Missouri", "Mo"].map(|name| entities.entity_type(entities.find(name).unwrap()));
        assert_eq!(types, [Some(EntityType::Loc), entity_type]);
    }
}
