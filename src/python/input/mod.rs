//! Reading Python arguments into the engine's types.

pub mod array;
pub mod cells;
pub mod grid;
pub mod options;
pub mod scalar;

/// Any Python value.
pub type Any<'py> = pyo3::Bound<'py, pyo3::PyAny>;
