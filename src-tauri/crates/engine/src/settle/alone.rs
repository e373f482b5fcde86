//! Settles the names of a batch that has no collection around it.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_text::{EntityType, Mention};

use super::{
    candidates::{Candidate, Candidates},
    judge::{Judge, Verdict},
    overlaps::keep_longest,
    witness::{Setting, Witness},
};
use crate::words::{bare, squeezed};

impl Candidates {
    /// The numbers of the spellings of each form. A form ignores case, signs, spaces and "the".
    pub fn forms(&self) -> Vec<Vec<usize>> {
        let typed: Vec<_> = self.spellings.keys().collect();
        let keys: Vec<_> = typed.par_iter().map(|typed| squeezed(bare(typed))).collect();
        let mut forms: Vec<Vec<usize>> = Vec::new();
        let mut numbers = HashMap::default();
        for (spelling, key) in keys.iter().enumerate() {
            let number = *numbers.entry(key).or_insert(forms.len());
            if number == forms.len() {
                forms.push(Vec::new());
            }
            forms[number].push(spelling);
        }
        forms
    }

    /// What the judge needs of the spellings with these numbers.
    pub fn witnesses(&self, spellings: &[usize]) -> Vec<Witness<'_>> {
        let spellings = spellings.iter().filter_map(|&spelling| self.spellings.get_index(spelling));
        spellings.map(|(typed, evidence)| Witness { typed, evidence }).collect()
    }

    /// What these posts are like, taken as a collection.
    pub fn setting(&self) -> Setting {
        let spellings = self.spellings.iter().map(|(typed, evidence)| Witness { typed, evidence });
        Setting::of(spellings, self.of_posts.len())
    }

    /// Each post's mentions, judged on the evidence of these posts alone.
    pub fn settle(&self, judge: &Judge) -> Vec<Vec<Mention>> {
        let forms = self.forms();
        let setting = self.setting();
        let judged: Vec<_> =
            forms.par_iter().map(|form| judge.verdicts(&self.witnesses(form), setting)).collect();
        let votes = self.type_votes();
        let mut rulings = vec![(Verdict::AS_TAGGED, EntityType::Misc); self.spellings.len()];
        for (form, verdicts) in forms.iter().zip(judged) {
            let usual_type = usual_type(form, &votes);
            for (&spelling, verdict) in form.iter().zip(verdicts) {
                rulings[spelling] = (verdict, usual_type);
            }
        }
        self.of_posts.par_iter().map(|candidates| mentions(candidates, &rulings)).collect()
    }

    /// For each spelling, how often it was tagged as each type.
    fn type_votes(&self) -> Vec<[u32; EntityType::ALL.len()]> {
        let mut votes = vec![[0; EntityType::ALL.len()]; self.spellings.len()];
        for candidate in self.of_posts.iter().flatten() {
            if let Some(entity_type) = candidate.mention.entity_type {
                votes[candidate.spelling as usize][entity_type as usize] += 1;
            }
        }
        votes
    }
}

/// The commonest type of a form's tagged uses. A form that was never tagged gets the last, MISC.
fn usual_type(form: &[usize], votes: &[[u32; EntityType::ALL.len()]]) -> EntityType {
    let best = EntityType::ALL.into_iter().max_by_key(|&entity_type| {
        form.iter().map(|&spelling| votes[spelling][entity_type as usize]).sum::<u32>()
    });
    best.unwrap_or(EntityType::Misc)
}

fn mentions(candidates: &[Candidate], rulings: &[(Verdict, EntityType)]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for candidate in candidates {
        let (verdict, usual_type) = rulings[candidate.spelling as usize];
        if verdict.counts(candidate.support) {
            let entity_type = candidate.mention.entity_type.or(Some(usual_type));
            mentions.push(Mention { entity_type, ..candidate.mention });
        }
    }
    keep_longest(&mut mentions, |mention| mention.span);
    mentions
}
