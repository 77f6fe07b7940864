//! The cells that a start reaches.

use crate::engine::batch::{Boards, CellEach, Group, Marks};
use crate::engine::kernels::boards;
use crate::engine::{Grid, OneCell, Result, Search};

impl Search<'_> {
    /// How many cells `start` reaches, itself included.
    #[inline]
    pub fn region_size(&self, start: impl OneCell) -> Result<usize> {
        let size = |start| self.graph().region_size(start);
        Ok(self.start(&start)?.map_or(0, size))
    }

    /// The cells that `start` reaches.
    pub fn region(&self, start: impl OneCell) -> Result<Grid> {
        Ok(match self.start(&start)? {
            Some(start) => self.graph().region(start),
            None => Grid::walls(self.floor.rows(), self.floor.cols()),
        })
    }
}

impl Group<'_> {
    /// [`Search::region_size`] for these grids together.
    pub fn region_sizes(&self, starts: &CellEach<'_>, out: &mut [i64]) -> Option<()> {
        if self.sizes_in_words(starts, out).is_some() {
            return Some(());
        }
        self.in_lanes(
            [Marks::Start(starts)],
            (out, 1),
            |Boards {
                 open,
                 marks: [reached],
                 connectivity,
                 ..
             },
             out| {
                boards::fill(open, reached, connectivity);
                boards::write(&boards::sizes(reached), 0, out)
            },
        )
    }
}
