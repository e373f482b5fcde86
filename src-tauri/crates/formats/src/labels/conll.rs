//! A token and its tag on each line, in BIO, BILOU or BIOES.

use std::io::{self, Write};

use twiner_text::{ByteSpan, Label, tokenize};

use super::file::{Document, LabelFile, named_type, type_name};

pub fn read(text: &str, file: &mut LabelFile) {
    file.format = "CoNLL";
    file.is_tokenized = true;
    let mut rows = Vec::new();
    for (line, number) in text.lines().chain([""]).zip(1..) {
        if line.trim().is_empty() && !rows.is_empty() {
            match document(&std::mem::take(&mut rows)) {
                Ok(document) => file.documents.push(document),
                Err(reason) => file.left_out.push(reason),
            }
        } else if !line.trim().is_empty()
            && !line.starts_with("-DOCSTART-")
            && (!line.starts_with("# ") || token_and_tag(line).is_some())
        {
            rows.push((number, line));
        }
    }
}

/// The first and the last column: the token, the tag's letter and its type.
fn token_and_tag(line: &str) -> Option<(&str, char, &str)> {
    let mut columns =
        line.trim_end().split(if line.trim_end().contains('\t') { '\t' } else { ' ' });
    let token = columns.next()?;
    let tag = columns.next_back()?.trim();
    let (edge, name) = tag.split_once('-').unwrap_or((tag, ""));
    let edge = edge.parse::<char>().ok()?.to_ascii_uppercase();
    "OBILUES".contains(edge).then_some((token, edge, name))
}

fn document(rows: &[(u64, &str)]) -> Result<Document, String> {
    let mut text = String::new();
    let mut labels = Vec::<Label<String>>::new();
    let mut open = None;
    for (index, (number, line)) in rows.iter().enumerate() {
        let (token, edge, name) = token_and_tag(line).ok_or_else(|| {
            format!("Line {number}: “{line:.40}” is not a token and a tag, so its post is left out")
        })?;
        if index > 0 {
            text.push(' ');
        }
        let span = ByteSpan::new(text.len(), text.len() + token.len());
        text += token;
        match labels.last_mut() {
            // As in conlleval, a tag that continues nothing opens a span.
            Some(last) if "ILE".contains(edge) && open == Some(name) => last.span.end = span.end,
            _ if edge == 'O' => {}
            _ => labels.push(Label::new(span, named_type(name))),
        }
        open = "BI".contains(edge).then_some(name);
    }
    labels.retain(|label| label.span.trimmed(&text).is_some());
    Ok(Document { text, labels: Some(labels), ..Document::default() })
}

pub fn write(output: &mut impl Write, file: &LabelFile, is_bilou: bool) -> io::Result<()> {
    for Document { text, labels, .. } in &file.documents {
        let labels = labels.as_deref().unwrap_or_default();
        let mut cuts: Vec<_> =
            labels.iter().flat_map(|label| [label.span.start, label.span.end]).collect();
        if !file.is_tokenized {
            cuts.extend(tokenize(text).map(|token| token.span.start));
        }
        cuts.extend(
            text.match_indices(char::is_whitespace)
                .map(|(at, _)| at as u32)
                .chain([0, text.len() as u32]),
        );
        cuts.sort_unstable();
        for token in
            cuts.windows(2).filter_map(|cut| ByteSpan { start: cut[0], end: cut[1] }.trimmed(text))
        {
            let tag = labels.iter().find(|label| label.span.overlaps(token)).map(|label| {
                let edge = match (
                    label.span.start == token.start,
                    is_bilou && label.span.end == token.end,
                ) {
                    (true, true) => 'U',
                    (true, false) => 'B',
                    (false, true) => 'L',
                    (false, false) => 'I',
                };
                format!("{edge}-{}", type_name(label))
            });
            writeln!(output, "{}\t{}", token.of(text), tag.as_deref().unwrap_or("O"))?;
        }
        writeln!(output)?;
    }
    Ok(())
}
