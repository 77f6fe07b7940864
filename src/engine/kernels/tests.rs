//! Every method, on every back end, against one naive queue.

use super::rows::Window;
use super::tiles::Flood;
use super::{Labels, spread};
use crate::engine::interrupt::{Interrupted, watch};
use crate::engine::testing::*;
use crate::engine::*;

fn point(cell: Cell) -> Point {
    [cell.row as i64, cell.col as i64]
}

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

        let tiles = Flood::fill(grid, start, connectivity);
        assert_eq!(painted(grid, |region| tiles.paint(grid, region)), expected);
        assert_eq!(tiles.size(grid), size);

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
        spread(grid, &[start, start], None, connectivity, &mut steps);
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
        assert_eq!(search.path_length(point(start), point(goal)), Ok(length));
        let path = search.shortest_path(point(start), point(goal)).unwrap();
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
        spread(&grid, &[start], None, Connectivity::Four, &mut steps);
        assert_eq!(steps[..], expected);
        let end = (0..1024).max_by_key(|&index| expected[index]).unwrap();
        grid.set(Cell::new(end / 32, end % 32), false);
    }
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
    let ways = graph::Ways {
        open: &everywhere,
        ..search.ways()
    };
    let kernels: [&dyn Fn(); 7] = [
        &|| drop(read(Element::U8)),
        &|| drop(read(Element::U16)),
        &|| drop(Flood::fill(&noise, first, four)),
        &|| drop(Labels::new(&noise, four, None)),
        &|| spread(&noise, &[first], None, four, &mut vec![-1; noise.area()]),
        &|| {
            spread(
                &noise,
                &[first],
                None,
                Connectivity::Eight,
                &mut vec![-1; noise.area()],
            )
        },
        &|| {
            drop(graph::cheapest(
                &ways,
                |_| true,
                ways.node(first),
                ways.node(last),
            ))
        },
    ];
    for kernel in kernels {
        assert_eq!(watch(|| true, kernel), Err(Interrupted));
        assert_eq!(watch(|| false, kernel), Ok(()));
    }
}
