//! How much of a grid a walk has covered, all at once or one visit at a time.

use super::cpu::tuned;
use super::interrupt::checkpoint;
use super::{Cell, Error, Fault, Field, Grid, Point, Result};

/// Distinct visits against a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coverage {
    /// Distinct cells visited.
    pub visited: usize,
    /// Open cells.
    pub walkable: usize,
    /// Distinct cells that the target asks for.
    pub needed: usize,
}

impl Coverage {
    /// Audits `visits`, which must all be open cells of `grid`.
    ///
    /// ```
    /// use gridaudit::engine::{Coverage, Grid};
    ///
    /// let open = Grid::from_fn(5, 5, |_| true);
    /// let coverage = Coverage::of(&open, &[[0, 0], [4, 4], [0, 0]], 0.28)?;
    /// assert_eq!((coverage.visited, coverage.needed, coverage.remaining()), (2, 7, 5));
    /// # Ok::<(), gridaudit::engine::Error>(())
    /// ```
    pub fn of(grid: &Grid, visits: &[Point], fraction: f64) -> Result<Self> {
        let mut coverage = Self::before_any_visit(grid, fraction)?;
        let mut seen = Grid::walls(grid.rows(), grid.cols());
        let mut inside = true;
        for (block, points) in visits.chunks(1 << 16).enumerate() {
            if block > 0 {
                checkpoint();
            }
            inside &= tuned!(|cpu| {
                let (words, (rows, cols), stride) =
                    (&mut seen.words[..], grid.shape(), grid.stride());
                for point @ &[row, col] in points {
                    // A long list is in no cache, and the CPU's own prefetch stops at each page.
                    cpu.prefetch(std::ptr::from_ref(point).wrapping_add(128));
                    if row.cast_unsigned() >= rows as u64 || col.cast_unsigned() >= cols as u64 {
                        return false;
                    }
                    words[row as usize * stride + col as usize / 64] |= 1 << (col % 64);
                }
                true
            });
        }
        // Walls are looked for in the set of visits, and only then in the list.
        let on_walls = seen
            .words
            .iter()
            .zip(&grid.words)
            .any(|(seen, open)| seen & !open != 0);
        if on_walls || !inside {
            check_visits(grid, visits, "visits")?;
        }
        coverage.visited = seen.count().min(coverage.walkable);
        Ok(coverage)
    }

    fn before_any_visit(grid: &Grid, fraction: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&fraction) {
            return Err(Error::new(
                Field::named("fraction"),
                Fault::Fraction(fraction),
            ));
        }
        let walkable = grid.count();
        if walkable == 0 {
            return Err(Error::new(Field::named("grid"), Fault::NoOpenCell));
        }
        // The least `needed` whose share, as a float, reaches the fraction. The rounded product
        // is within one of it, but alone would ask for 8 of 25 cells at 0.28.
        let mut needed = ((walkable as f64 * fraction) as usize).saturating_sub(1);
        while (needed as f64 / walkable as f64) < fraction {
            needed += 1;
        }
        Ok(Self {
            visited: 0,
            walkable,
            needed,
        })
    }

    /// `100 * visited / walkable`, in that order.
    pub fn percent(&self) -> f64 {
        100.0 * self.visited as f64 / self.walkable as f64
    }

    /// Distinct cells still to visit; never negative.
    pub fn remaining(&self) -> usize {
        self.needed.saturating_sub(self.visited)
    }

    /// Whether the target is met.
    pub fn met(&self) -> bool {
        self.visited >= self.needed
    }
}

#[inline(always)]
fn open_cell(grid: &Grid, point: Point, field: Field) -> Result<Cell> {
    let cell = grid.locate(point, field)?;
    if grid.is_open(cell) {
        Ok(cell)
    } else {
        Err(Error::new(field, Fault::VisitOnWall(cell)))
    }
}

fn check_visits(grid: &Grid, visits: &[Point], name: &'static str) -> Result<()> {
    let check = |(index, &point)| open_cell(grid, point, Field::entry(name, index)).map(drop);
    visits.iter().enumerate().try_for_each(check)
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
        check_visits(&self.grid, points, "cells")?;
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
