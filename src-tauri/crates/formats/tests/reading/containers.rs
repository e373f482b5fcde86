use std::{
    fs,
    io::{Cursor, Write},
    sync::Arc,
};

use niffler::compression::Format;
use parquet::{
    data_type::{ByteArrayType, Int64Type},
    file::writer::SerializedFileWriter,
    schema::parser::parse_message_type,
};
use rust_xlsxwriter::{ExcelDateTime, Workbook};
use serde_json::json;

use crate::{ID, read, rows_at, shown};

fn packed(content: &[u8], format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    niffler::get_writer(Box::new(&mut bytes), format, niffler::Level::One)
        .unwrap()
        .write_all(content)
        .unwrap();
    bytes
}

/// The same files read from a folder and from a zip, which must agree.
fn read_together(files: &[(&str, String)]) -> String {
    let (folder, mut zip) =
        (tempfile::tempdir().unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    let root = folder.path().join("export");
    for (name, content) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), content).unwrap();
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let from_folder = shown(rows_at(&root));
    assert_eq!(read(zip.finish().unwrap().into_inner()), from_folder);
    from_folder
}

#[test]
fn compression_is_told_from_the_content() {
    for format in [Format::Gzip, Format::Bzip, Format::Zstd, Format::Lzma] {
        assert_eq!(read(packed(b"text\nRain\n", format)), "- - Rain");
    }
}

#[test]
fn a_download_that_broke_off_keeps_its_whole_lines_and_says_so() {
    let table: String =
        (0..5000).map(|number| format!("{number},Rain on day {number}\n")).collect();
    let bytes = packed(format!("id,text\n{table}").as_bytes(), Format::Gzip);
    let posts = read(&bytes[..bytes.len() / 2]);
    assert!(
        posts.starts_with("- - Rain on day 0\n")
            && posts.ends_with("breaks off here; the rest is missing")
    );
}

#[test]
fn an_archive_gives_its_own_posts_in_full_and_none_of_its_messages() {
    let script = |name, value| format!("window.YTD.{name}.part0 = {}", json!([value]));
    let text = "Rain over the harbour all morning";
    let files = [
        ("data/account.js", script("account", json!({"account": {"username": "ann"}}))),
        ("data/direct-messages.js", script("dm", json!({"text": "A secret that must stay out"}))),
        (
            "data/note-tweet.js",
            script(
                "note_tweet",
                json!({"noteTweet": {"createdAt": "2024-03-05T13:02:45Z", "core": {"text": format!("{text}, then sun")}}}),
            ),
        ),
        (
            "data/tweets.js",
            script(
                "tweets",
                json!({"tweet": {"id_str": ID, "created_at": "Tue Mar 05 13:02:46 +0000 2024", "full_text": format!("{text}…")}}),
            ),
        ),
    ];
    assert_eq!(read_together(&files), format!("2024-03-05T13:02:46Z ann {text}, then sun"));
}

#[test]
fn a_folder_is_read_with_its_companions_and_without_its_notes() {
    let files = [
        ("data_1.json", json!([{"id": ID, "text": "RT @bob: Ra…", "author_id": "7", "referenced_tweets": [{"type": "retweeted", "id": "5"}]}]).to_string()),
        ("users_1.json", json!({"users": [{"id": "7", "username": "ann"}], "tweets": [{"id": "5", "text": "Rain"}]}).to_string()),
        ("more/b.csv", "text\nSun\n".into()),
        ("notes.txt", "Collected in March\n".into()),
        ("paper.pdf", "%PDF-1.7".into()),
    ];
    assert_eq!(read_together(&files), "2024-03-05T13:02:46Z ann RT Rain\n- - Sun");
}

#[test]
fn a_workbook_gives_every_sheet_of_posts() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "These are some notes about the data").unwrap();
    for text in ["Rain", "Sun"] {
        let sheet = workbook.add_worksheet();
        sheet.write(0, 0, "My posts").unwrap().write_row(2, 1, ["ID", "Date", "Tweet"]).unwrap();
        let (time, style) = (
            ExcelDateTime::parse_from_str("2024-03-05 10:20:30").unwrap(),
            rust_xlsxwriter::Format::new().set_num_format("d/m/yy h:mm"),
        );
        sheet
            .write(4, 1, 1.765e18)
            .unwrap()
            .write_with_format(4, 2, &time, &style)
            .unwrap()
            .write(4, 3, text)
            .unwrap();
    }
    assert_eq!(
        read(workbook.save_to_buffer().unwrap()),
        "2024-03-05T10:20:30Z - Rain\n2024-03-05T10:20:30Z - Sun"
    );
}

#[test]
fn parquet_is_a_table_too() {
    let schema = parse_message_type(
        "message posts { required int64 at (TIMESTAMP_MILLIS); required binary text (UTF8); }",
    )
    .unwrap();
    let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    let mut times = group.next_column().unwrap().unwrap();
    times.typed::<Int64Type>().write_batch(&[1_710_507_780_000], None, None).unwrap();
    times.close().unwrap();
    let mut texts = group.next_column().unwrap().unwrap();
    texts.typed::<ByteArrayType>().write_batch(&["Rain".into()], None, None).unwrap();
    texts.close().unwrap();
    group.close().unwrap();
    let bytes = file.into_inner().unwrap();
    assert_eq!(read(packed(&bytes, Format::Gzip)), "2024-03-15T13:03:00Z - Rain");
    assert!(read(&bytes[..bytes.len() - 9]).contains("damaged"));
}
