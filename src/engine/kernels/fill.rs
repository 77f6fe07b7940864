//! Flood fill. Each size and texture of grid goes to the method that is quickest on it.

use super::plane::{self, Cells, Plane};
use super::rows::Window;
use super::tiles::Flood;
use super::word::Board;
use super::{lines, runs};
use crate::engine::{Cell, Connectivity, Grid};

/// From this many cells on, a look at the start's surroundings is worth its microsecond, since
/// it spares a pass over the whole grid whenever the region is a small pocket.
const LOOK_NEARBY_FROM: usize = 1 << 16;

/// Labelling runs beats growing tiles while it starts or joins a label at most once in this many
/// cells. The bound also keeps the labels' memory at a third of a byte a cell.
const CELLS_PER_LABEL: usize = 24;

/// A finished fill, in the form that its method leaves.
#[expect(clippy::large_enum_variant, reason = "small fills must not allocate")]
enum Fill {
    Word(Board, u64),
    Lines(plane::Rows, usize),
    Window(Window),
    Tiles(Flood),
    Runs(runs::Labels, u32),
}

impl Grid {
    #[inline(always)]
    fn fill(&self, start: Cell, connectivity: Connectivity) -> Fill {
        if let Some(board) = Board::new(self.shape()) {
            let [open, seed] = [board.fold(self), 1 << self.index_of(start)];
            return Fill::Word(board, board.fill([open], [seed], connectivity)[0]);
        }
        if Plane::fits(self) {
            let (rows, size) = lines::fill(self, start, connectivity);
            return Fill::Lines(rows, size);
        }
        let fits_window = self.rows() <= 64 && self.cols() <= 64;
        if (fits_window || self.area() >= LOOK_NEARBY_FROM)
            && let Some(window) = Window::fill(self, start, connectivity)
        {
            return Fill::Window(window);
        }
        if runs::effort(self) <= self.area() / CELLS_PER_LABEL {
            let (labels, number) = runs::Labels::new(self, connectivity, Some(start));
            Fill::Runs(labels, number)
        } else {
            Fill::Tiles(Flood::fill(self, start, connectivity))
        }
    }

    /// How many cells can be reached from `start`, itself included; 0 if it is a wall.
    pub fn region_size(&self, start: Cell, connectivity: Connectivity) -> usize {
        if !self.is_open(start) {
            return 0;
        }
        match self.fill(start, connectivity) {
            Fill::Word(_, reached) => reached.count_ones() as usize,
            Fill::Lines(_, size) => size,
            Fill::Window(window) => window.size,
            Fill::Tiles(tiles) => tiles.size(self),
            Fill::Runs(labels, number) => labels.size(number),
        }
    }

    /// The cells reachable from `start`, as a grid of the same shape; none if `start` is a wall.
    pub fn region(&self, start: Cell, connectivity: Connectivity) -> Grid {
        let mut region = Grid::walls(self.rows(), self.cols());
        if self.is_open(start) {
            match self.fill(start, connectivity) {
                Fill::Word(board, reached) => board.unfold(reached, &mut region),
                Fill::Lines(rows, _) => {
                    for (row, word) in region.words.iter_mut().enumerate() {
                        *word = Plane::row(&rows, row);
                    }
                }
                Fill::Window(window) => window.paint(&mut region),
                Fill::Tiles(tiles) => tiles.paint(self, &mut region),
                Fill::Runs(labels, number) => labels.paint(self, number, &mut region),
            }
        }
        region
    }
}
