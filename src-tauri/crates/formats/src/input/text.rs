//! Bytes as text, and text as lines.

use std::{
    io::{self, BufRead, BufReader, Read},
    ops::ControlFlow,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    record::{Content, MOST_RECORD_BYTES, Record, Sink, record_too_large},
    source::Source,
};
use crate::error::Problem;

/// How much of a file is looked at to recognise it.
pub const HEAD_BYTES: usize = 1 << 20;
/// The detector is slow, and sure long before this.
const DETECTED_BYTES: usize = 1 << 16;

const OTHER_FILES: &[(&[u8], &str)] = &[
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"SQLite format", "a database"),
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
];

/// The encoding of a file that starts with `head`, and that start as text.
pub fn decode_head(
    head: &[u8],
    label: Option<&str>,
) -> Result<(&'static Encoding, String), Problem> {
    if let Some((_, what)) = OTHER_FILES.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Problem::Binary(what));
    }
    let encoding = match label {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Problem::UnknownEncoding(label.to_owned()))?,
        None => guess_encoding(head),
    };
    let (text, encoding, _) = encoding.decode(head);
    let controls =
        text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if controls.count() * 50 > text.len() + 50 {
        return Err(Problem::Binary("binary data"));
    }
    let start = text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    if ["<?xml", "<!doctype", "<html"].iter().any(|tag| start.starts_with(tag)) {
        return Err(Problem::Binary("a web page or an XML file"));
    }
    if start.is_empty() { Err(Problem::Empty) } else { Ok((encoding, text.into_owned())) }
}

fn guess_encoding(head: &[u8]) -> &'static Encoding {
    // The detector gives up on UTF-8 at one bad byte, and a post cut inside a character leaves one.
    let mut wide = 0;
    let mut bad = 0;
    for chunk in head.utf8_chunks() {
        wide += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    if wide >= bad {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let rest = &head[Encoding::ascii_valid_up_to(head).saturating_sub(16)..];
    detector.feed(&rest[..rest.len().min(DETECTED_BYTES)], false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Old Macs end lines with a bare carriage return.
pub fn line_end(head: &str) -> u8 {
    if head.matches('\r').count() > 2 * head.matches('\n').count() { b'\r' } else { b'\n' }
}

/// Gives `read` the source as UTF-8. What cannot be decoded becomes U+FFFD.
pub fn read<T>(
    source: &Source,
    encoding: &'static Encoding,
    read: impl FnOnce(&mut dyn BufRead) -> Result<T, Problem>,
) -> Result<T, Problem> {
    source.with_bytes(|bytes| read(&mut decoded_from(bytes, encoding)))
}

/// A whole file as text, for the formats of labels, which are small.
pub fn whole_text(source: &Source) -> Result<String, Problem> {
    let mut text = String::new();
    read(source, decode_head(&source.head(HEAD_BYTES)?, None)?.0, |file| {
        Ok(file.read_to_string(&mut text)?)
    })?;
    Ok(text)
}

/// A stream of UTF-8, or of UTF-16 with a byte order mark, as valid UTF-8.
pub fn decoded(bytes: impl Read) -> impl BufRead {
    decoded_from(bytes, UTF_8)
}

fn decoded_from(bytes: impl Read, encoding: &'static Encoding) -> impl BufRead {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding)).bom_override(true).strip_bom(true);
    BufReader::with_capacity(
        1 << 16,
        decoder.build_with_buffer(bytes, vec![0; 1 << 16]).expect("the buffer is large enough"),
    )
}

/// Lines with their numbers and their line ends.
pub struct Lines<'a> {
    text: &'a mut dyn BufRead,
    line_end: u8,
    number: u64,
    /// A compressed file stopped in the middle, as an interrupted download does.
    ends_early: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a mut dyn BufRead, line_end: u8) -> Self {
        Self { text, line_end, number: 0, ends_early: false }
    }

    pub fn next(&mut self) -> Result<Option<(u64, String)>, Problem> {
        if self.ends_early {
            return Ok(None);
        }
        let mut line = Vec::new();
        match self.text.take(MOST_RECORD_BYTES as u64).read_until(self.line_end, &mut line) {
            Ok(0) => Ok(None),
            Ok(MOST_RECORD_BYTES) => Err(record_too_large(self.number + 1)),
            Ok(_) => {
                self.number += 1;
                Ok(Some((self.number, String::from_utf8(line).map_err(Problem::damaged)?)))
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.ends_early = true;
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn finish(self, sink: &mut Sink) {
        if self.ends_early {
            let content =
                Content::Broken("The compressed file breaks off here; the rest is missing".into());
            let _ = sink(Record { line: self.number + 1, content }, 0);
        }
    }
}

/// Makes a record of each line that is not blank.
pub fn each_record(
    text: &mut dyn BufRead,
    line_end: u8,
    parse: impl Fn(&str) -> Content,
    sink: &mut Sink,
) -> Result<(), Problem> {
    let mut lines = Lines::new(text, line_end);
    while let Some((line, text)) = lines.next()? {
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}'));
        if !text.is_empty() && sink(Record { line, content: parse(text) }, text.len()).is_break() {
            return Ok(());
        }
    }
    lines.finish(sink);
    Ok(())
}

/// Gives `visit` each line of a UTF-8 file, without its line end. The file must be whole.
pub fn each_line(
    source: &Source,
    mut visit: impl FnMut(u64, &str) -> ControlFlow<()>,
) -> Result<(), Problem> {
    read(source, UTF_8, |text| {
        let mut lines = Lines::new(text, b'\n');
        while let Some((number, line)) = lines.next()? {
            if visit(number, line.trim_end_matches(['\n', '\r'])).is_break() {
                break;
            }
        }
        if lines.ends_early { Err(Problem::damaged("it breaks off")) } else { Ok(()) }
    })
}
