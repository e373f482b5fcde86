//! The built-in table of known entities.

use twiner_knowledge::Known;
use twiner_text::EntityType;

#[test]
fn titles_aliases_and_handles_lead_to_one_entity() {
    for name in ["Western Union", "#westernunion", "Western Union Co.", "@WesternUnion"] {
        assert_eq!(Known::find(name).unwrap().title, "Western Union", "{name}");
    }
    assert!(Known::find("WESTERN UNION").unwrap().is_title);
    assert!(!Known::find("Western Union Co.").unwrap().is_title);
    assert_eq!(Known::find("Quillton Harbour Board"), None);
}

#[test]
fn a_name_keeps_the_popularity_of_each_of_its_types() {
    let sunderland = Known::find("Sunderland").unwrap();
    assert!(sunderland.popularity_as(EntityType::Loc) > 0.0);
    assert!(sunderland.club_popularity > 0.0);
    assert_eq!(sunderland.popularity_as(EntityType::Per), 0.0);
}
