//! Gives the trainer the tokens and features that tagging uses.
//!
//! Reads one JSON string a line from standard input, and writes a safetensors file to the path
//! that it is given. Offsets count code points in all the texts laid end to end.

use std::{collections::HashMap, error::Error, io, path::PathBuf};

use safetensors::{Dtype, tensor::TensorView};
use twiner_engine::{
    hybrid::features::{FEATURE_ROWS, Form, TITLE_PLACES, title_places},
    words::read_words,
};
use twiner_knowledge::Pack;
use twiner_text::{CharCursor, TOKENIZER_VERSION, TokenKind};

fn main() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(std::env::args_os().nth(1).ok_or("name the output file")?);
    let texts = serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter();
    let texts: Vec<String> = texts.collect::<Result<_, _>>()?;
    let pack = Pack::built_in();

    let mut forms = HashMap::new();
    let [mut keys, mut features, mut lengths] = [const { Vec::<i64>::new() }; 3];
    let [mut tokens, mut places, mut starts, mut ends, mut kinds] = [const { Vec::new() }; 5];
    let mut offset = 0;
    for text in &texts {
        let (words, mut cursor) = (read_words(text), CharCursor::new(text));
        lengths.push(words.len() as i64);
        places.extend(title_places(&words, pack).into_iter().map(i64::from));
        for word in &words {
            tokens.push(*forms.entry(Form::of(word, text)).or_insert_with_key(|form| {
                let (key, rows) = form.features(pack);
                features.extend(rows.map(i64::from));
                keys.push(key.0.cast_signed());
                keys.len() as i64 - 1
            }));
            let span = cursor.convert(word.span);
            starts.push(offset + i64::from(span.start));
            ends.push(offset + i64::from(span.end));
            kinds.push(word.kind as i64);
        }
        offset += text.chars().count() as i64;
    }

    let columns = [
        ("form_keys", keys),
        ("form_features", features),
        ("text_lengths", lengths),
        ("token_forms", tokens),
        ("token_places", places),
        ("token_starts", starts),
        ("token_ends", ends),
        ("token_kinds", kinds),
    ];
    let bytes = columns.map(|(name, values)| {
        (name, values.into_iter().flat_map(i64::to_le_bytes).collect::<Vec<u8>>())
    });
    let views = bytes.iter().map(|(name, bytes)| {
        TensorView::new(Dtype::I64, vec![bytes.len() / 8], bytes).map(|view| (*name, view))
    });
    let about = [
        ("tokenizer", u64::from(TOKENIZER_VERSION)),
        ("pack", pack.checksum()),
        ("feature_rows", FEATURE_ROWS as u64),
        ("title_places", TITLE_PLACES as u64),
        ("Possessive", TokenKind::Possessive as u64),
        ("Hashtag", TokenKind::Hashtag as u64),
        ("Cashtag", TokenKind::Cashtag as u64),
        ("Handle", TokenKind::Handle as u64),
    ];
    let about = about.map(|(name, value)| (name.to_owned(), value.to_string()));
    let views: Vec<_> = views.collect::<Result<_, _>>()?;
    Ok(safetensors::serialize_to_file(views, Some(about.into()), &output)?)
}
