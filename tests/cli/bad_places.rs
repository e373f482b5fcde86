//! Folders and disks that a library cannot live on, and the network that it must not use.

use std::{fs, os::unix::fs::MetadataExt, process::Command};

use crate::{DEMO, Desk, upkeep::USER_FILE};

/// Under this, no file may grow past 100 blocks.
const FULL_DISK: [&str; 3] = ["sh", "-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" \"$@\""];

#[track_caller]
fn fails(mut command: Command, message: &str) {
    let outcome = command.output().unwrap();
    let messages = String::from_utf8_lossy(&outcome.stderr);
    assert!(outcome.status.code() == Some(1) && messages.contains(message), "{messages}");
}

#[test]
fn a_folder_that_is_no_library_is_left_alone() {
    let desk = Desk::new();
    desk.write("thesis.txt", "My thesis");
    desk.fails("--library . collections demo", 1, "holds other files, such as “thesis.txt”");
    desk.fails("--library thesis.txt collections demo", 1, "Cannot keep a library in thesis.txt");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn files_of_a_newer_version_are_left_alone() {
    let desk = Desk::with_work();
    desk.ok("backup kept");
    for file in [&desk.collection_file(), USER_FILE] {
        desk.sql(file, "PRAGMA user_version = 99");
        let before = desk.files("library");
        desk.fails("import demo.csv -c c", 1, "Update TwiNER");
        assert_eq!(desk.pipe("check --repair", b"").code, Some(1));
        assert!(desk.files("library") == before);
    }
    desk.fails("restore kept", 1, "Update TwiNER");
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_library_says_so() {
    let desk = Desk::with_demo();
    let chmod = |mode| {
        assert!(
            Command::new("chmod")
                .args(["-R", mode])
                .arg(desk.path("library"))
                .status()
                .unwrap()
                .success()
        )
    };
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    let wrapper: &[_] = if is_root {
        &["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    } else {
        &[]
    };
    let before = desk.files("library");
    chmod("a-w");
    fails(desk.wrapped(wrapper, "watch -c c Gannet~Rock"), "read-only");
    chmod("u+w");
    assert!(desk.files("library") == before);
}

#[test]
fn a_full_disk_loses_nothing() {
    let desk = Desk::with_work();
    let (work, file) = (desk.work(), desk.collection_file());
    let posts: String = (0..9_000)
        .map(|number| format!("Post number {number} from the quay at Quillby\n"))
        .collect();
    desk.write("more.txt", posts);
    desk.ok("collections save c old.twiner");
    let saved = fs::read(desk.path("old.twiner")).unwrap();
    for job in [
        "import more.txt -c c",
        "import more.txt -c new",
        "collections save c old.twiner",
        "backup",
    ] {
        fails(desk.wrapped(&FULL_DISK, job), "disk is full");
        assert!(
            desk.files("library/collections").keys().all(|name| name.starts_with(&file)),
            "{job}"
        );
    }
    assert_eq!((desk.work(), desk.json("collections --json").len()), (work, 1));
    assert!(
        fs::read(desk.path("old.twiner")).unwrap() == saved
            && desk.ok("check").contains("no faults")
    );
}

#[test]
fn without_room_for_a_backup_only_what_holds_no_work_is_deleted() {
    let desk = Desk::with_work();
    desk.ok("import demo.csv -c corrected");
    desk.ok("correct -c corrected hide Gannet~Rock");
    desk.ok("import demo.csv -c plain");
    let work = desk.work();
    for job in [
        "collections delete c",
        "collections delete corrected",
        "labels samples -c c --delete labels",
    ] {
        fails(desk.wrapped(&FULL_DISK, &format!("{job} --yes")), "Nothing was deleted");
    }
    let deleted = desk.wrapped(&FULL_DISK, "collections delete plain --yes").output().unwrap();
    assert!(deleted.status.success());
    assert_eq!(crate::column(&desk.json("collections --json"), "name"), ["c", "corrected"]);
    assert_eq!((desk.work(), desk.files("library/collections").len()), (work, 2));
}

#[test]
#[cfg(target_os = "linux")]
fn no_command_opens_a_socket_by_default() {
    let desk = Desk::with_sentences();
    desk.write("demo.csv", DEMO);
    for job in
        ["import demo.csv -c c", "rank -c c --method lookup", "export report a.html -c c", "check"]
    {
        let traced = desk
            .wrapped(&["strace", "-fqq", "-e", "trace=socket,execve", "-o", "calls"], job)
            .output();
        assert!(traced.expect("strace is missing: run scripts/test").status.success(), "{job}");
        let calls = desk.read("calls");
        assert!(calls.contains("execve(") && !calls.contains("socket("), "{calls}");
    }
}
