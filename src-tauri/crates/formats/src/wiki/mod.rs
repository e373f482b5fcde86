//! MediaWiki's XML dumps, a page at a time.

mod markup;

use std::{
    io::{BufRead, Read},
    ops::ControlFlow,
    sync::Arc,
};

pub use markup::Markup;
use quick_xml::{Reader, escape::resolve_xml_entity, events::Event};

use crate::{MOST_RECORD_BYTES, Problem, Source, decoded};

/// What a dump says of its wiki.
#[derive(Default)]
pub struct Site {
    pub language: String,
    /// Such as `enwiki`.
    pub name: String,
    /// The address of its main page.
    base: String,
    /// Its own names for the namespaces of files and categories.
    namespaces: [String; 2],
}

impl Site {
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

pub fn is_dump(source: &Source) -> bool {
    let mut start = String::new();
    let read = |head: Vec<u8>| decoded(&*head).read_to_string(&mut start).is_ok();
    source.head(1_000).is_ok_and(read)
        && start.trim_start().starts_with('<')
        && start.contains("<mediawiki")
}

/// Gives `visit` each page of the main namespace, in its last revision.
pub fn each_page(
    source: &Source,
    mut visit: impl FnMut(&Arc<Site>, RawPage) -> ControlFlow<()>,
) -> Result<(), Problem> {
    source.with_bytes(|bytes| read(decoded(bytes), &mut visit))
}

fn read(
    text: impl BufRead,
    visit: &mut impl FnMut(&Arc<Site>, RawPage) -> ControlFlow<()>,
) -> Result<(), Problem> {
    let (mut xml, mut buffer, mut content) =
        (Reader::from_reader(text.take(0)), Vec::new(), String::new());
    let (mut site, mut known_site, mut page) = (Site::default(), None, RawPage::default());
    let (mut is_article, mut namespace_key) = (true, None);
    loop {
        buffer.clear();
        if content.is_empty() {
            xml.get_mut().set_limit(MOST_RECORD_BYTES as u64);
        }
        match xml.read_event_into(&mut buffer).map_err(Problem::damaged)? {
            Event::Start(tag) | Event::Empty(tag) => {
                content.clear();
                let attribute = |name: &str| {
                    let value = tag.try_get_attribute(name).ok()??.value;
                    Some(quick_xml::escape::unescape(&value).ok()?.into_owned())
                };
                match tag.local_name().as_ref() {
                    "mediawiki" => site.language = attribute("xml:lang").unwrap_or("en".into()),
                    "namespace" => namespace_key = attribute("key"),
                    "redirect" => page.redirect = attribute("title"),
                    _ => {}
                }
            }
            Event::Text(text) => content += &text.xml10_content(),
            Event::CData(text) => content += &text.xml10_content(),
            Event::GeneralRef(name) => match resolve_xml_entity(&name) {
                Some(sign) => content += sign,
                None => content.extend(name.resolve_char_ref().ok().flatten()),
            },
            Event::End(tag) => {
                let content = std::mem::take(&mut content);
                match (tag.local_name().as_ref(), namespace_key.take().as_deref()) {
                    ("dbname", _) => site.name = content,
                    ("base", _) => site.base = content,
                    ("namespace", Some("6")) => site.namespaces[0] = content,
                    ("namespace", Some("14")) => site.namespaces[1] = content,
                    ("title", _) => page.title = content,
                    ("ns", _) => is_article = content.trim() == "0",
                    ("text", _) => page.wikitext = content,
                    ("page", _) => {
                        let (site, page) = (
                            known_site.get_or_insert_with(|| Arc::new(std::mem::take(&mut site))),
                            std::mem::take(&mut page),
                        );
                        if is_article && visit(site, page).is_break() {
                            return Ok(());
                        }
                    }
                    ("mediawiki", _) => return Ok(()),
                    _ => {}
                }
            }
            Event::Eof if xml.get_ref().limit() == 0 => {
                return Err(Problem::PastLimit(format!(
                    "the page “{:.60}” is larger than {} MB, far more than a wiki allows.",
                    page.title,
                    MOST_RECORD_BYTES >> 20
                )));
            }
            Event::Eof => return Err(Problem::damaged("it breaks off")),
            _ => {}
        }
    }
}
