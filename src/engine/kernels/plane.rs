//! A set of cells on a board of up to 32×32, held in four vectors.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::engine::cpu::{Cpu, Lanes};
use crate::engine::{Cell, Connectivity, Grid};

/// A plane at rest. Row `r` is `rows[r % 4][r / 4]`, so the rows above and below those of one
/// vector are another whole vector, shifted by a lane at most.
pub type Rows = [[u32; 8]; 4];

/// Whether a plane can hold `grid`.
#[inline(always)]
pub fn fits(grid: &Grid) -> bool {
    grid.rows() <= 32 && grid.cols() <= 32
}

/// Row `row` of `rows`.
#[inline(always)]
pub fn row(rows: &Rows, row: usize) -> u32 {
    rows[row % 4][row / 4 % 8]
}

/// Each lane of the four vectors is a band of four rows.
#[derive(Clone, Copy)]
pub struct Plane(pub [Lanes<[u32; 8]>; 4]);

impl Plane {
    #[inline(always)]
    pub fn load(cpu: Cpu, [a, b, c, d]: Rows) -> Self {
        Self([cpu.lanes(a), cpu.lanes(b), cpu.lanes(c), cpu.lanes(d)])
    }

    #[inline(always)]
    pub fn rows(self) -> Rows {
        let [a, b, c, d] = self.0;
        [a.values, b.values, c.values, d.values]
    }

    /// The open cells of a grid that [`fits`].
    #[inline(always)]
    pub fn of_grid(cpu: Cpu, grid: &Grid) -> Self {
        let mut rows = Rows::default();
        for (row, &word) in grid.words.iter().take(32).enumerate() {
            rows[row % 4][row / 4] = word as u32;
        }
        Self::load(cpu, rows)
    }

    #[inline(always)]
    pub fn of_cells(cpu: Cpu, cells: &[Cell]) -> Self {
        let mut rows = Rows::default();
        for cell in cells {
            rows[cell.row % 4][cell.row / 4] |= 1 << cell.col;
        }
        Self::load(cpu, rows)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).any()
    }

    /// The cells that are one step from any of these.
    #[inline(always)]
    pub fn neighbours(self, connectivity: Connectivity) -> Self {
        let [a, b, c, d] = self.0;
        let sides = Self([a.sides(), b.sides(), c.sides(), d.sides()]);
        let Self([a, b, c, d]) = match connectivity {
            Connectivity::Four => self,
            Connectivity::Eight => self | sides,
        };
        sides | Self([d.earlier_lanes(1) | b, a | c, b | d, c | a.later_lanes(1)])
    }
}

macro_rules! each_vector {
    ($operator:ident, $name:ident) => {
        impl $operator for Plane {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$name(e), b.$name(f), c.$name(g), d.$name(h)])
            }
        }
    };
}

each_vector!(BitAnd, bitand);
each_vector!(BitOr, bitor);
each_vector!(BitXor, bitxor);
