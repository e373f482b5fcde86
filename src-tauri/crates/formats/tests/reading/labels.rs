use proptest::{prelude::*, test_runner::RngSeed};
use twiner_formats::labels::{Document, LabelFile, LabelFormat, read_labels, write_labels};
use twiner_text::{ByteSpan, Label};

const WORDS: &[&str] = &[
    "Paris",
    "é\u{301}t",
    "👩\u{200d}🚀",
    "#tag",
    "שלום",
    "東京",
    "a\"b",
    "O",
    "#",
    "x-y",
    "a\nb",
    "\\",
];
const TYPES: &[Option<&str>] = &[Some("PER"), Some("geo-loc"), None];

fn read(content: &[u8]) -> Result<LabelFile, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    read_labels(file.path(), &|_| None, &|| false).map_err(|error| error.to_string())
}

fn document() -> impl Strategy<Value = Document> {
    let part = (
        prop::sample::select(WORDS),
        prop::option::of(prop::sample::select(TYPES)),
        prop::sample::select(&["", " ", "\n", "  "][..]),
    );
    prop::collection::vec(part, 1..8).prop_map(|parts| {
        let (mut text, mut labels) = (String::new(), Vec::new());
        for (word, kind, gap) in parts {
            let span = ByteSpan::new(text.len(), text.len() + word.len());
            labels.extend(kind.map(|kind| Label::new(span, kind.map(str::to_owned))));
            text.extend([word, gap]);
        }
        Document { text, labels: Some(labels), ..Document::default() }
    })
}

/// Each label's place and length in characters that are not white space, which CoNLL changes.
fn unspaced(document: &Document) -> Vec<(usize, usize, Option<String>)> {
    let count = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
    let place = |label: &Label<String>| {
        (
            count(&document.text[..label.span.start as usize]),
            count(label.span.of(&document.text)),
            label.kind.clone(),
        )
    };
    document.labels.iter().flatten().map(place).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(100) })]

    #[test]
    fn every_export_imports_again_to_the_same_spans(documents in prop::collection::vec(document(), 1..4)) {
        use LabelFormat::*;
        let file = LabelFile { documents, ..LabelFile::default() };
        for format in [Jsonl, Conll, Bilou, Doccano, Prodigy, LabelStudio, Brat] {
            let mut written = Vec::new();
            write_labels(&mut written, format, &file).unwrap();
            let back = read(&written).unwrap();
            prop_assert_eq!((back.left_out, back.repaired_spans), (Vec::new(), 0), "{:?}", format);
            if matches!(format, Conll | Bilou) {
                prop_assert_eq!(Vec::from_iter(back.documents.iter().map(unspaced)), Vec::from_iter(file.documents.iter().map(unspaced)));
            } else {
                prop_assert_eq!(&back.documents, &file.documents, "{:?}", format);
            }
        }
    }
}

#[test]
fn msm_names_are_found_in_their_text_or_reported() {
    let file = read(b"1\tPER/Ada;LOC/Paris;\tAdam met Ada in Paris\n2\tORG/Acme;\tNothing here\n")
        .unwrap();
    assert_eq!(
        unspaced(&file.documents[0]),
        [(7, 3, Some("PER".into())), (12, 5, Some("LOC".into()))]
    );
    assert_eq!(file.left_out, ["Line 2: “Acme” is not in its text"]);
}

#[test]
fn offsets_and_rows_may_have_been_through_a_spreadsheet() {
    for file in [
        r#"{"text": "In Paris", "label": [[3.0, 8.0, "LOC"]]}"#,
        r#"{"text": "In Paris", "label": [["3", "8", "LOC"]]}"#,
        "\t\t\n\"1\"\t\"LOC/Paris;\"\t\"In Paris\"\t\n  \n",
    ] {
        assert_eq!(
            unspaced(&read(file.as_bytes()).unwrap().documents[0]),
            [(2, 5, Some("LOC".into()))],
            "{file}"
        );
    }
}
