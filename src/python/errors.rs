//! Raising `gridaudit.GridError`.

use pyo3::prelude::*;

pyo3::import_exception!(gridaudit._errors, GridError);

/// A `GridError` with its stable `code`.
#[cold]
pub fn grid_error(code: &'static str, message: String) -> PyErr {
    GridError::new_err((message, code))
}
