//! The accounts that also count toward a name: `@megynkelly`, Megyn Kelly.

use foldhash::HashMap;
use rayon::prelude::*;
use twiner_knowledge::{Key, Known, Pack};
use twiner_text::EntityType;

use super::forms::{Form, Forms};
use crate::index::{FormId, Index, Kind};

/// A word this many times rarer than the account is its handle, typed without the `@`.
const STRAY_RATIO: u32 = 10;
/// A rarer account is not looked up among the known entities.
const FEWEST_USES_TO_LOOK_UP: u32 = 3;

/// The form of the name that each account spells or is known by.
pub fn names_of_accounts(index: &Index, forms: &Forms, pack: &Pack) -> HashMap<FormId, FormId> {
    let all = forms.list.raw.par_iter().enumerate();
    let accounts = all.filter(|(_, form)| form.kind == Kind::Accounts && form.uses() > 0);
    let named = accounts.filter_map(|(at, account)| {
        let name = spelt_name(index, forms, pack, account);
        Some((FormId::new(at), name.or_else(|| known_name(index, forms, account))?))
    });
    named.collect()
}

fn spelt_name(index: &Index, forms: &Forms, pack: &Pack, account: &Form) -> Option<FormId> {
    let id = forms.find(index, index.vocabulary.text(account.head).strip_prefix('@')?)?;
    let typed = index.vocabulary.text(forms.list[id].head);
    let is_stray = !typed.contains(' ')
        && !Key::phrase(typed).is_some_and(|key| pack.is_title(key))
        && STRAY_RATIO * forms.list[id].uses() < account.uses();
    (!typed.starts_with(['#', '@', '$']) && !is_stray).then_some(id)
}

/// The known accounts of places and bodies are often those of some branch, so only people count.
fn known_name(index: &Index, forms: &Forms, account: &Form) -> Option<FormId> {
    if account.uses() < FEWEST_USES_TO_LOOK_UP {
        return None;
    }
    let known = Known::find(index.vocabulary.text(account.head))?;
    let is_person = known.popularity_as(EntityType::Per) > 0.0;
    forms.find(index, known.plain_title()).filter(|_| is_person)
}
