//! Which cells lie next to each other, whatever is in them.
//!
//! A direction is a place in [`Connectivity::steps`]:
//!
//! ```text
//! 4 0 5
//! 1 . 2
//! 6 3 7
//! ```

use crate::engine::{Cell, Connectivity};

/// The directions below this are straight, and the rest diagonal.
pub const STRAIGHT: usize = 4;

/// Which opposite edges of a grid are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wrap {
    /// Left and right.
    pub horizontal: bool,
    /// Top and bottom.
    pub vertical: bool,
}

/// The neighbours on a grid of one shape.
#[derive(Clone, Copy, Debug)]
pub struct Neighbours {
    pub connectivity: Connectivity,
    pub wrap: Wrap,
    pub shape: (usize, usize),
}

impl Neighbours {
    /// Visits each neighbour with the direction that leads to it from `cell`.
    #[inline(always)]
    pub fn after(&self, cell: Cell, visit: impl FnMut(usize, Cell)) {
        self.around(cell, 1, visit);
    }

    /// Visits each neighbour with the direction that leads from it to `cell`.
    #[inline(always)]
    pub fn before(&self, cell: Cell, visit: impl FnMut(usize, Cell)) {
        self.around(cell, -1, visit);
    }

    #[inline(always)]
    fn around(&self, cell: Cell, sign: isize, mut visit: impl FnMut(usize, Cell)) {
        // Nearly every cell is away from the edges.
        if cell.row.wrapping_sub(1) < self.shape.0.saturating_sub(2)
            && cell.col.wrapping_sub(1) < self.shape.1.saturating_sub(2)
            && self.connectivity == Connectivity::Four
        {
            for (direction, &(down, right)) in Connectivity::Four.steps().iter().enumerate() {
                let row = cell.row.wrapping_add_signed(sign * down);
                let col = cell.col.wrapping_add_signed(sign * right);
                visit(direction, Cell::new(row, col));
            }
            return;
        }
        let beside = |at: usize, len: usize, wraps: bool| {
            let before = if at > 0 {
                Some(at - 1)
            } else {
                wraps.then_some(len - 1)
            };
            let after = if at + 1 < len {
                Some(at + 1)
            } else {
                wraps.then_some(0)
            };
            [before, Some(at), after]
        };
        let rows = beside(cell.row, self.shape.0, self.wrap.vertical);
        let cols = beside(cell.col, self.shape.1, self.wrap.horizontal);
        for (direction, &(down, right)) in Connectivity::Eight.steps().iter().enumerate() {
            if direction == STRAIGHT && self.connectivity == Connectivity::Four {
                break;
            }
            if let (Some(row), Some(col)) = (
                rows[(1 + sign * down) as usize],
                cols[(1 + sign * right) as usize],
            ) {
                visit(direction, Cell::new(row, col));
            }
        }
    }

    /// Visits the neighbours of `cell` that lie at a right angle to the straight `direction`.
    pub fn across(&self, cell: Cell, direction: usize, mut visit: impl FnMut(Cell)) {
        let sideways = if matches!(direction, 0 | 3) {
            [1, 2]
        } else {
            [0, 3]
        };
        self.after(cell, |turn, near| {
            if sideways.contains(&turn) {
                visit(near);
            }
        });
    }

    /// The cells along the edges that are joined.
    pub fn joined_edges(&self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.shape;
        let sides = (0..if self.wrap.horizontal && cols > 0 {
            rows
        } else {
            0
        })
            .flat_map(move |row| [Cell::new(row, 0), Cell::new(row, cols - 1)]);
        let ends = (0..if self.wrap.vertical && rows > 0 {
            cols
        } else {
            0
        })
            .flat_map(move |col| [Cell::new(0, col), Cell::new(rows - 1, col)]);
        sides.chain(ends)
    }
}
