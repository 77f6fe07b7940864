//! Places on a grid.

use std::fmt;

/// The most cells that a grid may hold. It keeps every index, label and distance within `i32`.
pub const MAX_CELLS: usize = 1 << 28;

/// A caller's `[row, col]`, not yet checked against any grid.
pub type Point = [i64; 2];

/// A place on a grid, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows below the top one.
    pub row: usize,
    /// Columns to the right of the first one.
    pub col: usize,
}

impl Cell {
    /// The cell at `(row, col)`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for Point {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        [cell.row as i64, cell.col as i64]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.col)
    }
}

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Connectivity {
    /// Cells that share an edge.
    #[default]
    Four,
    /// Cells that share an edge or a corner.
    Eight,
}

impl Connectivity {
    /// The `(down, right)` steps to a cell's neighbours. Paths break ties in this order.
    #[inline(always)]
    pub(super) const fn steps(self) -> &'static [(isize, isize)] {
        match self {
            Self::Four => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            #[rustfmt::skip]
            Self::Eight => &[(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)],
        }
    }
}
