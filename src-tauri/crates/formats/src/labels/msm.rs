//! The MSM2013 challenge: an id, `TYPE/name;` for each entity, and the text. There are no offsets.

use twiner_text::{ByteSpan, Label};

use super::file::{Document, LabelFile, named_type};
use crate::ids;

/// How many lines are looked at to recognise the format.
const TELLING_LINES: usize = 50;

pub fn recognises(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let lines: Vec<_> = lines.take(TELLING_LINES).collect();
    let rows: Vec<_> = lines.iter().filter_map(|line| columns(line)).collect();
    2 * rows.len() > lines.len()
        && rows.iter().any(|[_, names, _]| names.contains('/') && names.contains(';'))
}

fn columns(line: &str) -> Option<[&str; 3]> {
    let columns: [_; 3] = line.splitn(3, '\t').collect::<Vec<_>>().try_into().ok()?;
    ids::is_number(ids::unwrapped(columns[0])).then_some(columns)
}

fn unquoted(cell: &str) -> String {
    let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inner.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}

pub fn read(text: &str, file: &mut LabelFile) {
    file.format = "MSM2013";
    file.is_tokenized = true;
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for (line, number) in text.split(line_end).zip(1..).filter(|(line, _)| !line.trim().is_empty())
    {
        let place = format!("Line {number}");
        let Some([id, names, text]) = columns(line.trim_end_matches('\r')) else {
            file.left_out.push(format!("{place}: not an id, the entities and a text"));
            continue;
        };
        let text = unquoted(text.trim()).trim().to_owned();
        let mut labels = Vec::new();
        for entity in unquoted(names.trim()).split(';').filter(|entity| !entity.trim().is_empty()) {
            let (kind, name) = entity.split_once('/').unwrap_or(("", entity));
            match locate(&text, name.trim(), &labels) {
                Some(span) => labels.push(Label::new(span, named_type(kind))),
                None => file.left_out.push(format!("{place}: “{name:.60}” is not in its text")),
            }
        }
        let labels = Some(file.apart(&place, &text, labels));
        file.documents.push(Document {
            id: Some(ids::unwrapped(id).into()),
            text,
            labels,
            ..Document::default()
        });
    }
}

/// The first free use of `name`: as whole words if it can be, in its own letter case, and after
/// the entity before it, since they are listed in order.
fn locate(text: &str, name: &str, taken: &[Label<String>]) -> Option<ByteSpan> {
    let lower = text.to_ascii_lowercase();
    let after = taken.last().map_or(0, |label| label.span.end);
    let uses: Vec<_> = lower
        .match_indices(&name.to_ascii_lowercase())
        .map(|(at, held)| ByteSpan::new(at, at + held.len()))
        .collect();
    let free = uses
        .into_iter()
        .filter(|span| !name.is_empty() && !taken.iter().any(|label| label.span.overlaps(*span)));
    free.min_by_key(|span| {
        (is_part_of_word(*span, text), span.of(text) != name, span.start < after)
    })
}

fn is_part_of_word(span: ByteSpan, text: &str) -> bool {
    text[..span.start as usize].ends_with(char::is_alphanumeric)
        || text[span.end as usize..].starts_with(char::is_alphanumeric)
}
