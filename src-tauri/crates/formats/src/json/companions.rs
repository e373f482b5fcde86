//! The files beside a file of posts that hold its authors and its fuller texts.

use std::{
    collections::{BTreeMap, HashMap},
    ops::ControlFlow,
    sync::LazyLock,
};

use jiff::{Timestamp, tz::TimeZone};
use regex::Regex;
use serde_json::Value;

use super::lookup::{Lookup, escaped_text};
use crate::{
    draft::Draft,
    error::{Problem, ReadError},
    input::{Container, Content, Source},
    options::{DateOrder, ReadOptions},
    time::WrittenTime,
};

/// How many letters a short text must share with the start of the long one.
const SHARED_LETTERS: usize = 20;

#[derive(Default)]
pub struct Companions {
    /// Handles by account id.
    pub(super) authors: HashMap<String, String>,
    /// The texts of retweeted posts by id.
    pub(super) texts: HashMap<String, String>,
    /// Whose archive it is.
    pub(super) owner: Option<String>,
    long_texts: BTreeMap<i64, Vec<String>>,
}

impl Companions {
    pub fn of(source: &Source) -> Result<Self, ReadError> {
        let names = match source.file_name().strip_prefix("data_") {
            Some(rest) => vec![format!("users_{rest}")],
            None if is_archive_posts(source) => vec!["account.js".into(), "note-tweet.js".into()],
            None => Vec::new(),
        };
        let mut companions = Self::default();
        for file in names.iter().filter_map(|name| source.sibling(name)) {
            match companions.add_file(&file) {
                Err(problem) if !problem.is_other_content() => {
                    return Err(problem.in_file(&file.name));
                }
                _ => {}
            }
        }
        Ok(companions)
    }

    fn add_file(&mut self, file: &Source) -> Result<(), Problem> {
        for container in Container::detect(file, &ReadOptions::default())? {
            container.each_record(file, &mut |record, _| {
                if let Content::Json(value) = record.content {
                    self.add(&value);
                }
                ControlFlow::Continue(())
            })?;
        }
        Ok(())
    }

    fn add(&mut self, record: &Value) {
        self.add_includes(record);
        self.owner = record.text(&["account.username"]).or(self.owner.take());
        let time =
            record.text(&["noteTweet.createdAt"]).and_then(|time| time.parse::<Timestamp>().ok());
        if let Some((time, text)) = time.zip(record.text(&["noteTweet.core.text"])) {
            self.long_texts.entry(time.as_second()).or_default().push(text);
        }
    }

    pub(super) fn add_includes(&mut self, includes: &Value) {
        let users = includes.list("users").iter();
        self.authors
            .extend(users.filter_map(|user| user.text(&["id"]).zip(user.text(&["username"]))));
        let tweets = includes.list("tweets").iter();
        self.texts.extend(tweets.filter_map(|tweet| Some((tweet.text(&["id"])?, v2_text(tweet)))));
    }

    /// A long post's text has its own id, so it is found by its time and its first words.
    pub(super) fn long_text(&self, draft: &Draft) -> Option<&str> {
        let time = WrittenTime::parse(draft.time.as_deref()?)?
            .resolve(DateOrder::DayFirst, &TimeZone::UTC)?;
        let near = self.long_texts.range(time.as_second() - 1..=time.as_second() + 1);
        near.flat_map(|(_, texts)| texts)
            .map(String::as_str)
            .find(|long| opening(long) == opening(&draft.text))
    }
}

/// A text's first letters, without the handles and links that only one version may have.
fn opening(text: &str) -> String {
    let words = text.split_whitespace().skip_while(|word| word.starts_with('@'));
    words
        .filter(|word| !word.starts_with("http"))
        .flat_map(str::chars)
        .take(SHARED_LETTERS)
        .collect()
}

/// The fullest text of a post of API v2.
pub fn v2_text(tweet: &Value) -> String {
    escaped_text(tweet, &["note_tweet.text", "text"])
}

fn is_archive_posts(source: &Source) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|/)(?:tweets?(?:-part[0-9]+)?|tweets/[0-9]{4}_[0-9]{2})\.js$")
            .expect("a valid pattern")
    });
    NAME.is_match(&source.name)
}

/// Whether a file found in a folder or a zip should be tried as posts. An archive also holds
/// private messages and other people's posts, which must stay out.
pub fn belongs_in_import(sources: &[Source]) -> impl Fn(&Source) -> bool + use<> {
    let posts = sources
        .iter()
        .filter(|source| is_archive_posts(source) || source.file_name() == "outbox.json");
    let mut archives: Vec<String> = posts
        .map(|source| {
            let folder = source.name.strip_suffix(source.file_name()).unwrap_or_default();
            let root =
                ["data/js/tweets/", "data/"].iter().find_map(|inner| folder.strip_suffix(inner));
            root.filter(|root| root.ends_with('/')).unwrap_or(folder).to_owned()
        })
        .filter(|root| !root.is_empty())
        .collect();
    archives.dedup();
    move |source| {
        let name = source.file_name().to_lowercase();
        if archives.iter().any(|root| source.name.starts_with(root)) {
            return is_archive_posts(source) || name == "outbox.json";
        }
        let is_companion =
            name.starts_with("users_") || name.starts_with("errors_") || name == "query";
        !is_companion && !["readme", "licen", "copying"].iter().any(|start| name.starts_with(start))
    }
}
