//! The accelerator against the plain search over every cell and inventory.

use std::collections::BTreeMap;

use super::inventory::Inventory;
use super::level::{Level, Start};
use super::locks::{self, RoomGraph, Stage};
use super::walking::WalkPuzzle;
use super::{Answers, Budget, Game, Walk, search};
use crate::engine::graph::{Graph, Node};
use crate::engine::testing::Random;
use crate::engine::*;

/// A level with no shortcut: a state is a cell and an inventory, and an event is a step.
struct CellGame<'a> {
    level: &'a Level,
    first: (Node, Inventory),
    /// If there is one, being on this node is the only way to win.
    only_end: Option<Node>,
}

impl<'a> CellGame<'a> {
    /// The game from the end of `walk`, each step of which is checked.
    fn after(level: &'a Level, walk: &[Cell]) -> Self {
        let mut game = Self {
            level,
            first: (0, Inventory::new(&level.items)),
            only_end: None,
        };
        game.first = game.entering(&game.first.1, level.graph().node(walk[0]));
        for &cell in &walk[1..] {
            assert!(!game.has_won(&game.first), "the walk goes on after a win");
            let mut next = None;
            game.successors(&game.first, |node, state| {
                next = next
                    .take()
                    .or((node == level.graph().node(cell)).then_some(state));
            });
            game.first = next.expect("each step can be taken");
        }
        game
    }

    fn entering(&self, inventory: &Inventory, node: Node) -> (Node, Inventory) {
        let mut inventory = inventory.clone();
        for item in self.level.item_graph().items_on(node) {
            inventory.collect(&self.level.items, item);
        }
        (node, inventory)
    }

    fn play(&self) -> super::Outcome<Node> {
        search(self, &mut Budget::new(u64::MAX)).unwrap()
    }
}

impl Game for CellGame<'_> {
    type State = (Node, Inventory);
    type Event = Node;

    fn start(&self) -> Self::State {
        self.first.clone()
    }

    fn successors(
        &self,
        (node, inventory): &Self::State,
        mut visit: impl FnMut(Node, Self::State),
    ) {
        self.level.graph().successors(*node, |next| {
            let door = self.level.item_graph().door_on(next);
            if door.is_none_or(|door| inventory.can_pass(&self.level.items, door)) {
                visit(next, self.entering(inventory, next));
            }
        });
    }

    fn has_won(&self, (node, inventory): &Self::State) -> bool {
        match self.only_end {
            Some(end) => *node == end,
            None => inventory.targets_left() == 0 && self.level.item_graph().ends_on(*node),
        }
    }
}

/// What a puzzle is made from.
#[derive(Debug, Default)]
struct Parts {
    grid: Grid,
    start: Point,
    targets: Vec<Point>,
    solid: bool,
    goal: Option<Point>,
    /// Each lock's keys, its doors, and whether it is spent.
    locks: Vec<(Vec<Point>, Vec<Vec<Point>>, bool)>,
    links: Vec<PointPair>,
    cuts: Vec<PointPair>,
}

impl Parts {
    /// `S` start, `C` target, `E` goal, `k` and `j` spent keys for `K` and `J`, `r` a kept key for
    /// `R`, and arrows that cannot be passed against their way.
    fn drawn(rows: &[&str]) -> Self {
        let symbol = |cell: Cell| rows[cell.row].as_bytes()[cell.col];
        let grid = Grid::from_fn(rows.len(), rows[0].len(), |cell| symbol(cell) != b'#');
        let find = |wanted| -> Vec<Point> {
            let cells = grid.cells().filter(|&cell| symbol(cell) == wanted);
            cells.map(Point::from).collect()
        };
        let lock = |key: u8| {
            let doors = find(key.to_ascii_uppercase())
                .into_iter()
                .map(|door| vec![door]);
            (find(key), doors.collect(), key != b'r')
        };
        let mut cuts = Vec::new();
        for (arrow, [down, right]) in [
            (b'>', [0, 1]),
            (b'<', [0, -1]),
            (b'v', [1, 0]),
            (b'^', [-1, 0]),
        ] {
            cuts.extend(
                find(arrow)
                    .iter()
                    .map(|&[row, col]| [[row, col], [row - down, col - right]]),
            );
        }
        Self {
            start: find(b'S')[0],
            targets: find(b'C'),
            solid: false,
            goal: find(b'E').pop(),
            locks: b"kjr".map(lock).into(),
            links: Vec::new(),
            cuts,
            grid,
        }
    }

    /// A lattice of corridors, some closed, some one-way and some with a door. Keys and targets lie
    /// at the crossings, where they may be in the way.
    fn random(random: &mut Random) -> Self {
        let (rows, cols) = (1 + random.below(3), 3 + random.below(3));
        let is_corridor = |cell: Cell| cell.row.is_multiple_of(2) || cell.col.is_multiple_of(2);
        let crossing = |random: &mut Random| [rows, cols].map(|len| 2 * random.below(len) as i64);
        let spent = [4, 2, 1].map(|fifths| random.below(5) < fifths);
        let mut parts = Self {
            grid: Grid::from_fn(2 * rows - 1, 2 * cols - 1, is_corridor),
            start: crossing(random),
            targets: (0..random.below(3)).map(|_| crossing(random)).collect(),
            locks: spent.map(|spent| (Vec::new(), Vec::new(), spent)).into(),
            links: (0..random.below(4) / 2)
                .map(|_| [crossing(random), crossing(random)])
                .collect(),
            ..Self::default()
        };
        parts.goal = (parts.targets.is_empty() || random.below(2) == 0).then(|| crossing(random));
        if random.below(4) == 0 {
            // Between the corridors a solid target has up to four cells beside it.
            parts.solid = true;
            for [row, col] in &mut parts.targets {
                *row = (*row - 1).max(0);
                *col = (*col - 1).abs();
            }
        }
        let ledges = random.below(4);
        for cell in parts
            .grid
            .clone()
            .cells()
            .filter(|cell| (cell.row + cell.col) % 2 == 1)
        {
            let (gap @ [row, col], way) = (Point::from(cell), [-1, 1][random.below(2)]);
            let chance = random.below(12);
            if chance < rows {
                parts.grid.set(cell, false);
            } else if chance < rows + ledges {
                parts
                    .cuts
                    .push([gap, [row + row % 2 * way, col + col % 2 * way]]);
            } else if chance >= 8 {
                let (keys, doors, _) = &mut parts.locks[[0, 0, 0, 1, 1, 2][random.below(6)]];
                match doors.last_mut() {
                    Some(door) if random.below(8) == 0 => door.push(gap),
                    _ => doors.push(vec![gap]),
                }
                keys.extend((0..[0, 1, 1, 1, 2][random.below(5)]).map(|_| crossing(random)));
            }
        }
        parts
    }

    fn puzzle(&self, max_states: u64) -> WalkPuzzle {
        let list = |points: &Vec<Point>| CellList::Points(points.clone().into());
        let lock = |(keys, doors, spent): &(_, Vec<_>, bool)| Lock {
            keys: list(keys),
            doors: Doors::Listed(doors.iter().map(list).collect()),
            spent: *spent,
        };
        let locks: Vec<Lock> = self.locks.iter().map(lock).collect();
        let moves = Moves::default().with_links(self.links.clone().into());
        let moves = moves.with_cuts(self.cuts.clone().into());
        let search = Search::new(&self.grid, Rules::default())
            .moving(&moves)
            .unwrap();
        let (targets, locks) = (&self.targets[..], Vec::from_iter(&locks));
        let level = Level::new(
            search,
            &self.start,
            targets.into(),
            self.goal.as_ref(),
            &locks,
            self.solid,
        );
        WalkPuzzle::new(level.unwrap(), max_states)
    }
}

/// What settled a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Settled {
    Flood { winnable: bool },
    NoWin,
    DeadEnd { stage: Stage, found: bool },
}

fn assert_last_step_loses(level: &Level, walk: &Walk) {
    let can_win_after = |cells| CellGame::after(level, cells).play().win.is_some();
    assert!(!can_win_after(&walk.cells));
    assert!(walk.cells.len() == 1 || can_win_after(&walk.cells[..walk.cells.len() - 1]));
}

/// Checks every answer about a level against the plain search.
fn check(parts: &Parts) -> Settled {
    let puzzle = parts.puzzle(MAX_STATES);
    let (level, Start::At(start)) = (&puzzle.level, puzzle.level.start) else {
        unreachable!("a blocked start is an error")
    };
    let expected = CellGame::after(level, &[start]).play();
    let (path, stuck) = (puzzle.path().unwrap(), puzzle.stuck().unwrap());
    let winnable = expected.win.is_some();
    assert_eq!(puzzle.winnable().unwrap(), winnable, "{parts:?}");
    assert_eq!(path.is_some(), winnable, "{parts:?}");
    assert_eq!(stuck.is_some(), expected.dead_end.is_some(), "{parts:?}");
    if let Some(path) = path {
        let game = CellGame::after(level, &path.cells);
        assert!(game.has_won(&game.first), "{parts:?}");
    }
    stuck
        .iter()
        .for_each(|walk| assert_last_step_loses(level, walk));
    if puzzle.plainly_winnable().is_some() {
        return Settled::Flood { winnable };
    }
    if !winnable {
        return Settled::NoWin;
    }
    // The last resort must be right by itself, on levels that seldom come to it.
    let (start, mut budget) = (level.graph().node(start), Budget::new(MAX_STATES));
    let level = &level.item_graph();
    let lost = locks::by_every_play(level, &RoomGraph::between_items(level, start), &mut budget);
    assert_eq!(lost.unwrap().is_some(), stuck.is_some(), "{parts:?}");
    let finding = locks::dead_end(level, puzzle.rooms(start).unwrap(), &mut budget).unwrap();
    Settled::DeadEnd {
        stage: finding.stage,
        found: stuck.is_some(),
    }
}

#[test]
fn each_stage_settles_the_level_that_is_drawn_for_it() {
    let dead_end = |stage, found| Settled::DeadEnd { stage, found };
    for (rows, settled) in [
        (&["SrRC"][..], Settled::Flood { winnable: true }),
        (&["SRrC"], Settled::Flood { winnable: false }),
        (&["SkKKC"], Settled::NoWin),
        (&["kKSkKC"], dead_end(Stage::NoTrap, false)),
        (&["Sr>.RC"], dead_end(Stage::NoTrap, false)),
        (&[".KSkKC"], dead_end(Stage::WalkedIn, true)),
        (&["Sk>.KC"], dead_end(Stage::EveryPlay, false)),
    ] {
        assert_eq!(check(&Parts::drawn(rows)), settled, "{rows:?}");
    }
}

#[test]
fn random_levels_reach_each_stage_and_agree_with_the_plain_search() {
    let (mut random, mut counts) = (Random(7), BTreeMap::new());
    for _ in 0..15_000 {
        *counts
            .entry(check(&Parts::random(&mut random)))
            .or_insert(0) += 1;
    }
    assert!(
        counts.len() == 8 && counts.values().all(|&count| count >= 3),
        "{counts:#?}"
    );
}

#[test]
fn the_cells_in_reach_are_those_that_the_plain_search_can_end_on() {
    let mut random = Random(8);
    for _ in 0..600 {
        let parts = Parts::random(&mut random);
        let (puzzle, grid) = (parts.puzzle(MAX_STATES), &parts.grid);
        let Some(walk) = puzzle.stuck().unwrap() else {
            continue;
        };
        for (cells, found) in [
            (&walk.cells[..1], puzzle.in_reach()),
            (&walk.cells[..], puzzle.in_reach_after(&walk)),
        ] {
            let mut game = CellGame::after(&puzzle.level, cells);
            let expected = Grid::from_fn(grid.rows(), grid.cols(), |cell| {
                game.only_end = Some(puzzle.level.graph().node(cell));
                grid.is_open(cell) && game.play().win.is_some()
            });
            assert_eq!(found.unwrap(), expected, "{parts:?}");
        }
    }
}
