//! The boards in lanes, at every width and on their sides, against a plain queue on each board.

use super::layer::Layer;
use super::*;
use crate::engine::graph::{BreadthFirst, CellGraph};
use crate::engine::testing::*;
use crate::engine::{Cell, Connectivity, Field, Grid, Moves, Point, Wrap};

const SHAPES: [(usize, usize); 12] = [
    (1, 1),
    (2, 2),
    (8, 8),
    (16, 3),
    (16, 16),
    (1, 40),
    (12, 18),
    (30, 32),
    (20, 70),
    (33, 33),
    (43, 80),
    (70, 64),
];

fn noise(random: &mut Random, packing: Packing) -> Vec<Grid> {
    let (rows, cols) = packing.shape;
    // The last lane stays empty.
    let board = |_| {
        let percent = 40 + random.below(61);
        Grid::from_fn(rows, cols, |_| random.below(100) < percent)
    };
    (1..packing.boards()).map(board).collect()
}

fn loaded(packing: Packing, grids: &[Grid]) -> Layer {
    let words = Vec::from_iter(grids.iter().flat_map(|grid| grid.words.iter().copied()));
    let mut layer = packing.layer();
    packing.load(&words, 64 * grids[0].stride(), grids.len(), &mut layer);
    layer
}

fn board_of(packing: Packing, layer: &[Row], board: usize) -> Grid {
    let (rows, cols) = packing.shape;
    Grid::from_fn(rows, cols, |cell| packing.has(layer, board, cell))
}

#[test]
fn boards_keep_their_cells_in_the_lanes() {
    on_each_backend(|| {
        for packing in SHAPES.map(|shape| Packing::new(shape).unwrap()) {
            let grids = noise(&mut Random(3), packing);
            let (layer, mut firsts) = (loaded(packing, &grids), loaded(packing, &grids));
            let sizes = packing.sizes(&layer);
            packing.keep_first(&mut firsts);
            for (board, grid) in grids.iter().enumerate() {
                assert_eq!(board_of(packing, &layer, board), *grid);
                assert_eq!(sizes[board] as usize, grid.count());
                let first = board_of(packing, &firsts, board);
                assert!(first.cells().eq(grid.cells().take(1)));
            }
            assert_eq!(sizes[grids.len()], 0);
        }
    });
}

#[test]
fn a_wide_board_is_turned_if_it_then_takes_fewer_vectors() {
    let way = |shape| Packing::new(shape).map(|packing| (packing.width, packing.turned));
    assert_eq!(way((12, 18)), Some((16, true)));
    assert_eq!(way((24, 24)), Some((32, false)));
    assert_eq!(way((43, 80)), Some((64, true)));
    assert_eq!(way((65, 65)), None);
}

/// `rule` with links and cuts, each in both directions if `two_way`.
fn with_steps(rule: Moves, random: &mut Random, shape: (usize, usize), two_way: bool) -> Moves {
    let (mut links, mut cuts) = (Vec::new(), Vec::new());
    for _ in 0..random.below(3) {
        links.push([(); 2].map(|()| Point::from(random.cell(shape))));
    }
    let has_cuts = rule.connectivity() == Connectivity::Four && random.below(2) == 0;
    for _ in 0..usize::from(has_cuts) * shape.0 * shape.1 / 4 {
        let from = random.cell(shape).into();
        let near = rule.neighbours(shape, from, Field::named("")).unwrap();
        cuts.extend(near[random.below(4)].map(|to| [from, to.into()]));
    }
    for steps in [&mut links, &mut cuts].into_iter().filter(|_| two_way) {
        steps.extend(steps.clone().into_iter().map(|[from, to]| [to, from]));
    }
    rule.with_links(links.into()).with_cuts(cuts.into())
}

#[test]
fn every_search_gives_the_answer_of_a_queue_under_every_rule() {
    on_each_backend(|| {
        let mut random = Random(6);
        for (round, shape) in SHAPES.into_iter().cycle().take(12 * 16).enumerate() {
            let (packing, kind) = (Packing::new(shape).unwrap(), round / 12);
            let wrap = Wrap {
                horizontal: kind & 4 != 0,
                vertical: kind & 8 != 0,
            };
            let (connectivity, open_sides) =
                (BOTH[(kind % 4).min(1)], (kind % 4).saturating_sub(1) as u8);
            let (grids, two_way) = (noise(&mut random, packing), random.below(2) == 0);
            let rule = || Moves::new(connectivity, open_sides, wrap);
            let mut on_boards = BoardMoves::new(packing, rule().as_walking().unwrap(), wrap);
            let (mut starts, mut goals) = (packing.layer(), packing.layer());
            let (mut levels, is_bare) = (Vec::new(), random.below(3) == 0);
            for (board, grid) in grids.iter().enumerate() {
                let moves = if is_bare {
                    rule()
                } else {
                    with_steps(rule(), &mut random, shape, two_way)
                };
                on_boards.add(&moves, board..board + 1).unwrap();
                let start = Some(random.cell(shape)).filter(|&cell| grid.is_open(cell));
                let goal = random.cell(shape);
                start
                    .into_iter()
                    .for_each(|start| packing.add(&mut starts, board, start));
                packing.add(&mut goals, board, goal);
                levels.push((moves.on(shape).unwrap(), start, goal));
            }
            let open = loaded(packing, &grids);
            let lengths = on_boards.path_lengths(&open, &mut starts.clone(), &goals);
            on_boards.fill(&open, &mut starts);
            let regions = two_way.then(|| on_boards.regions(&open, true, usize::MAX).unwrap());
            for (board, (open, (moves, start, goal))) in grids.iter().zip(&levels).enumerate() {
                let graph = CellGraph {
                    moves,
                    open,
                    sides: open,
                };
                let mut queue = BreadthFirst::new(&graph);
                queue.all(&graph, start.map(|start| graph.node(start)));
                assert_eq!(u64::from(lengths[board]), queue.cost(graph.node(*goal)));
                let is_reached = |cell| queue.steps(graph.node(cell)).is_some();
                let reached = Grid::from_fn(shape.0, shape.1, is_reached);
                assert_eq!(board_of(packing, &starts, board), reached);
                if let Some([counts, largest]) = regions {
                    let sizes = region_sizes(graph);
                    assert_eq!(counts[board] as usize, sizes.len());
                    assert_eq!(
                        largest[board] as usize,
                        sizes.into_iter().max().unwrap_or(0)
                    );
                }
            }
        }
    });
}

fn region_sizes(graph: CellGraph<'_>) -> Vec<usize> {
    let (mut rest, mut queue, mut sizes) = (graph.open.clone(), BreadthFirst::new(&graph), vec![]);
    while let Some(first) = rest.first_from(0) {
        queue.all(&graph, [graph.node(first)]);
        let cells = queue.order().iter().map(|&node| graph.cell(node));
        cells.for_each(|cell: Cell| rest.set(cell, false));
        sizes.push(queue.order().len());
    }
    sizes
}

#[test]
fn moves_that_lanes_cannot_follow_are_declined() {
    let (packing, wrap) = (Packing::new((4, 4)).unwrap(), Wrap::default());
    let eight = || Moves::new(Connectivity::Eight, 0, wrap);
    for (first, moves) in [
        (Moves::default(), eight()),
        (eight(), eight().with_cuts(vec![[[0, 0], [0, 1]]].into())),
        (
            Moves::default(),
            Moves::default().with_cuts(vec![[[0, 0], [0, 2]]].into()),
        ),
        (
            Moves::default(),
            Moves::default().with_links(vec![[[0, 0], [0, 4]]].into()),
        ),
    ] {
        let mut on_boards = BoardMoves::new(packing, first.as_walking().unwrap(), wrap);
        assert_eq!(on_boards.add(&moves, 0..1), None);
    }
}
