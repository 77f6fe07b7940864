//! The cells that a start reaches.

use crate::engine::batch::{CellEach, Group, Marks};
use crate::engine::kernels::boards;
use crate::engine::moves::jumping::{Course, Scenery};
use crate::engine::search::START;
use crate::engine::{Cell, Error, Fault, Grid, OneCell, Result, Search};

impl Search<'_> {
    /// How many cells `start` reaches, itself included.
    #[inline]
    pub fn region_size(&self, start: impl OneCell) -> Result<usize> {
        if self.scenery.is_some() || self.steps.is_some() {
            return Ok(self.region(start)?.count());
        }
        let size = |start| self.graph().region_size(start);
        Ok(self.start(&start)?.map_or(0, size))
    }

    /// The cells that `start` reaches.
    pub fn region(&self, start: impl OneCell) -> Result<Grid> {
        if let Some(steps) = &self.steps {
            let start = self.start(&start)?;
            return self.by_steps(steps, &[], |graph| graph.region(start.as_slice()));
        }
        Ok(match (self.start(&start)?, &self.scenery) {
            (Some(start), None) => self.graph().region(start),
            (Some(start), Some(scenery)) => self.region_by_jumping(scenery, start)?,
            (None, _) => Grid::walls(self.floor.rows(), self.floor.cols()),
        })
    }

    /// The cells that the living body can overlap.
    fn region_by_jumping(&self, scenery: &Scenery, start: Cell) -> Result<Grid> {
        let course = Course::new(scenery, &self.open, &[], std::iter::empty());
        let mut cells = Grid::walls(self.floor.rows(), self.floor.cols());
        let fault = match course.arrival(start) {
            Some(first) => {
                (!course.explore(first, &mut cells)).then_some(Fault::FallsToDeath(start))
            }
            None => Some(Fault::BodyDoesNotFit(start)),
        };
        match fault.filter(|_| !self.allow_blocked_start) {
            Some(fault) => Err(Error::new(START, fault)),
            None => Ok(cells),
        }
    }
}

impl Group<'_> {
    /// [`Search::region_size`] for these grids together.
    pub fn region_sizes(&self, starts: &CellEach<'_>, out: &mut [i64]) -> Option<()> {
        if self.has_step_rules() {
            return self.region_sizes_by_steps(starts, out);
        }
        if self.sizes_in_words(starts, out).is_some() {
            return Some(());
        }
        self.in_lanes([Marks::Start(starts)], (out, 1), |boards, out| {
            let [reached] = boards.marks;
            boards.moves.fill(boards.open, reached);
            boards::write(&boards.packing.sizes(reached), 0, out)
        })
    }
}
