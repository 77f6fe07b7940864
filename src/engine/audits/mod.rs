//! The questions, a file for each.

mod barriers;
mod chokepoints;
mod components;
mod connect;
mod costs;
mod coverage;
mod diameter;
mod distances;
mod fraction;
mod ledger;
mod path;
mod reachable;
mod region;
mod steps;

pub use components::Components;
pub use costs::{Route, StepCosts};
pub use coverage::Coverage;
pub use diameter::Diameter;
pub use fraction::{Fraction, Precision};
pub use ledger::{Directions, Ledger};
