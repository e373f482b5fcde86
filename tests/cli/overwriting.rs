//! What a file that the user names may replace.

use std::{
    fs::{self, File, Permissions},
    io::Write,
    os::unix::fs::{PermissionsExt, symlink},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{Desk, labelling, upkeep::USER_FILE};

/// Each writes to the path that takes the place of `@`.
const EXPORTS: [&str; 4] = [
    "export report @ -c c",
    "export rankings @ -c c",
    "labels export -c c -a ann -s labels -o @",
    "evaluate -c c -a ann -s labels --report @",
];
const OWN_KINDS: [&str; 3] = ["backup @", "collections save c @", "knowledge build tables -o @"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.import("in.csv", "time,text\n2024-03-08T10:00:00Z,Rain in Paris\n");
    labelling::import(&desk, "ann", &["[Paris|LOC] is wet"]);
    desk.ok("analyze -c c");
    fs::create_dir(desk.path("tables")).unwrap();
    desk.write("tables/words.tsv", "paris\t-5\t1\n");
    desk
}

#[track_caller]
fn assert_refused(desk: &Desk, writers: &[&str], path: &str, message: &str) {
    let before = fs::read(desk.path(path)).ok();
    for writer in writers {
        desk.fails(&writer.replace('@', path), 2, message);
        assert!(fs::read(desk.path(path)).ok() == before, "{writer} {path}");
    }
}

fn write_zip(desk: &Desk, name: &str, content: &str) {
    let mut zip = ZipWriter::new(File::create(desk.path(name)).unwrap());
    zip.start_file("posts.csv", SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap();
}

#[test]
fn nothing_is_written_into_a_library_by_any_way() {
    let desk = desk();
    desk.ok("--library second import in.csv -c d");
    symlink(USER_FILE, desk.path("link.csv")).unwrap();
    symlink("library/new.csv", desk.path("dangling.csv")).unwrap();
    symlink("library/collections", desk.path("posts")).unwrap();
    fs::hard_link(desk.path(USER_FILE), desk.path("hard.csv")).unwrap();
    fs::hard_link(desk.path(&desk.last_backup("automatic")), desk.path("hard-backup.csv")).unwrap();
    let before = desk.files("library");
    for path in [
        USER_FILE,
        &desk.collection_file(),
        "library/library.sqlite-wal",
        "tables/../library/new.csv",
        "posts/../new.csv",
        "link.csv",
        "dangling.csv",
        "second/library.sqlite",
    ] {
        assert_refused(&desk, &[&EXPORTS[..], &OWN_KINDS].concat(), path, "outside the library");
    }
    for path in ["hard.csv", "hard-backup.csv"] {
        assert_refused(&desk, &[&EXPORTS[..], &OWN_KINDS].concat(), path, "Choose a");
    }
    assert!(desk.files("library") == before);
}

#[test]
fn no_imported_file_is_replaced() {
    let desk = desk();
    fs::create_dir(desk.path("folder")).unwrap();
    desk.write("folder/a.csv", "text\nSnow in Oslo\n");
    write_zip(&desk, "posts.zip", "text\nFog in Leith\n");
    desk.write("packed.csv", "text\nHail in Cork\n");
    assert!(
        std::process::Command::new("gzip").arg(desk.path("packed.csv")).status().unwrap().success()
    );
    desk.write("news.txt", "The ferry left Gannet Rock at noon today.");
    desk.ok("import folder posts.zip packed.csv.gz -c other");
    fs::create_dir(desk.path("brat")).unwrap();
    for name in ["a", "b"] {
        desk.write(&format!("brat/{name}.txt"), format!("Leith, part {name}"));
        desk.write(&format!("brat/{name}.ann"), "T1\tLOC 0 5\tLeith\n");
    }
    desk.ok("labels import brat -c other -a ann");
    desk.ok("sentences add news.txt");
    symlink("in.csv", desk.path("link.csv")).unwrap();
    fs::hard_link(desk.path("in.csv"), desk.path("hard.csv")).unwrap();
    // Without their places, as in a library of version 0.1.0, they are known by their content.
    desk.sql(USER_FILE, "DELETE FROM imported_files");
    for path in [
        "in.csv",
        "link.csv",
        "hard.csv",
        "folder/a.csv",
        "posts.zip",
        "packed.csv.gz",
        "labels.jsonl",
        "news.txt",
        "brat/b.txt",
        "brat/b.ann",
    ] {
        assert_refused(&desk, &EXPORTS, path, "is an imported file");
        assert_refused(&desk, &OWN_KINDS, path, "would be lost");
    }
}

#[test]
fn an_imported_file_is_known_by_its_place_until_it_is_gone() {
    let desk = desk();
    // These labels go into the sample that is there, and so leave no receipt.
    labelling::import(&desk, "bob", &["[Paris|PER] is wet"]);
    desk.write("in.csv", desk.read("in.csv") + "2024-03-09T10:00:00Z,A later post\n");
    desk.ok("imports -c c --undo 1 --yes");
    for path in ["in.csv", "labels.jsonl"] {
        assert_refused(&desk, &EXPORTS[..1], path, "is an imported file");
    }
    fs::remove_file(desk.path("in.csv")).unwrap();
    desk.ok("export rankings in.csv -c c");
    desk.ok("export rankings in.csv -c c");
}

#[test]
fn each_kind_of_file_replaces_only_its_own_kind() {
    let desk = desk();
    let writers = [EXPORTS[0], OWN_KINDS[0], OWN_KINDS[1], OWN_KINDS[2]];
    for (kind, writer) in writers.iter().enumerate() {
        let path = format!("file{kind}");
        desk.write(&path, "");
        desk.ok(&writer.replace('@', &path));
        desk.ok(&writer.replace('@', &path));
        let others: Vec<_> = writers.into_iter().filter(|other| other != writer).collect();
        assert_refused(&desk, &others, &path, "would be lost");
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let desk = desk();
    desk.ok("export rankings fresh.csv -c c");
    let fresh = desk.read("fresh.csv");
    for (name, old) in [("short", "old".to_owned()), ("long", "old ".repeat(5_000))] {
        let [file, soft, hard] = ["file", "soft", "hard"].map(|kind| format!("{name}-{kind}.csv"));
        desk.write(&file, &old);
        fs::set_permissions(desk.path(&file), Permissions::from_mode(0o600)).unwrap();
        symlink(&file, desk.path(&soft)).unwrap();
        desk.ok(&format!("export rankings {soft} -c c"));
        assert!(desk.path(&soft).is_symlink() && desk.read(&file) == fresh);

        desk.write(&file, &old);
        fs::hard_link(desk.path(&file), desk.path(&hard)).unwrap();
        desk.ok(&format!("export rankings {hard} -c c"));
        assert_eq!(desk.read(&file), fresh);
        assert_eq!(fs::metadata(desk.path(&file)).unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(desk.ok("labels export -c c -a ann -o /dev/stdout").contains("Paris is wet"));
}
