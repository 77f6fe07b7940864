//! Flood fill. Each size and texture of grid goes to the method that is quickest on it.

mod blocks;
mod lines;
mod rows;
mod runs;
#[cfg(test)]
mod tests;
mod word;

pub use blocks::Flood;
use rows::Window;
pub use runs::{Atlas, Labels};
pub use word::Board;

use crate::engine::kernels::plane::{CellSet, Plane};
use crate::engine::kernels::texture::Texture;
use crate::engine::{Cell, Connectivity, Grid};

/// From this many cells on, a look at the start's surroundings is worth its microsecond, since
/// it spares a pass over the whole grid whenever the region is a small pocket.
const LOOK_NEARBY_FROM: usize = 1 << 16;

/// Labelling runs beats growing blocks while it starts or joins a label at most once in this many
/// cells. The bound also keeps the labels' memory at a third of a byte a cell.
const CELLS_PER_LABEL: usize = 24;

/// Blocks overtake runs on a cave from about this many cells.
const CAVE_FROM: usize = 1 << 14;

/// A finished fill, in the form that its method leaves.
#[expect(clippy::large_enum_variant, reason = "small fills must not allocate")]
enum Fill {
    Window(Window),
    Blocks(Flood),
    Runs(Labels, u32),
    /// The runs of this grid, which has the rows and columns exchanged.
    Columns(Grid, Labels, u32),
}

impl Fill {
    /// Fills a grid that is too large for registers.
    fn new(grid: &Grid, start: Cell, connectivity: Connectivity) -> Self {
        let window = || Window::fill(grid, start, connectivity).map(Self::Window);
        if grid.area() >= LOOK_NEARBY_FROM
            && let Some(pocket) = window()
        {
            return pocket;
        }
        let texture = Texture::of(grid);
        let is_smooth = |effort| effort <= grid.area() / CELLS_PER_LABEL;
        if texture.is_upright() && grid.rows() >= 16 {
            let mut turned = Grid::default();
            turned.transpose_from(grid);
            if is_smooth(runs::effort(&turned)) {
                let (labels, number) =
                    Labels::new(&turned, connectivity, Some(Cell::new(start.col, start.row)));
                return Self::Columns(turned, labels, number);
            }
        }
        if !(grid.area() >= CAVE_FROM && texture.is_cave()) && is_smooth(runs::effort(grid)) {
            let (labels, number) = Labels::new(grid, connectivity, Some(start));
            return Self::Runs(labels, number);
        }
        let fits_window = grid.rows() <= 64 && grid.cols() <= 64;
        fits_window
            .then(window)
            .flatten()
            .unwrap_or_else(|| Self::Blocks(Flood::fill(grid, start, connectivity)))
    }

    #[inline(never)]
    fn size(grid: &Grid, start: Cell, connectivity: Connectivity) -> usize {
        match Self::new(grid, start, connectivity) {
            Self::Window(window) => window.size,
            Self::Blocks(blocks) => blocks.size(grid),
            Self::Runs(labels, number) | Self::Columns(_, labels, number) => labels.size(number),
        }
    }

    fn paint(&self, grid: &Grid, region: &mut Grid) {
        match self {
            Self::Window(window) => window.paint(region),
            Self::Blocks(blocks) => blocks.paint(grid, region),
            Self::Runs(labels, number) => labels.paint(grid, *number, region),
            Self::Columns(turned, labels, number) => {
                let mut painted = Grid::walls(turned.rows(), turned.cols());
                labels.paint(turned, *number, &mut painted);
                region.transpose_from(&painted);
            }
        }
    }
}

impl Grid {
    /// How many cells can be reached from `start`, itself included; 0 if it is a wall.
    #[inline]
    pub fn region_size(&self, start: Cell, connectivity: Connectivity) -> usize {
        match Board::new(self.shape()) {
            _ if !self.is_open(start) => 0,
            Some(board) => board.fill(self, start, connectivity).count_ones() as usize,
            None if Plane::fits(self) => lines::fill(self, start, connectivity).1,
            None => Fill::size(self, start, connectivity),
        }
    }

    /// The cells reachable from `start`, as a grid of the same shape; none if `start` is a wall.
    pub fn region(&self, start: Cell, connectivity: Connectivity) -> Grid {
        let mut region = Grid::walls(self.rows(), self.cols());
        match Board::new(self.shape()) {
            _ if !self.is_open(start) => {}
            Some(board) => board.unfold(board.fill(self, start, connectivity), &mut region),
            None if Plane::fits(self) => {
                let (rows, _) = lines::fill(self, start, connectivity);
                (0..)
                    .zip(&mut region.words)
                    .for_each(|(row, word)| *word = Plane::row(&rows, row));
            }
            None => Fill::new(self, start, connectivity).paint(self, &mut region),
        }
        region
    }
}
