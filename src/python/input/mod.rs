//! Reading Python arguments into the engine's types.
//!
//! Reading may run the caller's code: a generator, an `__index__`, an `__array__`. That code could
//! resize an array. So arrays are only held while the arguments are read, and are lent to the
//! engine, by the methods called `lend`, once all of them have been.

pub mod array;
pub mod batch;
pub mod cells;
pub mod classes;
pub mod costs;
pub mod grid;
mod keywords;
pub mod legend;
pub mod lists;
pub mod options;
pub mod rows;
pub mod scalar;

pub use keywords::Keywords;

/// Any Python value.
pub type Any<'py> = pyo3::Bound<'py, pyo3::PyAny>;
