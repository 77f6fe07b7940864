//! A result's answers that are worked out late, and may be refused as too complex.

use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::input::Any;
use crate::engine::{self, Error, Fault, Field};

/// An answer or its refusal, once it has been asked for.
pub type Answer<T> = OnceLock<engine::Result<T>>;

/// The answer, or its refusal as an exception.
pub fn raised<T>(answer: &engine::Result<T>) -> PyResult<&T> {
    Ok(answer.as_ref().map_err(Error::clone)?)
}

/// An answer as `write` stores it, or else the limit that it went past.
pub fn store<'py, T, S: IntoPyObject<'py>>(
    py: Python<'py>,
    answer: &engine::Result<T>,
    write: impl FnOnce(&T) -> PyResult<S>,
) -> PyResult<Any<'py>> {
    match answer.as_ref().map_err(|error| (error, error.fault())) {
        Ok(answer) => write(answer)?.into_bound_py_any(py),
        Err((_, Fault::TooComplex(max_states))) => max_states.into_bound_py_any(py),
        Err((error, _)) => Err(error.clone().into()),
    }
}

/// The inverse of [`store`].
pub fn stored<T>(state: &Any<'_>, read: impl FnOnce(&Any<'_>) -> Option<T>) -> Option<Answer<T>> {
    Some(OnceLock::from(match state.extract() {
        Ok(max_states) => Err(Error::new(
            Field::named("the level"),
            Fault::TooComplex(max_states),
        )),
        Err(_) => Ok(read(state)?),
    }))
}
