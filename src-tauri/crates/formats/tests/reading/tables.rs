use crate::{ID, read, rows};

const CLEAN: &str = "created_at,user,text\n2024-03-15 13:03,ann,\"Rain, wind and café talk\"\n2024-03-16 09:00,bob,Sun &amp; more sun today\n";
const POSTS: &str = "2024-03-15T13:03:00Z ann Rain, wind and café talk\n2024-03-16T09:00:00Z bob Sun & more sun today";

#[test]
fn a_table_as_people_save_it_reads_as_the_clean_one() {
    let separated = |by: &str| {
        CLEAN.replace(',', by).replace(&format!("Rain{by}"), "Rain,").replace("&amp;", "&")
    };
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = CLEAN.chars().map(|c| c as u8).collect();
    let texts = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.trim().into(),
        separated(";"),
        separated("\t"),
        separated("|"),
        format!("sep=;\n{}", separated(";")),
        CLEAN.replace("created_at,user,text", " Created At ,USER,Text"),
        CLEAN.replace("created_at,user,text", "Wann,Who,Inhalt"),
        format!("Tweets\nExported by hand, in March\n\n{CLEAN}"),
        format!("Tweets,,\n{CLEAN}"),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace("created_at,user,text\n", ""),
        CLEAN.replace("\n2024-03-16", "\ncreated_at,user,text\n2024-03-16"),
        CLEAN.replace('"', ""),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        assert_eq!(read(&file), POSTS, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn every_spelling_of_a_time_gives_that_time() {
    for time in [
        "2024-03-15T13:03:00.250Z",
        "2024-03-15 14:03:00+01:00",
        "2024-03-15 05:03:00 -0800",
        "2024/03/15 13:03",
        "15/03/2024 13:03",
        "3/15/24 1:03 PM",
        "15.03.2024 13:03:00",
        "Fri Mar 15 13:03:00 +0000 2024",
        "Fri Mar 15 06:03:00 PDT 2024",
        "2024-03-15 14:03:00 CET",
        "Fri, 15 Mar 2024 13:03:00 GMT",
        "March 15th, 2024 at 1:03pm",
        "1:03 PM · Mar 15, 2024",
        "15-Mar-2024 13:03",
        "1710507780",
        "1710507780000.0",
        "45366.54375",
        "20240315130300",
        "Fri Mar 15 2024 14:03:00 GMT+0100 (Central European Time)",
    ] {
        assert_eq!(
            read(format!("date\ttext\n{time}\tRain\n")),
            "2024-03-15T13:03:00Z - Rain",
            "{time}"
        );
    }
    assert_eq!(read("date,time,text\n2024-03-15,13:03,Rain\n"), "2024-03-15T13:03:00Z - Rain");
    assert!(read("date,text\nyesterday,Rain\n").contains("“yesterday” in column “date” (line 2)"));
}

#[test]
fn the_date_order_is_settled_by_the_whole_column_or_the_ids_and_never_guessed() {
    let early = "05/03/2024,Rain\n".repeat(2000);
    assert!(read(format!("date,text\n{early}")).contains("day or the month first"));
    assert!(read(format!("date,text\n{early}13/03/2024,Sun\n")).starts_with("2024-03-05"));
    assert!(
        read(format!("date,text\n{}{early}05/13/2024,Sun\n", "01/01/2024,Fog\n".repeat(900)))
            .contains("2024-05-03")
    );
    assert_eq!(
        read(format!("id,date,text\n{ID},03/05/2024,Rain\n")),
        "2024-03-05T13:02:46Z - Rain"
    );
}

#[test]
fn only_a_real_tweet_id_gives_a_time() {
    for (table, time) in [
        (format!("id,text\n'{ID}',Rain"), "2024-03-05T13:02:46Z"),
        (format!("id,date,text\n{ID},2024-03-05 18:32:46,Rain"), "2024-03-05T13:02:46Z"),
        (format!("id,date,text\n{ID},2023-01-01 10:00,Rain"), "2023-01-01T10:00:00Z"),
        (
            format!("id,url,text\n1.765E+18,https://x.com/i/status/{ID},Rain"),
            "2024-03-05T13:02:46Z",
        ),
        (format!("user_id,text\n{ID},Rain"), "-"),
        (format!("id,channel,text\n{ID},general,Rain"), "-"),
        ("id,text\n1.765E+18,Rain".into(), "-"),
        ("id,text\n1765000000123450000,Rain\n1765000000543210000,Sun".into(), "-"),
        ("id,text\n112043210987654321,Rain".into(), "-"),
        ("id,text\n7,Rain".into(), "-"),
    ] {
        assert!(read(&table).starts_with(&format!("{time} ")), "{table}: {}", read(&table));
    }
}

#[test]
fn a_broken_row_costs_only_its_own_line() {
    let table = "text,user\nRain,ann\n\"Never closed,bob\nFog,cy\n\"Two\nlines\",di\nToo,many,cells\n\"Hi\" he said,ed\n\"Ends in :\\\",fay\n\"Cut";
    let expected = "- ann Rain\nline 3: A quoted text starts here and is never closed\n- cy Fog\n- di Two\nlines\n\
        line 7: Has 3 columns; expected 2\n- ed \"Hi\" he said\n- fay Ends in :\\\nline 10: A quoted text starts here and is never closed";
    assert_eq!(read(table), expected);
    assert_eq!(read("user,text\nann,\"A \\\"wet\\\", cold day\"\n"), "- ann A \"wet\", cold day");
}

#[test]
fn retweets_and_escapes_are_undone_once() {
    assert_eq!(
        read("text,retweeted\nRT @a: RT @b: 1 &amp;lt; 2,False\nRain,True\n"),
        "- - RT RT @b: 1 &lt; 2\n- - Rain"
    );
    assert_eq!(read("text,is_retweet\nRT @a: Rain,no\nSun,yes\n"), "- - RT @a: Rain\n- - RT Sun");
    assert_eq!(
        read("text,extended_tweet.full_text\nRain in…,Rain in Paris\nSun,\nFog,\n"),
        "- - Rain in Paris\n- - Sun\n- - Fog"
    );
}

#[test]
fn plain_text_is_a_post_a_line_whatever_commas_it_holds() {
    let text = "Rain again, and I forgot my coat\n\n\"Sun\" at last, they all said today\n";
    assert_eq!(
        read(text),
        "- - Rain again, and I forgot my coat\n- - \"Sun\" at last, they all said today"
    );
}

#[test]
fn the_language_mark_is_only_a_hint() {
    for (text, mark, expected) in [
        ("It is raining and we are all wet", "tl", (Some("en"), false)),
        (
            "Hoy llueve mucho y nadie quiere salir de casa esta mañana porque hace frío",
            "en",
            (Some("es"), true),
        ),
        ("Сегодня идёт дождь", "ru", (Some("ru"), true)),
        ("Paris Hilton", "fr", (Some("fr"), false)),
        ("🦭", "und", (None, false)),
    ] {
        let post = rows(format!("text,lang\n{text},{mark}\n")).unwrap().remove(0).post.unwrap();
        assert_eq!((post.lang.as_deref(), post.is_foreign), expected, "{text}");
    }
}

#[test]
fn json_tables_in_every_layout_give_every_row() {
    let (ann, bob) = (r#"{"user":"ann","text":"Rain"}"#, r#"{"user":"bob","text":"Sun all day"}"#);
    for table in [
        r#"{"user":{"9":"ann","10":"bob"},"text":{"9":"Rain","10":"Sun all day"}}"#.into(),
        r#"{"user":["ann","bob"],"text":["Rain","Sun all day"]}"#.into(),
        r#"{"columns":["user","text"],"index":[0,1],"data":[["ann","Rain"],["bob","Sun all day"]]}"#.into(),
        r#"[["user","text"],["ann","Rain"],["bob","Sun all day"]]"#.into(),
        format!(r#"{{"0":{ann},"1":{bob}}}"#),
        format!(r#"{{"a":{ann},"b":{bob}}}"#),
    ] {
        assert_eq!(read(&table), "- ann Rain\n- bob Sun all day", "{table}");
    }
    assert_eq!(read(format!(r#"{{"{ID}":{ann}}}"#)), "2024-03-05T13:02:46Z ann Rain");
    assert_eq!(
        read(r#"{"user":{"name":"ann"},"post":{"text":"It is wet in here"}}"#),
        "- ann It is wet in here"
    );
}

#[test]
fn sentences_are_never_cut_at_their_commas() {
    for text in [
        "Good morning, Berlin\nAda is in Paris, France today with all of her friends\nFloods hit Houston, Texas and the coast is shut\nWe love London",
        "Well, that was a very long day\nOh, it is raining in here again\nNo, nobody has seen the ferry",
    ] {
        assert_eq!(read(text).replace("- - ", ""), text);
    }
}

#[test]
fn the_plainly_named_column_wins() {
    for (table, post) in [
        (
            "created_at,tweet_created_at,text\n2011-01-01 10:00,2024-03-15 13:03,Rain",
            "2024-03-15T13:03:00Z - Rain",
        ),
        (
            "clean_text,original_text\nrain in old paris town,Rain in old Paris town",
            "- - Rain in old Paris town",
        ),
        ("date,time,timezone,text\n2024-03-15,22:03:00,+0900,Rain", "2024-03-15T13:03:00Z - Rain"),
        ("text,Engagement Type\nRain,RETWEET", "- - RT Rain"),
        ("text,type\nRain,retweet\nSun,reply", "- - RT Rain\n- - Sun"),
        (r"text,n~b'It\xe2\x80\x99s wet\n\'here\'',1", "- - It’s wet\n'here'"),
    ] {
        assert_eq!(read(table.replace('~', "\n")), post, "{table}");
    }
}

#[test]
fn what_changes_after_the_sample_is_followed() {
    let late = read(format!("date,text\n{}2024-03-15 13:03,Sun\n", ",Rain\n".repeat(600)));
    assert!(late.ends_with("2024-03-15T13:03:00Z - Sun"));
    let renamed = format!("{}{{\"full_text\":\"Sun\"}}\n", "{\"text\":\"Rain\"}\n".repeat(600));
    assert!(read(renamed).ends_with("- - Sun"));
    let joined = "user,text,n\nann,Rain,1\ntext,user\nSun,bob\nuser,text,n\ncy,Fog,3\n";
    assert_eq!(read(joined), "- ann Rain\n- bob Sun\n- cy Fog");
}

#[test]
fn dates_that_contradict_each_other_or_may_start_with_the_year_are_asked_about() {
    let table = |dates: &str| format!("date,text\n{},Rain\n", dates.replace(' ', ",Rain\n"));
    assert!(read(table("13/04/2020 04/14/2020 04/15/2020")).contains("dates of both kinds"));
    assert!(read(table("20-03-14 20-03-15 20-03-16")).contains("the year first or last"));
    assert!(read(table("14-03-20 15-03-20 16-03-20")).starts_with("2020-03-14"));
    let one_slip = table(&format!("13/04/2020{}", " 04/14/2020".repeat(40)));
    assert!(read(one_slip).ends_with("2020-04-14T00:00:00Z - Rain"));
}
