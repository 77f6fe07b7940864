//! Breadth-first search on up to 32×32 cells, advancing the whole frontier with each step.

use std::array::from_fn;

use crate::engine::cpu::tuned;
use crate::engine::grid::SPREAD;
use crate::engine::{Cell, Connectivity, Grid};

/// Row `r` is at `slot(r)`. Rows are dealt to four vectors in turn, so the rows above and below
/// those of one vector are mostly another whole vector.
type Rows = [u32; 32];

#[inline(always)]
const fn slot(row: usize) -> usize {
    row % 4 * 8 + row / 4
}

/// Distances plus one stay below 2^11, since a board has at most 2^10 cells.
const PLANES: usize = 11;

pub fn fits(grid: &Grid) -> bool {
    grid.rows() <= 32 && grid.cols() <= 32
}

struct Wave {
    front: Rows,
    unseen: Rows,
}

impl Wave {
    /// `unseen` still includes the front.
    #[inline(always)]
    fn new(grid: &Grid, starts: &[Cell]) -> Self {
        let (mut front, mut unseen) = ([0; 32], [0; 32]);
        for (row, &word) in grid.words.iter().enumerate() {
            unseen[slot(row)] = word as u32;
        }
        for start in starts {
            front[slot(start.row)] |= 1 << start.col;
        }
        Self { front, unseen }
    }

    /// Moves the front on by one step, and says whether anything is left of it.
    #[inline(always)]
    fn advance(&mut self, connectivity: Connectivity) -> bool {
        let front = self.front;
        let sides: Rows = from_fn(|at| (front[at] << 1) | (front[at] >> 1));
        let column: Rows = match connectivity {
            Connectivity::Four => front,
            Connectivity::Eight => from_fn(|at| front[at] | sides[at]),
        };
        let above: Rows = from_fn(|at| match at {
            0 => 0,
            1..8 => column[at + 23],
            _ => column[at - 8],
        });
        let below: Rows = from_fn(|at| match at {
            0..24 => column[at + 8],
            24..31 => column[at - 23],
            _ => 0,
        });
        let mut any = 0;
        for at in 0..32 {
            self.unseen[at] ^= front[at];
            self.front[at] = (sides[at] | above[at] | below[at]) & self.unseen[at];
            any |= self.front[at];
        }
        any != 0
    }
}

pub fn path_length(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    connectivity: Connectivity,
) -> Option<u32> {
    #[inline(always)]
    fn run(mut wave: Wave, goal: Rows, connectivity: Connectivity) -> Option<u32> {
        let mut steps = 0;
        while (0..32).fold(0, |met, at| met | (wave.front[at] & goal[at])) == 0 {
            steps += wave.advance(connectivity).then_some(1)?;
        }
        Some(steps)
    }
    let mut goals = [0; 32];
    goals[slot(goal.row)] = 1 << goal.col;
    tuned!(|_| match connectivity {
        Connectivity::Four => run(Wave::new(grid, &[start]), goals, Connectivity::Four),
        Connectivity::Eight => run(Wave::new(grid, &[start]), goals, Connectivity::Eight),
    })
}

/// Counts the steps that each cell stays unseen, which is its distance plus one, or 0 if it is
/// never reached. Returns the counts as bit planes, lowest first, and how many are in use.
#[inline(always)]
fn count_steps(mut wave: Wave, connectivity: Connectivity) -> ([Rows; PLANES], usize) {
    let mut planes = [[0; 32]; PLANES];
    let mut step = 0_u32;
    loop {
        // In Gray code a step flips one bit of the count, so it touches one plane.
        step += 1;
        let plane = &mut planes[step.trailing_zeros() as usize];
        *plane = from_fn(|at| plane[at] ^ wave.unseen[at]);
        if !wave.advance(connectivity) {
            break;
        }
    }
    let used = step.ilog2() as usize + 1;
    let mut higher = [0; 32];
    for plane in planes[..used].iter_mut().rev() {
        higher = from_fn(|at| (higher[at] ^ plane[at]) & !wave.unseen[at]);
        *plane = higher;
    }
    (planes, used)
}

/// Adds up one row of at most eight planes into a byte for each cell.
#[inline(always)]
fn gather(planes: &[Rows], slot: usize) -> [u8; 32] {
    let mut sums = [0_u64; 4];
    for plane in planes.iter().rev() {
        for (sum, bits) in sums.iter_mut().zip(plane[slot].to_le_bytes()) {
            *sum = 2 * *sum + SPREAD[usize::from(bits)];
        }
    }
    let mut bytes = [0; 32];
    for (bytes, sum) in bytes.as_chunks_mut().0.iter_mut().zip(sums) {
        *bytes = sum.to_le_bytes();
    }
    bytes
}

pub fn distances(grid: &Grid, starts: &[Cell], connectivity: Connectivity, out: &mut [i32]) {
    tuned!(|_| {
        let wave = Wave::new(grid, starts);
        let (planes, used) = match connectivity {
            Connectivity::Four => count_steps(wave, Connectivity::Four),
            Connectivity::Eight => count_steps(wave, Connectivity::Eight),
        };
        let (low, high) = planes[..used].split_at(used.min(8));
        for row in 0..grid.rows() {
            let (low, high) = (gather(low, slot(row)), gather(high, slot(row)));
            let steps: [i32; 32] = from_fn(|at| i32::from(low[at]) + 256 * i32::from(high[at]) - 1);
            // A whole 32 is quicker to write, and the next rows overwrite the excess.
            let out = &mut out[row * grid.cols()..];
            match out.first_chunk_mut() {
                Some(whole) => *whole = steps,
                None => out.copy_from_slice(&steps[..out.len()]),
            }
        }
    });
}
