//! Breadth-first search on a roomy grid of middling size, growing the whole region with each step.
//!
//! It counts as [`super::frontier`] does, on sets that are too large for registers.

use super::front::Front;
use crate::engine::cpu::{Cpu, inlined, tuned};
use crate::engine::kernels::bands::{Bands, Vector};
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Grid, List};

/// A step costs about as much for each vector as a queue spends on this share of a cell.
const VECTORS_PER_CELL: usize = 2;
/// No grid is allowed so many steps that its counts need more.
const BITS: usize = 10;

/// The steps within which this method beats a queue, if they are enough to cross `grid`.
pub fn most_steps(grid: &Grid) -> Option<usize> {
    let most = VECTORS_PER_CELL * grid.area() / Bands::of(grid).used();
    (4 * most >= 5 * (grid.rows() + grid.cols())).then_some(most)
}

/// As [`super::distances`], but it gives up with its front after [`most_steps`].
pub fn begin(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<Cell>,
    stencil: Stencil,
    out: &mut [i32],
) -> Option<Front> {
    let (bands, most_steps) = (Bands::of(grid), most_steps(grid).unwrap_or(1));
    let (height, len) = (bands.height, bands.used());
    let mut memory = List::<Vector>::zeros(BITS * len + 3 * bands.len() + 1);
    // Vectors that straddle cache lines take twice the loads.
    let words = memory.as_flattened_mut();
    let skipped = words.as_ptr().align_offset(size_of::<Vector>()).min(4);
    let (open, rest) = words[skipped..].as_chunks_mut().0.split_at_mut(bands.len());
    let (counts, rest) = rest.split_at_mut(BITS * len);
    let (mut reached, mut next) = rest.split_at_mut(bands.len());
    bands.load(grid, open);
    for (at, lane, bit) in starts.iter().map(|&start| bands.place(start)) {
        reached[at][lane] |= 1 << bit;
    }
    let (goal, mut turn) = (goal.map(|goal| bands.place(goal)), 1_usize);
    let is_done = tuned!(|cpu| loop {
        if turn > most_steps {
            break false;
        }
        turn += 1;
        let count = &mut counts[turn.trailing_zeros() as usize * len..][..len];
        bands.step(
            cpu,
            stencil,
            [open, reached],
            next,
            #[inline(always)]
            |at, before, near| {
                count[at] = (cpu.lanes(count[at]) ^ before).values;
                before | near
            },
        );
        std::mem::swap(&mut reached, &mut next);
        let has_stalled = turn % 8 == 0 && reached[height..][..len] == next[height..][..len];
        if has_stalled || goal.is_some_and(|(at, lane, bit)| (reached[at][lane] >> bit) & 1 == 1) {
            break true;
        }
    });
    let counts = &mut counts[..(turn.ilog2() as usize + 1) * len];
    tuned!(|cpu| {
        // From Gray code to each cell's distance plus one, or 0 if it was not reached.
        for (at, &reached) in reached[height..][..len].iter().enumerate() {
            let mut after = cpu.lanes([0; 4]);
            for bit in (0..counts.len() / len).rev() {
                let plane = &mut counts[bit * len + at];
                after = after ^ cpu.lanes(*plane);
                let all = cpu.lanes([(((turn >> bit) & 1) as u64).wrapping_neg(); 4]);
                *plane = ((all ^ after) & cpu.lanes(reached)).values;
            }
        }
        gather(cpu, grid, height, counts, out);
    });
    let steps = turn as i32 - 1;
    (!is_done).then(|| Front {
        cells: grid
            .cells()
            .filter(|&cell| out[grid.index_of(cell)] == steps)
            .collect(),
        steps,
    })
}

/// Writes each cell's count, less one, to the row-major `out`.
#[inline(always)]
fn gather(cpu: Cpu, grid: &Grid, height: usize, counts: &[Vector], out: &mut [i32]) {
    let (len, (rows, cols)) = (grid.stride() * height, grid.shape());
    let (low, high) = counts.split_at(counts.len().min(8 * len));
    let (mut lane, mut at) = (0, 0);
    for row in 0..rows {
        for strip in 0..grid.stride() {
            let bytes = inlined(
                #[inline(always)]
                |planes: &[Vector]| {
                    let (mut bytes, mut first) = ([[0; 32]; 2], planes.len());
                    while first > 0 {
                        first -= len;
                        let word = planes[first + strip * height + at][lane % 4];
                        bytes = [
                            cpu.push_bits(bytes[0], word as u32),
                            cpu.push_bits(bytes[1], (word >> 32) as u32),
                        ];
                    }
                    bytes
                },
            );
            let (mut steps, low) = ([0; 64], bytes(low));
            for (steps, &low) in steps.iter_mut().zip(low.as_flattened()) {
                *steps = i32::from(low) - 1;
            }
            if !high.is_empty() {
                for (steps, &high) in steps.iter_mut().zip(bytes(high).as_flattened()) {
                    *steps += 256 * i32::from(high);
                }
            }
            // Words are written whole, and each overwrites the excess of the one before.
            let out = &mut out[row * cols + 64 * strip..];
            match out.first_chunk_mut() {
                Some(whole) => *whole = steps,
                None => out.copy_from_slice(&steps[..out.len()]),
            }
        }
        (lane, at) = if at + 1 < height {
            (lane, at + 1)
        } else {
            (lane + 1, 0)
        };
    }
}
