use crate::{Desk, column, json_lines};

const HOSTILE: &str = "=1+1 🦭 rain in Paris <script>alert(1)</script> & in Rome";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.import("a.csv", format!("id,user,text\n1765000000000000001,secret_ann,{HOSTILE}\n"));
    desk.ok("correct -c c rename Paris =<script>\"&");
    desk
}

#[test]
fn what_users_wrote_stays_text() {
    let desk = desk();
    for (what, file) in [("report", "a.html"), ("graph", "a.gexf"), ("chart", "a.svg")] {
        desk.ok(&format!("export {what} {file} -c c"));
        let written = desk.read(file);
        assert!(
            written.contains("=&lt;script&gt;&quot;&amp;") && !written.contains("<script"),
            "{what}"
        );
    }
    desk.ok("export mentions out.csv -c c");
    assert!(desk.read("out.csv").contains(&format!(",'{HOSTILE},'1765000000000000001,")));
    assert!(desk.ok("rank -c c --format csv").contains(",\"'=<script>"));
}

#[test]
fn tables_hold_the_same_posts_in_every_format() {
    let desk = desk();
    desk.ok("export mentions out.jsonl -c c");
    let mention = json_lines(&desk.read("out.jsonl")).remove(0);
    assert_eq!(
        (&mention["start"], &mention["end"], &mention["spelling"]),
        (&15.into(), &20.into(), &"Paris".into())
    );
    desk.ok("export mentions out.xlsx -c c");
    desk.ok("import out.xlsx -c again");
    let posts = desk.json("posts -c again");
    assert_eq!(
        (column(&posts, "id"), column(&posts, "text")),
        (vec!["1765000000000000001"], vec![HOSTILE])
    );
}

#[test]
fn authors_can_be_left_out() {
    let desk = desk();
    for (what, file) in [
        ("mentions", "a.jsonl"),
        ("rankings", "b.csv"),
        ("timelines", "c.csv"),
        ("report", "d.html"),
    ] {
        desk.ok(&format!("export {what} {file} -c c --no-authors"));
        let written = desk.read(file);
        assert!(
            written.contains("Rome")
                && !written.contains("secret_ann")
                && !written.contains("17650"),
            "{what}"
        );
    }
}

#[test]
fn the_report_says_how_it_was_made() {
    let desk = desk();
    desk.ok("export report a.html -c c --no-retweets --timezone Europe/Paris");
    let hash =
        desk.json("imports -c c --json")[0]["files"][0]["sha256"].as_str().unwrap().to_owned();
    for part in [&hash, "Europe/Paris", "Left out", "Hybrid", "tagger ", "Renamed “Paris”"] {
        assert!(desk.read("a.html").contains(part), "{part}");
    }
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let desk = desk();
    desk.write("old.csv", "precious");
    desk.fails("export timelines old.csv -c c --entity Atlantis", 1, "No entity");
    desk.fails("export rankings old.txt -c c", 2, ".csv, .jsonl or .xlsx");
    assert_eq!(desk.read("old.csv"), "precious");
}

#[test]
fn an_exported_ranking_is_the_one_that_rank_prints() {
    let desk = Desk::with_demo();
    for options in [
        "--whole",
        "--whole --from 2024-03-07 --to 2024-03-09 --by central --top 5",
        "--unit week --matching gannet",
        "--day 2024-03-08 --by rise --timezone Asia/Tokyo",
    ] {
        desk.ok(&format!("export rankings out.jsonl -c c {options}"));
        let ranked = desk.rank(options);
        assert!(!ranked.is_empty() && json_lines(&desk.read("out.jsonl")) == ranked, "{options}");
    }
}

#[test]
fn a_report_and_a_chart_follow_the_order_and_the_search() {
    let desk = Desk::with_demo();
    for options in ["--day 2024-03-08 --by rise", "--matching marisol"] {
        for (what, file) in [("report", "a.html"), ("chart", "a.svg")] {
            desk.ok(&format!("export {what} {file} -c c {options}"));
            let written = desk.read(file);
            assert!(written.contains("Marisol Venn"), "{what} {options}");
            assert!(!written.contains("Port Halloran"), "{what} {options}");
        }
    }
    assert!(desk.read("a.html").contains("Only entities with “marisol”"));
}

#[test]
fn a_chart_with_nothing_in_it_is_refused() {
    let desk = Desk::new();
    desk.import("a.txt", "Rain in Paris\nSun in Paris\n");
    desk.fails("export chart a.svg -c c", 1, "no times");
    desk.fails("export timelines a.csv -c c", 1, "no times");
    desk.ok("export report a.html -c c");
    assert!(!desk.path("a.svg").exists() && !desk.read("a.html").contains("<svg"));
    Desk::with_demo().fails("export chart a.svg -c c --matching atlantis", 1, "no entities");
}

#[test]
fn posts_with_wild_dates_neither_break_nor_swell_an_export() {
    let desk = Desk::with_demo();
    desk.import(
        "wild.csv",
        "time,text\n1970-01-01T00:00:01Z,Rain in Lisbon\n9999-12-30T20:00:00Z,Fog in Lisbon\n",
    );
    for zone in ["UTC", "Pacific/Kiritimati", "America/Los_Angeles"] {
        for (what, file) in [("report", "a.html"), ("chart", "a.svg"), ("timelines", "a.jsonl")] {
            desk.ok(&format!("export {what} {file} -c c --entity Lisbon --timezone {zone}"));
            assert!(desk.read(file).len() < 100_000, "{what} in {zone}");
        }
        let charted: u64 = json_lines(&desk.read("a.jsonl"))
            .iter()
            .map(|step| step["posts"].as_u64().unwrap())
            .sum();
        assert_eq!(charted, desk.json("posts -c c --entity Lisbon").len() as u64);
    }
}

#[test]
fn mentions_can_be_written_without_their_texts() {
    let desk = desk();
    desk.ok("export mentions out.csv -c c --no-texts");
    let written = desk.read("out.csv");
    assert!(
        written.contains("Rome") && written.contains("secret_ann") && !written.contains("rain")
    );
}
