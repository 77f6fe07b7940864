//! The fewest cells to clear on the way to a goal.

use crate::engine::graph::{self, CellGraph};
use crate::engine::{Cell, Grid, OneCell, Result, Search};

impl Search<'_> {
    /// The fewest blockers, and with `dig` walls too, to clear between `start` and `goal`, or any
    /// cell of a tile. Among equals the shortest way wins, and then the rule of
    /// [`Search::shortest_path`]. The sides of a diagonal step count as they stand before any clearing.
    pub fn barriers(
        &self,
        start: impl OneCell,
        goal: impl OneCell,
        dig: bool,
    ) -> Result<Option<Vec<Cell>>> {
        let everywhere = dig.then(|| self.floor.all_open());
        let ground = everywhere.as_ref().unwrap_or(self.floor);
        let Some((start, goals)) = self.ends(&start, &goal, ground)? else {
            return Ok(None);
        };
        // Fills settle the two commonest answers far sooner than the weighted search.
        let has_a_goal = |region: Grid| goals.cells().iter().any(|&goal| region.is_open(goal));
        if has_a_goal(self.graph().region(start)) {
            return Ok(Some(Vec::new()));
        }
        let graph = CellGraph {
            open: ground,
            ..self.graph()
        };
        if !dig && !has_a_goal(graph.region(start)) {
            return Ok(None);
        }
        let closed = |node| !self.open.is_open(graph.cell(node));
        let goals = goals.cells().iter().map(|&goal| graph.node(goal));
        let way = graph::cheapest(&graph, closed, graph.node(start), goals);
        Ok(way.map(|way| graph.cells(way.into_iter().filter(|&node| closed(node)))))
    }
}
