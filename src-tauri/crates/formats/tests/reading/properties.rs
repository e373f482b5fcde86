use jiff::Timestamp;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use crate::rows;

fn posts() -> impl Strategy<Value = Vec<(Timestamp, String)>> {
    let time = (1_200_000_000..1_900_000_000_i64)
        .prop_map(|second| Timestamp::from_second(second).unwrap());
    prop::collection::vec((time, "a[a-c ,;|\t\n\"'\\\\{é🦭]{0,30}z"), 1..12)
}

fn read_back(file: impl AsRef<[u8]>) -> Vec<(Timestamp, String)> {
    rows(file)
        .unwrap()
        .into_iter()
        .map(|row| row.post.unwrap())
        .map(|post| (post.time.unwrap(), post.text))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_well_formed_table_reads_back(
        posts in posts(),
        separator in prop::sample::select(&b",;\t|"[..]),
        pattern in prop::sample::select(&["%FT%TZ", "%F %T", "%a %b %d %T +0000 %Y", "%s", "%-d %B %Y %-I:%M:%S %p"][..]),
        quotes_all: bool,
    ) {
        let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut table = csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
        table.write_record(["text", "time"]).unwrap();
        posts.iter().for_each(|(time, text)| table.write_record([text, &time.strftime(pattern).to_string()]).unwrap());
        prop_assert_eq!(read_back(table.into_inner().unwrap()), posts);
    }

    #[test]
    fn any_json_reads_back(posts in posts()) {
        let records: Vec<_> = posts.iter().map(|(time, text)| json!({"time": time.to_string(), "text": text})).collect();
        let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
        for file in [lines, format!("{:#}", json!(records)), json!({"data": records}).to_string()] {
            prop_assert_eq!(&read_back(file), &posts);
        }
    }

    #[test]
    fn any_bytes_give_rows_in_order_or_a_message(
        pieces in prop::collection::vec(prop_oneof![
            4 => "text|date|id|[,;\t\"\n\r{}:\\[\\]\\\\]|\"text\"|1/2/24|12:30|1765000000000000001|PK|PAR1|RT @a: |\\PC".prop_map(String::into_bytes),
            1 => prop::collection::vec(any::<u8>(), 1..3),
        ], 0..40),
    ) {
        match rows(pieces.concat()) {
            Ok(rows) => prop_assert!(rows.is_sorted_by_key(|row| row.line) && rows.iter().any(|row| row.post.is_ok())),
            Err(message) => prop_assert!(message.contains(": ")),
        }
    }
}
