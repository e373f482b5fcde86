//! Listing, finding, changing and deleting samples.

use serde::Serialize;
use twiner_store::{Annotator, CollectionId, Sample, SampleId, Topic, UserFile};
use twiner_text::Post;

use crate::{
    collection::Collection,
    error::{LabelError, Result},
    library::Library,
    names::checked_name,
    upkeep::backups,
};

/// A sample, and who has worked on it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SampleSummary {
    #[serde(flatten)]
    pub sample: Sample,
    pub annotators: Vec<Annotator>,
}

impl SampleSummary {
    /// The one with this name, in any letter case.
    pub(crate) fn annotator(&self, name: &str) -> Option<&Annotator> {
        self.annotators.iter().find(|known| known.name.eq_ignore_ascii_case(name))
    }
}

/// Oldest first.
pub fn samples(collection: &Collection) -> Result<Vec<SampleSummary>> {
    collection.read(|user| {
        let mut summaries = Vec::new();
        for sample in samples_in(user, collection.id())? {
            summaries.push(SampleSummary { annotators: user.annotators(sample.id)?, sample });
        }
        Ok(summaries)
    })
}

/// The sample with this name, or else the only one that `annotator` has labels in.
pub fn find_sample(
    collection: &Collection,
    name: Option<&str>,
    annotator: Option<&str>,
) -> Result<SampleId> {
    let all = samples(collection)?;
    let mut fitting = all.clone();
    if let Some(name) = name {
        fitting.retain(|found| found.sample.name.eq_ignore_ascii_case(name));
    } else if let Some(annotator) = annotator {
        fitting.retain(|found| found.annotator(annotator).is_some_and(|known| known.done > 0));
    }
    let error = match (fitting.as_slice(), name, annotator) {
        ([only], ..) => return Ok(only.sample.id),
        ([], ..) if all.is_empty() => LabelError::NoSamples,
        ([], None, Some(annotator)) => LabelError::NoLabelsInCollection(annotator.into()),
        ([], ..) => LabelError::UnknownSample(names_of(&all)),
        (several, ..) => LabelError::SeveralSamples(names_of(several)),
    };
    Err(error.into())
}

fn names_of(samples: &[SampleSummary]) -> Vec<String> {
    samples.iter().map(|found| found.sample.name.clone()).collect()
}

/// The collection that a sample was drawn from.
pub fn collection_of(library: &Library, sample: SampleId) -> Result<CollectionId> {
    let all = library.read(|user| Ok(user.samples()?))?;
    let found = all.into_iter().find(|found| found.id == sample);
    Ok(found.ok_or(LabelError::SampleDeleted)?.collection)
}

/// The text of one of a sample's posts.
pub fn sample_text(collection: &Collection, sample: SampleId, position: u32) -> Result<String> {
    collection.read(|user| text_at(user, sample, position))
}

/// The name must be free in the collection.
pub fn edit_sample(
    collection: &Collection,
    sample: SampleId,
    name: &str,
    guidelines: &str,
) -> Result<()> {
    let name = checked_name(name)?;
    collection.write(Topic::Labels, |user| {
        let sample = read_sample(user, collection.id(), sample)?;
        if !user.edit_sample(sample.id, name, guidelines)? {
            return Err(LabelError::SampleNameTaken(name.into()).into());
        }
        Ok(())
    })
}

/// With every annotator's labels in it. They are backed up first, or nothing is deleted.
pub fn delete_sample(collection: &Collection, sample: SampleId) -> Result<()> {
    backups::before_deleting(collection.library())?;
    collection.write(Topic::Labels, |user| Ok(user.delete_sample(sample)?))
}

pub(crate) fn samples_in(user: &UserFile, collection: CollectionId) -> Result<Vec<Sample>> {
    let mut samples = user.samples()?;
    samples.retain(|sample| sample.collection == collection);
    Ok(samples)
}

pub(crate) fn read_sample(
    user: &UserFile,
    collection: CollectionId,
    id: SampleId,
) -> Result<Sample> {
    let found = samples_in(user, collection)?.into_iter().find(|sample| sample.id == id);
    Ok(found.ok_or(LabelError::SampleDeleted)?)
}

/// In order of position.
pub(crate) fn all_posts(user: &UserFile, sample: SampleId) -> Result<Vec<Post>> {
    Ok(user.sample_posts(sample, 0..u32::MAX)?)
}

pub(crate) fn text_at(user: &UserFile, sample: SampleId, position: u32) -> Result<String> {
    let post = user.sample_posts(sample, position..position.saturating_add(1))?.pop();
    Ok(post.ok_or(LabelError::NoSuchPost)?.text)
}
