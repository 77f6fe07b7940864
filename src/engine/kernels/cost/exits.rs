//! The steps from every cell, worked out for 64 cells at a time.

use crate::engine::cpu::{tuned, unrolled};
use crate::engine::interrupt::Pace;
use crate::engine::moves::Stencil;
use crate::engine::{Cell, Connectivity, Grid, List};

/// A byte for each cell, with a bit for each of [`Connectivity::steps`] that leads to an open cell.
/// So a search needs no border round the grid, and never looks at a wall.
pub struct Exits {
    pub(super) bytes: List<u8>,
    pub(super) shape: (usize, usize),
    pub(super) connectivity: Connectivity,
}

impl Exits {
    pub fn new(open: &Grid, stencil: Stencil) -> Self {
        let connectivity = stencil.connectivity();
        let (shape @ (rows, cols), mut pace) = (open.shape(), Pace::default());
        let mut bytes = List::zeros(open.area() + 64);
        tuned!(|cpu| for row in 0..rows {
            let beside = |row: usize| if row < rows { open.row(row) } else { &[] };
            let three = [beside(row.wrapping_sub(1)), beside(row), beside(row + 1)];
            for at in 0..open.stride() {
                // The cells to the left of those in this word, those cells, and those to the right.
                let shifted = |words: &[u64]| {
                    let word = |at: usize| words.get(at).copied().unwrap_or(0);
                    let left = (word(at) << 1) | (word(at.wrapping_sub(1)) >> 63);
                    [left, word(at), (word(at) >> 1) | (word(at + 1) << 63)]
                };
                let [up_left, up, up_right] = shifted(three[0]);
                let [left, here, right] = shifted(three[1]);
                let [down_left, down, down_right] = shifted(three[2]);
                let mut halves = [[0; 32]; 2];
                macro_rules! push {
                    ($($exits:expr),+) => {
                        unrolled!(for exits in [$($exits & here),+] {
                            halves[0] = cpu.push_bits(halves[0], exits as u32);
                            halves[1] = cpu.push_bits(halves[1], (exits >> 32) as u32);
                        })
                    };
                }
                if connectivity == Connectivity::Eight {
                    push!(
                        stencil.past(down_right, down, right),
                        stencil.past(down_left, down, left)
                    );
                    push!(
                        stencil.past(up_right, up, right),
                        stencil.past(up_left, up, left)
                    );
                }
                push!(down, right, left, up);
                // Words are written whole, and each overwrites the excess of the one before.
                bytes[row * cols + 64 * at..][..64].copy_from_slice(halves.as_flattened());
            }
            pace.spend(open.stride());
        });
        Self {
            bytes,
            shape,
            connectivity,
        }
    }

    /// Leaves `cell` with no exit, so that a search asks its caller where the steps from it lead.
    pub fn stop_at(&mut self, cell: Cell) {
        self.bytes[cell.row * self.shape.1 + cell.col] = 0;
    }
}
