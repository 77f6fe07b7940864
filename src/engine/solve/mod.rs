//! Whether a level can be won, and whether a player can get stuck in it.
//!
//! [`search`] answers both for any [`Game`], by visiting every state. It is the definition.
//! A level with keys and doors has too many states for that, so [`locks`] finds the same answers
//! sooner. `docs/how-solve-works.md` follows one level through it, and argues each shortcut.
//!
//! [`walking`] gives it the cells as its graph, and [`jumping`] the flights between footholds.

mod answers;
mod bit_set;
mod budget;
mod inventory;
mod item_graph;
mod items;
mod jumping;
mod level;
mod locks;
mod numbered;
mod pushing;
mod puzzle;
mod search;
mod steps;
#[cfg(test)]
mod tests;
mod walk;
mod walker;
mod walking;

pub use answers::Answers;
pub use budget::{Budget, MAX_STATES};
pub use level::{Doors, Lock};
pub use pushing::{PushPath, Pushing};
pub use puzzle::Puzzle;
pub use search::{Game, Outcome, search};
pub use walk::{Event, EventKind, Footing, Walk};
