use std::io::Cursor;

use calamine::{Reader, Xlsx};
use twiner_formats::write::{TableFormat, TableWriter};

/// The most UTF-16 units in a cell of Excel.
const LIMIT: usize = 32_767;

fn through_a_workbook(text: &str) -> String {
    let mut file = Vec::new();
    let mut table = TableWriter::new(&mut file, TableFormat::Xlsx, &["text"]).unwrap();
    table.write(&[text.into()]).unwrap();
    table.finish().unwrap();
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    sheet[(1, 0)].to_string()
}

#[test]
fn a_long_text_is_cut_to_the_whole_characters_that_fit_in_a_cell() {
    let full = "é".repeat(LIMIT);
    let nearly_full = "a".repeat(LIMIT - 1);
    let cases = [
        (full.clone(), full.clone()),
        (format!("{full}é"), full),
        (format!("🦭{nearly_full}"), format!("🦭{}", "a".repeat(LIMIT - 2))),
        (format!("{nearly_full}🦭"), nearly_full),
        ("🦭".repeat(LIMIT), "🦭".repeat(LIMIT / 2)),
    ];
    for (number, (text, kept)) in cases.iter().enumerate() {
        assert!(through_a_workbook(text) == *kept, "case {number}");
    }
}
