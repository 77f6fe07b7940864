//! The boards in lanes against one naive queue, and what holds for all the kernels.

use super::boards::{self, BOARDS};
use super::{Flood, Labels, distances};
use crate::engine::interrupt::{Interrupted, watch};
use crate::engine::testing::*;
use crate::engine::*;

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
                let (steps, regions) = (
                    naive_distances(grid, &[Cell::new(0, 0)], connectivity),
                    naive_regions(grid, connectivity),
                );
                assert_eq!(
                    usize::from(sizes[board]),
                    steps.iter().filter(|&&steps| steps >= 0).count()
                );
                assert_eq!(i32::from(lengths[board]) - 1, steps[grid.index_of(goal)]);
                assert_eq!(
                    (counts[board].into(), Some(largest[board].into())),
                    (regions.len(), regions.iter().map(Grid::count).max())
                );
            }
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
                [graph.node(last)],
            ))
        },
    ];
    for kernel in kernels {
        assert_eq!(watch(|| true, kernel), Err(Interrupted));
        assert_eq!(watch(|| false, kernel), Ok(()));
    }
}
