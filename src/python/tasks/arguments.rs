//! Reading the arguments that generating and scoring share.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::python::errors::{shown, wrong_kind};
use crate::tasks::TaskError;

/// Any integer but a bool. `range` says in words what fits in `T`.
pub(super) fn integer<T: TryFrom<i128>>(
    name: &str,
    value: &Bound<'_, PyAny>,
    range: &str,
) -> PyResult<T> {
    let fitted = match value.extract::<i128>() {
        Ok(wide) if !value.is_instance_of::<PyBool>() => T::try_from(wide).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        _ => return Err(wrong_kind(name, "an integer", value)),
    };
    fitted.ok_or_else(|| bad_parameter(name, range, value))
}

pub(super) fn flag(name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value
        .extract()
        .map_err(|_| wrong_kind(name, "True or False", value))
}

pub(super) fn text<'a, 'py>(
    name: &str,
    value: &'a Bound<'py, PyAny>,
) -> PyResult<&'a Bound<'py, PyString>> {
    value
        .cast()
        .map_err(|_| wrong_kind(name, "a string", value))
}

#[cold]
pub(super) fn bad_parameter(name: &str, allowed: &str, value: &Bound<'_, PyAny>) -> PyErr {
    TaskError::Parameter(format!("{name} must be {allowed}, not {}", shown(value))).into()
}
