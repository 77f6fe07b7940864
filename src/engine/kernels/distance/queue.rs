//! Breadth-first search with no branch on what it finds, on a grid of any size.
//!
//! It is the one method that takes any moves: it asks its caller where the steps lead from the cells
//! that have a link, a cut or a joined edge.

use super::front::Front;
use crate::engine::cpu::unrolled;
use crate::engine::interrupt::checkpoint;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Connectivity, Grid, List};

/// The bits of a cell's byte.
const UNSEEN: u8 = 1;
const OPEN: u8 = 2;
/// What the output holds for a stop until it is reached.
const STOP: i32 = -2;

const STEPS: &[(isize, isize)] = Connectivity::Eight.steps();
/// The two straight steps beside each diagonal one.
const SIDES: [[usize; 2]; 4] = [[0, 1], [0, 2], [3, 1], [3, 2]];

/// The steps that a queue takes.
#[derive(Clone, Copy)]
pub struct Neighbourhood<'a> {
    pub stencil: Stencil,
    /// The cells of which that does not tell all.
    pub stops: Option<&'a Grid>,
    /// Appends the cells that are one step from a stop.
    pub onward: &'a dyn Fn(Cell, &mut List<Cell>),
}

impl Neighbourhood<'_> {
    pub fn plain(stencil: Stencil) -> Self {
        Self {
            stencil,
            stops: None,
            onward: &|_, _| {},
        }
    }

    fn each_stop(&self, out: &mut [i32], change: impl Fn(i32) -> i32) {
        if let Some(stops) = self.stops {
            let indices = stops.cells().map(|stop| stops.index_of(stop));
            indices.for_each(|at| out[at] = change(out[at]));
        }
    }
}

/// A cell's index among the bytes, below its index in the output. One addition moves both.
#[inline(always)]
fn entry(cols: usize, (down, right): (isize, isize)) -> u64 {
    let index = |stride: usize| down as i64 * stride as i64 + right as i64;
    ((index(cols) << 32) + index(cols + 1)).cast_unsigned()
}

#[inline(always)]
fn entry_of(cols: usize, cell: Cell) -> u64 {
    entry(cols, (cell.row.cast_signed(), cell.col.cast_signed())) + cols as u64 + 2
}

/// A byte for each cell, with `open` in the open ones, inside a border of walls. One column of
/// them serves both sides.
fn bytes(grid: &Grid, open: u8, out: &[i32]) -> List<u8> {
    let (rows, cols) = grid.shape();
    let mut bytes = List::zeros((rows + 2) * (cols + 1) + 1);
    grid.unpack_rows(&mut bytes[cols + 2..], cols + 1);
    for (bytes, out) in bytes[cols + 2..].chunks_mut(cols + 1).zip(out.chunks(cols)) {
        for (byte, &steps) in bytes.iter_mut().zip(out) {
            *byte = (*byte * open) | (*byte & u8::from(steps < 0));
        }
    }
    bytes
}

/// As [`super::distances`], going on from `front`.
pub fn resume(
    grid: &Grid,
    front: &Front,
    goal: Option<usize>,
    neighbourhood: Neighbourhood<'_>,
    out: &mut [i32],
) {
    let run = match neighbourhood.stencil {
        Stencil::Four => run::<false, 0>,
        Stencil::Eight => run::<true, 0>,
        Stencil::EightPastOne => run::<true, 1>,
        Stencil::EightPastTwo => run::<true, 2>,
    };
    run(grid, front, goal.unwrap_or(usize::MAX), neighbourhood, out);
    if goal.is_none() {
        neighbourhood.each_stop(out, |steps| steps.max(-1));
    }
}

fn run<const CORNERS: bool, const OPEN_SIDES: u8>(
    grid: &Grid,
    front: &Front,
    goal: usize,
    neighbourhood: Neighbourhood<'_>,
    out: &mut [i32],
) {
    assert!(front.cells.iter().all(|&cell| grid.is_open(cell)));
    let (cols, open) = (grid.cols(), if OPEN_SIDES > 0 { OPEN } else { 0 });
    let bytes = &mut bytes(grid, open, out)[..];
    neighbourhood.each_stop(out, |_| STOP);
    let moves: [u64; 8] = std::array::from_fn(|at| entry(cols, STEPS[at]));
    let mut queue: List<_> = front.cells.iter().map(|&at| entry_of(cols, at)).collect();
    let (mut head, mut level_end, mut tail) = (0, queue.len(), queue.len());
    let (mut steps, mut onward) = (front.steps, List::new());
    while head < tail {
        if tail + 8 > queue.len() {
            // Going back to the queue's start keeps it in the cache.
            queue.copy_within(head..tail, 0);
            (head, level_end, tail) = (0, level_end - head, tail - head);
            queue.resize(queue.len().max(4 * tail + grid.area().min(1024) + 8), 0);
            checkpoint();
        }
        let (cell, is_next_level) = (queue[head], head == level_end);
        level_end = std::hint::select_unpredictable(is_next_level, tail, level_end);
        (head, steps) = (head + 1, steps + i32::from(is_next_level));
        let index = (cell >> 32) as usize;
        let is_stop = std::mem::replace(&mut out[index], steps) == STOP;
        if index == goal {
            return;
        }
        if is_stop {
            (neighbourhood.onward)(Cell::new(index / cols, index % cols), &mut onward);
            queue.resize(queue.len().max(tail + onward.len()), 0);
            while let Some(near) = onward.pop() {
                queue[tail] = entry_of(cols, near);
                let byte = &mut bytes[queue[tail] as u32 as usize];
                tail += usize::from(*byte & UNSEEN);
                *byte &= !UNSEEN;
            }
            continue;
        }
        // Every neighbour is written to the queue, and kept only if it is entered.
        let (places, mut kept) = (&mut queue[tail..tail + 8], 0);
        let mut step = |step: usize, may: bool| {
            let near = cell.wrapping_add(moves[step]);
            // SAFETY: the queue holds only open cells, which lie inside the border.
            let byte = unsafe { bytes.get_unchecked_mut(near as u32 as usize) };
            let entered = match OPEN_SIDES {
                0 => *byte,
                _ => *byte & (UNSEEN * u8::from(may)),
            };
            *byte ^= entered;
            places[kept % 8] = near;
            kept += usize::from(entered);
            *byte & OPEN
        };
        let sides = [step(0, true), step(1, true), step(2, true), step(3, true)];
        if CORNERS {
            unrolled!(for corner in [0, 1, 2, 3] {
                let [one, other] = SIDES[corner];
                step(4 + corner, sides[one] + sides[other] >= OPEN_SIDES * OPEN);
            });
        }
        tail += kept;
    }
}
