//! The arrangements of the boxes that a search has met, each judged once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::board::{Board, Push};
use super::matching::Matching;
use crate::engine::graph::Node;
use crate::engine::memory::require;
use crate::engine::solve::Budget;
use crate::engine::{List, Result};

/// A look into a large table misses the cache.
const WORK_PER_LOOK: usize = 48;
const BYTES_PER_ENTRY: usize = 32;

/// An arrangement that may yet be solved.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub number: u32,
    /// The fewest pushes that it could need. It is 0 only if every box is on a goal.
    pub bound: u64,
}

pub struct Arrangements {
    /// How many boxes each has.
    count: usize,
    /// The boxes of each in turn, sorted.
    boxes: List<Node>,
    /// `None` for one that is lost.
    bounds: List<Option<u64>>,
    numbers: HashTable<u32>,
    matching: Matching,
    /// The boxes that are being looked up.
    wanted: List<Node>,
}

impl Arrangements {
    /// Begins with the sorted `boxes`, which are returned unless they are lost already.
    pub fn new(
        board: &mut Board,
        boxes: List<Node>,
        budget: &mut Budget,
    ) -> Result<(Self, Option<Arrangement>)> {
        let mut is_lost = false;
        board.place(&boxes);
        for &node in boxes
            .iter()
            .filter(|&&node| !board.is_goal(node))
            .collect::<List<_>>()
        {
            is_lost = is_lost || !board.is_live(node) || board.is_deadlocked(node, budget)?;
        }
        board.lift(&boxes);
        let mut arrangements = Self {
            count: boxes.len(),
            boxes: List::new(),
            bounds: List::new(),
            numbers: HashTable::new(),
            matching: Matching::new(board, budget)?,
            wanted: boxes,
        };
        let first = match is_lost {
            true => None,
            false => arrangements.look_up(board, budget)?,
        };
        Ok((arrangements, first))
    }

    pub fn boxes(&self, number: u32) -> &[Node] {
        &self.boxes[number as usize * self.count..][..self.count]
    }

    /// What `push` makes of the arrangement `number`, which is set out on `board`; `None` if that
    /// is lost.
    pub fn after(
        &mut self,
        number: u32,
        push: Push,
        board: &mut Board,
        budget: &mut Budget,
    ) -> Result<Option<Arrangement>> {
        let (_, to) = board.ends(push);
        board.lift(&[push.from]);
        board.place(&[to]);
        let is_deadlocked = board.is_deadlocked(to, budget)?;
        board.lift(&[to]);
        board.place(&[push.from]);
        if is_deadlocked {
            return Ok(None);
        }
        let before = &self.boxes[number as usize * self.count..][..self.count];
        for (node, &was) in self.wanted.iter_mut().zip(before) {
            *node = if was == push.from { to } else { was };
        }
        self.wanted.sort_unstable();
        self.look_up(board, budget)
    }

    fn look_up(&mut self, board: &Board, budget: &mut Budget) -> Result<Option<Arrangement>> {
        budget.spend(WORK_PER_LOOK + self.count)?;
        let (wanted, hash) = (&self.wanted[..], FxBuildHasher.hash_one(&self.wanted[..]));
        let number = match self
            .numbers
            .find(hash, |&number| self.boxes(number) == wanted)
        {
            Some(&number) => number,
            None => {
                budget.spend(BYTES_PER_ENTRY + size_of_val(wanted))?;
                let number = u32::try_from(self.bounds.len()).map_err(|_| budget.refusal())?;
                self.bounds
                    .push(self.matching.bound(board, wanted, budget)?);
                self.boxes.extend_from_slice(wanted);
                let rehash = |&number: &u32| {
                    FxBuildHasher
                        .hash_one(&self.boxes[number as usize * self.count..][..self.count])
                };
                require(self.numbers.try_reserve(1, rehash));
                self.numbers.insert_unique(hash, number, rehash);
                number
            }
        };
        Ok(self.bounds[number as usize].map(|bound| Arrangement { number, bound }))
    }
}
