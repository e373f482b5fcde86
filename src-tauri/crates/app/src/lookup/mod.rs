//! The look-up method's sources of sentences and settings, and the sentences behind its decisions.

mod http;
mod index;
mod mediawiki;
mod online;
mod public;
mod searxng;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub use index::SentenceReceipt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twiner_engine::{
    Method,
    hybrid::Tagger,
    lookup::{Abbreviations, Decision, Resources, Run, Settings, SourceKind},
};
use twiner_store::{AnswerFile, SentenceSource, UserFile};
use twiner_text::{EntityType, TokenKind, tokenize};

use crate::{Error, Library, Progress, Result};

const WIKIPEDIA: &str = "https://en.wikipedia.org/w/api.php";
const SERVICES: &str = "services";
pub(crate) const ABBREVIATIONS: &str = "abbreviations";

/// An online source. Nothing is sent to it unless it is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Service {
    pub url: String,
    /// Who is asking, as MediaWiki sites want to know: an e-mail address, a page or a user name.
    pub contact: String,
    pub is_on: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LookupSetup {
    pub files: Vec<SentenceSource>,
    pub mediawiki: Service,
    pub searxng: Service,
    pub cached_answers: u32,
    /// The user's own.
    pub abbreviations: Vec<(String, String)>,
}

/// What became of a candidate, and why.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownDecision {
    pub candidate: String,
    /// It differs from the candidate after an abbreviation or a misspelling.
    pub looked_up: String,
    pub entity_type: Option<EntityType>,
    /// Whether the post's own context voted, and for what.
    pub has_context: bool,
    pub context: Option<EntityType>,
    pub sentences: Vec<ShownSentence>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ShownSentence {
    pub title: String,
    pub link: Option<String>,
    /// Before the candidate, the candidate, and after it.
    pub parts: (String, String, String),
    pub vote: Option<EntityType>,
}

impl Library {
    /// Sets or removes one entry of a setting.
    fn change_setting<K, V>(&self, name: &str, key: K, value: Option<V>) -> Result<()>
    where
        K: Ord + Serialize + DeserializeOwned,
        V: Serialize + DeserializeOwned,
    {
        let user = self.user.lock();
        user.atomically(|| {
            let mut entries = setting(&user, name)?;
            entries.remove(&key);
            entries.extend(value.map(|value| (key, value)));
            Ok(user.set_setting(name, &serde_json::to_string(&entries)?)?)
        })
    }

    fn abbreviations(&self) -> Result<Vec<(String, String)>> {
        Ok(setting(&self.user.lock(), ABBREVIATIONS)?.into_iter().collect())
    }

    pub(crate) fn answers_path(&self) -> PathBuf {
        self.folder().join("answers.sqlite")
    }

    fn answers(&self) -> Result<AnswerFile> {
        Ok(AnswerFile::open(&self.answers_path())?)
    }

    pub fn service(&self, kind: SourceKind) -> Result<Service> {
        let url = if kind == SourceKind::Mediawiki { WIKIPEDIA } else { "" };
        Ok(setting::<SourceKind, _>(&self.user.lock(), SERVICES)?
            .remove(&kind)
            .unwrap_or(Service { url: url.into(), ..Service::default() }))
    }

    pub fn lookup_setup(&self) -> Result<LookupSetup> {
        Ok(LookupSetup {
            files: self.sentence_file()?.sources()?,
            mediawiki: self.service(SourceKind::Mediawiki)?,
            searxng: self.service(SourceKind::Searxng)?,
            cached_answers: self.answers()?.count()?,
            abbreviations: self.abbreviations()?,
        })
    }

    /// Turn one on only after telling the user that names from their posts will be sent to it.
    pub fn set_service(&self, kind: SourceKind, service: Service) -> Result<()> {
        let service = Service {
            url: service.url.trim().into(),
            contact: service.contact.trim().into(),
            ..service
        };
        if service.is_on {
            http::check_url(&service.url)?;
            let is_printable =
                service.contact.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
            if kind == SourceKind::Mediawiki
                && !(is_printable && (3..200).contains(&service.contact.len()))
            {
                return Err(Error::invalid(
                    "MediaWiki sites ask who is calling. Give your e-mail address, web page or wiki name, without accents.",
                ));
            }
        }
        self.change_setting(SERVICES, kind, Some(service))
    }

    pub fn forget_answers(&self) -> Result<()> {
        Ok(self.answers()?.clear()?)
    }

    /// An empty expansion keeps a built-in abbreviation as it is typed. `None` removes the user's entry.
    pub fn set_abbreviation(&self, short: &str, long: Option<&str>) -> Result<()> {
        let short = short.trim().to_lowercase();
        if !tokenize(&short).map(|token| token.kind).eq([TokenKind::Word]) {
            return Err(Error::invalid(format!(
                "“{short}” is not one word, as an abbreviation must be."
            )));
        }
        self.change_setting(ABBREVIATIONS, short, long.map(|long| long.trim().to_owned()))
    }

    pub(crate) fn lookup_resources(&self, source: SourceKind) -> Result<Resources> {
        if let Some(lender) = &self.lender {
            return lender.lookup_resources(source);
        }
        Ok(Resources {
            sentences: match source {
                SourceKind::Offline => Box::new(self.index()?),
                _ => Box::new(online::Online::new(
                    source,
                    self.service(source)?,
                    self.answers()?,
                    self.folder.user_path(),
                )),
            },
            abbreviations: Abbreviations::with(&self.abbreviations()?),
        })
    }

    /// Each text's candidates.
    pub(crate) fn decide(
        &self,
        texts: &[&str],
        settings: Settings,
        progress: &Progress,
    ) -> Result<Vec<Vec<Decision>>> {
        Ok(Run::new(
            settings,
            &self.lookup_resources(settings.source)?,
            Tagger::built_in(),
            progress,
        )
        .decide(texts)?)
    }

    /// The sentences behind each decision in a text. They are those of an analysis, whatever its batch.
    pub fn explain_lookup(
        &self,
        text: &str,
        method: &Method,
        progress: &Progress,
    ) -> Result<Vec<ShownDecision>> {
        let settings =
            if let Method::Lookup(settings) = method { *settings } else { Settings::default() };
        let shown = |decision: Decision| ShownDecision {
            candidate: decision.span.of(text).into(),
            entity_type: decision.verdict.map(|(kind, _)| kind),
            has_context: decision.context.is_some(),
            context: decision.context.flatten(),
            sentences: decision
                .evidence
                .iter()
                .map(|found| {
                    let (sentence, span) = (&found.sentence, found.span);
                    let parts = (
                        sentence[..span.start as usize].into(),
                        span.of(sentence).into(),
                        sentence[span.end as usize..].into(),
                    );
                    ShownSentence {
                        title: found.title.clone(),
                        link: found.link.clone(),
                        parts,
                        vote: found.vote(),
                    }
                })
                .collect(),
            looked_up: decision.phrase,
        };
        Ok(self.decide(&[text], settings, progress)?.into_iter().flatten().map(shown).collect())
    }
}

/// Whether the user's file still has this service on. A long analysis asks before each search.
fn is_on(user_file: &Path, kind: SourceKind, url: &str) -> Result<bool> {
    let services: BTreeMap<SourceKind, Service> =
        setting(&UserFile::open(user_file, false)?, SERVICES)?;
    Ok(services.get(&kind).is_some_and(|service| service.is_on && service.url == url))
}

fn setting<K: Ord + DeserializeOwned, V: DeserializeOwned>(
    user: &UserFile,
    name: &str,
) -> Result<BTreeMap<K, V>> {
    Ok(user.setting(name)?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
}
