//! Breadth-first search on up to 32×32 cells, advancing the whole frontier with each step.

use crate::engine::cpu::{Cpu, tuned};
use crate::engine::plane::{self, Plane, Rows};
use crate::engine::{Cell, Connectivity, Grid};

/// Distances plus one stay below 2^11, since a board has at most 2^10 cells.
const BITS: usize = 11;

struct Wave {
    front: Plane,
    /// The open cells that the front has not left behind.
    unseen: Plane,
}

impl Wave {
    #[inline(always)]
    fn new(cpu: Cpu, grid: &Grid, starts: &[Cell]) -> Self {
        Self {
            front: Plane::of_cells(cpu, starts),
            unseen: Plane::of_grid(cpu, grid),
        }
    }

    #[inline(always)]
    fn advance(&mut self, connectivity: Connectivity) {
        self.unseen = self.unseen ^ self.front;
        self.front = self.front.neighbours(connectivity) & self.unseen;
    }
}

pub fn path_length(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    connectivity: Connectivity,
) -> Option<u32> {
    tuned!(|cpu| {
        let (mut wave, goal) = (
            Wave::new(cpu, grid, &[start]),
            Plane::of_cells(cpu, &[goal]),
        );
        let mut steps = 0;
        while !(wave.front & goal).any() {
            wave.advance(connectivity);
            steps += wave.front.any().then_some(1)?;
        }
        Some(steps)
    })
}

/// Counts the steps that each cell stays unseen, which is its distance plus one, or 0 if it is
/// never reached. Writes a plane for each bit of the counts, and returns how many are in use.
#[inline(always)]
fn count_steps(
    cpu: Cpu,
    mut wave: Wave,
    connectivity: Connectivity,
    bits: &mut [Rows; BITS],
) -> usize {
    // In Gray code a step flips one bit of the count: the lowest, and a higher one, in turn.
    let (mut lowest, mut steps) = (Plane::load(cpu, Rows::default()), 0_u32);
    loop {
        steps += 2;
        lowest = lowest ^ wave.unseen;
        wave.advance(connectivity);
        let higher = &mut bits[steps.trailing_zeros() as usize];
        *higher = (Plane::load(cpu, *higher) ^ wave.unseen).rows();
        wave.advance(connectivity);
        if !wave.front.any() {
            break;
        }
    }
    bits[0] = lowest.rows();
    let (used, mut binary) = (
        steps.ilog2() as usize + 1,
        Plane::load(cpu, Rows::default()),
    );
    for gray in bits[..used].iter_mut().rev() {
        binary = binary ^ Plane::load(cpu, *gray);
        *gray = (binary ^ (binary & wave.unseen)).rows();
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
                *counts = cpu.push_bits(*counts, plane::row(rows, row));
            }
        }
        // Rows are written whole, and each overwrites the excess of the one before.
        for (row, counts) in (first..).zip(&counts) {
            bytes[row * grid.cols()..][..32].copy_from_slice(counts);
        }
    }
}

/// See [`super::spread`].
pub fn spread(grid: &Grid, starts: &[Cell], connectivity: Connectivity, out: &mut [i32]) {
    tuned!(|cpu| {
        let (wave, mut bits) = (Wave::new(cpu, grid, starts), [Rows::default(); BITS]);
        let used = match connectivity {
            Connectivity::Four => count_steps(cpu, wave, Connectivity::Four, &mut bits),
            Connectivity::Eight => count_steps(cpu, wave, Connectivity::Eight, &mut bits),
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
}
