//! Coverage, one visit at a time.

use std::borrow::Cow;

use super::Fraction;
use super::coverage::{Coverage, check_visits, open_cell};
use crate::engine::cpu::{inlined, tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::{
    Cell, Connectivity, Element, Error, Fault, Field, Grid, Legend, List, Matrix, Point, Result,
    Value,
};

/// A walk's checked directions: 0 is up, 1 left, 2 right and 3 down. They may still lie in a
/// caller's memory, so each is used modulo 4.
#[derive(Clone, Debug)]
pub struct Directions<'a>(Cow<'a, [u8]>);

impl<'a> Directions<'a> {
    /// Checks `values`.
    pub fn new(values: impl IntoIterator<Item = Value>) -> Result<Self> {
        let mut pace = Pace::default();
        let check = |(index, value)| match value {
            Value::Whole(number @ 0..4) => Ok(number as u8),
            _ => Err(Error::new(
                Field::entry("directions", index),
                Fault::Direction(value),
            )),
        };
        let bytes = values
            .into_iter()
            .inspect(|_| pace.spend(1))
            .enumerate()
            .map(check);
        Ok(Self(bytes.collect::<Result<List<_>>>()?.into_vec().into()))
    }

    /// Checks the values in the first row of `matrix`.
    pub fn read(matrix: &Matrix<'a>) -> Result<Self> {
        matrix.check("directions")?;
        let bytes = matrix.narrow_row();
        let all = tuned!(|_| {
            let mut all = 0;
            for byte in &*bytes {
                all |= byte;
            }
            all
        });
        match all {
            0..4 => Ok(Self(bytes)),
            _ => Self::new((0..bytes.len()).map(|col| matrix.value(Cell::new(0, col)))),
        }
    }
}

/// The coverage audit, one visit at a time. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    grid: Grid,
    seen: Grid,
    coverage: Coverage,
}

impl Ledger {
    /// A ledger with no visits.
    pub fn new(grid: Grid, fraction: impl Into<Fraction>) -> Result<Self> {
        Ok(Self {
            coverage: Coverage::before_any_visit(&grid, fraction.into())?,
            seen: Grid::walls(grid.rows(), grid.cols()),
            grid,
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
    pub fn walk(&mut self, start: Point, directions: &Directions<'_>) -> Result<(Cell, usize)> {
        let start = open_cell(&self.grid, start, Field::named("start"))?;
        if 16 * directions.0.len() >= self.grid.area() {
            return self.walk_far(start, &directions.0);
        }
        self.record(start);
        let (mut cell, mut used) = (start, 0);
        while !self.coverage.met()
            && let Some(&direction) = directions.0.get(used)
        {
            let (down, right) = Connectivity::Four.steps()[usize::from(direction % 4)];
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
        // Inside a border of walls. One column of them serves both sides.
        let ((rows, cols), stride) = (self.grid.shape(), self.grid.cols() + 1);
        let mut bytes = List::<u8>::zeros(2 * (rows + 2) * stride);
        let (open, seen) = bytes.split_at_mut((rows + 2) * stride);
        self.grid.unpack_rows(&mut open[stride..], stride);
        if self.coverage.visited > 0 {
            self.seen.unpack_rows(&mut seen[stride..], stride);
        }
        let (seen, moves) = (
            &mut seen[..open.len()],
            [stride.wrapping_neg(), usize::MAX, 1, stride],
        );
        let (mut at, mut used) = ((start.row + 1) * stride + start.col, 0);
        let mut visited =
            self.coverage.visited + usize::from(1 - std::mem::replace(&mut seen[at], 1));
        while visited < self.coverage.needed && used < directions.len() {
            // So many steps cannot pass the target.
            let steps = &directions[used..]
                [..(self.coverage.needed - visited).min(directions.len() - used)];
            macro_rules! follow {
                ($enter:stmt) => {
                    let mut step = inlined(
                        #[inline(always)]
                        |direction: u8| {
                            let next = at.wrapping_add(moves[usize::from(direction % 4)]);
                            if open[next] != 0 {
                                at = next;
                                $enter
                            }
                        },
                    );
                    let (fours, rest) = steps.as_chunks();
                    for &[a, b, c, d] in fours {
                        unrolled!(for direction in [a, b, c, d] {
                            step(direction)
                        });
                    }
                    rest.iter().copied().for_each(step);
                };
            }
            // If they are many, one count afterwards is cheaper than a look at each.
            if 16 * steps.len() > seen.len() {
                follow!(seen[at] = 1);
                visited = tuned!(|cpu| {
                    let (blocks, rest) = seen.as_chunks();
                    let mut count = rest.iter().map(|&byte| usize::from(byte)).sum();
                    for block in blocks {
                        count += cpu.matches(block, 1).count_ones() as usize;
                    }
                    count
                });
            } else {
                follow!(visited += usize::from(1 - std::mem::replace(&mut seen[at], 1)));
            }
            used += steps.len();
        }
        let walked = Matrix {
            origin: stride,
            strides: (stride.cast_signed(), 1),
            ..Matrix::dense(seen, rows, cols, Element::U8)
        };
        (self.seen, self.coverage.visited) = (Grid::read(&walked, &Legend::Standard)?, visited);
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

    /// The share of the open cells that must be visited, which is a whole number of them.
    pub fn fraction(&self) -> f64 {
        self.coverage.needed as f64 / self.coverage.walkable as f64
    }
}
