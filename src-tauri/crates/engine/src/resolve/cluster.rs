//! The sets of names that are taken for one entity so far.

use index_vec::IndexVec;
use twiner_knowledge::Known;

use super::{
    name::{Name, NameId},
    profile::Profile,
    typing::TypeShares,
};

/// The recogniser sees little of a hashtag, so its type counts for less.
const HASHTAG_TYPE_WEIGHT: f32 = 0.2;

/// Names of one entity.
#[derive(Default)]
pub struct Cluster {
    pub members: Vec<NameId>,
    pub uses: u32,
    pub types: TypeShares,
    /// How much evidence `types` rests on.
    type_weight: f32,
    /// The known entity that it is taken for.
    pub meaning: Option<Known>,
    /// Whether a name of several words gave it that meaning, which is surer than one word.
    pub has_sure_meaning: bool,
    pub profile: Profile,
}

/// Every name in its cluster. A cluster is known by one of its members, its head.
pub struct Clusters {
    heads: IndexVec<NameId, NameId>,
    clusters: IndexVec<NameId, Cluster>,
}

impl Clusters {
    /// Each name alone.
    pub fn new(names: &IndexVec<NameId, Name>, profiles: IndexVec<NameId, Profile>) -> Self {
        let mut clusters = IndexVec::with_capacity(names.len());
        for ((id, name), profile) in names.iter_enumerated().zip(profiles) {
            let trust = if name.is_hashtag() { HASHTAG_TYPE_WEIGHT } else { 1.0 };
            clusters.push(Cluster {
                members: vec![id],
                uses: name.uses,
                types: name.types,
                type_weight: trust * (name.typed_uses as f32).sqrt() * name.words.len() as f32,
                meaning: name.meaning,
                has_sure_meaning: name.meaning.is_some() && name.words.len() > 1,
                profile,
            });
        }
        Self { heads: names.indices().collect(), clusters }
    }

    /// The head of a name's cluster.
    pub fn head(&self, name: NameId) -> NameId {
        self.heads[name]
    }

    /// The cluster that holds a name.
    pub fn of(&self, name: NameId) -> &Cluster {
        &self.clusters[self.heads[name]]
    }

    /// Moves the cluster of `name` into that of `into`, with its contexts and types.
    pub fn merge(&mut self, name: NameId, into: NameId) {
        let joining = self.attach(name, into);
        let cluster = &mut self.clusters[self.heads[into]];
        cluster.profile.add(&joining.profile);
        let both = [(cluster.types, cluster.type_weight), (joining.types, joining.type_weight)];
        cluster.types = TypeShares::mean(both.into_iter());
        cluster.type_weight += joining.type_weight;
        if joining.has_sure_meaning && !cluster.has_sure_meaning {
            cluster.meaning = joining.meaning;
            cluster.has_sure_meaning = true;
        }
    }

    /// Moves only the names and their uses: those of an ambiguous name say little of the entity.
    pub fn attach(&mut self, name: NameId, into: NameId) -> Cluster {
        let head = self.heads[into];
        let joining = std::mem::take(&mut self.clusters[self.heads[name]]);
        for &member in &joining.members {
            self.heads[member] = head;
        }
        self.clusters[head].members.extend(&joining.members);
        self.clusters[head].uses += joining.uses;
        joining
    }
}
