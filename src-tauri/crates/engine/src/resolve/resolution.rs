//! Runs the rounds of merging, and names and types what comes of them.

use index_vec::IndexVec;
use rayon::prelude::*;
use twiner_knowledge::Pack;
use twiner_text::EntityType;

use super::{
    cluster::Clusters,
    evidence::Scales,
    link::{Link, Resemblance},
    merging::{Doubt, Merger},
    misspellings::misspelling_links,
    name::{Name, NameId},
    naming::{best_name, printable},
    profile::{PostContext, Profile},
    senses::Senses,
    short_names::short_name_links,
    variants::variant_links,
};
use crate::index::form_key;

/// The names of one entity.
pub struct Resolved {
    /// The one that it is called by.
    pub shown: NameId,
    pub members: Vec<NameId>,
    pub entity_type: Option<EntityType>,
}

/// All that was decided about a collection's names.
pub struct Resolution {
    pub entities: Vec<Resolved>,
    /// The names that are printed otherwise than their best spelling.
    pub printed: Vec<(NameId, String)>,
    pub doubts: Vec<Doubt>,
    pub senses: Senses,
}

impl Resolution {
    /// `posts` are a sample of the collection, which shows where each name is used.
    pub fn new(names: &IndexVec<NameId, Name>, posts: &[PostContext], pack: &Pack) -> Self {
        let (profiles, mut variants) =
            rayon::join(|| Profile::of_names(names.len(), posts), || variant_links(names));
        let (misspellings, short_names) =
            rayon::join(|| misspelling_links(names), || short_name_links(names));
        variants.extend(misspellings);
        // "Senate" must first become the "US Senate", so that it is not taken for a part of others.
        let (prefixed, short_names): (Vec<Link>, Vec<Link>) = short_names
            .into_iter()
            .partition(|link| link.resemblance == Resemblance::WithoutPrefix);

        let scales = Scales::new(names, posts.len());
        let mut merger = Merger::new(names, scales, Clusters::new(names, profiles));
        merger.merge_variants(variants);
        merger.merge_short_names(&prefixed);
        merger.merge_short_names(&short_names);

        let clusters = &merger.clusters;
        let mut entities = Vec::new();
        for head in names.indices().filter(|&id| clusters.head(id) == id) {
            let cluster = clusters.of(head);
            entities.push(Resolved {
                shown: best_name(&cluster.members, names),
                members: cluster.members.clone(),
                entity_type: cluster.types.best(),
            });
        }
        let senses = Senses::new(&merger.ambiguous, names, clusters);
        let doubts = merger.doubts.iter().map(|&doubt| toward_better_name(doubt, names, clusters));
        Self { entities, printed: reprinted(names, pack), doubts: doubts.collect(), senses }
    }
}

/// Makes `other` the side whose name the two would have if they were merged.
fn toward_better_name(doubt: Doubt, names: &IndexVec<NameId, Name>, clusters: &Clusters) -> Doubt {
    let own_members = &clusters.of(doubt.name).members[..];
    let both = [own_members, &clusters.of(doubt.other).members].concat();
    if own_members.contains(&best_name(&both, names)) {
        return Doubt { name: doubt.other, other: doubt.name, ..doubt };
    }
    doubt
}

fn reprinted(names: &IndexVec<NameId, Name>, pack: &Pack) -> Vec<(NameId, String)> {
    let changed = names.raw.par_iter().enumerate().filter_map(|(at, name)| {
        let text = printable(name, pack);
        // An entity must be found by what it is called, so the name stays a variant of its form.
        let is_variant = text != name.text && form_key(&text) == form_key(&name.text);
        is_variant.then_some((NameId::new(at), text))
    });
    changed.collect()
}
