//! Decides which entity one mention of an ambiguous name is.

use foldhash::HashMap;
use index_vec::IndexVec;
use twiner_text::EntityType;

use super::{
    cluster::Clusters,
    merging::Claim,
    name::{Name, NameId},
    profile::{PostContext, Profile},
    typing::TypeShares,
};

/// A mention that is less clear stays with the name's own entity.
const LEAST_LIKELIHOOD: f32 = 0.8;
/// How many times likelier a sense is if the post also names it in full.
const NAMED_IN_POST: f32 = 50.0;
/// The names in a post depend on its author and its day, so each says less than it seems to.
const COMPANY_POWER: f32 = 0.3;

/// One of the entities that a name may stand for.
struct Sense {
    head: NameId,
    likelihood: f32,
}

/// The ambiguous names, with what tells their senses apart.
#[derive(Default)]
pub struct Senses {
    /// Each one's senses, and its own types.
    of_name: HashMap<NameId, (Vec<Sense>, TypeShares)>,
    /// By the head of each sense.
    contexts: HashMap<NameId, (Profile, TypeShares)>,
    /// The head of each unambiguous name of a sense.
    heads: HashMap<NameId, NameId>,
}

impl Senses {
    /// From the claims on each ambiguous name, once all merges are made.
    pub fn new(
        ambiguous: &HashMap<NameId, Vec<Claim>>,
        names: &IndexVec<NameId, Name>,
        clusters: &Clusters,
    ) -> Self {
        let mut senses = Self::default();
        for (&name, claims) in ambiguous {
            let mut own: Vec<Sense> = Vec::new();
            for claim in claims {
                let head = clusters.head(claim.by);
                match own.iter_mut().find(|sense| sense.head == head) {
                    Some(sense) => sense.likelihood += claim.likelihood(),
                    None => own.push(Sense { head, likelihood: claim.likelihood() }),
                }
            }
            if own.iter().any(|sense| sense.head != clusters.head(name)) {
                senses.of_name.insert(name, (own, names[name].types));
            }
        }
        for sense in senses.of_name.values().flat_map(|(own, _)| own) {
            let cluster = clusters.of(sense.head);
            senses.contexts.entry(sense.head).or_insert_with(|| {
                let clear = cluster.members.iter().filter(|name| !ambiguous.contains_key(name));
                senses.heads.extend(clear.map(|&name| (name, sense.head)));
                (cluster.profile.clone(), cluster.types)
            });
        }
        senses
    }

    /// The ambiguous names, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = NameId> {
        self.of_name.keys().copied()
    }

    /// The head of the sense that `name` has in `post`, if that is clear. `given_type` is what the
    /// recogniser made of the words around it.
    pub fn choose(
        &self,
        name: NameId,
        given_type: Option<EntityType>,
        post: &PostContext,
    ) -> Option<NameId> {
        let (senses, own_types) = self.of_name.get(&name)?;
        let unclaimed = 1.0 - senses.iter().map(|sense| sense.likelihood).sum::<f32>();
        let mut total = unclaimed.max(0.0) * agreement(*own_types, given_type);
        let mut best = (0.0, senses[0].head);
        for sense in senses {
            let weight = sense.likelihood * self.lift(sense.head, name, given_type, post);
            total += weight;
            if weight > best.0 {
                best = (weight, sense.head);
            }
        }
        (best.0 >= LEAST_LIKELIHOOD * total).then_some(best.1)
    }

    /// How many times likelier this mention is under one sense than under any name.
    fn lift(
        &self,
        head: NameId,
        name: NameId,
        given_type: Option<EntityType>,
        post: &PostContext,
    ) -> f32 {
        let (profile, types) = &self.contexts[&head];
        let mut lift = profile.days.lift(post.day as u64);
        if post.author != 0 {
            lift *= profile.authors.lift(post.author);
        }
        for other in post.names.iter().filter(|&&other| other != name) {
            lift *= if self.heads.get(other) == Some(&head) {
                NAMED_IN_POST
            } else {
                profile.company.lift(other.raw().into()).powf(COMPANY_POWER)
            };
        }
        lift * agreement(*types, given_type)
    }
}

fn agreement(types: TypeShares, given_type: Option<EntityType>) -> f32 {
    given_type.and_then(|given| types.agreement(TypeShares::only(given))).unwrap_or(1.0)
}
