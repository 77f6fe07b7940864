//! Coverage, one visit at a time.

use super::coverage::{Coverage, check_visits, open_cell};
use crate::engine::{Cell, Field, Grid, Point, Result};

/// The coverage audit, one visit at a time. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    grid: Grid,
    seen: Grid,
    fraction: f64,
    coverage: Coverage,
}

impl Ledger {
    /// A ledger with no visits.
    pub fn new(grid: Grid, fraction: f64) -> Result<Self> {
        Ok(Self {
            coverage: Coverage::before_any_visit(&grid, fraction)?,
            seen: Grid::walls(grid.rows(), grid.cols()),
            grid,
            fraction,
        })
    }

    /// A ledger that has visited `seen`; `None` if no ledger could be in that state.
    pub fn resume(grid: Grid, fraction: f64, seen: Grid) -> Option<Self> {
        let mut on_walls = seen.clone();
        on_walls.subtract(&grid);
        let mut ledger = Self::new(grid, fraction).ok()?;
        ledger.coverage.visited = seen.count();
        let possible = seen.shape() == ledger.grid.shape() && on_walls.count() == 0;
        possible.then_some(Self { seen, ..ledger })
    }

    #[inline(always)]
    fn record(&mut self, cell: Cell) -> bool {
        let (word, bit) = (
            &mut self.seen.words[self.grid.word_of(cell)],
            1 << (cell.col % 64),
        );
        let new = *word & bit == 0;
        *word |= bit;
        self.coverage.visited += usize::from(new);
        new
    }

    /// Records one visit, and says whether the cell was new.
    #[inline]
    pub fn visit(&mut self, point: Point) -> Result<bool> {
        let cell = open_cell(&self.grid, point, Field::named("cell"))?;
        Ok(self.record(cell))
    }

    /// Records all of `points`, or none of them if one is refused.
    pub fn extend(&mut self, points: &[Point]) -> Result<()> {
        check_visits(&self.grid, points.iter().copied(), "cells")?;
        for &[row, col] in points {
            self.record(Cell::new(row as usize, col as usize));
        }
        Ok(())
    }

    /// The audit of all visits so far.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// The grid being walked.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The visited cells.
    pub fn seen(&self) -> &Grid {
        &self.seen
    }

    /// The share of open cells to visit.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}
