//! Labels out to a file.

use std::{io::Write, path::Path};

use serde::Deserialize;
use twiner_engine::sampling::split_for_training;
use twiner_formats::labels::{Document, LabelFile, LabelFormat, SampleHeader, write_labels};
use twiner_store::{Annotations, Annotator, CollectionId, Sample, SampleId, Status, UserFile};

use super::{
    samples::{all_posts, find_sample, samples},
    types::Types,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    output::write_file,
    wording::counted,
};

/// A part of a seeded 60:40 split, as in the 2012 paper's section 5.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Train,
    Test,
}

/// Which labels to write, and how.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelExport {
    pub collection: CollectionId,
    /// `None` for every sample that the annotator has worked on.
    pub sample: Option<SampleId>,
    /// `None` gives a colleague the sample without any labels.
    pub annotator: Option<String>,
    pub format: LabelFormat,
    pub split: Option<Split>,
    pub seed: u32,
}

impl LabelExport {
    /// Only that format holds the posts that are not finished, and it holds just one sample.
    fn is_whole_sample(&self) -> bool {
        self.format == LabelFormat::Sample
    }
}

/// Gives a sentence that says what was written, and what was left out.
pub fn export(
    collection: &Collection,
    request: &LabelExport,
    output: impl Write,
) -> Result<String> {
    if request.annotator.is_none() && !request.is_whole_sample() {
        return Err(LabelError::NoAnnotatorToExport.into());
    }
    let mut file = gather(collection, request)?;
    let unfinished = file.documents.iter().filter(|document| document.labels.is_none()).count();
    if !request.is_whole_sample() {
        file.documents.retain(|document| document.labels.is_some());
    }
    if file.documents.is_empty() {
        let annotator = request.annotator.clone().unwrap_or_default();
        return Err(LabelError::NothingFinished(annotator).into());
    }
    if let Some(split) = request.split {
        file.documents = part_of(file.documents, split, request.seed);
    }
    write_labels(output, request.format, &file)?;
    Ok(summary(request, &file.documents, unfinished as u32))
}

/// [`export`] to a file, which is written whole or not at all.
pub fn export_to(collection: &Collection, request: &LabelExport, path: &Path) -> Result<String> {
    write_file(collection.library(), path, |file| export(collection, request, file))
}

/// Every post of the samples that were asked for, finished or not.
fn gather(collection: &Collection, request: &LabelExport) -> Result<LabelFile> {
    let name = request.annotator.as_deref();
    let mut only = request.sample;
    if only.is_none() && request.is_whole_sample() {
        only = Some(find_sample(collection, None, name)?);
    }
    let types = collection.read(|user| Types::read(user, collection.id()))?;
    let mut file = LabelFile { is_tokenized: true, ..LabelFile::default() };
    for found in samples(collection)? {
        let annotator = name.and_then(|name| found.annotator(name));
        let is_other_sample = only.is_some_and(|only| only != found.sample.id);
        if is_other_sample || (name.is_some() && annotator.is_none()) {
            continue;
        }
        let sample = &found.sample;
        file.documents.extend(collection.read(|user| documents(user, sample, annotator, &types))?);
        file.is_tokenized &= sample.is_tokenized;
        file.header = Some(header(sample, annotator, &types));
    }
    Ok(file)
}

fn documents(
    user: &UserFile,
    sample: &Sample,
    annotator: Option<&Annotator>,
    types: &Types,
) -> Result<Vec<Document>> {
    let annotations = match annotator {
        Some(annotator) => user.annotations(annotator.id)?,
        None => Annotations::new(),
    };
    let mut documents = Vec::new();
    for (post, position) in all_posts(user, sample.id)?.into_iter().zip(0..) {
        let finished = annotations.get(&position).filter(|found| found.status == Status::Done);
        documents.push(Document {
            id: post.id,
            key: Some(post.key),
            text: post.text,
            time: post.time,
            author: post.author,
            labels: finished
                .map(|found| found.labels.iter().map(|label| types.named(label)).collect()),
        });
    }
    Ok(documents)
}

fn header(sample: &Sample, annotator: Option<&Annotator>, types: &Types) -> SampleHeader {
    let unmerged = types.all.iter().filter(|kind| kind.merged_into.is_none());
    SampleHeader {
        name: sample.name.clone(),
        kind: sample.kind.clone(),
        origin: sample.origin.clone(),
        guidelines: sample.guidelines.clone(),
        annotator: annotator.map(|annotator| annotator.name.clone()),
        types: unmerged.map(|kind| (kind.name.clone(), kind.scored_as)).collect(),
    }
}

fn part_of(documents: Vec<Document>, split: Split, seed: u32) -> Vec<Document> {
    let texts: Vec<_> = documents.iter().map(|document| document.text.as_str()).collect();
    let sides = split_for_training(&texts, seed);
    let mut part = Vec::new();
    for (document, is_for_training) in documents.into_iter().zip(sides) {
        if is_for_training == (split == Split::Train) {
            part.push(document);
        }
    }
    part
}

fn summary(request: &LabelExport, written: &[Document], unfinished: u32) -> String {
    let posts = counted(written.len() as u32, "post");
    let labels = written.iter().filter_map(|document| document.labels.as_ref()).flatten().count();
    let mut summary = format!("Wrote {posts} with {}.", counted(labels as u32, "label"));

    let mut left_out = Vec::new();
    if unfinished > 0 && request.annotator.is_some() {
        let what = if request.is_whole_sample() { "any labels in " } else { "" };
        left_out.push(format!("{what}{} not finished", counted(unfinished, "post")));
    }
    left_out.extend(request.format.leaves_out().map(str::to_owned));
    if !left_out.is_empty() {
        summary += &format!(" Left out: {}.", left_out.join("; "));
    }
    summary
}
