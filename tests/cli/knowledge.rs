use serde_json::{Value, json};

use crate::{Desk, named};

/// A page whose text starts with `#` redirects to the rest.
fn dump(language: &str, pages: &[(&str, &str)]) -> String {
    let page = |(title, text): &(&str, &str)| {
        let redirect =
            text.strip_prefix('#').map(|target| format!("<redirect title=\"{target}\"/>"));
        let (namespace, text) = (u8::from(title.starts_with("Talk:")), text.replace('<', "&lt;"));
        format!(
            "<page><title>{title}</title><ns>{namespace}</ns>{}<revision><text>{text}</text></revision></page>",
            redirect.unwrap_or_default()
        )
    };
    format!(
        "<mediawiki xmlns=\"http://www.mediawiki.org/xml/export-0.11/\" xml:lang=\"{language}\"><siteinfo><dbname>{language}wiki</dbname><base>https://{language}.example.org/wiki/Main</base></siteinfo>{}</mediawiki>",
        pages.iter().map(page).collect::<String>()
    )
}

const PAGES: [(&str, &str); 8] = [
    (
        "Gull Stack",
        "''Gull Stack'' is a rock near [[Quillby]].<ref>[[Old Book]]</ref> The tide is very high there.",
    ),
    (
        "Quillby",
        "Quillby faces [[Gull Stack]] and [[Gull Stack]]. The tide is very high {{cite|[[Old Book]]}}",
    ),
    ("Ferry", "The ferry passes [[Gull Stack|the rock]], or gull stack."),
    ("Seal", "Seals rest on Gull Stack. [[File:a.jpg|thumb|[[Gull Stack]]]]"),
    ("The Stack", "#Gull Stack"),
    ("Gull", "Gull may be a bird. {{disambiguation}}"),
    ("Talk:Seal", "[[Gull Stack]]"),
    ("Mercury (ship)", "It sank."),
];

fn facts(desk: &Desk, phrase: &str) -> Value {
    desk.json(&format!("knowledge show {phrase} --pack a.pack")).remove(0)
}

#[test]
fn a_dump_gives_the_true_q_titles_and_ngrams() {
    let desk = Desk::new();
    desk.write("wiki.xml", dump("en", &PAGES));
    desk.ok("knowledge build wiki.xml -o a.pack");
    for (phrase, q) in
        [("gull~stack", 0.25), ("Quillby", 0.5), ("the~rock", 1.0), ("old~book", 0.0)]
    {
        assert!(
            (facts(&desk, phrase)["q"].as_f64().unwrap() - q).abs() < 0.003,
            "{}",
            facts(&desk, phrase)
        );
    }
    for (phrase, key, value) in [
        ("the~stack", "is_redirect", json!(true)),
        ("gull", "is_disambiguation", json!(true)),
        ("mercury", "is_title", json!(true)),
        ("quillby", "capitalised", json!(1.0)),
        ("tide~is~very~high~there", "log10_probability", Value::Null),
    ] {
        assert_eq!(facts(&desk, phrase)[key], value, "{phrase}");
    }
    assert!(facts(&desk, "the~tide~is~very~high")["log10_probability"].is_f64());
    assert!(desk.pipe("tag --paper --pack a.pack", b"").messages.contains("true Q(s)"));
}

#[test]
fn parts_in_any_order_give_the_same_pack() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("parts")).unwrap();
    desk.write("wiki.xml", dump("en", &PAGES));
    desk.write("parts/1.xml", dump("en", &PAGES[3..]));
    desk.write("parts/2.xml", dump("en", &PAGES[..3]));
    desk.write("parts/SHA256SUMS", "0000  1.xml");
    desk.ok("knowledge build wiki.xml -o a.pack");
    desk.ok("knowledge build parts -o b.pack");
    assert!(
        std::fs::read(desk.path("a.pack")).unwrap() == std::fs::read(desk.path("b.pack")).unwrap()
    );
    desk.write("parts/3.xml", dump("de", &PAGES));
    desk.fails("knowledge build parts -o c.pack", 1, "two wikis");
    desk.write("cut.xml", &dump("en", &PAGES)[..600]);
    desk.fails("knowledge build cut.xml -o c.pack", 1, "cut.xml");
    assert!(!desk.path("c.pack").exists());
}

#[test]
fn web_1t_counts_replace_the_dumps_own() {
    let desk = Desk::new();
    desk.write("wiki.xml", dump("en", &PAGES));
    desk.write("counts", "sea\t600\nSea\t300\nfoam\t100\n<S>\t9000\nsea foam\t6\nSea Foam\t4\n");
    desk.ok("knowledge build wiki.xml --ngrams counts -o a.pack");
    assert_eq!(facts(&desk, "sea~foam")["log10_probability"], -2.0);
    assert!(facts(&desk, "the~tide")["log10_probability"].is_null());
    desk.write("counts", "sea 600\n");
    desk.fails("knowledge build wiki.xml --ngrams counts -o a.pack", 1, "line 1");
}

#[test]
fn a_collections_pack_makes_twiner_that_languages_method() {
    let desk = Desk::new();
    let pages = [
        (
            "Peña Gaviota",
            "La roca Peña Gaviota está en el mar, y los barcos no pasan por la mañana.",
        ),
        ("Barco", "Va a [[Peña Gaviota]]."),
    ];
    desk.write("wiki.xml", dump("es", &pages));
    desk.ok("knowledge build wiki.xml -o a.pack");
    desk.import("a.csv", "text,lang\nhoy los barcos no pasan por Peña Gaviota porque el mar está muy malo,es\nWe are all flying to Paris in the morning,en\n");
    assert!(named(&desk.rank("--method twiner"), "Peña Gaviota").is_none());
    desk.ok("collections pack c a.pack");
    std::fs::remove_file(desk.path("a.pack")).unwrap();
    let rows = desk.rank("--method twiner");
    assert!(named(&rows, "Peña Gaviota").is_some() && named(&rows, "Paris").is_none());
    assert!(named(&desk.rank(""), "Paris").is_some());
}

#[test]
fn a_damaged_or_newer_pack_is_refused() {
    let desk = Desk::with_demo();
    desk.write("wiki.xml", dump("en", &PAGES));
    desk.ok("knowledge build wiki.xml -o a.pack");
    let whole = std::fs::read(desk.path("a.pack")).unwrap();
    for (place, message) in
        [(0, "not a TwiNER"), (8, "another version"), (whole.len() - 20, "damaged")]
    {
        let mut bytes = whole.clone();
        bytes[place] += 1;
        desk.write("b.pack", bytes);
        desk.fails("collections pack c b.pack", 1, message);
    }
}

#[test]
fn a_dump_fills_the_index_of_sentences() {
    let desk = Desk::new();
    desk.write("wiki.xml", dump("en", &PAGES));
    desk.ok("sentences add wiki.xml");
    let shown = desk.ok("sentences explain We~sail~to~Quillby");
    assert!(
        shown.contains("a rock near [Quillby]. (https://en.example.org/wiki/Gull_Stack)"),
        "{shown}"
    );
}

#[test]
fn a_page_of_broken_markup_costs_only_its_own_text() {
    let (desk, broken) = (
        Desk::new(),
        ["[[a|", "{{a|"].map(|opening| format!("{opening}{}", "𝐏".repeat(40)).repeat(60)),
    );
    desk.write(
        "wiki.xml",
        dump("en", &[&PAGES[..], &[("One", &broken[0]), ("Two", &broken[1])]].concat()),
    );
    desk.ok("knowledge build wiki.xml -o a.pack");
    assert!(facts(&desk, "two")["is_title"] == true && facts(&desk, "the~rock")["q"] == 1.0);
}
