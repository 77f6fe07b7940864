//! The longest of all shortest paths.

use std::cmp::Reverse;

use crate::engine::graph::{Graph, Node, Spread, Ways};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, List, Result, Search, kernels};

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
        let (ways, Some(first)) = (self.two_ways()?, self.open.cells().next()) else {
            return Ok(Diameter::default());
        };
        let on_board = |connectivity| kernels::diameter(&self.open, connectivity, exact, with_ends);
        let (steps, ends) = self.steps.as_plain().and_then(on_board).unwrap_or_else(|| {
            let mut sweeper = Sweeper {
                ways,
                spread: Spread::new(&ways),
                steps: 0,
                ends: [ways.node(first); 2],
                with_ends,
            };
            sweeper.all_regions(exact);
            (sweeper.steps, sweeper.ends.map(|node| ways.cell(node)))
        });
        Ok(Diameter {
            steps,
            ends: Some(ends),
        })
    }
}

/// The longest path so far.
struct Sweeper<'a> {
    ways: Ways<'a>,
    spread: Spread,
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
    fn sweep(&mut self, node: Node) -> (u32, Node) {
        self.spread.all(&self.ways, [node]);
        let (order, steps) = (self.spread.order(), |node| self.spread.steps(node));
        let most = steps(order[order.len() - 1]);
        let farthest = order
            .iter()
            .rev()
            .take_while(|&&node| steps(node) == most)
            .min();
        (most.unwrap_or(0), *farthest.unwrap_or(&node))
    }

    fn all_regions(&mut self, exact: bool) {
        let (ways, mut pace) = (self.ways, Pace::default());
        let mut seen = List::filled(false, ways.len());
        for first in ways.open.cells().map(|cell| ways.node(cell)) {
            pace.spend(1);
            if seen[first as usize] {
                continue;
            }
            let (steps, far) = self.sweep(first);
            self.spread
                .order()
                .iter()
                .for_each(|&node| seen[node as usize] = true);
            if exact {
                self.bound(first, steps, far);
            } else if 2 * steps > self.steps
                && let (steps, end) = self.sweep(far)
                && steps > self.steps
            {
                (self.steps, self.ends) = (steps, [far, end]);
            }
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
        let most = self.spread.order().len() as u32 - 1;
        let mut cells: List<_> = self
            .spread
            .order()
            .iter()
            .map(|&node| Bounds {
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
                let away = self.spread.cost(cell.node) as u32 - 1;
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
