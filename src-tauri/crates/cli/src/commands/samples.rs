//! `twiner labels samples`, `draw` and `types`.

use clap::Args;
use twiner_app::{EntityType, Error, LabelType, Result, grouped};

use crate::{
    OpenLibrary,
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
        let (library, collection) = self.collection.open(library)?;
        if let Some(name) = self.delete {
            library.delete_sample(library.find_sample(collection.id, Some(&name), None)?)?;
        }
        let samples = library.samples(collection.id)?;
        if self.json {
            return json_lines(samples);
        }
        let rows = samples.into_iter().map(|found| {
            let annotators: Vec<_> = found
                .annotators
                .iter()
                .map(|known| format!("{} {}", known.name, grouped(known.done)))
                .collect();
            vec![
                found.sample.name,
                grouped(found.sample.posts),
                annotators.join(", "),
                found.sample.origin,
            ]
        });
        table(&["Sample", ">Posts", "Finished by", "Origin"], rows)
    }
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
    #[arg(long, value_name = "TEXT", default_value = twiner_app::GUIDELINES, hide_default_value = true)]
    guidelines: String,
}

impl Draw {
    pub fn run(self, library: OpenLibrary) -> Result<()> {
        let (opened, collection) = self.collection.open(library)?;
        let Self {
            name,
            guidelines,
            size,
            day,
            seed,
            least_sure,
            retweets: with_retweets,
            duplicates: with_duplicates,
            ..
        } = self;
        let draw = twiner_app::Draw {
            collection: collection.id,
            name,
            guidelines,
            size,
            day,
            seed,
            least_sure,
            with_retweets,
            with_duplicates,
        };
        cancellable(|progress| opened.draw_sample(&draw, progress))?;
        Samples { collection: self.collection, delete: None, yes: false, json: false }.run(library)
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
        let (library, collection) = self.collection.open(library)?;
        if let Some(name) = self.name {
            let types = library.label_types(collection.id)?;
            let find = |name: &str| types.iter().find(|kind| kind.name == name).cloned();
            let mut kind = find(&name).unwrap_or(LabelType {
                id: 0,
                name,
                scored_as: Some(EntityType::Misc),
                merged_into: None,
            });
            if let Some(into) = self.merge_into {
                kind.merged_into = Some(
                    find(&into)
                        .ok_or_else(|| Error::failed(format!("There is no type “{into}”.")))?
                        .id,
                )
                .filter(|&id| id != kind.id);
            }
            library.save_label_type(
                collection.id,
                LabelType {
                    name: self.rename.unwrap_or(kind.name),
                    scored_as: self.scored_as.unwrap_or(kind.scored_as),
                    ..kind
                },
            )?;
        }
        let types = library.label_types(collection.id)?;
        let rows = types.iter().map(|kind| {
            let into = types.iter().find(|other| Some(other.id) == kind.merged_into);
            vec![
                kind.name.clone(),
                kind.scored_as.map_or("none", EntityType::code).into(),
                optional(into.map(|into| &into.name)),
            ]
        });
        table(&["Type", "Scored as", "Merged into"], rows)
    }
}
