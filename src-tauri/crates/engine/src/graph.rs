//! The graph of things that occur together, weighted by the Jaccard index (equation 13).

use nalgebra_sparse::CsrMatrix;

/// A post with more nodes is read as several passages, or its edges would grow with the square
/// of its length.
const PASSAGE_NODES: usize = 64;

/// Collects which nodes share a post.
#[derive(Default)]
pub struct GraphBuilder {
    /// The distinct nodes of each passage, laid end to end.
    members: Vec<u32>,
    ends: Vec<usize>,
    /// The node of each passage that has only one, and so no edges.
    loners: Vec<u32>,
}

impl GraphBuilder {
    pub fn add_post(&mut self, nodes: &[u32]) {
        for passage in nodes.chunks(PASSAGE_NODES) {
            let start = self.members.len();
            for node in passage {
                if !self.members[start..].contains(node) {
                    self.members.push(*node);
                }
            }
            if self.members.len() == start + 1 {
                self.loners.extend(self.members.pop());
            } else {
                self.ends.push(self.members.len());
            }
        }
    }

    /// The symmetric matrix of edge weights between `nodes` nodes, with an empty diagonal.
    pub fn finish(self, nodes: usize) -> CsrMatrix<f64> {
        let mut passages_of = vec![Vec::new(); nodes];
        for (&start, &end) in std::iter::once(&0).chain(&self.ends).zip(&self.ends) {
            let passage = &self.members[start..end];
            passage.iter().for_each(|&node| passages_of[node as usize].push(passage));
        }
        let mut counts: Vec<_> = passages_of.iter().map(Vec::len).collect();
        self.loners.iter().for_each(|&node| counts[node as usize] += 1);
        let mut row_starts = vec![0];
        let mut columns = Vec::new();
        let mut weights = Vec::new();
        let mut shared = vec![0u32; nodes];
        for (node, passages) in passages_of.iter().enumerate() {
            let row_start = columns.len();
            for other in passages.iter().copied().flatten().map(|&other| other as usize) {
                if other != node {
                    columns.extend((shared[other] == 0).then_some(other));
                    shared[other] += 1;
                }
            }
            columns[row_start..].sort_unstable();
            weights.extend(columns[row_start..].iter().map(|&other| {
                let both = std::mem::take(&mut shared[other]) as usize;
                both as f64 / (counts[node] + counts[other] - both) as f64
            }));
            row_starts.push(columns.len());
        }
        CsrMatrix::try_from_csr_data(nodes, nodes, row_starts, columns, weights)
            .expect("each row's columns are sorted and distinct")
    }
}
