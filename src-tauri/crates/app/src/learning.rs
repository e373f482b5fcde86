//! Adapting `hybrid` to a collection's labels, and going back.

use std::sync::Arc;

use twiner_engine::{
    Method, Unwatched,
    evaluation::LabelledPost,
    hybrid::{Adaptation, Tagger},
};
use twiner_knowledge::Key;

use crate::{Error, Library, Progress, Result, counted};

const FEWEST_POSTS: usize = 20;

impl Library {
    /// Learns from an annotator's finished posts, in one sample or in all, in place of any earlier
    /// lesson. The collection needs a new analysis afterwards.
    pub fn learn(
        &self,
        collection: u32,
        sample: Option<u32>,
        annotator: &str,
        progress: &Progress,
    ) -> Result<String> {
        progress.begin("Learning from the labels", 0);
        let mut posts = Vec::new();
        for found in self
            .samples(collection)?
            .into_iter()
            .filter(|found| sample.is_none_or(|only| only == found.sample.id))
        {
            if let Some(own) = found
                .annotators
                .iter()
                .find(|known| !known.is_system && known.name.eq_ignore_ascii_case(annotator))
            {
                posts.extend(
                    self.truth(&found.sample, &self.sample_posts(found.sample.id)?, own)?.posts,
                );
            }
        }
        if posts.len() < FEWEST_POSTS {
            return Err(Error::failed(format!(
                "“{annotator}” has finished {}. Learning needs at least {FEWEST_POSTS}.",
                counted(posts.len() as u32, "post")
            )));
        }
        let tagger = Arc::new(Tagger::adapted(&Adaptation::learn(&posts, progress)?));
        let description =
            format!("{} labelled by {annotator}", counted(posts.len() as u32, "post"));
        let posts = serde_json::to_string(&posts)?;
        let id = Key::word(&posts).0 as u32;
        self.user.lock().set_lesson(collection, Some((id, &description, &posts)))?;
        *self.adapted.lock() = Some((id, tagger));
        Ok(description)
    }

    /// Goes back to the built-in tagger. The labels stay.
    pub fn unlearn(&self, collection: u32) -> Result<()> {
        Ok(self.user.lock().set_lesson(collection, None)?)
    }

    /// The id and the description of what `hybrid` has learnt from in this collection.
    pub fn lesson(&self, collection: u32) -> Result<Option<(u32, String)>> {
        Ok(self.user.lock().lesson(collection)?)
    }

    pub(crate) fn lesson_posts(&self, collection: u32) -> Result<Vec<LabelledPost>> {
        let stored = self.user.lock().lesson_posts(collection)?;
        Ok(stored.map(|posts| serde_json::from_str(&posts)).transpose()?.unwrap_or_default())
    }

    /// The collection's own tagger, if it has one. Only its lesson is stored: learning is quick and always gives the
    /// same weights, and so a lesson outlives a new built-in model.
    pub(crate) fn adapted_tagger(
        &self,
        collection: u32,
        method: &Method,
    ) -> Result<Option<Arc<Tagger>>> {
        let Some((lesson, _)) = self.lesson(collection)?.filter(|_| *method == Method::Hybrid)
        else {
            return Ok(None);
        };
        if let Some((_, tagger)) =
            self.adapted.lock().as_ref().filter(|(cached, _)| *cached == lesson)
        {
            return Ok(Some(tagger.clone()));
        }
        let tagger = Arc::new(Tagger::adapted(&Adaptation::learn(
            &self.lesson_posts(collection)?,
            &Unwatched,
        )?));
        *self.adapted.lock() = Some((lesson, tagger.clone()));
        Ok(Some(tagger))
    }
}
