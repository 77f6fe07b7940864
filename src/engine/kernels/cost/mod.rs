//! Dijkstra's search over cells that cost different amounts to enter.
//!
//! A cell's travel cost is the least float that any way to it adds up to, from its start onwards.
//! Adding a cost never lowers a sum, and never changes the order of two sums. So there is just one
//! field in which no step can lower any cell, and a search that goes on until none can finds it, to
//! the last bit, in whatever order it takes the cells. The order only decides how soon.
//!
//! That frees the queue to be rough: see [`buckets`].

mod buckets;
mod exits;
mod heap;
mod search;
#[cfg(test)]
mod tests;

pub use exits::Exits;
pub use heap::CostHeap;
pub use search::{CostSearch, MOST_COST};
