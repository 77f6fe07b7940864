//! The states that a search has met, and the limit on them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::engine::interrupt::Pace;
use crate::engine::memory::require;
use crate::engine::{Error, Fault, Field, List, Result};

/// A state costs this much work, and more in a level with many rooms or items. A unit of work is
/// about a look at one room, or one byte that is kept. So the limit bounds time and memory alike.
const WORK_PER_STATE: usize = 64;
/// A look into a large table misses the cache.
const WORK_PER_LOOK: usize = 12;

/// The work that one answer may still do.
pub struct Budget {
    max_states: u64,
    left: u64,
    pace: Pace,
}

impl Budget {
    pub fn new(max_states: u64) -> Self {
        Self {
            max_states,
            left: max_states.saturating_mul(WORK_PER_STATE as u64),
            pace: Pace::default(),
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.pace.spend(work / 4);
        self.left = self
            .left
            .checked_sub(work as u64)
            .ok_or_else(|| self.refusal())?;
        Ok(())
    }

    #[cold]
    pub fn refusal(&self) -> Error {
        Error::new(
            Field::named("the level"),
            Fault::TooComplex(self.max_states),
        )
    }
}

/// States of `len` words, numbered as they come, each with a note.
pub struct States<Note> {
    len: usize,
    words: List<u32>,
    numbers: HashTable<u32>,
    pub notes: List<Note>,
}

#[inline(always)]
fn hash(state: &[u32]) -> u64 {
    FxBuildHasher.hash_one(state)
}

impl<Note> States<Note> {
    pub fn new(len: usize) -> Self {
        Self {
            len,
            words: List::new(),
            numbers: HashTable::new(),
            notes: List::new(),
        }
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u32] {
        &self.words[number * self.len..][..self.len]
    }

    /// The number of `state`, and whether it is new. Only a new one takes `note`.
    #[inline(always)]
    pub fn add(&mut self, state: &[u32], note: Note, budget: &mut Budget) -> Result<(usize, bool)> {
        budget.spend(WORK_PER_LOOK + self.len)?;
        let (words, len, hashed) = (&self.words, self.len, hash(state));
        let get = |&number: &u32| &words[number as usize * len..][..len];
        if let Some(&number) = self
            .numbers
            .find(hashed, |number| get(number).iter().eq(state))
        {
            return Ok((number as usize, false));
        }
        budget.spend(WORK_PER_STATE / 2 + size_of_val(state))?;
        let number = u32::try_from(self.notes.len()).map_err(|_| budget.refusal())?;
        require(self.numbers.try_reserve(1, |number| hash(get(number))));
        self.numbers
            .insert_unique(hashed, number, |number| hash(get(number)));
        self.words.extend_from_slice(state);
        self.notes.push(note);
        Ok((number as usize, true))
    }
}

/// A search's states, each with the state and the step that first led to it.
pub struct Tree<Step> {
    pub states: States<Option<(u32, Step)>>,
    waiting: List<u32>,
    done: usize,
}

impl<Step: Copy> Tree<Step> {
    /// Up to here the oldest state goes first, which finds the simplest answer. Then the newest
    /// does, which gets deep into a level that is too wide to finish.
    const BROAD: usize = 1 << 12;

    pub fn new(root: &[u32], budget: &mut Budget) -> Result<Self> {
        let mut states = States::new(root.len());
        states.add(root, None, budget)?;
        Ok(Self {
            states,
            waiting: List::filled(0, 1),
            done: 0,
        })
    }

    /// Adds `state`, to which `step` leads from state number `from`.
    #[inline(always)]
    pub fn add(
        &mut self,
        state: &[u32],
        from: usize,
        step: Step,
        budget: &mut Budget,
    ) -> Result<()> {
        if let (number, true) = self.states.add(state, Some((from as u32, step)), budget)? {
            self.waiting.push(number as u32);
        }
        Ok(())
    }

    /// Takes a state that has not had its turn, and copies it to `state`.
    pub fn next(&mut self, state: &mut [u32]) -> Option<usize> {
        let mut number = *self.waiting.get(self.done)?;
        if self.states.notes.len() < Self::BROAD {
            self.done += 1;
        } else {
            number = self.waiting.pop()?;
        }
        state.copy_from_slice(self.states.get(number as usize));
        Some(number as usize)
    }

    /// The steps from the root to state `number`, each with the state that it leaves.
    pub fn trail(&self, mut number: usize) -> List<(usize, Step)> {
        let mut trail = List::new();
        while let Some((from, step)) = self.states.notes[number] {
            number = from as usize;
            trail.push((number, step));
        }
        trail.reverse();
        trail
    }
}
