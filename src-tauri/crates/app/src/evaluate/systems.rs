//! What each system finds in a sample's posts.

use foldhash::HashMap;
use twiner_engine::{
    Method, Monitor, Recogniser,
    evaluation::{FOLDS, as_labels, cross_validate},
    hybrid::{Hybrid, Lesson, Tagger},
    lookup::{Decision, Settings as LookupSettings},
};
use twiner_store::CollectionFile;
use twiner_text::{EntityType, Label, Post, PostRow};

use super::{
    counted::each_counted_post,
    query::{EvaluationQuery, evaluated_methods},
    test_set::TestSet,
};
use crate::{
    analysis, collection::Collection, error::Result, labels::annotators::FinishedPosts, lookup,
    progress::Progress, recognisers, wording::counted,
};

/// For each post of the sample, its names, or `None` if the system has no answer for it.
type Answers = Vec<Option<Vec<Label<EntityType>>>>;

/// A method, or imported predictions, with its answers.
pub(super) struct System {
    pub name: String,
    pub description: String,
    pub answers: Answers,
    /// For the look-up method, each post's candidates.
    pub decisions: Option<Vec<Vec<Decision>>>,
    /// What a reader must know of how it was scored.
    pub note: Option<String>,
}

impl System {
    fn new(name: String, description: String, answers: Answers) -> Self {
        Self { name, description, answers, decisions: None, note: None }
    }

    pub fn gives_types(&self) -> bool {
        self.answers.iter().flatten().flatten().any(|label| label.kind.is_some())
    }
}

/// Runs the analyses that an evaluation by whole days reads.
pub fn analyze_days(
    collection: &Collection,
    query: &EvaluationQuery,
    progress: &Progress,
) -> Result<()> {
    for method in evaluated_methods(collection, query)? {
        if !recognisers::of_collection(collection, &method)?.abilities().reads_posts_alone {
            analysis::analyze(collection, &method, progress)?;
        }
    }
    Ok(())
}

/// Runs the systems that a query asks for.
pub(super) fn run_systems(
    collection: &Collection,
    test_set: &TestSet,
    query: &EvaluationQuery,
    progress: &Progress,
) -> Result<Vec<System>> {
    let runner = Runner { collection, test_set, by_day: query.by_day, progress };
    let mut systems = Vec::new();
    for method in evaluated_methods(collection, query)? {
        progress.check()?;
        if let Method::Lookup(settings) = method {
            systems.push(runner.look_up(settings)?);
        } else if method == Method::Hybrid
            && let Some(lesson) = recognisers::lesson(collection)?
        {
            systems.push(runner.run_adapted(&lesson)?);
            // The stored days are the adapted tagger's, so only the sample can show the other.
            if !query.by_day {
                systems.push(runner.run_unadapted()?);
            }
        } else {
            systems.push(runner.run(&method)?);
        }
    }
    if query.compares_all {
        systems.extend(runner.imported_predictions()?);
    }
    Ok(systems)
}

struct Runner<'a> {
    collection: &'a Collection,
    test_set: &'a TestSet,
    by_day: bool,
    progress: &'a Progress,
}

impl Runner<'_> {
    fn run(&self, method: &Method) -> Result<System> {
        let recogniser = recognisers::of_collection(self.collection, method)?;
        let answers =
            if self.by_day { self.stored_answers(method)? } else { self.tag_sample(&*recogniser)? };
        Ok(System::new(name_of(method), recogniser.description(), answers))
    }

    fn run_unadapted(&self) -> Result<System> {
        let hybrid = Hybrid::new(Tagger::built_in().clone(), None);
        Ok(System::new(name_of(&Method::Hybrid), hybrid.description(), self.tag_sample(&hybrid)?))
    }

    /// A post that the tagger learnt from gets the answer of a tagger that learnt without it.
    fn run_adapted(&self, lesson: &Lesson) -> Result<System> {
        let mut system = self.run(&Method::Hybrid)?;
        system.name += ", adapted";
        system.description += &format!(", adapted to {}", lesson.description);

        self.progress.begin("Cross-validating", FOLDS);
        let texts = self.test_set.texts();
        let fair = cross_validate(Tagger::built_in(), &lesson.posts, &texts, self.progress)?;
        for (position, mentions) in &fair {
            system.answers[*position] = Some(as_labels(mentions));
        }
        let posts = counted(fair.len() as u32, "post");
        let batch = if self.by_day { ", with the sample as the batch" } else { "" };
        system.note = Some(format!(
            "The adapted model learnt from {posts} of this sample. Each is scored by a model that learnt without it ({FOLDS} folds{batch})."
        ));
        Ok(system)
    }

    /// It reads each post alone, so the batch makes no difference.
    fn look_up(&self, settings: LookupSettings) -> Result<System> {
        let recogniser = lookup::recogniser(&self.collection.sources, settings)?;
        self.progress.begin("Looking names up", self.test_set.posts.len() as u64);
        let decisions = recogniser.decide(&self.test_set.texts(), self.progress)?;
        let mut answers = Vec::new();
        for candidates in &decisions {
            let mentions: Vec<_> = candidates.iter().filter_map(Decision::mention).collect();
            answers.push(Some(as_labels(&mentions)));
        }
        let system =
            System::new(name_of(&Method::Lookup(settings)), recogniser.description(), answers);
        Ok(System { decisions: Some(decisions), ..system })
    }

    fn imported_predictions(&self) -> Result<Vec<System>> {
        let TestSet { sample, posts, .. } = self.test_set;
        self.collection.read(|user| {
            let mut systems = Vec::new();
            for imported in user.annotators(sample.id)?.into_iter().filter(|known| known.is_system)
            {
                let finished = FinishedPosts::read(user, sample, posts, imported.id)?;
                let mut answers = vec![None; posts.len()];
                for (position, post) in finished.positions.into_iter().zip(finished.posts) {
                    answers[position as usize] = Some(post.labels);
                }
                systems.push(System::new(imported.name, "Imported predictions".into(), answers));
            }
            Ok(systems)
        })
    }

    /// With the sample as the batch.
    fn tag_sample(&self, recogniser: &dyn Recogniser) -> Result<Answers> {
        self.progress.begin("Finding entities", self.test_set.posts.len() as u64);
        let findings = recogniser.tag(&self.test_set.texts(), self.progress)?;
        Ok(findings.mentions.iter().map(|mentions| Some(as_labels(mentions))).collect())
    }

    /// What the rankings count, for the posts that the collection has with the same text.
    fn stored_answers(&self, method: &Method) -> Result<Answers> {
        let file = self.collection.file()?;
        let posts = &self.test_set.posts;
        let mut answers = vec![None; posts.len()];
        // A sample can hold one post twice.
        let mut positions = HashMap::<PostRow, Vec<usize>>::default();
        for (position, post) in posts.iter().enumerate() {
            self.progress.check()?;
            if let Some(row) = row_of(&file, post)? {
                positions.entry(row).or_default().push(position);
                answers[position] = Some(Vec::new());
            }
        }
        let is_wanted = |row| positions.contains_key(&row);
        each_counted_post(self.collection, method, self.progress, is_wanted, |row, names| {
            for &position in &positions[&row] {
                answers[position] = Some(names.clone());
            }
        })?;
        Ok(answers)
    }
}

/// `None` if the collection lacks a sample's post, or has another text under its key.
fn row_of(file: &CollectionFile, post: &Post) -> Result<Option<PostRow>> {
    let Some((row, _)) = file.find_key(&post.key)? else { return Ok(None) };
    let is_same = file.post(row)?.is_some_and(|stored| stored.text == post.text);
    Ok(is_same.then_some(row))
}

fn name_of(method: &Method) -> String {
    let variant = if method.is_as_published() { " --paper" } else { "" };
    format!("{}{variant}", method.name())
}
