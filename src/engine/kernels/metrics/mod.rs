//! Measures of a whole grid.

mod chokepoints;
mod diameter;

pub use chokepoints::chokepoints;
pub use diameter::diameter;
