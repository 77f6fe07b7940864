//! Whether a level with keys and doors can be won, and whether a player can get stuck in it.
//!
//! One flood that opens doors as it finds their keys settles most levels. The rest are searched
//! as states on a small chart of their rooms, and only the walks that prove an answer go back to
//! the cells.

mod answers;
mod chart;
mod doubt;
mod exact;
mod level;
mod losing;
mod player;
mod states;
#[cfg(test)]
mod tests;
mod walker;
mod winning;

pub use answers::{MAX_STATES, Puzzle};
pub use level::{Doors, Lock};
