//! Random corrections, imports and undos, in a collection that stays open as it does in the window.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::json;
use twiner_app::{
    Collection, Correction, EntityType, Method, Progress, Query, TwinerSettings, Unit, analysis,
    browse::{self, EntityRow},
    corrections,
    export::{self, Export, ExportKind},
    import::{self, ImportRequest},
    upkeep::open_library,
};

use crate::{DEMO, Desk, json_lines};

const SEEDS: u64 = 4;
const STEPS: usize = 25;
const MISSED_NAMES: [&str; 3] = ["old lighthouse", "ferry", "harbour"];

/// For each spelling in a ranking, the name and the type of its row.
type Rows = BTreeMap<String, (String, Option<EntityType>)>;

struct Trial {
    desk: Desk,
    chance: Rng,
    collection: Collection,
    /// The same posts without any correction.
    twin: Collection,
    /// The letters of every spelling that was on screen when its entity was hidden.
    hidden: BTreeSet<String>,
}

fn ranking(collection: &Collection, query: &Query) -> Vec<EntityRow> {
    let mut rows = Vec::new();
    let _ = browse::each_ranking(collection, query, true, |ranking| {
        rows = ranking.rows;
        Ok::<_, twiner_app::Error>(())
    });
    rows
}

fn by_spelling(rows: &[EntityRow]) -> Rows {
    let mut spellings = Rows::new();
    for row in rows {
        for spelling in &row.aliases {
            spellings.insert(spelling.clone(), (row.name.clone(), row.entity_type));
        }
    }
    spellings
}

/// What a spelling shares with its variants.
fn letters(spelling: &str) -> String {
    let lower = spelling.to_lowercase();
    let name = lower.trim_start_matches("the ").trim_end_matches("'s");
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Trial {
    fn new(seed: u64) -> Self {
        let desk = Desk::new();
        let library = open_library(Some(&desk.path("library"))).unwrap();
        let [collection, twin] = ["c", "twin"]
            .map(|name| twiner_app::collections::create(&library, name, "UTC").unwrap());
        let mut trial =
            Self { desk, chance: Rng::with_seed(seed), collection, twin, hidden: BTreeSet::new() };
        trial.import();
        trial
    }

    fn import(&mut self) {
        let lines: Vec<_> = DEMO.lines().skip(2).collect();
        let start = self.chance.usize(..lines.len() - 150);
        self.desk.write(
            "part.csv",
            format!("time,author,text\n{}\n", lines[start..start + 150].join("\n")),
        );
        for name in ["c", "twin"] {
            let paths = vec![self.desk.path("part.csv")];
            let request = ImportRequest { paths, collection: name.into(), ..Default::default() };
            import::import(self.collection.library(), &request, &Progress::default()).unwrap();
        }
    }

    fn undo_import(&mut self) {
        let receipts = import::receipts(&self.collection).unwrap();
        if receipts.len() > 1 {
            let id = receipts[self.chance.usize(..receipts.len())].import;
            for collection in [&self.collection, &self.twin] {
                import::undo(collection, id, &Progress::default()).unwrap();
            }
        }
    }

    fn undo_correction(&mut self) {
        let stored = corrections::list(&self.collection).unwrap();
        if let Some(chosen) = self.chance.choice(stored) {
            corrections::undo(&self.collection, Some(chosen.id)).unwrap();
        }
    }

    /// Everything, by a method that is chosen by chance and analysed.
    fn whole_query(&mut self) -> Query {
        let twiner = Method::Twiner(TwinerSettings::default());
        let method = if self.chance.u8(..4) == 0 { twiner } else { Method::Hybrid };
        for collection in [&self.collection, &self.twin] {
            analysis::analyze(collection, &method, &Progress::default()).unwrap();
        }
        Query { method, top: u32::MAX, ..Query::default() }
    }

    /// Makes a correction, and checks that no other row changes.
    fn correct(&mut self) {
        let query = self.whole_query();
        let rows = ranking(&self.collection, &query);
        let [row, other] = [(); 2].map(|()| &rows[self.chance.usize(..rows.len().min(12))]);
        let entity = row.entity.clone();
        let entity_type = self.chance.choice(EntityType::ALL).unwrap();
        let missed = self.chance.choice(MISSED_NAMES).unwrap();
        let correction = match self.chance.u8(..6) {
            0 => Correction::Merge { entity, into: other.entity.clone() },
            1 => Correction::Split { spelling: self.chance.choice(&row.aliases).unwrap().clone() },
            2 => Correction::Rename { entity, name: format!("Name {}", self.chance.u8(..4)) },
            3 => Correction::SetType { entity, entity_type },
            4 => Correction::Hide { entity },
            _ => Correction::Add { name: missed.into(), entity_type: Some(entity_type) },
        };
        let named = match &correction {
            Correction::Merge { .. } => vec![row, other],
            Correction::Add { .. } => {
                let has_name = |row: &&EntityRow| {
                    row.aliases.iter().any(|own| {
                        missed.contains(&own.to_lowercase()) || letters(own) == letters(missed)
                    })
                };
                rows.iter().filter(has_name).collect()
            }
            _ => vec![row],
        };
        if corrections::correct(&self.collection, &query.method, correction.clone()).is_err() {
            return;
        }
        if matches!(correction, Correction::Hide { .. }) {
            self.hidden.extend(row.aliases.iter().map(|spelling| letters(spelling)));
        }
        let after = by_spelling(&ranking(&self.collection, &query));
        for (spelling, shown) in by_spelling(&rows) {
            if !named.iter().any(|row| row.aliases.contains(&spelling)) {
                assert_eq!(after.get(&spelling), Some(&shown), "{spelling} after {correction:?}");
            }
        }
    }

    /// Whatever has been merged, imported or undone since, only what was seen is hidden.
    fn check_hidden(&self, query: &Query) {
        let shown = by_spelling(&ranking(&self.collection, query));
        for spelling in by_spelling(&ranking(&self.twin, query)).into_keys() {
            let is_replaced =
                MISSED_NAMES.iter().any(|name| name.contains(&spelling.to_lowercase()));
            let is_excused = spelling.starts_with('@')
                || is_replaced
                || self.hidden.contains(&letters(&spelling));
            assert!(is_excused || shown.contains_key(&spelling), "{spelling} is gone");
        }
    }

    fn check_numbers(&mut self, whole: &Query) {
        let mut query = Query { top: 4, ..whole.clone() };
        query.zone = self.chance.choice([None, Some("Asia/Kolkata".into())]).unwrap();
        query.unit = self.chance.choice([Unit::Hour, Unit::Day, Unit::Week]).unwrap();
        query.filter.without_retweets = self.chance.bool();
        if self.chance.bool() {
            let first = format!("2024-03-0{}", self.chance.u8(4..10));
            query.period =
                browse::period_between(&self.collection, &query, Some(&first), None).unwrap();
        }
        let rows = ranking(&self.collection, &query);
        let reopened = Collection::new(self.collection.library(), self.collection.id());
        assert_eq!(json!(rows), json!(ranking(&reopened, &query)));
        if rows.is_empty() {
            return;
        }
        let [rankings, timelines, mentions] =
            [ExportKind::Rankings, ExportKind::Timelines, ExportKind::Mentions]
                .map(|kind| self.exported(kind, &query));
        for row in rows {
            let own = Query { entities: vec![row.entity.clone()], ..query.clone() };
            let page = browse::posts(&self.collection, &own, 0, u32::MAX).unwrap();
            let detail = browse::entity(&self.collection, &query, &row.entity).unwrap();
            let is_own = |line: &&serde_json::Value| line["name"] == row.name;
            let posts_in = |lines: &[serde_json::Value]| {
                lines.iter().filter(is_own).map(|line| line["posts"].as_u64().unwrap()).sum::<u64>()
            };
            let ids: BTreeSet<_> =
                mentions.iter().filter(is_own).map(|line| line["post_id"].as_str()).collect();
            let numbers = [
                page.total.into(),
                page.posts.len() as u64,
                detail.row.posts.into(),
                posts_in(&rankings),
                posts_in(&timelines),
                ids.len() as u64,
            ];
            assert_eq!(numbers, [u64::from(row.posts); 6], "{} in {query:?}", row.name);
        }
    }

    fn exported(&self, kind: ExportKind, query: &Query) -> Vec<serde_json::Value> {
        let request = Export {
            kind,
            query: query.clone(),
            is_whole: true,
            without_authors: false,
            without_texts: true,
        };
        export::write(
            &self.collection,
            &request,
            &self.desk.path("out.jsonl"),
            &Progress::default(),
        )
        .unwrap();
        json_lines(&self.desk.read("out.jsonl"))
    }
}

#[test]
fn a_correction_changes_only_what_it_named_and_every_number_agrees() {
    for seed in 0..SEEDS {
        println!("Seed {seed}");
        let mut trial = Trial::new(seed);
        for _ in 0..STEPS {
            match trial.chance.u8(..10) {
                0..6 => trial.correct(),
                6 | 7 => trial.import(),
                8 => trial.undo_correction(),
                _ => trial.undo_import(),
            }
            let query = trial.whole_query();
            trial.check_hidden(&query);
            trial.check_numbers(&query);
        }
    }
}
