//! Tags lines of JSON: one line out for each line in.

use std::io::{BufRead, Read, Write};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use twiner_engine::{PART_POSTS, Recogniser};
use twiner_formats::{MOST_RECORD_BYTES, decoded, parse_json};
use twiner_text::{CharCursor, EntityType, LookupStats, Mention};

use crate::{
    error::{Error, Result},
    progress::Progress,
};

/// A batch of long lines ends early, so that memory stays flat.
const BATCH_BYTES: usize = 24 << 20;
const LONGEST_TEXT_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(expecting = "an object with a \"text\"")]
struct Input {
    text: Option<String>,
    id: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct Output<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    entities: Vec<Entity<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct Entity<'a> {
    start: u32,
    end: u32,
    text: &'a str,
    r#type: Option<EntityType>,
    confidence: f32,
}

struct Line {
    id: Option<Box<RawValue>>,
    /// Or why the line cannot be read.
    text: Result<String, String>,
}

/// `report` gets the number of each line that cannot be read, and why.
pub fn tag_lines(
    input: impl Read,
    mut output: impl Write,
    recogniser: &dyn Recogniser,
    progress: &Progress,
    mut report: impl FnMut(u64, &str),
) -> Result<Option<LookupStats>> {
    progress.begin("Tagging", 0);
    let mut input = decoded(input);
    let mut line_number = 0;
    let mut lookups = Vec::new();
    loop {
        let batch = read_batch(&mut input).map_err(Error::Input)?;
        if batch.is_empty() {
            return Ok(LookupStats::sum(lookups));
        }
        let lines: Vec<_> = batch.into_par_iter().map(|line| parse(line.as_deref())).collect();
        for line in &lines {
            line_number += 1;
            if let Err(reason) = &line.text {
                report(line_number, reason);
            }
        }
        let texts: Vec<_> =
            lines.iter().map(|line| line.text.as_deref().unwrap_or_default()).collect();
        let found = recogniser.tag(&texts, progress)?;
        lookups.extend(found.lookups);
        for bytes in encode(lines, found.mentions)? {
            output.write_all(&bytes)?;
        }
        output.flush()?;
    }
}

/// The answers as lines of JSON, in a few long pieces.
fn encode(lines: Vec<Line>, mentions: Vec<Vec<Mention>>) -> Result<Vec<Vec<u8>>> {
    let tagged = lines.into_par_iter().zip(mentions);
    let pieces = tagged.try_fold(Vec::new, |mut bytes, (line, mentions)| {
        serde_json::to_writer(&mut bytes, &answer(&line, &mentions))?;
        bytes.push(b'\n');
        Ok(bytes)
    });
    pieces.collect()
}

/// `None` stands for a line that is too long to keep.
fn read_batch(input: &mut impl BufRead) -> std::io::Result<Vec<Option<Vec<u8>>>> {
    let mut batch = Vec::new();
    let mut bytes = 0;
    while batch.len() < PART_POSTS && bytes < BATCH_BYTES {
        let mut line = Vec::new();
        match input.take(MOST_RECORD_BYTES as u64).read_until(b'\n', &mut line)? {
            0 => break,
            MOST_RECORD_BYTES if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                batch.push(None);
            }
            read => {
                bytes += read;
                batch.push(Some(line));
            }
        }
    }
    Ok(batch)
}

fn parse(line: Option<&[u8]>) -> Line {
    let input = match line.map(String::from_utf8_lossy) {
        None => Err(format!("The line is longer than {} MB", MOST_RECORD_BYTES >> 20)),
        Some(line) if line.trim().is_empty() => Err("The line is empty".into()),
        Some(line) if line.trim_start().starts_with('[') => {
            Err("The line is a list, not an object with a \"text\"".into())
        }
        Some(line) => parse_json::<Input>(&line),
    };
    match input {
        Ok(Input { id, text: Some(text) }) if text.len() <= LONGEST_TEXT_BYTES => {
            Line { id, text: Ok(text) }
        }
        Ok(Input { id, text: Some(_) }) => {
            Line { id, text: Err("The text is longer than 1 MB".into()) }
        }
        Ok(Input { id, text: None }) => Line { id, text: Err("The line has no \"text\"".into()) },
        Err(reason) => Line { id: None, text: Err(reason) },
    }
}

fn answer<'a>(line: &'a Line, mentions: &[Mention]) -> Output<'a> {
    let text = line.text.as_deref().unwrap_or_default();
    let mut cursor = CharCursor::new(text);
    let mut entities = Vec::with_capacity(mentions.len());
    for mention in mentions {
        let span = cursor.convert(mention.span);
        entities.push(Entity {
            start: span.start,
            end: span.end,
            text: mention.span.of(text),
            r#type: mention.entity_type,
            confidence: (mention.confidence * 1000.0).round() / 1000.0,
        });
    }
    Output { id: line.id.as_deref(), entities, error: line.text.as_ref().err().map(String::as_str) }
}
