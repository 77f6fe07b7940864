//! The kernels' distances under any moves, against the search that knows only successors.

use super::{BreadthFirst, Follow, Reversed};
use crate::engine::testing::*;
use crate::engine::*;

fn moves(random: &mut Random, shape: (usize, usize)) -> Moves {
    let (connectivity, open_sides) = (BOTH[random.below(2)], random.below(3) as u8);
    let wrap = Wrap {
        horizontal: random.below(3) == 0,
        vertical: random.below(3) == 0,
    };
    let bare = Moves::new(connectivity, open_sides, wrap);
    let (mut cuts, mut links, hub) = (List::new(), List::new(), random.cell(shape).into());
    for _ in 0..[0, 3, shape.0 * shape.1][random.below(3)] {
        let from = random.cell(shape).into();
        let near = bare.neighbours(shape, from, Field::named("cuts")).unwrap();
        cuts.extend(near[random.below(8)].map(|to| [from, to.into()]));
    }
    // A hub has more steps than the queue keeps room for.
    for _ in 0..[0, 0, 4, 4000][random.below(4)] {
        let [one, other] = [(); 2].map(|()| random.cell(shape).into());
        links.push([[one, other], [hub, one], [one, hub]][random.below(3)]);
    }
    bare.with_links(links).with_cuts(cuts)
}

#[test]
fn distances_both_ways_follow_every_rule() {
    let mut random = Random(3);
    for _ in 0..600 {
        let (rows, cols) = [(); 2].map(|()| [1, 2, 9, 33, 90][random.below(5)]).into();
        let (start, percent) = (random.cell((rows, cols)), [45, 65, 95][random.below(3)]);
        let grid = Grid::from_fn(rows, cols, |at| at == start || random.below(100) < percent);
        let moves = moves(&mut random, grid.shape());
        let search = Search::new(&grid, Rules::default()).moving(&moves).unwrap();
        let (graph, mut queue) = (search.graph(), BreadthFirst::new(&search.graph()));
        for follow in [Follow::Successors, Follow::Predecessors] {
            match follow {
                Follow::Successors => queue.all(&graph, [graph.node(start)]),
                Follow::Predecessors => queue.all(&Reversed(&graph), [graph.node(start)]),
            }
            let mut steps = vec![-1; grid.area()];
            graph.distances(&[start, start], None, follow, &mut steps);
            let agrees = |(node, &steps)| queue.steps(node) == u32::try_from(steps).ok();
            assert!((0..).zip(&steps).all(agrees), "{grid:?} {moves:?}");

            let order = queue.order();
            for goal in [order.len().min(9), order.len()].map(|len| order[random.below(len)]) {
                let met = graph.search_to(&[start], graph.cell(goal), follow);
                let nearer = order
                    .iter()
                    .take_while(|&&node| queue.cost(node) < queue.cost(goal));
                for &node in nearer.chain([&goal]) {
                    assert_eq!(met.steps(node), queue.steps(node));
                }
            }
        }
    }
}
