//! Running text out of text files and web pages.

use std::ops::ControlFlow;

use crate::{
    error::Problem,
    input::{Container, Content, Source},
    options::{Format, ReadOptions},
};

/// Text without a full stop for this long is cut anyway.
const LONGEST_PASSAGE_BYTES: usize = 4_000;

/// Gives `visit` each passage with its first line's number. A passage ends with a line that ends a
/// sentence, or at an empty one, so wrapped lines are joined.
pub fn each_passage(
    source: &Source,
    mut visit: impl FnMut(u64, &str) -> ControlFlow<()>,
) -> Result<(), Problem> {
    let as_lines = ReadOptions { format: Some(Format::Lines), ..ReadOptions::default() };
    let Some(container @ Container::Lines(..)) = Container::detect(source, &as_lines)?.pop() else {
        return Err(Problem::Binary("a table"));
    };
    let mut passage = String::new();
    let mut lines = 0..0;
    let mut broken = None;
    container.each_record(source, &mut |record, _| {
        let is_whole = passage.trim_end().ends_with(['.', '!', '?', '"', '”', '。'])
            || passage.len() > LONGEST_PASSAGE_BYTES;
        if is_whole || record.line != lines.end {
            visit(lines.start, &std::mem::take(&mut passage))?;
            lines.start = record.line;
        }
        lines.end = record.line + 1;
        match record.content {
            Content::Cells(cells) => passage.extend([&*cells.concat(), " "]),
            Content::Broken(reason) => broken = Some(reason),
            Content::Json(_) => {}
        }
        ControlFlow::Continue(())
    })?;
    let _ = visit(lines.start, &passage);
    broken.map_or(Ok(()), |reason| Err(Problem::damaged(reason)))
}

/// A web page's paragraphs, one a line.
pub fn page_text(html: &str) -> String {
    let page = dom_query::Document::from(html);
    page.select("script, style, nav, header, footer, aside, form, sup").remove();
    let mut text = String::new();
    for paragraph in page.select("p").iter() {
        text += &paragraph.text().split_whitespace().collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    text
}
