//! A lower bound on the pushes that are left.
//!
//! Each box needs a goal of its own. So the bound is the cheapest assignment of boxes to goals, where
//! a pair costs the pushes that the box would need if it were alone. If there is no assignment, the
//! level is lost. One push lowers the bound by one at most, which is what A* asks.
//!
//! The assignment is found by the Hungarian method: the boxes are added one at a time, each along
//! the cheapest path that takes a goal, moves that goal's box to another, and so on to a free goal.
//! Prices on the boxes and the goals keep every cost on such a path at 0 or more.

use super::board::{Board, NEVER};
use crate::engine::graph::{Graph, Node};
use crate::engine::solve::Budget;
use crate::engine::{List, Result};

/// Past these sizes, each box is simply given its nearest goal.
const MOST_GOALS: usize = 64;
const MOST_TABLE_ENTRIES: usize = 1 << 22;

const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct Goal {
    price: i64,
    /// The box that has it, or [`NONE`].
    owner: usize,
    /// The cost of the cheapest path to it so far, and the goal before it on that path.
    cost: i64,
    before: usize,
    /// Whether there is no cheaper path.
    is_settled: bool,
}

const FREE_GOAL: Goal = Goal {
    price: 0,
    owner: NONE,
    cost: i64::MAX,
    before: NONE,
    is_settled: false,
};

pub struct Matching {
    /// For each cell, the pushes to each goal. Empty if that would be too large.
    pushes: List<u32>,
    goals: List<Goal>,
    box_prices: List<i64>,
}

impl Matching {
    pub fn new(board: &Board, budget: &mut Budget) -> Result<Self> {
        let (count, mut pushes) = (board.goals.len(), List::new());
        if (2..=MOST_GOALS).contains(&count) && count * board.len() <= MOST_TABLE_ENTRIES {
            budget.spend(4 * count * board.len())?;
            pushes = List::zeros(count * board.len());
            for (index, &goal) in board.goals.iter().enumerate() {
                let entries = pushes[index..].iter_mut().step_by(count);
                entries
                    .zip(board.pushes_to(&[goal]))
                    .for_each(|(entry, found)| *entry = found);
            }
        }
        Ok(Self {
            pushes,
            goals: List::filled(FREE_GOAL, count.min(MOST_GOALS)),
            box_prices: List::new(),
        })
    }

    /// The fewest pushes that could take `boxes`, which are live, to goals; `None` if none could.
    pub fn bound(
        &mut self,
        board: &Board,
        boxes: &[Node],
        budget: &mut Budget,
    ) -> Result<Option<u64>> {
        if self.pushes.is_empty() {
            let nearest = |&node: &Node| u64::from(board.nearest[node as usize]);
            return Ok(Some(boxes.iter().map(nearest).sum()));
        }
        self.goals.fill(FREE_GOAL);
        self.box_prices.clear();
        let (mut total, mut rounds) = (Some(0), 0);
        for _ in boxes {
            total = total.and_then(|total| Some(total + self.add_box(boxes, &mut rounds)?));
        }
        budget.spend(rounds * (6 + self.goals.len()))?;
        Ok(total)
    }

    /// Finds the next box a goal, by Dijkstra's search, and returns what that adds to the total.
    fn add_box(&mut self, boxes: &[Node], rounds: &mut usize) -> Option<u64> {
        let (goals, new) = (&mut self.goals[..], self.box_prices.len());
        self.box_prices.push(0);
        for goal in goals.iter_mut() {
            (goal.cost, goal.is_settled) = (i64::MAX, false);
        }
        let (mut moving, mut last, mut paid) = (new, NONE, 0);
        while moving != NONE {
            let pushes = &self.pushes[boxes[moving] as usize * goals.len()..][..goals.len()];
            let (base, mut cheapest) = (paid - self.box_prices[moving], (i64::MAX, false, NONE));
            for (index, (goal, &pushes)) in goals.iter_mut().zip(pushes).enumerate() {
                if !goal.is_settled {
                    let cost = base + i64::from(pushes) - goal.price;
                    if pushes != NEVER && cost < goal.cost {
                        (goal.cost, goal.before) = (cost, last);
                    }
                    // Costs often tie, and a free goal ends the search.
                    let is_owned = goal.owner != NONE;
                    if (goal.cost, is_owned) < (cheapest.0, cheapest.1) {
                        cheapest = (goal.cost, is_owned, index);
                    }
                }
            }
            (paid, _, last) = cheapest;
            let goal = goals.get_mut(last)?;
            (goal.is_settled, moving) = (true, goal.owner);
            *rounds += 1;
        }
        self.box_prices[new] = paid;
        for goal in goals
            .iter_mut()
            .filter(|goal| goal.is_settled && goal.owner != NONE)
        {
            self.box_prices[goal.owner] += paid - goal.cost;
            goal.price -= paid - goal.cost;
        }
        while last != NONE {
            let before = goals[last].before;
            goals[last].owner = goals.get(before).map_or(new, |goal| goal.owner);
            last = before;
        }
        Some(paid.cast_unsigned())
    }
}
