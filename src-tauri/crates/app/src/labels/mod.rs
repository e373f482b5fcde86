//! Ground truth: samples, labelling, exchanging labels and agreeing on them.

mod agreement;
mod editing;
mod exporting;
mod importing;
mod samples;
mod screen;
mod types;

pub use agreement::{Agreement, Verdict};
pub use editing::LabelAction;
pub use exporting::{LabelExport, Split};
pub use importing::{LabelImport, LabelReceipt};
pub use samples::{Draw, GUIDELINES, SampleSummary};
pub use screen::{LabelScreen, MarkedPost};
use twiner_engine::evaluation::LabelledPost;
use twiner_store::{Annotator, Sample, Status};
use twiner_text::Post;
pub(crate) use types::Types;

use crate::{Error, Library, Result};

/// One annotator's finished posts of a sample, in terms of the four types.
pub(crate) struct Truth {
    pub positions: Vec<u32>,
    pub posts: Vec<LabelledPost>,
    /// Labels whose type is no name, such as dates.
    pub unscored_labels: u32,
}

impl Library {
    pub(crate) fn sample(&self, sample: u32) -> Result<Sample> {
        self.check_present()?;
        let found = self.user.lock().samples()?.into_iter().find(|found| found.id == sample);
        found.ok_or_else(|| Error::failed("This sample has been deleted."))
    }

    pub(crate) fn sample_posts(&self, sample: u32) -> Result<Vec<Post>> {
        Ok(self.user.lock().sample_posts(sample, 0..u32::MAX)?)
    }

    pub fn sample_text(&self, sample: u32, position: u32) -> Result<String> {
        let post =
            self.user.lock().sample_posts(sample, position..position.saturating_add(1))?.pop();
        Ok(post.ok_or_else(|| Error::invalid("The sample has no such post."))?.text)
    }

    pub(crate) fn annotator(&self, sample: &Sample, name: &str) -> Result<Annotator> {
        let found = self
            .user
            .lock()
            .annotators(sample.id)?
            .into_iter()
            .find(|found| found.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            Error::failed(format!("“{name}” has no labels in the sample “{}”.", sample.name))
        })
    }

    /// `posts` are all of the sample's.
    pub(crate) fn truth(
        &self,
        sample: &Sample,
        posts: &[Post],
        annotator: &Annotator,
    ) -> Result<Truth> {
        let (types, annotations) =
            (self.types(sample.collection)?, self.user.lock().annotations(annotator.id)?);
        let mut truth = Truth { positions: Vec::new(), posts: Vec::new(), unscored_labels: 0 };
        for (position, annotation) in
            annotations.into_iter().filter(|(_, annotation)| annotation.status == Status::Done)
        {
            let labels: Vec<_> =
                annotation.labels.iter().filter_map(|label| types.scored(label)).collect();
            truth.unscored_labels += (annotation.labels.len() - labels.len()) as u32;
            truth.positions.push(position);
            truth.posts.push(LabelledPost { text: posts[position as usize].text.clone(), labels });
        }
        Ok(truth)
    }
}
