//! JSON Lines, and JSON documents of any size, a record at a time.

use std::{
    cell::Cell,
    fmt,
    io::{self, BufRead, Read},
    ops::ControlFlow,
    sync::LazyLock,
};

use encoding_rs::Encoding;
use regex::{Captures, Regex};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, value::RawValue};

use super::{
    nested::{self, LIST_KEYS},
    record::{Content, MOST_RECORD_BYTES, Record, Sink, record_too_large},
    source::Source,
    text,
};
use crate::error::Problem;

/// API v2 lists under these keys belong with their neighbours (`includes`, `users`), and are short.
const PAGE_KEYS: &[&str] = &["data", "tweets"];
const MOST_PAGE_ITEMS: usize = 1_000;
/// How many lines are looked at to tell JSON Lines from a document.
const TELLING_LINES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub enum Framing {
    /// With this line end.
    Lines(u8),
    /// After this many bytes: a personal archive's `window.YTD… =`.
    Document(usize),
}

fn script_prefix(head: &str) -> usize {
    static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\s*(?:window\.YTD|Grailbird\.data)[A-Za-z0-9_.]+\s*=")
            .expect("a valid pattern")
    });
    PREFIX.find(head).map_or(0, |prefix| prefix.end())
}

pub fn starts_json(head: &str) -> bool {
    let start: Vec<_> =
        head[script_prefix(head)..].chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let object_lines = head.lines().take(TELLING_LINES).filter(|line| line.starts_with("{\""));
    matches!(start[..], ['{', '"' | '}'] | ['[', '{' | '[' | '"' | ']']) || object_lines.count() > 1
}

/// JSON Lines has a whole object on one of its first lines, with another line beside it.
pub fn framing(
    source: &Source,
    encoding: &'static Encoding,
    head: &str,
) -> Result<Framing, Problem> {
    let prefix = script_prefix(head);
    let line_end = text::line_end(head);
    if prefix > 0 || head.trim_start().starts_with('[') {
        return Ok(Framing::Document(prefix));
    }
    text::read(source, encoding, |text| {
        let mut lines = text::Lines::new(text, line_end);
        let lines = std::iter::from_fn(|| lines.next().ok()?).map(|(_, line)| line);
        let first: Vec<_> =
            lines.filter(|line| !line.trim().is_empty()).take(TELLING_LINES).collect();
        let opens_list = first.first().is_some_and(|line| line.trim_end().ends_with(['{', '[']));
        let is_lines = first.len() > 1 && !opens_list && first.iter().any(|line| is_object(line));
        Ok(if is_lines { Framing::Lines(line_end) } else { Framing::Document(0) })
    })
}

fn is_object(line: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(line).is_ok() && line.trim_start().starts_with('{')
}

pub fn read(text: &mut dyn BufRead, framing: Framing, sink: &mut Sink) -> Result<(), Problem> {
    match framing {
        Framing::Lines(line_end) => text::each_record(text, line_end, parse, sink),
        Framing::Document(prefix) => read_documents(text, prefix, sink),
    }
}

fn parse(record: &str) -> Content {
    parse_json(record).map_or_else(Content::Broken, Content::Json)
}

/// A record, or why it cannot be read.
pub fn parse_json<T: de::DeserializeOwned>(record: &str) -> Result<T, String> {
    serde_json::from_str(record)
        .or_else(|error| serde_json::from_str(&repair(record)).map_err(|_| reason(&error)))
}

/// Mends what Python and JavaScript write but JSON forbids: half an emoji, and `NaN`.
fn repair(record: &str) -> String {
    static FLAW: LazyLock<Regex> = LazyLock::new(|| {
        let pair = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}";
        let pattern = format!(r#"{pair}|\\\\|(\\u[dD][89a-fA-F][0-9a-fA-F]{{2}})|([^\\]": ?)NaN"#);
        Regex::new(&pattern).expect("a valid pattern")
    });
    let mended = FLAW.replace_all(record.trim_end_matches(','), |found: &Captures| {
        match (found.get(1), found.get(2)) {
            (Some(_), _) => "\u{fffd}".to_owned(),
            (_, Some(key_end)) => format!("{}null", key_end.as_str()),
            _ => found[0].to_owned(),
        }
    });
    mended.into_owned()
}

fn reason(error: &serde_json::Error) -> String {
    match error.to_string().split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => "The JSON is nested more than 128 levels deep".to_owned(),
        _ if error.is_eof() => "The JSON breaks off".to_owned(),
        cause if error.is_data() => format!("Not the expected JSON: {cause}"),
        cause => format!("Not valid JSON: {cause}"),
    }
}

/// Where the parser is. It reads one byte at a time, so this is exact.
#[derive(Default)]
struct Place {
    newlines: Cell<u64>,
    record_bytes: Cell<usize>,
}

struct Tracked<'a> {
    text: &'a mut dyn BufRead,
    place: &'a Place,
    buffer: Vec<u8>,
    used: usize,
}

impl Tracked<'_> {
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if self.place.record_bytes.get() > MOST_RECORD_BYTES {
            return Err(io::Error::other(record_too_large(self.place.newlines.get() + 1)));
        }
        self.buffer.clear();
        self.buffer.extend_from_slice(self.text.fill_buf()?);
        self.text.consume(self.buffer.len());
        self.used = 0;
        Ok(())
    }
}

impl Read for Tracked<'_> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.used == self.buffer.len() {
            self.refill()?;
        }
        let Some(&byte) = self.buffer.get(self.used) else { return Ok(0) };
        let Some(slot) = out.first_mut() else { return Ok(0) };
        *slot = byte;
        self.used += 1;
        self.place.newlines.update(|newlines| newlines + u64::from(byte == b'\n'));
        self.place.record_bytes.update(|bytes| bytes + 1);
        Ok(1)
    }
}

fn read_documents(text: &mut dyn BufRead, prefix: usize, sink: &mut Sink) -> Result<(), Problem> {
    let place = Place::default();
    let mut tracked = Tracked { text, place: &place, buffer: Vec::new(), used: 0 };
    io::copy(&mut (&mut tracked).take(prefix as u64), &mut io::sink())?;
    let mut parser = serde_json::Deserializer::from_reader(tracked);
    let mut records = Records { place: &place, sink, is_stopped: false, rows: 0 };
    let error = loop {
        match parser.deserialize_any(&mut records) {
            // A script may end in a semicolon.
            Ok(()) if prefix > 0 || parser.end().is_ok() => return Ok(()),
            Ok(()) => {}
            Err(_) if records.is_stopped => return Ok(()),
            Err(error) => break error,
        }
    };
    let line = place.newlines.get() + 1;
    if error.is_io() && error.io_error_kind() != Some(io::ErrorKind::UnexpectedEof) {
        Err(io::Error::from(error).into())
    } else if error.is_eof() || error.is_io() {
        let _ = (records.sink)(
            Record { line, content: Content::Broken("The JSON breaks off".into()) },
            0,
        );
        Ok(())
    } else {
        // Nothing says where the next record starts, and a silent half of a file is worse than none.
        Err(Problem::damaged(format!("line {line}: {}", reason(&error))))
    }
}

/// Passes on the items of a document's list, or the document itself if it has none.
struct Records<'a, 'b> {
    place: &'a Place,
    sink: &'a mut Sink<'b>,
    is_stopped: bool,
    /// How many lists of plain values were passed on as rows.
    rows: u64,
}

impl Records<'_, '_> {
    fn pass_on<E: de::Error>(&mut self, mut record: Record) -> Result<(), E> {
        if let Content::Json(Value::Array(values)) = &record.content
            && !values.iter().all(Value::is_object)
        {
            self.rows += 1;
            let cells = values.iter().map(|value| nested::cell(value).into_owned());
            record = Record { line: self.rows, content: Content::Cells(cells.collect()) };
        }
        self.is_stopped =
            (self.sink)(record, self.place.record_bytes.take()) == ControlFlow::Break(());
        if self.is_stopped { Err(E::custom("stopped")) } else { Ok(()) }
    }

    fn item(&self, raw: &RawValue) -> Record {
        let inner_lines = raw.get().bytes().filter(|&byte| byte == b'\n').count() as u64;
        Record { line: self.place.newlines.get() + 1 - inner_lines, content: parse(raw.get()) }
    }
}

impl<'de> Visitor<'de> for &mut Records<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        List { records: self, held_items: 0 }.visit_seq(list).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let line = self.place.newlines.get() + 1;
        let mut object = Map::new();
        let mut had_list = false;
        while let Some(key) = map.next_key::<String>()? {
            let value = if LIST_KEYS.contains(&key.as_str()) {
                let header = object.remove("columns").filter(|names: &Value| names[0].is_string());
                let is_page = PAGE_KEYS.contains(&key.as_str()) && header.is_none();
                if let Some(names) = header {
                    self.pass_on::<A::Error>(Record { line, content: Content::Json(names) })?;
                }
                let held_items = if is_page { MOST_PAGE_ITEMS } else { 0 };
                map.next_value_seed(List { records: self, held_items })?
            } else {
                Some(value_of(parse(map.next_value::<Box<RawValue>>()?.get())))
            };
            had_list |= value.is_none();
            object.extend(value.map(|value| (key, value)));
        }
        if had_list {
            Ok(())
        } else {
            self.pass_on(Record { line, content: Content::Json(object.into()) })
        }
    }
}

/// A value that may be a long list. Gives `None` if it passed the items on as records.
struct List<'r, 'a, 'b> {
    records: &'r mut Records<'a, 'b>,
    held_items: usize,
}

impl<'de> DeserializeSeed<'de> for List<'_, '_, '_> {
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($visit:ident($type:ty)),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Some(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for List<'_, '_, '_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Some(Value::Null))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        de::Deserialize::deserialize(de::value::MapAccessDeserializer::new(map)).map(Some)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut held = Vec::new();
        let mut items = 0;
        while let Some(raw) = list.next_element::<Box<RawValue>>()? {
            held.push(self.records.item(&raw));
            items += 1;
            if items > self.held_items {
                held.drain(..).try_for_each(|record| self.records.pass_on::<A::Error>(record))?;
            }
        }
        Ok((items <= self.held_items)
            .then(|| held.into_iter().map(|item| value_of(item.content)).collect()))
    }
}

fn value_of(content: Content) -> Value {
    if let Content::Json(value) = content { value } else { Value::Null }
}
