//! brat's standoff files: a `.txt` and an `.ann` for each document.

use std::io::{self, Write};

use twiner_text::CharCursor;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    file::{Document, LabelFile, named_type, type_name},
    offsets::{Units, WrittenSpan},
};
use crate::{
    error::Problem,
    input::{Source, whole_text},
};

pub fn is_annotations(source: &Source) -> bool {
    source.name.ends_with(".ann")
}

pub fn read(
    sources: &[Source],
    is_cancelled: &dyn Fn() -> bool,
    file: &mut LabelFile,
) -> Result<(), Problem> {
    file.format = "brat";
    for source in sources.iter().filter(|source| is_annotations(source)) {
        if is_cancelled() {
            break;
        }
        let place = source.file_name();
        let Some(text_file) = source.sibling(&format!("{}txt", &place[..place.len() - 3])) else {
            file.left_out.push(format!("{place}: its .txt file is missing"));
            continue;
        };
        let text = text_or_empty(&text_file)?;
        let mut spans = Vec::new();
        file.sha256 += &text_file.sha256()?;
        for line in text_or_empty(source)?.lines().filter(|line| !line.trim().is_empty()) {
            match span(line) {
                Some(span) => spans.push(span),
                None => file.left_out.push(format!("{place}: “{line:.40}” is not an entity")),
            }
        }
        file.add(place, Document { text, ..Document::default() }, spans, Units::CodePoints);
    }
    Ok(())
}

fn text_or_empty(source: &Source) -> Result<String, Problem> {
    match whole_text(source) {
        Err(Problem::Empty) => Ok(String::new()),
        other => other,
    }
}

/// `T1 ⇥ PER 4 9;10 17 ⇥ text`. The pieces of a span are those of its lines.
fn span(line: &str) -> Option<WrittenSpan> {
    let mut columns = line.strip_prefix('T')?.splitn(3, '\t').skip(1);
    let mut parts = columns.next()?.split([' ', ';']);
    let kind = parts.next()?;
    let start = parts.next()?.parse().ok()?;
    let end = parts.next_back()?.parse().ok()?;
    Some(WrittenSpan {
        start,
        end,
        kind: named_type(kind),
        text: columns.next().map(str::to_owned),
        was_suggested: false,
    })
}

pub fn write(output: &mut impl Write, documents: &[Document]) -> io::Result<()> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (document, number) in documents.iter().zip(1..) {
        zip.start_file(format!("{number:06}.txt"), SimpleFileOptions::default())?;
        zip.write_all(document.text.as_bytes())?;
        zip.start_file(format!("{number:06}.ann"), SimpleFileOptions::default())?;
        let mut cursor = CharCursor::new(&document.text);
        for (label, number) in document.labels.iter().flatten().zip(1..) {
            let mut start = cursor.convert(label.span).start as usize;
            let mut offsets = Vec::new();
            let mut lines = Vec::new();
            for line in label.span.of(&document.text).split(['\n', '\r']) {
                let end = start + line.chars().count();
                if end > start {
                    offsets.push(format!("{start} {end}"));
                    lines.push(line);
                }
                start = end + 1;
            }
            writeln!(
                zip,
                "T{number}\t{} {}\t{}",
                type_name(label).replace(char::is_whitespace, "_"),
                offsets.join(";"),
                lines.join(" ")
            )?;
        }
    }
    output.write_all(zip.finish()?.get_ref())
}
