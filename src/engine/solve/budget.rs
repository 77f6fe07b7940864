//! The limit on the work of one answer.

use std::sync::OnceLock;

use crate::engine::interrupt::Pace;
use crate::engine::{Error, Fault, Field, Result};

/// A limit on the states of one answer that keeps it within a few seconds and 1 GiB.
pub const MAX_STATES: u64 = 4_000_000;

/// A unit of work is about a look at one room, or one byte that is kept. So a state of a level
/// with many rooms or items counts as several, and the limit bounds time and memory alike.
const WORK_PER_STATE: u64 = 128;

/// The work that one answer may still do.
pub struct Budget {
    max_states: u64,
    spent: u64,
    pace: Pace,
}

impl Budget {
    /// Allows about `max_states` small states.
    pub fn new(max_states: u64) -> Self {
        Self {
            max_states,
            spent: 0,
            pace: Pace::default(),
        }
    }

    /// Counts `work`, and refuses the level as too complex once there has been too much.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.pace.spend(work / 4);
        self.spent += work as u64;
        if self.spent / WORK_PER_STATE >= self.max_states {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// The work so far.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    pub(super) fn refusal(&self) -> Error {
        Error::new(
            Field::named("the level"),
            Fault::TooComplex(self.max_states),
        )
    }
}

/// What `cache` holds, after working it out if need be. Nobody waits meanwhile: the work may be
/// interrupted, by a signal handler that asks for the same answer.
pub(super) fn cached<T>(cache: &OnceLock<T>, work_out: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cache.get() {
        Some(known) => Ok(known),
        None => work_out().map(|found| cache.get_or_init(|| found)),
    }
}
