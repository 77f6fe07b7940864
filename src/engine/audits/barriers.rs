//! The fewest cells to clear on the way to a goal.

use crate::engine::graph::{self, CellGraph};
use crate::engine::{Cell, Grid, OneCell, Result, Search};

impl Search<'_> {
    /// The fewest blockers, and with `dig` walls too, to clear between `start` and `goal`. Among
    /// equals the shortest way wins, and then the rule of [`Search::shortest_path`].
    /// The sides of a diagonal step count as they stand before any clearing.
    pub fn barriers(
        &self,
        start: impl OneCell,
        goal: impl OneCell,
        dig: bool,
    ) -> Result<Option<Vec<Cell>>> {
        Ok(self.ends(&start, &goal)?.and_then(|(start, goal)| {
            // Fills settle the two commonest answers far sooner than the weighted search.
            let reaches = |open: &Grid| {
                CellGraph {
                    open,
                    ..self.graph()
                }
                .region(start)
                .is_open(goal)
            };
            if reaches(&self.open) {
                return Some(Vec::new());
            }
            if !dig && !reaches(self.floor) {
                return None;
            }
            let everywhere = dig.then(|| self.floor.all_open());
            let graph = CellGraph {
                open: everywhere.as_ref().unwrap_or(self.floor),
                ..self.graph()
            };
            let closed = |node| !self.open.is_open(graph.cell(node));
            let way = graph::cheapest(&graph, closed, graph.node(start), graph.node(goal))?;
            Some(graph.cells(way.into_iter().filter(|&node| closed(node))))
        }))
    }
}
