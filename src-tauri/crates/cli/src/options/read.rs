//! What can be said about the files to read.

use std::path::PathBuf;

use clap::Args;
use twiner_app::{DateOrder, Field, Format, ReadOptions, import::ImportRequest};

use super::choice::one_of;

const FORMATS: &[(&str, Format)] = &[
    ("csv", Format::Comma),
    ("semicolon", Format::Semicolon),
    ("tsv", Format::Tab),
    ("pipe", Format::Pipe),
    ("lines", Format::Lines),
    ("json", Format::Json),
];
const DATE_ORDERS: &[(&str, DateOrder)] = &[
    ("day-first", DateOrder::DayFirst),
    ("month-first", DateOrder::MonthFirst),
    ("year-first", DateOrder::YearFirst),
];

#[derive(Args, Default, PartialEq)]
#[command(
    next_help_heading = "Reading files (found from the content unless given; a column is a name, a number or “none”)"
)]
pub struct FileOptions {
    /// How a text file is laid out
    #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS))]
    input_format: Option<Format>,
    /// Such as utf-8, utf-16le or windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The column with the text
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// The column with the time
    #[arg(long, value_name = "COLUMN")]
    time_column: Option<String>,
    /// The column with the author
    #[arg(long, value_name = "COLUMN")]
    author_column: Option<String>,
    /// The column with the post's id
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The column that marks retweets
    #[arg(long, value_name = "COLUMN")]
    retweet_column: Option<String>,
    /// The column with the language
    #[arg(long, value_name = "COLUMN")]
    language_column: Option<String>,
    /// The zone of the file's times, where they name none [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    file_timezone: Option<String>,
    /// How to read 01/02/2024, where the file does not settle it
    #[arg(long, value_name = "ORDER", value_parser = one_of(DATE_ORDERS))]
    date_order: Option<DateOrder>,
}

impl FileOptions {
    pub fn request(
        self,
        paths: Vec<PathBuf>,
        collection: String,
        timezone: Option<String>,
    ) -> ImportRequest {
        let columns = [
            (Field::Text, self.text_column),
            (Field::Time, self.time_column),
            (Field::Author, self.author_column),
            (Field::Id, self.id_column),
            (Field::Retweet, self.retweet_column),
            (Field::Language, self.language_column),
        ];
        let given = |(field, name): (Field, Option<String>)| {
            Some((field, Some(name?).filter(|name| name != "none")))
        };
        let options = ReadOptions {
            format: self.input_format,
            encoding: self.encoding,
            columns: columns.into_iter().filter_map(given).collect(),
            file_zone: self.file_timezone,
            date_order: self.date_order,
        };
        ImportRequest { paths, collection, timezone, options, ..ImportRequest::default() }
    }
}
