//! Sets of cells on a small board, held in vectors.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::engine::cpu::{Cpu, Lanes};
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Connectivity, Grid};

/// A set of cells on a board of up to `SIDE` rows and columns.
pub trait CellSet:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const SIDE: usize;

    /// The set at rest.
    type Rows: Copy + Default;

    fn load(cpu: Cpu, rows: Self::Rows) -> Self;

    fn rows(self) -> Self::Rows;

    /// Row `row` of `rows`, which is under `SIDE`.
    fn row(rows: &Self::Rows, row: usize) -> u64;

    /// Adds `cells` to row `row` of `rows`.
    fn add(rows: &mut Self::Rows, row: usize, cells: u64);

    fn any(self) -> bool;

    fn count(self) -> u32;

    /// The first row with a cell, of a set that has some.
    fn first_row(self) -> usize;

    /// The cells to the left and right of these.
    fn sides(self) -> Self;

    /// These cells moved down a row, and up a row.
    fn moved(self) -> [Self; 2];

    /// The cells of `open` that are one step from any of these.
    #[inline(always)]
    fn neighbours(self, connectivity: Connectivity, open: Self) -> Self {
        let sides = self.sides();
        let [down, up] = match connectivity {
            Connectivity::Four => self.moved(),
            Connectivity::Eight => (self | sides).moved(),
        };
        (sides | down | up) & open
    }

    /// As [`CellSet::neighbours`], for any stencil. It is slower, and much more code.
    #[inline(always)]
    fn neighbours_by(self, stencil: Stencil, open: Self) -> Self {
        let mut near = self.sides();
        for (cells, open_there) in self.moved().into_iter().zip(open.moved()) {
            near =
                near | stencil.touched(cells, open_there, [cells.sides(), (cells & open).sides()]);
        }
        near & open
    }

    #[inline(always)]
    fn fits(grid: &Grid) -> bool {
        grid.rows() <= Self::SIDE && grid.cols() <= Self::SIDE
    }

    /// The open cells of a grid that [`CellSet::fits`].
    #[inline(always)]
    fn of_grid(cpu: Cpu, grid: &Grid) -> Self {
        let mut rows = Self::Rows::default();
        for (row, &word) in grid.words.iter().take(Self::SIDE).enumerate() {
            Self::add(&mut rows, row, word);
        }
        Self::load(cpu, rows)
    }

    #[inline(always)]
    fn of_cells(cpu: Cpu, cells: &[Cell]) -> Self {
        let mut rows = Self::Rows::default();
        for cell in cells {
            Self::add(&mut rows, cell.row, 1 << cell.col);
        }
        Self::load(cpu, rows)
    }

    /// The first cell of a set that has some.
    #[inline(always)]
    fn first(self) -> Cell {
        let row = self.first_row();
        Cell::new(row, Self::row(&self.rows(), row).trailing_zeros() as usize)
    }

    /// The set of just that cell.
    #[inline(always)]
    fn only_first(self, cpu: Cpu) -> Self {
        Self::of_cells(cpu, &[self.first()])
    }
}

/// Up to 16×16 cells, with a row in each lane.
pub type Square = Lanes<[u16; 16]>;

impl CellSet for Square {
    const SIDE: usize = 16;
    type Rows = [u16; 16];

    #[inline(always)]
    fn load(cpu: Cpu, rows: Self::Rows) -> Self {
        cpu.lanes(rows)
    }

    #[inline(always)]
    fn rows(self) -> Self::Rows {
        self.values
    }

    #[inline(always)]
    fn row(rows: &Self::Rows, row: usize) -> u64 {
        rows[row % 16].into()
    }

    #[inline(always)]
    fn add(rows: &mut Self::Rows, row: usize, cells: u64) {
        rows[row % 16] |= cells as u16;
    }

    #[inline(always)]
    fn any(self) -> bool {
        Lanes::any(self)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        Lanes::count(self)
    }

    #[inline(always)]
    fn first_row(self) -> usize {
        self.first_lane()
    }

    #[inline(always)]
    fn sides(self) -> Self {
        Lanes::sides(self)
    }

    #[inline(always)]
    fn moved(self) -> [Self; 2] {
        [self.earlier_lanes(1), self.later_lanes(1)]
    }

    /// A vector that is loaded just after one of its lanes is stored has to wait, so this stores none.
    #[inline(always)]
    fn only_first(self, cpu: Cpu) -> Self {
        static ONE_LANE: [u16; 32] = {
            let mut lanes = [0; 32];
            lanes[16] = u16::MAX;
            lanes
        };
        let lane = ONE_LANE[16 - self.first_lane()..]
            .first_chunk()
            .expect("16 lanes follow");
        self.without(self.wrapping_add(cpu.lanes([u16::MAX; 16]))) & cpu.lanes(*lane)
    }
}

/// A plane at rest. Row `r` is `rows[r % 4][r / 4]`, so the rows above and below those of one
/// vector are another whole vector, shifted by a lane at most.
pub type Rows = [[u32; 8]; 4];

/// Up to 32×32 cells. Each lane of the four vectors is a band of four rows.
#[derive(Clone, Copy)]
pub struct Plane(pub [Lanes<[u32; 8]>; 4]);

impl CellSet for Plane {
    const SIDE: usize = 32;
    type Rows = Rows;

    #[inline(always)]
    fn load(cpu: Cpu, [a, b, c, d]: Rows) -> Self {
        Self([cpu.lanes(a), cpu.lanes(b), cpu.lanes(c), cpu.lanes(d)])
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        let [a, b, c, d] = self.0;
        [a.values, b.values, c.values, d.values]
    }

    #[inline(always)]
    fn row(rows: &Rows, row: usize) -> u64 {
        rows[row % 4][row / 4 % 8].into()
    }

    #[inline(always)]
    fn add(rows: &mut Rows, row: usize, cells: u64) {
        rows[row % 4][row / 4 % 8] |= cells as u32;
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).any()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count() + b.count() + c.count() + d.count()
    }

    #[inline(always)]
    fn first_row(self) -> usize {
        let [a, b, c, d] = self.0;
        (4 * a.first_lane())
            .min(4 * b.first_lane() + 1)
            .min(4 * c.first_lane() + 2)
            .min(4 * d.first_lane() + 3)
    }

    #[inline(always)]
    fn sides(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.sides(), b.sides(), c.sides(), d.sides()])
    }

    #[inline(always)]
    fn moved(self) -> [Self; 2] {
        let [a, b, c, d] = self.0;
        [
            Self([d.earlier_lanes(1), a, b, c]),
            Self([b, c, d, a.later_lanes(1)]),
        ]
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
