//! Reading a caller's values into a [`Grid`](super::Grid).

mod costs;
mod legend;
mod matrix;
mod narrow;
mod pack;
mod places;
mod source;
#[cfg(test)]
mod tests;
mod tile;

pub use costs::Costs;
pub(super) use costs::{CellCosts, checked, is_cost};
pub use legend::Legend;
pub use matrix::{Element, Matrix, Stack};
pub use places::{CellList, Places, Points};
pub use source::Source;
pub use tile::{OneCell, Place, Tile};
