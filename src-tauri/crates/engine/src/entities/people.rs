//! The merges particular to people's names.

use std::sync::LazyLock;

use foldhash::HashMap;
use twiner_knowledge::Key;
use twiner_text::EntityType;

use super::merging::{FEWEST_USES, Merger, Written};
use crate::{
    index::FormId,
    lists::{Listed, listed},
};

/// The share of its surname's full names that one person must have to take the bare surname.
const DOMINANT_SHARE: f64 = 0.9;
/// A full name this many times rarer than the surname is probably some other bearer of it.
const RAREST_FULL_NAME: u32 = 12;
const RAREST_WIKIPEDIA_NAME: u32 = 30;

impl Merger<'_> {
    /// Mike Brown and Michael Brown; Donald J. Trump and Donald Trump; President Obama and Obama.
    pub(super) fn merge_forms_of_full_names(&mut self) {
        let written = self.written.clone();
        let mut by_form = HashMap::<_, Vec<(&Written, &[String])>>::default();
        for name in self.people(&written) {
            match without_honorifics(&name.words) {
                [first, middle @ .., last] if middle.iter().all(|word| word.len() == 1) => {
                    by_form.entry((formal(first), last)).or_default().push((name, middle));
                }
                [surname] if name.words.len() > 1 => {
                    // Mr. and Mrs. Obama are two people, whichever of them "Obama" is.
                    let bare = self
                        .find(surname)
                        .filter(|_| !["mrs", "ms", "miss"].contains(&&*name.words[0]));
                    let ids: Vec<_> = bare.into_iter().chain([name.id]).collect();
                    self.merge_into_first(&ids, |merger, _, bare| merger.may_be_person(bare));
                }
                _ => {}
            }
        }
        for forms in by_form.into_values().filter(|forms| forms.len() > 1) {
            let mut middles =
                forms.iter().map(|(_, middle)| middle).filter(|middle| !middle.is_empty());
            let first_middle = middles.next();
            let has_one_middle = middles.all(|middle| Some(middle) == first_middle);
            let ids: Vec<_> = forms.iter().map(|(name, _)| name.id).collect();
            self.merge_into_first(&ids, |merger, a, b| {
                has_one_middle && merger.forms.share_days(a, b)
            });
        }
    }

    /// A bare surname joins the full name that clearly dominates it. A bare first name is only suggested.
    pub(super) fn merge_surnames(&mut self) {
        let written = self.written.clone();
        let (mut by_last, mut by_first) =
            (HashMap::<_, Vec<&Written>>::default(), HashMap::<_, Vec<&Written>>::default());
        // What is seen once or twice and unknown to Wikipedia is mostly a slip of the tagger.
        for name in self
            .people(&written)
            .into_iter()
            .filter(|name| name.article.is_some() || self.group_uses(name.id) >= FEWEST_USES)
        {
            if let [first, .., last] = without_honorifics(&name.words) {
                by_last.entry(last).or_default().push(name);
                by_first.entry(first).or_default().push(name);
            }
        }
        by_last.values().for_each(|bearers| self.merge_misspelt_first_names(bearers));
        for short in self.people(&written).into_iter().filter(|name| name.words.len() == 1) {
            let [bearers, namesakes] = [&by_last, &by_first]
                .map(|names| names.get(&short.words[0]).map_or(&[][..], Vec::as_slice));
            // A surname is followed by all sorts of words, so only a known person shows it to be a first name.
            let namesakes =
                namesakes.iter().filter(|name| bearers.is_empty() || name.article.is_some());
            // Nor is "Lennon McCartney" a McCartney.
            let is_pair = |name: &&&Written| {
                name.article.is_none()
                    && by_last.get(&name.words[0]).is_some_and(|others| others[0].article.is_some())
            };
            let ids: Vec<_> = bearers
                .iter()
                .filter(|name| !is_pair(name))
                .chain(namesakes)
                .map(|name| name.id)
                .collect();
            let Some((full, share)) = self.likeliest(&ids).filter(|&(full, _)| {
                self.group_uses(full) >= FEWEST_USES && self.head(short.id) == short.id
            }) else {
                continue;
            };
            let forms: Vec<_> = bearers.iter().filter(|name| self.head(name.id) == full).collect();
            let is_typed = self.form(full).votes.winner().is_some();
            let dominates = if short.is_redirect {
                share > 0.5 && forms.iter().any(|name| name.article == short.article)
            } else {
                let rarest = if forms.iter().any(|name| name.article.is_some()) {
                    RAREST_WIKIPEDIA_NAME
                } else {
                    RAREST_FULL_NAME
                };
                is_typed
                    && share >= DOMINANT_SHARE
                    && rarest * self.group_uses(full) >= self.group_uses(short.id)
            };
            // Wikipedia gives the surname to someone else, and this bearer is too rare to claim it.
            let is_anothers = short.is_redirect
                && forms.iter().all(|name| name.article != short.article)
                && RAREST_FULL_NAME * self.group_uses(full) < self.group_uses(short.id);
            if !forms.is_empty() && dominates && self.forms.share_days(short.id, full) {
                self.merge(short.id, full);
            } else if share > 0.5 && (is_typed || !forms.is_empty()) && !is_anothers {
                self.doubts.insert(short.id, full);
            }
        }
    }

    /// Connor and Conor, before one surname: they differ only in a doubled letter.
    fn merge_misspelt_first_names(&mut self, bearers: &[&Written]) {
        let undoubled = |name: &Written| {
            let mut letters: Vec<_> = name.words.concat().chars().collect();
            letters.dedup();
            letters
        };
        let Some((commonest, others)) = bearers.split_first() else { return };
        for other in others.iter().filter(|other| undoubled(other) == undoubled(commonest)) {
            self.merge_into_first(&[commonest.id, other.id], |merger, a, b| {
                merger.forms.share_days(a, b)
            });
        }
    }

    fn people<'w, 't>(&self, written: &'w [Written<'t>]) -> Vec<&'w Written<'t>> {
        written.iter().filter(|name| self.may_be_person(name.id)).collect()
    }

    fn may_be_person(&self, id: FormId) -> bool {
        self.form(id).votes.winner().is_none_or(|winner| winner == EntityType::Per)
    }
}

fn without_honorifics(words: &[String]) -> &[String] {
    &words[words
        .iter()
        .take_while(|word| listed(Key::word(word)) == Some(Listed::Honorific))
        .count()..]
}

fn formal(first_name: &str) -> &str {
    static FORMAL: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = include_str!("../../lists/nicknames.txt")
            .lines()
            .filter_map(|line| line.split_once(' '));
        lines
            .flat_map(|(formal, short)| short.split(' ').map(move |short| (short, formal)))
            .collect()
    });
    FORMAL.get(first_name).unwrap_or(&first_name)
}
