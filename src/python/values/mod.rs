//! The methods of the classes that calls take as arguments.

mod grid;

use pyo3::prelude::*;

use super::input::classes::PackedGrid;
use super::pickles::add_class;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_class::<PackedGrid>(module)
}
