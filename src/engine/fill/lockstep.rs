//! Filling eight boards of up to 32×32 cells together, one in each lane of a vector.

use crate::engine::cpu::{Lanes, tuned};
use crate::engine::{Cell, Connectivity, Grid};

/// How many boards are filled together.
pub const BOARDS: usize = 8;

/// Row `r` of each board is in `open[r]` and `reached[r]`.
#[derive(Default)]
pub struct Boards {
    open: [[u32; BOARDS]; 32],
    reached: [[u32; BOARDS]; 32],
    shapes: [(usize, usize); BOARDS],
}

impl Boards {
    /// Puts a small grid in the unused `lane`.
    #[inline]
    pub fn load(&mut self, lane: usize, grid: &Grid, start: Option<Cell>) {
        self.shapes[lane] = grid.shape();
        for (open, &word) in self.open.iter_mut().zip(&grid.words) {
            open[lane] = word as u32;
        }
        if let Some(start) = start {
            self.reached[start.row][lane] = 1 << start.col;
        }
    }

    /// Sweeps down and up the rows in turn, filling whole runs, until nothing changes.
    pub fn fill(&mut self, connectivity: Connectivity) {
        let rows = self
            .shapes
            .iter()
            .fold(0, |rows, shape| shape.0.max(rows))
            .min(32);
        tuned!(|cpu| for sweep in 0.. {
            let (mut before, mut changed) = (cpu.lanes([0; BOARDS]), cpu.lanes([0; BOARDS]));
            for step in 0..rows {
                let row = if sweep % 2 == 0 {
                    step
                } else {
                    rows - 1 - step
                } % 32;
                let (open, old) = (cpu.lanes(self.open[row]), cpu.lanes(self.reached[row]));
                if connectivity == Connectivity::Eight {
                    before = before | before.sides();
                }
                before = runs_of(open, old | (before & open));
                self.reached[row] = before.values;
                changed = changed | (before ^ old);
            }
            // A quiet sweep proves the fill complete only after one in the other direction.
            if sweep > 0 && !changed.any() {
                break;
            }
        });
    }

    /// Makes `region` the cells reached in `lane`.
    #[inline]
    pub fn unload(&self, lane: usize, region: &mut Grid) {
        region.reset(self.shapes[lane].0, self.shapes[lane].1);
        for (word, reached) in region.words.iter_mut().zip(&self.reached) {
            *word = reached[lane].into();
        }
    }
}

/// The whole runs of `open` that hold a bit of `seeds`, by the method of [`super::rows`].
#[inline(always)]
fn runs_of(open: Lanes, seeds: Lanes) -> Lanes {
    let upward = open & (open ^ open.wrapping_add(seeds));
    let (mut downward, mut spans) = (seeds, open);
    for reach in [1, 2, 4, 8, 16] {
        downward = downward | (spans & downward.shifted_down(reach));
        spans = spans & spans.shifted_down(reach);
    }
    upward | downward
}
