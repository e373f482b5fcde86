//! What can go wrong with knowledge packs and sources of sentences.

use std::{io, path::PathBuf};

use twiner_engine::Cancelled;
use twiner_knowledge::PackError;
use twiner_store::SourceId;

use super::code::ErrorCode;

/// Why a pack or a source of sentences cannot be made or used.
#[derive(Debug, thiserror::Error)]
pub enum KnowledgeError {
    #[error("{} cannot be used: {cause}.", path.display())]
    BadPack { path: PathBuf, cause: PackError },
    #[error("The library lacks the knowledge pack {0}. Choose another one for this collection.")]
    MissingPack(String),
    #[error(
        "{0} is not a MediaWiki XML dump. Choose a pages-articles file, or a folder of its parts."
    )]
    NotADump(String),
    #[error("There is neither a MediaWiki XML dump nor a words.tsv in this folder.")]
    NoTables,
    #[error("{file}, line {line}: expected, with tabs between them: {columns}.")]
    BadRow { file: String, line: u64, columns: &'static str },
    #[error(
        "These are dumps of two wikis: {0} is not from the same one as the others. Build a pack from each."
    )]
    TwoWikis(String),
    #[error("No articles were found. Choose a dump of the kind pages-articles.")]
    NoArticles,
    #[error("The dump has no text. Choose one of the kind pages-articles.")]
    NoText,
    #[error("The n-gram files count no single words. Add those of 1gms.")]
    NoSingleWords,

    #[error(
        "The index of sentences is empty, so names cannot be looked up. Fill it from text files or a Wikipedia dump."
    )]
    EmptyIndex,
    #[error(
        "No sentences were found. Add prose as plain text, or a Wikipedia dump; tables and JSON are passed over."
    )]
    NoProse,
    #[error("The index has no file number {0}.")]
    NoSuchSource(SourceId),
    #[error("“{0}” is not one word, as an abbreviation must be.")]
    BadAbbreviation(String),
    #[error(
        "“{0}” is not a web address. Give one that starts with https:// or http://, without a password."
    )]
    BadAddress(String),
    #[error(
        "MediaWiki sites ask who is calling. Give your e-mail address, web page or wiki name, without accents."
    )]
    NoContact,
    #[error("{url}: {cause} The answers so far are kept; analyse again to go on.")]
    Service { url: String, cause: ServiceError },
}

impl KnowledgeError {
    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::EmptyIndex => ErrorCode::NoSentences,
            Self::BadAbbreviation(_) | Self::BadAddress(_) | Self::NoContact => ErrorCode::Invalid,
            Self::Service { cause: ServiceError::Cancelled(_), .. } => ErrorCode::Cancelled,
            _ => ErrorCode::Failed,
        }
    }
}

/// Why an online source gave no answer. Each message follows the source's address.
#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("it cannot be reached ({0}).")]
    Unreachable(ureq::Error),
    #[error("it did not answer within {seconds} seconds.")]
    TimedOut { seconds: u64 },
    #[error("it has had too many requests (429).")]
    TooManyRequests,
    #[error("it has a fault ({0}).")]
    Fault(u16),
    #[error("it redirects ({0}). Give its final address, and turn off any limiter.")]
    Redirects(u16),
    #[error("it answered {0}. Check the address.")]
    OtherStatus(u16),
    #[error("its answer broke off ({0}).")]
    BrokeOff(io::Error),
    #[error("its answer is not JSON, or is larger than 4 MB. Check the address.")]
    NotJson,

    #[error("it is busy ({0}).")]
    WikiBusy(String),
    #[error("it refused this program (403). Check the contact that you gave.")]
    WikiRefused,
    #[error("it reports an error: {0:.200}")]
    WikiReports(String),
    #[error("it lacks the TextExtracts extension, which gives the articles’ text.")]
    NoExtracts,
    #[error("its answer is not MediaWiki’s. Give the address that ends in api.php.")]
    NotAWiki,

    #[error("its search engines did not answer.")]
    EnginesSilent,
    #[error("it refused (403). Add json to search.formats in its settings.yml.")]
    SearxngRefused,
    #[error("its answer is not SearXNG’s. Check the address.")]
    NotSearxng,
    #[error("none of its result pages can be reached. Check your connection.")]
    PagesUnreachable,
}

impl ServiceError {
    /// Whether the same request may succeed a little later.
    pub(crate) fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(_)
                | Self::TooManyRequests
                | Self::Fault(_)
                | Self::WikiBusy(_)
                | Self::EnginesSilent
        )
    }
}
