//! Rankings, timelines and mentions as rows.

use std::{io::Write, path::Path};

use twiner_engine::{Monitor, ranking::Ranker};
use twiner_formats::write::{Cell, TableFormat, TableWriter};
use twiner_text::{CharCursor, EntityType};

use super::request::{Export, exported_entities};
use crate::{
    browse::{
        ranking::{EntityRow, ranked_periods, ranking},
        timelines::in_unit,
    },
    error::{QueryError, Result},
    progress::Progress,
    view::View,
};

const TIMELINE_COLUMNS: &[&str] = &["period", "name", "posts", "all_posts", "possible_gap"];
const MENTION_COLUMNS: &[&str] =
    &["time", "name", "type", "spelling", "start", "end", "confidence", "is_retweet"];
const TEXT_COLUMNS: &[&str] = &["text"];
const AUTHOR_COLUMNS: &[&str] = &["post_id", "author"];

/// A table in the format that the ending of `path` names.
pub fn table<W: Write + Send>(
    mut file: W,
    path: &Path,
    columns: &[&str],
) -> Result<TableWriter<W>> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = match ending.as_str() {
        "csv" => TableFormat::Csv,
        "jsonl" | "ndjson" => TableFormat::Jsonl,
        "xlsx" => TableFormat::Xlsx,
        _ => return Err(QueryError::UnknownTableFormat.into()),
    };
    if format == TableFormat::Csv {
        // Without this mark, Excel reads UTF-8 as a Windows code page.
        file.write_all("\u{feff}".as_bytes())?;
    }
    Ok(TableWriter::new(file, format, columns)?)
}

pub fn rankings(
    view: &View,
    export: &Export,
    file: impl Write + Send,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    let mut table = table(file, path, EntityRow::COLUMNS)?;
    for period in ranked_periods(view, export.is_whole) {
        progress.check()?;
        let ranking = ranking(view, &Ranker::new(&view.counter, period))?;
        for row in ranking.rows {
            table.write(&row.cells(&ranking.label))?;
        }
    }
    Ok(table.finish()?)
}

pub fn timelines(view: &View, file: impl Write + Send, path: &Path) -> Result<()> {
    let mut table = table(file, path, TIMELINE_COLUMNS)?;
    let ids = exported_entities(view, view.query.top as usize)?;
    let timelines = in_unit(view, view.query.unit, view.query.period, &ids)?;
    if timelines.labels.is_empty() {
        return Err(QueryError::NothingDated.into());
    }
    for (step, label) in timelines.labels.iter().enumerate() {
        let (all_posts, is_gap) = timelines.totals[step];
        for (name, counts) in &timelines.series {
            table.write(&[
                label.as_str().into(),
                name.as_str().into(),
                counts[step].into(),
                all_posts.into(),
                is_gap.into(),
            ])?;
        }
    }
    Ok(table.finish()?)
}

pub fn mentions(
    view: &View,
    export: &Export,
    file: impl Write + Send,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    let text_columns = if export.without_texts { &[] } else { TEXT_COLUMNS };
    let author_columns = if export.without_authors { &[] } else { AUTHOR_COLUMNS };
    let mut table = table(file, path, &[MENTION_COLUMNS, text_columns, author_columns].concat())?;
    progress.begin("Exporting", view.counter.post_count(view.query.period).into());
    for indexed in view.counter.posts(view.query.period) {
        progress.advance(1)?;
        let mut mentions: Vec<_> = view.counter.mentions_of(indexed).collect();
        mentions.retain(|(_, id)| view.listed().is_none_or(|listed| listed[*id]));
        mentions.retain(|(_, id)| view.chosen.is_empty() || view.chosen.contains(id));
        if mentions.is_empty() {
            continue;
        }
        let Some(post) = view.file()?.post(indexed.facts().row)? else { continue };
        let mut cursor = CharCursor::new(&post.text);
        for (mention, id) in mentions {
            let span = cursor.convert(mention.span);
            let mut cells = vec![
                post.time.map(|time| time.to_string()).into(),
                view.entities.name(id).into(),
                view.entities.entity_type(id).map(EntityType::code).into(),
                mention.span.of(&post.text).into(),
                span.start.into(),
                span.end.into(),
                (f64::from(mention.confidence) / 100.0).into(),
                post.is_retweet.into(),
            ];
            if !export.without_texts {
                cells.push(post.text.as_str().into());
            }
            if !export.without_authors {
                cells.extend([Cell::Id(post.shown_id().into()), post.author.clone().into()]);
            }
            table.write(&cells)?;
        }
    }
    Ok(table.finish()?)
}
