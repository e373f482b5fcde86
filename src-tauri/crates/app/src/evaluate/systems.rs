//! What each system finds in a sample's posts.

use foldhash::{HashMap, HashSet};
use twiner_engine::{
    Method, Models,
    evaluation::as_labels,
    hybrid::{Adaptation, Tagger},
    lookup::Decision,
};
use twiner_knowledge::Key;
use twiner_text::{EntityType, Label};

use super::{EvaluationQuery, Ground};
use crate::{Library, Progress, Result, counted};

const FOLDS: u64 = 5;

/// For each post of the sample, its names, or `None` if the system has no answer for it.
type Found = Vec<Option<Vec<Label<EntityType>>>>;

#[derive(Default)]
pub struct System {
    pub name: String,
    pub description: String,
    pub found: Found,
    /// For the look-up method, each post's candidates.
    pub decisions: Option<Vec<Vec<Decision>>>,
}

impl System {
    pub fn gives_types(&self) -> bool {
        self.found.iter().flatten().flatten().any(|label| label.kind.is_some())
    }
}

impl Ground {
    fn texts(&self) -> Vec<&str> {
        self.posts.iter().map(|post| post.text.as_str()).collect()
    }

    /// With the sample as the batch.
    fn found(&self, method: &Method, models: Models, progress: &Progress) -> Result<Found> {
        progress.begin("Finding entities", self.posts.len() as u64);
        Ok(method
            .tag(&self.texts(), models, progress)?
            .mentions
            .iter()
            .map(|mentions| Some(as_labels(mentions)))
            .collect())
    }
}

impl Library {
    pub(super) fn systems(
        &self,
        ground: &Ground,
        query: &EvaluationQuery,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Vec<System>> {
        let mut systems = Vec::new();
        let collection = ground.sample.collection;
        for method in &self.evaluated_methods(query)? {
            method.check().map_err(crate::Error::invalid)?;
            let toolkit = self.toolkit(collection, method)?;
            let plain = System {
                name: format!(
                    "{}{}",
                    method.name(),
                    if method.is_as_published() { " --paper" } else { "" }
                ),
                description: method.describe(toolkit.models()),
                ..System::default()
            };
            if let Method::Lookup(settings) = method {
                // It reads each post alone, so the batch makes no difference.
                progress.begin("Looking names up", ground.posts.len() as u64);
                let decisions = self.decide(&ground.texts(), *settings, progress)?;
                let found = |own: &Vec<Decision>| {
                    Some(as_labels(&Vec::from_iter(own.iter().filter_map(Decision::mention))))
                };
                systems.push(System {
                    found: decisions.iter().map(found).collect(),
                    decisions: Some(decisions),
                    ..plain
                });
                continue;
            }
            let found = if query.by_day {
                self.found_by_day(ground, method, progress)?
            } else {
                ground.found(method, toolkit.models(), progress)?
            };
            let Some((_, lesson)) = self.lesson(collection)?.filter(|_| toolkit.tagger.is_some())
            else {
                systems.push(System { found, ..plain });
                continue;
            };
            systems.push(System {
                name: "hybrid, adapted".into(),
                description: format!("{}, adapted to {lesson}", plain.description),
                found: self.without_hindsight(ground, found, query.by_day, notes, progress)?,
                decisions: None,
            });
            if !query.by_day {
                systems.push(System {
                    found: ground.found(method, Models::default(), progress)?,
                    ..plain
                });
            }
        }
        let annotators = self.user.lock().annotators(ground.sample.id)?;
        for imported in annotators.into_iter().filter(|known| known.is_system && query.compares_all)
        {
            let (truth, mut found) = (
                self.truth(&ground.sample, &ground.posts, &imported)?,
                vec![None; ground.posts.len()],
            );
            truth
                .positions
                .iter()
                .zip(truth.posts)
                .for_each(|(&position, post)| found[position as usize] = Some(post.labels));
            systems.push(System {
                name: imported.name,
                description: "Imported predictions".into(),
                found,
                decisions: None,
            });
        }
        Ok(systems)
    }

    /// From the stored analysis, for the posts that the collection has with the same text.
    fn found_by_day(&self, ground: &Ground, method: &Method, progress: &Progress) -> Result<Found> {
        let (file, mut rows) = (self.open_collection(ground.sample.collection)?.1, Vec::new());
        for post in &ground.posts {
            let row = file.find_key(&post.key)?.map(|(row, _)| row);
            let stored = row.map(|row| file.post(row)).transpose()?.flatten();
            rows.push(row.filter(|_| stored.is_some_and(|stored| stored.text == post.text)));
        }
        let mut found: HashMap<_, _> =
            rows.iter().flatten().map(|&row| (row, Vec::new())).collect();
        self.each_stored_post(ground.sample.collection, method, progress, |row, mentions| {
            found.entry(row).and_modify(|labels| {
                labels.extend(
                    mentions.iter().map(|mention| Label::new(mention.span, mention.entity_type)),
                )
            });
        })?;
        // The stored mentions include cashtags, which no method takes for names.
        let names = |(row, post): (&Option<u32>, &twiner_text::Post)| {
            Some(
                found
                    .get(&(*row)?)?
                    .iter()
                    .filter(|label| !label.span.of(&post.text).starts_with('$'))
                    .cloned()
                    .collect(),
            )
        };
        Ok(rows.iter().zip(&ground.posts).map(names).collect())
    }

    /// Replaces the answers for the posts that the tagger learnt from, each by that of a tagger
    /// that learnt without it.
    fn without_hindsight(
        &self,
        ground: &Ground,
        mut found: Found,
        by_day: bool,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Found> {
        let (lesson, fold) =
            (self.lesson_posts(ground.sample.collection)?, |text: &str| Key::word(text).0 % FOLDS);
        let learnt: HashSet<_> = lesson.iter().map(|post| post.text.as_str()).collect();
        let known: Vec<_> = ground
            .posts
            .iter()
            .enumerate()
            .filter(|(_, post)| learnt.contains(post.text.as_str()))
            .collect();
        for held_out in (0..FOLDS)
            .filter(|&held_out| known.iter().any(|(_, post)| fold(&post.text) == held_out))
        {
            let rest: Vec<_> =
                lesson.iter().filter(|post| fold(&post.text) != held_out).cloned().collect();
            let tagger = &Tagger::adapted(&Adaptation::learn(&rest, progress)?);
            let mut fair =
                ground.found(&Method::Hybrid, Models { tagger, ..Models::default() }, progress)?;
            known
                .iter()
                .filter(|(_, post)| fold(&post.text) == held_out)
                .for_each(|&(at, _)| found[at] = fair[at].take());
        }
        let (known, batch) = (
            counted(known.len() as u32, "post"),
            if by_day { ", with the sample as the batch" } else { "" },
        );
        notes.push(format!("The adapted model learnt from {known} of this sample. Each is scored by a model that learnt without it ({FOLDS} folds{batch})."));
        Ok(found)
    }
}
