//! The user's online sources and abbreviations. Each is a map in one setting of the library.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twiner_engine::lookup::SourceKind;
use twiner_store::{Change, Topic, UserFile};
use twiner_text::{TokenKind, tokenize};

use super::http::check_url;
use crate::{
    error::{KnowledgeError, Result},
    library::Library,
};

/// The name of the setting that holds the user's abbreviations.
pub const ABBREVIATIONS: &str = "abbreviations";
const SERVICES: &str = "services";
const WIKIPEDIA: &str = "https://en.wikipedia.org/w/api.php";
const CONTACT_LENGTHS: Range<usize> = 3..200;

/// An online source. Nothing is sent to it unless it is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Service {
    pub url: String,
    /// Who is asking, as MediaWiki sites want to know: an e-mail address, a page or a user name.
    pub contact: String,
    pub is_on: bool,
}

/// One that the user has never set is off.
pub fn service(library: &Library, kind: SourceKind) -> Result<Service> {
    let mut services = library.read(|user| read_map::<SourceKind, Service>(user, SERVICES))?;
    let url = if kind == SourceKind::Mediawiki { WIKIPEDIA } else { "" };
    Ok(services.remove(&kind).unwrap_or(Service { url: url.into(), ..Service::default() }))
}

/// Turn one on only after telling the user that names from their posts will be sent to it.
pub fn set_service(library: &Library, kind: SourceKind, mut service: Service) -> Result<()> {
    service.url = service.url.trim().into();
    service.contact = service.contact.trim().into();
    if service.is_on {
        check_url(&service.url)?;
        if kind == SourceKind::Mediawiki && !fits_in_header(&service.contact) {
            return Err(KnowledgeError::NoContact.into());
        }
    }
    set_entry(library, SERVICES, kind, Some(service))
}

fn fits_in_header(contact: &str) -> bool {
    CONTACT_LENGTHS.contains(&contact.len())
        && contact.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
}

/// The user's own, each with its expansion.
pub(super) fn abbreviations(library: &Library) -> Result<Vec<(String, String)>> {
    Ok(library.read(|user| read_map(user, ABBREVIATIONS))?.into_iter().collect())
}

/// An empty expansion keeps a built-in abbreviation as it is typed. `None` removes the user's entry.
pub fn set_abbreviation(library: &Library, short: &str, long: Option<&str>) -> Result<()> {
    let short = short.trim().to_lowercase();
    if !tokenize(&short).map(|token| token.kind).eq([TokenKind::Word]) {
        return Err(KnowledgeError::BadAbbreviation(short).into());
    }
    set_entry(library, ABBREVIATIONS, short, long.map(|long| long.trim().to_owned()))
}

fn read_map<K: Ord + DeserializeOwned, V: DeserializeOwned>(
    user: &UserFile,
    setting: &str,
) -> Result<BTreeMap<K, V>> {
    match user.setting(setting)? {
        Some(json) => Ok(serde_json::from_str(&json)?),
        None => Ok(BTreeMap::new()),
    }
}

/// `None` removes the entry.
fn set_entry<K, V>(library: &Library, setting: &str, key: K, value: Option<V>) -> Result<()>
where
    K: Ord + Serialize + DeserializeOwned,
    V: Serialize + DeserializeOwned,
{
    library.write(Change::of_library(Topic::Sources), |user| {
        let mut entries = read_map(user, setting)?;
        match value {
            Some(value) => entries.insert(key, value),
            None => entries.remove(&key),
        };
        Ok(user.set_setting(setting, &serde_json::to_string(&entries)?)?)
    })
}
