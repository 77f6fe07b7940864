//! How much of a grid a walk has covered.

use crate::engine::cpu::{Cpu, tuned};
use crate::engine::interrupt::checkpoint;
use crate::engine::{Cell, Error, Fault, Field, Grid, Point, Result};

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
            inside &= tuned!(|cpu| match grid.stride() {
                1 => mark(cpu, &mut seen, points, |row, _| row),
                stride => mark(cpu, &mut seen, points, |row, col| row * stride + col / 64),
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

    pub(super) fn before_any_visit(grid: &Grid, fraction: f64) -> Result<Self> {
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

/// Sets the cells at `points` in `seen`. Returns false at the first that is outside it.
#[inline(always)]
fn mark(cpu: Cpu, seen: &mut Grid, points: &[Point], word: impl Fn(usize, usize) -> usize) -> bool {
    let ((rows, cols), words) = (seen.shape(), &mut seen.words[..]);
    let mut set = |&[row, col]: &Point| {
        let inside = row.cast_unsigned() < rows as u64 && col.cast_unsigned() < cols as u64;
        if inside {
            words[word(row as usize, col as usize)] |= 1 << (col % 64);
        }
        inside
    };
    let (cache_lines, rest) = points.as_chunks::<4>();
    for line @ [a, b, c, d] in cache_lines {
        // A long list is in no cache, and the CPU's own prefetch stops at each page.
        cpu.prefetch(std::ptr::from_ref(line).wrapping_add(32));
        if !(set(a) && set(b) && set(c) && set(d)) {
            return false;
        }
    }
    rest.iter().all(set)
}

#[inline(always)]
pub(super) fn open_cell(grid: &Grid, point: Point, field: Field) -> Result<Cell> {
    let cell = grid.locate(point, field)?;
    if grid.is_open(cell) {
        Ok(cell)
    } else {
        Err(Error::new(field, Fault::VisitOnWall(cell)))
    }
}

pub(super) fn check_visits(grid: &Grid, visits: &[Point], name: &'static str) -> Result<()> {
    let check = |(index, &point)| open_cell(grid, point, Field::entry(name, index)).map(drop);
    visits.iter().enumerate().try_for_each(check)
}
