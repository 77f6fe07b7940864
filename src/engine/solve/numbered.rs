//! The states that a search has met, numbered as they came.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Budget;
use crate::engine::memory::require;
use crate::engine::{List, Result};

/// A look into a large table misses the cache.
const WORK_PER_LOOK: usize = 16;
/// The table's entry, and what an allocator keeps beside a state's lists.
const BYTES_PER_ENTRY: usize = 48;

#[derive(Debug)]
pub struct Numbered<State> {
    states: List<State>,
    numbers: HashTable<u32>,
    /// The memory that a state holds outside itself.
    heap_bytes: usize,
}

impl<State: Clone + Eq + Hash> Numbered<State> {
    pub fn new(heap_bytes: usize) -> Self {
        Self {
            states: List::new(),
            numbers: HashTable::new(),
            heap_bytes,
        }
    }

    pub fn all(&self) -> &[State] {
        &self.states
    }

    pub fn get(&self, number: u32) -> Option<&State> {
        self.states.get(number as usize)
    }

    /// The number of `state`, and whether it is new.
    #[inline]
    pub fn add(&mut self, state: &State, budget: &mut Budget) -> Result<(u32, bool)> {
        budget.spend(WORK_PER_LOOK + self.heap_bytes / 8)?;
        let (states, hash) = (&self.states, FxBuildHasher.hash_one(state));
        let is_same = |&number: &u32| states[number as usize] == *state;
        if let Some(&number) = self.numbers.find(hash, is_same) {
            return Ok((number, false));
        }
        budget.spend(BYTES_PER_ENTRY + size_of::<State>() + self.heap_bytes)?;
        let number = u32::try_from(states.len()).map_err(|_| budget.refusal())?;
        let rehash = |&number: &u32| FxBuildHasher.hash_one(&states[number as usize]);
        require(self.numbers.try_reserve(1, rehash));
        self.numbers.insert_unique(hash, number, rehash);
        self.states.push(state.clone());
        Ok((number, true))
    }
}
