//! Our own JSON Lines, doccano, Prodigy and Label Studio.

use std::{
    io::{self, Write},
    ops::ControlFlow,
};

use serde_json::{Value, json};
use twiner_text::{CharCursor, CharSpan, Label};

use super::{
    file::{Document, LabelFile, LabelFormat, named_type, type_name},
    offsets::{Units, WrittenSpan},
};
use crate::{
    error::Problem,
    ids,
    input::{Container, Content, Source, cell},
    json::Lookup,
};

const HEADER_KEY: &str = "twiner_sample";

pub fn read(
    source: &Source,
    container: &Container,
    text_of: &dyn Fn(&str) -> Option<String>,
    is_cancelled: &dyn Fn() -> bool,
    file: &mut LabelFile,
) -> Result<(), Problem> {
    container.each_record(source, &mut |record, _| {
        let place = format!("Line {}", record.line);
        let outcome = match &record.content {
            Content::Json(value) if value.has(HEADER_KEY) => {
                serde_json::from_value(value[HEADER_KEY].clone())
                    .map(|header| file.header = header)
                    .map_err(|error| error.to_string())
            }
            Content::Json(value) => add_record(value, &place, text_of, file),
            Content::Broken(reason) => Err(reason.clone()),
            Content::Cells(_) => Ok(()),
        };
        file.left_out.extend(outcome.err().map(|reason| format!("{place}: {reason}")));
        if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

fn add_record(
    record: &Value,
    place: &str,
    text_of: &dyn Fn(&str) -> Option<String>,
    file: &mut LabelFile,
) -> Result<(), String> {
    let id = record.text(&["post_id", "data.post_id", "meta.post_id", "id"]);
    let text =
        record.text(&["text", "data.text", "data.ner", "data"]).or_else(|| text_of(id.as_deref()?));
    let document = Document {
        key: record.text(&["key"]).or(id.clone().filter(|id| !ids::may_be_row_number(id))),
        id,
        text: text.filter(|text| !text.trim().is_empty()).ok_or("the record has no text")?,
        time: record["time"].as_str().and_then(|time| time.parse().ok()),
        author: record.text(&["author"]),
        labels: None,
    };
    let (format, spans, units) = if record.has("data.text") || record.has("data.ner") {
        ("Label Studio", label_studio_spans(record, place, file), Units::CodePoints)
    } else if record.has("answer") || record["spans"].is_array() {
        let is_accepted = record.at("answer").is_none_or(|answer| answer == "accept");
        ("Prodigy", is_accepted.then(|| record.list("spans").iter().collect()), Units::CodePoints)
    } else {
        let spans = ["entities", "label", "labels"]
            .into_iter()
            .find(|key| record[key].is_array())
            .map(|key| record.list(key));
        let is_doccano = spans.is_some()
            && (!record["entities"].is_array()
                || record.list("entities").iter().any(|span| span.has("start_offset")));
        let units = if record.is("offsets", "utf-16") {
            Units::Utf16
        } else if is_doccano {
            Units::Unknown
        } else {
            Units::CodePoints
        };
        (
            if is_doccano { "doccano" } else { "JSON Lines" },
            spans.map(|spans| spans.iter().collect::<Vec<_>>()),
            units,
        )
    };
    if file.format.is_empty() || format == "doccano" {
        file.format = format;
    }
    let Some(spans) = spans else {
        file.documents.push(document);
        return Ok(());
    };
    let mut written = Vec::new();
    for value in spans {
        match span(value) {
            Some(span) => written.push(span),
            None => file.left_out.push(format!("{place}: {:.60} is not a span", value.to_string())),
        }
    }
    file.add(place, document, written, units);
    Ok(())
}

/// The first person's annotation. Predictions are no ground truth.
fn label_studio_spans<'a>(
    task: &'a Value,
    place: &str,
    file: &mut LabelFile,
) -> Option<Vec<&'a Value>> {
    let all = task.list("annotations").iter().chain(task.list("completions"));
    let annotations: Vec<_> = all
        .filter(|annotation| annotation["was_cancelled"] != true && annotation["skipped"] != true)
        .collect();
    match annotations.len() {
        0 if !task.list("predictions").is_empty() => {
            file.left_out.push(format!("{place}: a model’s predictions, which are not labels"))
        }
        2.. => file.left_out.push(format!("{place}: every annotation of the task after the first")),
        _ => {}
    }
    Some(
        annotations
            .first()?
            .list("result")
            .iter()
            .map(|result| result.at("value").unwrap_or(result))
            .collect(),
    )
}

fn span(value: &Value) -> Option<WrittenSpan> {
    let kind = part(value, 2, &["type", "label", "labels"]).map(|kind| kind.get(0).unwrap_or(kind));
    Some(WrittenSpan {
        start: cell(part(value, 0, &["start", "start_offset"])?).parse().ok()?,
        end: cell(part(value, 1, &["end", "end_offset"])?).parse().ok()?,
        kind: kind.and_then(|kind| {
            named_type(&kind.as_str().map_or_else(|| kind.to_string(), str::to_owned))
        }),
        text: value.text(&["text"]),
        was_suggested: value["suggested"] == true,
    })
}

/// A span is a list, or an object with one of `keys`.
fn part<'a>(span: &'a Value, index: usize, keys: &[&str]) -> Option<&'a Value> {
    span.get(index).or_else(|| keys.iter().find_map(|key| span.at(key)))
}

pub fn write(output: &mut impl Write, format: LabelFormat, file: &LabelFile) -> io::Result<()> {
    let mut records = file.documents.iter().map(|document| record(document, format));
    match format {
        LabelFormat::LabelStudio => return writeln!(output, "{:#}", Value::from_iter(records)),
        LabelFormat::Sample => writeln!(output, "{}", json!({HEADER_KEY: file.header}))?,
        _ => {}
    }
    records.try_for_each(|record| writeln!(output, "{record}"))
}

fn record(document: &Document, format: LabelFormat) -> Value {
    let text = &document.text;
    let id = document.id.as_ref().or(document.key.as_ref());
    let mut cursor = CharCursor::new(text);
    let spans: Option<Vec<_>> = document.labels.as_ref().map(|labels| {
        labels
            .iter()
            .map(|label| written_span(label, cursor.convert(label.span), text, format))
            .collect()
    });
    match format {
        LabelFormat::Doccano => {
            json!({"text": text, "label": spans, "post_id": id, "offsets": "utf-16"})
        }
        LabelFormat::Prodigy => {
            json!({"text": text, "spans": spans, "answer": "accept", "meta": {"post_id": id}})
        }
        LabelFormat::LabelStudio => {
            json!({"data": {"text": text, "post_id": id}, "annotations": [{"result": spans}]})
        }
        LabelFormat::Sample => {
            json!({"id": document.id, "key": document.key, "time": document.time, "author": document.author, "text": text, "entities": spans})
        }
        _ => json!({"id": id, "text": text, "entities": spans}),
    }
}

fn written_span(label: &Label<String>, chars: CharSpan, text: &str, format: LabelFormat) -> Value {
    let held = label.span.of(text);
    let name = type_name(label);
    match format {
        LabelFormat::Doccano => {
            json!([utf16_offset(text, label.span.start), utf16_offset(text, label.span.end), name])
        }
        LabelFormat::Prodigy => {
            json!({"start": chars.start, "end": chars.end, "label": name, "text": held})
        }
        LabelFormat::LabelStudio => {
            json!({"from_name": "label", "to_name": "text", "type": "labels", "value": {"start": chars.start, "end": chars.end, "text": held, "labels": [name]}})
        }
        _ if label.was_suggested => {
            json!({"start": chars.start, "end": chars.end, "type": label.kind, "suggested": true})
        }
        _ => json!({"start": chars.start, "end": chars.end, "type": label.kind}),
    }
}

fn utf16_offset(text: &str, byte: u32) -> usize {
    text[..byte as usize].encode_utf16().count()
}
