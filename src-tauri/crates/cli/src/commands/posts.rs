//! `twiner posts`.

use std::io::Write;

use clap::Args;
use serde::Serialize;
use twiner_app::{Post, PostQuery, Result};

use crate::{
    OpenLibrary,
    options::{CollectionOption, MethodOptions, ViewOptions},
    output::{json_line, stdout},
};

/// Without a filter, prints every post in order of import. With any, prints the posts that `rank`
/// counts under the same filters, earliest first.
#[derive(Args)]
pub struct Posts {
    #[command(flatten)]
    collection: CollectionOption,
    /// Only posts with all of these words or "quoted phrases", in any language; a word may end in *
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only posts that name this entity; may be repeated
    #[arg(long = "entity", value_name = "NAME")]
    entities: Vec<String>,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    method: MethodOptions,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    time: Option<String>,
    author: Option<&'a str>,
    text: &'a str,
    is_retweet: bool,
    lang: Option<&'a str>,
}

impl Posts {
    pub fn run(mut self, library: OpenLibrary) -> Result<()> {
        let (library, collection) = self.collection.open(library)?;
        let mut output = stdout();
        let print = |post: Post| {
            let (time, author, lang) = (
                post.time.map(|time| time.to_string()),
                post.author.as_deref(),
                post.lang.as_deref(),
            );
            json_line(
                &mut output,
                &Line {
                    id: post.shown_id(),
                    time,
                    author,
                    text: &post.text,
                    is_retweet: post.is_retweet,
                    lang,
                },
            )
        };
        if self.search.is_none() && self.entities.is_empty() && self.view == ViewOptions::default()
        {
            library.each_post(collection.id, print)?;
        } else {
            if self.search.is_some() && self.entities.is_empty() {
                self.view.language.get_or_insert("all".into());
            }
            let (library, method) = self.method.analysed(library, collection.id)?;
            let (view, span) = (self.view.view(collection.id, method)?, self.view.span());
            library.each_matching_post(
                &PostQuery {
                    view,
                    span,
                    entities: self.entities,
                    search: self.search.unwrap_or_default(),
                    import: None,
                },
                print,
            )?;
        }
        Ok(output.flush()?)
    }
}
