//! What a method reads in a collection: its pack, its tagger and its source of sentences.

use std::sync::Arc;

use twiner_engine::{Method, Models, hybrid::Tagger, lookup::Resources};
use twiner_knowledge::Pack;

use crate::{Library, Result};

/// The default is what is built in.
#[derive(Default)]
pub struct Toolkit {
    pack: Option<Arc<Pack>>,
    pub(crate) tagger: Option<Arc<Tagger>>,
    lookup: Option<Resources>,
}

impl Toolkit {
    pub fn with_pack(pack: Option<Pack>) -> Self {
        Self { pack: pack.map(Arc::new), ..Self::default() }
    }

    pub fn pack(&self) -> &Pack {
        self.pack.as_deref().unwrap_or_else(|| Pack::built_in())
    }

    pub fn models(&self) -> Models<'_> {
        Models {
            pack: self.pack(),
            tagger: self.tagger.as_ref().unwrap_or_else(|| Tagger::built_in()),
            lookup: self.lookup.as_ref(),
        }
    }
}

impl Library {
    /// With the built-in tagger, which is enough to describe the method.
    pub fn plain_toolkit(&self, collection: Option<u32>, method: &Method) -> Result<Toolkit> {
        Ok(match method {
            Method::Hybrid => Toolkit::default(),
            Method::Lookup(settings) => Toolkit {
                lookup: Some(self.lookup_resources(settings.source)?),
                ..Toolkit::default()
            },
            Method::Twiner(_) => {
                let chosen = collection
                    .filter(|_| self.given_pack.is_none())
                    .map(|id| self.record(id))
                    .transpose()?;
                let chosen =
                    chosen.and_then(|record| record.pack).map(|file| self.stored_pack(&file));
                Toolkit {
                    pack: chosen.transpose()?.or(self.given_pack.clone()),
                    ..Toolkit::default()
                }
            }
        })
    }

    pub(crate) fn toolkit(&self, collection: u32, method: &Method) -> Result<Toolkit> {
        Ok(Toolkit {
            tagger: self.adapted_tagger(collection, method)?,
            ..self.plain_toolkit(Some(collection), method)?
        })
    }

    /// The method and its settings, in words that can be cited.
    pub fn describe(&self, collection: Option<u32>, method: &Method) -> Result<String> {
        Ok(method.describe(self.plain_toolkit(collection, method)?.models()))
    }

    /// The code of the language whose posts the method is for.
    pub(crate) fn language(&self, collection: u32, method: &Method) -> Result<String> {
        let is_twiner = matches!(method, Method::Twiner(_));
        Ok(if is_twiner {
            self.plain_toolkit(Some(collection), method)?.pack().language().into()
        } else {
            "en".into()
        })
    }
}
