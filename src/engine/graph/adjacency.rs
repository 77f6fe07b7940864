//! A graph whose steps are listed.

use super::{Graph, Node};
use crate::engine::List;
use crate::engine::interrupt::Pace;

/// For each node, some nodes, with no repeats.
#[derive(Clone, Debug)]
pub struct Lists {
    /// Node `i` has `nodes[firsts[i]..firsts[i + 1]]`.
    firsts: List<usize>,
    nodes: List<Node>,
}

impl Lists {
    /// A counting sort of `pairs` by their first numbers, which are under `len`. The second ones
    /// are under `listed`, and keep their order.
    pub fn new([len, listed]: [usize; 2], pairs: impl Iterator<Item = [Node; 2]> + Clone) -> Self {
        let (mut firsts, mut pace) = (List::filled(0, len + 2), Pace::default());
        pairs
            .clone()
            .for_each(|[from, _]| firsts[from as usize + 2] += 1);
        (2..len + 2).for_each(|at| firsts[at] += firsts[at - 1]);
        let mut nodes = List::zeros(firsts[len + 1]);
        for [from, to] in pairs {
            nodes[firsts[from as usize + 1]] = to;
            firsts[from as usize + 1] += 1;
            pace.spend(1);
        }
        let (mut last_listed_by, mut kept) = (List::filled(usize::MAX, listed), 0);
        for from in 0..len {
            for at in std::mem::replace(&mut firsts[from], kept)..firsts[from + 1] {
                nodes[kept] = nodes[at];
                kept += usize::from(
                    std::mem::replace(&mut last_listed_by[nodes[at] as usize], from) != from,
                );
            }
            pace.spend(1);
        }
        firsts[len] = kept;
        firsts.truncate(len + 1);
        Self { firsts, nodes }
    }

    #[inline(always)]
    pub fn of(&self, node: Node) -> &[Node] {
        &self.nodes[self.firsts[node as usize]..self.firsts[node as usize + 1]]
    }
}

/// Each node's successors and predecessors. No node is its own.
#[derive(Clone, Debug)]
pub struct Adjacency([Lists; 2]);

impl Adjacency {
    pub fn new(len: usize, steps: impl Iterator<Item = [Node; 2]> + Clone) -> Self {
        let steps = steps.filter(|[from, to]| from != to);
        Self([
            Lists::new([len; 2], steps.clone()),
            Lists::new([len; 2], steps.map(|[from, to]| [to, from])),
        ])
    }

    #[inline(always)]
    pub fn after(&self, node: Node) -> &[Node] {
        self.0[0].of(node)
    }

    #[inline(always)]
    pub fn before(&self, node: Node) -> &[Node] {
        self.0[1].of(node)
    }
}

impl Graph for Adjacency {
    fn len(&self) -> usize {
        self.0[0].firsts.len() - 1
    }

    #[inline(always)]
    fn successors(&self, node: Node, visit: impl FnMut(Node)) {
        self.after(node).iter().copied().for_each(visit);
    }

    #[inline(always)]
    fn predecessors(&self, node: Node, visit: impl FnMut(Node)) {
        self.before(node).iter().copied().for_each(visit);
    }
}
