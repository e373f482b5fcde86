//! Labels out to a file.

use std::{io::Write, path::Path};

use serde::Deserialize;
use twiner_formats::labels::{Document, LabelFile, LabelFormat, SampleHeader, write_labels};
use twiner_knowledge::Key;
use twiner_store::Status;

use crate::{Error, Library, Result, counted, export::write_whole};

/// A part of a seeded 60:40 split, as in the 2012 paper's section 5.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Train,
    Test,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelExport {
    pub collection: u32,
    /// `None` for every sample that the annotator has worked on.
    pub sample: Option<u32>,
    /// `None` gives a colleague the sample without any labels.
    pub annotator: Option<String>,
    pub format: LabelFormat,
    pub split: Option<Split>,
    pub seed: u32,
}

impl Library {
    /// Gives a sentence that says what was written, and what was left out.
    pub fn export_labels(&self, export: &LabelExport, output: impl Write) -> Result<String> {
        let is_whole_sample = export.format == LabelFormat::Sample;
        let annotator = export.annotator.as_deref();
        if annotator.is_none() && !is_whole_sample {
            return Err(Error::invalid("Name the annotator whose labels to export."));
        }
        let only = export
            .sample
            .map(Ok)
            .or_else(|| {
                is_whole_sample.then(|| self.find_sample(export.collection, None, annotator))
            })
            .transpose()?;
        let (types, mut file) = (
            self.types(export.collection)?,
            LabelFile { is_tokenized: true, ..LabelFile::default() },
        );
        for found in self
            .samples(export.collection)?
            .into_iter()
            .filter(|found| only.is_none_or(|only| only == found.sample.id))
        {
            let own = found
                .annotators
                .iter()
                .find(|known| annotator.is_some_and(|name| known.name.eq_ignore_ascii_case(name)));
            if own.is_none() && annotator.is_some() {
                continue;
            }
            let mut annotations = own
                .map(|own| self.user.lock().annotations(own.id))
                .transpose()?
                .unwrap_or_default();
            for (post, position) in self.sample_posts(found.sample.id)?.into_iter().zip(0..) {
                let done = annotations
                    .remove(&position)
                    .filter(|annotation| annotation.status == Status::Done);
                let labels = done.map(|annotation| {
                    annotation.labels.iter().map(|label| types.named(label)).collect()
                });
                file.documents.push(Document {
                    id: post.id,
                    key: Some(post.key),
                    text: post.text,
                    time: post.time,
                    author: post.author,
                    labels,
                });
            }
            let (sample, used) =
                (found.sample, types.0.iter().filter(|kind| kind.merged_into.is_none()));
            file.is_tokenized &= sample.is_tokenized;
            let types = used.map(|kind| (kind.name.clone(), kind.scored_as)).collect();
            file.header = Some(SampleHeader {
                name: sample.name,
                kind: sample.kind,
                origin: sample.origin,
                guidelines: sample.guidelines,
                annotator: own.map(|own| own.name.clone()),
                types,
            });
        }
        let unfinished =
            file.documents.iter().filter(|document| document.labels.is_none()).count() as u32;
        file.documents.retain(|document| is_whole_sample || document.labels.is_some());
        if file.documents.is_empty() {
            return Err(Error::failed(format!(
                "“{}” has not finished any post here.",
                annotator.unwrap_or_default()
            )));
        }
        if let Some(split) = export.split {
            keep_part(&mut file.documents, split, export.seed);
        }
        write_labels(output, export.format, &file)?;
        let labels =
            file.documents.iter().flat_map(|document| document.labels.iter().flatten()).count()
                as u32;
        let unfinished = (unfinished > 0 && annotator.is_some()).then(|| {
            format!(
                "{}{} not finished",
                if is_whole_sample { "any labels in " } else { "" },
                counted(unfinished, "post")
            )
        });
        let left_out: Vec<_> =
            unfinished.as_deref().into_iter().chain(export.format.leaves_out()).collect();
        let left_out = if left_out.is_empty() {
            String::new()
        } else {
            format!(" Left out: {}.", left_out.join("; "))
        };
        Ok(format!(
            "Wrote {} with {}.{left_out}",
            counted(file.documents.len() as u32, "post"),
            counted(labels, "label")
        ))
    }

    pub fn export_labels_to(&self, export: &LabelExport, path: &Path) -> Result<String> {
        write_whole(path, |file| self.export_labels(export, file))
    }
}

/// Copies of a text fall on the same side, so that nothing is tested on what it was trained on.
fn keep_part(documents: &mut Vec<Document>, split: Split, seed: u32) {
    let lot = |document: &Document| Key::word(&document.text).then(Key(seed.into()));
    let mut lots: Vec<_> = documents.iter().map(lot).collect();
    lots.sort_unstable();
    let first_test = lots[lots.len() * 3 / 5];
    documents.retain(|document| (lot(document) < first_test) == (split == Split::Train));
}
