//! The tagger as a [`Recogniser`], with what it learns in one collection.

use std::sync::{Arc, OnceLock};

use twiner_text::EntityType;

use super::{learning::learn, tagger::Tagger};
use crate::{
    Abilities, Cancelled, Findings, Monitor, Recogniser, RecogniserError, evaluation::LabelledPost,
    recogniser::rules_version,
};

/// The labelled posts that a collection's tagger learns from.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// A hash of the posts.
    pub hash: u32,
    /// Such as "300 posts labelled by Ann".
    pub description: String,
    pub posts: Vec<LabelledPost>,
}

/// The default method.
pub struct Hybrid {
    base: Arc<Tagger>,
    lesson: Option<Lesson>,
    /// Learnt when it is first needed, since reading stored results needs only the version.
    adapted: OnceLock<Tagger>,
}

impl Hybrid {
    /// With a lesson, it tags as `base` does after learning from it.
    pub fn new(base: Arc<Tagger>, lesson: Option<Lesson>) -> Self {
        Self { base, lesson, adapted: OnceLock::new() }
    }

    fn tagger(&self, monitor: &dyn Monitor) -> Result<&Tagger, Cancelled> {
        let Some(lesson) = &self.lesson else { return Ok(&self.base) };
        if let Some(adapted) = self.adapted.get() {
            return Ok(adapted);
        }
        let adapted = learn(&self.base, &lesson.posts, monitor)?;
        Ok(self.adapted.get_or_init(|| adapted))
    }
}

impl Recogniser for Hybrid {
    fn description(&self) -> String {
        "Hybrid: the trained tagger, with names settled over the whole collection".into()
    }

    fn version(&self) -> String {
        let version =
            format!("{}, {}, judge {}", rules_version(), self.base.version(), env!("JUDGE_HASH"));
        match &self.lesson {
            Some(Lesson { hash, description, .. }) => {
                format!("{version}, adaptation {hash} to {description}")
            }
            None => version,
        }
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            languages: vec![self.base.pack().language().into()],
            types: EntityType::ALL.into(),
            ..Abilities::default()
        }
    }

    fn prepare(&self, monitor: &dyn Monitor) -> Result<(), Cancelled> {
        self.tagger(monitor).map(drop)
    }

    fn analyze(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        let candidates = self.tagger(monitor)?.candidates(texts, monitor)?;
        Ok(Findings { mentions: vec![Vec::new(); texts.len()], candidates, ..Findings::default() })
    }

    fn tag(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        let mentions = self.tagger(monitor)?.tag(texts, monitor)?;
        Ok(Findings { mentions, ..Findings::default() })
    }
}
