//! Searches from push to push, on a board of any size.
//!
//! A state is an arrangement of the boxes, and the cell where the last push left the player. Its
//! successors are the pushes that the player can walk to. The two searches differ in which state
//! they take next, and in what they may leave out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PushPath;
use super::arrangements::{Arrangement, Arrangements};
use super::board::{Board, Push};
use super::corral::Corrals;
use super::level::Level;
use crate::engine::graph::{self, BreadthFirst, Graph, Node};
use crate::engine::memory::require;
use crate::engine::solve::Budget;
use crate::engine::{Cell, List, Result};

/// A state's bytes in the list, the heap and the table, and the time to put it there.
const WORK_PER_STATE: usize = 160;
const WORK_PER_CELL_WALKED: usize = 3;

/// A search for any solution walks at least this many cells, to learn what the player can reach.
const SMALL_REGION: usize = 1024;

/// A solution with the fewest moves, by A*. The moves left are at least the pushes left.
pub fn shortest(level: &Level, budget: &mut Budget) -> Result<PushPath> {
    let mut search = Search::new(level, budget)?;
    let mut fewest_moves = FxHashMap::default();
    while let Some((at, state)) = search.take() {
        if state.arrangement.bound == 0 {
            return Ok(Some(search.path_to(at, level)));
        }
        let key = (state.arrangement.number, state.player);
        if fewest_moves
            .get(&key)
            .is_some_and(|&fewest| fewest < state.moves)
        {
            continue;
        }
        search.find_pushes(&state, 0)?;
        search.try_pushes(at, |next| {
            require(fewest_moves.try_reserve(1));
            let fewest = fewest_moves
                .entry((next.arrangement.number, next.player))
                .or_insert(u64::MAX);
            (next.moves < *fewest).then(|| {
                *fewest = next.moves;
                [next.moves + next.arrangement.bound, next.arrangement.bound]
            })
        })?;
    }
    Ok(None)
}

/// Some solution, by always taking a state with the lowest bound, and among those the latest. Two
/// states with the same boxes are one here if the player can walk between them.
pub fn any(level: &Level, budget: &mut Budget) -> Result<PushPath> {
    let mut search = Search::new(level, budget)?;
    let mut corrals = Corrals::new(&search.board);
    let (mut met, mut expanded) = (FxHashSet::default(), FxHashSet::default());
    while let Some((at, state)) = search.take() {
        if state.arrangement.bound == 0 {
            return Ok(Some(search.path_to(at, level)));
        }
        if search.find_pushes(&state, SMALL_REGION)? {
            let region = search.walks.order().iter().min().copied();
            require(expanded.try_reserve(1));
            if !expanded.insert((state.arrangement.number, region)) {
                continue;
            }
            let boxes = search.arrangements.boxes(state.arrangement.number);
            let (board, walks) = (&search.board, &search.walks);
            corrals.narrow(board, boxes, walks, &mut search.pushes, search.budget)?;
        }
        search.try_pushes(at, |next| {
            require(met.try_reserve(1));
            let is_new = met.insert((next.arrangement.number, next.player));
            is_new.then_some([next.arrangement.bound, 0])
        })?;
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct State {
    arrangement: Arrangement,
    player: Node,
    /// The moves so far.
    moves: u64,
    /// The state before the last push, and that push's direction.
    before: Option<(u32, u8)>,
}

/// States are taken lowest first.
type Priority = [u64; 2];

/// What the two searches share.
struct Search<'a> {
    board: Board,
    arrangements: Arrangements,
    states: List<State>,
    waiting: BinaryHeap<(Reverse<Priority>, u32)>,
    /// The arrangement that is on the board.
    set_out: Option<u32>,
    /// Where the player can walk in the current state, and what can be pushed from there.
    walks: BreadthFirst,
    pushes: List<Push>,
    /// For each cell, how many of those pushes are made from it. All 0 between states.
    pushes_from: List<u8>,
    budget: &'a mut Budget,
}

impl<'a> Search<'a> {
    fn new(level: &Level, budget: &'a mut Budget) -> Result<Self> {
        let mut board = Board::new(level, budget)?;
        let (boxes, player) = (board.nodes(&level.boxes), board.node(level.start));
        let (arrangements, first) = Arrangements::new(&mut board, boxes, budget)?;
        let first = first.map(|arrangement| State {
            arrangement,
            player,
            moves: 0,
            before: None,
        });
        Ok(Self {
            arrangements,
            states: first.into_iter().collect(),
            waiting: first.map(|_| (Reverse([0; 2]), 0)).into_iter().collect(),
            set_out: None,
            walks: BreadthFirst::new(&board),
            pushes: List::new(),
            pushes_from: List::zeros(board.len()),
            board,
            budget,
        })
    }

    fn take(&mut self) -> Option<(u32, State)> {
        let (_, at) = self.waiting.pop()?;
        Some((at, self.states[at as usize]))
    }

    fn set_out(&mut self, arrangement: Arrangement) {
        if let Some(last) = self.set_out.replace(arrangement.number) {
            self.board.lift(self.arrangements.boxes(last));
        }
        self.board
            .place(self.arrangements.boxes(arrangement.number));
    }

    /// Finds the pushes that the player can walk to, other than onto dead cells. The walk stops
    /// once it has come to them all and covered `least` cells. Returns whether it went everywhere.
    fn find_pushes(&mut self, state: &State, least: usize) -> Result<bool> {
        self.set_out(state.arrangement);
        let (board, boxes) = (
            &self.board,
            self.arrangements.boxes(state.arrangement.number),
        );
        self.pushes.clear();
        for push in boxes
            .iter()
            .flat_map(|&from| (0..4).map(move |way| Push { from, way }))
        {
            let (behind, ahead) = board.ends(push);
            if board.is_free(behind) && board.is_free(ahead) && board.is_live(ahead) {
                self.pushes.push(push);
                self.pushes_from[behind as usize] += 1;
            }
        }
        let (unmet, walked) = (
            std::cell::Cell::new(self.pushes.len()),
            std::cell::Cell::new(0),
        );
        let is_enough = |node: Node| {
            unmet.set(unmet.get() - usize::from(self.pushes_from[node as usize]));
            walked.set(walked.get() + 1);
            unmet.get() == 0 && walked.get() >= least
        };
        let stopped = self.walks.until(board, [state.player], |_| true, is_enough);
        let mut kept = 0;
        for at in 0..self.pushes.len() {
            let (behind, _) = board.ends(self.pushes[at]);
            self.pushes_from[behind as usize] = 0;
            self.pushes[kept] = self.pushes[at];
            kept += usize::from(self.walks.steps(behind).is_some());
        }
        self.pushes.truncate(kept);
        self.budget
            .spend(WORK_PER_CELL_WALKED * walked.get() + 4 * boxes.len())?;
        Ok(stopped.is_none())
    }

    /// Makes each of those pushes from the state `at`, and keeps what `judge` gives a priority.
    fn try_pushes(
        &mut self,
        at: u32,
        mut judge: impl FnMut(&State) -> Option<Priority>,
    ) -> Result<()> {
        let state = self.states[at as usize];
        for &push in &self.pushes {
            let (board, budget) = (&mut self.board, &mut *self.budget);
            let Some(arrangement) =
                self.arrangements
                    .after(state.arrangement.number, push, board, budget)?
            else {
                continue;
            };
            let next = State {
                arrangement,
                player: push.from,
                // The steps to the cell behind the box, and the push.
                moves: state.moves + self.walks.cost(board.ends(push).0),
                before: Some((at, push.way)),
            };
            if let Some(priority) = judge(&next) {
                budget.spend(WORK_PER_STATE)?;
                let number = u32::try_from(self.states.len()).map_err(|_| budget.refusal())?;
                self.states.push(next);
                require(self.waiting.try_reserve(1));
                self.waiting.push((Reverse(priority), number));
            }
        }
        Ok(())
    }

    /// The player's cells up to the state `at`. Each walk is found again, from its end.
    fn path_to(&mut self, at: u32, level: &Level) -> List<Cell> {
        let mut state = self.states[at as usize];
        let mut nodes = List::filled(state.player, 1);
        while let Some((before, way)) = state.before {
            let (behind, _) = self.board.ends(Push {
                from: state.player,
                way,
            });
            state = self.states[before as usize];
            self.set_out(state.arrangement);
            self.walks
                .until(&self.board, [state.player], |_| true, |node| node == behind);
            let way_back = graph::descend(&self.board, behind, |node| self.walks.cost(node));
            nodes.extend(way_back.expect("the push was walked to"));
        }
        let cell = |&node: &Node| level.uncropped(self.board.cell(node));
        nodes.iter().rev().map(cell).collect()
    }
}
