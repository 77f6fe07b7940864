//! Random grids, and the one naive queue that every method is tested against.

use std::collections::VecDeque;

use super::cpu::FORCE_PORTABLE;
use super::{Cell, Connectivity, Grid, backend};

const SIDES: [usize; 15] = [1, 2, 3, 7, 8, 9, 16, 31, 32, 33, 63, 64, 65, 128, 129];
pub const BOTH: [Connectivity; 2] = [Connectivity::Four, Connectivity::Eight];

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn word(&mut self) -> u64 {
        (0..4).fold(0, |word, _| (word << 16) | self.below(1 << 16) as u64)
    }

    pub fn cell(&mut self, (rows, cols): (usize, usize)) -> Cell {
        Cell::new(self.below(rows), self.below(cols))
    }
}

pub fn on_each_backend(test: impl Fn()) {
    for portable in [false, true] {
        FORCE_PORTABLE.set(portable);
        assert!(!portable || backend() == "portable");
        test();
    }
}

/// Calls `test` with noise of many shapes and densities, and an open cell of each.
pub fn on_noise(test: impl Fn(&Grid, Cell, Connectivity)) {
    on_each_backend(|| {
        let mut random = Random(1);
        for (rows, cols) in SIDES
            .into_iter()
            .flat_map(|rows| SIDES.map(|cols| (rows, cols)))
        {
            for percent in [42, 62, 97] {
                let start = Cell::new(random.below(rows), random.below(cols));
                let is_open = |cell| random.below(100) < percent || cell == start;
                let grid = Grid::from_fn(rows, cols, is_open);
                BOTH.into_iter()
                    .for_each(|connectivity| test(&grid, start, connectivity));
            }
        }
    });
}

/// As [`on_noise`], for the shapes that `fits`.
pub fn on_noise_where(fits: impl Fn(&Grid) -> bool, test: impl Fn(&Grid, Cell, Connectivity)) {
    let count = std::cell::Cell::new(0);
    on_noise(|grid, start, connectivity| {
        if fits(grid) {
            count.set(count.get() + 1);
            test(grid, start, connectivity);
        }
    });
    assert!(count.get() >= 100, "too few grids fit");
}

pub fn naive_distances(grid: &Grid, starts: &[Cell], connectivity: Connectivity) -> Vec<i32> {
    let mut steps = vec![-1; grid.area()];
    let mut queue = VecDeque::from_iter(starts.iter().map(|&start| (start, 0)));
    while let Some((cell, count)) = queue.pop_front() {
        if !grid.is_open(cell) || steps[cell.row * grid.cols() + cell.col] >= 0 {
            continue;
        }
        steps[cell.row * grid.cols() + cell.col] = count;
        for row in cell.row.saturating_sub(1)..=cell.row + 1 {
            for col in cell.col.saturating_sub(1)..=cell.col + 1 {
                if row == cell.row || col == cell.col || connectivity == Connectivity::Eight {
                    queue.push_back((Cell::new(row, col), count + 1));
                }
            }
        }
    }
    steps
}

pub fn naive_region(grid: &Grid, start: Cell, connectivity: Connectivity) -> Grid {
    let steps = naive_distances(grid, &[start], connectivity);
    Grid::from_fn(grid.rows(), grid.cols(), |cell| {
        steps[grid.index_of(cell)] >= 0
    })
}

/// The regions, in the order of their first cells.
pub fn naive_regions(grid: &Grid, connectivity: Connectivity) -> Vec<Grid> {
    let (mut rest, mut regions) = (grid.clone(), Vec::new());
    for cell in grid.cells() {
        if rest.is_open(cell) {
            let region = naive_region(grid, cell, connectivity);
            rest.subtract(&region);
            regions.push(region);
        }
    }
    regions
}

/// The open cells one step from `from`, each with whether the step is diagonal.
pub fn naive_steps(
    grid: &Grid,
    from: Cell,
    connectivity: Connectivity,
    open_sides: u8,
) -> Vec<(Cell, bool)> {
    let mut steps = Vec::new();
    for row in from.row.saturating_sub(1)..=from.row + 1 {
        for col in from.col.saturating_sub(1)..=from.col + 1 {
            let (to, is_diagonal) = (Cell::new(row, col), row != from.row && col != from.col);
            let sides = [Cell::new(row, from.col), Cell::new(from.row, col)];
            let open = sides.into_iter().filter(|&side| grid.is_open(side)).count();
            let may_turn = connectivity == Connectivity::Eight && open >= open_sides.into();
            if to != from && grid.is_open(to) && (!is_diagonal || may_turn) {
                steps.push((to, is_diagonal));
            }
        }
    }
    steps
}
