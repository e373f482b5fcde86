//! Picks a table's columns by their names and their values.

use super::{
    columns::{
        Column, author_column, best, clock_column, has_shared_ids, has_tweet_ids, id_column,
        text_column, time_column, zone_column,
    },
    header::Header,
    names::{self, Name},
    python::byte_string,
};
use crate::{
    draft::filled,
    error::Problem,
    ids,
    input::Record,
    options::{Columns, Field},
    time::WrittenTime,
};

/// The column of each part of a post, and what the sample showed about them.
#[derive(Debug, Default)]
pub struct Choice {
    pub text: usize,
    pub fuller_texts: Vec<usize>,
    pub time: Option<usize>,
    /// The time of day, where `time` holds only dates.
    pub clock: Option<usize>,
    /// The zone of `time`, where that names none.
    pub zone: Option<usize>,
    pub author: Option<usize>,
    pub id: Option<usize>,
    pub link: Option<usize>,
    pub retweet: Option<usize>,
    pub language: Option<usize>,
    pub cut: Option<usize>,
    pub is_text_named: bool,
    pub has_data_columns: bool,
    pub has_tweet_ids: bool,
    pub has_rounded_ids: bool,
    /// The column is an account's or a campaign's, whatever its name.
    pub has_shared_ids: bool,
    /// Spaces follow the separators, as in sentences.
    pub is_spaced: bool,
    /// Python wrote the texts as `b'…'`.
    pub has_byte_strings: bool,
    pub marks_every_retweet: bool,
    pub takes_author_from_link: bool,
    pub escapes_line_breaks: bool,
}

impl Choice {
    pub fn new(header: &Header, rows: &[&Record], chosen: &Columns) -> Result<Self, Problem> {
        let column = |(index, name): (usize, &String)| Column {
            index,
            name: Name::new(name),
            cells: rows.iter().map(|row| filled(header.cell(&row.content, index))).collect(),
        };
        let columns: Vec<_> = header.names.iter().enumerate().map(column).collect();
        let given =
            |field| chosen.iter().find(|(chosen, _)| *chosen == field).map(|(_, name)| name);
        let pick = |field, found: &dyn Fn() -> Option<usize>| match given(field) {
            Some(name) => name.as_deref().map(|name| index_of(name, header)).transpose(),
            None => Ok(found()),
        };
        let named = |list| best(&columns, |column| column.name.rank(list));

        let text = pick(Field::Text, &|| text_column(&columns))?;
        let text = text.ok_or_else(|| Problem::NoTextColumn(header.names.clone()))?;
        let id = pick(Field::Id, &|| id_column(&columns))?;
        let link = best(&columns, |column| {
            column
                .name
                .rank(names::LINK)
                .filter(|_| column.share(|link| ids::in_link(link).is_some()) > 0.5)
        });
        let link = link.filter(|_| given(Field::Id) != Some(&None));
        let time = pick(Field::Time, &|| {
            // Its times may begin after the sample.
            let empty =
                |column: &Column| column.name.rank(names::TIME).filter(|_| column.filled() == 0.0);
            time_column(&columns, id).or_else(|| best(&columns, empty))
        })?;
        let author =
            pick(Field::Author, &|| author_column(&columns, header, [Some(text), id, time]))?;
        let is_mark =
            |mark: &str| !ids::is_number(mark) || mark.len() > 8 || mark == "0" || mark == "1";
        let retweet = pick(Field::Retweet, &|| {
            best(&columns, |column| {
                let says_retweet =
                    || column.values().any(|kind| kind.eq_ignore_ascii_case("retweet"));
                let as_kind =
                    column.name.rank(names::KIND_OF_POST).filter(|_| says_retweet()).map(|_| 0);
                column
                    .name
                    .rank(names::RETWEET)
                    .filter(|_| column.values().all(is_mark))
                    .or(as_kind)
            })
        })?;
        let is_fuller = |column: &&Column| {
            column.index != text && column.name.rank(names::FULLER_TEXT).is_some()
        };
        let choice = Self {
            text,
            fuller_texts: columns
                .iter()
                .filter(is_fuller)
                .map(|column| column.index)
                .filter(|_| given(Field::Text).is_none())
                .collect(),
            time,
            clock: time.and_then(|time| clock_column(&columns, &columns[time])),
            zone: time.and_then(|time| zone_column(&columns, &columns[time])),
            author,
            id,
            link,
            retweet,
            language: pick(Field::Language, &|| named(names::LANGUAGE))?,
            cut: named(&["truncated"]),
            is_text_named: columns[text].name.rank(names::TEXT).is_some(),
            has_data_columns: time.or(id).is_some()
                || columns.iter().any(|column| {
                    column.index != text
                        && column.share(|value| !value.contains(' ')) > 0.9
                        && rows.len() > 2
                }),
            has_tweet_ids: id.is_some_and(|id| {
                has_tweet_ids(
                    &columns,
                    &columns[id],
                    &columns[text],
                    time.filter(|&time| columns[time].filled() > 0.0),
                )
            }),
            has_rounded_ids: id.is_some_and(|id| {
                columns[id].share(|id| ids::ends_as_if_rounded(ids::unwrapped(id))) > 0.8
                    && rows.len() > 1
            }),
            has_shared_ids: id.is_some_and(|id| {
                given(Field::Id).is_none() && has_shared_ids(&columns[id], &columns[text])
            }),
            is_spaced: rows
                .iter()
                .filter(|row| header.cell(&row.content, 1).starts_with(' '))
                .count()
                * 2
                > rows.len(),
            has_byte_strings: columns[text].share(|text| byte_string(text).is_some()) > 0.9,
            marks_every_retweet: retweet.is_some_and(|column| columns[column].filled() > 0.0),
            takes_author_from_link: author.is_none() && given(Field::Author).is_none(),
            escapes_line_breaks: named(&["referencedtweetsretweetedid", "twarcversion"]).is_some(),
        };
        if time.is_none_or(|time| columns[time].filled() == 0.0)
            && given(Field::Time).is_none()
            && !choice.has_tweet_ids
            && link.is_none()
        {
            refuse_unreadable_times(&columns, header, rows)?;
        }
        Ok(choice)
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        match field {
            Field::Text => Some(self.text),
            Field::Time => self.time,
            Field::Author => self.author,
            Field::Id => self.id,
            Field::Retweet => self.retweet,
            Field::Language => self.language,
        }
    }

    /// A shorter row has lost part of its post.
    pub fn last_needed_column(&self) -> usize {
        [self.time, self.id].into_iter().flatten().fold(self.text, usize::max)
    }
}

/// A column by its name in any letter case, or by its number.
fn index_of(name: &str, header: &Header) -> Result<usize, Problem> {
    let names = || header.names.iter();
    let by_number = name
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&index| index < header.names.len());
    let by_name = names()
        .position(|known| known == name)
        .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name.trim())));
    by_name.or(by_number).ok_or_else(|| Problem::NoSuchColumn {
        name: name.to_owned(),
        columns: header.names.clone(),
    })
}

/// Importing as undated would hide that the file's times were not understood.
fn refuse_unreadable_times(
    columns: &[Column],
    header: &Header,
    rows: &[&Record],
) -> Result<(), Problem> {
    let Some(index) =
        best(columns, |column| column.name.rank(names::TIME).filter(|_| column.filled() > 0.5))
    else {
        return Ok(());
    };
    let mut cells = columns[index]
        .cells
        .iter()
        .zip(rows)
        .filter_map(|(cell, row)| Some((cell.as_ref()?, row.line)));
    cells.find(|(value, _)| WrittenTime::parse(value).is_none()).map_or(Ok(()), |(value, line)| {
        Err(Problem::UnreadableTimes {
            column: header.names[index].clone(),
            value: format!("{value:.40}"),
            line,
        })
    })
}
