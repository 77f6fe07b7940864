//! The cells whose closing would split their region.

use crate::engine::graph::{self, Ways};
use crate::engine::interrupt::checkpoint;
use crate::engine::{Grid, Result, Search, kernels};

impl Search<'_> {
    /// The cells whose closing would split their region. The moves must be two-way.
    pub fn chokepoints(&self) -> Result<Grid> {
        let ways = self.two_ways()?;
        if self.steps.irregular().is_none() {
            return Ok(kernels::chokepoints(&self.open, self.steps.reach()));
        }
        let mut found = Grid::walls(self.open.rows(), self.open.cols());
        let ways = Ways {
            steps: &self.steps.without_shortcuts(),
            ..ways
        };
        let roots = self.open.cells().map(|cell| ways.node(cell));
        graph::cut_nodes(&ways, roots, |node| found.set(ways.cell(node), true));

        // No search of one graph sees a step that goes when another cell closes, so those are tried.
        let mut trial = self.clone();
        for cell in self
            .open
            .cells()
            .filter(|&cell| self.steps.is_fragile(cell))
        {
            let (mut region, mut other) = (self.ways().region(cell), None);
            region.set(cell, false);
            self.ways().after(cell, |near| {
                other = other.or(Some(near).filter(|&near| near != cell))
            });
            trial.open.to_mut().set(cell, false);
            found.set(
                cell,
                other.is_some_and(|other| trial.ways().region(other) != region),
            );
            trial.open.to_mut().set(cell, true);
            checkpoint();
        }
        Ok(found)
    }
}
