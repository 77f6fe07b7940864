//! Coverage, one visit at a time.

use super::coverage::{Coverage, check_visits, open_cell};
use crate::engine::cpu::tuned;
use crate::engine::interrupt::Pace;
use crate::engine::{
    Cell, Connectivity, Element, Error, Fault, Field, Grid, Legend, List, Matrix, Point, Result,
    Value,
};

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
        let all = tuned!(|_| {
            let mut all = 0;
            for byte in &directions.0 {
                all |= byte;
            }
            all
        });
        if all < 4 {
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
        if 16 * directions.0.len() >= self.grid.area() {
            return self.walk_far(start, &directions.0);
        }
        self.record(start);
        let (mut cell, mut used) = (start, 0);
        while !self.coverage.met()
            && let Some(&direction) = directions.0.get(used)
        {
            let (down, right) = Connectivity::Four.steps()[usize::from(direction)];
            let next = Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.col.wrapping_add_signed(right),
            );
            if self.grid.is_open(next) {
                self.record(next);
                cell = next;
            }
            used += 1;
        }
        Ok((cell, used))
    }

    /// A walk that is long enough to repay a byte for each cell. With bits, each step would wait
    /// for the last one's write to the same word.
    fn walk_far(&mut self, start: Cell, directions: &[u8]) -> Result<(Cell, usize)> {
        const WALL: u8 = 0;
        const NEW: u8 = 1;
        const SEEN: u8 = 2;
        // Inside a border of walls. One column of them serves both sides.
        let ((rows, cols), stride) = (self.grid.shape(), self.grid.cols() + 1);
        let [mut cells, mut seen] = [(); 2].map(|()| List::<u8>::zeros((rows + 2) * stride));
        self.grid.unpack_rows(&mut cells[stride..], stride);
        self.seen.unpack_rows(&mut seen[stride..], stride);
        cells
            .iter_mut()
            .zip(&seen)
            .for_each(|(cell, seen)| *cell += seen);
        let moves = [stride.wrapping_neg(), usize::MAX, 1, stride];
        let (mut at, mut left, mut used) = (
            (start.row + 1) * stride + start.col,
            self.coverage.remaining(),
            0,
        );
        left = left.saturating_sub(usize::from(cells[at] & NEW));
        cells[at] = SEEN;
        while left > 0 && used < directions.len() {
            // So many steps cannot pass the target.
            let steps = left.min(directions.len() - used);
            for &direction in &directions[used..][..steps] {
                let next = at.wrapping_add(moves[usize::from(direction % 4)]);
                if cells[next] != WALL {
                    left -= usize::from(std::mem::replace(&mut cells[next], SEEN) & NEW);
                    at = next;
                }
            }
            used += steps;
        }
        let walked = Matrix {
            origin: stride,
            strides: (stride.cast_signed(), 1),
            ..Matrix::dense(&cells, rows, cols, Element::U8)
        };
        self.seen = Grid::read(&walked, &Legend::listing([Value::Whole(SEEN.into())], true))?;
        self.coverage.visited = self.seen.count();
        Ok((Cell::new(at / stride - 1, at % stride), used))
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
