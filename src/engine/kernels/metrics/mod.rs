//! Measures of a whole grid.

mod chokepoints;
mod diameter;
mod sets;
#[cfg(test)]
mod tests;

pub use chokepoints::chokepoints;
pub use diameter::diameter;
