//! The walls to dig so that one region is left.
//!
//! Every region digs outward at the same pace. Where two that are still apart meet, the tunnel
//! between them is kept, the cheapest first. That is Kruskal's spanning tree of the cheapest
//! tunnels between regions (Mehlhorn 1988), and tunnels that share cells dig less still.

use crate::engine::graph::{CellGraph, Graph, Node};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Grid, List, Places, Result, Search};

/// The regions that are joined so far.
struct Joined {
    parents: List<i32>,
    apart: usize,
}

impl Joined {
    #[inline(always)]
    fn root(&mut self, mut region: i32) -> i32 {
        while self.parents[region as usize] != region {
            self.parents[region as usize] = self.parents[self.parents[region as usize] as usize];
            region = self.parents[region as usize];
        }
        region
    }

    /// Whether the two were apart until now.
    fn join(&mut self, one: i32, other: i32) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
        self.apart -= usize::from(one != other);
        one != other
    }
}

impl Search<'_> {
    /// Walls to dig so that one region is left, in row-major order; `None` if that cannot be done.
    ///
    /// Only `diggable` walls are dug, by default all of them, and never a blocker. The moves must
    /// be two-way, and the sides of a diagonal step count as they stand before any digging.
    pub fn connect(&self, diggable: Option<Places<'_>>) -> Result<Option<Vec<Cell>>> {
        let graph = self.two_way_graph()?;
        let mut walls = diggable.map_or_else(
            || Ok(self.floor.all_open()),
            |cells| self.set(cells, "diggable"),
        )?;
        walls.subtract(self.floor);
        self.blocked
            .iter()
            .for_each(|blocked| walls.subtract(blocked));
        let regions = self.clone().components();
        let apart = regions.sizes().len();
        if apart <= 1 {
            return Ok(Some(Vec::new()));
        }
        let mut ground = walls.clone();
        ground.add(&self.open);
        let graph = CellGraph {
            open: &ground,
            ..graph
        };

        // For each cell, the region that came to it first, and the cell that it came from.
        let (mut owners, mut sources) =
            (List::zeros(graph.len()), List::<Node>::zeros(graph.len()));
        regions.write_labels(&mut owners)?;
        let mut joined = Joined {
            parents: (0..=apart as i32).collect(),
            apart,
        };
        let (mut dug, mut pace) = (Grid::walls(walls.rows(), walls.cols()), Pace::default());
        let mut shore = self.open.shore();
        self.moves
            .irregular()
            .into_iter()
            .for_each(|irregular| shore.add(irregular));
        let mut front: List<Node> = shore
            .cells()
            .filter(|&cell| self.open.is_open(cell))
            .map(|cell| graph.node(cell))
            .collect();
        let (mut next, mut meetings) = (List::new(), [List::new(), List::new()]);
        let mut is_next = List::filled(false, graph.len());
        while !front.is_empty() {
            for &node in &front {
                let owner = owners[node as usize];
                graph.successors(
                    node,
                    #[inline(always)]
                    |near| match owners[near as usize] {
                        0 => {
                            (
                                owners[near as usize],
                                sources[near as usize],
                                is_next[near as usize],
                            ) = (owner, node, true);
                            next.push(near);
                        }
                        // A tunnel through a cell of the next front is one cell longer.
                        other if other != owner => {
                            meetings[usize::from(is_next[near as usize])].push([node, near])
                        }
                        _ => {}
                    },
                );
                pace.spend(1);
            }
            for &ends @ [one, other] in meetings.iter().flatten() {
                if joined.join(owners[one as usize], owners[other as usize]) {
                    for mut node in ends {
                        while walls.is_open(graph.cell(node)) && !dug.is_open(graph.cell(node)) {
                            dug.set(graph.cell(node), true);
                            node = sources[node as usize];
                        }
                    }
                }
                pace.spend(1);
            }
            if joined.apart == 1 {
                return Ok(Some(dug.cells().collect::<List<_>>().into_vec()));
            }
            next.iter().for_each(|&node| is_next[node as usize] = false);
            meetings.iter_mut().for_each(List::clear);
            front.clear();
            std::mem::swap(&mut front, &mut next);
        }
        Ok(None)
    }
}
