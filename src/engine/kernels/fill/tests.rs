//! Each method of filling by itself, on every back end, against one naive queue.

use super::*;
use crate::engine::List;
use crate::engine::testing::*;

fn painted(grid: &Grid, paint: impl FnOnce(&mut Grid)) -> Grid {
    let mut region = Grid::walls(grid.rows(), grid.cols());
    paint(&mut region);
    region
}

#[test]
fn a_board_in_one_word_is_filled() {
    on_noise_where(
        |grid| Board::new(grid.shape()).is_some(),
        |grid, start, connectivity| {
            let board = Board::new(grid.shape()).unwrap();
            let filled = board.fill(grid, start, connectivity);
            assert_eq!(
                painted(grid, |region| board.unfold(filled, region)),
                naive_region(grid, start, connectivity)
            );
        },
    );
}

#[test]
fn boards_in_words_that_move_in_step_keep_apart() {
    let mut random = Random(7);
    for shape @ (rows, cols) in [(1, 9), (9, 1), (3, 5), (7, 9), (8, 8), (2, 32)] {
        let board = Board::new(shape).unwrap();
        let bit = |cell: Cell| 1_u64 << (cell.row * cols + cell.col);
        for connectivity in BOTH.into_iter().cycle().take(40) {
            let starts = [(); 8].map(|()| random.cell(shape));
            let grids = starts
                .map(|start| Grid::from_fn(rows, cols, |at| at == start || random.below(100) < 60));
            let open = grids.each_ref().map(|grid| grid.cells().map(bit).sum());
            let filled = board.fill_each(open, starts.map(bit), connectivity);
            for lane in 0..8 {
                let region = naive_region(&grids[lane], starts[lane], connectivity);
                assert_eq!(filled[lane], region.cells().map(bit).sum::<u64>());
            }
        }
    }
}

#[test]
fn lines_fill_a_small_board() {
    on_noise_where(Plane::fits, |grid, start, connectivity| {
        let (rows, size) = lines::fill(grid, start, connectivity);
        let has = |cell: Cell| (Plane::row(&rows, cell.row) >> cell.col) & 1 == 1;
        let expected = naive_region(grid, start, connectivity);
        assert_eq!(Grid::from_fn(grid.rows(), grid.cols(), has), expected);
        assert_eq!(size, expected.cells().count());
    });
}

#[test]
fn a_window_fills_the_region_or_gives_up() {
    let (filled, given_up) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    on_noise(|grid, start, connectivity| {
        let Some(window) = Window::fill(grid, start, connectivity) else {
            return given_up.set(given_up.get() + 1);
        };
        let expected = naive_region(grid, start, connectivity);
        assert_eq!(painted(grid, |region| window.paint(region)), expected);
        assert_eq!(window.size, expected.cells().count());
        filled.set(filled.get() + 1);
    });
    assert!(filled.get() > 1000 && given_up.get() > 100);
}

#[test]
fn runs_find_the_region_of_a_cell() {
    on_noise(|grid, start, connectivity| {
        let expected = naive_region(grid, start, connectivity);
        let (labels, number) = Labels::new(grid, connectivity, Some(start));
        assert_eq!(
            painted(grid, |region| labels.paint(grid, number, region)),
            expected
        );
        assert_eq!(labels.size(number), expected.cells().count());
    });
}

#[test]
fn runs_number_the_regions_by_their_first_cells() {
    on_noise_where(
        |grid| grid.area() <= 33 * 65,
        |grid, _, connectivity| {
            let regions = naive_regions(grid, connectivity);
            let sizes = Vec::from_iter(regions.iter().map(|region| region.cells().count() as u32));
            let labels = Labels::new(grid, connectivity, None).0;
            let atlas = Atlas::new(grid.clone(), connectivity);
            let mut expected = vec![0; grid.area()];
            for (region, number) in regions.iter().zip(1..) {
                for cell in region.cells() {
                    expected[grid.index_of(cell)] = number as i32;
                    assert_eq!(atlas.number(cell), number);
                }
            }
            let mut written = vec![0; grid.area()];
            labels.write(grid, &mut written);
            assert_eq!(written, expected);
            assert_eq!(Vec::from_iter(labels.sizes()), sizes);
            assert_eq!(Vec::from_iter(atlas.sizes()), sizes);
        },
    );
}

#[test]
fn blocks_fill_the_region() {
    on_noise(|grid, start, connectivity| {
        let expected = naive_region(grid, start, connectivity);
        let flood = Flood::fill(grid, start, connectivity);
        assert_eq!(painted(grid, |region| flood.paint(grid, region)), expected);
        assert_eq!(flood.size(grid), expected.cells().count());
    });
}

#[test]
fn blocks_report_the_stops_that_they_meet_and_go_no_further() {
    on_noise(|grid, start, connectivity| {
        let mut random = Random(8);
        let stops = Grid::from_fn(grid.rows(), grid.cols(), |at| {
            at != start && random.below(9) == 0
        });
        let mut between = grid.clone();
        between.subtract(&stops);
        let mut expected = naive_region(&between, start, connectivity);
        let is_met = |&stop: &Cell| {
            let beside = |&(down, right): &(isize, isize)| {
                expected.holds([
                    stop.row as i64 + down as i64,
                    stop.col as i64 + right as i64,
                ])
            };
            grid.is_open(stop) && connectivity.steps().iter().any(beside)
        };
        let expected_stops = Vec::from_iter(stops.cells().filter(is_met));
        expected_stops
            .iter()
            .for_each(|&stop| expected.set(stop, true));

        let (mut flood, mut met) = (
            Flood::new(grid, Some(&stops), None, connectivity),
            List::new(),
        );
        flood.seed(start);
        flood.run(&mut met);
        met.sort_unstable();
        assert_eq!(met[..], expected_stops);
        assert_eq!(painted(grid, |region| flood.paint(grid, region)), expected);
    });
}

#[test]
fn the_chosen_method_finds_the_region() {
    on_noise(|grid, start, connectivity| {
        let expected = naive_region(grid, start, connectivity);
        assert_eq!(grid.region(start, connectivity), expected);
        assert_eq!(
            grid.region_size(start, connectivity),
            expected.cells().count()
        );
    });
}

#[test]
fn a_maze_of_columns_is_filled_on_its_side() {
    let mut grid = Grid::from_fn(150, 90, |cell| {
        cell.col.is_multiple_of(2) || cell.row == [149, 0][cell.col / 2 % 2]
    });
    grid.set(Cell::new(70, 40), false);
    let (start, four) = (Cell::new(3, 88), Connectivity::Four);
    assert!(matches!(Fill::new(&grid, start, four), Fill::Columns(..)));
    assert_eq!(grid.region(start, four), naive_region(&grid, start, four));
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
