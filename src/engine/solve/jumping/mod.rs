//! The answers about a level that is seen from the side.
//!
//! [`graph`] lists the level's flights as a graph with items on its nodes, and the searches of
//! [`locks`](super::locks) run on that. [`route`] turns a play of it back into the cells of the feet.
//!
//! A flight stops at each key, door and goal, so those are exact. To stop at each of a row of coins
//! would take thousands of nodes, so a target is at first only *sensed*, and the graph gives two games:
//!
//! - In the *certain* game a flight counts at most one sensed target. A real player can copy any
//!   play of it, and has no less.
//! - In the *possible* game a flight counts all that it could touch. Its player can copy any real
//!   play, and has no less.
//!
//! So a win of the first is real, and so is a loss of the second. Where they leave an answer open,
//! flights are made to stop at more of the targets, and with all of them the two games are the same.

mod graph;
mod puzzle;
mod route;
#[cfg(test)]
mod tests;

pub use puzzle::JumpPuzzle;
