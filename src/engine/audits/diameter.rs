//! The longest of all shortest paths.

use std::cmp::Reverse;

use crate::engine::graph::{BreadthFirst, CellGraph, Follow, Graph, Node};
use crate::engine::interrupt::Pace;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid, List, Result, Search, kernels};

/// The longest of the shortest paths between two cells of one region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Diameter {
    /// Its length.
    pub steps: u32,
    /// Its two cells; `None` if no cell is open.
    pub ends: Option<[Cell; 2]>,
}

impl Search<'_> {
    /// The longest shortest path. Its ends are the first cell that is an end of one, and the
    /// first of the cells farthest from that. The moves must be two-way.
    ///
    /// Unless `exact`, each region is searched only from its first cell, and again from the first
    /// of the cells farthest from that. This double sweep is sometimes too low.
    pub fn diameter(&self, exact: bool) -> Result<Diameter> {
        self.longest(exact, true)
    }

    /// The steps of [`Search::diameter`], which come sooner without its ends.
    pub fn diameter_steps(&self, exact: bool) -> Result<u32> {
        Ok(self.longest(exact, false)?.steps)
    }

    #[inline]
    fn longest(&self, exact: bool, with_ends: bool) -> Result<Diameter> {
        let (graph, Some(first)) = (self.two_way_graph()?, self.open.cells().next()) else {
            return Ok(Diameter::default());
        };
        let by_sets = extra_steps(graph).and_then(|extra| {
            kernels::diameter(&self.open, (self.moves.stencil(), &extra), exact, with_ends)
        });
        let (steps, ends) = by_sets.unwrap_or_else(|| {
            let mut sweeper = Sweeper {
                graph,
                queue: BreadthFirst::new(&graph),
                table: List::new(),
                is_large: false,
                steps: 0,
                ends: [graph.node(first); 2],
                with_ends,
            };
            sweeper.all_regions(exact);
            (sweeper.steps, sweeper.ends.map(|node| graph.cell(node)))
        });
        Ok(Diameter {
            steps,
            ends: Some(ends),
        })
    }
}

/// The steps along links and across joined edges, unless there are cuts, which take steps away.
#[inline(always)]
fn extra_steps(graph: CellGraph<'_>) -> Option<List<[Cell; 2]>> {
    let (mut extra, mut pace) = (List::new(), Pace::default());
    if let Some(irregular) = graph.moves.irregular() {
        (!graph.moves.has_cuts()).then_some(())?;
        for from in irregular.cells().filter(|&cell| graph.open.is_open(cell)) {
            graph.after(from, |to| {
                let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
                let is_regular = match graph.moves.stencil() {
                    Stencil::Eight => down.max(across) == 1,
                    _ => down + across == 1,
                };
                if !is_regular {
                    extra.push([from, to]);
                }
            });
            pace.spend(1);
        }
    }
    Some(extra)
}

/// The longest path so far.
struct Sweeper<'a> {
    graph: CellGraph<'a>,
    /// What the last search found is in `table` if the region is large, and else in `queue`.
    queue: BreadthFirst,
    table: List<i32>,
    is_large: bool,
    steps: u32,
    ends: [Node; 2],
    with_ends: bool,
}

/// A cell, and bounds on the steps to the cell farthest from it.
#[derive(Clone, Copy)]
struct Bounds {
    node: Node,
    least: u32,
    most: u32,
}

impl Sweeper<'_> {
    /// Searches from `node`. Returns the steps to the farthest cells, and the first of those.
    ///
    /// The kernels pay for the whole grid, so a region goes to them once it has proved large.
    fn sweep(&mut self, node: Node) -> (u32, Node) {
        let graph = self.graph;
        self.is_large = self.is_large || !self.queue.briefly(&graph, node, None);
        if self.is_large {
            self.table.clear();
            self.table.resize(graph.len(), -1);
            graph.distances(
                &[graph.cell(node)],
                None,
                Follow::Successors,
                &mut self.table,
            );
            let (steps, first) = kernels::farthest(&self.table);
            return (steps, first as Node);
        }
        let (order, steps) = (self.queue.order(), |node| self.queue.steps(node));
        let most = steps(order[order.len() - 1]);
        let farthest = order
            .iter()
            .rev()
            .take_while(|&&node| steps(node) == most)
            .min();
        (most.unwrap_or(0), *farthest.unwrap_or(&node))
    }

    /// Takes the cells of the last search out of `rest`.
    fn take_region(&self, rest: &mut Grid) {
        match self.is_large {
            true => rest.subtract(&self.graph.region(self.graph.cell(self.queue.order()[0]))),
            false => self
                .queue
                .order()
                .iter()
                .for_each(|&node| rest.set(self.graph.cell(node), false)),
        }
    }

    fn all_regions(&mut self, exact: bool) {
        let (graph, mut rest, mut pace) = (self.graph, self.graph.open.clone(), Pace::default());
        let mut word = 0;
        while let Some(first) = rest.first_from(word) {
            (word, self.is_large) = (rest.word_of(first), false);
            let (steps, far) = self.sweep(graph.node(first));
            self.take_region(&mut rest);
            if exact {
                self.bound(graph.node(first), steps, far);
            } else if 2 * steps > self.steps
                && let (steps, end) = self.sweep(far)
                && steps > self.steps
            {
                (self.steps, self.ends) = (steps, [far, end]);
            }
            pace.spend(1);
        }
    }

    /// Whether a path of `steps` from `node` would beat the best so far.
    fn would_win(&self, node: Node, steps: u32) -> bool {
        steps > self.steps || (self.with_ends && steps == self.steps && node < self.ends[0])
    }

    /// Settles the region that has just been swept from `from` (Takes and Kosters 2011). Each
    /// search bounds every cell, by the triangle inequality. They go in turn from the cell that
    /// could be farthest out, which may raise the best, and from the one that could be most
    /// central, which rules out the most.
    fn bound(&mut self, mut from: Node, mut steps: u32, mut far: Node) {
        let region: List<Node> = match self.is_large {
            true => (0..)
                .zip(&self.table)
                .filter(|(_, steps)| **steps >= 0)
                .map(|(node, _)| node)
                .collect(),
            false => self.queue.order().into(),
        };
        let most = region.len() as u32 - 1;
        let mut cells: List<_> = region
            .into_iter()
            .map(|node| Bounds {
                node,
                least: 0,
                most,
            })
            .collect();
        for turn in 0_usize.. {
            if self.would_win(from, steps) {
                (self.steps, self.ends) = (steps, [from, far]);
            }
            let (mut outermost, mut innermost) = (None, (u32::MAX, from));
            for cell in &mut cells {
                let away = match self.is_large {
                    true => self.table[cell.node as usize].cast_unsigned(),
                    false => self.queue.cost(cell.node) as u32 - 1,
                };
                cell.least = cell.least.max(away).max(steps - away);
                cell.most = cell.most.min(steps + away);
                if self.would_win(cell.node, cell.most) {
                    outermost = outermost.max(Some((cell.most, Reverse(cell.node))));
                }
                if cell.least < cell.most {
                    innermost = innermost.min((cell.least, cell.node));
                }
            }
            let Some((_, Reverse(outermost))) = outermost else {
                return;
            };
            from = if turn % 2 == 0 || innermost.1 == from {
                outermost
            } else {
                innermost.1
            };
            (steps, far) = self.sweep(from);
        }
    }
}
