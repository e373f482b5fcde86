//! Builds `assets/entities.table`: `known_entities < entities.tsv > assets/entities.table`.
//!
//! After a header, each line holds a title, a type, a popularity, a handle and aliases between `|`.

use std::{
    error::Error,
    io::{BufWriter, Write, stdin, stdout},
};

use twiner_knowledge::{KnownBuilder, KnownEntity};
use twiner_text::EntityType;

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = KnownBuilder::default();
    for line in stdin().lines().skip(1) {
        let line = line?;
        let columns: Vec<&str> = line.split('\t').collect();
        let [title, code, popularity, handle, aliases] = columns[..] else {
            return Err(format!("This line does not have five columns: {line}").into());
        };
        builder.add(&KnownEntity {
            title,
            entity_type: EntityType::ALL.into_iter().find(|known| known.code() == code),
            popularity: popularity.parse()?,
            handle,
            aliases: aliases.split_terminator('|').collect(),
        });
    }
    let mut output = BufWriter::new(stdout());
    builder.finish(&mut output)?;
    Ok(output.flush()?)
}
