//! The merges particular to people's names.

use std::sync::LazyLock;

use foldhash::HashMap;
use twiner_knowledge::Key;
use twiner_text::EntityType;

use super::aliases::{FEWEST_USES, Groups, Written};
use crate::lists::{Listed, listed};

/// The share of its surname's full names that one person must have to take the bare surname.
const DOMINANT_SHARE: f64 = 0.9;
/// A full name this many times rarer than the surname is probably some other bearer of it.
const RAREST_FULL_NAME: u32 = 12;

impl Groups<'_> {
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
                        .names
                        .find(surname)
                        .filter(|_| !["mrs", "ms", "miss"].contains(&&*name.words[0]));
                    let ids: Vec<_> = bare.into_iter().chain([name.id]).collect();
                    self.merge_into_first(&ids, |groups, _, bare| groups.may_be_person(bare));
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
            self.merge_into_first(&ids, |groups, a, b| {
                has_one_middle && groups.name(a).shares_days_with(groups.name(b))
            });
        }
    }

    /// A bare surname joins the full name that clearly dominates it. A bare first name is only suggested.
    pub(super) fn merge_surnames(&mut self) {
        let written = self.written.clone();
        let (mut by_last, mut by_first) =
            (HashMap::<_, Vec<&Written>>::default(), HashMap::<_, Vec<u32>>::default());
        for name in self.people(&written) {
            if let [first, .., last] = without_honorifics(&name.words) {
                by_last.entry(last).or_default().push(name);
                by_first.entry(first).or_default().push(name.id);
            }
        }
        for short in written.iter().filter(|name| name.words.len() == 1) {
            if !self.may_be_person(short.id) || self.head(short.id) != short.id {
                continue;
            }
            let bearers = by_last.get(&short.words[0]).map_or(&[][..], Vec::as_slice);
            let namesakes = by_first.get(&short.words[0]).map_or(&[][..], Vec::as_slice);
            let ids: Vec<_> =
                bearers.iter().map(|name| name.id).chain(namesakes.iter().copied()).collect();
            let Some((full, share)) =
                self.likeliest(&ids).filter(|&(full, _)| self.group_uses(full) >= FEWEST_USES)
            else {
                continue;
            };
            let mut forms = bearers.iter().filter(|name| self.head(name.id) == full).peekable();
            let is_surname = forms.peek().is_some();
            let is_sent_there =
                short.is_redirect && forms.any(|name| name.article == short.article);
            let is_typed = self.name(full).votes.winner().is_some();
            let dominates = if short.is_redirect {
                is_sent_there && share > 0.5
            } else {
                is_typed
                    && share >= DOMINANT_SHARE
                    && RAREST_FULL_NAME * self.group_uses(full) >= self.group_uses(short.id)
            };
            if is_surname && dominates && self.name(short.id).shares_days_with(self.name(full)) {
                self.merge(short.id, full);
            } else if share > 0.5 && (is_typed || is_surname) {
                self.doubts.insert(short.id, full);
            }
        }
    }

    fn people<'w, 't>(&self, written: &'w [Written<'t>]) -> Vec<&'w Written<'t>> {
        written.iter().filter(|name| self.may_be_person(name.id)).collect()
    }

    fn may_be_person(&self, id: u32) -> bool {
        self.name(id).votes.winner().is_none_or(|winner| winner == EntityType::Per)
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
