//! The methods of the classes that calls take as arguments.

mod grid;
mod jump;
mod lock;
mod moves;
mod step;
mod tile;

use pyo3::prelude::*;

use super::input::classes::{Jump, Lock, Moves, PackedGrid, Step, Tile};
use super::pickles::add_class;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_class::<PackedGrid>(module)?;
    add_class::<Moves>(module)?;
    add_class::<Jump>(module)?;
    add_class::<Step>(module)?;
    add_class::<Tile>(module)?;
    add_class::<Lock>(module)?;
    module.add_function(wrap_pyfunction!(moves::neighbours, module)?)
}
