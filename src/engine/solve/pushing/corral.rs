//! Pushes that may as well come first, so that no others need be tried.
//!
//! A *corral* is floor that boxes shut the player out of, with those boxes:
//!
//! ```text
//! #######
//! #  .$ @    The only push of this box goes into the corral on its left.
//! #######
//! ```
//!
//! Suppose that one of its boxes must move some time, and that each push that could be the first to
//! move one goes *into* the corral and can be made *now*. (Solvers call that a PI-corral.) Take any
//! solution, and make that first push at once. It only frees a cell outside, so the pushes that
//! came before it can still be made after it. So if the level can be solved, it can be solved by
//! beginning with one of the corral's pushes; and if the corral has none, the level is lost.
//!
//! The player may walk further for it, so this does not serve a search for the fewest moves.

use super::board::{Board, Push};
use crate::engine::graph::{BreadthFirst, Graph, Node};
use crate::engine::solve::Budget;
use crate::engine::{List, Result};

pub struct Corrals {
    /// For each cell, the number of the last corral that held it.
    marks: List<u64>,
    latest: u64,
    waiting: List<Node>,
}

impl Corrals {
    pub fn new(board: &Board) -> Self {
        Self {
            marks: List::zeros(board.len()),
            latest: 0,
            waiting: List::new(),
        }
    }

    /// Keeps only those of `pushes` that belong to such a corral, if there is one: the one with
    /// the fewest. `walks` has all the cells that the player can reach.
    pub fn narrow(
        &mut self,
        board: &Board,
        boxes: &[Node],
        walks: &BreadthFirst,
        pushes: &mut List<Push>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (earlier, mut fewest) = (self.latest, None::<List<Push>>);
        let fills_every_goal = boxes.len() == board.goals.len();
        for seed in boxes.iter().flat_map(|&node| board.around(node)) {
            let is_shut_off = board.is_free(seed) && walks.steps(seed).is_none();
            if is_shut_off
                && self.marks[seed as usize] <= earlier
                && self.mark(seed, board, walks, fills_every_goal, budget)?
            {
                let is_own = |push: &Push| self.marks[push.from as usize] == self.latest;
                let own: List<Push> = pushes.iter().copied().filter(is_own).collect();
                if fewest
                    .as_ref()
                    .is_none_or(|fewest| own.len() < fewest.len())
                {
                    fewest = Some(own);
                }
            }
        }
        if let Some(fewest) = fewest {
            *pushes = fewest;
        }
        Ok(())
    }

    /// Marks the corral round `seed`, and says whether it is of that kind. It takes in whatever
    /// else is out of reach and stands in the way of one of its pushes.
    fn mark(
        &mut self,
        seed: Node,
        board: &Board,
        walks: &BreadthFirst,
        fills_every_goal: bool,
        budget: &mut Budget,
    ) -> Result<bool> {
        self.latest += 1;
        self.waiting.clear();
        self.waiting.push(seed);
        let mut must_open = false;
        while let Some(node) = self.waiting.pop() {
            if board.is_wall(node) || self.marks[node as usize] == self.latest {
                continue;
            }
            budget.spend(4)?;
            self.marks[node as usize] = self.latest;
            if board.is_free(node) {
                must_open |= fills_every_goal && board.is_goal(node);
                self.waiting.extend_from_slice(&board.around(node));
                continue;
            }
            must_open |= !board.is_goal(node);
            for way in 0..4 {
                let (behind, ahead) = board.ends(Push { from: node, way });
                if !board.is_wall(behind) && board.is_live(ahead) {
                    match [behind, ahead]
                        .into_iter()
                        .find(|&end| walks.steps(end).is_none())
                    {
                        Some(out_of_reach) => self.waiting.push(out_of_reach),
                        None => return Ok(false),
                    }
                }
            }
        }
        Ok(must_open)
    }
}
