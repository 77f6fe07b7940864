//! Breadth-first search on up to 32×32 cells, growing the whole region with each step.
//!
//! After the first step every reached cell has a reached neighbour, so the region's neighbours
//! include the region. Only a start with no open neighbour is lost that way.
//!
//! No step writes a distance. Instead each turn flips one plane of a Gray-code counter in all the
//! reached cells. Take the corridor `S...`, where the search ends with turn 8:
//!
//! ```text
//! turn           1     2     3     4     5     6     7     8    flips in S . . .
//! reached       ....  S...  SS..  SSS.  SSSS  SSSS  SSSS  SSSS
//! plane 0        x           x           x           x                   1 1 0 0
//! plane 1              x                       x                         0 1 1 1
//! plane 2                          x                                     1 1 1 0
//! plane 3                                                  x             1 1 1 1
//! ```
//!
//! The second cell holds the Gray code 1111, which is 1010 in binary. With the 8 turns, 1000, taken
//! out by XOR, that leaves 0010: the two turns before it was reached, or its distance plus one.

use crate::engine::cpu::{Cpu, tuned};
use crate::engine::kernels::plane::{CellSet, Plane, Rows};
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Connectivity, Grid};

/// Distances plus one stay below 2^11, since a board has at most 2^10 cells.
const BITS: usize = 11;

pub fn path_length<C: CellSet>(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    stencil: Stencil,
) -> Option<u32> {
    tuned!(|cpu| {
        let (open, goal) = (C::of_grid(cpu, grid), C::of_cells(cpu, &[goal]));
        let (mut reached, mut steps) = (C::of_cells(cpu, &[start]), 0);
        while !(reached & goal).any() {
            let before = reached;
            let near = match stencil.needs_sides() {
                false => before.neighbours(stencil.connectivity(), open),
                true => before.neighbours_by(stencil, open),
            };
            reached = before | near;
            steps += (reached ^ before).any().then_some(1)?;
        }
        Some(steps)
    })
}

/// Writes each cell's distance plus one, or 0 if it is never reached, as a plane for each bit.
/// Returns how many planes are in use.
#[inline(always)]
fn count_steps(
    cpu: Cpu,
    (open, starts): (Plane, Plane),
    connectivity: Connectivity,
    bits: &mut [Rows; BITS],
) -> usize {
    // Each cell counts the turns after it is reached. In Gray code a turn flips one bit of a
    // count, so it touches one plane: the lowest, the second, the lowest, and then a higher one.
    // Nothing is reached in turn 1, and the starts are in turn 2.
    let mut reached = starts | starts.neighbours(connectivity, open);
    let (mut lowest, mut turns) = (reached, 4_u32);
    bits[1] = starts.rows();
    macro_rules! turn {
        () => {
            reached = reached.neighbours(connectivity, open);
            lowest = lowest ^ reached;
        };
        ($bit:expr) => {
            reached = reached.neighbours(connectivity, open);
            let plane = &mut bits[$bit];
            *plane = (Plane::load(cpu, *plane) ^ reached).rows();
        };
    }
    loop {
        let before = reached;
        turn!(turns.trailing_zeros() as usize);
        if !(reached ^ before).any() {
            break;
        }
        turn!();
        turn!(1);
        turn!();
        turns += 4;
    }
    bits[0] = lowest.rows();
    // The flips before a cell was reached are those of all the turns, without those after.
    let (used, mut after) = (
        turns.ilog2() as usize + 1,
        Plane::load(cpu, Rows::default()),
    );
    for (bit, gray) in bits[..used].iter_mut().enumerate().rev() {
        after = after ^ Plane::load(cpu, *gray);
        let all = Plane::load(cpu, [[((turns >> bit) & 1).wrapping_neg(); 8]; 4]);
        *gray = ((all ^ after) & reached).rows();
    }
    used
}

/// Turns at most eight planes into a byte for each cell of `grid`, in row-major order.
#[inline(always)]
fn gather(cpu: Cpu, bits: &[Rows], grid: &Grid, bytes: &mut [u8; 33 * 32]) {
    for first in (0..grid.rows()).step_by(4) {
        let mut counts = [[0; 32]; 4];
        for rows in bits.iter().rev() {
            for (row, counts) in (first..).zip(&mut counts) {
                *counts = cpu.push_bits(*counts, Plane::row(rows, row) as u32);
            }
        }
        // Rows are written whole, and each overwrites the excess of the one before.
        for (row, counts) in (first..).zip(&counts) {
            bytes[row * grid.cols()..][..32].copy_from_slice(counts);
        }
    }
}

/// See [`super::distances`].
pub fn distances(grid: &Grid, starts: &[Cell], connectivity: Connectivity, out: &mut [i32]) {
    tuned!(|cpu| {
        let sets = (Plane::of_grid(cpu, grid), Plane::of_cells(cpu, starts));
        let mut bits = [Rows::default(); BITS];
        let used = match connectivity {
            Connectivity::Four => count_steps(cpu, sets, Connectivity::Four, &mut bits),
            Connectivity::Eight => count_steps(cpu, sets, Connectivity::Eight, &mut bits),
        };
        let ((low, high), mut bytes) = (bits[..used].split_at(used.min(8)), [0; 33 * 32]);
        gather(cpu, low, grid, &mut bytes);
        for (steps, &byte) in out.iter_mut().zip(&bytes) {
            *steps = i32::from(byte) - 1;
        }
        if !high.is_empty() {
            gather(cpu, high, grid, &mut bytes);
            for (steps, &byte) in out.iter_mut().zip(&bytes) {
                *steps += 256 * i32::from(byte);
            }
        }
    });
    for &start in starts {
        out[grid.index_of(start)] = 0;
    }
}
