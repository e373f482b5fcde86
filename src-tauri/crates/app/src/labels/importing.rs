//! Labels in from a file: a corpus, a colleague's sample, or another system's predictions.

use std::path::PathBuf;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use twiner_engine::{Monitor, Unwatched};
use twiner_formats::{
    labels::{LabelFile, read_labels, usual_mapping},
    list_sources,
};
use twiner_knowledge::Key;
use twiner_store::{
    Annotation, Annotations, Change, CollectionId, LabelType, Sample, SampleId, Status, Topic,
    UserFile, UserWriter,
};
use twiner_text::Post;

use super::{
    annotators,
    placing::{Placement, StoredSample, find_placement, respaced},
    samples::{all_posts, samples_in},
    types::Types,
};
use crate::{
    collection::Collection,
    error::{LabelError, Result},
    import::add_labelled_posts,
    library::Library,
    names::{checked_name, free_name},
    output::remember_imported,
    progress::Progress,
    wording::{counted, grouped},
};

/// A file of labels, and where they go.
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

/// What an import of labels did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LabelReceipt {
    pub summary: String,
    pub collection: CollectionId,
    pub sample: SampleId,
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
        let mut summary = format!(
            "Read {} ({format}) into the sample “{sample}”: {} labelled, with {}.",
            counted(self.posts, "post"),
            grouped(self.labelled_posts),
            counted(self.labels, "label")
        );
        let remarks = [
            (self.repaired_spans, "Spans moved or trimmed to fit their text"),
            (
                self.replaced_posts,
                "Posts whose earlier labels were replaced, which Undo in the window restores",
            ),
            (self.left_out.len() as u32, "Records and spans left out"),
        ];
        for (count, remark) in remarks {
            if count > 0 {
                summary += &format!(" {remark}: {}.", grouped(count));
            }
        }
        summary
    }
}

/// Puts a file's labels into the sample that has its posts, or else into a new one, whose posts
/// then join the collection. If it is cancelled, nothing has changed.
pub fn import(
    library: &Library,
    request: &LabelImport,
    progress: &Progress,
) -> Result<LabelReceipt> {
    let receipt = import_file(library, request, progress)?;
    let sources = list_sources(std::slice::from_ref(&request.path))?;
    let paths: Vec<_> = sources.iter().map(|source| source.path().into()).collect();
    let change = Change { topic: Topic::Labels, collection: Some(receipt.collection) };
    remember_imported(library, change, &paths)?;
    Ok(receipt)
}

fn import_file(
    library: &Library,
    request: &LabelImport,
    progress: &Progress,
) -> Result<LabelReceipt> {
    progress.begin("Reading labels", 0);
    let collection = Collection::find(library, checked_name(&request.collection)?)?;
    let samples = match &collection {
        Some(collection) => {
            collection.read(|user| stored_samples(user, collection.id(), request))?
        }
        None => Vec::new(),
    };
    let file = read_file(request, &samples, progress)?;
    let incoming = Incoming {
        annotator: annotator_of(request, &file)?,
        is_predictions: request.is_predictions,
        file,
    };

    let is_named = request.sample.is_some();
    let placement = find_placement(&samples, &incoming.file, is_named, request.is_predictions);
    if let (Some(collection), Some(placement)) = (&collection, placement) {
        return collection.write(Topic::Labels, |user| incoming.store(user, &placement, progress));
    }
    if request.is_predictions || (is_named && !samples.is_empty()) {
        return Err(LabelError::OtherPosts.into());
    }

    let posts = posts_of(&incoming.file, collection.as_ref())?;
    progress.check()?;
    let collection = add_labelled_posts(
        library,
        &request.collection,
        &request.path,
        &incoming.file,
        &posts,
        progress,
    )?;
    // The posts are in, so it is too late to cancel: their labels must follow.
    collection.write(Topic::Labels, |user| {
        let mut sample = new_sample(user, collection.id(), request, &incoming.file)?;
        sample.id = user.add_sample(&sample, &posts)?;
        let positions = (0..posts.len() as u32).map(Some).collect();
        let placement = Placement { stored: &StoredSample { sample, posts }, positions };
        incoming.store(user, &placement, &Unwatched)
    })
}

/// The sample that the request names, or else all of the collection's.
fn stored_samples(
    user: &UserFile,
    collection: CollectionId,
    request: &LabelImport,
) -> Result<Vec<StoredSample>> {
    let mut stored = Vec::new();
    for sample in samples_in(user, collection)? {
        if request.sample.as_ref().is_none_or(|name| sample.name.eq_ignore_ascii_case(name)) {
            stored.push(StoredSample { posts: all_posts(user, sample.id)?, sample });
        }
    }
    Ok(stored)
}

/// A record that has only an id gets its text from `samples`.
fn read_file(
    request: &LabelImport,
    samples: &[StoredSample],
    progress: &Progress,
) -> Result<LabelFile> {
    let posts = samples.iter().flat_map(|stored| &stored.posts);
    let texts: HashMap<_, _> = posts.map(|post| (post.shown_id(), post.text.as_str())).collect();
    let file =
        read_labels(&request.path, &|id| texts.get(id).map(|&text| text.to_owned()), &|| {
            progress.check().is_err()
        });
    progress.check()?;
    Ok(file?)
}

/// Only a file without labels needs none.
fn annotator_of(request: &LabelImport, file: &LabelFile) -> Result<Option<String>> {
    let in_file = file.header.as_ref().and_then(|header| header.annotator.as_ref());
    match request.annotator.as_ref().or(in_file) {
        Some(name) => Ok(Some(checked_name(name)?.to_owned())),
        None if file.documents.iter().all(|document| document.labels.is_none()) => Ok(None),
        None => Err(LabelError::NoAnnotatorToImport.into()),
    }
}

/// One post for each record. One that the collection has under a short id keeps its key.
fn posts_of(file: &LabelFile, collection: Option<&Collection>) -> Result<Vec<Post>> {
    let stored = match collection {
        Some(collection) => collection.file()?.posts_with_short_ids()?,
        None => Vec::new(),
    };
    let mut stored_keys = HashMap::default();
    for (_, post) in &stored {
        stored_keys.insert((post.id.as_deref(), post.text.as_str()), &post.key);
    }
    let mut posts = Vec::new();
    for (position, document) in file.documents.iter().enumerate() {
        let stored_key =
            stored_keys.get(&(document.id.as_deref(), document.text.as_str())).copied();
        let key = match stored_key.or(document.key.as_ref()) {
            Some(key) => key.clone(),
            None => format!("{:016x}-{position}", Key::word(&file.sha256).0),
        };
        posts.push(Post {
            key,
            id: document.id.clone(),
            time: document.time,
            author: document.author.clone(),
            text: document.text.clone(),
            ..Post::default()
        });
    }
    Ok(posts)
}

/// It is named as the request or the file's header says, or else after the file.
fn new_sample(
    user: &UserFile,
    collection: CollectionId,
    request: &LabelImport,
    file: &LabelFile,
) -> Result<Sample> {
    let given = request.sample.as_ref().or(file.header.as_ref().map(|header| &header.name));
    let stem = format!("{:.80}", request.path.file_stem().unwrap_or_default().to_string_lossy());
    let mut choices = given.into_iter().chain([&stem]);
    let wanted = choices.find_map(|name| checked_name(name).ok()).unwrap_or("Labels");
    let others = samples_in(user, collection)?;
    let name = free_name(wanted, others.iter().map(|other| other.name.as_str()));

    let origin = format!("Imported from {}", file.format);
    let mut sample = Sample::new(collection, name, Sample::IMPORTED, origin);
    sample.is_tokenized = file.is_tokenized;
    if let Some(header) = file.header.clone() {
        sample.kind = header.kind;
        sample.origin = header.origin;
        sample.guidelines = header.guidelines;
    }
    Ok(sample)
}

/// A file that has been read, and whose labels it holds.
struct Incoming {
    file: LabelFile,
    annotator: Option<String>,
    is_predictions: bool,
}

impl Incoming {
    fn store(
        &self,
        user: &UserWriter,
        placement: &Placement,
        monitor: &dyn Monitor,
    ) -> Result<LabelReceipt> {
        let sample = &placement.stored.sample;
        let types = self.store_types(user, sample.collection, placement)?;
        let changed = self.annotations(placement, &types);
        monitor.check()?;
        let mut replaced_posts = 0;
        if let Some(name) = &self.annotator
            && !changed.is_empty()
        {
            let annotator = if self.is_predictions {
                annotators::system(user, sample, name)?
            } else {
                annotators::person(user, sample, name)?
            };
            replaced_posts = count_replaced(&user.annotations(annotator)?, &changed);
            user.edit(annotator, "imported labels", 0, &changed)?;
        }
        monitor.check()?;

        let mut left_out = self.file.left_out.clone();
        for (position, number) in placement.positions.iter().zip(1..) {
            if position.is_none() {
                left_out.push(format!("Record {number}: its text is not in the sample"));
            }
        }
        let mut receipt = LabelReceipt {
            summary: String::new(),
            collection: sample.collection,
            sample: sample.id,
            posts: placement.positions.iter().flatten().count() as u32,
            labelled_posts: changed.len() as u32,
            labels: changed.values().map(|annotation| annotation.labels.len() as u32).sum(),
            replaced_posts,
            repaired_spans: self.file.repaired_spans,
            left_out,
        };
        receipt.summary = receipt.summarise(self.file.format, &sample.name);
        Ok(receipt)
    }

    /// Adds the types that the header lists or the placed labels use, and gives all there are.
    fn store_types(
        &self,
        user: &UserWriter,
        collection: CollectionId,
        placement: &Placement,
    ) -> Result<Types> {
        let mut types = Types::stored(user, collection)?;
        for (name, scored_as) in self.file.header.iter().flat_map(|header| &header.types) {
            types.add(user, &LabelType::new(name, *scored_as))?;
        }
        for (document, _) in placement.placed(&self.file.documents) {
            for name in document.labels.iter().flatten().filter_map(|label| label.kind.as_ref()) {
                if types.id_of(name).is_none() {
                    types.add(user, &LabelType::new(name, usual_mapping(name)))?;
                }
            }
        }
        Ok(types)
    }

    /// The file's labels, moved onto the sample's own texts.
    fn annotations(&self, placement: &Placement, types: &Types) -> Annotations {
        let mut annotations = Annotations::new();
        for (document, position) in placement.placed(&self.file.documents) {
            let Some(written) = &document.labels else { continue };
            let stored_text = &placement.stored.posts[position as usize].text;
            let mut labels = Vec::new();
            for label in written {
                let mut moved =
                    label.with_kind(label.kind.as_ref().and_then(|name| types.id_of(name)));
                moved.span = respaced(label.span, &document.text, stored_text);
                labels.push(moved);
            }
            annotations.insert(position, Annotation { status: Status::Done, labels });
        }
        annotations
    }
}

/// How many posts had been worked on, and now get other labels.
fn count_replaced(earlier: &Annotations, changed: &Annotations) -> u32 {
    let mut replaced = 0;
    for (position, old) in earlier {
        let was_worked_on = old.status == Status::Done || !old.labels.is_empty();
        if was_worked_on && changed.get(position).is_some_and(|new| new.labels != old.labels) {
            replaced += 1;
        }
    }
    replaced
}
