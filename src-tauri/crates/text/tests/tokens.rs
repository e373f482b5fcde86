use proptest::{prelude::*, test_runner::RngSeed};
use twiner_text::{Casing, CharCursor, TokenKind, TokenKind::*, fold, tokenize};

fn pieces(text: &str) -> Vec<&str> {
    tokenize(text).map(|token| token.span.of(text)).collect()
}

#[test]
fn splits_where_people_would() {
    for (text, expected) in [
        ("St. Louis isn't in the U.S.!", "St.|Louis|isn't|in|the|U.S.|!"),
        ("Obama's aide, O’Brien’s boss", "Obama|'s|aide|,|O’Brien|’s|boss"),
        ("John F. Kennedy. So do I. Bye...", "John|F.|Kennedy|.|So|do|I|.|Bye|..."),
        ("AT&T and AT&amp;T &amp; Ke$ha", "AT&T|and|AT&amp;T|&amp;|Ke$ha"),
        ("see (https://t.co/a_b?c=1).", "see|(|https://t.co/a_b?c=1|)|."),
        ("lookhttp://t.co/x…", "look|http://t.co/x…"),
        ("Amazon.com, bit.ly/x and/or a@b.org", "Amazon.com|,|bit.ly/x|and|/|or|a@b.org"),
        (".@a_b: #One#Two #1 $5", ".|@a_b|:|#One|#Two|#|1|$|5"),
        ("1,000.5 49ers 10:30 Jay-Z", "1,000.5|49ers|10:30|Jay|-|Z"),
        ("go👨‍👩‍👧🇫🇷🇩🇪👍🏽now", "go|👨‍👩‍👧|🇫🇷|🇩🇪|👍🏽|now"),
        ("東京でSony #東京", "東|京|で|Sony|#東京"),
        ("Москва, भारत; می‌خواهم", "Москва|,|भारत|;|می‌خواهم"),
        ("cafe\u{301}\r\n\u{200f}ok", "cafe\u{301}|ok"),
    ] {
        assert_eq!(pieces(text).join("|"), expected);
    }
}

#[test]
fn tells_kinds_apart() {
    let kinds: &[(TokenKind, &[&str])] = &[
        (Word, &["U.S.", "St.", "2nd", "Zoë", "東"]),
        (Number, &["7", "3.14"]),
        (Hashtag, &["#Ferguson", "＃東京", "#ge2011"]),
        (Cashtag, &["$AMZN", "$BRK.B"]),
        (Handle, &["@a_1", "@ann.bsky.social", "@ann@host.social"]),
        (Link, &["HTTP://T.CO/X", "www.example.org", "pic.twitter.com/x"]),
        (Emoji, &["❤️", "1️⃣", "#️⃣", ":-)", "<3", ":D"]),
        (Punctuation, &["!!!", "&amp;", "—"]),
    ];
    for (kind, texts) in kinds {
        for text in *texts {
            assert_eq!(
                tokenize(text).map(|token| token.kind).collect::<Vec<_>>(),
                [*kind],
                "{text}"
            );
        }
    }
    assert_eq!(tokenize("Ann 's").last().unwrap().kind, Possessive);
}

#[test]
fn folds_spellings_of_a_word_together() {
    for (typed, plain) in [
        ("Beyoncé", "beyonce"),
        ("𝐏𝐚𝐫𝐢𝐬", "paris"),
        ("St.", "st"),
        ("U.S.", "u.s"),
        ("O’Brien", "o'brien"),
        ("AT&amp;T", "at&t"),
        ("ΟΔΟΣ", "οδός"),
        ("İzmir", "izmir"),
    ] {
        assert_eq!(fold(typed), fold(plain));
    }
    assert_ne!(fold("कल"), fold("काल"));
}

#[test]
fn reads_casing() {
    use Casing::*;
    let words = ["42", "paris", "Paris", "I", "NATO", "iPhone", "McCain"];
    assert_eq!(words.map(Casing::of), [Caseless, Lower, Title, Title, Upper, Mixed, Mixed]);
}

fn posts() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "[aAsSU1._@#$&'’:;/ -]",
        2 => "http://|www\\.|&amp;|\\.com|St|\u{301}|\u{200d}|\u{fe0f}|\u{20e3}|🇫|👩|東|\n",
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tokens_are_in_order_and_lose_nothing_visible(text in posts()) {
        let mut end = 0;
        let mut skipped = String::new();
        for token in tokenize(&text) {
            prop_assert!(!token.span.of(&text).is_empty());
            skipped += &text[end..token.span.start as usize];
            end = token.span.end as usize;
        }
        skipped += &text[end..];
        prop_assert!(fold(&skipped).chars().all(|c| c.is_whitespace() || c.is_control()));
    }

    #[test]
    fn code_point_spans_hold_the_same_text_in_any_order(text in posts()) {
        let chars: Vec<char> = text.chars().collect();
        let tokens: Vec<_> = tokenize(&text).collect();
        let mut cursor = CharCursor::new(&text);
        for token in tokens.iter().chain(tokens.iter().rev()) {
            let span = cursor.convert(token.span);
            let held: String = chars[span.start as usize..span.end as usize].iter().collect();
            prop_assert_eq!(held, token.span.of(&text));
            prop_assert_eq!(span.in_bytes(&text), Some(token.span));
        }
    }
}

#[test]
fn prose_is_cut_at_the_ends_of_sentences_only() {
    let text = "Mr. Venn left St. Louis at 3.15 p.m. today. “Why?” she asked. “Go.” He went!\n東京です。はい";
    assert_eq!(
        twiner_text::sentences(text).collect::<Vec<_>>().join("|"),
        "Mr. Venn left St. Louis at 3.15 p.m. today.|“Why?” she asked.|“Go.”|He went!|東京です。|はい"
    );
}
