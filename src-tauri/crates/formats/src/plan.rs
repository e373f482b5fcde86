//! Decides how each file of an import is read, and then reads it.

use std::{collections::BTreeMap, ops::ControlFlow, path::PathBuf};

use jiff::tz::TimeZone;
use twiner_text::Post;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    counts::ReadCounts,
    date_order::DateEvidence,
    description::Description,
    draft::Rules,
    error::{Problem, ReadError, quoted},
    input::{Source, list_sources},
    json::{Companions, belongs_in_import},
    options::{DateOrder, ReadOptions},
    part::{Part, Visit},
    time::parse_zone,
};

/// A post, or why its row was skipped.
#[derive(Debug)]
pub struct Row {
    pub line: u64,
    pub post: Result<Post, String>,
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
        let mut plan = Self { files: Vec::new(), passed_over: Vec::new() };
        let mut first_refusal = None;
        for source in sources {
            if source.was_found && !belongs(&source) {
                plan.passed_over.push(source.name);
                continue;
            }
            let mut description = Description::named(&source.name);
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
                let holds = format!("only {}", quoted(&plan.passed_over));
                return Err(Problem::NoPosts(holds)
                    .in_file(&paths.first().cloned().unwrap_or_default().display().to_string()));
            }
            _ => {}
        }
        Ok(plan)
    }

    /// Beside real exports in a folder, plain text is somebody's notes.
    fn pass_over_notes(&mut self) {
        if !self.files.iter().all(|(_, file)| is_note(file)) {
            let notes = self.files.extract_if(.., |(_, file)| is_note(file));
            self.passed_over.extend(notes.map(|(description, _)| description.name));
        }
    }
}

fn is_note(file: &Result<FilePlan, ReadError>) -> bool {
    file.as_ref().is_ok_and(|file| file.source.was_found && file.parts[0].is_plain_text())
}

/// How one file will be read.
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
        let shape = shape_of(description);
        let options =
            remembered.get(&shape).map_or_else(|| given.clone(), |earlier| given.or(earlier));
        if options.format.is_some() || options.encoding.is_some() || !options.columns.is_empty() {
            parts = Part::all(source, &options, description);
        }
        description.shape = shape;
        description.options = options.clone();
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
    ) -> Result<ReadCounts, ReadError> {
        let rules = Rules {
            zone: self.zone.clone(),
            day_zone: if self.is_zone_given { &self.zone } else { day_zone }.clone(),
            date_order: self.date_order,
            file_hash: file_hash.to_owned(),
        };
        let mut counts = ReadCounts::default();
        let mut first_skip = None;
        let mut flow = ControlFlow::Continue(());
        let read = self.each_draft(&Companions::of(&self.source)?, &mut |line, found| {
            let post = found.and_then(|draft| rules.finish(draft, &mut counts));
            if let (Err(reason), None) = (&post, &first_skip) {
                first_skip =
                    Some(format!("only rows that cannot be used, such as line {line}: {reason}"));
            }
            flow = visit(Row { line, post });
            flow
        });
        let read = read.and_then(|()| match counts.posts {
            0 if flow.is_continue() => {
                Err(Problem::NoPosts(first_skip.unwrap_or_else(|| "no rows".into())))
            }
            _ => Ok(counts),
        });
        read.map_err(|problem| problem.in_file(&self.source.name))
    }

    fn each_draft(&self, companions: &Companions, visit: &mut Visit) -> Result<(), Problem> {
        for part in &self.parts {
            if part.each_draft(&self.source, companions, visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// A hash of the columns' names, or else of the format.
fn shape_of(description: &Description) -> String {
    let names = description.column_names.join("\n");
    let telling = if names.is_empty() { &description.format } else { &names };
    format!("{:016x}", xxh3_64(telling.to_lowercase().as_bytes()))
}
