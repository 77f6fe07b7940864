//! Exact, fast coverage and reachability audits for tile grids.

pub mod engine;

#[cfg(feature = "python")]
mod python;
