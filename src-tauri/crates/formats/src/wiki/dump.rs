//! MediaWiki's XML dumps, a page at a time.

use std::{
    io::{BufRead, Read},
    ops::ControlFlow,
    sync::Arc,
};

use quick_xml::{
    Reader,
    escape::resolve_xml_entity,
    events::{BytesStart, Event},
};

use super::site::{RawPage, Site};
use crate::{
    error::Problem,
    input::{MOST_RECORD_BYTES, Source, decoded},
};

/// A dump names its format within this many bytes.
const TELLING_BYTES: usize = 1_000;

/// Whether a file starts as a dump does.
pub fn is_dump(source: &Source) -> bool {
    let mut start = String::new();
    let Ok(head) = source.head(TELLING_BYTES) else { return false };
    decoded(&*head).read_to_string(&mut start).is_ok()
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
    let mut xml = Reader::from_reader(text.take(0));
    let mut buffer = Vec::new();
    let mut content = String::new();
    // The site is described first, and is complete when the first page ends.
    let mut site = Site::default();
    let mut complete_site = None;
    let mut page = RawPage::default();
    let mut is_article = true;
    let mut namespace_key = None;
    loop {
        buffer.clear();
        if content.is_empty() {
            xml.get_mut().set_limit(MOST_RECORD_BYTES as u64);
        }
        match xml.read_event_into(&mut buffer).map_err(Problem::damaged)? {
            Event::Start(tag) | Event::Empty(tag) => {
                content.clear();
                match tag.local_name().as_ref() {
                    "mediawiki" => {
                        site.language = attribute(&tag, "xml:lang").unwrap_or("en".into())
                    }
                    "namespace" => namespace_key = attribute(&tag, "key"),
                    "redirect" => page.redirect = attribute(&tag, "title"),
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
                    ("namespace", Some("6")) => site.file_namespace = content,
                    ("namespace", Some("14")) => site.category_namespace = content,
                    ("title", _) => page.title = content,
                    ("ns", _) => is_article = content.trim() == "0",
                    ("text", _) => page.wikitext = content,
                    ("page", _) => {
                        let site = complete_site
                            .get_or_insert_with(|| Arc::new(std::mem::take(&mut site)));
                        let page = std::mem::take(&mut page);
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

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&value).ok()?.into_owned())
}
