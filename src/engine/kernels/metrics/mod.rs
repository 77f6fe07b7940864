//! Measures of a whole grid.

mod chokepoints;
mod diameter;
#[cfg(test)]
mod tests;

pub use chokepoints::chokepoints;
pub use diameter::diameter;
