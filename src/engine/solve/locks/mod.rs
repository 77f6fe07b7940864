//! The answers of the plain search for a level with keys and doors, without visiting every state.
//!
//! 1. [`cell_flood`] floods the cells as if no key were used up and no step were final. That
//!    settles a level with kept keys and two-way moves, and any level that fails even so.
//! 2. [`room_graph`] makes the rest a small graph of rooms.
//! 3. [`win_search`] looks for a win. Its player takes all that can be had without regret, on a
//!    [`tour`], so that only exits and doors that cost a key are choices.
//! 4. [`traps`] lists the sets of rooms in which a lost player could end up. If there is none,
//!    nobody can get stuck. [`dead_end`] tries to walk into each.
//! 5. If a trap can neither be walked into nor ruled out, [`every_play`] gives the rooms to the
//!    plain search.
//!
//! [`follow`] turns the choices of a plan back into a play, node by node.

mod cell_flood;
mod dead_end;
mod every_play;
mod follow;
mod key_bound;
mod partition;
mod room_flood;
mod room_graph;
mod tour;
mod trap;
mod traps;
mod win_search;

pub use cell_flood::CellFlood;
#[cfg(test)]
pub use dead_end::Stage;
pub use dead_end::{dead_end, first_lost};
#[cfg(test)]
pub use every_play::by_every_play;
pub use follow::winning_play;
pub use room_graph::{Player, RoomGraph};
pub use win_search::{Objective, Plan, WinSearch, reached};
