//! From wikitext to running text and its links. Templates, tables, references and captions go.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use parse_wiki_text_2::{Configuration, ConfigurationSource, Node};
use twiner_text::WikiPage;

use super::site::{RawPage, Site};

/// A dump does not say which pages disambiguate, so the templates that mark them are listed.
const DISAMBIGUATION: &[&str] = &[
    "disambig",
    "hndis",
    "geodis",
    "begriffsklärung",
    "homonymie",
    "desambig",
    "ujednoznacznienie",
    "rozcestník",
    "förgrening",
    "täsmennyssivu",
    "anlam ayrımı",
    "egyért",
    "неоднозначность",
    "пояснение",
    "aimai",
    "동음이의",
    "توضيح",
];
const SHORT_DISAMBIGUATION: &[&str] = &["dab", "disamb", "dp"];
const SKIPPED_TAGS: &str = "categorytree ce chem gallery graph hiero imagemap indicator inputbox mapframe maplink math nowiki poem pre ref references score section source syntaxhighlight templatedata templatestyles timeline";

const LONGEST_PARSE: Duration = Duration::from_secs(2);
const DEEPEST_NESTING: u32 = 32;

/// A parser of wikitext.
pub struct Markup(Configuration);

impl Markup {
    /// For the pages of this wiki.
    pub fn of(site: &Site) -> Self {
        let files = if site.file_namespace.is_empty() { "file" } else { &site.file_namespace };
        let categories =
            if site.category_namespace.is_empty() { "category" } else { &site.category_namespace };
        // Letters after a link belong to it, in the scripts that have small letters.
        let letters: String = ('a'..'\u{590}').filter(|letter| letter.is_lowercase()).collect();
        Self(Configuration::new(&ConfigurationSource {
            category_namespaces: &["category", categories],
            extension_tags: &Vec::from_iter(SKIPPED_TAGS.split(' ')),
            file_namespaces: &["file", "image", files],
            link_trail: &letters,
            magic_words: &["DISAMBIG", "FORCETOC", "NOEDITSECTION", "NOINDEX", "NOTOC", "TOC"],
            protocols: &["//", "ftp://", "http://", "https://"],
            redirect_magic_words: &[],
        }))
    }

    /// A page's running text and links.
    pub fn read(&self, RawPage { title, redirect, wikitext }: RawPage) -> WikiPage {
        let is_disambiguation =
            title.ends_with("(disambiguation)") || wikitext.contains("__DISAMBIG__");
        let mut page = WikiPage { title, redirect, is_disambiguation, ..WikiPage::default() };
        // Many unclosed brackets take the parser for ever, and it can panic as it gives up. Such a
        // page keeps its title and has no text.
        let parse = AssertUnwindSafe(|| self.0.parse_with_timeout(&wikitext, LONGEST_PARSE).ok());
        if page.redirect.is_none()
            && let Ok(Some(parsed)) = catch_unwind(parse)
        {
            add(&parsed.nodes, &mut page, 0);
        }
        page
    }
}

fn add(nodes: &[Node], page: &mut WikiPage, depth: u32) {
    if depth >= DEEPEST_NESTING {
        return;
    }
    for node in nodes {
        match node {
            Node::Text { value, .. } => {
                page.text.extend(value.chars().map(|c| if c.is_control() { ' ' } else { c }))
            }
            Node::CharacterEntity { character, .. } => page.text.push(*character),
            // A link to another language, or to a file under a name that the dump does not list.
            Node::Link { target, .. }
                if target.split_once(':').is_some_and(|(_, rest)| !rest.starts_with(' ')) => {}
            Node::Link { text, .. } => {
                let start = page.text.len();
                add(text, page, depth + 1);
                page.anchors.push(page.text[start..].trim().to_owned());
            }
            Node::OrderedList { items, .. } | Node::UnorderedList { items, .. } => {
                items.iter().for_each(|item| add_line(&item.nodes, page, depth));
            }
            Node::DefinitionList { items, .. } => {
                items.iter().for_each(|item| add_line(&item.nodes, page, depth))
            }
            Node::Template { name, .. } => {
                if let [Node::Text { value, .. }, ..] = &name[..] {
                    let name = value.trim().to_lowercase();
                    let marks = DISAMBIGUATION.iter().any(|word| name.contains(word))
                        || SHORT_DISAMBIGUATION.contains(&&*name);
                    // These two stand in ordinary articles.
                    page.is_disambiguation |=
                        marks && !name.contains("needed") && !name.contains("hinweis");
                }
            }
            Node::ParagraphBreak { .. } | Node::Heading { .. } | Node::Table { .. } => {
                page.text.push('\n')
            }
            Node::StartTag { name, .. } if name == "br" => page.text.push('\n'),
            _ => {}
        }
    }
}

fn add_line(nodes: &[Node], page: &mut WikiPage, depth: u32) {
    page.text.push('\n');
    add(nodes, page, depth + 1);
    page.text.push('\n');
}
