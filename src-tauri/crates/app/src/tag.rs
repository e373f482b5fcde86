//! Tags lines of JSON: one line out for each line in.

use std::io::{BufRead, Read, Write};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use twiner_engine::{Method, PART_POSTS};
use twiner_formats::{MOST_RECORD_BYTES, decoded, parse_json};
use twiner_text::{CharCursor, EntityType, LookupStats, Mention};

use crate::{Error, Progress, Result, Toolkit};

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
    text: std::result::Result<String, String>,
}

/// `report` gets the number of each line that cannot be read, and why.
pub fn tag_lines(
    input: impl Read,
    mut output: impl Write,
    method: &Method,
    toolkit: &Toolkit,
    progress: &Progress,
    mut report: impl FnMut(u64, &str),
) -> Result<Option<LookupStats>> {
    method.check().map_err(Error::invalid)?;
    progress.begin("Tagging", 0);
    let (mut input, mut numbers, mut lookups) = (decoded(input), 1.., Vec::new());
    loop {
        let batch = read_batch(&mut input)
            .map_err(|error| Error::failed(format!("The input cannot be read: {error}.")))?;
        if batch.is_empty() {
            return Ok(LookupStats::sum(lookups));
        }
        let lines: Vec<_> = batch.into_par_iter().map(|line| parse(line.as_deref())).collect();
        for (line, number) in lines.iter().zip(&mut numbers) {
            line.text.as_ref().err().inspect(|reason| report(number, reason));
        }
        let texts: Vec<_> =
            lines.iter().map(|line| line.text.as_deref().unwrap_or_default()).collect();
        let found = method.tag(&texts, toolkit.models(), progress)?;
        lookups.extend(found.lookups);
        let answers = lines.into_par_iter().zip(found.mentions).try_fold(
            Vec::new,
            |mut bytes, (line, mentions)| {
                serde_json::to_writer(&mut bytes, &answer(&line, &mentions))?;
                bytes.push(b'\n');
                Ok(bytes)
            },
        );
        answers
            .collect::<Result<Vec<_>>>()?
            .iter()
            .try_for_each(|bytes| output.write_all(bytes))?;
        output.flush()?;
    }
}

/// `None` stands for a line that is too long to keep.
fn read_batch(input: &mut impl BufRead) -> std::io::Result<Vec<Option<Vec<u8>>>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < PART_POSTS && bytes < BATCH_BYTES {
        let mut line = Vec::new();
        match input.take(MOST_RECORD_BYTES as u64).read_until(b'\n', &mut line)? {
            0 => break,
            MOST_RECORD_BYTES if !line.ends_with(b"\n") => {
                batch.push(input.skip_until(b'\n').map(|_| None)?)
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
    let entity = |mention: &Mention| {
        let (span, confidence) =
            (cursor.convert(mention.span), (mention.confidence * 1000.0).round() / 1000.0);
        Entity {
            start: span.start,
            end: span.end,
            text: mention.span.of(text),
            r#type: mention.entity_type,
            confidence,
        }
    };
    Output {
        id: line.id.as_deref(),
        entities: mentions.iter().map(entity).collect(),
        error: line.text.as_ref().err().map(String::as_str),
    }
}
