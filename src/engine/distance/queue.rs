//! Breadth-first search on a grid of any size, with a queue and no branch on a cell's content.

use std::hint::select_unpredictable;

use crate::engine::interrupt::checkpoint;
use crate::engine::{Cell, Connectivity, Grid};

/// How many entries the queue starts with. It is compacted when full, so it stays in the cache.
const FIRST_CAPACITY: usize = 2048;

/// Calls `visit` with the row-major index and distance of each cell that the open cells `starts`
/// reach, nearest first. If `visit` returns true, stops and returns that distance.
#[inline(always)]
pub fn search(
    grid: &Grid,
    starts: &[Cell],
    connectivity: Connectivity,
    visit: impl FnMut(usize, u32) -> bool,
) -> Option<u32> {
    match connectivity {
        Connectivity::Four => run::<4>(grid, starts, connectivity, visit),
        Connectivity::Eight => run::<8>(grid, starts, connectivity, visit),
    }
}

fn run<const NEIGHBOURS: usize>(
    grid: &Grid,
    starts: &[Cell],
    connectivity: Connectivity,
    mut visit: impl FnMut(usize, u32) -> bool,
) -> Option<u32> {
    // A byte for each cell, inside a border of walls. One column of them serves both sides.
    let stride = grid.cols() + 1;
    let mut unseen = vec![0_u8; (grid.rows() + 2) * stride + 1];
    grid.unpack(&mut unseen[stride + 1..], stride);

    // An entry holds a cell's index in `unseen` below its row-major index, so that one addition
    // moves both.
    let entry = |down: isize, right: isize| {
        let index = |stride: usize| down as i64 * stride as i64 + right as i64;
        ((index(grid.cols()) << 32) + index(stride)).cast_unsigned()
    };
    let moves: [u64; NEIGHBOURS] = std::array::from_fn(|at| {
        let (down, right) = connectivity.steps()[at];
        entry(down, right)
    });
    let mut queue = Vec::new();
    for start in starts {
        let first = entry(start.row.cast_signed(), start.col.cast_signed()) + stride as u64 + 1;
        if grid.is_open(*start) && std::mem::take(&mut unseen[first as u32 as usize]) == 1 {
            queue.push(first);
        }
    }

    let (mut head, mut tail, mut level_end, mut steps) = (0, queue.len(), queue.len(), 0);
    loop {
        queue.copy_within(head..tail, 0);
        (head, tail, level_end) = (0, tail - head, level_end - head);
        let wanted = (2 * tail).max(grid.area().min(FIRST_CAPACITY)) + 2 * NEIGHBOURS;
        queue.resize(wanted.max(queue.len()), 0);
        let (queue, unseen) = (&mut queue[..], &mut unseen[..]);
        while tail + NEIGHBOURS <= queue.len() {
            if head == tail {
                return None;
            }
            let next_level = head == level_end;
            steps += u32::from(next_level);
            level_end = select_unpredictable(next_level, tail, level_end);
            let cell = queue[head];
            head += 1;
            if visit((cell >> 32) as usize, steps) {
                return Some(steps);
            }
            for step in moves {
                // Every neighbour is written to the queue, and kept only if it was unseen.
                let near = cell.wrapping_add(step);
                // SAFETY: only open cells are kept, and the border puts all their neighbours
                // inside `unseen`. Its bytes are 0 or 1, so `tail` grows by at most one for each
                // neighbour, and the loop's condition has left room for that.
                unsafe {
                    *queue.get_unchecked_mut(tail) = near;
                    let fresh = std::mem::take(unseen.get_unchecked_mut(near as u32 as usize));
                    tail += usize::from(fresh);
                }
            }
        }
        checkpoint();
    }
}
