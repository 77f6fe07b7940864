//! Breadth-first search on up to 32×32 cells, advancing the whole frontier with each step.

use crate::engine::cpu::{Cpu, Lanes, tuned};
use crate::engine::{Cell, Connectivity, Grid};

/// Row `r` is lane `r / 4` of vector `r % 4`. So the rows above and below those of one vector are
/// another whole vector, shifted by a lane at most.
type Rows = [[u32; 8]; 4];

/// Distances plus one stay below 2^11, since a board has at most 2^10 cells.
const PLANES: usize = 11;

#[inline(always)]
fn rows_of(cells: &[Cell]) -> Rows {
    let mut rows = Rows::default();
    for cell in cells {
        rows[cell.row % 4][cell.row / 4] |= 1 << cell.col;
    }
    rows
}

#[inline(always)]
fn load(cpu: Cpu, [a, b, c, d]: Rows) -> [Lanes; 4] {
    [cpu.lanes(a), cpu.lanes(b), cpu.lanes(c), cpu.lanes(d)]
}

struct Wave {
    front: [Lanes; 4],
    /// The open cells that the front has not left behind.
    unseen: [Lanes; 4],
    connectivity: Connectivity,
}

impl Wave {
    #[inline(always)]
    fn new(cpu: Cpu, grid: &Grid, starts: &[Cell], connectivity: Connectivity) -> Self {
        let mut open = Rows::default();
        for (row, &word) in grid.words.iter().take(32).enumerate() {
            open[row % 4][row / 4] = word as u32;
        }
        Self {
            front: load(cpu, rows_of(starts)),
            unseen: load(cpu, open),
            connectivity,
        }
    }

    /// Moves the front on by one step, and says whether anything is left of it.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let mut column = self.front;
        if self.connectivity == Connectivity::Eight {
            for rows in &mut column {
                *rows = *rows | rows.sides();
            }
        }
        let [a, b, c, d] = column;
        let vertical = [d.previous_lanes() | b, a | c, b | d, c | a.next_lanes()];
        for (at, vertical) in vertical.into_iter().enumerate() {
            self.unseen[at] = self.unseen[at] ^ self.front[at];
            self.front[at] = (self.front[at].sides() | vertical) & self.unseen[at];
        }
        let [a, b, c, d] = self.front;
        (a | b | c | d).any()
    }
}

pub fn path_length(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    connectivity: Connectivity,
) -> Option<u32> {
    tuned!(|cpu| {
        let (mut wave, mut steps) = (Wave::new(cpu, grid, &[start], connectivity), 0);
        let goal = load(cpu, rows_of(&[goal]));
        loop {
            let [a, b, c, d] = wave.front;
            if ((a & goal[0]) | (b & goal[1]) | (c & goal[2]) | (d & goal[3])).any() {
                return Some(steps);
            }
            steps += wave.advance().then_some(1)?;
        }
    })
}

/// Counts the steps that each cell stays unseen, which is its distance plus one, or 0 if it is
/// never reached. Writes the counts as bit planes, lowest first, and returns how many are in use.
#[inline(always)]
fn count_steps(cpu: Cpu, mut wave: Wave, planes: &mut [Rows; PLANES]) -> usize {
    let mut step = 0_u32;
    loop {
        // In Gray code a step flips one bit of the count, so it touches one plane.
        step += 1;
        for (rows, &unseen) in planes[step.trailing_zeros() as usize]
            .iter_mut()
            .zip(&wave.unseen)
        {
            *rows = (cpu.lanes(*rows) ^ unseen).values;
        }
        if !wave.advance() {
            break;
        }
    }
    let used = step.ilog2() as usize + 1;
    for (at, unseen) in wave.unseen.into_iter().enumerate() {
        let mut binary = cpu.lanes([0; 8]);
        for plane in planes[..used].iter_mut().rev() {
            binary = binary ^ cpu.lanes(plane[at]);
            plane[at] = (binary ^ (binary & unseen)).values;
        }
    }
    used
}

/// One row of at most eight planes, as a byte for each cell.
#[inline(always)]
fn gather(cpu: Cpu, planes: &[Rows], row: usize) -> [u8; 32] {
    let mut counts = [0; 32];
    for plane in planes.iter().rev() {
        counts = cpu.push_bits(counts, plane[row % 4][row / 4 % 8]);
    }
    counts
}

pub fn distances(grid: &Grid, starts: &[Cell], connectivity: Connectivity, out: &mut [i32]) {
    tuned!(|cpu| {
        let mut planes = [Rows::default(); PLANES];
        let used = count_steps(cpu, Wave::new(cpu, grid, starts, connectivity), &mut planes);
        let (low, high) = planes[..used].split_at(used.min(8));
        // Rows are written whole, and each overwrites the excess of the one before.
        let (mut bytes, cols) = ([0; 33 * 32], grid.cols());
        for row in 0..grid.rows() {
            bytes[row * cols..][..32].copy_from_slice(&gather(cpu, low, row));
        }
        for (steps, &byte) in out.iter_mut().zip(&bytes) {
            *steps = i32::from(byte) - 1;
        }
        if !high.is_empty() {
            for row in 0..grid.rows() {
                bytes[row * cols..][..32].copy_from_slice(&gather(cpu, high, row));
            }
            for (steps, &byte) in out.iter_mut().zip(&bytes) {
                *steps += 256 * i32::from(byte);
            }
        }
    });
}
