//! The methods of the classes that calls take as arguments.

mod grid;
mod moves;

use pyo3::prelude::*;

use super::input::classes::{Moves, PackedGrid};
use super::pickles::add_class;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_class::<PackedGrid>(module)?;
    add_class::<Moves>(module)?;
    module.add_function(wrap_pyfunction!(moves::neighbours, module)?)
}
