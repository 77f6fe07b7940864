//! Each method of search by itself, on every back end, against one naive queue.

use super::corridor::Tip;
use super::*;
use crate::engine::Connectivity;
use crate::engine::testing::*;

/// Runs `search` from one start and from several, each with no goal and with one.
fn check(
    (grid, start, stencil): (&Grid, Cell, Stencil),
    search: impl Fn(&[Cell], Option<Cell>, &mut [i32]),
) {
    let (cells, mut random) = (Vec::from_iter(grid.cells()), Random(4));
    let [other, goal] = [(); 2].map(|()| cells[random.below(cells.len())]);
    for starts in [&[start][..], &[start, other, start]] {
        let expected = naive_distances(grid, starts, stencil);
        let mut steps = vec![-1; grid.area()];
        search(starts, None, &mut steps);
        assert_eq!(steps, expected, "{grid:?}");

        steps.fill(-1);
        search(starts, Some(goal), &mut steps);
        let to_goal = expected[grid.index_of(goal)];
        for (at, (&steps, &expected)) in steps.iter().zip(&expected).enumerate() {
            let is_due = at == grid.index_of(goal) || to_goal < 0 || expected < to_goal;
            assert!(
                steps.max(-1) == expected || (!is_due && steps < 0),
                "{grid:?}"
            );
        }
    }
}

/// Goes on from a `front` that a method gave up with.
fn finish(
    grid: &Grid,
    front: Option<Front>,
    goal: Option<Cell>,
    stencil: Stencil,
    out: &mut [i32],
) {
    if let Some(front) = front {
        let goal = goal.map(|goal| grid.index_of(goal));
        queue::resume(grid, &front, goal, Neighbourhood::plain(stencil), out);
    }
}

#[test]
fn a_whole_frontier_finds_the_distances() {
    on_noise_where(Plane::fits, |grid, start, connectivity| {
        check((grid, start, connectivity.into()), |starts, _, out| {
            frontier::distances(grid, starts, connectivity, out)
        });
    });
}

#[test]
fn a_whole_frontier_finds_the_length_of_a_path() {
    on_stencils(Plane::fits, |grid, start, stencil| {
        let expected = naive_distances(grid, &[start], stencil);
        for goal in grid.cells().step_by(7) {
            let steps = u32::try_from(expected[grid.index_of(goal)]).ok();
            assert_eq!(
                frontier::path_length::<Plane>(grid, start, goal, stencil),
                steps
            );
            if Square::fits(grid) {
                assert_eq!(
                    frontier::path_length::<Square>(grid, start, goal, stencil),
                    steps
                );
            }
        }
    });
}

#[test]
fn a_whole_frontier_is_right_for_every_length_of_corridor() {
    let winding = |cell: Cell| cell.row.is_multiple_of(2) || cell.col == [31, 0][cell.row / 2 % 2];
    let (mut grid, start) = (Grid::from_fn(32, 32, winding), Cell::new(0, 0));
    while grid.is_open(start) {
        let (expected, mut steps) = (
            naive_distances(&grid, &[start], Connectivity::Four),
            [-1; 1024],
        );
        frontier::distances(&grid, &[start], Connectivity::Four, &mut steps);
        assert_eq!(steps[..], expected);
        let end = (0..1024).max_by_key(|&index| expected[index]).unwrap();
        grid.set(Cell::new(end / 32, end % 32), false);
    }
}

#[test]
fn bands_find_the_distances_or_hand_on_their_front() {
    let suits = |grid: &Grid| !Plane::fits(grid) && bands::most_steps(grid).is_some();
    on_stencils(suits, |grid, start, stencil| {
        check((grid, start, stencil), |starts, goal, out| {
            let front = bands::begin(grid, starts, goal, stencil, out);
            finish(grid, front, goal, stencil, out);
        });
    });
}

#[test]
fn bands_give_up_on_a_long_roomy_corridor() {
    for (side, stencil) in [40, 64, 100]
        .into_iter()
        .flat_map(|side| BOTH.map(|each| (side, Stencil::from(each))))
    {
        let winding = |cell: Cell| cell.row % 4 < 3 || cell.col == [side - 1, 0][cell.row / 4 % 2];
        let (grid, start) = (Grid::from_fn(side, side, winding), Cell::new(0, 0));
        assert!(bands::begin(&grid, &[start], None, stencil, &mut vec![-1; grid.area()]).is_some());
        check((&grid, start, stencil), |starts, goal, out| {
            distances(&grid, starts, goal, stencil, out)
        });
    }
}

#[test]
fn a_thin_search_finds_the_distances_or_hands_on_its_front() {
    on_stencils(
        |_| true,
        |grid, start, stencil| {
            check((grid, start, stencil), |starts, goal, out| {
                assert!(thin::begin(grid, starts, goal, stencil, usize::MAX / 2, out).is_none());
            });
            check((grid, start, stencil), |starts, goal, out| {
                let front = thin::begin(grid, starts, goal, stencil, 40, out);
                finish(grid, front, goal, stencil, out);
            });
        },
    );
}

#[test]
fn a_tip_runs_round_bends_and_stops_at_a_fork() {
    let grid: Grid = "\
........#.#
#######.#.#
#######...#
#########.#"
        .parse()
        .unwrap();
    on_each_backend(|| {
        let mut steps = vec![-1; grid.area()];
        steps[..2].copy_from_slice(&[0, 1]);
        // Direction 2 is to the right.
        let mut tips = [Tip {
            row: 0,
            col: 1,
            step: 2,
        }];
        let run = corridor::run_on(&grid, &mut tips, (1, 100), Connectivity::Four, &mut steps);
        assert_eq!((tips[0].cell(), run), (Cell::new(2, 9), 10));
        let all = naive_distances(&grid, &[Cell::new(0, 0)], Connectivity::Four);
        assert_eq!(
            steps,
            Vec::from_iter(all.iter().map(|&steps| if steps > 11 { -1 } else { steps }))
        );
    });
}

/// A corridor that runs a long way between turns, and now and then meets itself.
fn long_corridor(random: &mut Random, shape: (usize, usize)) -> Grid {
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
    for stencil in [
        Stencil::Four,
        Stencil::Eight,
        Stencil::Four,
        Stencil::EightPastOne,
        Stencil::EightPastTwo,
    ]
    .into_iter()
    .cycle()
    .take(3000)
    {
        let shape = (
            33 + random.below(120),
            [64, 128, 33 + random.below(120)][random.below(3)],
        );
        let grid = [long_corridor, winding][random.below(2)](&mut random, shape);
        let cells = Vec::from_iter(grid.cells());
        let starts =
            Vec::from_iter((0..=random.below(2)).map(|_| cells[random.below(cells.len())]));
        let expected = naive_distances(&grid, &starts, stencil);
        let mut steps = vec![-1; grid.area()];
        thin::begin(&grid, &starts, None, stencil, usize::MAX / 2, &mut steps);
        assert_eq!(steps, expected);
        steps.fill(-1);
        distances(&grid, &starts, None, stencil, &mut steps);
        assert_eq!(steps, expected);
    }
}

#[test]
fn listed_edges_find_the_distances() {
    on_stencils(
        |_| true,
        |grid, start, stencil| {
            if stencil == Stencil::Four {
                check((grid, start, stencil), |starts, goal, out| {
                    let front = Front::at(grid, starts, out);
                    edges::resume(grid, &front, goal.map(|goal| grid.index_of(goal)), out);
                });
            }
        },
    );
}

#[test]
fn a_queue_finds_the_distances() {
    on_stencils(
        |_| true,
        |grid, start, stencil| {
            check((grid, start, stencil), |starts, goal, out| {
                finish(grid, Some(Front::at(grid, starts, out)), goal, stencil, out);
            });
        },
    );
}

#[test]
fn a_grid_on_its_side_has_the_same_distances() {
    on_stencils(
        |grid| grid.rows().min(grid.cols()) >= 16,
        |grid, start, stencil| {
            let mut steps = vec![-1; grid.area()];
            search_transposed(grid, &[start], stencil, &mut steps);
            assert_eq!(steps, naive_distances(grid, &[start], stencil));
        },
    );
}

#[test]
fn the_chosen_method_finds_the_distances_a_path_and_the_farthest_cell() {
    on_stencils(
        |_| true,
        |grid, start, stencil| {
            check((grid, start, stencil), |starts, goal, out| {
                distances(grid, starts, goal, stencil, out)
            });
            let expected = naive_distances(grid, &[start], stencil);
            let near = grid.cells().find(|&cell| cell > start).unwrap_or(start);
            for goal in [near, grid.cells().last().unwrap()] {
                let steps = u32::try_from(expected[grid.index_of(goal)]).ok();
                assert_eq!(path_length(grid, start, goal, stencil), steps);
            }
            let most = *expected.iter().max().unwrap();
            let first = expected.iter().position(|&steps| steps == most).unwrap();
            assert_eq!(farthest(&expected), (most as u32, first));
        },
    );
}

#[test]
fn a_maze_of_columns_is_searched_on_its_side() {
    let mut grid = Grid::from_fn(150, 90, |cell| {
        cell.col.is_multiple_of(2) || cell.row == [149, 0][cell.col / 2 % 2]
    });
    grid.set(Cell::new(70, 40), false);
    assert!(Texture::of(&grid).is_upright());
    let four = Stencil::Four;
    check((&grid, Cell::new(3, 88), four), |starts, goal, out| {
        distances(&grid, starts, goal, four, out)
    });
}
