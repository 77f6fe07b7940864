//! Each method against the plain search, which knows only the rules.

use super::board::Board;
use super::level::Level;
use super::matching::Matching;
use super::{PushPath, best_first, layers};
use crate::engine::solve::{Budget, Game, search};
use crate::engine::testing::Random;
use crate::engine::{Cell, Connectivity, Grid, List, MAX_STATES, Point, Rules, Search};

#[derive(Debug)]
struct Sokoban {
    floor: Grid,
    player: Point,
    /// Sorted.
    boxes: Vec<Point>,
    goals: Vec<Point>,
}

impl Game for Sokoban {
    type State = (Point, Vec<Point>);
    type Event = ();

    fn start(&self) -> Self::State {
        (self.player, self.boxes.clone())
    }

    fn successors(&self, (player, boxes): &Self::State, mut visit: impl FnMut((), Self::State)) {
        for &(down, right) in Connectivity::Four.steps() {
            let on = |[row, col]: Point| [row + down as i64, col + right as i64];
            let (near, far, mut boxes) = (on(*player), on(on(*player)), boxes.clone());
            if let Ok(pushed) = boxes.binary_search(&near) {
                if !self.floor.holds(far) || boxes.contains(&far) {
                    continue;
                }
                boxes[pushed] = far;
                boxes.sort_unstable();
            }
            if self.floor.holds(near) {
                visit((), (near, boxes));
            }
        }
    }

    fn has_won(&self, (_, boxes): &Self::State) -> bool {
        boxes.iter().all(|cell| self.goals.contains(cell))
    }
}

impl Sokoban {
    /// Boxes are pulled off their goals, and then most often a goal or the player is put elsewhere.
    fn random(random: &mut Random, (rows, cols): (usize, usize), count: usize) -> Option<Self> {
        let percent = 70 + random.below(30);
        let floor = Grid::from_fn(rows, cols, |_| random.below(100) < percent);
        let mut free: Vec<Point> = floor.cells().map(Point::from).collect();
        let mut take = |random: &mut Random| {
            (!free.is_empty()).then(|| free.swap_remove(random.below(free.len())))
        };
        let mut player = take(random)?;
        let mut boxes = (0..count)
            .map(|_| take(random))
            .collect::<Option<Vec<_>>>()?;
        let mut goals = boxes.clone();
        for _ in 0..random.below(200) {
            let (down, right) = Connectivity::Four.steps()[random.below(4)];
            let on = |by: i64| [player[0] + by * down as i64, player[1] + by * right as i64];
            if floor.holds(on(1)) && !boxes.contains(&on(1)) {
                let pulled = boxes.iter_mut().find(|cell| **cell == on(-1));
                pulled.into_iter().for_each(|cell| *cell = player);
                player = on(1);
            }
        }
        match random.below(4) {
            0 => goals[0] = take(random)?,
            1 => goals.push(take(random)?),
            2 => player = take(random).filter(|cell| !boxes.contains(cell))?,
            _ => {}
        }
        boxes.sort_unstable();
        Some(Self {
            floor,
            player,
            boxes,
            goals,
        })
    }

    fn level(&self) -> Option<Level> {
        let search = Search::new(&self.floor, Rules::default());
        let (boxes, goals) = (self.boxes[..].into(), self.goals[..].into());
        Level::new(&search, &self.player, boxes, goals).unwrap()
    }

    /// The moves of `path`, which must be legal and win.
    fn replay(&self, path: PushPath) -> Option<usize> {
        let (path, mut state) = (path?, self.start());
        assert_eq!(Point::from(path[0]), self.player);
        for &cell in &path[1..] {
            let mut next = None;
            self.successors(&state, |(), after| {
                if after.0 == Point::from(cell) {
                    next = Some(after);
                }
            });
            state = next.unwrap_or_else(|| panic!("no move to {cell} in {self:?}"));
        }
        assert!(self.has_won(&state), "{self:?}");
        Some(path.len() - 1)
    }
}

fn budget() -> Budget {
    Budget::new(MAX_STATES)
}

/// `None` if the level is too large for that method.
fn by_layers(level: &Level) -> Option<PushPath> {
    let mut path = List::new();
    let moves = layers::shortest(level, Some(&mut path), &mut budget())?.unwrap();
    assert_eq!(moves, path.len().checked_sub(1));
    Some(moves.map(|_| path))
}

#[test]
fn every_method_agrees_with_the_plain_search() {
    let (mut random, mut solved, mut unsolved) = (Random(1), 0, 0);
    #[rustfmt::skip]
    let sizes = [
        ((1, 64), 2, 20), ((64, 1), 2, 20), ((2, 64), 1, 50), ((4, 4), 5, 1500), ((5, 5), 2, 1000),
        ((4, 6), 4, 500), ((5, 5), 3, 400), ((8, 8), 2, 40), ((9, 11), 1, 100), ((13, 13), 1, 40),
    ];
    for (shape, boxes, levels) in sizes {
        for game in (0..levels).filter_map(|_| Sokoban::random(&mut random, shape, boxes)) {
            let fewest = search(&game, &mut budget())
                .unwrap()
                .win
                .map(|moves| moves.len());
            let Some(level) = game.level() else {
                assert_eq!(fewest, None, "{game:?}");
                continue;
            };
            if let Some(path) = by_layers(&level) {
                assert_eq!(game.replay(path), fewest, "{game:?}");
            }
            let path = best_first::shortest(&level, &mut budget()).unwrap();
            assert_eq!(game.replay(path), fewest, "{game:?}");
            let path = best_first::any(&level, &mut budget()).unwrap();
            assert_eq!(game.replay(path).is_some(), fewest.is_some(), "{game:?}");
            solved += usize::from(fewest > Some(0));
            unsolved += usize::from(fewest.is_none());
        }
    }
    assert!(solved > 1000 && unsolved > 300, "{solved} and {unsolved}");
}

#[test]
fn the_methods_agree_with_each_other_on_crowded_levels() {
    let mut random = Random(2);
    for game in (0..1500).filter_map(|_| Sokoban::random(&mut random, (6, 6), 5)) {
        let Some(level) = game.level() else { continue };
        let fewest = game.replay(best_first::shortest(&level, &mut budget()).unwrap());
        if let Some(path) = by_layers(&level) {
            assert_eq!(game.replay(path), fewest, "{game:?}");
        }
        let path = best_first::any(&level, &mut budget()).unwrap();
        assert_eq!(game.replay(path).is_some(), fewest.is_some(), "{game:?}");
    }
}

#[test]
fn the_bound_is_the_cheapest_of_all_assignments() {
    fn cheapest(pushes: &[Vec<u32>], taken: u32) -> Option<u64> {
        let Some((own, others)) = pushes.split_first() else {
            return Some(0);
        };
        let free = (0..own.len()).filter(|goal| taken >> goal & 1 == 0 && own[*goal] != u32::MAX);
        free.filter_map(|goal| Some(u64::from(own[goal]) + cheapest(others, taken | 1 << goal)?))
            .min()
    }
    let (mut random, mut rows) = (Random(3), Random(4));
    for game in (0..500).filter_map(|_| Sokoban::random(&mut random, (9, 9), 6)) {
        let Some(level) = game.level() else { continue };
        let board = Board::new(&level, &mut budget()).unwrap();
        let anywhere = |_| board.node(Cell::new(rows.below(level.floor.rows()), 1));
        let mut boxes: Vec<_> = (0..level.boxes.count()).map(anywhere).collect();
        boxes.retain(|&node| board.is_live(node));
        let to_each = |&node: &u32| {
            let goals = board.goals.iter();
            goals
                .map(|&goal| board.pushes_to(&[goal])[node as usize])
                .collect()
        };
        let pushes: Vec<Vec<u32>> = boxes.iter().map(to_each).collect();
        let mut matching = Matching::new(&board, &mut budget()).unwrap();
        let bound = matching.bound(&board, &boxes, &mut budget()).unwrap();
        assert_eq!(bound, cheapest(&pushes, 0), "{game:?}");
    }
}
