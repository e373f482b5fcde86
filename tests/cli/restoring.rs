//! Backups, and what restoring one changes.

use std::fs;

use twiner_app::{Collection, ErrorCode, Method, upkeep::open_library, watchlist::set_watched};

use crate::{DEMO, Desk, column, labelling, upkeep::USER_FILE};

impl Desk {
    /// The library's backups, oldest first.
    pub fn backups(&self) -> Vec<String> {
        self.files("library/backups").into_keys().collect()
    }

    pub fn last_backup(&self, occasion: &str) -> String {
        self.backups().into_iter().rfind(|name| name.contains(occasion)).unwrap()
    }

    fn labels(&self, sample: &str) -> String {
        self.ok(&format!("labels export -c c -a ann -s {sample}"))
    }
}

#[test]
fn later_work_is_lost_only_when_asked_and_can_be_had_back() {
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
    let refused = desk.pipe("restore kept.sqlite", b"");
    assert!(refused.code == Some(1) && refused.messages.contains("--replace"));
    assert!(refused.output.contains("Stays: 1 correction in “c”."));
    let preview = desk.ok("restore kept.sqlite --replace --preview");
    assert!(preview.contains("Lost: 1 correction in “c”."));
    assert!(preview.contains("Comes back: what the tagger learnt in “c”."));
    assert_eq!(desk.work(), changed);

    assert!(desk.ok("restore kept.sqlite --replace").starts_with(&preview));
    assert_eq!(desk.work(), before);
    assert!(desk.ok("watch -c later").contains("Gannet Rock"));
    assert!(desk.ok("restore kept.sqlite").contains("nothing to restore"));
    desk.ok(&format!("restore {} --replace", desk.last_backup("before-restoring")));
    assert_eq!(desk.work(), changed);
    desk.ok("check");
}

#[test]
fn going_back_needs_no_flag_where_nothing_is_lost() {
    let desk = Desk::with_work();
    let before = desk.work();
    desk.ok("backup kept");
    desk.ok("correct -c c undo");
    assert!(desk.ok("restore kept").starts_with("Comes back: 1 correction in “c”.\nRestored."));
    assert_eq!(desk.work(), before);
}

#[test]
fn a_backup_under_any_name_brings_back_what_is_gone_and_no_more() {
    for name in ["copy.sqlite", "2024_before-deleting.sqlite", "misnamed.twiner"] {
        let desk = Desk::with_demo();
        labelling::import(&desk, "ann", &["[Paris|LOC] is wet"]);
        let labels = desk.labels("labels");
        desk.ok("import demo.csv -c other");
        desk.ok("watch -c other Marisol~Venn");
        desk.ok("labels samples -c c --delete labels --yes");
        fs::copy(desk.path(&desk.last_backup("before-deleting")), desk.path(name)).unwrap();
        desk.ok("labels draw later -c c");
        desk.ok("watch -c other Gannet~Rock");
        desk.ok("watch -c other Marisol~Venn --remove");
        let watched = desk.ok("watch -c other");

        let said = desk.ok(&format!("restore {name}"));
        assert!(said.starts_with("Comes back: the sample “labels” (1 labelled post) in “c”."));
        assert_eq!(desk.labels("labels"), labels);
        assert!(desk.ok("labels samples -c c").contains("later"));
        assert_eq!(desk.ok("watch -c other"), watched);

        desk.ok(&format!("restore {name} -c c --replace"));
        assert!(!desk.ok("labels samples -c c").contains("later"));
        assert_eq!(desk.ok("watch -c other"), watched);
    }
}

#[test]
fn a_sample_is_not_known_by_its_name_or_its_posts() {
    let desk = Desk::new();
    labelling::import(&desk, "ann", &["[Paris|LOC] is wet"]);
    let deleted = desk.labels("labels");
    desk.ok("labels samples -c c --delete labels --yes");
    labelling::import(&desk, "ann", &["[Paris|PER] is wet"]);
    let later = desk.labels("labels");

    let restore = format!("restore {}", desk.last_backup("before-deleting"));
    desk.ok(&restore);
    assert_eq!((desk.labels("labels"), desk.labels("labels~2")), (later, deleted));
    assert!(!desk.ok(&format!("{restore} --preview")).contains("Comes back"));
}

#[test]
fn names_and_zones_stay() {
    let desk = Desk::with_work();
    desk.ok("backup kept");
    desk.ok("correct -c c hide Marisol~Venn");
    desk.ok("collections timezone c Asia/Tokyo");
    desk.ok("collections rename c new");
    desk.sql(USER_FILE, "UPDATE samples SET name = 'renamed'");
    desk.ok("import demo.csv -c c");
    let collections = desk.json("collections --json");
    let said = desk.ok("restore kept --replace");
    assert!(said.starts_with("Lost: 1 correction in “new”.\nRestored."), "{said}");
    assert_eq!(desk.json("collections --json"), collections);
    assert_eq!(column(&desk.json("labels samples -c new --json"), "name"), ["renamed"]);
}

#[test]
fn labels_come_back_with_their_own_types() {
    let desk = Desk::new();
    labelling::import(&desk, "ann", &["[Paris|LOC] is wet"]);
    desk.ok("backup early");
    labelling::import(&desk, "ann", &["A [seal|animal] swims"]);
    let labels = desk.labels("labels~2");
    desk.ok("backup late");
    desk.ok("restore early --replace");
    // This type gets the id that “animal” had.
    labelling::import(&desk, "ann", &["A [ferry|boat] sails"]);
    desk.ok("restore late");
    assert_eq!(desk.labels("labels~2~2"), labels);
    assert!(desk.labels("labels~2").contains("boat") && desk.ok("check").contains("no faults"));
}

#[test]
fn a_deleted_collection_frees_its_space_and_gets_its_work_back() {
    let desk = Desk::with_work();
    let labels = desk.labels("labels");
    desk.ok("collections delete c --yes");
    assert!(desk.files("library/collections").is_empty());
    let restore = format!("restore {}", desk.last_backup("before-deleting"));
    assert!(desk.ok(&restore).contains("import them into it again"));
    assert_eq!(desk.labels("labels"), labels);

    desk.ok("collections delete c --yes");
    desk.import("demo.csv", DEMO);
    desk.ok(&restore);
    assert!(desk.ok(&restore).contains("nothing to restore"));
    assert_eq!(desk.json("collections --json").len(), 1);
    assert_eq!((desk.labels("labels"), desk.json("posts -c c").len()), (labels, 788));

    desk.ok("collections delete c --yes");
    desk.import("demo.csv", DEMO);
    desk.ok("correct -c c hide Marisol~Venn");
    let namesake = desk.rank("");
    desk.ok(&format!("{restore} --replace"));
    assert_eq!(column(&desk.json("collections --json"), "name"), ["c", "c 2"]);
    assert_eq!(desk.rank(""), namesake);
}

#[test]
fn every_command_that_changes_work_leaves_a_backup_and_no_other_does() {
    let desk = Desk::with_demo();
    labelling::import(&desk, "ann", &["[Paris|LOC] is wet"]);
    let labels = desk.labels("labels");
    desk.write("more.txt", "Another post from Quillby");
    let backups = desk.backups();
    for job in ["import more.txt -c c", "analyze -c c", "export rankings out.csv -c c", "check"] {
        desk.ok(job);
        assert_eq!(desk.backups(), backups, "{job}");
    }
    for name in ["Gannet Rock", "Marisol Venn"] {
        desk.ok(&format!("watch -c c {}", name.replace(' ', "~")));
        desk.write(USER_FILE, "no database");
        desk.ok("restore");
        assert!(desk.ok("watch -c c").contains(name));
        assert_eq!(desk.labels("labels"), labels);
    }
}

#[test]
fn an_open_library_is_backed_up_half_hourly_and_only_after_a_change() {
    let desk = Desk::with_demo();
    desk.ok("analyze -c c");
    let open = || open_library(Some(&desk.path("library"))).unwrap();
    let age_backup = || {
        let old = desk.path("library/backups/2024-03-08-120000.000_automatic.sqlite");
        fs::rename(desk.path(&desk.last_backup("automatic")), old).unwrap();
    };
    let collection = Collection::named(&open(), "c").unwrap();
    set_watched(&collection, &Method::Hybrid, "Gannet Rock", true).unwrap();
    open();
    assert_eq!(desk.backups().len(), 1);
    age_backup();
    open();
    assert_eq!(desk.backups().len(), 2);
    age_backup();
    open();
    assert_eq!(desk.backups().len(), 1);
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
fn a_damaged_backup_is_found_and_passed_over_and_posts_outlive_them_all() {
    let desk = Desk::with_work();
    let work = desk.work();
    desk.ok("backup elsewhere");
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
    desk.ok("restore elsewhere");
    assert_eq!(desk.own_work("c"), work.0);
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
