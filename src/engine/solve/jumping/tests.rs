//! The two games and the accelerator, against the plain search of flights that stop at everything.

use std::collections::BTreeMap;

use super::graph::{Counting, FlightGraph, course_of};
use crate::engine::graph::{Graph, Node};
use crate::engine::moves::jumping::Origin;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::level::Level;
use crate::engine::solve::{Budget, Footing, Game, Outcome, Walk, search};
use crate::engine::testing::Random;
use crate::engine::*;

struct PlainGame<'a> {
    graph: ItemGraph<'a>,
    first: (Node, Inventory),
}

impl PlainGame<'_> {
    fn entering(&self, inventory: &Inventory, node: Node) -> (Node, Inventory) {
        let mut inventory = inventory.clone();
        for item in self.graph.items_on(node) {
            inventory.collect(self.graph.items, item);
        }
        (node, inventory)
    }
}

impl Game for PlainGame<'_> {
    type State = (Node, Inventory);
    type Event = ();

    fn start(&self) -> Self::State {
        self.entering(&self.first.1, self.first.0)
    }

    fn successors(&self, (node, inventory): &Self::State, mut visit: impl FnMut((), Self::State)) {
        self.graph.successors(*node, |next| {
            if (self.graph.door_on(next))
                .is_none_or(|door| inventory.can_pass(self.graph.items, door))
            {
                visit((), self.entering(inventory, next));
            }
        });
    }

    fn has_won(&self, (node, inventory): &Self::State) -> bool {
        inventory.targets_left() == 0 && self.graph.ends_on(*node)
    }

    fn can_rest(&self, (node, _): &Self::State) -> bool {
        self.graph.is_resting(*node)
    }
}

#[derive(Debug)]
struct Parts {
    grid: Grid,
    start: Point,
    targets: Vec<Point>,
    goal: Option<Point>,
    locks: Vec<Lock>,
    moves: Moves,
}

impl Parts {
    fn random(random: &mut Random) -> Self {
        let shape @ (rows, cols) = (4 + random.below(4), 5 + random.below(5));
        let is_open = |cell: Cell| random.below(8) >= if cell.row + 1 == rows { 6 } else { 2 };
        let mut grid = Grid::from_fn(rows, cols, is_open);
        let start = random.cell((rows / 2, cols));
        grid.set(start, true);
        grid.set(Cell::new(start.row + 1, start.col), false);
        let mut free: Vec<Point> = grid
            .cells()
            .filter(|&cell| cell != start)
            .map(Point::from)
            .collect();
        let mut take = |random: &mut Random, most: usize| -> Vec<Point> {
            let count = random.below(most + 1).min(free.len());
            (0..count)
                .map(|_| free.swap_remove(random.below(free.len())))
                .collect()
        };
        let list = |points: Vec<Point>| CellList::Points(points.into());
        let mut lock = |spent| Lock {
            keys: list(take(random, 2)),
            doors: Doors::Listed(
                take(random, 3)
                    .into_iter()
                    .map(|door| list(vec![door]))
                    .collect(),
            ),
            spent,
        };
        let locks = vec![lock(true), lock(false)];
        let mut area = |most| Some(Area::Cells(list(take(random, most))));
        let jump = Jump {
            ladders: area(1),
            platforms: area(2),
            deadly: area(1),
            body: [[0.75, 0.875], [0.75, 0.875], [0.5, 1.25]][random.below(3)],
            air_jumps: u8::from(random.below(6) == 0),
            ..Jump::new(
                0.5 + random.below(8) as f64 / 4.0,
                1.0 + random.below(8) as f64 / 4.0,
            )
        };
        let link = |_| [(); 2].map(|()| random.cell(shape).into());
        let links = (0..rows % 2).map(link).collect();
        let targets = take(random, 3);
        Self {
            goal: (targets.is_empty() || random.below(2) == 0).then(|| random.cell(shape).into()),
            moves: Moves::default().with_links(links).with_jump(jump).unwrap(),
            start: start.into(),
            grid,
            targets,
            locks,
        }
    }

    fn search(&self) -> Search<'_> {
        let rules = Rules {
            may_jump: true,
            ..Rules::default()
        };
        Search::new(&self.grid, rules).moving(&self.moves).unwrap()
    }
}

/// Checks the answers about a level. Gives whether it can be won, and whether it has a dead end.
fn check(parts: &Parts) -> Option<(bool, bool)> {
    let (targets, locks) = (&parts.targets[..], Vec::from_iter(&parts.locks));
    let puzzle =
        (parts.search()).puzzle(parts.start, targets, parts.goal, &locks, false, MAX_STATES);
    let puzzle = puzzle
        .inspect_err(|error| assert_eq!(error.code(), "blocked_start"))
        .ok()?;

    let mut search_of_level = parts.search();
    let scenery = search_of_level.scenery.take()?;
    let level = Level::new(
        search_of_level,
        &parts.start,
        targets.into(),
        parts.goal.as_ref(),
        &locks,
        false,
    )
    .unwrap();
    let (items, sensed) = (&level.items, BitSet::new(level.items.len()));
    let course = course_of(&level, &scenery, &sensed);
    let start = Origin::At(course.arrival(level.start.cell()?)?);
    let exact =
        FlightGraph::new(&level, course, sensed, start, &mut Budget::new(u64::MAX)).unwrap();
    let play_from = |first| -> Outcome<()> {
        let graph = exact.game(items, Counting::Certain);
        search(&PlainGame { graph, first }, &mut Budget::new(u64::MAX)).unwrap()
    };
    let expected = play_from((0, Inventory::new(items)));

    let (path, stuck) = (puzzle.path().unwrap(), puzzle.stuck().unwrap());
    assert_eq!(path.is_some(), expected.win.is_some(), "{parts:?}");
    assert_eq!(stuck.is_some(), expected.dead_end.is_some(), "{parts:?}");
    path.iter()
        .chain(&stuck)
        .for_each(|walk| assert_unbroken(&level, walk));
    if let Some(walk) = stuck.as_ref().filter(|_| path.is_some()) {
        let first = (
            exact.foothold(walk.last_pose.unwrap()),
            walk.inventory(items),
        );
        assert!(play_from(first).win.is_none(), "{parts:?}");
    }
    Some((path.is_some(), stuck.is_some()))
}

fn assert_unbroken(level: &Level, walk: &Walk) {
    assert_eq!(walk.cells.first().copied(), level.start.cell());
    assert!(walk.cells.iter().all(|&cell| level.open.is_open(cell)));
    for (pair, &footing) in walk
        .cells
        .windows(2)
        .zip(&walk.footings.as_ref().unwrap()[1..])
    {
        let apart = pair[0]
            .row
            .abs_diff(pair[1].row)
            .max(pair[0].col.abs_diff(pair[1].col));
        assert!(apart <= 1 || footing == Footing::Link, "{walk:?}");
    }
}

#[test]
fn random_levels_agree_with_the_plain_search() {
    let (mut random, mut counts) = (Random(9), BTreeMap::new());
    for _ in 0..1500 {
        *counts
            .entry(check(&Parts::random(&mut random)))
            .or_insert(0) += 1;
    }
    assert!(
        counts.len() == 4 && counts.values().all(|&count| count >= 50),
        "{counts:?}"
    );
}
