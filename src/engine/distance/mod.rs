//! Breadth-first search: distances, and the shortest paths that they give.

mod corners;
mod edges;
mod frontier;

use super::interrupt::Pace;
use super::{Cell, Connectivity, Grid, plane};

/// Writes each cell's steps from the nearest of the open cells `starts` to the row-major `out`,
/// or -1. With a `goal`, cells further than that one may be left at any negative number.
pub(super) fn spread(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<usize>,
    connectivity: Connectivity,
    out: &mut [i32],
) {
    match connectivity {
        _ if plane::fits(grid) => frontier::spread(grid, starts, connectivity, out),
        Connectivity::Four => edges::spread(grid, starts, goal, out),
        Connectivity::Eight => corners::spread(grid, starts, goal, out),
    }
}

impl Grid {
    /// The steps from `from` to every cell that is no further than `to`, if both are open.
    fn steps_between(&self, from: Cell, to: Cell, connectivity: Connectivity) -> Option<Vec<i32>> {
        let mut steps = (self.is_open(from) && self.is_open(to)).then(|| vec![0; self.area()])?;
        spread(
            self,
            &[from],
            Some(self.index_of(to)),
            connectivity,
            &mut steps,
        );
        Some(steps)
    }

    /// The steps from the open cell `start` to `goal`.
    pub(super) fn path_length(
        &self,
        start: Cell,
        goal: Cell,
        connectivity: Connectivity,
    ) -> Option<u32> {
        if plane::fits(self) {
            return frontier::path_length(self, start, goal, connectivity);
        }
        self.steps_between(start, goal, connectivity)?[self.index_of(goal)]
            .try_into()
            .ok()
    }

    /// A shortest path from `start` to `goal`, with both ends.
    pub(super) fn shortest_path(
        &self,
        start: Cell,
        goal: Cell,
        connectivity: Connectivity,
    ) -> Option<Vec<Cell>> {
        let remaining = self.steps_between(goal, start, connectivity)?;
        let cost = |cell| u64::try_from(remaining[self.index_of(cell)] + 1).unwrap_or(0);
        self.descend(start, goal, connectivity, cost)
    }

    /// Walks from `start` to `goal`, always to the first of the neighbours with the least `cost`.
    /// A cost of 0 means that there is no way from that cell.
    pub(super) fn descend(
        &self,
        start: Cell,
        goal: Cell,
        connectivity: Connectivity,
        cost: impl Fn(Cell) -> u64,
    ) -> Option<Vec<Cell>> {
        let mut path = (cost(start) > 0).then(|| vec![start])?;
        let (mut cell, mut pace) = (start, Pace::default());
        while cell != goal {
            let near = self.neighbours(cell, connectivity);
            cell = near.min_by_key(|&near| cost(near).wrapping_sub(1))?;
            path.push(cell);
            pace.spend(1);
        }
        Some(path)
    }
}
