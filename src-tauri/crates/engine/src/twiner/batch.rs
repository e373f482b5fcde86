//! The paper's local context: the segments of a whole batch.

use foldhash::HashMap;
use nalgebra_sparse::CsrMatrix;
use rayon::prelude::*;
use twiner_knowledge::Key;
use twiner_text::{ByteSpan, Mention};

use super::{GlobalContext, Segment, Settings, segments::segment_post};
use crate::{Cancelled, Monitor, graph::GraphBuilder, words::squeezed};

const POSTS_PER_TASK: usize = 256;

/// A distinct segment that passed the noise filters.
#[derive(Debug)]
pub struct Node<'a> {
    /// As first typed.
    pub spelling: &'a str,
    pub first_use: Segment,
    /// How many posts hold it.
    pub posts: u32,
    last_post: usize,
    pub(super) telling_uses: u32,
    pub(super) capitalised_uses: u32,
}

impl Node<'_> {
    /// The default settings' probability that it is a name.
    pub fn name_probability(&self) -> f32 {
        self.first_use.prior.update(self.capitalised_uses, self.telling_uses)
    }
}

struct PostNodes {
    uses: Vec<(ByteSpan, u32)>,
    hashtags: Vec<(ByteSpan, Key)>,
}

pub struct Batch<'a> {
    pub nodes: Vec<Node<'a>>,
    posts: Vec<PostNodes>,
}

impl<'a> Batch<'a> {
    pub fn segment(
        texts: &[&'a str],
        settings: &Settings,
        context: &impl GlobalContext,
        monitor: &dyn Monitor,
    ) -> Result<Self, Cancelled> {
        let mut batch = Self { nodes: Vec::new(), posts: Vec::with_capacity(texts.len()) };
        let mut node_of = HashMap::default();
        // A few tasks a thread at a time: segments are far larger than what is kept of them.
        for texts in texts.chunks(POSTS_PER_TASK * 8 * rayon::current_num_threads()) {
            let segmented = texts.par_iter().map(|text| segment_post(text, settings, context));
            for (post, text) in segmented.collect::<Vec<_>>().into_iter().zip(texts) {
                let kept = post.segments.iter().filter(|segment| !segment.is_noise);
                let uses =
                    kept.map(|segment| (segment.span, batch.count(segment, text, &mut node_of)));
                let uses = uses.collect();
                batch.posts.push(PostNodes { uses, hashtags: post.hashtags });
            }
            monitor.advance(texts.len() as u64)?;
        }
        Ok(batch)
    }

    fn count(&mut self, segment: &Segment, text: &'a str, node_of: &mut HashMap<Key, u32>) -> u32 {
        let index = *node_of.entry(segment.key).or_insert_with(|| {
            self.nodes.push(Node {
                spelling: segment.span.of(text),
                first_use: *segment,
                posts: 0,
                last_post: usize::MAX,
                telling_uses: 0,
                capitalised_uses: 0,
            });
            self.nodes.len() as u32 - 1
        });
        let node = &mut self.nodes[index as usize];
        let post = self.posts.len();
        node.posts += u32::from(std::mem::replace(&mut node.last_post, post) != post);
        node.telling_uses += u32::from(segment.is_capitalised.is_some());
        node.capitalised_uses += u32::from(segment.is_capitalised == Some(true));
        index
    }

    pub fn segment_uses(&self) -> usize {
        self.posts.iter().map(|post| post.uses.len()).sum()
    }

    pub fn uses_by_node(&self) -> Vec<Vec<(usize, ByteSpan)>> {
        let mut uses = vec![Vec::new(); self.nodes.len()];
        for (post, nodes) in self.posts.iter().enumerate() {
            nodes.uses.iter().for_each(|&(span, node)| uses[node as usize].push((post, span)));
        }
        uses
    }

    /// The segment graph of section 4.2.
    pub fn graph(&self) -> CsrMatrix<f64> {
        let mut graph = GraphBuilder::default();
        let mut nodes = Vec::new();
        for post in &self.posts {
            nodes.clear();
            nodes.extend(post.uses.iter().map(|&(_, node)| node));
            graph.add_post(&nodes);
        }
        graph.finish(self.nodes.len())
    }

    /// Every use of the `entities`, given as nodes with a confidence, and the hashtags that spell one.
    pub fn mentions(&self, entities: &[(usize, f32)]) -> Vec<Vec<Mention>> {
        let mut confidences = vec![None; self.nodes.len()];
        let mut as_hashtags = HashMap::default();
        for &(node, confidence) in entities {
            confidences[node] = Some(confidence);
            let hashtag = Key::word(&squeezed(self.nodes[node].spelling));
            let best = as_hashtags.entry(hashtag).or_insert(confidence);
            *best = confidence.max(*best);
        }
        let of_post = |post: &PostNodes| {
            let uses = post.uses.iter().map(|&(span, node)| (span, confidences[node as usize]));
            let tags =
                post.hashtags.iter().map(|(span, key)| (*span, as_hashtags.get(key).copied()));
            let mention = |(span, confidence): (_, Option<f32>)| {
                Some(Mention { span, entity_type: None, confidence: confidence? })
            };
            let mut mentions: Vec<_> = uses.chain(tags).filter_map(mention).collect();
            mentions.sort_by_key(|mention| mention.span);
            mentions
        };
        self.posts.par_iter().map(of_post).collect()
    }
}
