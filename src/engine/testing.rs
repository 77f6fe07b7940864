//! Random grids, and the one naive queue that every method is tested against.

use std::collections::VecDeque;

use super::cpu::FORCE_PORTABLE;
use super::moves::Stencil;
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

/// As [`on_noise_where`], for every stencil.
pub fn on_stencils(fits: impl Fn(&Grid) -> bool, test: impl Fn(&Grid, Cell, Stencil)) {
    on_noise_where(fits, |grid, start, connectivity| {
        test(grid, start, connectivity.into());
        if connectivity == Connectivity::Eight {
            test(
                grid,
                start,
                Stencil::new(connectivity, 1 + (grid.count() % 2) as u8),
            );
        }
    });
}

pub fn naive_distances(grid: &Grid, starts: &[Cell], stencil: impl Into<Stencil>) -> Vec<i32> {
    let (mut steps, stencil) = (vec![-1; grid.area()], stencil.into());
    let mut queue = VecDeque::from_iter(starts.iter().map(|&start| (start, 0)));
    while let Some((cell, count)) = queue.pop_front() {
        if grid.is_open(cell) && steps[grid.index_of(cell)] < 0 {
            steps[grid.index_of(cell)] = count;
            queue.extend(naive_steps(grid, cell, stencil).map(|(near, _)| (near, count + 1)));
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
    stencil: Stencil,
) -> impl Iterator<Item = (Cell, bool)> {
    let sides_needed = match stencil {
        Stencil::Four => 3,
        Stencil::Eight => 0,
        Stencil::EightPastOne => 1,
        Stencil::EightPastTwo => 2,
    };
    (0..9).filter_map(move |at| {
        let to = Cell::new(
            (from.row + at / 3).checked_sub(1)?,
            (from.col + at % 3).checked_sub(1)?,
        );
        let is_diagonal = to.row != from.row && to.col != from.col;
        let sides = [Cell::new(to.row, from.col), Cell::new(from.row, to.col)];
        let may_turn = || sides.iter().filter(|&&side| grid.is_open(side)).count() >= sides_needed;
        (to != from && grid.is_open(to) && (!is_diagonal || may_turn()))
            .then_some((to, is_diagonal))
    })
}
