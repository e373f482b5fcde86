use proptest::{prelude::*, test_runner::RngSeed};
use twiner_knowledge::{Key, Pack, PackBuilder, PackError};

fn key(phrase: &str) -> Key {
    Key::phrase(phrase).unwrap()
}

fn finished(builder: PackBuilder) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    builder.finish(None, &mut bytes).unwrap();
    bytes.into_inner()
}

fn small_pack() -> Vec<u8> {
    let mut builder = PackBuilder::new(&std::env::temp_dir());
    builder.add_word("Apple", 3e-5f64.log10(), 70_000).unwrap();
    builder.add_word("apple", 1e-5f64.log10(), 0).unwrap();
    builder.add_common_noun("apple");
    builder.add_ngram("apple pie", -6.0).unwrap();
    builder.add_title("St. Louis").unwrap();
    builder.add_redirect("saint louis", "st. louis").unwrap();
    builder.add_anchor(key("apple pie"), 1, 5).unwrap();
    finished(builder)
}

#[test]
fn gives_back_what_was_added() {
    let pack = Pack::from_bytes(small_pack()).unwrap();
    let apple = pack.word(key("APPLE")).unwrap();
    assert!((apple.log10_probability - 4e-5f64.log10()).abs() <= 0.02);
    assert!((apple.capitalised - 0.75).abs() < 0.002 && apple.is_common_noun);
    assert_eq!((pack.cluster("Apple"), pack.cluster("apple")), (Some(70_000), None));
    assert_eq!((pack.ngram(key("apple pie")), pack.ngram(key("pie apple"))), (Some(-6.0), None));
    assert!(pack.is_title(key("st louis")) && !pack.is_title(key("louis")));
    assert_eq!(pack.article(key("Saint Louis")).unwrap(), pack.article(key("St Louis")).unwrap());
    assert_eq!(pack.anchor_probability(key("apple pie")), 0.2);
}

#[test]
fn the_built_in_pack_is_whole_and_knows_english() {
    let file = std::fs::read("../../../assets/english.pack").unwrap();
    let pack = Pack::built_in();
    assert_eq!(Pack::from_bytes(file).unwrap().checksum(), pack.checksum());
    let capitalised = |word| pack.word(key(word)).unwrap().capitalised;
    assert!(capitalised("paris") > 0.8 && capitalised("table") < 0.2);
    assert!(pack.is_title(key("Bank of America")) && pack.ngram(key("of the")).unwrap() > -3.0);
    assert!(!pack.has_anchor_probabilities());
}

#[test]
fn names_what_is_wrong_with_a_file() {
    let mut newer = small_pack();
    newer[8] += 1;
    assert_eq!(Pack::from_bytes(newer).err(), Some(PackError::OtherVersion));
    assert_eq!(Pack::from_bytes(b"id,text".to_vec()).err(), Some(PackError::NotAPack));
}

#[test]
fn refuses_every_cut_and_every_changed_byte() {
    let whole = small_pack();
    for position in 0..whole.len() {
        let mut changed = whole.clone();
        changed[position] ^= 0x81;
        assert!(Pack::from_bytes(changed).is_err());
        assert!(Pack::from_bytes(whole[..position].to_vec()).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn finds_exactly_its_titles(titles in prop::collection::vec("[a-z]{1,6}( [a-z]{1,6})?", 0..600)) {
        let mut builder = PackBuilder::new(&std::env::temp_dir());
        titles.iter().for_each(|title| builder.add_title(title).unwrap());
        let pack = Pack::from_bytes(finished(builder)).unwrap();
        for title in &titles {
            prop_assert!(pack.is_title(key(title)));
            prop_assert!(!pack.is_title(key(title).then(key("7"))));
        }
    }
}
