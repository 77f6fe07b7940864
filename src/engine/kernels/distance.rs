//! Breadth-first search: each size of grid goes to the method that is quickest on it.

use super::plane::{Cells, Plane};
use super::{corners, edges, frontier};
use crate::engine::{Cell, Connectivity, Grid, List};

/// Writes each cell's steps from the nearest of the open cells `starts` to the row-major `out`,
/// which holds -1. With a `goal`, cells further than that one may be left at any negative number.
pub fn spread(
    grid: &Grid,
    starts: &[Cell],
    goal: Option<usize>,
    connectivity: Connectivity,
    out: &mut [i32],
) {
    match connectivity {
        _ if Plane::fits(grid) => frontier::spread(grid, starts, connectivity, out),
        Connectivity::Four => edges::spread(grid, starts, goal, out),
        Connectivity::Eight => corners::spread(grid, starts, goal, out),
    }
}

/// The steps from `from` to every cell that is no further than `to`. Both are open.
pub fn steps_between(grid: &Grid, from: Cell, to: Cell, connectivity: Connectivity) -> List<i32> {
    let mut steps = List::filled(-1, grid.area());
    spread(
        grid,
        &[from],
        Some(grid.index_of(to)),
        connectivity,
        &mut steps,
    );
    steps
}

/// The steps between two open cells.
pub fn path_length(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    connectivity: Connectivity,
) -> Option<u32> {
    if Plane::fits(grid) {
        return frontier::path_length(grid, start, goal, connectivity);
    }
    steps_between(grid, start, goal, connectivity)[grid.index_of(goal)]
        .try_into()
        .ok()
}
