//! Filling a board that fits one word, and several such boards at once.

use crate::engine::bits::low_bits;
use crate::engine::{Cell, Connectivity, Grid};

/// The layout of a board of at most 64 cells: row-major, with no gap between rows.
#[derive(Clone, Copy)]
pub struct Board {
    cols: usize,
    /// The cells that have a left neighbour. It keeps a row's end from leaking into the next row.
    has_left: u64,
}

/// For each width, a bit at the start of every row.
static FIRST_COLUMN: [u64; 64] = {
    let mut table = [0; 64];
    let mut cols = 1;
    while cols < 64 {
        let mut at = 0;
        while at < 64 {
            table[cols] |= 1 << at;
            at += cols;
        }
        cols += 1;
    }
    table
};

impl Board {
    /// `None` if the shape does not fit. A step down is a shift by the width, which must be
    /// under 64.
    #[inline(always)]
    pub fn new((rows, cols): (usize, usize)) -> Option<Self> {
        ((1..64).contains(&cols) && (1..=64).contains(&rows.saturating_mul(cols))).then(|| Self {
            cols,
            has_left: !FIRST_COLUMN[cols],
        })
    }

    #[inline(always)]
    fn fold(self, grid: &Grid) -> u64 {
        let rows = grid.words.iter().rev();
        rows.fold(0, |board, row| (board << self.cols) | row)
    }

    pub fn unfold(self, mut board: u64, grid: &mut Grid) {
        for row in &mut grid.words {
            *row = board & low_bits(self.cols);
            board >>= self.cols;
        }
    }

    /// `reached` and the open cells one step from it.
    #[inline(always)]
    fn grow(self, open: u64, reached: u64, connectivity: Connectivity) -> u64 {
        let wide = reached | ((reached << 1) & self.has_left) | ((reached & self.has_left) >> 1);
        let column = match connectivity {
            Connectivity::Four => reached,
            Connectivity::Eight => wide,
        };
        (wide | (column << self.cols) | (column >> self.cols)) & open
    }

    /// The cells that the open cell `start` reaches.
    #[inline(always)]
    pub fn fill(self, grid: &Grid, start: Cell, connectivity: Connectivity) -> u64 {
        self.fill_each([self.fold(grid)], [1 << grid.index_of(start)], connectivity)[0]
    }

    /// Grows each of `N` boards from its seeds until none changes. The boards move in step, so
    /// the compiler can keep several in one vector register.
    #[inline(always)]
    pub fn fill_each<const N: usize>(
        self,
        open: [u64; N],
        mut reached: [u64; N],
        connectivity: Connectivity,
    ) -> [u64; N] {
        loop {
            let mut changed = 0;
            for (reached, &open) in reached.iter_mut().zip(&open) {
                // A test costs more than a few spare steps, because its branch is hard to predict.
                let mut before = *reached;
                for _ in 0..3 {
                    before = self.grow(open, before, connectivity);
                }
                *reached = self.grow(open, before, connectivity);
                changed |= *reached ^ before;
            }
            if changed == 0 {
                return reached;
            }
        }
    }
}
