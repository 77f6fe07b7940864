//! Exact, fast coverage and reachability audits for tile grids.

pub mod engine;
pub mod png;
pub mod tasks;

#[cfg(feature = "python")]
mod python;
