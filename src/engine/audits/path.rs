//! A shortest path, and its length.

use crate::engine::{Cell, Point, Result, Search, graph, kernels};

impl Search<'_> {
    fn open_ends(&self, start: Point, goal: Point) -> Result<Option<(Cell, Cell)>> {
        Ok(self
            .ends(start, goal)?
            .filter(|ends| self.open.is_open(ends.1)))
    }

    /// The steps from `start` to `goal`; `None` if there is no way.
    pub fn path_length(&self, start: Point, goal: Point) -> Result<Option<u32>> {
        let length =
            |(start, goal)| kernels::path_length(&self.open, start, goal, self.steps.connectivity);
        Ok(self.open_ends(start, goal)?.and_then(length))
    }

    /// A shortest path with both ends. Among equals, each step is the first of up, left, right,
    /// down, and then the diagonals in row-major order.
    pub fn shortest_path(&self, start: Point, goal: Point) -> Result<Option<Vec<Cell>>> {
        Ok(self.open_ends(start, goal)?.and_then(|(start, goal)| {
            let (ways, remaining) = (
                self.ways(),
                kernels::steps_between(&self.open, goal, start, self.steps.connectivity),
            );
            let cost = |node| u64::try_from(remaining[node as usize] + 1).unwrap_or(0);
            let path = graph::descend(&ways, ways.node(start), ways.node(goal), cost)?;
            Some(ways.cells(path))
        }))
    }
}
