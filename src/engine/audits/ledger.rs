//! Coverage, one visit at a time.

use super::coverage::{Coverage, check_visits, open_cell};
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Error, Fault, Field, Grid, List, Matrix, Point, Result, Value};

/// A walk's checked directions: 0 is up, 1 left, 2 right and 3 down.
#[derive(Clone, Debug, Default)]
pub struct Directions(List<u8>);

impl Directions {
    /// Appends `direction`.
    #[inline]
    pub fn push(&mut self, direction: Value) -> Result<()> {
        let Value::Whole(number @ 0..4) = direction else {
            return Err(Error::new(
                Field::entry("directions", self.0.len()),
                Fault::Direction(direction),
            ));
        };
        self.0.push(number as u8);
        Ok(())
    }

    /// The values in the first row of `matrix`.
    pub fn read(matrix: &Matrix<'_>) -> Result<Self> {
        let (len, mut pace) = (matrix.shape.1 * matrix.shape.0.min(1), Pace::default());
        matrix.check("directions")?;
        let mut directions = Self(List::zeros(len));
        if len > 0 {
            matrix.narrow_row(&mut directions.0);
        }
        if directions.0.iter().fold(0, |all, byte| all | byte) < 4 {
            return Ok(directions);
        }
        directions.0.clear();
        for col in 0..len {
            directions.push(matrix.value(Cell::new(0, col)))?;
            pace.spend(1);
        }
        Ok(directions)
    }
}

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

    /// Visits `start`, and then follows `directions` until the target is met. It stays put at a
    /// wall or an edge. Returns the last cell, and how many directions were used.
    pub fn walk(&mut self, start: Point, directions: &Directions) -> Result<(Cell, usize)> {
        let start = open_cell(&self.grid, start, Field::named("start"))?;
        self.record(start);
        let cols = self.grid.cols();
        // A place is a cell's bit in the grid's words. Above or below the grid there is no word.
        let width = 64 * self.grid.stride();
        let (open, seen) = (&self.grid.words[..], &mut self.seen.words[..]);
        let moves = [
            (width.wrapping_neg(), 0),
            (usize::MAX, usize::MAX),
            (1, 1),
            (width, 0),
        ];
        let (mut at, mut col) = (start.row * width + start.col, start.col);
        let (mut left, mut used) = (self.coverage.remaining(), 0);
        while left > 0
            && let Some(&direction) = directions.0.get(used)
        {
            let (step, across) = moves[usize::from(direction % 4)];
            let (next, next_col) = (at.wrapping_add(step), col.wrapping_add(across));
            if next_col < cols
                && open
                    .get(next / 64)
                    .is_some_and(|word| (word >> (next % 64)) & 1 == 1)
            {
                (at, col) = (next, next_col);
                let word = &mut seen[at / 64];
                left -= (!*word >> (at % 64)) as usize & 1;
                *word |= 1 << (at % 64);
            }
            used += 1;
        }
        self.coverage.visited += self.coverage.remaining() - left;
        Ok((Cell::new(at / width, col), used))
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
