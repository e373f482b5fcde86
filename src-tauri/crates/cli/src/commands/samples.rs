//! `twiner labels samples`, `draw` and `types`.

use clap::Args;
use twiner_app::{
    Collection, EntityType, Failure, LabelType, grouped,
    labels::{self, SampleSummary},
};

use crate::{
    OpenLibrary, Result,
    options::{CollectionOption, one_of},
    output::{json_lines, optional, table},
    progress::cancellable,
};

const MAPPINGS: &[(&str, Option<EntityType>)] = &[
    ("PER", Some(EntityType::Per)),
    ("LOC", Some(EntityType::Loc)),
    ("ORG", Some(EntityType::Org)),
    ("MISC", Some(EntityType::Misc)),
    ("none", None),
];

#[derive(Args)]
pub struct Samples {
    #[command(flatten)]
    collection: CollectionOption,
    /// Delete this sample with all of its labels, which stay only in a backup
    #[arg(long, value_name = "SAMPLE", requires = "yes")]
    delete: Option<String>,
    /// Confirm --delete
    #[arg(long)]
    yes: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Samples {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        if let Some(name) = self.delete {
            labels::delete_sample(
                &collection,
                labels::find_sample(&collection, Some(&name), None)?,
            )?;
        }
        let samples = labels::samples(&collection)?;
        if self.json { json_lines(samples) } else { print_samples(samples) }
    }
}

fn print_samples(samples: Vec<SampleSummary>) -> Result<()> {
    let mut rows = Vec::new();
    for SampleSummary { sample, annotators } in samples {
        let finished: Vec<_> = annotators
            .iter()
            .map(|known| format!("{} {}", known.name, grouped(known.done)))
            .collect();
        rows.push(vec![sample.name, grouped(sample.posts), finished.join(", "), sample.origin]);
    }
    table(&["Sample", ">Posts", "Finished by", "Origin"], rows)
}

#[derive(Args)]
pub struct Draw {
    /// The new sample's name
    name: String,
    #[command(flatten)]
    collection: CollectionOption,
    /// How many posts
    #[arg(long, default_value_t = 300)]
    size: u32,
    /// From one day, such as 2014-08-15 [default: the whole collection]
    #[arg(long)]
    day: Option<String>,
    /// The same seed draws the same posts
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The posts that the hybrid method is least sure of, in place of random ones
    #[arg(long)]
    least_sure: bool,
    /// Allow retweets
    #[arg(long)]
    retweets: bool,
    /// Allow several posts with one text
    #[arg(long)]
    duplicates: bool,
    /// Shown while labelling
    #[arg(long, value_name = "TEXT", default_value = labels::GUIDELINES, hide_default_value = true)]
    guidelines: String,
}

impl Draw {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        let draw = labels::Draw {
            collection: collection.id(),
            name: self.name,
            guidelines: self.guidelines,
            size: self.size,
            day: self.day,
            seed: self.seed,
            least_sure: self.least_sure,
            with_retweets: self.retweets,
            with_duplicates: self.duplicates,
        };
        cancellable(|progress| labels::draw(&collection, &draw, progress))?;
        print_samples(labels::samples(&collection)?)
    }
}

#[derive(Args)]
pub struct Types {
    /// The type to change, or to add if it is new
    name: Option<String>,
    #[command(flatten)]
    collection: CollectionOption,
    /// Give it another name
    #[arg(long, value_name = "NAME", requires = "name")]
    rename: Option<String>,
    /// Score it as this type; “none” for what is no name
    #[arg(long, value_name = "TYPE", requires = "name", ignore_case = true, value_parser = one_of(MAPPINGS))]
    scored_as: Option<std::option::Option<EntityType>>,
    /// Count its labels as this type's; its own name takes it out again
    #[arg(long, value_name = "NAME", requires = "name")]
    merge_into: Option<String>,
}

impl Types {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let collection = self.collection.open(library)?;
        if let Some(name) = &self.name {
            self.change(&collection, name)?;
        }
        let types = labels::label_types(&collection)?;
        let mut rows = Vec::new();
        for kind in &types {
            let into = types.iter().find(|other| Some(other.id) == kind.merged_into);
            rows.push(vec![
                kind.name.clone(),
                kind.scored_as.map_or("none", EntityType::code).into(),
                optional(into.map(|into| &into.name)),
            ]);
        }
        table(&["Type", "Scored as", "Merged into"], rows)
    }

    fn change(&self, collection: &Collection, name: &str) -> Result<()> {
        let types = labels::label_types(collection)?;
        let known = types.iter().find(|kind| kind.name == name).cloned();
        let mut kind = known.unwrap_or_else(|| LabelType::new(name, Some(EntityType::Misc)));
        if let Some(into) = &self.merge_into {
            let Some(target) = types.iter().find(|other| other.name == *into) else {
                return Err(Failure::failed(format!("There is no type “{into}”.")));
            };
            kind.merged_into = (target.id != kind.id).then_some(target.id);
        }
        if let Some(name) = &self.rename {
            kind.name.clone_from(name);
        }
        if let Some(scored_as) = self.scored_as {
            kind.scored_as = scored_as;
        }
        Ok(labels::save_label_type(collection, kind)?)
    }
}
