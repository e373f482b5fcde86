//! Picks the reader or the writer for a file of labels.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    brat, conll,
    file::{LabelFile, LabelFormat},
    json, msm,
};
use crate::{
    error::{Problem, ReadError},
    input::{Container, Source, list_sources, whole_text},
    options::ReadOptions,
};

/// `text_of` gives the text for a record that has only an id, as a system's predictions may. Once
/// `is_cancelled`, it stops early, and its answer is to be thrown away.
pub fn read_labels(
    path: &Path,
    text_of: &dyn Fn(&str) -> Option<String>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<LabelFile, ReadError> {
    let sources = list_sources(&[path.to_owned()])?;
    read(&sources, text_of, is_cancelled)
        .map_err(|problem| problem.in_file(&path.display().to_string()))
}

fn read(
    sources: &[Source],
    text_of: &dyn Fn(&str) -> Option<String>,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<LabelFile, Problem> {
    let mut file = LabelFile::default();
    if sources.iter().any(brat::is_annotations) {
        brat::read(sources, is_cancelled, &mut file)?;
    } else if let [source] = sources {
        file.sha256 = source.sha256()?;
        let containers = Container::detect(source, &ReadOptions::default())?;
        if let Some(container @ Container::Json(..)) = containers.first() {
            json::read(source, container, text_of, is_cancelled, &mut file)?;
        } else {
            let text = whole_text(source)?;
            if msm::recognises(&text) {
                msm::read(&text, &mut file);
            } else {
                conll::read(&text, &mut file);
            }
        }
    } else {
        return Err(Problem::NoLabels(
            "It holds several files, and no brat .ann among them".into(),
        ));
    }
    if file.documents.is_empty() {
        let reason = file.left_out.into_iter().next();
        return Err(Problem::NoLabels(reason.unwrap_or_else(|| "It has no records".into())));
    }
    Ok(file)
}

/// Only [`LabelFormat::Sample`] may be given documents that are not labelled.
pub fn write_labels(
    mut output: impl Write,
    format: LabelFormat,
    file: &LabelFile,
) -> io::Result<()> {
    match format {
        LabelFormat::Conll | LabelFormat::Bilou => {
            conll::write(&mut output, file, format == LabelFormat::Bilou)
        }
        LabelFormat::Brat => brat::write(&mut output, &file.documents),
        _ => json::write(&mut output, format, file),
    }?;
    output.flush()
}
