//! Breadth-first search across edges and corners on a grid of any size.

use super::front::Front;
use crate::engine::interrupt::Pace;
use crate::engine::{Cell, Connectivity, Grid, List};

/// As [`super::distance::spread`], going on from `front`.
pub fn spread(grid: &Grid, front: &Front, goal: Option<usize>, out: &mut [i32]) {
    // A byte for each cell, inside a border of walls. One column of them serves both sides.
    let stride = grid.cols() + 1;
    let mut unseen = List::zeros((grid.rows() + 2) * stride + 1);
    grid.unpack_rows(&mut unseen[stride + 1..], stride);
    for (unseen, out) in unseen[stride + 1..]
        .chunks_mut(stride)
        .zip(out.chunks(grid.cols()))
    {
        unseen
            .iter_mut()
            .zip(out)
            .for_each(|(unseen, &steps)| *unseen &= u8::from(steps < 0));
    }

    // An entry holds a cell's index in `unseen` below its index in `out`, so that one addition
    // moves both.
    let entry = |(down, right): (isize, isize)| {
        let index = |stride: usize| down as i64 * stride as i64 + right as i64;
        ((index(grid.cols()) << 32) + index(stride)).cast_unsigned()
    };
    let moves: [u64; 8] = std::array::from_fn(|at| entry(Connectivity::Eight.steps()[at]));
    let first =
        |cell: &Cell| entry((cell.row.cast_signed(), cell.col.cast_signed())) + stride as u64 + 1;
    let (mut level, mut next): (List<_>, _) =
        (front.cells.iter().map(first).collect(), List::new());

    let (mut len, mut steps, mut pace) = (level.len(), front.steps, Pace::default());
    while len > 0 && goal.is_none_or(|goal| out[goal] < 0) {
        let mut found = 0;
        for &cell in &level[..len] {
            out[(cell >> 32) as usize] = steps;
            if next.len() < found + 8 {
                next.resize(2 * found + 8, 0);
            }
            // Every neighbour is written to the next level, and kept only if it was unseen.
            let (places, mut kept) = (&mut next[found..found + 8], 0);
            for step in moves {
                let near = cell.wrapping_add(step);
                places[kept % 8] = near;
                kept += usize::from(std::mem::take(&mut unseen[near as u32 as usize]));
            }
            found += kept;
        }
        pace.spend(len);
        (level, next, len, steps) = (next, level, found, steps + 1);
    }
}
