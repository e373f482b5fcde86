//! The automatic merges. A wrong merge is worse than a missed one, so a doubtful one is only suggested.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::{Key, Pack};
use twiner_text::{Casing, EntityType, fold};

use super::{
    forms::Forms,
    merging::{FEWEST_USES, Merger, Written},
};
use crate::{
    index::{FormId, Index},
    lists::{Listed, listed},
};

/// Each account that spells a name, with that name.
pub fn accounts_that_spell_names(
    index: &Index,
    forms: &Forms,
    pack: &Pack,
) -> HashMap<FormId, FormId> {
    let all = (0..forms.list.len()).into_par_iter().map(FormId::new);
    all.filter_map(|id| Some((id, name_spelled_by(id, index, forms, pack)?))).collect()
}

fn name_spelled_by(account: FormId, index: &Index, forms: &Forms, pack: &Pack) -> Option<FormId> {
    let handle = index.vocabulary.text(forms.list[account].head).strip_prefix('@')?;
    let name = forms.find(index, handle)?;
    let typed = index.vocabulary.text(forms.list[name].head);
    // A handle is now and then typed without its @, or as a hashtag. That makes it no name.
    let is_stray = !typed.contains(' ')
        && !Key::phrase(typed).is_some_and(|key| pack.is_title(key))
        && 10 * forms.list[name].uses() < forms.list[account].uses();
    (!typed.starts_with(['#', '@', '$']) && !is_stray).then_some(name)
}

impl Merger<'_> {
    /// TX and Texas; West TX and West Texas; Acme Inc and Acme.
    pub(super) fn merge_short_forms(&mut self) {
        let mut full_forms = HashMap::default();
        for line in include_str!("../../lists/short-forms.txt").lines() {
            let forms: Vec<_> = line.split(" | ").collect();
            full_forms.extend(forms[1..].iter().map(|short| (fold(short), forms[0])));
            let ids: Vec<_> = forms.iter().filter_map(|form| self.find(form)).collect();
            self.merge_into_first(&ids, |merger, short, full| {
                // Beside a full form that is hardly used, letters may stand for something else.
                let is_usual =
                    ids.len() > 2 || merger.form(short).uses() < 10 * merger.form(full).uses();
                merger.types_agree(short, full)
                    && (is_usual || merger.forms.share_days(short, full))
            });
        }
        for name in self.written.clone().iter().filter(|name| name.words.len() > 1) {
            let is_company = name
                .words
                .last()
                .is_some_and(|last| ["inc", "corp", "ltd", "llc", "plc"].contains(&last.as_str()));
            let words = &name.words[..name.words.len() - usize::from(is_company)];
            if is_company || words.iter().any(|word| full_forms.contains_key(word)) {
                let full: String = words
                    .iter()
                    .map(|word| full_forms.get(word).copied().unwrap_or(word))
                    .collect();
                let ids: Vec<_> = self.find(&full).into_iter().chain([name.id]).collect();
                self.merge_into_first(&ids, |merger, a, b| merger.types_agree(a, b));
            }
        }
    }

    /// Fox and Fox News may be one, or may not. Places are left out: Kansas is not Kansas City.
    pub(super) fn doubt_parts_of_names(&mut self) {
        let written = self.written.clone();
        let kind = |merger: &Self, name: &Written| {
            merger
                .form(name.id)
                .votes
                .winner()
                .filter(|kind| matches!(kind, EntityType::Org | EntityType::Misc))
        };
        let mut by_word = HashMap::<_, Vec<FormId>>::default();
        for name in written.iter() {
            if let ([first, last], Some(kind)) = (name.words.as_slice(), kind(self, name)) {
                by_word
                    .entry((if kind == EntityType::Org { first } else { last }, kind))
                    .or_default()
                    .push(name.id);
            }
        }
        for short in written.iter().filter(|name| name.words.len() == 1) {
            let longs = kind(self, short).and_then(|kind| by_word.get(&(&short.words[0], kind)));
            if let Some((long, 0.8..)) = longs.and_then(|longs| self.likeliest(longs))
                && self.group_uses(long) >= FEWEST_USES.max(self.group_uses(short.id) / 2)
            {
                self.doubts.entry(short.id).or_insert(long);
            }
        }
    }

    /// Wikipedia also sends songs to their albums and people to their bands, so the two names
    /// must look alike too.
    pub(super) fn merge_redirects(&mut self) {
        let written = self.written.clone();
        let mut by_article = HashMap::<_, Vec<&Written>>::default();
        let is_titled =
            |name: &Written| listed(Key::word(&name.words[0])) == Some(Listed::Honorific);
        for name in written.iter().filter(|name| name.words.len() > 1 && !is_titled(name)) {
            by_article.entry(name.article).or_default().extend(name.article.map(|_| name));
        }
        for mut names in by_article.into_values().filter(|names| names.len() > 1) {
            let most = self.form(names[0].id).uses();
            names.sort_by_key(|name| name.is_redirect || 4 * self.form(name.id).uses() < most);
            for name in &names[1..] {
                let looks_alike = name.words.last() == names[0].words.last();
                self.merge_into_first(&[names[0].id, name.id], |merger, a, b| {
                    looks_alike && merger.types_agree(a, b)
                });
            }
        }
    }

    /// NYPD and New York Police Department.
    pub(super) fn merge_initials(&mut self) {
        let written = self.written.clone();
        let mut by_initials = HashMap::<String, Vec<FormId>>::default();
        let mut established = foldhash::HashSet::default();
        for name in written.iter().filter(|name| name.words.len() > 1) {
            let is_small = |word: &&String| listed(Key::word(word)) == Some(Listed::StopWord);
            let initials = |words: &mut dyn Iterator<Item = &String>| {
                words.filter_map(|word| word.chars().next()).collect()
            };
            let mut forms: Vec<String> = vec![
                initials(&mut name.words.iter()),
                initials(&mut name.words.iter().filter(|word| !is_small(word))),
            ];
            forms.dedup();
            // The pack has no titles of more than three words.
            established.extend((name.article.is_some() || name.words.len() > 3).then_some(name.id));
            forms.into_iter().for_each(|form| by_initials.entry(form).or_default().push(name.id));
        }
        for short in written
            .iter()
            .filter(|name| name.words.len() == 1 && Casing::of(name.typed) == Casing::Upper)
        {
            let letters = short.words[0].replace('.', "");
            let Some(longs) = by_initials
                .get(&letters)
                .filter(|_| self.group_uses(short.id) == self.form(short.id).uses())
            else {
                continue;
            };
            let longs: Vec<_> =
                longs.iter().copied().filter(|&long| self.types_agree(long, short.id)).collect();
            let Some((long, share)) = self.likeliest(&longs) else { continue };
            let (short_name, long_name) = (self.form(short.id), self.form(long));
            if letters.len() < 3 || !self.forms.share_days(short.id, long) {
                continue;
            }
            let is_person = long_name.votes.winner() == Some(EntityType::Per);
            let rarest = if established.contains(&long) { 50 } else { 3 };
            if share >= 0.9
                && long_name.uses() >= FEWEST_USES
                && rarest * long_name.uses() >= short_name.uses()
            {
                let keeps_long = is_person || long_name.uses() >= short_name.uses();
                if keeps_long { self.merge(short.id, long) } else { self.merge(long, short.id) }
            } else if share >= 0.5 && established.contains(&long) {
                self.doubts.insert(long, short.id);
            }
        }
    }
}
