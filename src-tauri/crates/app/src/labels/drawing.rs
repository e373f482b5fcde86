//! Drawing a sample from a collection's posts.

use std::ops::ControlFlow;

use foldhash::HashMap;
use serde::Deserialize;
use twiner_engine::{
    Method, Monitor,
    periods::{Calendar, Period, Unit},
    sampling::Sampler,
};
use twiner_store::{CollectionId, Sample, SampleId, Topic};
use twiner_text::{Post, PostFacts, PostRow};

use super::samples::samples_in;
use crate::{
    analysis,
    collection::Collection,
    error::{LabelError, Result},
    knowledge::language_of,
    names::{calendar, checked_name},
    progress::Progress,
};

/// What a new sample's guidelines start as.
pub const GUIDELINES: &str = "Label names of people, places, organisations, and events, works and products. Leave out titles, \
    nationalities, dates, numbers and @handles. A hashtag counts when it is a name.";
const MOST_POSTS: u32 = 100_000;

/// How to draw a sample.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Draw {
    pub collection: CollectionId,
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

/// The same posts and seed always give the same sample, in the same order.
pub fn draw(collection: &Collection, draw: &Draw, progress: &Progress) -> Result<SampleId> {
    if !(1..=MOST_POSTS).contains(&draw.size) {
        return Err(LabelError::BadSampleSize { most: MOST_POSTS }.into());
    }
    let name = checked_name(&draw.name)?;
    let posts = choose_posts(collection, draw, progress)?;
    if posts.is_empty() {
        return Err(LabelError::NoPostsFit.into());
    }
    let kind = if draw.least_sure { Sample::UNSURE } else { Sample::RANDOM };
    let mut sample = Sample::new(collection.id(), name.into(), kind, draw.origin());
    sample.guidelines.clone_from(&draw.guidelines);
    collection.write(Topic::Labels, |user| {
        let others = samples_in(user, collection.id())?;
        if others.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
            return Err(LabelError::SampleNameTaken(name.into()).into());
        }
        Ok(user.add_sample(&sample, &posts)?)
    })
}

fn choose_posts(collection: &Collection, draw: &Draw, progress: &Progress) -> Result<Vec<Post>> {
    let eligibility = Eligibility::new(collection, draw)?;
    let confidences =
        if draw.least_sure { Some(least_confidences(collection, progress)?) } else { None };
    let file = collection.file()?;
    progress.begin("Drawing the sample", file.extent()?.posts.into());
    let mut sampler = Sampler::new(draw.size as usize, draw.seed, draw.with_duplicates);
    file.each_row(|row, post| {
        let rank = match &confidences {
            Some(confidences) => confidences.get(&row).copied(),
            None => Some(0),
        };
        if let Some(rank) = rank
            && eligibility.allows(&post)
        {
            sampler.offer(post, rank);
        }
        progress.advance(1).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    })?;
    progress.check()?;
    Ok(sampler.into_posts())
}

/// Which posts may be drawn.
struct Eligibility {
    language: String,
    days: Calendar,
    day: Option<Period>,
    with_retweets: bool,
}

impl Eligibility {
    fn new(collection: &Collection, draw: &Draw) -> Result<Self> {
        let record = collection.record()?;
        // The tagger that finds the least sure posts reads the built-in pack.
        let pack = if draw.least_sure { None } else { record.pack.as_deref() };
        let days = calendar(&record.timezone, Unit::Day)?;
        let day = match &draw.day {
            Some(day) => Some(days.parse(day).map_err(|_| LabelError::NotADay(day.clone()))?),
            None => None,
        };
        Ok(Self { language: language_of(pack), days, day, with_retweets: draw.with_retweets })
    }

    fn allows(&self, post: &Post) -> bool {
        let time = post.time.map_or(PostFacts::UNDATED, |time| time.as_second());
        self.day.is_none_or(|day| day == self.days.period_at(time))
            && !post.is_foreign_to(&self.language)
            && (self.with_retweets || !post.is_retweet)
    }
}

/// For each post with a name, the confidence of its least sure one.
fn least_confidences(collection: &Collection, progress: &Progress) -> Result<HashMap<PostRow, u8>> {
    let mut least = HashMap::default();
    analysis::each_stored_post(collection, &Method::Hybrid, progress, |row, mentions| {
        let names = mentions.iter().filter(|mention| mention.entity_type.is_some());
        if let Some(lowest) = names.map(|name| name.confidence).min() {
            least.insert(row, lowest);
        }
    })?;
    Ok(least)
}

impl Draw {
    fn origin(&self) -> String {
        let how = if self.least_sure {
            "The posts that Hybrid is least sure of".into()
        } else {
            format!("Random posts (seed {})", self.seed)
        };
        let from = self.day.as_deref().unwrap_or("the whole collection");
        let retweets = if self.with_retweets { "with" } else { "without" };
        let duplicates = if self.with_duplicates { "with" } else { "without" };
        format!("{how} from {from}, {retweets} retweets and {duplicates} duplicates")
    }
}
