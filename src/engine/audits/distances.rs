//! Every cell's steps from the nearest start.

use crate::engine::search::START;
use crate::engine::{Field, Point, Result, Search, kernels};

impl Search<'_> {
    /// Writes each cell's steps from the nearest of `starts` to the row-major `out`, or -1.
    ///
    /// # Panics
    /// If `out` does not have one entry for each cell.
    pub fn distances(&self, starts: &[Point], out: &mut [i32]) -> Result<()> {
        assert_eq!(out.len(), self.floor.area());
        let mut cells = Vec::with_capacity(starts.len());
        for (index, &point) in starts.iter().enumerate() {
            let field = match starts.len() {
                1 => START,
                _ => Field::entry("starts", index),
            };
            cells.extend(self.start(point, field)?);
        }
        kernels::spread(&self.open, &cells, None, self.steps.connectivity, out);
        Ok(())
    }
}
