//! Decides how each file of an import is read, and then reads it.

use std::{collections::BTreeMap, ops::ControlFlow, path::PathBuf};

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use twiner_text::Post;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Columns, DateOrder, Problem, ReadError, ReadOptions, Source,
    date_order::DateEvidence,
    draft::{Found, Rules},
    input::{Container, Content, Record, inner_rows, list_sources},
    json::{Companions, Shape, belongs_in_import, outline},
    table::{Header, Joined, Table},
    time::parse_zone,
};

const SAMPLE_RECORDS: usize = 500;
const SAMPLE_BYTES: usize = 4 << 20;

/// A post, or why its row was skipped.
#[derive(Debug)]
pub struct Row {
    pub line: u64,
    pub post: Result<Post, String>,
}

/// What reading noticed, over duplicates too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Tally {
    pub posts: u32,
    pub times_from_ids: u32,
    pub times_without_zone: u32,
    pub plain_dates: u32,
    /// Ids that a spreadsheet rounded or that different posts share, and that no link gave back.
    pub rounded_ids: u32,
    /// Posts with bytes that are no text in the file's encoding.
    pub undecodable: u32,
}

/// How a file is read, as far as that could be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Description {
    pub name: String,
    pub format: String,
    /// The same for files with the same columns, so that options can be remembered.
    pub shape: String,
    /// Empty for a known tool's JSON, where there is nothing to choose.
    pub column_names: Vec<String>,
    pub columns: Columns,
    /// `None` if the dates read the same either way.
    pub date_order: Option<DateOrder>,
    /// What the user said, now or for an earlier file of this shape.
    pub options: ReadOptions,
}

/// The files of an import. Each has a plan, or a reason why it cannot be read.
pub struct Plan {
    pub files: Vec<(Description, Result<FilePlan, ReadError>)>,
    /// Files of a folder or zip that hold no posts.
    pub passed_over: Vec<String>,
}

impl Plan {
    /// `remembered` holds the options given for earlier files, by their shape.
    pub fn new(
        paths: &[PathBuf],
        options: &ReadOptions,
        remembered: &BTreeMap<String, ReadOptions>,
    ) -> Result<Self, ReadError> {
        let sources = list_sources(paths)?;
        let belongs = belongs_in_import(&sources);
        let (mut plan, mut first_refusal) =
            (Self { files: Vec::new(), passed_over: Vec::new() }, None);
        for source in sources {
            if source.was_found && !belongs(&source) {
                plan.passed_over.push(source.name);
                continue;
            }
            let mut description =
                Description { name: source.name.clone(), ..Description::default() };
            match FilePlan::new(&source, options, remembered, &mut description)
                .map_err(|problem| problem.in_file(&source.name))
            {
                Err(error) if source.was_found && error.problem.is_other_content() => {
                    plan.passed_over.push(source.name);
                    first_refusal.get_or_insert((description, Err(error)));
                }
                file => plan.files.push((description, file)),
            }
        }
        plan.pass_over_notes();
        match first_refusal {
            Some(refusal) if plan.files.is_empty() => plan.files.push(refusal),
            None if plan.files.is_empty() => {
                let holds = format!("only {}", crate::error::quoted(&plan.passed_over));
                return Err(Problem::NoPosts(holds)
                    .in_file(&paths.first().cloned().unwrap_or_default().display().to_string()));
            }
            _ => {}
        }
        Ok(plan)
    }

    /// Beside real exports in a folder, plain text is somebody's notes.
    fn pass_over_notes(&mut self) {
        let is_note = |file: &Result<FilePlan, _>| {
            file.as_ref().is_ok_and(|file| {
                file.source.was_found && matches!(file.parts[0].container, Container::Lines(..))
            })
        };
        if !self.files.iter().all(|(_, file)| is_note(file)) {
            let notes = self.files.extract_if(.., |(_, file)| is_note(file));
            self.passed_over.extend(notes.map(|(description, _)| description.name));
        }
    }
}

pub struct FilePlan {
    pub source: Source,
    /// One, or the like sheets of a workbook.
    parts: Vec<Part>,
    zone: TimeZone,
    is_zone_given: bool,
    date_order: DateOrder,
}

impl FilePlan {
    fn new(
        source: &Source,
        given: &ReadOptions,
        remembered: &BTreeMap<String, ReadOptions>,
        description: &mut Description,
    ) -> Result<Self, Problem> {
        let mut parts = Part::all(source, &ReadOptions::default(), description);
        let names = Some(description.column_names.join("\n")).filter(|names| !names.is_empty());
        let shape = format!(
            "{:016x}",
            xxh3_64(names.as_ref().unwrap_or(&description.format).to_lowercase().as_bytes())
        );
        let options =
            remembered.get(&shape).map_or_else(|| given.clone(), |earlier| given.or(earlier));
        if options.format.is_some() || options.encoding.is_some() || !options.columns.is_empty() {
            parts = Part::all(source, &options, description);
        }
        (description.shape, description.options) = (shape, options.clone());
        let zone = options.file_zone.as_deref().map_or(Ok(TimeZone::UTC), parse_zone)?;
        let mut plan = Self {
            source: source.clone(),
            parts: parts?,
            zone,
            is_zone_given: options.file_zone.is_some(),
            date_order: DateOrder::DayFirst,
        };
        description.date_order = plan.settle_date_order(options.date_order)?;
        plan.date_order = description.date_order.unwrap_or(plan.date_order);
        Ok(plan)
    }

    /// Reads on until the dates or the ids show which of day and month comes first.
    fn settle_date_order(&self, given: Option<DateOrder>) -> Result<Option<DateOrder>, Problem> {
        let mut evidence = DateEvidence::default();
        self.each_draft(&Companions::default(), &mut |line, found| {
            evidence.add(line, found.unwrap_or_default(), &self.zone);
            if evidence.is_enough() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        evidence.order(given)
    }

    /// Gives every row to `visit`. `file_hash` keys the posts that have neither id nor time.
    /// A plain date starts in `day_zone`, so that its post stays on that day.
    pub fn read(
        &self,
        file_hash: &str,
        day_zone: &TimeZone,
        visit: &mut dyn FnMut(Row) -> ControlFlow<()>,
    ) -> Result<Tally, ReadError> {
        let rules = Rules {
            zone: self.zone.clone(),
            day_zone: if self.is_zone_given { &self.zone } else { day_zone }.clone(),
            date_order: self.date_order,
            file_hash: file_hash.to_owned(),
        };
        let (mut tally, mut first_skip, mut flow) =
            (Tally::default(), None, ControlFlow::Continue(()));
        let read = self.each_draft(&Companions::of(&self.source)?, &mut |line, found| {
            let post = found.and_then(|draft| rules.finish(draft, &mut tally));
            if let (Err(reason), None) = (&post, &first_skip) {
                first_skip =
                    Some(format!("only rows that cannot be used, such as line {line}: {reason}"));
            }
            flow = visit(Row { line, post });
            flow
        });
        let read = read.and_then(|()| match tally.posts {
            0 if flow.is_continue() => {
                Err(Problem::NoPosts(first_skip.unwrap_or_else(|| "no rows".into())))
            }
            _ => Ok(tally),
        });
        read.map_err(|problem| problem.in_file(&self.source.name))
    }

    fn each_draft(
        &self,
        companions: &Companions,
        visit: &mut dyn FnMut(u64, Found) -> ControlFlow<()>,
    ) -> Result<(), Problem> {
        let mut flow = ControlFlow::Continue(());
        for part in &self.parts {
            if flow.is_continue() {
                let mut joined = Joined::default();
                part.container.each_record(&self.source, &mut |mut record, _| {
                    if let Reader::Table(table) = &part.reader {
                        joined.align(&table.header, &mut record);
                    }
                    flow = part.reader.read(record, companions, visit);
                    flow
                })?;
            }
        }
        Ok(())
    }
}

struct Part {
    container: Container,
    reader: Reader,
}

enum Reader {
    Known(&'static Shape),
    Table(Box<Table>),
}

impl Part {
    fn all(
        source: &Source,
        options: &ReadOptions,
        description: &mut Description,
    ) -> Result<Vec<Self>, Problem> {
        let attempt = |container| {
            let mut description =
                Description { name: source.name.clone(), ..Description::default() };
            (Self::new(source, container, options, &mut description), description)
        };
        let mut attempts: Vec<_> =
            Container::detect(source, options)?.into_iter().map(attempt).collect();
        attempts.sort_by_key(|(part, _)| match part {
            Ok(Self { reader: Reader::Table(table), .. }) => -i16::from(table.strength()),
            Ok(_) => 0,
            Err(Problem::Empty) => 2,
            Err(_) => 1,
        });
        *description = attempts.first().ok_or(Problem::Empty)?.1.clone();
        let like_sheets = attempts.into_iter().enumerate().filter(|(index, (part, found))| {
            *index == 0 || (part.is_ok() && found.column_names == description.column_names)
        });
        like_sheets.map(|(_, (part, _))| part).collect()
    }

    fn new(
        source: &Source,
        container: Container,
        options: &ReadOptions,
        description: &mut Description,
    ) -> Result<Self, Problem> {
        let (mut sample, mut bytes) = (Vec::new(), 0);
        container.each_record(source, &mut |record, size| {
            sample.push(record);
            bytes += size;
            if sample.len() < SAMPLE_RECORDS && bytes < SAMPLE_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        description.format = container.describe();
        let may_be_known = options.columns.is_empty() && matches!(container, Container::Json(..));
        let mut shape = Shape::of_file(json_values(&sample)).filter(|_| may_be_known);
        if shape.is_none() {
            sample = sample.into_iter().flat_map(unpacked).take(SAMPLE_RECORDS).collect();
            shape = Shape::of_file(json_values(&sample)).filter(|_| may_be_known);
        }
        if let Some(shape) = shape {
            description.format = format!("{} ({})", shape.name, description.format);
            return Ok(Self { container, reader: Reader::Known(shape) });
        }

        let is_lines = matches!(container, Container::Lines(..));
        let header = if is_lines { Header::of_lines() } else { Header::find(&sample) };
        description.column_names = header.names.clone();
        if header.names.is_empty() {
            return Err(sample.first().map_or(Problem::Empty, |first| {
                Problem::NoPosts(match &first.content {
                    Content::Json(value) => outline(value),
                    Content::Broken(reason) => {
                        format!("nothing that can be read (line {}: {reason})", first.line)
                    }
                    Content::Cells(_) => "no columns".into(),
                })
            }));
        }
        let mut joined = Joined::default();
        sample.iter_mut().for_each(|record| joined.align(&header, record));
        let table = Table::new(header, &sample, &options.columns, container.separator());
        let is_prose = table.as_ref().is_ok_and(Table::is_prose)
            && options.format.is_none()
            && options.columns.is_empty();
        if let Some(lines) = container.as_lines().filter(|_| is_prose) {
            return Self::new(source, lines, options, description);
        }
        let table = table?;
        description.columns = table.columns();
        Ok(Self { container, reader: Reader::Table(Box::new(table)) })
    }
}

impl Reader {
    fn read(
        &self,
        record: Record,
        companions: &Companions,
        visit: &mut dyn FnMut(u64, Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let records = match (self, &record.content) {
            (Self::Known(shape), Content::Json(value)) if shape.fits(value) => vec![record],
            _ => unpacked(record),
        };
        records.into_iter().try_for_each(|record| match (self, &record.content) {
            (Self::Table(table), _) if !table.header.is_data(&record) => ControlFlow::Continue(()),
            (_, Content::Broken(reason)) => visit(record.line, Err(reason.clone())),
            (Self::Table(table), row) => visit(record.line, table.read(row)),
            (Self::Known(shape), Content::Json(value)) => shape
                .read(value, companions)
                .into_iter()
                .try_for_each(|found| visit(record.line, found)),
            (Self::Known(_), Content::Cells(_)) => ControlFlow::Continue(()),
        })
    }
}

fn json_values(records: &[Record]) -> impl Iterator<Item = &serde_json::Value> {
    records.iter().filter_map(|record| {
        if let Content::Json(value) = &record.content { Some(value) } else { None }
    })
}

/// The items of a record that only wraps a table of them, or else the record itself.
fn unpacked(record: Record) -> Vec<Record> {
    let Some(items) = json_values(std::slice::from_ref(&record)).next().and_then(inner_rows) else {
        return vec![record];
    };
    items
        .into_iter()
        .map(|item| Record { line: record.line, content: Content::Json(item) })
        .collect()
}
