//! Decides the links in rounds. All the names that one name may stand for compete for it.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use index_vec::IndexVec;

use super::{
    cluster::Clusters,
    evidence::Scales,
    link::{Link, Resemblance},
    name::{Name, NameId, Title},
    word_lists::full_form,
};

/// A wrong merge is worse than a missed one.
const LIKELIHOOD_TO_MERGE: f32 = 0.7;
/// An ambiguous name needs more, since its clear mentions are counted rightly anyway.
const LIKELIHOOD_OVER_RIVALS: f32 = 0.8;
/// A less likely pair is not worth the user's time.
const LIKELIHOOD_TO_DOUBT: f32 = 0.1;
/// A rival meaning fits a name at least this well, and has at least this share of the claims on it.
const LEAST_FIT_OF_RIVAL: f32 = 0.5;
const LEAST_SHARE_OF_RIVAL: f32 = 0.02;

/// A name with this many times the uses of all its long forms is the usual one.
const USUAL_NAME_RATIO: u32 = 3;

/// Two names that were not merged, and how likely they are one entity.
#[derive(Clone, Copy)]
pub struct Doubt {
    pub name: NameId,
    pub other: NameId,
    pub likelihood: f32,
}

/// A cluster that a name may stand for.
#[derive(Clone, Copy)]
pub struct Claim {
    pub by: NameId,
    /// How likely it would be right if it had no rival.
    fit: f32,
    /// Its share of all the claims on the name, by their fit and their uses.
    share: f32,
}

impl Claim {
    /// How likely the name stands for this cluster.
    pub fn likelihood(&self) -> f32 {
        self.fit * self.share
    }
}

/// Merges clusters, and notes what stays open.
pub struct Merger<'a> {
    names: &'a IndexVec<NameId, Name>,
    scales: Scales<'a>,
    pub clusters: Clusters,
    pub doubts: Vec<Doubt>,
    /// The names that stand for several entities, each with those.
    pub ambiguous: HashMap<NameId, Vec<Claim>>,
}

impl<'a> Merger<'a> {
    /// Starts from `clusters`.
    pub fn new(names: &'a IndexVec<NameId, Name>, scales: Scales<'a>, clusters: Clusters) -> Self {
        Self { names, scales, clusters, doubts: Vec::new(), ambiguous: HashMap::default() }
    }

    /// Each name joins the commoner one that it is likeliest a variant of. Commoner ones go first.
    pub fn merge_variants(&mut self, mut links: Vec<Link>) {
        links.sort_by_key(|link| (link.from, link.to));
        for own in links.chunk_by(|a, b| a.from == b.from) {
            let mut claims = self.claims(own);
            // To be a variant of one name does not keep it from being a variant of another.
            without_rivals(&mut claims);
            self.decide(own[0].from, &claims);
        }
    }

    /// Each cluster joins the longer name that it stands for. Longer names settle first, so that
    /// a shorter one meets each entity whole.
    pub fn merge_short_names(&mut self, links: &[Link]) {
        let mut links_from = HashMap::<NameId, Vec<Link>>::default();
        for link in links {
            links_from.entry(link.from).or_default().push(*link);
        }
        let mut waiting: Vec<NameId> = links_from.keys().copied().collect();
        waiting.sort_by_cached_key(|&id| (turn(&self.names[id]), id));
        for name in waiting {
            let members = &self.clusters.of(name).members;
            let own: Vec<Link> =
                members.iter().filter_map(|member| links_from.remove(member)).flatten().collect();
            let mut claims = self.claims(&own);
            let is_usual = self.is_usual_name(name, &claims);
            if is_usual {
                without_rivals(&mut claims);
            }
            let rivals: Vec<Claim> = claims.iter().copied().filter(is_rival).collect();
            if rivals.len() > 1 && !is_usual {
                self.note_ambiguous(&own, &rivals);
            }
            self.decide(name, &claims);
            // VA is Virginia in some posts, even where it is something else in most.
            if is_code(&self.names[name]) && self.clusters.head(name) == name {
                let likely =
                    claims.iter().filter(|claim| claim.likelihood() >= LIKELIHOOD_TO_DOUBT);
                self.ambiguous.insert(name, likely.copied().collect());
            }
        }
    }

    /// A name that is far commoner than all its long forms is one thing, and they are ways to say
    /// more of it. That does not hold for a surname or a first name, which many people have.
    fn is_usual_name(&self, name: NameId, claims: &[Claim]) -> bool {
        let rivals = claims.iter().copied().filter(is_rival);
        let long_uses: u32 = rivals.clone().map(|claim| self.clusters.of(claim.by).uses).sum();
        let has_full_names = self.names[name].may_be_person()
            && rivals.clone().any(|claim| self.names[claim.by].words.len() > 1);
        self.clusters.of(name).uses > USUAL_NAME_RATIO * long_uses
            && !has_full_names
            && !is_code(&self.names[name])
    }

    /// The clusters that `links` lead to, likeliest first. The links all start in one cluster.
    fn claims(&self, links: &[Link]) -> Vec<Claim> {
        let mut claims = Vec::new();
        for &link in links {
            let by = self.clusters.head(link.to);
            if by != self.clusters.head(link.from) {
                let weighed = self.scales.weigh(link, &self.clusters);
                claims.push(Claim { by, fit: weighed.fit, share: weighed.pull });
            }
        }
        // A cluster is judged by its best link.
        claims.sort_by(|a, b| a.by.cmp(&b.by).then(b.share.total_cmp(&a.share)));
        claims.dedup_by_key(|claim| claim.by);
        let total: f32 = claims.iter().map(|claim| claim.share).sum();
        for claim in &mut claims {
            claim.share /= total;
        }
        claims.sort_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        claims
    }

    fn decide(&mut self, name: NameId, claims: &[Claim]) {
        let Some(best) = claims.first() else { return };
        let is_ambiguous = self.ambiguous.contains_key(&name);
        if is_ambiguous && best.likelihood() >= LIKELIHOOD_OVER_RIVALS {
            self.clusters.attach(name, best.by);
        } else if !is_ambiguous && best.likelihood() >= LIKELIHOOD_TO_MERGE {
            self.clusters.merge(name, best.by);
        } else {
            for claim in claims.iter().filter(|claim| claim.likelihood() >= LIKELIHOOD_TO_DOUBT) {
                self.doubts.push(Doubt { name, other: claim.by, likelihood: claim.likelihood() });
            }
        }
    }

    /// Only a name that itself looks like two of the rivals is ambiguous, not its whole cluster.
    fn note_ambiguous(&mut self, links: &[Link], rivals: &[Claim]) {
        for own in links.chunk_by(|a, b| a.from == b.from) {
            let weighed = own.iter().filter(|link| link.resemblance != Resemblance::SameCore);
            let heads: HashSet<NameId> = weighed.map(|link| self.clusters.head(link.to)).collect();
            let mut own_rivals = rivals.to_vec();
            own_rivals.retain(|rival| heads.contains(&rival.by));
            if own_rivals.len() > 1 {
                self.ambiguous.insert(own[0].from, own_rivals);
            }
        }
    }
}

/// Leaves the likeliest claim to be judged by its fit alone.
fn without_rivals(claims: &mut [Claim]) {
    if let Some(best) = claims.first_mut() {
        best.share = 1.0;
    }
}

fn is_rival(claim: &Claim) -> bool {
    claim.fit >= LEAST_FIT_OF_RIVAL && claim.share >= LEAST_SHARE_OF_RIVAL
}

/// Whether it is the standard initials of a place or a body.
fn is_code(name: &Name) -> bool {
    name.is_acronym && full_form(&name.letters).is_some()
}

/// Sorts names of more words first, then initials, then longer words. Codes and titled surnames
/// are last.
fn turn(name: &Name) -> impl Ord + use<> {
    let is_last = name.title != Title::None || is_code(name);
    (Reverse(name.words.len()), is_last, !name.is_acronym, Reverse(name.letters.len()))
}
