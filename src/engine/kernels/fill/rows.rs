//! Filling up to 64×64 cells a whole run at a time, revisiting only the rows that can grow.

use crate::engine::cpu::tuned;
use crate::engine::{Cell, Connectivity, Grid};

/// A region that needs more visits to rows than this winds too much for this method.
const MOST_VISITS: usize = 320;

/// The cells reached inside a 64×64 window of a grid.
pub struct Window {
    corner: Cell,
    reached: [u64; 64],
    pub size: usize,
}

/// The whole runs of `open` that hold a bit of `seeds`.
#[inline(always)]
fn runs_of(open: u64, seeds: u64) -> u64 {
    // Adding a seed carries through the rest of its run, and clears those bits.
    let upward = open & !open.wrapping_add(seeds);
    // Downward there is no carry. `spans` marks the cells with `reach` open cells from them on.
    let (mut downward, mut spans, mut reach) = (seeds, open, 1);
    while reach < 64 {
        downward |= spans & (downward >> reach);
        spans &= spans >> reach;
        reach *= 2;
    }
    upward | downward
}

/// Moves the cells that `seed` reaches out of `unseen`, whose first and last rows are padding.
/// Returns false if it gave up.
#[inline(always)]
fn sweep(unseen: &mut [u64; 66], seed: Cell, connectivity: Connectivity) -> bool {
    let mut seeds = [0; 66];
    seeds[seed.row + 1] = 1 << seed.col;
    let (mut dirty, mut visits) = (1_u64 << seed.row, 0);
    macro_rules! visit {
        ($row:expr) => {{
            let row = $row as usize % 64;
            visits += 1;
            let mut new = runs_of(unseen[row + 1], seeds[row + 1] & unseen[row + 1]);
            unseen[row + 1] ^= new;
            if connectivity == Connectivity::Eight {
                new |= (new << 1) | (new >> 1);
            }
            seeds[row] |= new;
            seeds[row + 2] |= new;
            let above = u64::from(new & unseen[row] != 0) << row >> 1;
            let below = u64::from(new & unseen[row + 2] != 0) << row << 1;
            (above, below)
        }};
    }
    // A sweep follows the fill in its own direction, and leaves the turns for the next sweep.
    while dirty != 0 && visits < MOST_VISITS {
        let mut turns = 0;
        while dirty != 0 {
            let (above, below) = visit!(dirty.trailing_zeros());
            dirty = (dirty & (dirty - 1)) | below;
            turns |= above;
        }
        while turns != 0 {
            let row = turns.ilog2();
            let (above, below) = visit!(row);
            turns = (turns ^ (1 << row)) | above;
            dirty |= below;
        }
    }
    dirty == 0
}

impl Window {
    /// Fills the window centred on `start`, which is the whole grid if that is small enough.
    /// `None` if the region may go on beyond the window, or is better left to another method.
    #[inline]
    pub fn fill(grid: &Grid, start: Cell, connectivity: Connectivity) -> Option<Self> {
        let first = |at: usize, len: usize| at.saturating_sub(32).min(len.saturating_sub(64));
        let corner = Cell::new(first(start.row, grid.rows()), first(start.col, grid.cols()));
        let seed = Cell::new(start.row - corner.row, start.col - corner.col);
        let rows = grid.rows().min(64);
        let mut window = Self {
            corner,
            reached: [0; 64],
            size: 0,
        };
        let open = &mut window.reached[..rows];
        if grid.stride() == 1 {
            open.copy_from_slice(&grid.words[corner.row..][..rows]);
        } else {
            for (row, open) in open.iter_mut().enumerate() {
                *open = grid.word_from(Cell::new(corner.row + row, corner.col));
            }
        }
        let finished = tuned!(|_| {
            let mut unseen = [0; 66];
            unseen[1..=rows].copy_from_slice(open);
            let finished = match connectivity {
                Connectivity::Four => sweep(&mut unseen, seed, Connectivity::Four),
                Connectivity::Eight => sweep(&mut unseen, seed, Connectivity::Eight),
            };
            for (open, unseen) in open.iter_mut().zip(&unseen[1..]) {
                *open ^= unseen;
                window.size += open.count_ones() as usize;
            }
            finished
        });
        (finished && !window.touches_a_cut_edge(grid)).then_some(window)
    }

    /// Whether the fill came to an edge of the window beyond which `grid` goes on.
    fn touches_a_cut_edge(&self, grid: &Grid) -> bool {
        let columns = self.reached.iter().fold(0, |columns, row| columns | row);
        (self.corner.row > 0 && self.reached[0] != 0)
            || (self.corner.row + 64 < grid.rows() && self.reached[63] != 0)
            || (self.corner.col > 0 && columns & 1 != 0)
            || (self.corner.col + 64 < grid.cols() && columns >> 63 != 0)
    }

    /// Opens the reached cells in `region`.
    pub fn paint(&self, region: &mut Grid) {
        let (stride, first) = (region.stride(), region.word_of(self.corner));
        let rows = region.words[first..].chunks_mut(stride);
        for (words, &reached) in rows.zip(&self.reached) {
            let shifted = u128::from(reached) << (self.corner.col % 64);
            words[0] = shifted as u64;
            if let spill @ 1.. = (shifted >> 64) as u64 {
                words[1] = spill;
            }
        }
    }
}
