//! Labels in from a file: a corpus, a colleague's sample, or another system's predictions.

use std::{collections::VecDeque, path::PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use twiner_formats::labels::{Document, LabelFile, read_labels};
use twiner_knowledge::Key;
use twiner_store::{Annotation, Annotations, Sample, Status};
use twiner_text::{ByteSpan, Label, Post};

use super::{Types, editing::person};
use crate::{Error, Library, Progress, Result, collections::checked_name, counted, grouped};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelImport {
    pub path: PathBuf,
    /// Created if it is new.
    pub collection: String,
    /// `None` for the one that a sample's file names.
    pub annotator: Option<String>,
    /// `None` for the sample that has all of the file's posts, or else a new one.
    pub sample: Option<String>,
    /// Another system's output, to be compared with labels and never used as them.
    pub is_predictions: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelReceipt {
    pub summary: String,
    pub collection: u32,
    pub sample: u32,
    pub posts: u32,
    pub labelled_posts: u32,
    pub labels: u32,
    /// Posts in which the annotator had other labels. Undo in the Label screen brings them back.
    pub replaced_posts: u32,
    pub repaired_spans: u32,
    pub left_out: Vec<String>,
}

impl LabelReceipt {
    fn summarise(&self, format: &str, sample: &str) -> String {
        let (posts, labelled, labels) = (
            counted(self.posts, "post"),
            grouped(self.labelled_posts),
            counted(self.labels, "label"),
        );
        let remarks = [
            (self.repaired_spans, "Spans moved or trimmed to fit their text"),
            (
                self.replaced_posts,
                "Posts whose earlier labels were replaced, which Undo in the window restores",
            ),
            (self.left_out.len() as u32, "Records and spans left out"),
        ];
        let remarks: String = remarks
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, remark)| format!(" {remark}: {}.", grouped(*count)))
            .collect();
        format!(
            "Read {posts} ({format}) into the sample “{sample}”: {labelled} labelled, with {labels}.{remarks}"
        )
    }
}

impl Library {
    pub fn import_labels(
        &self,
        request: &LabelImport,
        progress: &Progress,
    ) -> Result<LabelReceipt> {
        progress.begin("Reading labels", 0);
        let record = self.record_named(checked_name(&request.collection)?)?;
        let samples =
            record.as_ref().map(|record| self.samples(record.id)).transpose()?.unwrap_or_default();
        let named = samples.into_iter().map(|found| found.sample).filter(|sample| {
            request.sample.as_ref().is_none_or(|name| sample.name.eq_ignore_ascii_case(name))
        });
        let known = named
            .map(|sample| Ok((self.sample_posts(sample.id)?, sample)))
            .collect::<Result<Vec<_>>>()?;
        let texts: HashMap<_, _> = known
            .iter()
            .flat_map(|(posts, _)| posts)
            .map(|post| (post.shown_id(), &post.text))
            .collect();
        let mut file = read_labels(&request.path, &|id| texts.get(id).map(|text| (*text).clone()))?;

        let annotator =
            request.annotator.clone().or_else(|| file.header.as_ref()?.annotator.clone());
        match &annotator {
            Some(name) => drop(checked_name(name)?),
            None if file.documents.iter().all(|document| document.labels.is_none()) => {}
            None => return Err(Error::invalid("Name the annotator whose labels these are.")),
        }
        // A sample's own file belongs only with that sample, or with one of exactly its posts.
        let may_hold = |posts: &[Post], sample: &Sample| {
            file.header.as_ref().is_none_or(|header| {
                header.name == sample.name || posts.len() == file.documents.len()
            })
        };
        let holder = known.iter().filter(|(posts, sample)| may_hold(posts, sample)).find_map(
            |(posts, sample)| {
                let positions = positions_in(posts, &file.documents, request.is_predictions);
                let is_enough = positions.iter().all(Option::is_some)
                    || (request.sample.is_some() && positions.iter().any(Option::is_some));
                is_enough.then(|| (sample.clone(), posts.clone(), positions))
            },
        );
        let (sample, posts, positions) = match holder {
            Some(holder) => holder,
            None if request.is_predictions || (request.sample.is_some() && !known.is_empty()) => {
                return Err(Error::failed(
                    "The file’s posts are not those of the sample. They are matched by their text, or by their id if they have none.",
                ));
            }
            None => {
                let posts = self.posts_of(&file, record.as_ref().map(|record| record.id))?;
                let collection = self.add_labelled_posts(request, &file, &posts, progress)?;
                (
                    self.new_sample(collection, request, &file)?,
                    posts,
                    (0..file.documents.len() as u32).map(Some).collect(),
                )
            }
        };
        let strays = positions.iter().zip(1..).filter(|(position, _)| position.is_none());
        file.left_out.extend(
            strays.map(|(_, number)| format!("Record {number}: its text is not in the sample")),
        );
        self.store_labels(sample, &posts, &positions, file, annotator, request.is_predictions)
    }

    /// One post for each record. One that the collection has under a short id keeps its key.
    fn posts_of(&self, file: &LabelFile, collection: Option<u32>) -> Result<Vec<Post>> {
        let stored = collection
            .map(|collection| {
                Ok::<_, Error>(self.open_collection(collection)?.1.posts_with_short_ids()?)
            })
            .transpose()?
            .unwrap_or_default();
        let keys: HashMap<_, _> = stored
            .iter()
            .map(|(_, post)| ((post.id.as_deref(), post.text.as_str()), &post.key))
            .collect();
        let post = |(position, document): (usize, &Document)| {
            let by_position = || format!("{:016x}-{position}", Key::word(&file.sha256).0);
            let key = keys
                .get(&(document.id.as_deref(), &document.text))
                .map(|key| (*key).clone())
                .or(document.key.clone())
                .unwrap_or_else(by_position);
            Post {
                key,
                id: document.id.clone(),
                time: document.time,
                author: document.author.clone(),
                text: document.text.clone(),
                ..Post::default()
            }
        };
        Ok(file.documents.iter().enumerate().map(post).collect())
    }

    /// Not stored yet: its id is 0.
    fn new_sample(
        &self,
        collection: u32,
        request: &LabelImport,
        file: &LabelFile,
    ) -> Result<Sample> {
        let header = file.header.clone().unwrap_or_default();
        let stem = request.path.file_stem().map(|stem| format!("{:.80}", stem.to_string_lossy()));
        let wanted = request
            .sample
            .clone()
            .or(Some(header.name))
            .filter(|name| checked_name(name).is_ok())
            .or(stem)
            .filter(|name| checked_name(name).is_ok());
        let wanted = wanted.unwrap_or_else(|| "Labels".into());
        let taken = self.samples(collection)?;
        let mut names =
            std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted} {number}")));
        let name = names
            .find(|name| taken.iter().all(|other| !other.sample.name.eq_ignore_ascii_case(name)))
            .unwrap_or_default();
        let (kind, origin) = if file.header.is_some() {
            (header.kind, header.origin)
        } else {
            ("imported".into(), format!("Imported from {}", file.format))
        };
        Ok(Sample {
            collection,
            name,
            kind,
            origin,
            guidelines: header.guidelines,
            is_tokenized: file.is_tokenized,
            ..Sample::default()
        })
    }

    fn store_labels(
        &self,
        mut sample: Sample,
        posts: &[Post],
        positions: &[Option<u32>],
        file: LabelFile,
        annotator: Option<String>,
        is_system: bool,
    ) -> Result<LabelReceipt> {
        let user = self.user.lock();
        user.atomically(|| {
            if sample.id == 0 {
                sample.id = user.add_sample(&sample, posts)?;
            }
            let (mut types, mut changed) =
                (Types::of(&user, sample.collection)?, Annotations::new());
            for (name, scored_as) in file.header.iter().flat_map(|header| &header.types) {
                types.id_of(&user, sample.collection, name, Some(*scored_as))?;
            }
            for (document, position) in file.documents.iter().zip(positions) {
                let Some((written, &position)) = document.labels.as_ref().zip(position.as_ref())
                else {
                    continue;
                };
                let mut labels = Vec::new();
                for label in written {
                    let kind = label
                        .kind
                        .as_deref()
                        .map(|name| types.id_of(&user, sample.collection, name, None))
                        .transpose()?;
                    labels.push(Label {
                        span: respaced(label.span, &document.text, &posts[position as usize].text),
                        ..label.with_kind(kind)
                    });
                }
                changed.insert(position, Annotation { status: Status::Done, labels });
            }
            let mut replaced_posts = 0;
            if let Some(name) = annotator.as_deref().filter(|_| !changed.is_empty()) {
                let id = match is_system
                    .then(|| user.annotator(sample.id, name.trim(), true, false))
                    .transpose()?
                {
                    Some((_, false)) => {
                        return Err(Error::failed(format!(
                            "“{name}” is a person’s labels. Give the system another name."
                        )));
                    }
                    Some((id, true)) => id,
                    None => person(&user, &sample, name)?,
                };
                let earlier = user
                    .annotations(id)?
                    .into_iter()
                    .filter(|(_, old)| old.status == Status::Done || !old.labels.is_empty());
                replaced_posts = earlier
                    .filter(|(position, old)| {
                        changed.get(position).is_some_and(|new| new.labels != old.labels)
                    })
                    .count() as u32;
                user.edit(id, "imported labels", 0, &changed)?;
            }
            let receipt = LabelReceipt {
                summary: String::new(),
                collection: sample.collection,
                sample: sample.id,
                posts: positions.iter().flatten().count() as u32,
                labelled_posts: changed.len() as u32,
                labels: changed.values().map(|annotation| annotation.labels.len() as u32).sum(),
                replaced_posts,
                repaired_spans: file.repaired_spans,
                left_out: file.left_out.clone(),
            };
            Ok(LabelReceipt { summary: receipt.summarise(file.format, &sample.name), ..receipt })
        })
    }
}

/// Each document's position among `posts`: by its text, spacing aside, and among equal texts by its
/// key. Labels of a post with another real id are not those of this one.
fn positions_in(posts: &[Post], documents: &[Document], is_predictions: bool) -> Vec<Option<u32>> {
    let unspaced = |text: &str| text.replace(char::is_whitespace, "");
    let mut free = HashMap::<_, VecDeque<u32>>::default();
    posts.iter().zip(0..).for_each(|(post, position)| {
        free.entry(unspaced(&post.text)).or_default().push_back(position)
    });
    let position = |document: &Document| {
        let alike = free.get_mut(&unspaced(&document.text))?;
        let same = alike
            .iter()
            .position(|&position| Some(&posts[position as usize].key) == document.key.as_ref());
        let is_another_post = document.key.is_some()
            && posts[*alike.front()? as usize].id.is_some()
            && !is_predictions;
        alike.remove(same.or((!is_another_post).then_some(0))?)
    };
    documents.iter().map(position).collect()
}

/// A span of `from`, in a text that differs from it only in white space.
fn respaced(span: ByteSpan, from: &str, to: &str) -> ByteSpan {
    let count = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
    let mut letters = to
        .char_indices()
        .filter(|(_, c)| !c.is_whitespace())
        .skip(count(&from[..span.start as usize]))
        .take(count(span.of(from)))
        .peekable();
    let start = letters.peek().map_or(0, |(at, _)| *at);
    ByteSpan::new(start, letters.last().map_or(start, |(at, c)| at + c.len_utf8()))
}
