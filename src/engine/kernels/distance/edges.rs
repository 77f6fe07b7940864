//! Breadth-first search across edges on a grid of any size, looking at no neighbour.
//!
//! Until a cell is reached, its entry in the output is negative and lists the moves from it. A
//! cell that is entered vertically need not turn sideways if the cell before it could: the same
//! place is as near by that way. So nearly every cell is queued once without any test, and the
//! few repeats are dropped when their turn comes.
//!
//! ```text
//! a b c    From S, `e` is entered going up. It need not turn left to `d`, because `g` is open: the
//! d e f    way S g d is as short, and `g` was entered sideways, so it goes both up and down. It
//! g S #    must turn right to `f`, which has a wall below it. So its turns going up are 0b10, its
//!          list is 0b00_10_1111, and `ONWARD[UP]` keeps 0b00_10_0001 of that: up, and right.
//! ```

use std::hint::select_unpredictable;

use super::front::Front;
use crate::engine::cpu::{Cpu, prefetch, tuned};
use crate::engine::interrupt::{Pace, checkpoint};
use crate::engine::{Grid, List};

const UP: usize = 0;
const DOWN: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// Where each bit of a cell's list leads: any open neighbour, then the turns that are needed when
/// going up, then those when going down.
const MOVES: [usize; 8] = [UP, DOWN, LEFT, RIGHT, LEFT, RIGHT, LEFT, RIGHT];

/// The bits to follow after a move in each direction.
const ONWARD: [u8; 4] = [0b0011_0001, 0b1100_0010, 0b0000_0111, 0b0000_1011];

/// Writes each unreached cell's list of moves to `out`, under a sign bit. No move leaves the grid.
#[inline(always)]
fn list_moves(cpu: Cpu, grid: &Grid, out: &mut [i32]) {
    // The rows above, at and below the current one, as bytes with a wall at either end.
    let cols = grid.cols();
    let mut open: [_; 3] = std::array::from_fn(|_| List::zeros(cols + 2));
    grid.unpack_row(cpu, 0, &mut open[2][1..]);
    let (mut lists, mut pace) = ([0_u8; 1024], Pace::default());
    for (row, out) in out.chunks_exact_mut(cols).enumerate() {
        open.swap(0, 1);
        open.swap(1, 2);
        if row + 1 < grid.rows() {
            grid.unpack_row(cpu, row + 1, &mut open[2][1..]);
        } else {
            open[2].fill(0);
        }
        for (part, out) in out.chunks_mut(1024).enumerate() {
            let len = out.len();
            let near = |down: usize, right: usize| &open[down][part * 1024 + right..][..len];
            let (up_left, up, up_right) = (near(0, 0), near(0, 1), near(0, 2));
            let (left, right) = (near(1, 0), near(1, 2));
            let (down_left, down, down_right) = (near(2, 0), near(2, 1), near(2, 2));
            for (at, list) in lists[..len].iter_mut().enumerate() {
                let sides = left[at] | (right[at] << 1);
                let turns_up = sides & !(down_left[at] | (down_right[at] << 1));
                let turns_down = sides & !(up_left[at] | (up_right[at] << 1));
                *list =
                    up[at] | (down[at] << 1) | (sides << 2) | (turns_up << 4) | (turns_down << 6);
            }
            for (out, &list) in out.iter_mut().zip(&lists) {
                // It changes only -1. An `if` would compile to a masked store, which is slow.
                *out &= i32::from(list) | !0xff | !(*out >> 31);
            }
            pace.spend(len / 64 + 1);
        }
    }
}

/// A queue entry is four times a cell's index, plus the direction in which it is entered. For
/// each list of moves to follow, these are the offsets from a cell to the entries it makes.
fn offsets(cols: usize) -> [[u32; 4]; 256] {
    let steps = [cols.wrapping_neg(), cols, usize::MAX, 1];
    let mut table = [[0; 4]; 256];
    for onward in ONWARD.map(usize::from).into_iter().chain([0b1111]) {
        let mut list = onward;
        while list != 0 {
            let directions = (0..8)
                .filter(|bit| (list >> bit) & 1 == 1)
                .map(|bit| MOVES[bit]);
            for (offset, direction) in table[list].iter_mut().zip(directions) {
                *offset = ((steps[direction] << 2) | direction) as u32;
            }
            list = (list - 1) & onward;
        }
    }
    table
}

/// What stays the same from one level of the search to the next.
struct EdgeSearch<'a> {
    cols: usize,
    offsets: &'a [[u32; 4]; 256],
    out: &'a mut [i32],
}

impl EdgeSearch<'_> {
    /// Reaches the cells of `level` in `steps`, writes the level after it to `next`, and returns
    /// that one's length.
    #[inline(always)]
    fn follow(
        &mut self,
        level: &[u32],
        onward: impl Fn(u32) -> u8,
        steps: u32,
        next: &mut [u32],
    ) -> usize {
        assert!(next.len() >= 4 * level.len());
        let mut len = 0;
        for &entry in level {
            // SAFETY: the starts are inside the grid, and no listed move leaves it.
            let cell = unsafe { self.out.get_unchecked_mut((entry >> 2) as usize) };
            prefetch(std::ptr::from_ref(cell).wrapping_sub(self.cols));
            prefetch(std::ptr::from_ref(cell).wrapping_add(self.cols));
            let (held, repeat) = (*cell, *cell >= 0);
            let list = select_unpredictable(repeat, 0, held) as u8 & onward(entry);
            *cell = select_unpredictable(repeat, held, steps.cast_signed());
            // All four places are written, and as many kept as there are moves.
            let entries =
                self.offsets[usize::from(list)].map(|offset| offset.wrapping_add(entry & !3));
            // SAFETY: a list has at most four moves, and there are four places for each entry.
            unsafe { next.get_unchecked_mut(len..len + 4) }.copy_from_slice(&entries);
            len += list.count_ones() as usize;
        }
        len
    }
}

/// As [`super::distances`], going on from `front`.
pub fn resume(grid: &Grid, front: &Front, goal: Option<usize>, out: &mut [i32]) {
    let (starts, mut steps) = (&front.cells, front.steps.cast_unsigned());
    assert!(out.len() == grid.area() && starts.iter().all(|&start| grid.is_open(start)));
    let (cols, offsets) = (grid.cols(), &offsets(grid.cols()));
    let starts: List<_> = starts
        .iter()
        .map(|&start| (grid.index_of(start) << 2) as u32)
        .collect();
    let mut queue = List::zeros(4 * starts.len() + 1024);
    starts
        .iter()
        .for_each(|&start| out[start as usize >> 2] = -1);
    tuned!(|cpu| list_moves(cpu, grid, out));
    tuned!(|_| {
        let mut search = EdgeSearch { cols, offsets, out };
        let (mut head, mut len) = (0, search.follow(&starts, |_| 0b1111, steps, &mut queue));
        while len > 0 && goal.is_none_or(|goal| search.out[goal] < 0) {
            if head + 5 * len > queue.len() {
                // Going back to the queue's start keeps it in the cache.
                queue.copy_within(head..head + len, 0);
                queue.resize(queue.len().max(8 * len), 0);
                head = 0;
                checkpoint();
            }
            steps += 1;
            let (level, next) = queue[head..].split_at_mut(len);
            head += len;
            len = search.follow(level, |entry| ONWARD[entry as usize % 4], steps, next);
        }
    });
    if goal.is_none() {
        tuned!(|_| for steps in out {
            *steps = (*steps).max(-1);
        });
    }
}
