//! How much of a grid a walk has covered.

use super::Fraction;
use crate::engine::cpu::tuned;
use crate::engine::interrupt::{Pace, checkpoint};
use crate::engine::{Cell, Error, Fault, Field, Grid, Places, Point, Result, Rules, Search};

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
    pub fn of<'p>(
        grid: &Grid,
        visits: impl Into<Places<'p>>,
        fraction: impl Into<Fraction>,
    ) -> Result<Self> {
        Search::new(grid, Rules::default()).coverage(visits, fraction)
    }

    #[inline(always)]
    pub(super) fn before_any_visit(grid: &Grid, fraction: Fraction) -> Result<Self> {
        if !(0.0..=1.0).contains(&fraction.value) {
            return Err(Error::new(
                Field::named("fraction"),
                Fault::Fraction(fraction.value),
            ));
        }
        let walkable = grid.count();
        if walkable == 0 {
            return Err(Error::new(Field::named("grid"), Fault::NoOpenCell));
        }
        Ok(Self {
            visited: 0,
            walkable,
            needed: fraction.of(walkable),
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

impl Search<'_> {
    /// Audits `visits`, which must all be open cells. Blockers and moves play no part.
    pub fn coverage<'p>(
        &self,
        visits: impl Into<Places<'p>>,
        fraction: impl Into<Fraction>,
    ) -> Result<Coverage> {
        const BLOCK: usize = 1 << 16;
        let (grid, visits) = (self.floor, self.points(visits, "visits")?);
        let mut coverage = Coverage::before_any_visit(grid, fraction.into())?;
        let mut seen = Grid::walls(grid.rows(), grid.cols());
        let mut inside = true;
        for first in (0..visits.len().div_ceil(BLOCK)).map(|block| block * BLOCK) {
            if first > 0 {
                checkpoint();
            }
            let block = first..visits.len().min(first + BLOCK);
            inside &= tuned!(|_| match grid.stride() {
                1 => visits.all(block, marker(&mut seen, |row, _| row)),
                stride => visits.all(block, marker(&mut seen, |row, col| row * stride + col / 64)),
            });
        }
        // Walls are looked for in the set of visits, and only then in the list.
        let (visited, on_walls) = tuned!(|_| {
            let (mut visited, mut on_walls) = (0, 0);
            for (seen, open) in seen.words.iter().zip(&grid.words) {
                (visited, on_walls) = (
                    visited + (seen & open).count_ones() as usize,
                    on_walls | (seen & !open),
                );
            }
            (visited, on_walls)
        });
        if !inside || on_walls != 0 {
            check_visits(grid, visits.iter(), "visits")?;
        }
        coverage.visited = visited;
        Ok(coverage)
    }
}

/// Sets a point's cell in `seen`, and says whether it is inside.
#[inline(always)]
fn marker(seen: &mut Grid, word: impl Fn(usize, usize) -> usize) -> impl FnMut(Point) -> bool {
    let ((rows, cols), words) = (seen.shape(), &mut seen.words[..]);
    #[inline(always)]
    move |[row, col]| {
        let inside = row.cast_unsigned() < rows as u64 && col.cast_unsigned() < cols as u64;
        if inside {
            words[word(row as usize, col as usize)] |= 1 << (col % 64);
        }
        inside
    }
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

pub(super) fn check_visits(
    grid: &Grid,
    visits: impl Iterator<Item = Point>,
    name: &'static str,
) -> Result<()> {
    let mut pace = Pace::default();
    for (index, point) in visits.enumerate() {
        open_cell(grid, point, Field::entry(name, index))?;
        pace.spend(1);
    }
    Ok(())
}
