//! What the judge sees of a form and its spellings. Training reads the same values through the
//! `judge_inputs` example, so a change here needs new weights.

use std::cmp::Reverse;

use twiner_knowledge::Pack;
use twiner_text::{Casing, Evidence, Support};

use super::{
    input::{Input, down, free, up},
    lexicon::Entry,
    witness::{Setting, Witness},
};

/// A rough number of words in a post, to compare a phrase's frequency with the pack's.
const WORDS_PER_POST: f32 = 18.0;
/// A plain spelling describes a form better than a hashtag with this many times its contexts.
const PLAIN_WEIGHT: u64 = 30;
/// A phrase that is 10 to this power times commoner than in the pack is as unusual as any.
const MOST_EXCESS: f32 = 3.0;
/// Each share is taken as if this many more contexts had none of it.
const IMAGINED_CONTEXTS: f32 = 2.0;
/// Shares of a manner's contexts.
const NEARLY_ALL: f32 = 0.85;
const SELDOM: f32 = 0.3;
/// Past this many, a count says nothing new.
const PLENTY: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Lower,
    /// Some words have a capital and its first or last has none: "Fox co".
    Ragged,
    Capitalised,
    Upper,
    Hashtag,
}

impl Style {
    fn of(typed: &str) -> Self {
        if typed.starts_with(['#', '＃']) && !typed.contains(' ') {
            return Self::Hashtag;
        }
        let ends = [typed.split(' ').next(), typed.rsplit(' ').next()];
        match Casing::of(typed) {
            Casing::Lower | Casing::Caseless => Self::Lower,
            Casing::Upper => Self::Upper,
            _ if ends.iter().flatten().any(|end| Casing::of(end) == Casing::Lower) => Self::Ragged,
            _ => Self::Capitalised,
        }
    }
}

/// What sets some spellings of a form apart from the others.
#[derive(Clone, Copy, PartialEq)]
struct Looks {
    style: Style,
    holds_hashtag: bool,
    has_article: bool,
    has_space: bool,
}

impl Looks {
    fn of(typed: &str) -> Self {
        let style = Style::of(typed);
        Self {
            style,
            holds_hashtag: style != Style::Hashtag && typed.contains('#'),
            has_article: typed.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the ")),
            has_space: typed.contains(' '),
        }
    }
}

/// The spellings of a form that look alike, and so share one verdict: all its hashtags, say.
pub struct Manner {
    /// The inputs that tell it from the form's other manners.
    pub inputs: [Input; 16],
    /// The tagger took nearly all its contexts, and it has capitals: those were no slips.
    pub is_plainly_name: bool,
    /// It is a common word in lower case that the tagger seldom took: "turkey" beside "Turkey".
    pub is_plainly_word: bool,
    /// Its spellings are single hashtags.
    pub is_hashtag: bool,
}

impl Manner {
    fn new(looks: Looks, evidence: &Evidence, all: &Evidence, is_common_word: bool) -> Self {
        let inputs = [
            free(looks.style == Style::Lower),
            free(looks.style == Style::Ragged),
            free(looks.style == Style::Capitalised),
            free(looks.style == Style::Upper),
            free(looks.style == Style::Hashtag),
            free(looks.holds_hashtag),
            free(looks.has_article),
            free(looks.has_space),
            free(evidence.contexts as f32 / all.contexts.max(1) as f32),
            up(share(evidence.tagged, evidence.contexts)),
            up(share(evidence.nearly_tagged, evidence.contexts)),
            down(share(evidence.after_determiner, evidence.contexts)),
            down(share(evidence.joined, evidence.contexts)),
            down(share(evidence.after_the, evidence.contexts) - share(all.after_the, all.contexts)),
            up(share(evidence.as_subject, evidence.contexts)),
            free(share(evidence.mid_sentence, evidence.contexts)),
        ];
        let is_plainly_name = matches!(looks.style, Style::Capitalised | Style::Upper)
            && share(evidence.tagged, evidence.contexts) >= NEARLY_ALL;
        let is_plainly_word = is_common_word
            && looks.style == Style::Lower
            && share(evidence.tagged, evidence.contexts) < SELDOM;
        Self { inputs, is_plainly_name, is_plainly_word, is_hashtag: looks.style == Style::Hashtag }
    }

    /// Which of the last inputs is 1 for a use with this support. Hashtags have one of their own,
    /// since counting a hashtag in only some of its posts would misrank it.
    pub fn slot(&self, support: Support) -> usize {
        let is_whole = !matches!(support, Support::Inside | Support::Around);
        if self.is_hashtag && is_whole { Support::ALL.len() } else { support as usize }
    }
}

/// All that the judge sees of one form.
pub struct Inputs {
    /// Those that its manners share.
    pub of_form: Vec<Input>,
    /// In order of their first spelling.
    pub manners: Vec<Manner>,
    /// For each spelling, an index into `manners`.
    pub manner_of_spellings: Vec<usize>,
    /// It is of a kind that no evidence can tell from a name, and that no ranking wants.
    pub is_never_name: bool,
    /// The share of all its contexts that the tagger took.
    pub tagged_share: f32,
}

impl Inputs {
    /// For the spellings of one form.
    pub fn new(spellings: &[Witness], setting: Setting, pack: &Pack) -> Self {
        let mut groups: Vec<(Looks, Evidence)> = Vec::new();
        let mut manner_of_spellings = Vec::with_capacity(spellings.len());
        for spelling in spellings {
            let looks = Looks::of(spelling.typed);
            let place = groups.iter().position(|(own, _)| *own == looks).unwrap_or(groups.len());
            if place == groups.len() {
                groups.push((looks, Evidence::default()));
            }
            groups[place].1.add(spelling.evidence);
            manner_of_spellings.push(place);
        }
        let all: Evidence = groups.iter().map(|(_, evidence)| evidence).sum();
        let entry = Entry::of(best_spelling(spellings).unwrap_or_default(), pack);
        let frequency = all.contexts as f32 / (setting.posts.max(1) as f32 * WORDS_PER_POST);

        let mut of_form = entry.inputs();
        let excess = frequency.log10() - entry.log10_probability();
        of_form.push(up((excess / MOST_EXCESS).clamp(0.0, 1.0)));
        of_form.push(up(setting.lower_case_names.sqrt()));
        describe_uses(spellings, &groups, &mut of_form);
        let mut manners = Vec::with_capacity(groups.len());
        for (looks, evidence) in &groups {
            manners.push(Manner::new(*looks, evidence, &all, entry.is_common_word()));
        }
        let tagged_share = share(all.tagged, all.contexts);
        let is_never_name = entry.is_never_name();
        Self { of_form, manners, manner_of_spellings, is_never_name, tagged_share }
    }
}

/// The spelling that shows a form best: the commonest, and a plain one if it can.
fn best_spelling<'a>(spellings: &[Witness<'a>]) -> Option<&'a str> {
    let best = spellings.iter().max_by_key(|spelling| {
        let weight = if Style::of(spelling.typed) == Style::Hashtag { 1 } else { PLAIN_WEIGHT };
        (weight * u64::from(spelling.evidence.contexts), Reverse(spelling.typed))
    });
    best.map(|spelling| spelling.typed)
}

fn describe_uses(spellings: &[Witness], groups: &[(Looks, Evidence)], inputs: &mut Vec<Input>) {
    let mut by_style = [Evidence::default(); Style::Hashtag as usize + 1];
    for (looks, evidence) in groups {
        by_style[looks.style as usize].add(evidence);
    }
    let all: Evidence = by_style.iter().sum();
    let plain: Evidence = by_style[..Style::Hashtag as usize].iter().sum();
    let with_inner_capital = spellings.iter().filter(|spelling| has_inner_capital(spelling.typed));
    let with_inner_capital: Evidence = with_inner_capital.map(|spelling| spelling.evidence).sum();
    let [lower, _, capitalised, upper, hashtags] = &by_style;
    inputs.extend([
        up(amount(plain.tagged)),
        free(all.contexts as f32 / all.uses.max(1) as f32),
        up(share(all.with_account, all.contexts)),
        free(share(all.starts_name, all.starts_name + all.uses)),
        up(share(with_inner_capital.contexts, plain.contexts)),
        up(share(plain.tagged, plain.contexts)),
        up(share(plain.nearly_tagged, plain.contexts)),
        up(share(plain.mid_sentence - lower.mid_sentence, plain.contexts)),
        free(share(plain.after_the, plain.contexts)),
        down(share(plain.after_determiner, plain.contexts)),
        up(share(plain.as_subject, plain.contexts)),
        down(share(plain.joined, plain.contexts)),
        down(share(lower.mid_sentence, plain.mid_sentence)),
        up(share(capitalised.mid_sentence, plain.mid_sentence)),
        free(share(upper.mid_sentence, plain.mid_sentence)),
        free(hashtags.contexts as f32 / all.contexts.max(1) as f32),
        up(share(hashtags.mid_sentence, hashtags.contexts)),
        up(share(hashtags.as_subject, hashtags.contexts)),
        up(share(hashtags.nearly_tagged, hashtags.contexts)),
        up(share(all.tagged, all.contexts)),
    ]);
    for evidence in [lower, capitalised, upper, hashtags] {
        inputs.push(up(share(evidence.tagged, evidence.contexts)));
    }
}

/// As in "iPhone" and "McCain". In a hashtag it only marks a new word.
fn has_inner_capital(typed: &str) -> bool {
    !typed.contains('#') && typed.split([' ', '-']).any(|word| Casing::of(word) == Casing::Mixed)
}

/// A count on a scale from 0 to 1.
fn amount(count: u32) -> f32 {
    (count as f32).min(PLENTY).ln_1p() / PLENTY.ln_1p()
}

/// A share that shrinks toward 0 where there is little to go by.
fn share(part: u32, whole: u32) -> f32 {
    part as f32 / (whole as f32 + IMAGINED_CONTEXTS)
}
