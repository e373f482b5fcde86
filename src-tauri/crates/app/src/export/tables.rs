//! Rankings, timelines and mentions as rows.

use std::io::Write;

use twiner_engine::{Monitor, ranking::Period};
use twiner_formats::write::{Cell, TableWriter};
use twiner_text::{CharCursor, EntityType};

use super::{Export, chosen};
use crate::{
    Change, EntityRow, Progress, Result,
    browse::{Lens, Ranker},
};

pub const RANKING_COLUMNS: &[&str] = &[
    "day", "rank", "name", "type", "aliases", "posts", "authors", "rise", "reason", "change",
    "score", "watched",
];
pub const TIMELINE_COLUMNS: &[&str] = &["period", "name", "posts", "all_posts", "possible_gap"];
const MENTION_COLUMNS: &[&str] = &[
    "time",
    "name",
    "type",
    "spelling",
    "start",
    "end",
    "confidence",
    "is_retweet",
    "text",
    "post_id",
    "author",
];

impl EntityRow {
    pub const COLUMNS: &[&str] = RANKING_COLUMNS;

    /// In the order of [`Self::COLUMNS`].
    pub fn cells(self, period: &str) -> [Cell; 12] {
        let change = self.change.map(|change| match change {
            Change::New => "new".into(),
            Change::Back => "back".into(),
            Change::Up(places) => Cell::from(places),
        });
        [
            period.into(),
            self.rank.into(),
            self.name.into(),
            self.entity_type.map(EntityType::code).into(),
            self.aliases.into(),
            self.posts.into(),
            self.authors.into(),
            self.rise.into(),
            self.reason.into(),
            change.into(),
            self.score.into(),
            self.is_watched.into(),
        ]
    }
}

pub fn rankings(
    lens: &Lens,
    period: Period,
    export: &Export,
    mut table: TableWriter<impl Write + Send>,
    progress: &Progress,
) -> Result<()> {
    for period in lens.counter.periods(&lens.calendar, period) {
        progress.check()?;
        let ranking = Ranker::new(lens, period).ranking(&export.selection)?;
        ranking.rows.into_iter().try_for_each(|row| table.write(&row.cells(&ranking.label)))?;
    }
    Ok(table.finish()?)
}

pub fn timelines(
    lens: &Lens,
    period: Period,
    export: &Export,
    mut table: TableWriter<impl Write + Send>,
) -> Result<()> {
    let timelines = lens.timelines(
        &lens.calendar,
        period,
        &chosen(lens, period, export, export.selection.top as usize)?,
    )?;
    for (at, (label, &(all_posts, is_gap))) in
        timelines.labels.iter().zip(&timelines.totals).enumerate()
    {
        for (name, counts) in &timelines.series {
            table.write(&[
                label.as_str().into(),
                name.as_str().into(),
                counts[at].into(),
                all_posts.into(),
                is_gap.into(),
            ])?;
        }
    }
    Ok(table.finish()?)
}

pub fn mention_columns(export: &Export) -> &'static [&'static str] {
    &MENTION_COLUMNS[..MENTION_COLUMNS.len() - if export.without_authors { 2 } else { 0 }]
}

pub fn mentions(
    lens: &Lens,
    period: Period,
    export: &Export,
    mut table: TableWriter<impl Write + Send>,
    progress: &Progress,
) -> Result<()> {
    let (wanted, posts) = (lens.find_all(&export.entities)?, lens.counter.posts(period));
    let keeps = lens.selected(&export.selection);
    progress.begin("Exporting", posts.len() as u64);
    for &at in posts {
        progress.advance(1)?;
        let mentions = lens.counter.index().mentions_of(at as usize).iter();
        let counted =
            mentions.filter_map(|mention| Some((mention, lens.counter.entity_of(mention)?)));
        let mut counted = counted
            .filter(|(_, id)| keeps(*id) && (wanted.is_empty() || wanted.contains(id)))
            .peekable();
        let Some(post) = counted.peek().map(|_| lens.post(at)).transpose()?.flatten() else {
            continue;
        };
        let mut cursor = CharCursor::new(&post.text);
        for (mention, id) in counted {
            let span = cursor.convert(mention.span);
            let cells = [
                post.time.map(|time| time.to_string()).into(),
                lens.entities.name(id).into(),
                lens.entities.entity_type(id).map(EntityType::code).into(),
                mention.span.of(&post.text).into(),
                span.start.into(),
                span.end.into(),
                (f64::from(mention.confidence) / 100.0).into(),
                post.is_retweet.into(),
                post.text.as_str().into(),
                Cell::Id(post.shown_id().into()),
                post.author.clone().into(),
            ];
            table.write(&cells[..mention_columns(export).len()])?;
        }
    }
    Ok(table.finish()?)
}
