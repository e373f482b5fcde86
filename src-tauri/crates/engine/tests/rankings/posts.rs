//! Invented collections.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;
use jiff::Timestamp;
use twiner_engine::{
    Findings,
    entities::{AddedUses, Correction, Entities, Groups, RecordedCorrection, record},
    index::{Index, IndexBuilder, Kind, mention_table},
    periods::Period,
    ranking::{Counter, Filter},
    words::find_phrase,
};
use twiner_knowledge::Pack;
use twiner_text::{ByteSpan, EntityType, Mention, MentionTable, Post, PostRow};

#[derive(Clone, Default)]
pub struct Posts(Vec<(Post, Vec<Mention>)>);

impl Posts {
    /// Each with a text of its own, and by another author unless one is given.
    pub fn add(mut self, day: i64, count: usize, author: Option<&str>, marked: &str) -> Self {
        let first = self.0.len();
        self = self.add_copies(day, count, author, marked);
        for (number, (post, _)) in self.0.iter_mut().enumerate().skip(first) {
            post.text += &format!(" {number}");
        }
        self
    }

    /// Retweets of one post, each by another author.
    pub fn add_retweets(mut self, day: i64, count: usize, marked: &str) -> Self {
        let first = self.0.len();
        self = self.add_copies(day, count, None, marked);
        for (post, _) in &mut self.0[first..] {
            post.is_retweet = true;
        }
        self
    }

    /// All with the same text.
    pub fn add_copies(
        mut self,
        day: i64,
        copies: usize,
        author: Option<&str>,
        marked: &str,
    ) -> Self {
        let (mut text, mut mentions) = (String::new(), Vec::new());
        for (index, part) in marked.split(['[', ']']).enumerate() {
            let (code, name) =
                if index % 2 == 1 { part.split_once(' ').unwrap() } else { ("", part) };
            let (span, entity_type) = (
                ByteSpan::new(text.len(), text.len() + name.len()),
                EntityType::ALL.into_iter().find(|kind| kind.code() == code),
            );
            mentions.extend(entity_type.map(|_| Mention { span, entity_type, confidence: 1.0 }));
            text += name;
        }
        for copy in 0..copies {
            let author =
                Some(author.map_or_else(|| format!("reader{}", self.0.len()), str::to_owned));
            let time = Timestamp::from_second(day * 86_400 + (copy * 86_400 / copies) as i64).ok();
            self.0.push((
                Post { time, author, text: text.clone(), ..Post::default() },
                mentions.clone(),
            ));
        }
        self
    }

    /// One for each day, in order.
    pub fn tables(&self) -> Vec<MentionTable> {
        let mut days = BTreeMap::<_, Vec<_>>::new();
        for ((post, mentions), row) in self.0.iter().zip(1..) {
            let day = post.time.unwrap().as_second().div_euclid(86_400);
            days.entry(day).or_default().push(((PostRow(row), post.clone()), mentions.clone()));
        }
        let mut tables = Vec::new();
        for mut day in days.into_values() {
            day.sort_by_key(|((_, post), _)| post.time);
            let (posts, mentions): (Vec<_>, Vec<_>) = day.into_iter().unzip();
            tables.push(mention_table(&posts, &Findings { mentions, ..Findings::default() }));
        }
        tables
    }

    /// With corrections that were recorded earlier, perhaps on other posts.
    pub fn replaying(&self, corrections: &[RecordedCorrection]) -> Arc<Entities> {
        let mut builder = IndexBuilder::default();
        for table in self.tables() {
            builder.add(table);
        }
        let mut added = HashMap::default();
        for recorded in corrections {
            if let Correction::Add { name, .. } = &recorded.correction {
                added.insert(name.clone(), Arc::new(self.uses_of(name)));
            }
        }
        Arc::new(Entities::new(groups(builder.finish()), corrections, &added))
    }

    fn uses_of(&self, name: &str) -> AddedUses {
        let mut uses = AddedUses::default();
        for ((post, _), row) in self.0.iter().zip(1..) {
            for span in find_phrase(&post.text, name) {
                uses.entry(PostRow(row)).or_default().push((span, span.of(&post.text).into()));
            }
        }
        uses
    }

    /// Makes each correction in turn, as a user who looks at these posts would.
    pub fn record(&self, corrections: &[Correction]) -> Vec<RecordedCorrection> {
        let mut recorded = Vec::new();
        for correction in corrections {
            recorded.push(record(&self.replaying(&recorded), correction.clone()).unwrap());
        }
        recorded
    }

    pub fn entities(&self, corrections: &[Correction]) -> Arc<Entities> {
        self.replaying(&self.record(corrections))
    }
}

pub fn groups(index: Index) -> Arc<Groups> {
    Arc::new(Groups::new(Arc::new(index), Pack::built_in()))
}

pub fn of(texts: &[(usize, &str)]) -> Posts {
    texts.iter().fold(Posts::default(), |posts, (copies, text)| posts.add(0, *copies, None, text))
}

/// Such as "Paris 3, Rome 1".
pub fn ranking(entities: &Arc<Entities>, kind: Kind) -> String {
    let counter = Counter::new(entities.clone(), Filter { kind, ..Filter::default() }, None);
    let counts = counter.count(Period::ALL);
    let ids = counts.most_named(entities, 99, |_| true);
    let rows: Vec<_> =
        ids.iter().map(|&id| format!("{} {}", entities.name(id), counts.of(id))).collect();
    rows.join(", ")
}
