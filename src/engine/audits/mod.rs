//! The questions, a file for each.

mod barriers;
mod components;
mod coverage;
mod distances;
mod ledger;
mod path;
mod reachable;
mod region;

pub use components::Components;
pub use coverage::Coverage;
pub use ledger::Ledger;
