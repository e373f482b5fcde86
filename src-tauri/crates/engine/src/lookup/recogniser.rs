//! The look-up method as a [`Recogniser`].

use std::sync::Arc;

use twiner_text::{EntityType, LookupStats};

use super::{
    decision::Decision, normalise::Abbreviations, retrieval::Sentences, run::Run,
    settings::Settings,
};
use crate::{
    hybrid::Tagger,
    monitor::Monitor,
    recogniser::{Abilities, Findings, Recogniser, RecogniserError, rules_version},
};

/// How many posts are worked on at a time. What their candidates found is kept for the next ones.
const BLOCK_POSTS: usize = 10_000;

/// The look-up method, with everything that it reads.
pub struct Lookup {
    pub settings: Settings,
    pub sentences: Box<dyn Sentences + Send>,
    pub abbreviations: Abbreviations,
    /// It reads the sentences that are found. Every step reads its pack.
    pub tagger: Arc<Tagger>,
}

impl Lookup {
    /// What became of each candidate of each text.
    pub fn decide(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Decision>>, RecogniserError> {
        self.start(monitor).decide(texts)
    }

    fn start<'a>(&'a self, monitor: &'a dyn Monitor) -> Run<'a> {
        Run::new(self.settings, &*self.sentences, &self.abbreviations, &self.tagger, monitor)
    }
}

impl Recogniser for Lookup {
    fn description(&self) -> String {
        let variant = match self.settings.paper {
            true => " as published (Bandyopadhyay et al. 2014)",
            false => ", with the post’s own context",
        };
        format!("Lookup{variant}, with sentences from {}", self.sentences.description())
    }

    fn version(&self) -> String {
        format!(
            "{}, {}, parts of speech {}, abbreviations {:016x}, {}",
            rules_version(),
            self.tagger.version(),
            env!("POS_HASH"),
            self.abbreviations.fingerprint(),
            self.sentences.version()
        )
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            languages: vec![self.tagger.pack().language().into()],
            types: EntityType::ALL.into(),
            explains: true,
            reads_posts_alone: true,
            ..Abilities::default()
        }
    }

    fn analyze(&self, texts: &[&str], monitor: &dyn Monitor) -> Result<Findings, RecogniserError> {
        let mut run = self.start(monitor);
        let mut mentions = Vec::with_capacity(texts.len());
        let mut stats = vec![LookupStats::default()];
        for block in texts.chunks(BLOCK_POSTS) {
            let posts = run.decide(block)?;
            stats.push(Decision::stats(posts.iter().flatten()));
            for decisions in posts {
                mentions.push(decisions.iter().filter_map(Decision::mention).collect());
            }
        }
        Ok(Findings { mentions, lookups: LookupStats::sum(stats), ..Findings::default() })
    }
}
