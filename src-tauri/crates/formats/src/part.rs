//! A file, or a sheet of a workbook, with the reader that a sample of its records calls for.

use std::ops::ControlFlow;

use crate::{
    description::Description,
    draft::Found,
    error::Problem,
    input::{Container, Content, Record, Source, inner_rows},
    json::{Companions, Shape, outline, read_posts, shape_of_file},
    options::ReadOptions,
    table::{Header, Joined, Table},
};

const SAMPLE_RECORDS: usize = 500;
const SAMPLE_BYTES: usize = 4 << 20;

/// Takes each draft with its line, and says whether to go on.
pub type Visit<'a> = dyn FnMut(u64, Found) -> ControlFlow<()> + 'a;

pub struct Part {
    container: Container,
    reader: Reader,
}

enum Reader {
    Known(&'static Shape),
    Table(Box<Table>),
}

impl Part {
    /// The part that is likeliest to hold posts, and any others with the same columns.
    pub fn all(
        source: &Source,
        options: &ReadOptions,
        description: &mut Description,
    ) -> Result<Vec<Self>, Problem> {
        let mut attempts = Vec::new();
        for container in Container::detect(source, options)? {
            let mut found = Description::named(&source.name);
            attempts.push((Self::new(source, container, options, &mut found), found));
        }
        attempts.sort_by_key(|(part, _)| match part {
            Ok(Self { reader: Reader::Table(table), .. }) => -i16::from(table.strength()),
            Ok(_) => 0,
            Err(Problem::Empty) => 2,
            Err(_) => 1,
        });
        let mut attempts = attempts.into_iter();
        let (best, found) = attempts.next().ok_or(Problem::Empty)?;
        *description = found;
        let mut parts = vec![best?];
        for (part, found) in attempts {
            if let Ok(part) = part
                && found.column_names == description.column_names
            {
                parts.push(part);
            }
        }
        Ok(parts)
    }

    fn new(
        source: &Source,
        container: Container,
        options: &ReadOptions,
        description: &mut Description,
    ) -> Result<Self, Problem> {
        let mut sample = read_sample(source, &container)?;
        description.format = container.describe();
        let may_be_known = options.columns.is_empty() && matches!(container, Container::Json(..));
        let mut shape = shape_of_file(json_values(&sample)).filter(|_| may_be_known);
        if shape.is_none() {
            sample = sample.into_iter().flat_map(unpacked).take(SAMPLE_RECORDS).collect();
            shape = shape_of_file(json_values(&sample)).filter(|_| may_be_known);
        }
        if let Some(shape) = shape {
            description.format = format!("{} ({})", shape.name, description.format);
            return Ok(Self { container, reader: Reader::Known(shape) });
        }

        let is_lines = matches!(container, Container::Lines(..));
        let header = if is_lines { Header::of_lines() } else { Header::find(&sample) };
        description.column_names = header.names.clone();
        if header.names.is_empty() {
            return Err(sample.first().map_or(Problem::Empty, no_posts));
        }
        let mut joined = Joined::default();
        for record in &mut sample {
            joined.align(&header, record);
        }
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

    pub fn is_plain_text(&self) -> bool {
        matches!(self.container, Container::Lines(..))
    }

    /// Says whether `visit` wants more.
    pub fn each_draft(
        &self,
        source: &Source,
        companions: &Companions,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>, Problem> {
        let mut flow = ControlFlow::Continue(());
        let mut joined = Joined::default();
        self.container.each_record(source, &mut |mut record, _| {
            if let Reader::Table(table) = &self.reader {
                joined.align(&table.header, &mut record);
            }
            flow = self.reader.read(record, companions, visit);
            flow
        })?;
        Ok(flow)
    }
}

impl Reader {
    fn read(&self, record: Record, companions: &Companions, visit: &mut Visit) -> ControlFlow<()> {
        let records = match (self, &record.content) {
            (Self::Known(shape), Content::Json(value)) if shape.fits(value) => vec![record],
            _ => unpacked(record),
        };
        for record in records {
            match (self, &record.content) {
                (Self::Table(table), _) if !table.header.is_data(&record) => {}
                (_, Content::Broken(reason)) => visit(record.line, Err(reason.clone()))?,
                (Self::Table(table), row) => visit(record.line, table.read(row))?,
                (Self::Known(shape), Content::Json(value)) => {
                    for found in read_posts(shape, value, companions) {
                        visit(record.line, found)?;
                    }
                }
                (Self::Known(_), Content::Cells(_)) => {}
            }
        }
        ControlFlow::Continue(())
    }
}

fn read_sample(source: &Source, container: &Container) -> Result<Vec<Record>, Problem> {
    let mut sample = Vec::new();
    let mut bytes = 0;
    container.each_record(source, &mut |record, size| {
        sample.push(record);
        bytes += size;
        if sample.len() < SAMPLE_RECORDS && bytes < SAMPLE_BYTES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(sample)
}

/// Says what a file holds instead, by its first record.
fn no_posts(first: &Record) -> Problem {
    Problem::NoPosts(match &first.content {
        Content::Json(value) => outline(value),
        Content::Broken(reason) => {
            format!("nothing that can be read (line {}: {reason})", first.line)
        }
        Content::Cells(_) => "no columns".into(),
    })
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
