//! Breadth-first search.

use super::{Graph, Node};
use crate::engine::List;
use crate::engine::interrupt::Pace;

/// What a search found. The next one reuses the memory, and pays only for the nodes it reaches.
pub struct BreadthFirst {
    /// Each node's steps plus one, or 0 if it was not reached.
    counts: List<u32>,
    order: List<Node>,
    pace: Pace,
}

impl BreadthFirst {
    pub fn new(graph: &impl Graph) -> Self {
        Self {
            counts: List::zeros(graph.len()),
            order: List::new(),
            pace: Pace::default(),
        }
    }

    /// Reaches all that `starts` lead to.
    #[cfg(test)]
    pub fn all(&mut self, graph: &impl Graph, starts: impl IntoIterator<Item = Node>) {
        self.until(graph, starts, |_| true, |_| false);
    }

    /// Searches from `start`, as far as `goal` if there is one, and says whether it finished. It
    /// gives up once a method that pays for the whole graph before it starts would be quicker.
    pub fn briefly(&mut self, graph: &impl Graph, start: Node, goal: Option<Node>) -> bool {
        let left = std::cell::Cell::new(graph.len() / 64);
        let ends = |node| Some(node) == goal || left.replace(left.get().saturating_sub(1)) == 0;
        let last = self.until(graph, [start], |_| true, ends);
        last.is_none() || last == goal
    }

    /// Searches from `starts`, entering only `allowed` nodes, up to the nearest that is `wanted`.
    #[inline(always)]
    pub fn until(
        &mut self,
        graph: &impl Graph,
        starts: impl IntoIterator<Item = Node>,
        allowed: impl Fn(Node) -> bool,
        wanted: impl Fn(Node) -> bool,
    ) -> Option<Node> {
        let Self {
            counts,
            order,
            pace,
        } = self;
        order.iter().for_each(|&node| counts[node as usize] = 0);
        order.clear();
        order.extend(
            starts
                .into_iter()
                .filter(|&node| std::mem::replace(&mut counts[node as usize], 1) == 0),
        );
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            if wanted(node) {
                return Some(node);
            }
            let count = counts[node as usize] + 1;
            graph.successors(
                node,
                #[inline(always)]
                |next| {
                    if counts[next as usize] == 0 && allowed(next) {
                        counts[next as usize] = count;
                        order.push(next);
                    }
                },
            );
            done += 1;
            pace.spend(1);
        }
        None
    }

    /// The reached nodes, nearest first.
    pub fn order(&self) -> &[Node] {
        &self.order
    }

    /// The steps to `node`, if it was reached.
    #[inline(always)]
    pub fn steps(&self, node: Node) -> Option<u32> {
        self.counts[node as usize].checked_sub(1)
    }

    /// The steps to `node` plus one, or 0, as [`descend`](super::descend) takes them.
    #[inline(always)]
    pub fn cost(&self, node: Node) -> u64 {
        self.counts[node as usize].into()
    }
}
