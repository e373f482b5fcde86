//! The rules that turn what any reader found into a post.

use std::borrow::Cow;

use jiff::{Timestamp, tz::TimeZone};
use twiner_text::Post;
use xxhash_rust::xxh3::xxh3_128;

use crate::{counts::ReadCounts, ids, language, options::DateOrder, time::WrittenTime};

/// Four times the longest post that any network allows.
const MOST_TEXT_CHARS: usize = 100_000;

/// A post as its file gives it.
#[derive(Debug, Default)]
pub struct Draft {
    pub id: Option<String>,
    /// Names the post better than its id, which is unique only on one server.
    pub address: Option<String>,
    pub is_id_rounded: bool,
    pub has_repaired_id: bool,
    /// The id is known to be a tweet's, so it gives the time even when the file has none.
    pub is_tweet: bool,
    pub time: Option<String>,
    pub author: Option<String>,
    /// With its HTML escapes decoded.
    pub text: String,
    /// `None` if the format has no field for it.
    pub is_retweet: Option<bool>,
    /// The text is the original's, so an `RT @name: ` at its start belongs to it.
    pub is_original_text: bool,
    pub is_cut: bool,
    pub lang: Option<String>,
}

/// A draft, or why the record is skipped.
pub type Found = Result<Draft, String>;

pub struct Rules {
    pub zone: TimeZone,
    /// For dates without a time of day.
    pub day_zone: TimeZone,
    pub date_order: DateOrder,
    /// Tells this file's rows from another's, where nothing else does.
    pub file_hash: String,
}

impl Rules {
    pub fn finish(&self, draft: Draft, counts: &mut ReadCounts) -> Result<Post, String> {
        let without_prefix =
            without_retweet_prefix(&draft.text).filter(|_| !draft.is_original_text);
        let is_retweet = draft.is_retweet.unwrap_or(without_prefix.is_some());
        let text = without_prefix.filter(|_| is_retweet).unwrap_or(&draft.text).trim();
        if text.is_empty() {
            return Err("The post has no text".into());
        }
        if text.len() > MOST_TEXT_CHARS && text.chars().count() > MOST_TEXT_CHARS {
            return Err(format!("The text is longer than {MOST_TEXT_CHARS} characters"));
        }
        let (time, has_clock) = self.time(&draft, counts)?;
        let author = draft.author.as_deref().map(|name| name.trim().trim_start_matches('@'));
        let (lang, is_foreign) = language::settle(text, draft.lang.as_deref());
        counts.rounded_ids += u32::from(draft.is_id_rounded);
        counts.undecodable += u32::from(text.contains('\u{fffd}'));
        counts.posts += 1;
        let mut post = Post {
            key: String::new(),
            id: draft.id.clone().filter(|_| !draft.is_id_rounded),
            time,
            author: author.filter(|name| !name.is_empty()).map(str::to_owned),
            text: text.replace("\r\n", "\n"),
            is_retweet,
            lang,
            is_foreign,
            is_cut: draft.is_cut || (is_retweet && !draft.is_original_text && text.ends_with('…')),
            has_repaired_id: draft.has_repaired_id,
        };
        post.key = draft.address.unwrap_or_else(|| self.key(&post, has_clock, counts.posts));
        Ok(post)
    }

    /// The post's time, and whether that is more than a date.
    fn time(
        &self,
        draft: &Draft,
        counts: &mut ReadCounts,
    ) -> Result<(Option<Timestamp>, bool), String> {
        let in_id = draft.id.as_deref().filter(|_| !draft.is_id_rounded).and_then(ids::tweet_time);
        let written = draft.time.as_deref().and_then(WrittenTime::parse);
        let resolved = written.and_then(|written| {
            written.resolve(
                self.date_order,
                if written.clock.is_some() { &self.zone } else { &self.day_zone },
            )
        });
        match (written.zip(resolved), in_id) {
            (Some((written, time)), Some(exact)) if written.agrees(time, exact) => {
                // Twitter's own clock and its ids can differ by a second.
                let is_same =
                    written.clock.is_some() && exact.duration_since(time).as_secs().abs() <= 1;
                counts.times_from_ids += u32::from(!is_same);
                Ok((Some(if is_same { time } else { exact }), true))
            }
            (Some((written, time)), _) => {
                counts.times_without_zone +=
                    u32::from(written.offset.is_none() && written.clock.is_some());
                counts.plain_dates += u32::from(written.clock.is_none());
                Ok((Some(time), written.clock.is_some()))
            }
            (None, Some(exact)) if draft.is_tweet => {
                counts.times_from_ids += 1;
                Ok((Some(exact), true))
            }
            (None, _) => match &draft.time {
                Some(value) => Err(format!("Time “{value:.40}” is not a date")),
                None => Ok((None, false)),
            },
        }
    }

    fn key(&self, post: &Post, has_clock: bool, position: u32) -> String {
        let author = post.author.as_deref().unwrap_or_default().to_lowercase();
        let text = &post.text;
        // A plain date is the same date whatever the collection's zone.
        let zone = if has_clock { &TimeZone::UTC } else { &self.day_zone };
        let second = post
            .time
            .map_or(0, |time| time.as_second() + i64::from(zone.to_offset(time).seconds()));
        match post.id.as_deref() {
            // Someone may have rounded this one row, giving it the id of another post.
            Some(id) if ids::ends_as_if_rounded(id) && id.ends_with("000") => {
                hash(&format!("{id} {text:.24}"))
            }
            Some(id) if !ids::may_be_row_number(id) => id.to_owned(),
            Some(number) if !has_clock || post.author.is_none() => {
                hash(&format!("{number}\0{second}\0{author}\0{text}"))
            }
            _ if post.time.is_some() => hash(&format!("{second}\0{author}\0{text}")),
            _ => hash(&format!("{} {position}", self.file_hash)),
        }
    }
}

fn hash(parts: &str) -> String {
    format!("{:032x}", xxh3_128(parts.as_bytes()))
}

pub fn without_retweet_prefix(text: &str) -> Option<&str> {
    let (name, rest) = text.trim_start().strip_prefix("RT @")?.split_once(':')?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_name && !name.is_empty() && rest.starts_with(char::is_whitespace)).then_some(rest)
}

pub fn unescaped(text: &str) -> String {
    html_escape::decode_html_entities(text).into_owned()
}

/// `None` for an empty cell, also as R, pandas and databases write one.
pub fn filled(cell: Cow<'_, str>) -> Option<String> {
    let value = cell.trim();
    let is_empty = matches!(
        value,
        "" | "NA" | "NaN" | "nan" | "NaT" | "None" | "null" | "NULL" | "\\N" | "<NA>"
    );
    (!is_empty).then(|| value.to_owned())
}
