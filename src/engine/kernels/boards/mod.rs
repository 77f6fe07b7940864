//! Many small boards at once: a board in each lane, and two vectors for each row.
//!
//! ```text
//!           board 0   board 1   board 2
//! row 0    [..#.    | #...    | .#..    | ... ]
//! row 1    [#...    | ..##    | .#.#    | ... ]
//! ```
//!
//! A step up or down is then just the next row's vectors, a step sideways is a shift, and no bit ever
//! crosses a lane. Lanes are 16, 32 or 64 bits wide, and a wide board is turned on its side if it then
//! takes fewer vectors. Every kernel here is written once for all widths and all moves.

mod layer;
mod moves;
mod search;
#[cfg(test)]
mod tests;

pub use layer::{Packing, Row, bits_from, combine, is_within, overlap, write};
pub use moves::BoardMoves;
