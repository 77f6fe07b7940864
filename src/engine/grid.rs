//! A grid of open cells and walls.

/// A place on a grid, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows below the top one.
    pub row: usize,
    /// Columns to the right of the first one.
    pub col: usize,
}

impl Cell {
    /// The cell at `(row, col)`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    /// Cells that share an edge.
    Four,
    /// Cells that share an edge or a corner.
    Eight,
}

/// A rectangle of cells, each open or a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    open: Vec<bool>,
}

impl Grid {
    /// A grid whose cells are open where `is_open` says so.
    pub fn from_fn(rows: usize, cols: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        let open = (0..rows * cols).map(|at| is_open(Cell::new(at / cols, at % cols)));
        Self {
            rows,
            cols,
            open: open.collect(),
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether `cell` is inside the grid and open.
    pub fn is_open(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols && self.open[cell.row * self.cols + cell.col]
    }

    /// Opens or closes `cell`.
    pub fn set(&mut self, cell: Cell, open: bool) {
        self.open[cell.row * self.cols + cell.col] = open;
    }

    /// How many cells are open.
    pub fn count(&self) -> usize {
        self.cells().count()
    }

    /// The open cells in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.open.len())
            .filter(|&at| self.open[at])
            .map(|at| Cell::new(at / self.cols, at % self.cols))
    }

    /// The cells reachable from `start`, as a grid of the same shape; none if `start` is a wall.
    pub fn region(&self, start: Cell, connectivity: Connectivity) -> Grid {
        let mut reached = Grid::from_fn(self.rows, self.cols, |_| false);
        let mut stack = vec![start];
        while let Some(cell) = stack.pop() {
            if !self.is_open(cell) || reached.is_open(cell) {
                continue;
            }
            reached.set(cell, true);
            for (down, right) in (-1..=1).flat_map(|r| (-1..=1).map(move |c| (r, c))) {
                if down * right == 0 || connectivity == Connectivity::Eight {
                    stack.push(Cell::new(
                        cell.row.wrapping_add_signed(down),
                        cell.col.wrapping_add_signed(right),
                    ));
                }
            }
        }
        reached
    }
}
