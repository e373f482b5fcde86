//! The four steps in order, for many posts at once, so that no phrase is searched for twice.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::{Document, Mention};

use super::{
    candidates::{Candidate, candidates, with_names},
    decision::{Decision, Evidence},
    normalise::{Abbreviations, Normalised, holder},
    retrieval::{Sentences, find, quotes, wording},
    settings::Settings,
    spelling::nearest_title,
    vote::{self, Vote},
};
use crate::{hybrid::Tagger, monitor::Monitor, recogniser::RecogniserError, words::read_words};

/// Past this many pages of results, they are forgotten.
const MOST_KEPT_PAGES: usize = 100_000;

/// A page of results, or `None` if the search had none.
type Page = Option<Vec<Arc<Evidence>>>;

/// A candidate that has no sentences yet.
struct Open<'a> {
    decision: &'a mut Decision,
    /// Of its post, which must not vouch for itself.
    wording: &'a [Key],
}

pub struct Run<'a> {
    settings: Settings,
    sentences: &'a dyn Sentences,
    abbreviations: &'a Abbreviations,
    tagger: &'a Tagger,
    monitor: &'a dyn Monitor,
    /// By the query and the page's number.
    pages: HashMap<(String, u32), Page>,
    /// By the query, the title that it misspells.
    titles: HashMap<String, Option<String>>,
}

impl<'a> Run<'a> {
    pub fn new(
        settings: Settings,
        sentences: &'a dyn Sentences,
        abbreviations: &'a Abbreviations,
        tagger: &'a Tagger,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self {
            settings,
            sentences,
            abbreviations,
            tagger,
            monitor,
            pages: HashMap::default(),
            titles: HashMap::default(),
        }
    }

    /// Each post's candidates, in order. Advances the monitor by one a post.
    pub fn decide(&mut self, texts: &[&str]) -> Result<Vec<Vec<Decision>>, RecogniserError> {
        if self.pages.len() > MOST_KEPT_PAGES {
            self.pages.clear();
            self.titles.clear();
        }
        let names = self.tagger.tag_apart(texts, self.monitor)?;
        let mut posts: Vec<_> =
            texts.par_iter().zip(&names).map(|(text, names)| self.undecided(text, names)).collect();
        let wordings: Vec<_> = texts.par_iter().map(|text| wording(&read_words(text))).collect();

        let mut open = Vec::new();
        for (decisions, wording) in posts.iter_mut().zip(&wordings) {
            open.extend(decisions.iter_mut().map(|decision| Open { decision, wording }));
        }
        self.gather(&mut open, texts.len() as u64)?;
        if !self.settings.paper {
            self.respell(&mut open);
            self.gather(&mut open, 0)?;
        }

        posts.par_iter_mut().flatten_iter().for_each(|decision| {
            let votes: Vec<_> = decision.evidence.iter().map(|evidence| evidence.vote).collect();
            decision.verdict = vote::count(&votes, decision.context);
        });
        Ok(posts)
    }

    /// Steps 1 and 2, for a post in which the tagger found `names`.
    fn undecided(&self, text: &str, names: &[Mention]) -> Vec<Decision> {
        let pack = self.tagger.pack();
        let post = Normalised::new(text, names, self.abbreviations, pack);
        let mut found = candidates(&post, pack);
        if !self.settings.paper {
            found = with_names(names, &post, found);
        }
        let mut decisions = Vec::new();
        for Candidate { span, phrase } in found {
            let in_post = holder(names, span).and_then(|name| name.entity_type);
            let context = if self.settings.paper { None } else { Some(in_post) };
            decisions.push(Decision { span, phrase, evidence: Vec::new(), context, verdict: None });
        }
        decisions
    }

    /// Gives the candidates their sentences, from the first page of results or else the second,
    /// and leaves in `open` those that find none. Advances the monitor by `progress`.
    fn gather(&mut self, open: &mut Vec<Open>, progress: u64) -> Result<(), RecogniserError> {
        self.retrieve(phrases_of(open), 0, progress)?;
        self.give_evidence(open, 0);

        let mut phrases = phrases_of(open);
        phrases.retain(|phrase| self.pages[&(query(phrase), 0)].is_some());
        self.retrieve(phrases, 1, 0)?;
        self.give_evidence(open, 1);
        Ok(())
    }

    fn give_evidence(&self, open: &mut Vec<Open>, page: u32) {
        open.par_iter_mut().for_each(|Open { decision, wording }| {
            if let Some(Some(found)) = self.pages.get(&(query(&decision.phrase), page)) {
                let others = found.iter().filter(|found| !quotes(&found.wording, wording));
                decision.evidence = others.cloned().collect();
            }
        });
        open.retain(|open| open.decision.evidence.is_empty());
    }

    /// Leaves in `open` the candidates that misspell a title, which becomes their phrase.
    fn respell(&mut self, open: &mut Vec<Open>) {
        let queries = phrases_of(open).into_iter().map(query);
        let new: HashSet<_> = queries.filter(|query| !self.titles.contains_key(query)).collect();
        let pack = self.tagger.pack();
        self.titles.par_extend(new.into_par_iter().map(|query| {
            let title = nearest_title(&query, pack);
            (query, title)
        }));
        open.retain_mut(|Open { decision, .. }| {
            let Some(title) = &self.titles[&query(&decision.phrase)] else { return false };
            decision.phrase.clone_from(title);
            true
        });
    }

    /// Searches once for each phrase that is new, and tags the sentences found.
    fn retrieve(
        &mut self,
        phrases: Vec<&str>,
        page: u32,
        progress: u64,
    ) -> Result<(), RecogniserError> {
        let mut queries: Vec<_> = phrases.into_iter().map(query).collect();
        let mut seen = HashSet::default();
        queries.retain(|query| {
            !self.pages.contains_key(&(query.clone(), page)) && seen.insert(query.clone())
        });
        let results = self.search(&queries, page, progress)?;

        let documents = results.iter().flatten().flatten();
        let mut sentences: Vec<_> =
            documents.flat_map(|document| &document.sentences).map(String::as_str).collect();
        sentences.par_sort_unstable();
        sentences.dedup();
        let names = self.tagger.tag_apart(&sentences, self.monitor)?;
        let names: HashMap<_, _> = sentences.into_iter().zip(names).collect();

        let pages = queries.into_par_iter().zip(&results).map(|(query, documents)| {
            let evidence =
                documents.as_ref().map(|documents| self.weigh(&query, documents, &names));
            ((query, page), evidence)
        });
        let pages: Vec<_> = pages.collect();
        self.pages.extend(pages);
        Ok(())
    }

    /// Each search advances the monitor by its share of `progress`.
    fn search(
        &self,
        queries: &[String],
        page: u32,
        progress: u64,
    ) -> Result<Vec<Option<Vec<Document>>>, RecogniserError> {
        if queries.is_empty() {
            self.monitor.advance(progress)?;
        }
        let total = queries.len() as u64;
        let searches = queries.par_iter().enumerate().map(|(done, query)| {
            let done = done as u64;
            self.monitor.advance(progress * (done + 1) / total - progress * done / total)?;
            self.sentences.documents(query, page, self.monitor)
        });
        searches.collect()
    }

    /// The vote of each sentence that holds the query. `names` has what the tagger found in each.
    fn weigh(
        &self,
        query: &str,
        documents: &[Document],
        names: &HashMap<&str, Vec<Mention>>,
    ) -> Vec<Arc<Evidence>> {
        let phrase = read_words(query);
        let mut evidence = Vec::new();
        for document in documents {
            for sentence in &document.sentences {
                let words = read_words(sentence);
                let Some(span) = find(&words, &phrase) else { continue };
                evidence.push(Arc::new(Evidence {
                    title: document.title.clone(),
                    link: document.link.clone(),
                    sentence: sentence.clone(),
                    span,
                    vote: Vote::of_sentence(&names[sentence.as_str()], span, self.settings.paper),
                    wording: wording(&words),
                }));
            }
        }
        evidence
    }
}

fn phrases_of<'a>(open: &'a [Open]) -> Vec<&'a str> {
    open.iter().map(|open| open.decision.phrase.as_str()).collect()
}

/// Candidates that differ only in letter case are one search.
fn query(phrase: &str) -> String {
    phrase.to_lowercase()
}
