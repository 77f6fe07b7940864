//! Breadth-first search: distances, and the shortest paths that they give.

pub(super) mod frontier;
pub(super) mod queue;

use super::{Cell, Connectivity, Grid};

impl Grid {
    /// Writes each cell's steps from the nearest of the open cells `starts` to the row-major
    /// `out`, or -1 where there is no way.
    pub(super) fn distances(&self, starts: &[Cell], connectivity: Connectivity, out: &mut [i32]) {
        if frontier::fits(self) {
            return frontier::distances(self, starts, connectivity, out);
        }
        out.fill(-1);
        queue::search(self, starts, connectivity, |index, steps| {
            out[index] = steps.cast_signed();
            false
        });
    }

    /// The steps from the open cell `start` to `goal`.
    pub(super) fn path_length(
        &self,
        start: Cell,
        goal: Cell,
        connectivity: Connectivity,
    ) -> Option<u32> {
        if !self.is_open(goal) {
            return None;
        }
        if frontier::fits(self) {
            return frontier::path_length(self, start, goal, connectivity);
        }
        let goal = self.index_of(goal);
        queue::search(self, &[start], connectivity, |index, _| index == goal)
    }

    /// A shortest path from the open cell `start` to `goal`, with both ends.
    pub(super) fn shortest_path(
        &self,
        start: Cell,
        goal: Cell,
        connectivity: Connectivity,
    ) -> Option<Vec<Cell>> {
        if !self.is_open(goal) {
            return None;
        }
        // Steps to the goal plus one, so that memory which the search never visits stays untouched.
        let (mut remaining, first) = (vec![0; self.area()], self.index_of(start));
        if frontier::fits(self) {
            frontier::distances(self, &[goal], connectivity, &mut remaining);
            remaining.iter_mut().for_each(|steps| *steps += 1);
        } else {
            queue::search(self, &[goal], connectivity, |index, steps| {
                remaining[index] = steps.cast_signed() + 1;
                index == first
            });
        }
        let cost = |cell| remaining[self.index_of(cell)].cast_unsigned().into();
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
        let (mut cell, mut pace) = (start, super::interrupt::Pace::default());
        while cell != goal {
            let near = self.neighbours(cell, connectivity);
            cell = near.min_by_key(|&near| cost(near).wrapping_sub(1))?;
            path.push(cell);
            pace.spend(1);
        }
        Some(path)
    }
}
