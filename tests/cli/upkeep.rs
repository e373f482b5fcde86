//! Checking and repairing a library, and moving collections between libraries and versions.

use std::{collections::BTreeSet, fs};

use crate::{Desk, column, labelling};

pub const USER_FILE: &str = "library/library.sqlite";

impl Desk {
    /// The demo, with some of every kind of work.
    pub fn with_work() -> Self {
        let desk = Self::with_demo();
        let posts: Vec<_> = (0..20)
            .map(|day| format!("🦭 Day {day}: [sea foam|thing] at [Gannet Rock|LOC]"))
            .collect();
        labelling::import(&desk, "ann", &posts.iter().map(String::as_str).collect::<Vec<_>>());
        for step in [
            "labels types MISC -c c --merge-into thing",
            "learn -c c -a ann",
            "correct -c c rename Gannet~Rock The~Rock",
            "watch -c c Marisol~Venn",
            "collections timezone c Europe/Oslo",
            "analyze -c c",
        ] {
            desk.ok(step);
        }
        desk
    }

    pub fn own_work(&self, name: &str) -> [String; 3] {
        ["labels export -a ann --format sample", "labels types", "watch"]
            .map(|show| self.ok(&format!("{show} -c {name}")))
    }

    pub fn work(&self) -> ([String; 3], Vec<serde_json::Value>) {
        (self.own_work("c"), self.rank(""))
    }
}

#[test]
fn checking_names_each_fault_and_repairing_leaves_none() {
    let desk = Desk::with_work();
    let (ranking, posts) = (desk.rank("--day 2024-03-08"), desk.collection_file());
    desk.sql(
        USER_FILE,
        "PRAGMA foreign_keys = OFF;
         INSERT INTO watchlist VALUES (77, 'Nobody');
         INSERT INTO corrections VALUES (NULL, 1, '{');
         UPDATE annotations SET annotation = json_set(annotation, '$.labels[0].span.start', 1) WHERE position = 0;
         UPDATE annotations SET annotation = json_set(annotation, '$.labels[1].span.end', 900) WHERE position = 1;",
    );
    desk.sql(
        &posts,
        "UPDATE imports SET posts = 5 WHERE id = 1;
         UPDATE batches SET mention_table = x'05' WHERE id = (SELECT max(id) FROM batches);
         UPDATE posts SET author = CAST(x'ff' AS TEXT) WHERE row = 788 + 1;
         INSERT INTO search (search) VALUES ('delete-all');",
    );
    let found = desk.pipe("check --json", b"");
    assert_eq!(found.code, Some(1));
    assert_eq!(
        column(&crate::json_lines(&found.output), "fault"),
        [
            "Corrections that cannot be read: 1.",
            "Leftovers of something deleted: 1.",
            "Posts with labels that do not fit their text: 2.",
            "Days whose analysis does not fit their posts: 1.",
            "Imports with a wrong count of posts: 1.",
            "Posts with bytes that are no text: 1.",
            "Search indexes that do not match their texts: 1.",
        ]
    );
    assert_eq!(desk.ok("check --repair").matches("Repaired.").count(), 7);
    assert!(
        desk.ok("check").contains("no faults")
            && desk.backups().iter().any(|name| name.contains("repairing"))
    );
    assert_eq!(
        (desk.rank("--day 2024-03-08"), desk.json("labels export -c c -a ann").len()),
        (ranking, 18)
    );
    assert!(!desk.json("posts -c c --search gannet").is_empty());
}

#[test]
fn a_damaged_collection_keeps_its_labels_and_the_posts_that_can_be_read() {
    let desk = Desk::with_work();
    let (labels, file) = (desk.ok("labels export -c c -a ann"), desk.collection_file());
    let mut bytes = fs::read(desk.path(&file)).unwrap();
    let page =
        bytes.windows(8).rposition(|text| text == "foam at ".as_bytes()).unwrap() / 16_384 * 16_384;
    bytes[page..page + 16_384].fill(0);
    desk.write(&file, &bytes);
    desk.fails("rank -c c --paper", 1, "twiner check");
    assert!(desk.pipe("check", b"").output.contains("Import its files again"));
    desk.ok("check --repair");
    assert!(desk.files("library/damaged").into_values().any(|kept| kept == bytes));
    assert!((600..808).contains(&desk.json("posts -c c").len()));
    desk.ok("import demo.csv -c c");
    assert!(desk.json("posts -c c").len() <= 808);
    assert!(
        desk.ok("labels export -c c -a ann") == labels && desk.ok("check").contains("no faults")
    );
}

#[test]
fn a_cut_file_keeps_every_post_that_is_still_in_it() {
    let desk = Desk::new();
    let posts = (0..3_000).map(|number| format!("Post {number:04} from the quay at Quillby.\n"));
    desk.import("posts.txt", String::from_iter(posts));
    desk.sql(USER_FILE, "DELETE FROM imported_files");
    let file = desk.collection_file();
    let whole = fs::read(desk.path(&file)).unwrap();
    let ending = b"at Quillby.";
    let in_last_posts = whole.windows(ending.len()).rposition(|text| text == ending).unwrap();
    let cuts = [1, 4_096, 16_384, 20_000, whole.len() - in_last_posts, whole.len() / 2];
    for cut in cuts {
        let left = &whole[..whole.len() - cut];
        desk.write(&file, left);
        desk.fails("posts -c c", 1, "twiner check");
        desk.ok("check --repair");
        let posts = desk.json("posts -c c");
        let saved: BTreeSet<_> = column(&posts, "text").into_iter().map(str::as_bytes).collect();
        let in_file: BTreeSet<_> = left
            .windows("Post 0000 from the quay at Quillby.".len())
            .filter(|text| text.starts_with(b"Post ") && text.ends_with(ending))
            .collect();
        assert!(
            saved == in_file && !saved.is_empty(),
            "{cut}: {} of {}",
            saved.len(),
            in_file.len()
        );
        assert!(desk.ok("check").contains("no faults"));
    }
    desk.fails("export report posts.txt -c c", 2, "is an imported file");
}

#[test]
fn a_saved_collection_opens_whole_in_another_library() {
    let (here, there) = (Desk::with_work(), Desk::with_demo());
    here.ok("import demo.csv -c private");
    here.ok("collections save c c.twiner");
    let saved = fs::read(here.path("c.twiner")).unwrap();
    there.ok("labels draw own -c c");
    there.write("c.twiner", &saved);
    there.ok("collections open c.twiner");
    assert_eq!(column(&there.json("collections --json"), "name"), ["c", "c 2"]);
    there.ok("collections delete c --yes");
    there.ok("collections rename c~2 c");
    assert!(there.pipe("analyze -c c", b"").messages.contains("analysed already"));
    assert_eq!((there.work(), there.ok("posts -c c")), (here.work(), here.ok("posts -c c")));

    let (before, mut flipped) = (there.files("library"), saved.clone());
    flipped[saved.len() / 2] ^= 1;
    for bytes in [&flipped, &saved[..saved.len() - 50]] {
        there.write("bad.twiner", bytes);
        there.fails("collections open bad.twiner", 1, "bad.twiner is damaged");
    }
    there.fails("import c.twiner -c d", 1, "collections open");
    assert!(there.files("library") == before);
}

/// Each folder in `tests/fixtures` was written by the version in its name, and never changes.
#[test]
fn what_each_version_stored_still_opens_whole() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/fixtures");
    for version in fs::read_dir(fixtures)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let desk = Desk::new();
        assert!(
            std::process::Command::new("cp")
                .arg("-R")
                .args([version.join("."), desk.path("")])
                .status()
                .unwrap()
                .success()
        );
        desk.ok("collections open saved.twiner --name saved");
        for name in ["c", "saved"] {
            let show = |what: &str| desk.ok(&format!("{what} -c {name}"));
            assert_eq!(show("posts"), desk.read("posts.jsonl"));
            assert_eq!(show("labels export -a ann"), desk.read("labels.jsonl"));
            if version.join("corrections.txt").exists() {
                let without_numbers = |list: String| list.replace(char::is_numeric, "");
                assert_eq!(
                    without_numbers(show("correct")),
                    without_numbers(desk.read("corrections.txt"))
                );
                let ranking = show("rank --whole");
                assert!(ranking.contains("Harbourfest") && !ranking.contains("Tidewell"));
            }
            assert!(
                show("rank --whole").contains("The Rock *")
                    && show("rank --paper --whole").contains("Gannet Rock")
            );
            assert!(
                show("imports").contains("posts.csv")
                    && show("evaluate -a ann").contains("adapted")
            );
        }
        assert!(
            desk.ok("sentences explain At~grk~now").contains("news.txt")
                && desk.ok("check").contains("no faults")
        );
        assert!(desk.ok("restore backup.sqlite").contains("nothing to restore"));
        desk.ok("labels samples -c c --delete l --yes");
        desk.ok("restore backup.sqlite");
        assert_eq!(desk.ok("labels export -a ann -c c"), desk.read("labels.jsonl"));
    }
}

#[test]
fn completions_know_every_command() {
    let script = Desk::new().ok("completions bash");
    assert!(script.contains("restore") && script.contains("--segment-length"));
}
