//! The cells whose closing would split their region.

use crate::engine::graph::{self, CellGraph};
use crate::engine::{Grid, Result, Search, kernels};

impl Search<'_> {
    /// The cells whose closing would split their region. The moves must be two-way.
    pub fn chokepoints(&self) -> Result<Grid> {
        let graph = self.two_way_graph()?;
        if self.moves.irregular().is_none() {
            return Ok(kernels::chokepoints(&self.open, self.moves.reach()));
        }
        // A diagonal step that needs an open side only shortens the way through that side, and goes
        // when the side closes. Without such steps, closing a cell takes no step but its own away.
        let no_cells = Grid::walls(self.open.rows(), self.open.cols());
        let graph = CellGraph {
            sides: &no_cells,
            ..graph
        };
        let mut found = no_cells.clone();
        let roots = self.open.cells().map(|cell| graph.node(cell));
        graph::cut_nodes(&graph, roots, |node| found.set(graph.cell(node), true));
        Ok(found)
    }
}
