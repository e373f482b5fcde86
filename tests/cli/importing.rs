use std::{fs, thread::sleep, time::Duration};

use serde_json::json;

use crate::{DEMO, Desk, column};

const ONE: &str =
    "id,created_at,user,text\n1765000000000000001,2024-03-05T13:02:46Z,ann,Rain in Paris\n";
const TWO: &str = "1765000000000000002,2024-03-05T13:02:46Z,bob,Sun in Rome\n";

#[test]
fn posts_come_back_as_they_went_in() {
    let desk = Desk::new();
    let post = json!({"id": "1765000000000000001", "time": "2024-03-05T13:02:46Z", "author": "ann", "text": "Zoë’s \"ferry\" 🦭\nis late", "is_retweet": true, "lang": "en"});
    desk.import("a.jsonl", format!("{post}\n"));
    assert_eq!(desk.json("posts -c c"), [post]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_cause_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("good.csv", ONE);
    desk.write("empty.csv", "");
    desk.write("binary.csv", (0..=255).cycle().take(4000).collect::<Vec<u8>>());
    desk.write("numbers.csv", "id,likes,city\n1,5,Paris\n2,7,Rome\n");
    desk.write("header.csv", "id,text\n");
    desk.write("blank.csv", "id,text\n1,\n2,\n");
    desk.write("dates.csv", "date,text\n01/02/2024,Rain\n03/04/2024,Sun\n");
    for (file, cause) in [
        ("missing.csv", "no such file"),
        ("empty.csv", "is empty"),
        ("binary.csv", "binary data"),
        ("numbers.csv", "--text-column"),
        ("header.csv", "only the header"),
        ("blank.csv", "has no text"),
        ("dates.csv", "--date-order"),
    ] {
        desk.fails(&format!("import good.csv {file} -c c"), 1, cause);
    }
    desk.fails("import good.csv -c c --timezone Mars/Olympus", 2, "not a time zone");
    assert!(desk.json("collections --json").is_empty());
    let files = fs::read_dir(desk.path("library/collections")).unwrap().flatten();
    assert_eq!(
        files.filter(|file| !file.file_name().to_string_lossy().starts_with('.')).count(),
        0
    );
}

#[test]
fn the_receipt_adds_up_and_a_skipped_row_is_reported_with_its_line() {
    let desk = Desk::new();
    desk.write("a.csv", format!("{ONE}9,never,cy,Fog\n{TWO}{TWO}"));
    let outcome = desk.pipe("import a.csv -c c --json", b"");
    assert_eq!(outcome.code, Some(0));
    assert!(outcome.messages.contains("a.csv, line 3: skipped. Time “never” is not a date"));
    let stored = desk.json("imports -c c --json --skipped");
    assert_eq!(crate::json_lines(&outcome.output), stored);
    assert_eq!(["read", "added", "duplicates", "skipped"].map(|key| &stored[0][key]), [4, 2, 1, 1]);
}

#[test]
fn a_file_imported_twice_adds_nothing_and_no_doubtful_id_removes_a_post() {
    for (first, second, added) in [
        ("text\nSame words\nSame words\n", "text\nSame words\nOther words\n", 2),
        ("id,text\n1,Rain\n2,Sun\n", "id,text\n1,Fog\n2,Hail\n", 2),
        (
            "id,text\ncampaign_A,Rain\ncampaign_A,Sun\n",
            "id,text\ncampaign_A,Fog\ncampaign_A,Hail\n",
            2,
        ),
        (
            "id,time,text\n1234567890,2024-03-05 10:00,Rain\n1234567891,2024-03-05 10:00,Sun\n",
            "id,time,text\n1234567890,2024-03-06 10:00,Fog\n",
            1,
        ),
        ("id,text\n1.765E+18,Rain\n1.765E+18,Rain\n", "id,text\n1.765E+18,Fog\n", 1),
        (
            "id,text\n1765000000000000000,Rain\n1765000000000000000,Sun\n",
            "id,text\n1765000000000000000,Fog\n",
            1,
        ),
        (
            "time,user,text\n2024-03-05 10:00,a,Rain\n2024-03-05 10:00,b,Rain\n",
            "user,text,time\nA,Rain,2024-03-05T10:00Z\n",
            0,
        ),
    ] {
        let desk = Desk::new();
        let receipts =
            [first, first, second].map(|content| desk.import("a.csv", content)["added"].clone());
        assert_eq!(receipts, [2, 0, added], "{first}");
    }
}

#[test]
fn the_fullest_text_of_an_import_is_kept_and_never_changes_afterwards() {
    let desk = Desk::new();
    let row = |text| format!("1765000000000000001,{text}\n");
    desk.import("a.csv", format!("id,text\n{}{}", row("Rain in…"), row("Rain in Paris")));
    desk.import("b.csv", format!("id,text\n{}", row("Rain in Paris and in Rome")));
    assert_eq!(column(&desk.json("posts -c c --search paris"), "text"), ["Rain in Paris"]);
}

#[test]
fn options_are_remembered_for_the_next_file_of_that_shape() {
    let desk = Desk::new();
    desk.write("a.csv", "date,text,english\n01/02/2024 23:30,Regen,Rain\n");
    desk.ok("import a.csv -c c --text-column english --date-order day-first --file-timezone America/New_York");
    desk.import("b.csv", "date,text,english\n03/07/2024 12:00,Sonne,Sun\n");
    let posts = desk.json("posts -c c");
    assert_eq!(column(&posts, "text"), ["Rain", "Sun"]);
    assert_eq!(column(&posts, "time"), ["2024-02-02T04:30:00Z", "2024-07-03T16:00:00Z"]);
}

#[test]
fn undoing_an_import_keeps_what_a_later_one_holds_too() {
    let desk = Desk::new();
    desk.import("a.csv", format!("{ONE}{TWO}"));
    desk.import("b.csv", ONE);
    assert_eq!(desk.rank("").len(), 2);
    assert!(desk.ok("imports -c c --undo 1").contains("would remove 1 post."));
    assert_eq!(desk.json("posts -c c").len(), 2);
    desk.ok("imports -c c --undo 1 --yes");
    assert_eq!(column(&desk.rank(""), "name"), ["Paris"]);
    assert_eq!(desk.json("collections --json")[0]["posts"], 1);
    assert!(desk.json("posts -c c --search rome").is_empty());
    desk.ok("imports -c c --undo 2 --yes");
    assert!(desk.json("posts -c c").is_empty());
}

#[test]
#[cfg(unix)]
fn a_cancelled_or_killed_import_leaves_the_collection_as_it_was() {
    let desk = Desk::with_demo();
    let before = desk.ok("posts -c c");
    desk.write(
        "large.csv",
        format!("text\n{}", "It is raining in Paris and we are wet\n".repeat(1_000_000)),
    );
    let open_logs = || {
        let files = fs::read_dir(desk.path("library/collections")).unwrap().flatten();
        files.filter(|file| file.path().to_string_lossy().ends_with("-wal")).count()
    };
    for (signal, code) in [("-INT", Some(1)), ("-KILL", None)] {
        let mut import = desk.command("import large.csv -c c").spawn().unwrap();
        while open_logs() == 0 {
            sleep(Duration::from_millis(5));
        }
        sleep(Duration::from_millis(500));
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", import.id())])
            .status()
            .unwrap();
        assert_eq!(import.wait().unwrap().code(), code);
        assert_eq!(desk.ok("posts -c c"), before);
        assert_eq!(desk.json("imports -c c --json").len(), 1);
    }
}

#[test]
fn several_programs_can_start_one_new_library_at_once() {
    let desk = Desk::new();
    desk.write("demo.csv", DEMO);
    let imports: Vec<_> = (0..4)
        .map(|number| desk.command(&format!("import demo.csv -c c{number}")).spawn().unwrap())
        .collect();
    for import in imports {
        let done = import.wait_with_output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
    desk.fails("collections delete c0", 2, "--yes");
    desk.ok("collections delete c0 --yes");
    desk.fails("collections rename c1 C2", 1, "already a collection");
    assert_eq!(column(&desk.json("collections --json"), "name"), ["c1", "c2", "c3"]);
}

#[test]
fn a_file_is_never_held_in_two_readings() {
    let desk = Desk::new();
    desk.import("a.csv", "date,user,text,english\n2024-03-05 10:00,ann,Regen,Rain\n");
    for option in ["--text-column english", "--file-timezone Asia/Tokyo", "--time-column none"] {
        desk.fails(&format!("import a.csv -c c {option}"), 1, "Undo import 1 first");
    }
    desk.ok("imports -c c --undo 1 --yes");
    desk.ok("import a.csv -c c --text-column english");
    assert_eq!(column(&desk.json("posts -c c"), "text"), ["Rain"]);
}

#[test]
fn a_plain_date_stays_on_its_day_in_any_zone() {
    let desk = Desk::new();
    desk.write("a.csv", "date,user,text\n2024-03-05,ann,Rain in Paris\n");
    for (zone, name) in [("America/Los_Angeles", "west"), ("Pacific/Auckland", "east")] {
        desk.ok(&format!("import a.csv -c {name} --timezone {zone}"));
        assert_eq!(
            column(&desk.json(&format!("rank -c {name} --format json")), "day"),
            ["2024-03-05"]
        );
    }
    assert_eq!(desk.json("import a.csv -c west --timezone UTC --json")[0]["added"], 0);
}
