//! Each metric, on every back end, against a naive queue from every cell.

use super::*;
use crate::engine::kernels::bands::Bands;
use crate::engine::moves::Stencil;
use crate::engine::testing::*;
use crate::engine::{Cell, Grid};

/// The most steps from `start`, and the first cell that is so far.
fn naive_farthest(grid: &Grid, start: Cell, stencil: Stencil) -> (u32, Cell) {
    let steps = naive_distances(grid, &[start], stencil);
    let most = *steps.iter().max().unwrap();
    let first = grid
        .cells()
        .find(|&cell| steps[grid.index_of(cell)] == most);
    (most as u32, first.unwrap())
}

/// Small enough for a queue from every cell, though some are too wide or tall for registers.
fn is_small(grid: &Grid) -> bool {
    Bands::of(grid).used() <= 12 && grid.area() <= 400
}

#[test]
fn the_exact_diameter_is_the_first_of_the_longest_paths() {
    on_stencils(is_small, |grid, _, stencil| {
        let paths = grid.cells().map(|start| {
            let (steps, end) = naive_farthest(grid, start, stencil);
            (steps, [start, end])
        });
        let expected = paths.min_by_key(|&(steps, _)| std::cmp::Reverse(steps));
        assert_eq!(diameter(grid, (stencil, &[]), true, true), expected);
        let steps = diameter(grid, (stencil, &[]), true, false).map(|found| found.0);
        assert_eq!(steps, expected.map(|found| found.0));
    });
}

#[test]
fn the_double_sweep_goes_to_the_farthest_cell_twice_in_each_region() {
    on_stencils(is_small, |grid, _, stencil| {
        let regions = naive_regions(grid, stencil.reach().connectivity());
        let swept = regions.iter().map(|region| {
            let far = naive_farthest(grid, region.cells().next().unwrap(), stencil).1;
            naive_farthest(grid, far, stencil).0
        });
        let steps = diameter(grid, (stencil, &[]), false, false).map(|found| found.0);
        assert_eq!(steps, swept.max());
    });
}

#[test]
fn a_chokepoint_is_a_cell_whose_closing_parts_its_neighbours() {
    on_noise_where(
        |grid| grid.area() <= 65 * 7,
        |grid, _, connectivity| {
            let splits = |cell: Cell| {
                let mut without = grid.clone();
                without.set(cell, false);
                let beside = connectivity.steps().iter().map(|&(down, right)| {
                    Cell::new(
                        cell.row.wrapping_add_signed(down),
                        cell.col.wrapping_add_signed(right),
                    )
                });
                let beside = Vec::from_iter(beside.filter(|&near| grid.is_open(near)));
                grid.is_open(cell) && beside.len() > 1 && {
                    let steps = naive_distances(&without, &beside[..1], connectivity);
                    beside.iter().any(|&near| steps[grid.index_of(near)] < 0)
                }
            };
            assert_eq!(
                chokepoints(grid, connectivity),
                Grid::from_fn(grid.rows(), grid.cols(), splits)
            );
        },
    );
}
