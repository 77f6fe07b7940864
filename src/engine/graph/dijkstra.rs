//! The cheapest ways through a graph whose steps have costs, by a heap.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{BreadthFirst, Graph, Node, Reversed, descend};
use crate::engine::interrupt::Pace;
use crate::engine::kernels::CostHeap;
use crate::engine::memory::{List, require};

/// Nodes, and one-way steps between them that each cost 0 or more.
pub trait CostGraph {
    /// How many nodes there are.
    fn len(&self) -> usize;

    /// Visits the steps from `node` with their costs, in the order that breaks ties.
    fn steps_from(&self, node: Node, visit: impl FnMut(Node, f64));

    /// Visits the steps to `node` with their costs.
    fn steps_to(&self, node: Node, visit: impl FnMut(Node, f64));
}

/// The least that is known to have been paid on the way to each node.
pub struct Paid {
    /// By node, or by the nodes' numbers in `met`.
    pub costs: List<f64>,
    met: Option<Numbering>,
}

/// Numbers for the few nodes that a search has met.
struct Numbering {
    numbers: HashMap<Node, Node, FxBuildHasher>,
    nodes: List<Node>,
}

/// How a search ended.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Finished,
    /// It took as many nodes as it was allowed.
    GaveUp,
    /// It found no goal, and some node can only be reached at more than a float can hold.
    Overflowed,
}

impl Paid {
    /// With room for all of `len` nodes.
    pub fn dense(len: usize) -> Self {
        Self {
            costs: List::filled(f64::INFINITY, len),
            met: None,
        }
    }

    /// With room only for the nodes that are met, so that a short search is cheap in any graph.
    pub fn sparse() -> Self {
        let met = Numbering {
            numbers: HashMap::with_capacity_and_hasher(200, FxBuildHasher),
            nodes: List::with_capacity(200),
        };
        Self {
            costs: List::with_capacity(200),
            met: Some(met),
        }
    }

    #[inline(always)]
    fn number(&self, node: Node) -> Option<Node> {
        match &self.met {
            Some(met) => met.numbers.get(&node).copied(),
            None => Some(node),
        }
    }

    #[inline(always)]
    fn node(&self, number: Node) -> Node {
        (self.met.as_ref()).map_or(number, |met| met.nodes[number as usize])
    }

    /// Infinity if `node` has not been reached.
    #[inline(always)]
    pub fn at(&self, node: Node) -> f64 {
        self.number(node)
            .map_or(f64::INFINITY, |number| self.costs[number as usize])
    }

    /// Says whether `cost` was lower.
    #[inline(always)]
    fn lower(&mut self, node: Node, cost: f64) -> bool {
        let mut number = node;
        if let Some(Numbering { numbers, nodes }) = &mut self.met {
            require(numbers.try_reserve(1));
            number = *numbers.entry(node).or_insert_with(|| {
                nodes.push(node);
                self.costs.push(f64::INFINITY);
                nodes.len() as Node - 1
            });
        }
        let old = &mut self.costs[number as usize];
        cost < std::mem::replace(old, old.min(cost))
    }

    /// Dijkstra's search from `starts`, each at its own cost. It settles every node that costs no more
    /// than the cheapest of the sorted `goals`, unless those are more than `most`.
    pub fn search(
        &mut self,
        graph: &impl CostGraph,
        starts: &[(Node, f64)],
        goals: &[Node],
        most: usize,
    ) -> Outcome {
        let (mut heap, mut too_dear, mut pace) =
            (CostHeap::default(), List::new(), Pace::default());
        for &(node, cost) in starts {
            if self.lower(node, cost) {
                heap.push(node, cost);
            }
        }
        let (mut limit, mut settled) = (f64::INFINITY, 0);
        while let Some((node, here)) = heap.pop().filter(|entry| entry.1 <= limit) {
            pace.spend(1);
            if here > self.at(node) {
                continue;
            }
            if goals.binary_search(&node).is_ok() {
                limit = here;
                continue;
            }
            settled += 1;
            if settled > most {
                return Outcome::GaveUp;
            }
            graph.steps_from(
                node,
                #[inline(always)]
                |near, cost| {
                    if self.lower(near, here + cost) {
                        heap.push(near, here + cost);
                    } else if here + cost == f64::INFINITY {
                        too_dear.push(near);
                    }
                },
            );
        }
        let is_lost = |&node: &Node| self.at(node) == f64::INFINITY;
        match limit == f64::INFINITY && too_dear.iter().any(is_lost) {
            true => Outcome::Overflowed,
            false => Outcome::Finished,
        }
    }

    /// The cost of the cheapest of `goals`, after a search.
    pub fn least(&self, goals: &[Node]) -> f64 {
        let costs = goals.iter().map(|&goal| self.at(goal));
        costs.fold(f64::INFINITY, f64::min)
    }

    /// A cheapest way from `start` to any of `goals` with both ends, after a search. Among equals it
    /// has the fewest steps, and then each step is the first that the graph lists.
    ///
    /// Counting steps is what ends it: a tiny cost is lost in a huge sum, so a way round a loop may
    /// cost nothing more.
    pub fn way(&self, graph: &impl CostGraph, start: Node, goals: &[Node]) -> Option<List<Node>> {
        let least = Some(self.least(goals)).filter(|cost| cost.is_finite())?;
        let (tight, start) = (TightSteps { graph, paid: self }, self.number(start)?);
        let nearest = goals.iter().filter(|&&goal| self.at(goal) == least);
        let mut back = BreadthFirst::new(&tight);
        back.until(
            &Reversed(&tight),
            nearest.filter_map(|&goal| self.number(goal)),
            |_| true,
            |number| number == start,
        );
        let mut way = descend(&tight, start, |number| back.cost(number))?;
        way.iter_mut().for_each(|step| *step = self.node(*step));
        Some(way)
    }
}

/// The steps that reach their end at its least cost, between the nodes' numbers.
struct TightSteps<'a, G> {
    graph: &'a G,
    paid: &'a Paid,
}

impl<G: CostGraph> Graph for TightSteps<'_, G> {
    fn len(&self) -> usize {
        self.paid.costs.len()
    }

    #[inline(always)]
    fn successors(&self, from: Node, mut visit: impl FnMut(Node)) {
        let costs = &self.paid.costs;
        self.graph.steps_from(self.paid.node(from), |near, cost| {
            if let Some(to) = self.paid.number(near)
                && costs[from as usize] + cost == costs[to as usize]
            {
                visit(to);
            }
        });
    }

    #[inline(always)]
    fn predecessors(&self, to: Node, mut visit: impl FnMut(Node)) {
        let costs = &self.paid.costs;
        self.graph.steps_to(
            self.paid.node(to),
            #[inline(always)]
            |near, cost| {
                if let Some(from) = self.paid.number(near)
                    && costs[from as usize] + cost == costs[to as usize]
                {
                    visit(from);
                }
            },
        );
    }
}
