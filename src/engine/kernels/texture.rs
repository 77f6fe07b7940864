//! What a grid's walls are like, by which the methods are chosen.

use crate::engine::Grid;
use crate::engine::cpu::tuned;

/// Counts, word by word, over a sample of the rows.
#[derive(Default)]
pub struct Texture {
    cells: usize,
    /// Runs of open cells along rows, and along columns.
    across: usize,
    down: usize,
    /// Open squares of 2×2.
    squares: usize,
}

impl Texture {
    pub fn of(grid: &Grid) -> Self {
        // The step is odd, so that it meets both kinds of row in a maze.
        let (every, mut texture) = (2 * (grid.rows() / 48) + 1, Self::default());
        tuned!(|_| for row in (1..grid.rows()).step_by(every) {
            for (&above, &open) in grid.row(row - 1).iter().zip(grid.row(row)) {
                texture.cells += open.count_ones() as usize;
                texture.across += (open & !(open << 1)).count_ones() as usize;
                texture.down += (open & !above).count_ones() as usize;
                texture.squares += (open & above & ((open & above) << 1)).count_ones() as usize;
            }
        });
        texture
    }

    /// Enough cells lie in open squares for the paths to be short. In a maze none does.
    pub fn is_roomy(&self) -> bool {
        8 * self.squares >= self.cells
    }

    /// Wide chambers with rough walls: a block is soon done, and a row has many runs.
    pub fn is_cave(&self) -> bool {
        4 * self.squares >= 3 * self.cells && 20 * self.across >= self.cells
    }

    /// Long corridors along the columns, which are much quicker with the grid on its side.
    pub fn is_upright(&self) -> bool {
        8 * self.down < self.across
    }
}
