//! A wiki and its pages, as a dump gives them.

/// What a dump says of its wiki.
#[derive(Default)]
pub struct Site {
    pub language: String,
    /// Such as `enwiki`.
    pub name: String,
    /// The address of its main page.
    pub(super) base: String,
    /// Its own names for the namespaces of files and categories.
    pub(super) file_namespace: String,
    pub(super) category_namespace: String,
}

impl Site {
    /// The address of a page, if the dump names the wiki's own.
    pub fn link(&self, title: &str) -> Option<String> {
        let path = title.replace('%', "%25").replace('?', "%3F").replace(' ', "_");
        Some(format!("{}/wiki/{path}", self.base.split_once("/wiki/")?.0))
    }
}

/// An article or a redirect, with its markup.
#[derive(Debug, Default)]
pub struct RawPage {
    pub title: String,
    pub redirect: Option<String>,
    pub wikitext: String,
}
