//! The keywords that hold one plain value. Each has a reader of its name, so that errors name it.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use super::classes::Moves;
use super::{Any, scalar};
use crate::python::errors::{grid_error, shown, wrong_kind};

#[inline(always)]
pub fn flag(value: &Any<'_>, name: &str) -> PyResult<bool> {
    value
        .extract()
        .map_err(|_| wrong_kind(name, "True or False", value))
}

/// An integer for which `is_allowed` holds. `allowed` says which those are.
#[inline(always)]
pub fn integer(
    value: &Any<'_>,
    name: &str,
    allowed: &str,
    is_allowed: impl Fn(i64) -> bool,
) -> PyResult<i64> {
    match value.extract() {
        Ok(number) if is_allowed(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_kind(name, "an integer", value))
        }
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => Err(error),
        _ => Err(grid_error(
            "bad_option",
            format!("{name} is {}; it must be {allowed}", shown(value)),
        )),
    }
}

pub fn connectivity(value: &Any<'_>) -> PyResult<i64> {
    integer(value, "connectivity", "4 or 8", |number| {
        matches!(number, 4 | 8)
    })
}

#[inline]
pub fn moves<'py>(value: &Any<'py>) -> PyResult<Bound<'py, Moves>> {
    value
        .cast_exact()
        .cloned()
        .map_err(|_| wrong_kind("moves", "a gridaudit.Moves", value))
}

pub fn open_sides(value: &Any<'_>) -> PyResult<i64> {
    // True would be 1, where whoever writes it means both.
    if scalar::is_bool(value) {
        return Err(wrong_kind("open_sides", "0, 1 or 2", value));
    }
    integer(value, "open_sides", "0, 1 or 2", |count| {
        (0..=2).contains(&count)
    })
}

pub fn max_states(value: &Any<'_>) -> PyResult<u64> {
    integer(value, "max_states", "at least 1 and under 2**63", |count| {
        count > 0
    })
    .map(i64::cast_unsigned)
}

pub fn diagonal(value: &Any<'_>) -> PyResult<f64> {
    scalar::real(value, "diagonal")
}

pub fn threads(value: &Any<'_>) -> PyResult<i64> {
    integer(
        value,
        "threads",
        "at least 1 and under 2**63, or None",
        |count| count > 0,
    )
}

macro_rules! flags {
    ($($name:ident),+) => {$(
        pub fn $name(value: &Any<'_>) -> PyResult<bool> {
            flag(value, stringify!($name))
        }
    )+};
}
flags!(allow_blocked_start, dig, drop_through, exact, solid, spent);
