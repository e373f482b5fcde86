//! Finding and adding annotators, and reading the posts that they have finished.

use twiner_engine::evaluation::LabelledPost;
use twiner_store::{Annotator, AnnotatorId, Sample, Status, UserFile, UserWriter};
use twiner_text::Post;

use super::types::Types;
use crate::{
    error::{LabelError, Result},
    names::checked_name,
};

/// The sample's annotator with this name, in any letter case, if there is one.
pub(crate) fn find(user: &UserFile, sample: &Sample, name: &str) -> Result<Option<Annotator>> {
    let all = user.annotators(sample.id)?;
    Ok(all.into_iter().find(|found| found.name.eq_ignore_ascii_case(name.trim())))
}

/// [`find`], or an error.
pub(crate) fn named(user: &UserFile, sample: &Sample, name: &str) -> Result<Annotator> {
    find(user, sample, name)?.ok_or_else(|| {
        LabelError::NoLabelsInSample { annotator: name.into(), sample: sample.name.clone() }.into()
    })
}

/// A person, who is added if the name is new. In a random sample they start blind.
pub(super) fn person(user: &UserWriter, sample: &Sample, name: &str) -> Result<AnnotatorId> {
    let is_blind = sample.kind == Sample::RANDOM;
    let id = user.find_or_add_annotator(sample.id, checked_name(name)?, false, is_blind)?;
    Ok(id.ok_or_else(|| LabelError::NameOfSystem(name.into()))?)
}

/// Another system, which is added if the name is new.
pub(super) fn system(user: &UserWriter, sample: &Sample, name: &str) -> Result<AnnotatorId> {
    let id = user.find_or_add_annotator(sample.id, checked_name(name)?, true, false)?;
    Ok(id.ok_or_else(|| LabelError::NameOfPerson(name.into()))?)
}

/// One annotator's finished posts of a sample, in terms of the four types.
#[derive(Default)]
pub(crate) struct FinishedPosts {
    pub posts: Vec<LabelledPost>,
    /// Of each of those posts, in the sample.
    pub positions: Vec<u32>,
    /// How many labels were left out because their type is no name, such as a date.
    pub unscored_labels: u32,
}

impl FinishedPosts {
    /// `posts` are all of the sample's.
    pub fn read(
        user: &UserFile,
        sample: &Sample,
        posts: &[Post],
        annotator: AnnotatorId,
    ) -> Result<Self> {
        let types = Types::read(user, sample.collection)?;
        let mut finished = Self::default();
        for (position, annotation) in user.annotations(annotator)? {
            if annotation.status != Status::Done {
                continue;
            }
            let labels: Vec<_> =
                annotation.labels.iter().filter_map(|label| types.scored(label)).collect();
            finished.unscored_labels += (annotation.labels.len() - labels.len()) as u32;
            finished.positions.push(position);
            finished
                .posts
                .push(LabelledPost { text: posts[position as usize].text.clone(), labels });
        }
        Ok(finished)
    }
}
