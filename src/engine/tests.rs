//! Every method, on every back end, against one naive queue.

use std::collections::VecDeque;

use super::cpu::FORCE_PORTABLE;
use super::distance::spread;
use super::fill::{rows::Window, tiles::Tiles};
use super::interrupt::{Interrupted, watch};
use super::runs::Labels;
use super::*;

const SIDES: [usize; 15] = [1, 2, 3, 7, 8, 9, 16, 31, 32, 33, 63, 64, 65, 128, 129];
const BOTH: [Connectivity; 2] = [Connectivity::Four, Connectivity::Eight];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

fn on_each_backend(test: impl Fn()) {
    for portable in [false, true] {
        FORCE_PORTABLE.set(portable);
        assert!(!portable || backend() == "portable");
        test();
    }
}

/// Calls `test` with noise of many shapes and densities, and an open cell of each.
fn on_noise(test: impl Fn(&Grid, Cell, Connectivity)) {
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

fn naive_distances(grid: &Grid, start: Cell, connectivity: Connectivity) -> Vec<i32> {
    let mut steps = vec![-1; grid.area()];
    let mut queue = VecDeque::from([(start, 0)]);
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

fn naive_region(grid: &Grid, start: Cell, connectivity: Connectivity) -> Grid {
    let steps = naive_distances(grid, start, connectivity);
    Grid::from_fn(grid.rows(), grid.cols(), |cell| {
        steps[grid.index_of(cell)] >= 0
    })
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

        let tiles = Tiles::fill(grid, start, connectivity);
        assert_eq!(painted(grid, |region| tiles.paint(grid, region)), expected);
        assert_eq!(tiles.size, size);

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
        let mut steps = vec![7; grid.area()];
        spread(grid, &[start, start], None, connectivity, &mut steps);
        assert_eq!(steps, expected);

        let goal = grid.cells().last().unwrap();
        let length = u32::try_from(expected[grid.index_of(goal)]).ok();
        assert_eq!(grid.path_length(start, goal, connectivity), length);
        let path = grid.shortest_path(start, goal, connectivity);
        assert_eq!(path.map(|path| path.len() as u32 - 1), length);
    });
}

#[test]
fn distances_on_a_small_board_are_right_for_every_length_of_corridor() {
    let winding = |cell: Cell| cell.row.is_multiple_of(2) || cell.col == [31, 0][cell.row / 2 % 2];
    let (mut grid, start) = (Grid::from_fn(32, 32, winding), Cell::new(0, 0));
    while grid.is_open(start) {
        let (expected, mut steps) = (naive_distances(&grid, start, Connectivity::Four), [7; 1024]);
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
        components.write_labels(&mut labels);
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
fn packing_reads_rows_and_columns_and_finds_the_bad_cell() {
    on_noise(|grid, start, _| {
        let (rows, cols) = grid.shape();
        let mut bytes = vec![0; grid.area()];
        grid.unpack(&mut bytes, cols);
        let matrix = Matrix::dense(&bytes, rows, cols, Element::U8);
        assert_eq!(Grid::read(&matrix, &Legend::Standard).as_ref(), Ok(grid));

        let flipped = Grid::from_fn(cols, rows, |cell| {
            grid.is_open(Cell::new(cell.col, cell.row))
        });
        let walls = Legend::listing([Value::Whole(0), Value::Whole(256 + 1)], false);
        assert_eq!(Grid::read(&matrix.transposed(), &walls), Ok(flipped));
        assert_eq!(
            Grid::from_bytes(rows, cols, &grid.to_bytes()).as_ref(),
            Some(grid)
        );

        bytes[grid.index_of(start)] = 0x81;
        let refused = Grid::read(
            &Matrix::dense(&bytes, rows, cols, Element::U8),
            &Legend::Standard,
        );
        assert_eq!(
            refused.unwrap_err().fault(),
            &Fault::Value(start, Value::Whole(0x81))
        );
    });
}

#[test]
fn byte_comparison_tells_all_pairs_of_bytes_apart() {
    on_each_backend(|| {
        for (first, wanted) in (0..=255).flat_map(|first| (0..=255).map(move |each| (first, each)))
        {
            let block: [u8; 32] = std::array::from_fn(|at| first ^ (at as u8 % 3));
            let expected: u32 = (0..32).map(|at| u32::from(block[at] == wanted) << at).sum();
            assert_eq!(cpu::dispatch(|cpu| cpu.matches(&block, wanted)), expected);
        }
    });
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
    let bytes = vec![1; noise.area()];
    let read = |element| {
        Grid::read(
            &Matrix::dense(&bytes, 1500, 750, element),
            &Legend::Standard,
        )
    };
    let kernels: [&dyn Fn(); 7] = [
        &|| drop(read(Element::U8)),
        &|| drop(read(Element::U16)),
        &|| drop(Tiles::fill(&noise, first, four)),
        &|| drop(Labels::new(&noise, four, None)),
        &|| spread(&noise, &[first], None, four, &mut vec![0; noise.area()]),
        &|| {
            spread(
                &noise,
                &[first],
                None,
                Connectivity::Eight,
                &mut vec![0; noise.area()],
            )
        },
        &|| drop(barriers::cheapest(&noise, |_| true, first, last, four)),
    ];
    for kernel in kernels {
        assert_eq!(watch(|| true, kernel), Err(Interrupted));
        assert_eq!(watch(|| false, kernel), Ok(()));
    }
}
