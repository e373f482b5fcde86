//! Drawing samples, and listing, changing and deleting them.

use std::{collections::BTreeMap, ops::ControlFlow};

use serde::{Deserialize, Serialize};
use twiner_engine::{Method, Monitor, ranking::Unit};
use twiner_knowledge::Key;
use twiner_store::{Annotator, Sample};
use twiner_text::{Post, fold};

use crate::{
    Error, Library, Progress, Result,
    collections::{calendar, checked_name},
    counted,
    knowledge::language_of,
};

/// What a new sample's guidelines start as.
pub const GUIDELINES: &str = "Label names of people, places, organisations, and events, works and products. Leave out titles, \
    nationalities, dates, numbers and @handles. A hashtag counts when it is a name.";
const MOST_POSTS: u32 = 100_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Draw {
    pub collection: u32,
    pub name: String,
    pub guidelines: String,
    pub size: u32,
    /// `None` for the whole collection.
    pub day: Option<String>,
    pub seed: u32,
    /// The posts that `hybrid` is least sure of, in place of random ones.
    pub least_sure: bool,
    pub with_retweets: bool,
    pub with_duplicates: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SampleSummary {
    #[serde(flatten)]
    pub sample: Sample,
    pub annotators: Vec<Annotator>,
}

impl Library {
    pub fn samples(&self, collection: u32) -> Result<Vec<SampleSummary>> {
        let user = self.user.lock();
        let own = user.samples()?.into_iter().filter(|sample| sample.collection == collection);
        own.map(|sample| Ok(SampleSummary { annotators: user.annotators(sample.id)?, sample }))
            .collect()
    }

    /// The sample with this name, or else the only one that `annotator` has labels in.
    pub fn find_sample(
        &self,
        collection: u32,
        name: Option<&str>,
        annotator: Option<&str>,
    ) -> Result<u32> {
        let all = self.samples(collection)?;
        let fits = |found: &&SampleSummary| match (name, annotator) {
            (Some(name), _) => found.sample.name.eq_ignore_ascii_case(name),
            (None, Some(annotator)) => found
                .annotators
                .iter()
                .any(|known| known.done > 0 && known.name.eq_ignore_ascii_case(annotator)),
            (None, None) => true,
        };
        let names = |samples: &[&SampleSummary]| {
            samples
                .iter()
                .map(|found| format!("“{}”", found.sample.name))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match (all.iter().filter(fits).collect::<Vec<_>>().as_slice(), name, annotator) {
            ([only], ..) => Ok(only.sample.id),
            ([], ..) if all.is_empty() => {
                Err(Error::failed("This collection has no samples. Draw one, or import labels."))
            }
            ([], None, Some(annotator)) => {
                Err(Error::failed(format!("“{annotator}” has no labels in this collection.")))
            }
            ([], ..) => Err(Error::failed(format!(
                "There is no such sample. There are {}.",
                names(&all.iter().collect::<Vec<_>>())
            ))),
            (several, ..) => Err(Error::invalid(format!(
                "Samples are never pooled. Choose one of {} with --sample.",
                names(several)
            ))),
        }
    }

    /// The same posts and seed always give the same sample, in the same order.
    pub fn draw_sample(&self, draw: &Draw, progress: &Progress) -> Result<u32> {
        if !(1..=MOST_POSTS).contains(&draw.size) {
            return Err(Error::invalid(format!(
                "A sample has from 1 to {}.",
                counted(MOST_POSTS, "post")
            )));
        }
        let (record, file) = self.open_collection(draw.collection)?;
        // The language of the collection's pack, unless the sample is chosen by the English tagger.
        let language = language_of(record.pack.as_deref().filter(|_| !draw.least_sure));
        let days = calendar(&record.timezone, Unit::Day)?;
        let parse = |day: &str| {
            days.parse(day).ok_or_else(|| {
                Error::invalid(format!("“{day}” is not a day. Write it like 2014-08-15."))
            })
        };
        let day = draw.day.as_deref().map(parse).transpose()?;
        let doubts = draw
            .least_sure
            .then(|| self.least_confidences(draw.collection, progress))
            .transpose()?;

        progress.begin("Drawing the sample", file.extent()?.posts.into());
        let mut chosen = BTreeMap::<_, Post>::new();
        file.each_row(|row, post| {
            let is_in_day = day.is_none_or(|day| {
                day == days.period_at(post.time.map_or(i64::MAX, |time| time.as_second()))
            });
            let confidence = doubts.as_ref().map_or(Some(0), |doubts| doubts.get(&row).copied());
            if let Some(confidence) = confidence.filter(|_| {
                is_in_day
                    && !post.is_foreign_to(&language)
                    && (draw.with_retweets || !post.is_retweet)
            }) {
                // Copies of a text draw the same lot, so that only one of them can be chosen.
                let identity =
                    if draw.with_duplicates { post.key.clone() } else { without_links(&post.text) };
                let lot = (confidence, Key::word(&identity).then(Key(draw.seed.into())));
                if chosen
                    .get(&lot)
                    .is_none_or(|other| (post.time, &post.key) < (other.time, &other.key))
                {
                    chosen.insert(lot, post);
                }
                if chosen.len() > draw.size as usize {
                    chosen.pop_last();
                }
            }
            progress.advance(1).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        })?;
        progress.check()?;
        if chosen.is_empty() {
            return Err(Error::failed("No posts fit. Choose another day, or allow retweets."));
        }
        let kind = if draw.least_sure { "unsure" } else { "random" };
        let sample = Sample {
            collection: draw.collection,
            name: draw.name.clone(),
            kind: kind.into(),
            origin: draw.origin(),
            guidelines: draw.guidelines.clone(),
            ..Sample::default()
        };
        self.check_sample_name(draw.collection, &draw.name)?;
        let user = self.user.lock();
        Ok(user
            .atomically(|| user.add_sample(&sample, &chosen.into_values().collect::<Vec<_>>()))?)
    }

    /// For each post with a name, the confidence of its least sure one.
    fn least_confidences(
        &self,
        collection: u32,
        progress: &Progress,
    ) -> Result<foldhash::HashMap<u32, u8>> {
        let mut least = foldhash::HashMap::default();
        self.each_stored_post(collection, &Method::Hybrid, progress, |row, mentions| {
            least.extend(
                mentions
                    .iter()
                    .filter(|mention| mention.entity_type.is_some())
                    .map(|mention| mention.confidence)
                    .min()
                    .map(|lowest| (row, lowest)),
            );
        })?;
        Ok(least)
    }

    pub(super) fn check_sample_name(&self, collection: u32, name: &str) -> Result<()> {
        let name = checked_name(name)?;
        let is_taken = self
            .samples(collection)?
            .iter()
            .any(|other| other.sample.name.eq_ignore_ascii_case(name));
        if is_taken { Err(name_taken(name)) } else { Ok(()) }
    }

    pub fn edit_sample(&self, sample: u32, name: &str, guidelines: &str) -> Result<()> {
        self.user
            .lock()
            .edit_sample(sample, checked_name(name)?, guidelines)?
            .then_some(())
            .ok_or_else(|| name_taken(name))
    }

    /// With every annotator's labels in it.
    pub fn delete_sample(&self, sample: u32) -> Result<()> {
        self.back_up_before_deleting();
        Ok(self.user.lock().delete_sample(sample)?)
    }
}

impl Draw {
    fn origin(&self) -> String {
        let how = if self.least_sure {
            "The posts that Hybrid is least sure of".into()
        } else {
            format!("Random posts (seed {})", self.seed)
        };
        let with = |is_in| if is_in { "with" } else { "without" };
        let from = self.day.as_deref().unwrap_or("the whole collection");
        format!(
            "{how} from {from}, {} retweets and {} duplicates",
            with(self.with_retweets),
            with(self.with_duplicates)
        )
    }
}

/// Copies of a post often differ only in their short links.
fn without_links(text: &str) -> String {
    text.split_whitespace().filter(|word| !word.starts_with("http")).map(fold).collect()
}

fn name_taken(name: &str) -> Error {
    Error::failed(format!("There is already a sample “{}”. Choose another name.", name.trim()))
}
