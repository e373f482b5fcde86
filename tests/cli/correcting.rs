use crate::{Desk, column, named};

#[test]
fn each_correction_applies_to_every_day_and_is_undone_exactly() {
    let desk = Desk::with_demo();
    let before = desk.rank("--whole --top 100");
    type Check = fn(&[serde_json::Value]) -> bool;
    let cases: [(&str, Check); 6] = [
        ("merge gannet~rock Kestrel~Point", |rows| named(rows, "Gannet Rock").is_none()),
        ("split Venn", |rows| {
            named(rows, "Venn").is_some() && named(rows, "Marisol Venn").is_some()
        }),
        ("rename #MarisolVenn The~Captain", |rows| named(rows, "The Captain").is_some()),
        ("type Lisbon misc", |rows| named(rows, "Lisbon").unwrap()["type"] == "MISC"),
        ("hide Lisbon", |rows| named(rows, "Lisbon").is_none()),
        ("add old~lighthouse LOC", |rows| named(rows, "old lighthouse").unwrap()["type"] == "LOC"),
    ];
    for (correction, check) in cases {
        desk.ok(&format!("correct -c c {correction}"));
        assert!(check(&desk.rank("--whole --top 100")), "{correction}");
        desk.ok("correct -c c undo");
        assert_eq!(desk.rank("--whole --top 100"), before, "{correction}");
    }
}

#[test]
fn corrections_and_the_watchlist_outlive_imports_and_analyses() {
    let desk = Desk::with_demo();
    desk.ok("correct -c c merge Lisbon Wexcombe");
    desk.ok("correct -c c add old~lighthouse");
    desk.ok("watch -c c Paris");
    desk.import(
        "more.csv",
        "time,text\n2024-03-11T10:00Z,We saw the #OldLighthouse in Lisbon and then flew to Paris\n",
    );
    desk.ok("analyze -c c --again");
    for method in ["hybrid", "twiner"] {
        let options = format!("--day 2024-03-11 --method {method}");
        assert_eq!(column(&desk.rank(&options), "name"), ["Paris", "Wexcombe", "old lighthouse"]);
        assert_eq!(column(&desk.rank(&format!("{options} --watched")), "name"), ["Paris"]);
    }
}

#[test]
fn a_correction_that_would_do_nothing_is_refused() {
    let desk = Desk::with_demo();
    for (correction, message) in [
        ("hide Atlantis", "No entity is spelled"),
        ("merge Venn Marisol~Venn", "one entity already"),
        ("add Atlantis", "No post holds"),
        ("split Lisbon", "only spelling"),
        ("undo", "no such correction"),
    ] {
        desk.fails(&format!("correct -c c {correction}"), 1, message);
    }
}

#[test]
fn a_correction_changes_only_what_it_names() {
    let desk = Desk::with_demo();
    let before = desk.rank("--whole");
    desk.ok("correct -c c add Gannet~Rock");
    assert_eq!(named(&desk.rank("--whole"), "Gannet Rock").unwrap()["type"], "LOC");
    desk.ok("correct -c c undo");
    desk.fails("correct -c c rename Gannet~Rock Marisol~Venn", 1, "Merge the two");
    desk.ok("correct -c c merge Marisol~Venn Gannet~Rock");
    desk.ok("correct -c c split Marisol~Venn");
    assert_eq!(desk.rank("--whole"), before);
}

#[test]
fn undoing_a_split_does_not_hide_the_entity_that_the_spelling_rejoins() {
    let desk = Desk::with_demo();
    let posts = |name| named(&desk.rank("--whole"), name).map(|row| row["posts"].as_u64().unwrap());
    let before = posts("Marisol Venn").unwrap();
    desk.ok("correct -c c split Venn");
    desk.ok("correct -c c hide Venn");
    desk.ok("correct -c c undo 1");
    assert!((before / 2..before).contains(&posts("Marisol Venn").unwrap()));
    assert_eq!(posts("Venn"), None);
}

#[test]
fn a_given_name_never_stands_for_another_entity() {
    let desk = Desk::with_demo();
    for taken in ["Venn", "#marisolvenn"] {
        desk.fails(&format!("correct -c c rename Lisbon {taken}"), 1, "Merge the two");
    }
    desk.ok("correct -c c rename Lisbon Foo");
    assert_eq!(desk.json("posts -c c --entity Foo"), desk.json("posts -c c --entity Lisbon"));
    desk.ok("correct -c c merge Foo Wexcombe");
    desk.fails("entity Foo -c c", 1, "No entity is spelled");
}

#[test]
fn a_correction_that_is_asked_for_twice_is_stored_once() {
    let desk = Desk::with_demo();
    let corrections = [
        "hide Lisbon",
        "split Marisol~Venn",
        "type Wexcombe ORG",
        "rename Wexcombe Town",
        "add old~lighthouse LOC",
        "merge Gannet~Rock Kestrel~Point",
    ];
    for correction in corrections {
        let command = format!("correct -c c {correction}");
        assert_eq!(desk.ok(&command), desk.ok(&command));
    }
    desk.ok("correct -c c hide Lisbon");
    assert_eq!(desk.ok("correct -c c").lines().count(), corrections.len());
}

#[test]
fn the_watchlist_has_todays_names() {
    let desk = Desk::with_demo();
    desk.ok("analyze -c c");
    desk.ok("watch -c c Lisbon Wexcombe Atlantis");
    desk.ok("correct -c c merge Lisbon Wexcombe");
    desk.ok("correct -c c rename Wexcombe Town");
    assert_eq!(desk.ok("watch -c c"), "Atlantis\nTown\n");
    assert_eq!(desk.ok("watch -c c --remove Town"), "Atlantis\n");
}
