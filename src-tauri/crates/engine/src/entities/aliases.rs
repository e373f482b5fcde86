//! The automatic merges. A wrong merge is worse than a missed one, so a doubtful one is only suggested.

use std::{cmp::Reverse, sync::Arc};

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::{Article, Key, Pack};
use twiner_text::{Casing, EntityType, TokenKind, fold, tokenize};

use super::{
    Kind,
    names::{Name, Names, bare},
};
use crate::{
    lists::{Listed, listed},
    ranking::MentionIndex,
};

/// A long name needs this many uses to take in a shorter one.
pub(super) const FEWEST_USES: u32 = 3;

/// The names of a collection, grouped.
pub struct Aliases {
    pub(super) index: MentionIndex,
    pub(super) names: Names,
    /// For each name, the name that heads its group.
    pub(super) heads: Vec<u32>,
    /// The spellings of accounts, each with the name it spells: `@megynkelly`, Megyn Kelly.
    pub(super) accounts: Vec<(u32, u32)>,
    doubts: HashMap<u32, u32>,
}

impl Aliases {
    pub fn new(index: MentionIndex, pack: &Pack) -> Arc<Self> {
        let names = Names::new(&index);
        let mut groups = Groups::new(&index, &names, pack);
        groups.merge_short_forms();
        groups.merge_redirects();
        groups.merge_forms_of_full_names();
        groups.merge_surnames();
        groups.merge_initials();
        groups.doubt_parts_of_names();
        let heads = (0..names.list.len() as u32).map(|name| groups.head(name)).collect();
        let (doubts, accounts) = (groups.doubts, accounts_that_spell_names(&index, &names, pack));
        Arc::new(Self { index, names, heads, accounts, doubts })
    }

    /// This very spelling, or else the head of the name that it is a spelling of.
    pub(super) fn find_spelling(&self, typed: &str) -> Option<u32> {
        self.index
            .find_spelling(typed)
            .or_else(|| Some(self.names.list[self.names.find(typed)? as usize].head))
    }

    pub(super) fn doubtful_match(&self, spelling: u32) -> Option<u32> {
        let other = self.doubts.get(&self.names.of_spelling[spelling as usize])?;
        Some(self.names.list[*other as usize].head)
    }
}

fn accounts_that_spell_names(index: &MentionIndex, names: &Names, pack: &Pack) -> Vec<(u32, u32)> {
    let name_of = |account: &str| {
        let name = &names.list[names.find(account.strip_prefix('@')?)? as usize];
        let typed = &index.spellings[name.head as usize].typed;
        // A handle is now and then typed without its @, or as a hashtag. That makes it no name.
        let is_stray = !typed.contains(' ')
            && !Key::phrase(typed).is_some_and(|key| pack.is_title(key))
            && 10 * name.uses() < names.list[names.find(account)? as usize].uses();
        (!typed.starts_with(['#', '@', '$']) && !is_stray).then_some(name.head)
    };
    let spellings = index.spellings.par_iter().enumerate();
    spellings.filter_map(|(at, spelling)| Some((at as u32, name_of(&spelling.typed)?))).collect()
}

/// A name that is written out somewhere, not only as a hashtag.
pub(super) struct Written<'a> {
    pub id: u32,
    pub typed: &'a str,
    /// Folded.
    pub words: Vec<String>,
    pub article: Option<Article>,
    /// Wikipedia sends this name on to another title.
    pub is_redirect: bool,
}

pub(super) struct Groups<'a> {
    pub names: &'a Names,
    /// Commonest first.
    pub written: Arc<[Written<'a>]>,
    parents: Vec<u32>,
    /// Valid for heads.
    uses: Vec<u32>,
    pub doubts: HashMap<u32, u32>,
}

impl<'a> Groups<'a> {
    fn new(index: &'a MentionIndex, names: &'a Names, pack: &Pack) -> Self {
        let written = |(id, name): (usize, &Name)| {
            let typed = bare(&index.spellings[name.head as usize].typed);
            (name.kind == Kind::Names && !typed.starts_with('#')).then(|| {
                let words = tokenize(typed).filter(|token| token.kind != TokenKind::Punctuation);
                let key = Key::phrase(typed);
                Written {
                    id: id as u32,
                    typed,
                    words: words.map(|token| fold(token.span.of(typed))).collect(),
                    article: key.and_then(|key| pack.article(key)),
                    is_redirect: key.is_some_and(|key| pack.is_redirect(key)),
                }
            })
        };
        let mut written: Vec<_> = names.list.par_iter().enumerate().filter_map(written).collect();
        written.retain(|name| !name.words.is_empty());
        written.par_sort_unstable_by_key(|name| {
            (Reverse(names.list[name.id as usize].uses()), name.typed)
        });
        Self {
            names,
            written: written.into(),
            parents: (0..names.list.len() as u32).collect(),
            uses: names.list.iter().map(Name::uses).collect(),
            doubts: HashMap::default(),
        }
    }

    pub fn name(&self, id: u32) -> &'a Name {
        &self.names.list[id as usize]
    }

    pub fn head(&self, mut id: u32) -> u32 {
        while self.parents[id as usize] != id {
            id = self.parents[id as usize];
        }
        id
    }

    pub fn group_uses(&self, id: u32) -> u32 {
        self.uses[self.head(id) as usize]
    }

    pub fn merge(&mut self, id: u32, into: u32) {
        let (id, into) = (self.head(id), self.head(into));
        if id != into {
            self.parents[id as usize] = into;
            self.uses[into as usize] += self.uses[id as usize];
        }
    }

    pub fn types_agree(&self, a: u32, b: u32) -> bool {
        let (a, b) = (self.name(a).votes, self.name(b).votes);
        a.allows(b.winner()) || b.allows(a.winner())
    }

    /// Merges into the first of `ids`, or notes a doubt, as `is_clear` says of each other one.
    pub fn merge_into_first(&mut self, ids: &[u32], is_clear: impl Fn(&Self, u32, u32) -> bool) {
        for &id in ids.iter().skip(1) {
            if is_clear(self, id, ids[0]) {
                self.merge(id, ids[0]);
            } else if self.types_agree(id, ids[0]) {
                self.doubts.insert(id, ids[0]);
            }
        }
    }

    /// TX and Texas; West TX and West Texas; Acme Inc and Acme.
    fn merge_short_forms(&mut self) {
        let mut full_forms = HashMap::default();
        for line in include_str!("../../lists/short-forms.txt").lines() {
            let forms: Vec<_> = line.split(" | ").collect();
            full_forms.extend(forms[1..].iter().map(|short| (fold(short), forms[0])));
            let ids: Vec<_> = forms.iter().filter_map(|form| self.names.find(form)).collect();
            self.merge_into_first(&ids, |groups, short, full| {
                // Beside a full form that is hardly used, letters may stand for something else.
                let is_usual =
                    ids.len() > 2 || groups.name(short).uses() < 10 * groups.name(full).uses();
                groups.types_agree(short, full)
                    && (is_usual || groups.name(short).shares_days_with(groups.name(full)))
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
                let ids: Vec<_> = self.names.find(&full).into_iter().chain([name.id]).collect();
                self.merge_into_first(&ids, |groups, a, b| groups.types_agree(a, b));
            }
        }
    }

    /// Fox and Fox News may be one, or may not. Places are left out: Kansas is not Kansas City.
    fn doubt_parts_of_names(&mut self) {
        let written = self.written.clone();
        let kind = |groups: &Self, name: &Written| {
            groups
                .name(name.id)
                .votes
                .winner()
                .filter(|kind| matches!(kind, EntityType::Org | EntityType::Misc))
        };
        let mut by_word = HashMap::<_, Vec<u32>>::default();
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
    fn merge_redirects(&mut self) {
        let written = self.written.clone();
        let mut by_article = HashMap::<_, Vec<&Written>>::default();
        let is_titled =
            |name: &Written| listed(Key::word(&name.words[0])) == Some(Listed::Honorific);
        for name in written.iter().filter(|name| name.words.len() > 1 && !is_titled(name)) {
            by_article.entry(name.article).or_default().extend(name.article.map(|_| name));
        }
        for mut names in by_article.into_values().filter(|names| names.len() > 1) {
            let most = self.name(names[0].id).uses();
            names.sort_by_key(|name| name.is_redirect || 4 * self.name(name.id).uses() < most);
            for name in &names[1..] {
                let looks_alike = name.words.last() == names[0].words.last();
                self.merge_into_first(&[names[0].id, name.id], |groups, a, b| {
                    looks_alike && groups.types_agree(a, b)
                });
            }
        }
    }

    /// NYPD and New York Police Department.
    fn merge_initials(&mut self) {
        let written = self.written.clone();
        let mut by_initials = HashMap::<String, Vec<u32>>::default();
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
                .filter(|_| self.group_uses(short.id) == self.name(short.id).uses())
            else {
                continue;
            };
            let longs: Vec<_> =
                longs.iter().copied().filter(|&long| self.types_agree(long, short.id)).collect();
            let Some((long, share)) = self.likeliest(&longs) else { continue };
            let (short_name, long_name) = (self.name(short.id), self.name(long));
            if letters.len() < 3 || !short_name.shares_days_with(long_name) {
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

    /// The head of the most used group among `ids`, and its share of the uses of them all.
    pub fn likeliest(&self, ids: &[u32]) -> Option<(u32, f64)> {
        let mut seen = foldhash::HashSet::default();
        let heads: Vec<_> =
            ids.iter().map(|&id| self.head(id)).filter(|&head| seen.insert(head)).collect();
        let best = *heads.iter().min_by_key(|&&head| Reverse(self.group_uses(head)))?;
        let total: u32 = heads.iter().map(|&head| self.group_uses(head)).sum();
        Some((best, f64::from(self.group_uses(best)) / f64::from(total)))
    }
}
