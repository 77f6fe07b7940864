//! Every method, on every back end, against one naive queue.

use super::boards::{self, BOARDS};
use super::fill::Window;
use super::{Flood, Labels, distances};
use crate::engine::interrupt::{Interrupted, watch};
use crate::engine::testing::*;
use crate::engine::*;

fn painted(grid: &Grid, paint: impl FnOnce(&mut Grid)) -> Grid {
    let mut region = Grid::walls(grid.rows(), grid.cols());
    paint(&mut region);
    region
}

#[test]
fn every_fill_method_finds_the_region() {
    on_noise(|grid, start, connectivity| {
        let expected = naive_region(grid, start, connectivity);
        let size = expected.cells().count();
        assert_eq!(grid.region(start, connectivity), expected);
        assert_eq!(grid.region_size(start, connectivity), size);

        let blocks = Flood::fill(grid, start, connectivity);
        assert_eq!(painted(grid, |region| blocks.paint(grid, region)), expected);
        assert_eq!(blocks.size(grid), size);

        let (labels, number) = Labels::new(grid, connectivity, Some(start));
        assert_eq!(
            painted(grid, |region| labels.paint(grid, number, region)),
            expected
        );
        assert_eq!(labels.size(number), size);

        if let Some(window) = Window::fill(grid, start, connectivity) {
            assert_eq!(painted(grid, |region| window.paint(region)), expected);
            assert_eq!(window.size, size);
        }
    });
}

#[test]
fn a_corridor_that_leaves_the_window_on_any_side_is_followed() {
    let start = Cell::new(150, 150);
    for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        for len in 28..38_isize {
            let mut grid = Grid::walls(300, 300);
            for step in 0..len {
                let (row, col) = (150 + step * down, 150 + step * right);
                grid.set(Cell::new(row as usize, col as usize), true);
            }
            assert_eq!(grid.region(start, Connectivity::Four), grid);
        }
    }
}

#[test]
fn every_search_method_finds_the_distances() {
    on_noise(|grid, start, connectivity| {
        let expected = naive_distances(grid, start, connectivity);
        let mut steps = vec![-1; grid.area()];
        distances(grid, &[start, start], None, connectivity, &mut steps);
        assert_eq!(steps, expected);

        let goal = grid.cells().last().unwrap();
        let length = u32::try_from(expected[grid.index_of(goal)]).ok();
        let search = Search::new(
            grid,
            Rules {
                connectivity,
                ..Rules::default()
            },
        );
        assert_eq!(
            search.path_length(Point::from(start), Point::from(goal)),
            Ok(length)
        );
        let path = search
            .shortest_path(Point::from(start), Point::from(goal))
            .unwrap();
        assert_eq!(path.map(|path| path.len() as u32 - 1), length);
    });
}

#[test]
fn distances_on_a_small_board_are_right_for_every_length_of_corridor() {
    let winding = |cell: Cell| cell.row.is_multiple_of(2) || cell.col == [31, 0][cell.row / 2 % 2];
    let (mut grid, start) = (Grid::from_fn(32, 32, winding), Cell::new(0, 0));
    while grid.is_open(start) {
        let (expected, mut steps) = (
            naive_distances(&grid, start, Connectivity::Four),
            [-1; 1024],
        );
        distances(&grid, &[start], None, Connectivity::Four, &mut steps);
        assert_eq!(steps[..], expected);
        let end = (0..1024).max_by_key(|&index| expected[index]).unwrap();
        grid.set(Cell::new(end / 32, end % 32), false);
    }
}

/// A corridor that runs a long way between turns, and now and then meets itself.
fn corridor(random: &mut Random, shape: (usize, usize)) -> Grid {
    let (mut grid, mut cell) = (Grid::walls(shape.0, shape.1), random.cell(shape));
    for turn in 0..2 + random.below(8) {
        let end = random.cell(shape);
        let end = if turn % 2 == 0 {
            Cell {
                row: cell.row,
                ..end
            }
        } else {
            Cell {
                col: cell.col,
                ..end
            }
        };
        for row in cell.row.min(end.row)..=cell.row.max(end.row) {
            (cell.col.min(end.col)..=cell.col.max(end.col))
                .for_each(|col| grid.set(Cell::new(row, col), true));
        }
        cell = end;
    }
    grid
}

/// A corridor that keeps bending, with a few stubs and loops.
fn winding(random: &mut Random, shape: (usize, usize)) -> Grid {
    let (mut grid, mut cell) = (Grid::walls(shape.0, shape.1), random.cell(shape));
    let mut trail = vec![];
    for _ in 0..3000 {
        grid.set(cell, true);
        let beside = |cell: Cell, step: usize| {
            let (down, right) = Connectivity::Four.steps()[step];
            Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.col.wrapping_add_signed(right),
            )
        };
        let next = beside(cell, random.below(4));
        let touches = (0..4)
            .filter(|&step| grid.is_open(beside(next, step)))
            .count();
        if next.row < shape.0
            && next.col < shape.1
            && !grid.is_open(next)
            && (touches == 1 || random.below(100) == 0)
        {
            trail.push(std::mem::replace(&mut cell, next));
        } else if random.below(12) == 0 {
            cell = trail.pop().unwrap_or(cell);
        }
    }
    grid
}

#[test]
fn fronts_that_meet_in_a_corridor_keep_the_nearer_distance() {
    let mut random = Random(5);
    for connectivity in BOTH.into_iter().cycle().take(3000) {
        let shape = (
            33 + random.below(120),
            [64, 128, 33 + random.below(120)][random.below(3)],
        );
        let grid = [corridor, winding][random.below(2)](&mut random, shape);
        let cells = Vec::from_iter(grid.cells());
        let starts =
            Vec::from_iter((0..=random.below(2)).map(|_| cells[random.below(cells.len())]));
        let each = Vec::from_iter(
            starts
                .iter()
                .map(|&start| naive_distances(&grid, start, connectivity)),
        );
        let nearest = (0..grid.area()).map(|at| each.iter().map(|steps| steps[at]).min().unwrap());
        let mut steps = vec![-1; grid.area()];
        distances(&grid, &starts, None, connectivity, &mut steps);
        assert!(nearest.eq(steps));
    }
}

#[test]
fn a_roomy_corridor_too_long_for_bands_is_handed_to_the_queue() {
    for (side, connectivity) in [40, 64, 100]
        .into_iter()
        .flat_map(|side| BOTH.map(|each| (side, each)))
    {
        let winding = |cell: Cell| cell.row % 4 < 3 || cell.col == [side - 1, 0][cell.row / 4 % 2];
        let (grid, start) = (Grid::from_fn(side, side, winding), Cell::new(0, 0));
        let mut steps = vec![-1; grid.area()];
        distances(&grid, &[start], None, connectivity, &mut steps);
        assert_eq!(steps, naive_distances(&grid, start, connectivity));
    }
}

#[test]
fn a_maze_of_columns_is_searched_on_its_side() {
    let mut grid = Grid::from_fn(150, 90, |cell| {
        cell.col.is_multiple_of(2) || cell.row == [149, 0][cell.col / 2 % 2]
    });
    grid.set(Cell::new(70, 40), false);
    let start = Cell::new(3, 88);
    assert_eq!(
        grid.region(start, Connectivity::Four),
        naive_region(&grid, start, Connectivity::Four)
    );
    let mut steps = vec![-1; grid.area()];
    distances(&grid, &[start], None, Connectivity::Four, &mut steps);
    assert_eq!(steps, naive_distances(&grid, start, Connectivity::Four));
}

#[test]
fn boards_in_lanes_give_the_answers_of_single_grids() {
    on_each_backend(|| {
        let mut random = Random(6);
        for (shape, connectivity) in [(1, 1), (8, 8), (5, 16), (16, 3), (14, 14), (32, 16)]
            .into_iter()
            .flat_map(|shape| BOTH.map(|each| (shape, each)))
        {
            let grids = Vec::from_iter((0..BOARDS).map(|board| {
                Grid::from_fn(shape.0, shape.1, |cell| {
                    random.below(BOARDS) <= board || cell == Cell::new(0, 0)
                })
            }));
            let goal = Cell::new(shape.0 - 1, shape.1 - 1);
            let open = Vec::from_iter(
                (0..shape.0).map(|row| std::array::from_fn(|board| grids[board].words[row] as u16)),
            );
            let only = |cell: Cell| {
                Vec::from_iter(
                    (0..shape.0).map(|row| [u16::from(row == cell.row) << cell.col; BOARDS]),
                )
            };
            let mut reached = only(Cell::new(0, 0));
            let lengths =
                boards::path_lengths(&open, &mut reached.clone(), &only(goal), connectivity);
            boards::fill(&open, &mut reached, connectivity);
            let (sizes, [counts, largest]) = (
                boards::sizes(&reached),
                boards::regions(&open, connectivity, true),
            );
            for (board, grid) in grids.iter().enumerate() {
                let (steps, labels) = (
                    naive_distances(grid, Cell::new(0, 0), connectivity),
                    Labels::new(grid, connectivity, None).0,
                );
                assert_eq!(
                    usize::from(sizes[board]),
                    steps.iter().filter(|&&steps| steps >= 0).count()
                );
                assert_eq!(i32::from(lengths[board]) - 1, steps[grid.index_of(goal)]);
                assert_eq!(
                    (counts[board].into(), Some(largest[board].into())),
                    (labels.sizes().len(), labels.sizes().max())
                );
            }
        }
    });
}

#[test]
fn small_boards_give_the_diameter_and_the_chokepoints_of_trying_every_cell() {
    on_noise(|grid, _, connectivity| {
        if grid.rows().max(grid.cols()) > 33 || grid.area() > 33 * 9 {
            return;
        }
        let search = Search::new(
            grid,
            Rules {
                connectivity,
                ..Rules::default()
            },
        );
        let most = grid
            .cells()
            .flat_map(|cell| naive_distances(grid, cell, connectivity))
            .max();
        assert_eq!(
            search.diameter(true).ok().map(|found| found.steps as i32),
            most
        );
        assert_eq!(
            search.diameter_steps(true).ok().map(|steps| steps as i32),
            most
        );
        let splits = |cell| {
            let mut without = search.clone();
            without.block(&[Point::from(cell)]).unwrap();
            without.component_count() > search.component_count()
        };
        assert_eq!(
            search.chokepoints(),
            Ok(Grid::from_fn(grid.rows(), grid.cols(), splits))
        );
    });
}

#[test]
fn components_are_numbered_by_their_first_cells() {
    on_noise(|grid, _, connectivity| {
        if grid.area() > 65 * 65 {
            return;
        }
        let (mut expected, mut sizes) = (vec![0; grid.area()], Vec::new());
        for cell in grid.cells() {
            if expected[grid.index_of(cell)] == 0 {
                let steps = naive_distances(grid, cell, connectivity);
                let members = || (0..grid.area()).filter(|&index| steps[index] >= 0);
                sizes.push(members().count() as u32);
                members().for_each(|index| expected[index] = sizes.len() as i32);
            }
        }
        let (components, mut labels) = (
            Components::new(grid.clone(), connectivity),
            vec![0; grid.area()],
        );
        components.write_labels(&mut labels).unwrap();
        assert_eq!(
            (components.sizes().collect(), labels),
            (sizes.clone(), expected)
        );
        assert_eq!(
            Some(components.largest().count() as u32),
            sizes.into_iter().max()
        );
    });
}

#[test]
fn every_4x4_board_fills_right_from_every_start() {
    for bits in 0..=u16::MAX {
        let grid = Grid::from_fn(4, 4, |cell| (bits >> (4 * cell.row + cell.col)) & 1 == 1);
        for (start, connectivity) in grid
            .cells()
            .flat_map(|start| BOTH.map(|each| (start, each)))
        {
            assert_eq!(
                grid.region(start, connectivity),
                naive_region(&grid, start, connectivity)
            );
        }
    }
}

#[test]
fn every_long_kernel_can_be_interrupted() {
    let mut random = Random(2);
    let noise = Grid::from_fn(1500, 1500, |cell| cell.row == 0 || random.below(100) < 70);
    let (first, last, four) = (
        Cell::new(0, 0),
        noise.cells().last().unwrap(),
        Connectivity::Four,
    );
    let bytes = vec![0; noise.area()];
    let read = |element| {
        Grid::read(
            &Matrix::dense(&bytes, 1500, 750, element),
            &Legend::Standard,
        )
    };
    let (search, everywhere) = (Search::new(&noise, Rules::default()), noise.all_open());
    let graph = graph::CellGraph {
        open: &everywhere,
        ..search.graph()
    };
    let kernels: [&dyn Fn(); 7] = [
        &|| drop(read(Element::U8)),
        &|| drop(read(Element::U16)),
        &|| drop(Flood::fill(&noise, first, four)),
        &|| drop(Labels::new(&noise, four, None)),
        &|| distances(&noise, &[first], None, four, &mut vec![-1; noise.area()]),
        &|| {
            distances(
                &noise,
                &[first],
                None,
                Connectivity::Eight,
                &mut vec![-1; noise.area()],
            )
        },
        &|| {
            drop(graph::cheapest(
                &graph,
                |_| true,
                graph.node(first),
                graph.node(last),
            ))
        },
    ];
    for kernel in kernels {
        assert_eq!(watch(|| true, kernel), Err(Interrupted));
        assert_eq!(watch(|| false, kernel), Ok(()));
    }
}
