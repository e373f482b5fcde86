//! The work on one collection, read so that a backup's can be compared with the library's.

use std::collections::{BTreeMap, HashSet};

use twiner_store::{Annotation, CollectionId, LabelType, Sample, SampleId, Status, UserFile};
use twiner_text::Post;

use crate::{error::Result, wording::counted};

#[derive(Default)]
pub struct Work {
    corrections: HashSet<String>,
    watchlist: HashSet<String>,
    pub types: Vec<LabelType>,
    /// The hash of what the tagger has learnt from.
    lesson: Option<u32>,
    pub samples: Vec<SampleWork>,
}

pub struct SampleWork {
    pub sample: Sample,
    posts: Vec<Post>,
    /// By annotator and position.
    pub annotations: BTreeMap<(String, u32), Annotation>,
}

impl Work {
    pub fn read(file: &UserFile, collection: CollectionId) -> Result<Self> {
        let mut samples = Vec::new();
        for sample in file.samples()? {
            if sample.collection == collection {
                samples.push(SampleWork::read(file, sample)?);
            }
        }
        Ok(Self {
            corrections: file.corrections(collection)?.into_iter().map(|(_, json)| json).collect(),
            watchlist: file.watchlist(collection)?.into_iter().collect(),
            types: file.label_types(collection)?,
            lesson: file.lesson(collection)?.map(|(hash, _)| hash),
            samples,
        })
    }

    /// Such as "20 labelled posts and 1 correction".
    pub fn in_words(&self) -> String {
        let labelled = self.samples.iter().map(SampleWork::labelled_posts).sum();
        let corrections = counted(self.corrections.len() as u32, "correction");
        format!("{} and {corrections}", counted(labelled, "labelled post"))
    }

    /// For each of its samples that `other` has too, the one there.
    ///
    /// A name says nothing, since it can be changed and used again. A library never uses an id
    /// twice. Where ids differ, as between libraries, only an exact copy is the same sample.
    pub fn counterparts<'a>(&self, other: &'a Self) -> BTreeMap<SampleId, &'a SampleWork> {
        let mut counterparts = BTreeMap::new();
        let mut unmatched: Vec<_> = other.samples.iter().collect();
        for is_same in [SampleWork::has_id_of, SampleWork::is_copy_of] {
            for own in &self.samples {
                if !counterparts.contains_key(&own.sample.id)
                    && let Some(at) = unmatched.iter().position(|theirs| is_same(own, theirs))
                {
                    counterparts.insert(own.sample.id, unmatched.remove(at));
                }
            }
        }
        counterparts
    }

    /// Its samples that `other` lacks.
    pub fn samples_beyond(&self, other: &Self) -> Vec<&SampleWork> {
        let counterparts = self.counterparts(other);
        self.samples.iter().filter(|own| !counterparts.contains_key(&own.sample.id)).collect()
    }

    /// In words, all else that it has and `other` lacks.
    pub fn rest_beyond(&self, other: &Self) -> Vec<String> {
        let mut parts = Vec::new();
        let counts = [
            (self.corrections.difference(&other.corrections).count(), "correction"),
            (self.watchlist.difference(&other.watchlist).count(), "watched name"),
            (self.types.iter().filter(|kind| !other.types.contains(kind)).count(), "label type"),
        ];
        for (count, noun) in counts {
            if count > 0 {
                parts.push(counted(count as u32, noun));
            }
        }
        if self.lesson.is_some() && self.lesson != other.lesson {
            parts.push("what the tagger learnt".into());
        }
        let counterparts = self.counterparts(other);
        for own in &self.samples {
            if let Some(theirs) = counterparts.get(&own.sample.id) {
                parts.extend(own.beyond(theirs));
            }
        }
        parts
    }

    pub fn has_sample_called(&self, name: &str) -> bool {
        self.samples.iter().any(|own| own.sample.name.eq_ignore_ascii_case(name))
    }

    /// Whether `other` has all of it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.samples_beyond(other).is_empty() && self.rest_beyond(other).is_empty()
    }
}

impl SampleWork {
    fn read(file: &UserFile, sample: Sample) -> Result<Self> {
        let mut annotations = BTreeMap::new();
        for annotator in file.annotators(sample.id)? {
            for (position, annotation) in file.annotations(annotator.id)? {
                if annotation != Annotation::default() {
                    annotations.insert((annotator.name.clone(), position), annotation);
                }
            }
        }
        Ok(Self { posts: file.sample_posts(sample.id, 0..sample.posts)?, sample, annotations })
    }

    /// Such as "the sample “Storm” (20 labelled posts)".
    pub fn in_words(&self) -> String {
        let labelled = counted(self.labelled_posts(), "labelled post");
        format!("the sample “{}” ({labelled})", self.sample.name)
    }

    fn labelled_posts(&self) -> u32 {
        self.annotations.values().filter(|done| done.status == Status::Done).count() as u32
    }

    fn has_id_of(&self, other: &Self) -> bool {
        self.sample.id == other.sample.id && self.posts == other.posts
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        self.posts == other.posts
            && self.annotations == other.annotations
            && self.sample.guidelines == other.sample.guidelines
    }

    fn beyond(&self, other: &Self) -> Vec<String> {
        let Sample { name, guidelines, .. } = &self.sample;
        let mut parts = Vec::new();
        let own = self.annotations.iter();
        let posts = own.filter(|(key, own)| other.annotations.get(key) != Some(own)).count();
        if posts > 0 {
            let posts = counted(posts as u32, "post");
            parts.push(format!("the labels of {posts} of the sample “{name}”"));
        }
        if !guidelines.is_empty() && *guidelines != other.sample.guidelines {
            parts.push(format!("the guidelines of the sample “{name}”"));
        }
        parts
    }
}
