//! Splits a post into tokens with exact offsets. Each matcher takes the rest of the text and
//! returns the length in bytes of the token that starts it.

use unicode_segmentation::UnicodeSegmentation;

use crate::{
    chars::{continues_word, is_apostrophe, is_emoji, is_gap, is_joiner, is_unspaced, starts_word},
    span::ByteSpan,
    token::{Token, TokenKind},
};

/// Words that keep their full stop, so that it does not end a sentence or split a name.
const ABBREVIATIONS: &[&str] = &[
    "adm", "ave", "blvd", "bros", "capt", "col", "corp", "cpl", "dept", "dr", "ft", "gen", "gov",
    "inc", "jr", "lt", "ltd", "mr", "mrs", "ms", "mt", "pres", "prof", "rep", "rev", "sen", "sgt",
    "sr", "st", "vs",
];
/// `Amazon.com` is a name; with a path after it, it is a link.
const NAME_DOMAINS: &[&str] = &[".com", ".org", ".net", ".gov", ".edu"];
const HTML_ESCAPES: &[&str] = &["&amp;", "&lt;", "&gt;", "&quot;"];
/// DNS allows no longer name. The limit also keeps the look-ahead for an address linear.
const LONGEST_HOST: usize = 253;

/// Every character that is not white space or invisible lands in exactly one token.
pub fn tokenize(text: &str) -> impl Iterator<Item = Token> + '_ {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = position + run(&text[position..], is_gap);
        let (before, rest) = text.split_at(start);
        let (kind, length) = next_token(before, rest, rest.chars().next()?);
        position = start + length;
        Some(Token { span: ByteSpan::new(start, position), kind })
    })
}

fn next_token(before: &str, rest: &str, first: char) -> (TokenKind, usize) {
    if rest[first.len_utf8()..].trim_start_matches('\u{fe0f}').starts_with('\u{20e3}') {
        return (TokenKind::Emoji, grapheme(rest));
    }
    if starts_word(first) {
        return if is_unspaced(first) {
            (TokenKind::Word, grapheme(rest))
        } else {
            word_like(rest)
        };
    }
    let body = &rest[first.len_utf8()..];
    let special = match first {
        '@' | '＠' => with_sign(first, TokenKind::Handle, handle(body)),
        '#' | '＃' => with_sign(first, TokenKind::Hashtag, hashtag(body)),
        '$' => with_sign(first, TokenKind::Cashtag, cashtag(body)),
        ':' | ';' | '=' | '<' => with_sign(first, TokenKind::Emoji, emoticon(first, body)),
        '&' => prefix_among(rest, HTML_ESCAPES).map(|length| (TokenKind::Punctuation, length)),
        _ if is_apostrophe(first) && !before.is_empty() => {
            with_sign(first, TokenKind::Possessive, is_lone_s(body).then_some(1))
        }
        _ if is_emoji(first) => Some((TokenKind::Emoji, grapheme(rest))),
        _ => None,
    };
    special.unwrap_or_else(|| {
        let repeats = matches!(first, '.' | '!' | '?' | '-' | '*' | '_' | '~' | '=' | '>');
        (TokenKind::Punctuation, if repeats { run(rest, |c| c == first) } else { first.len_utf8() })
    })
}

/// The length of what a reader sees as the first character.
fn grapheme(rest: &str) -> usize {
    rest.graphemes(true).next().unwrap_or(rest).len()
}

/// The token of a sign and the `body` after it, if that matched.
fn with_sign(sign: char, kind: TokenKind, body: Option<usize>) -> Option<(TokenKind, usize)> {
    Some((kind, sign.len_utf8() + body?))
}

fn word_like(rest: &str) -> (TokenKind, usize) {
    let stem = run(rest, is_spaced_letter);
    // Most words end at a space, and need none of the checks below.
    let is_plain = rest.as_bytes().get(stem).is_none_or(|&next| next == b' ');
    if !is_plain && let Some(length) = link(rest) {
        return (TokenKind::Link, length);
    }
    if let Some(length) = number(rest) {
        return (TokenKind::Number, length);
    }
    (TokenKind::Word, if is_plain { stem } else { word(rest, stem) })
}

fn word(rest: &str, stem: usize) -> usize {
    if let Some(length) = initialism(rest) {
        return length;
    }
    let mut end = stem;
    while let Some(joint) = joint(&rest[..end], &rest[end..]) {
        end += joint + run(&rest[end + joint..], is_spaced_letter);
    }
    let (word, after) = rest.split_at(end);
    if let Some(scheme) = ["https", "http"].iter().find(|scheme| word.ends_with(*scheme))
        && after.starts_with("://")
        && word.len() > scheme.len()
    {
        return end - scheme.len();
    }
    if let Some(domain) = prefix_among(after, NAME_DOMAINS).filter(|&at| ends_word(&after[at..])) {
        return end + domain;
    }
    end + usize::from(keeps_full_stop(word, after))
}

/// The sign inside `don't`, `AT&T` or `Ke$ha`.
fn joint(word: &str, after: &str) -> Option<usize> {
    let sign = after.chars().next()?;
    let length = prefix_among(after, &["&amp;"]).unwrap_or(sign.len_utf8());
    let tail = &after[length..];
    let joins = match sign {
        '&' => word.len() <= 2 && run(tail, is_spaced_letter) == 1,
        '$' => word.ends_with(char::is_alphabetic),
        _ => is_joiner(sign) || (is_apostrophe(sign) && !is_lone_s(tail)),
    };
    (joins && tail.starts_with(|c: char| c.is_alphabetic() && is_spaced_letter(c)))
        .then_some(length)
}

fn keeps_full_stop(word: &str, after: &str) -> bool {
    let Some(tail) = after.strip_prefix('.').filter(|tail| !tail.starts_with('.')) else {
        return false;
    };
    let is_initial = matches!(word.as_bytes(), [b'A'..=b'H' | b'J'..=b'Z']);
    ABBREVIATIONS.iter().any(|short| short.eq_ignore_ascii_case(word))
        || (is_initial && tail.trim_start_matches(' ').starts_with(char::is_uppercase))
}

/// `U.S.`, `U.S`, `a.m.`
fn initialism(rest: &str) -> Option<usize> {
    let mut letters = 0;
    let mut end = 0;
    while rest[end..].starts_with(|c: char| c.is_ascii_alphabetic()) && ends_word(&rest[end + 1..])
    {
        letters += 1;
        end += 1;
        if !rest[end..].starts_with('.') {
            break;
        }
        end += 1;
    }
    (letters > 1).then_some(end)
}

/// `7`, `1,000.50`, `10:30`, but not `49ers`.
fn number(rest: &str) -> Option<usize> {
    let mut end = run(rest, is_digit);
    if end == 0 || !ends_word(&rest[end..]) {
        return None;
    }
    while rest[end..].strip_prefix(['.', ',', ':']).is_some_and(|tail| tail.starts_with(is_digit)) {
        end += 1 + run(&rest[end + 1..], is_digit);
    }
    Some(end)
}

fn link(rest: &str) -> Option<usize> {
    let start = prefix_among(rest, &["http:", "https:", "www."]).or_else(|| {
        let name = address_part(rest);
        let after = &rest[name.len()..];
        let is_path = after.starts_with('/') && is_host(name);
        let is_mail = after.strip_prefix('@').is_some_and(|host| is_host(address_part(host)));
        (is_path || is_mail).then_some(name.len() + 1)
    })?;
    let path = &rest[start..start + run(&rest[start..], is_in_link)];
    let path = path.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']);
    Some(start + path.len())
}

fn is_in_link(c: char) -> bool {
    let is_sign = c.is_ascii_graphic() && !matches!(c, '"' | '<' | '>');
    is_sign || is_spaced_letter(c) || c == '…'
}

fn is_in_address(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b".-_+".contains(byte)
}

fn address_part(rest: &str) -> &str {
    rest[..rest.bytes().take(LONGEST_HOST).take_while(is_in_address).count()].trim_end_matches('.')
}

fn is_host(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(site, domain)| {
        site.ends_with(|c: char| c.is_ascii_alphanumeric())
            && (2..=6).contains(&domain.len())
            && domain.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

/// `@name`, and the `@name.bsky.social` and `@name@host.example` of other networks.
fn handle(body: &str) -> Option<usize> {
    let name = run(body, is_spaced_letter);
    let dotted = address_part(body);
    let server = body[name..].strip_prefix('@').map(address_part).filter(|host| is_host(host));
    match server {
        _ if name == 0 => None,
        Some(host) => Some(name + 1 + host.len()),
        None if dotted.ends_with(".bsky.social") => Some(dotted.len()),
        None => Some(name),
    }
}

fn hashtag(body: &str) -> Option<usize> {
    let length = run(body, continues_word);
    body[..length].contains(char::is_alphabetic).then_some(length)
}

/// `$AMZN`, `$BRK.B`
fn cashtag(body: &str) -> Option<usize> {
    let symbol = run(body, |c| c.is_ascii_alphabetic());
    let class = body[symbol..].strip_prefix('.').is_some_and(|tail| {
        tail.starts_with(|c: char| c.is_ascii_uppercase()) && ends_word(&tail[1..])
    });
    ((1..=6).contains(&symbol) && ends_word(&body[symbol..]))
        .then_some(symbol + 2 * usize::from(class))
}

fn emoticon(eyes: char, body: &str) -> Option<usize> {
    let nose = usize::from(body.starts_with(['-', '\'']));
    let mouths: &[char] = if eyes == '<' { &['3'] } else { &[')', '(', 'D', 'P', 'p', 'O', 'o'] };
    let mouth = body[nose..].chars().next().filter(|mouth| mouths.contains(mouth))?;
    let length = nose + run(&body[nose..], |c| c == mouth);
    ends_word(&body[length..]).then_some(length)
}

fn is_lone_s(text: &str) -> bool {
    text.strip_prefix(['s', 'S']).is_some_and(ends_word)
}

fn ends_word(after: &str) -> bool {
    !after.starts_with(is_spaced_letter)
}

fn is_spaced_letter(c: char) -> bool {
    continues_word(c) && !is_unspaced(c)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The length of the first of `prefixes` that starts `text`, in any letter case.
fn prefix_among(text: &str, prefixes: &[&str]) -> Option<usize> {
    let found = prefixes.iter().find(|prefix| {
        let start = text.as_bytes().get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
    });
    found.map(|prefix| prefix.len())
}

/// The length of the start of `text` whose characters all pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}
