use std::{fs, time::SystemTime};

use twiner_app::{Collection, ErrorCode, Method, upkeep::open_library, watchlist::set_watched};

use crate::{DEMO, Desk, column, labelling};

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

    fn own_work(&self, name: &str) -> [String; 3] {
        ["labels export -a ann --format sample", "labels types", "watch"]
            .map(|show| self.ok(&format!("{show} -c {name}")))
    }

    pub fn work(&self) -> ([String; 3], Vec<serde_json::Value>) {
        (self.own_work("c"), self.rank(""))
    }

    fn backups(&self) -> Vec<String> {
        self.files("library/backups").into_keys().collect()
    }
}

#[test]
fn a_backup_brings_its_work_back_and_leaves_later_collections_alone() {
    let desk = Desk::with_work();
    let before = desk.work();
    desk.ok("backup kept.sqlite");
    desk.ok("correct -c c hide Marisol~Venn");
    desk.ok("learn -c c --revert");
    desk.ok("labels types LOC -c c --merge-into ORG");
    desk.ok("import demo.csv -c later");
    desk.ok("watch -c later Gannet~Rock");
    let changed = desk.work();

    desk.fails("restore", 2, "backup --list");
    desk.ok("restore kept.sqlite");
    assert_eq!(desk.work(), before);
    assert!(desk.ok("watch -c later").contains("Gannet Rock"));
    desk.ok(&format!("restore {}", desk.backups().pop().unwrap()));
    assert_eq!(desk.work(), changed);
    desk.ok("check");
    desk.fails(&format!("backup {USER_FILE}"), 2, "outside the library");
}

#[test]
fn backups_are_automatic_half_hourly_and_only_after_a_change() {
    let desk = Desk::with_demo();
    let after_opening = || (desk.ok("collections"), desk.backups()).1;
    let [first] = &after_opening()[..] else { panic!() };
    desk.ok("watch -c c Gannet~Rock");
    assert_eq!(after_opening().len(), 1);

    fs::rename(
        desk.path(first),
        desk.path("library/backups/2024-03-08-120000.000_automatic.sqlite"),
    )
    .unwrap();
    let set_changed =
        |time| fs::File::open(desk.path(USER_FILE)).unwrap().set_modified(time).unwrap();
    set_changed(SystemTime::UNIX_EPOCH);
    assert_eq!(after_opening().len(), 1);
    set_changed(SystemTime::now());
    assert_eq!(after_opening().len(), 2);
}

#[test]
fn a_bad_backup_replaces_nothing() {
    let desk = Desk::with_work();
    desk.ok("backup whole");
    let whole = fs::read(desk.path("whole")).unwrap();
    desk.write("cut", &whole[..whole.len() / 2]);
    desk.write("empty", "");
    desk.write("newer", &whole);
    desk.sql("newer", "PRAGMA user_version = 99");
    desk.write("altered", &whole);
    desk.sql("altered", "DROP TABLE watchlist");
    let before = desk.files("library");
    for (file, message) in [
        ("cut", "cut is damaged"),
        ("empty", "empty is damaged"),
        ("demo.csv", "not a TwiNER file"),
        ("newer", "newer version"),
        ("altered", "altered is damaged"),
        ("missing", "Cannot copy missing"),
    ] {
        desk.fails(&format!("restore {file}"), 1, message);
        assert!(desk.files("library") == before, "{file}");
    }
}

#[test]
fn a_damaged_or_lost_library_is_refused_untouched_and_can_be_restored() {
    let desk = Desk::with_work();
    let work = desk.work();
    for damage in [Some(&b"no database any more"[..]), Some(b""), None] {
        desk.ok("backup");
        match damage {
            Some(content) => desk.write(USER_FILE, content),
            None => fs::remove_file(desk.path(USER_FILE)).unwrap(),
        }
        let before = desk.files("library");
        desk.fails("import demo.csv -c c", 1, "twiner restore");
        assert!(desk.files("library") == before);
        desk.ok("restore");
        assert_eq!(desk.work(), work);
    }
}

#[test]
fn deleting_a_collection_frees_its_space_and_keeps_its_labels_in_a_backup() {
    let desk = Desk::with_work();
    let labels = desk.ok("labels export -c c -a ann");
    desk.ok("collections delete c --yes");
    assert!(desk.files("library/collections").is_empty());
    let restore = format!("restore {}", desk.backups().pop().unwrap());
    assert!(desk.ok(&restore).contains("import them into it again"));
    assert_eq!(desk.ok("labels export -c c -a ann"), labels);

    desk.ok("collections delete c --yes");
    desk.import("demo.csv", DEMO);
    desk.ok(&restore);
    assert_eq!(desk.json("collections --json").len(), 1);
    assert_eq!(
        (desk.ok("labels export -c c -a ann"), desk.json("posts -c c").len()),
        (labels, 788)
    );
}

#[test]
fn bringing_back_one_thing_leaves_later_work_alone() {
    let desk = Desk::with_work();
    let labels = desk.ok("labels export -c c -a ann");
    desk.ok("import demo.csv -c other");
    desk.ok("backup kept");
    desk.ok("labels samples -c c --delete labels --yes");
    let restore = format!("restore {}", desk.backups().pop().unwrap());
    desk.ok("labels draw later -c c");
    desk.ok("watch -c other Gannet~Rock");
    assert!(desk.ok(&restore).starts_with("Brought back the sample “labels” in “c”. What"));
    assert_eq!(desk.ok("labels export -c c -a ann"), labels);
    assert!(desk.ok("labels samples -c c").contains("later"));
    desk.ok("restore kept -c c");
    assert!(
        !desk.ok("labels samples -c c").contains("later")
            && desk.ok("watch -c other").contains("Gannet Rock")
    );
}

#[test]
fn a_damaged_backup_is_found_and_passed_over_and_posts_outlive_them_all() {
    let desk = Desk::with_work();
    let work = desk.work();
    desk.ok("backup");
    desk.write(desk.ok("backup").trim(), "");
    assert!(
        desk.pipe("check", b"").output.contains("A backup")
            && desk.ok("backup --list").contains("damaged")
    );
    desk.write(USER_FILE, "no database");
    desk.ok("restore");
    assert_eq!(desk.work(), work);

    desk.write(USER_FILE, "no database");
    fs::remove_dir_all(desk.path("library/backups")).unwrap();
    desk.fails("restore", 1, "--without-backup");
    desk.ok("restore --without-backup");
    assert!(desk.ok("collections").contains("Recovered: "));
}

#[test]
fn a_library_deleted_while_open_saves_nothing_more_and_loses_nothing() {
    let desk = Desk::with_demo();
    let library = open_library(Some(&desk.path("library"))).unwrap();
    let collection = Collection::named(&library, "c").unwrap();
    let watch = |name| set_watched(&collection, &Method::Hybrid, name, true);
    desk.ok("analyze -c c");
    watch("Gannet Rock").unwrap();
    for ending in ["", "-wal", "-shm"] {
        fs::remove_file(desk.path(&format!("{USER_FILE}{ending}"))).unwrap();
    }
    assert_eq!(watch("Marisol Venn").unwrap_err().code(), ErrorCode::NeedsRestoring);
    drop((collection, library));
    desk.ok("restore");
    assert!(desk.ok("watch -c c").contains("Gannet Rock"));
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
            && desk.backups().pop().unwrap().contains("repairing")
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
        desk.ok("restore backup.sqlite");
    }
}

#[test]
fn completions_know_every_command() {
    let script = Desk::new().ok("completions bash");
    assert!(script.contains("restore") && script.contains("--segment-length"));
}
