//! The `lookup` method: Bandyopadhyay et al., LWA 2014. `docs/lookup.md` describes it.
//! A post's result never depends on the other posts of its batch.

mod candidates;
mod normalise;
pub mod pos;
mod retrieval;
mod spelling;
mod vote;

use std::sync::Arc;

use candidates::{Candidate, candidates, with_names};
use foldhash::HashMap;
use normalise::holder;
pub use normalise::{Abbreviations, Normalised};
use rayon::prelude::*;
pub use retrieval::{PAGE_DOCUMENTS, Sentences, useful};
use retrieval::{find, quotes, wording};
use serde::{Deserialize, Serialize};
pub use spelling::nearest_title;
use twiner_knowledge::{Key, Pack};
use twiner_text::{ByteSpan, Document, EntityType, LookupStats, Mention};
use vote::Vote;

use crate::{
    Abilities, Findings, Monitor, Recogniser, RecogniserError, hybrid::Tagger,
    recogniser::rules_version, words::read_words,
};

/// How many posts are worked on at a time. What their candidates found is kept for the next ones.
const BLOCK_POSTS: usize = 10_000;
/// Past this many candidates, that is forgotten.
const MOST_KEPT: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "LookupSettings")]
pub struct Settings {
    pub paper: bool,
    pub source: SourceKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    #[default]
    Offline,
    Mediawiki,
    Searxng,
}

/// The look-up method, with everything that it reads.
pub struct Lookup {
    pub settings: Settings,
    pub sentences: Box<dyn Sentences + Send>,
    pub abbreviations: Abbreviations,
    /// It reads the sentences that are found.
    pub tagger: Arc<Tagger>,
}

#[derive(Debug)]
pub struct Evidence {
    pub title: String,
    pub link: Option<String>,
    pub sentence: String,
    /// Of the candidate in the sentence.
    pub span: ByteSpan,
    vote: Vote,
    wording: Vec<Key>,
}

impl Evidence {
    pub fn vote(&self) -> Option<EntityType> {
        self.vote.0
    }
}

/// What became of one candidate of a post.
#[derive(Clone, Debug)]
pub struct Decision {
    pub span: ByteSpan,
    /// What was looked up last: the candidate, or the title that it misspells.
    pub phrase: String,
    pub evidence: Vec<Arc<Evidence>>,
    /// The vote of the post's own context, if it has one.
    pub context: Option<Option<EntityType>>,
    /// With its share of the votes. `None` if it is no entity.
    pub verdict: Option<(EntityType, f32)>,
}

impl Lookup {
    /// What became of each candidate of each text.
    pub fn decide(
        &self,
        texts: &[&str],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Vec<Decision>>, RecogniserError> {
        Run::new(self.settings, self, &self.tagger, monitor).decide(texts)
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
        let mut run = Run::new(self.settings, self, &self.tagger, monitor);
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

impl Decision {
    pub fn stats<'a>(all: impl Iterator<Item = &'a Self>) -> LookupStats {
        LookupStats::sum(all.map(|decision| LookupStats {
            candidates: 1,
            with_sentences: (!decision.evidence.is_empty()).into(),
        }))
        .unwrap_or_default()
    }

    pub fn mention(&self) -> Option<Mention> {
        self.verdict.map(|(kind, confidence)| Mention {
            span: self.span,
            entity_type: Some(kind),
            confidence,
        })
    }
}

/// A page of results, or `None` if the search had none.
type Page = Option<Vec<Arc<Evidence>>>;

struct Run<'a> {
    settings: Settings,
    resources: &'a Lookup,
    tagger: &'a Tagger,
    monitor: &'a dyn Monitor,
    /// By the query and the page's number.
    pages: HashMap<(String, u32), Page>,
    titles: HashMap<String, Option<String>>,
}

impl<'a> Run<'a> {
    pub fn new(
        settings: Settings,
        resources: &'a Lookup,
        tagger: &'a Tagger,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self {
            settings,
            resources,
            tagger,
            monitor,
            pages: HashMap::default(),
            titles: HashMap::default(),
        }
    }

    /// Each post's candidates, in order. Advances the monitor by one a post.
    pub fn decide(&mut self, texts: &[&str]) -> Result<Vec<Vec<Decision>>, RecogniserError> {
        if self.pages.len() > MOST_KEPT {
            (self.pages, self.titles) = Default::default();
        }
        let names = self.tagger.tag_apart(texts, self.monitor)?;
        let start = |(text, names): (&&str, &Vec<_>)| {
            let post = Normalised::new(text, names, &self.resources.abbreviations);
            let found = candidates(&post);
            let found = if self.settings.paper { found } else { with_names(names, &post, found) };
            let open = |Candidate { span, phrase }| {
                let context = (!self.settings.paper)
                    .then(|| holder(names, span).and_then(|name| name.entity_type));
                Decision { span, phrase, evidence: Vec::new(), context, verdict: None }
            };
            (wording(&read_words(text)), found.into_iter().map(open).collect::<Vec<_>>())
        };
        let mut posts: Vec<_> = texts.par_iter().zip(&names).map(start).collect();
        let mut open: Vec<_> = posts
            .iter_mut()
            .flat_map(|(wording, decisions)| {
                decisions.iter_mut().map(|decision| (&**wording, decision))
            })
            .collect();
        self.gather(&mut open, texts.len() as u64)?;
        if !self.settings.paper {
            self.respell(&mut open);
            self.gather(&mut open, 0)?;
        }
        let decided = |(_, mut decisions): (_, Vec<Decision>)| {
            for decision in &mut decisions {
                let votes: Vec<_> =
                    decision.evidence.iter().map(|evidence| evidence.vote).collect();
                decision.verdict = vote::count(&votes, decision.context);
            }
            decisions
        };
        Ok(posts.into_par_iter().map(decided).collect())
    }

    /// Gives the candidates their sentences, and leaves in `open` those that find none. Each comes
    /// with its post's wording. The first page advances the monitor by `progress`.
    fn gather(
        &mut self,
        open: &mut Vec<(&[Key], &mut Decision)>,
        progress: u64,
    ) -> Result<(), RecogniserError> {
        for page in 0..2 {
            let has_page = |phrase: &str| page == 0 || self.pages[&(query(phrase), 0)].is_some();
            let phrases = open.iter().map(|(_, decision)| decision.phrase.as_str());
            self.retrieve(
                phrases.filter(|phrase| has_page(phrase)).collect(),
                page,
                if page == 0 { progress } else { 0 },
            )?;
            open.par_iter_mut().for_each(|(post, decision)| {
                let found = self
                    .pages
                    .get(&(query(&decision.phrase), page))
                    .into_iter()
                    .flatten()
                    .flatten();
                decision.evidence =
                    found.filter(|found| !quotes(&found.wording, post)).cloned().collect();
            });
            open.retain(|(_, decision)| decision.evidence.is_empty());
        }
        Ok(())
    }

    /// Leaves in `open` the candidates that misspell a title, which becomes their phrase.
    fn respell(&mut self, open: &mut Vec<(&[Key], &mut Decision)>) {
        let new: foldhash::HashSet<_> = open
            .iter()
            .map(|(_, decision)| query(&decision.phrase))
            .filter(|phrase| !self.titles.contains_key(phrase))
            .collect();
        self.titles.par_extend(new.into_par_iter().map(|phrase| {
            let title = nearest_title(&phrase, Pack::built_in());
            (phrase, title)
        }));
        open.retain_mut(|(_, decision)| {
            self.titles[&query(&decision.phrase)]
                .clone()
                .map(|title| decision.phrase = title)
                .is_some()
        });
    }

    /// Searches once for each phrase that is new, and tags the sentences found.
    fn retrieve(
        &mut self,
        mut phrases: Vec<&str>,
        page: u32,
        progress: u64,
    ) -> Result<(), RecogniserError> {
        let mut seen = foldhash::HashSet::default();
        phrases.retain(|phrase| {
            !self.pages.contains_key(&(query(phrase), page)) && seen.insert(query(phrase))
        });
        let share = |done: usize| progress * done as u64 / phrases.len().max(1) as u64;
        let search = |(at, phrase): (usize, &&str)| {
            self.monitor.advance(share(at + 1) - share(at))?;
            self.resources.sentences.documents(&query(phrase), page, self.monitor)
        };
        let results = phrases.par_iter().enumerate().map(search).collect::<Result<Vec<_>, _>>()?;
        self.monitor.advance(progress - share(phrases.len()))?;

        let mut sentences: Vec<_> = results
            .iter()
            .flatten()
            .flatten()
            .flat_map(|document| &document.sentences)
            .map(String::as_str)
            .collect();
        sentences.par_sort_unstable();
        sentences.dedup();
        let names = self.tagger.tag_apart(&sentences, self.monitor)?;
        let weigh = |phrase: &[_], document: &Document, sentence: &String| {
            let words = read_words(sentence);
            let (span, names) =
                (find(&words, phrase)?, &names[sentences.binary_search(&sentence.as_str()).ok()?]);
            Some(Arc::new(Evidence {
                title: document.title.clone(),
                link: document.link.clone(),
                sentence: sentence.clone(),
                span,
                vote: Vote::of_sentence(names, span, self.settings.paper),
                wording: wording(&words),
            }))
        };
        let page_of = |(phrase, documents): (&&str, &Option<Vec<Document>>)| {
            let words = read_words(&query(phrase));
            let weighed = |documents: &Vec<Document>| {
                let all = documents.iter().flat_map(|document| {
                    document.sentences.iter().map(move |sentence| (document, sentence))
                });
                all.filter_map(|(document, sentence)| weigh(&words, document, sentence)).collect()
            };
            ((query(phrase), page), documents.as_ref().map(weighed))
        };
        let pages: Vec<_> = phrases.par_iter().zip(&results).map(page_of).collect();
        self.pages.extend(pages);
        Ok(())
    }
}

/// Candidates that differ only in letter case are one search.
fn query(phrase: &str) -> String {
    phrase.to_lowercase()
}
