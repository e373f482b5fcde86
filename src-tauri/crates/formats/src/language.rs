//! Settles a post's language. The file's mark is a hint, and a doubtful post counts as English.

use std::sync::LazyLock;

use foldhash::HashSet;
use twiner_text::{TokenKind, tokenize};

/// Words that other languages hardly use. They spare most posts the slower detector.
const ENGLISH: &str = "about after again all and any are at back be been best but by can can't could day \
    did don't down even ever for from get go going good got great had has have her here him his how i'm \
    if into is it it's its just know like love make more much my need never new next not now of off on \
    one only our out over people really said says see she should some still than thank thanks that the \
    their them then there these they think this time to today too up very want was we well were what \
    when where who why will with would year you your";
/// With fewer words, only a script or a mark that agrees can show another language.
const FEWEST_WORDS: usize = 6;

/// The post's language, and whether that is clearly not English.
pub fn settle(text: &str, mark: Option<&str>) -> (Option<String>, bool) {
    let mark = mark.and_then(code);
    let is_marked_foreign = mark.as_deref().is_some_and(|mark| mark != "en");
    let english = english_words(text).take(3).count();
    if english == 3 || (english > 0 && !is_marked_foreign && text.is_ascii()) {
        return (Some(mark.filter(|_| english < 3).unwrap_or_else(|| "en".into())), false);
    }
    let words = tokenize(text).filter(|token| token.kind == TokenKind::Word);
    let words: Vec<_> = words.map(|token| token.span.of(text)).collect();
    let latin = words.iter().filter(|word| word.chars().any(|c| c.is_ascii_alphabetic())).count();
    let is_other_script = 2 * latin < words.len();
    let has_accents =
        words.iter().any(|word| word.chars().any(|c| c.is_alphabetic() && !c.is_ascii()));
    // Headlines and lists of names have no small words either, and the detector misreads them.
    let plain_words = words.iter().filter(|word| word.starts_with(char::is_lowercase)).count();
    let may_be_foreign = is_other_script
        || (is_marked_foreign && words.len() > 2)
        || (english < 2
            && words.len() >= FEWEST_WORDS
            && (has_accents || plain_words >= FEWEST_WORDS));
    let detected = if may_be_foreign { whatlang::detect(&words.join(" ")) } else { None };
    let Some(detected) = detected.filter(|detected| detected.lang() != whatlang::Lang::Eng) else {
        return (mark, false);
    };
    let found = code(detected.lang().code());
    if is_marked_foreign {
        let is_clear =
            is_other_script || found == mark || (english == 0 && words.len() >= FEWEST_WORDS);
        (mark, is_clear || detected.is_reliable())
    } else if is_other_script || detected.is_reliable() {
        (found, true)
    } else {
        (mark, false)
    }
}

fn english_words(text: &str) -> impl Iterator<Item = &str> {
    /// A short word's bytes in lower case, as one number.
    fn packed(word: &str) -> Option<u64> {
        (word.len() <= 8).then(|| {
            word.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte.to_ascii_lowercase()))
        })
    }
    static KNOWN: LazyLock<HashSet<u64>> =
        LazyLock::new(|| ENGLISH.split(' ').filter_map(packed).collect());
    let words =
        text.split_ascii_whitespace().map(|word| word.trim_matches([',', '.', '!', '?', ':', '"']));
    words.filter(|word| packed(word).is_some_and(|word| KNOWN.contains(&word)))
}

/// The shortest ISO 639 code for a mark. Twitter's marks for "no language" give `None`.
fn code(mark: &str) -> Option<String> {
    let mark = mark.split(['-', '_']).next()?.trim().to_lowercase();
    let code = match mark.as_str() {
        "english" => "en",
        "in" => "id",
        "iw" => "he",
        "cmn" => "zh",
        "pes" => "fa",
        "und" | "zxx" => return None,
        two if two.len() == 2 => isolang::Language::from_639_1(two)?.to_639_1()?,
        three => isolang::Language::from_639_3(three)?.to_639_1().unwrap_or(three),
    };
    Some(code.to_owned())
}
