use crate::{DEMO, Desk, column, named};

#[test]
fn ranks_straight_from_a_file_by_every_method_and_keeps_nothing() {
    let desk = Desk::new();
    desk.write("demo.csv", DEMO);
    for method in ["hybrid", "twiner"] {
        let rows = desk.json(&format!(
            "rank demo.csv --method {method} --day 2024-03-08 --top 3 --format json"
        ));
        assert_eq!(
            (rows.len(), &rows[0]["rank"], &rows[0]["day"]),
            (3, &1.into(), &"2024-03-08".into())
        );
        assert_eq!(rows[0]["name"], "Marisol Venn");
        assert!(rows[0]["aliases"].as_array().unwrap().contains(&"#MarisolVenn".into()));
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn the_paper_orders_by_score_and_says_which_q_it_uses() {
    let desk = Desk::with_demo();
    let outcome = desk.pipe("rank -c c --paper -k 5 --day 2024-03-08 --format json", b"");
    assert!(outcome.messages.contains("Qcap"));
    let scores: Vec<_> = crate::json_lines(&outcome.output)
        .iter()
        .map(|row| row["score"].as_f64().unwrap())
        .collect();
    assert!(scores.len() == 5 && scores.is_sorted_by(|a, b| a >= b));
    let days = desk.json("stats -c c --json");
    assert_eq!(days.iter().map(|day| day["posts"].as_u64().unwrap()).sum::<u64>(), 788);
    assert!(days.iter().all(|day| day["segments"].as_u64() > day["graph_nodes"].as_u64()
        && day["graph_edges"].as_u64() > Some(0)));
}

#[test]
fn a_pack_with_anchor_counts_gives_the_true_q() {
    let desk = Desk::new();
    desk.write("words.tsv", "tea\t-4\t0\ncake\t-4\t0\n");
    desk.write("anchors.tsv", "tea\t9\t10\n");
    ["ngrams.tsv", "titles.txt", "redirects.tsv", "common-nouns.txt"]
        .iter()
        .for_each(|name| desk.write(name, ""));
    desk.ok("knowledge build . -o my.pack");
    let outcome = desk.pipe("tag --paper --pack my.pack -k 1", br#"{"text": "cake and tea"}"#);
    assert!(
        outcome.messages.contains("the true Q(s)") && outcome.output.contains(r#""text":"tea""#)
    );
    desk.fails("tag --pack words.tsv", 1, "not a TwiNER knowledge pack");
}

#[test]
fn wrong_settings_are_wrong_usage() {
    let desk = Desk::with_demo();
    for (options, message) in [
        ("--gamma 1", "Gamma"),
        ("--segment-length 0", "segment length"),
        ("-k 0", "K must"),
        ("--method hybrid --paper", "--method twiner"),
        ("--by score", "only for the TwiNER"),
        ("--day Friday", "not a day"),
    ] {
        desk.fails(&format!("rank -c c {options}"), 2, message);
    }
    desk.fails("rank -c c --day 2020-01-01", 1, "2024-03-04 to 2024-03-10");
    desk.fails("rank -c other", 1, "The library has “c”");
}

#[test]
fn overlapping_imports_in_any_order_rank_as_one_import_does() {
    let (whole, parts) = (Desk::with_demo(), Desk::new());
    let lines: Vec<_> = DEMO.lines().skip(2).collect();
    let methods = ["--method hybrid", "--method twiner --by score"];
    for part in [&lines[400..], &lines[..450]] {
        let reversed: Vec<_> = part.iter().rev().copied().collect();
        parts.import("part.csv", format!("time,author,text\n{}\n", reversed.join("\n")));
        methods.iter().for_each(|method| drop(parts.rank(method)));
    }
    for method in methods {
        assert_eq!(parts.rank(method), whole.rank(method));
    }
    parts.import("more.csv", "time,text\n2024-03-10T23:00Z,Rain in Paris\n");
    assert!(parts.pipe("analyze -c c", b"").messages.contains("Analysed 1 day."));
}

#[test]
fn every_count_is_the_number_of_posts_that_it_opens() {
    let desk = Desk::with_demo();
    for filter in [
        "--day 2024-03-08",
        "--day 2024-03-08 --no-retweets --timezone Asia/Tokyo",
        "--day 2024-03-05 --unit week",
        "--day 2024-03-09 --kind accounts",
    ] {
        for row in desk.rank(&format!("{filter} --top 3")) {
            let name = row["name"].as_str().unwrap().replace(' ', "~");
            assert_eq!(
                row["posts"],
                desk.json(&format!("posts -c c {filter} --entity {name}")).len(),
                "{filter} {name}"
            );
        }
    }
}

#[test]
fn only_the_new_name_rises_and_the_first_day_says_that_it_cannot_tell() {
    let desk = Desk::with_demo();
    let rising = desk.rank("--by rise");
    assert_eq!(
        (&rising[0]["day"], &rising[0]["name"]),
        (&"2024-03-08".into(), &"Marisol Venn".into())
    );
    assert!(rising[0]["reason"].as_str().unwrap().contains("usually 0; first seen"));
    assert!(named(&rising, "Port Halloran").is_none());
    assert!(desk.ok("rank -c c --by rise --day 2024-03-04").contains("no earlier posts"));
    assert!(desk.ok("rank -c c --by rise --day 2024-03-05").contains("Nothing unusual"));
    assert!(named(&desk.rank("--by central --day 2024-03-08 --top 2"), "Marisol Venn").is_some());
}

#[test]
fn days_follow_the_zone_through_summer_time() {
    let desk = Desk::new();
    desk.import("a.csv", "time,text\n2024-03-30T23:30Z,Rain in Paris\n2024-03-31T21:59Z,Sun in Paris\n2024-03-31T22:00Z,Fog in Paris\n,Hail in Paris\n");
    let rows = desk.rank("--timezone Europe/Paris");
    assert_eq!(column(&rows, "day"), ["2024-03-31", "2024-04-01", "undated"]);
    assert_eq!(rows[0]["posts"], 2);
    assert_eq!(
        column(&desk.rank("--timezone Asia/Kolkata --unit hour --day 2024-04-01"), "day"),
        ["2024-04-01T03:00+05:30"]
    );
}

#[test]
fn posts_in_other_languages_are_left_out_until_asked_for() {
    let desk = Desk::new();
    desk.import("a.csv", "text,lang\nIt is raining in London,es\nHoy llueve mucho en Madrid y nadie quiere salir de casa,es\n");
    assert!(desk.ok("rank -c c").contains("1 in other languages left out"));
    assert_eq!(column(&desk.rank(""), "name"), ["London"]);
    assert!(named(&desk.rank("--language all"), "Madrid").is_some());
}

#[test]
fn whatever_is_typed_is_a_search() {
    let desk = Desk::new();
    desk.import("a.txt", "Café NOT open 🦭\n東京の雨 today\nopen cafe, said @ann_b\n");
    for (typed, found) in [
        ("cafe", 2),
        ("\"open~cafe\"", 1),
        ("caf*", 2),
        ("NOT", 1),
        ("🦭", 1),
        ("東京", 1),
        ("open~🦭", 1),
        ("@ann_b", 1),
        ("\"open", 2),
        ("(", 0),
        ("text:open", 0),
        ("-open", 2),
        ("*", 0),
        ("a'b;--", 0),
        ("NEAR(a~b)", 0),
    ] {
        assert_eq!(
            desk.json(&format!("posts -c c --language all --search {typed}")).len(),
            found,
            "{typed}"
        );
    }
}

#[test]
fn a_filter_is_applied_or_refused_and_never_ignored() {
    let desk = Desk::with_demo();
    let hours = desk.json("posts -c c --from 2024-03-08T10:00 --to 2024-03-08T11:00");
    assert!(!hours.is_empty());
    assert!(
        column(&hours, "time").iter().all(|time| ("2024-03-08T10".."2024-03-08T12").contains(time))
    );
    desk.fails("rank -c c --from 2024-03-08T10:00 --unit week", 2, "--unit hour");
    desk.fails("rank -c c --method twiner --type PER", 2, "gives no types");
    desk.fails("rank -c c --language english", 2, "not a language code");
    for what in ["mentions", "timelines"] {
        desk.ok(&format!("export {what} out.jsonl -c c --matching gannet"));
        let rows = crate::json_lines(&desk.read("out.jsonl"));
        assert!(
            !rows.is_empty() && column(&rows, "name").iter().all(|name| name.contains("Gannet"))
        );
    }
    desk.ok("correct -c c hide Gannet~Rock");
    desk.fails("posts -c c --entity Gannet~Rock", 1, "marked as not an entity");
}

#[test]
fn a_search_minds_signs_and_looks_in_every_language() {
    let desk = Desk::new();
    desk.import("a.csv", "user,text\nann,Vitamin C at t time in Paris for bob x\nbob_x,C++ at AT&T in #PARIS\ncy,東京タワーに行きました\n");
    for (search, author) in [
        ("c++", "bob_x"),
        ("at&t", "bob_x"),
        ("#Paris", "bob_x"),
        ("@Bob_X", "bob_x"),
        ("東京", "cy"),
    ] {
        assert_eq!(
            column(&desk.json(&format!("posts -c c --search {search}")), "author"),
            [author],
            "{search}"
        );
    }
}

#[test]
fn a_common_hashtag_counts_in_all_of_its_posts_or_in_none() {
    let desk = Desk::new();
    let frames = [
        "We are in _ today",
        "so tired _",
        "_ lol what",
        "Police in _ said no",
        "ugh #fail _ #mood",
        "I love _",
    ];
    for (day, hashtag) in [(1, "#Brindle"), (2, "#Kestrel"), (3, "#Portland"), (4, "#BigDebate")] {
        let rows: String = frames
            .iter()
            .map(|frame| format!("2024-03-0{day},{}\n", frame.replace('_', hashtag)))
            .collect();
        desk.import("a.csv", format!("date,text\n{rows}"));
    }
    let ranked = desk.rank("");
    assert!(
        !ranked.is_empty() && ranked.iter().all(|row| row["posts"] == frames.len()),
        "{ranked:?}"
    );
}

#[test]
fn a_name_that_k_kept_out_of_earlier_days_is_not_called_new() {
    let desk = Desk::new();
    let mut rows = String::from("time,user,text\n");
    for (day, paris, rome) in [(1, 60, 12), (2, 10, 90)] {
        for number in 0..100 {
            let first = if number < paris { "in Paris" } else { "here" };
            let second = if number >= 100 - rome { "for Rome" } else { "now" };
            rows += &format!(
                "2024-03-0{day}T10:00Z,u{day}{number},we are {first} and we go {second} at {number}\n"
            );
        }
    }
    desk.import("a.csv", rows);
    assert_eq!(column(&desk.rank("-k 1 --scheme mfs"), "name"), ["Paris", "Rome"]);
    let rising = desk.rank("-k 1 --scheme mfs --by rise");
    assert_eq!(column(&rising, "reason"), ["In 90% of posts, usually 12%; first seen 1 Mar"]);
    assert!(desk.rank("-k 1 --scheme mfs --day 2024-03-02")[0]["change"].is_null());
}

#[test]
fn a_filter_that_would_leave_out_a_named_entity_is_refused() {
    let desk = Desk::with_demo();
    desk.fails("posts -c c --entity Lisbon --type PER", 1, "leaves out “Lisbon”");
    let account = desk.rank("--whole --kind accounts").remove(0);
    let posts = desk.json(&format!("posts -c c --entity {}", account["name"].as_str().unwrap()));
    assert_eq!(account["posts"], posts.len());
}
