//! `twiner posts`.

use std::io::Write;

use clap::Args;
use serde::Serialize;
use twiner_app::{Post, Query, browse};

use crate::{
    options::{CollectionOption, FilterOptions, MethodOptions},
    output::{json_line, stdout},
    result::{OpenLibrary, Result},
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
    /// Only posts that have a spelling of this entity, and are not counted for it
    #[arg(long, value_name = "NAME", conflicts_with = "entities")]
    uncounted: Option<String>,
    #[command(flatten)]
    filters: FilterOptions,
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
        let collection = self.collection.open(library)?;
        let mut output = stdout();
        let names_entity = !self.entities.is_empty() || self.uncounted.is_some();
        if self.search.is_none() && !names_entity && self.filters == FilterOptions::default() {
            browse::each_post(&collection, |post| print(&mut output, &post))?;
            return Ok(output.flush()?);
        }
        if self.search.is_some() && !names_entity {
            self.filters.language.get_or_insert("all".into());
        }
        let (collection, method) = self.method.analysed(collection)?;
        let query = Query {
            entities: self.entities,
            search: self.search.unwrap_or_default(),
            ..self.filters.query(&collection, method)?
        };
        let visit = |post| print(&mut output, &post);
        match &self.uncounted {
            Some(name) => browse::each_uncounted_post(&collection, &query, name, visit)?,
            None => browse::each_matching_post(&collection, &query, visit)?,
        }
        Ok(output.flush()?)
    }
}

fn print(output: &mut impl Write, post: &Post) -> twiner_app::Result<()> {
    let line = Line {
        id: post.shown_id(),
        time: post.time.map(|time| time.to_string()),
        author: post.author.as_deref(),
        text: &post.text,
        is_retweet: post.is_retweet,
        lang: post.lang.as_deref(),
    };
    json_line(output, &line)
}
